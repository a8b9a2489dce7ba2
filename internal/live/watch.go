package live

import (
	"context"
	"errors"
	"sync/atomic"
)

// ErrNoTopic is Watch's answer for a key that the source does not have.
var ErrNoTopic = errors.New("no such topic")

type subscriber[T any] struct {
	// version is that of the last value offered, and -1 before the first.
	version int
	deliver func(T)
}

// Watch subscribes to a topic until ctx ends, and then closes the channel. The
// channel holds only the newest state, starting with the current one, so a slow
// reader skips ahead and blocks nobody.
//
// show turns the shared value into this subscriber's. It runs under the feed's
// lock, and must be quick.
func Watch[K Key, T, Out any](ctx context.Context, f *Feed[K, T], key K, show func(T) Out) (<-chan Out, error) {
	newest := make(chan Out, 1)
	s := &subscriber[T]{version: -1, deliver: func(value T) {
		out := show(value)
		select {
		case <-newest:
		default:
		}
		newest <- out
	}}

	// Subscribing before the first read leaves no gap for a change to fall in.
	t := f.subscribe(key, s)
	values, err := readTopics(ctx, []*topic[K, T]{t}, f.source.First)
	value, exists := values[key]
	if err == nil && !exists {
		err = ErrNoTopic
	}
	if err != nil {
		f.unsubscribe(t, s)
		return nil, err
	}
	context.AfterFunc(ctx, func() {
		f.unsubscribe(t, s)
		close(newest)
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, subscribed := t.subscribers[s]; subscribed {
		f.offer(s, value)
	}
	return newest, nil
}

// offer delivers a value unless the subscriber has had it or a newer one. The
// caller holds the feed's lock.
func (f *Feed[K, T]) offer(s *subscriber[T], value T) {
	if version := f.source.Version(value); version > s.version {
		s.version = version
		s.deliver(value)
	}
}

func (f *Feed[K, T]) subscribe(key K, s *subscriber[T]) *topic[K, T] {
	f.mu.Lock()
	defer f.mu.Unlock()
	name := key.String()
	t, watched := f.topics[name]
	if !watched {
		t = &topic[K, T]{key: key, subscribers: map[*subscriber[T]]struct{}{}}
		f.topics[name] = t
	}
	t.subscribers[s] = struct{}{}
	return t
}

func (f *Feed[K, T]) unsubscribe(t *topic[K, T], s *subscriber[T]) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(t.subscribers, s)
	if len(t.subscribers) == 0 {
		delete(f.topics, t.key.String())
		delete(f.stale, t)
	}
}

type endingKey struct{}

// WithEnding prepares a subscription's context to carry the error that ends it.
// A resolver's channel has no room for one.
func WithEnding(ctx context.Context) context.Context {
	return context.WithValue(ctx, endingKey{}, new(atomic.Pointer[error]))
}

// End records why a stream ends. Call it before closing the stream's channel.
func End(ctx context.Context, err error) {
	if slot, ok := ctx.Value(endingKey{}).(*atomic.Pointer[error]); ok {
		slot.Store(&err)
	}
}

// Ending returns what End recorded, or nil.
func Ending(ctx context.Context) error {
	if slot, ok := ctx.Value(endingKey{}).(*atomic.Pointer[error]); ok && slot.Load() != nil {
		return *slot.Load()
	}
	return nil
}
