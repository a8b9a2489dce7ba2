package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	pollInterval = time.Second
	// recheckDelay is ample for the other nodes to hear that a topic is watched.
	recheckDelay = 25 * time.Millisecond
	// keepLastFor is how long a topic without changes keeps its last value.
	keepLastFor = 30 * time.Second
)

// run polls in a goroutine of its own, so that comparing thousands of versions delays no
// update.
func (f *Feed[K, T]) run(ctx context.Context) {
	var poller sync.WaitGroup
	defer poller.Wait()
	poller.Go(func() { f.keepRechecking(ctx) })
	poller.Go(func() {
		for polledAt := time.Now(); ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(clock.UntilBeat(time.Now(), pollInterval)):
				if time.Since(polledAt) < f.source.PollEvery && !f.hasFailed.Load() {
					continue
				}
			case <-f.resyncDue:
			}
			polledAt = time.Now()
			f.hasFailed.Store(false)
			if f.IsWatched() {
				endTurn := f.hub.db.TurnToPoll()
				f.attempt(ctx, f.poll)
				endTurn()
			}
		}
	})
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.invalidated:
			f.attempt(ctx, f.refresh)
		}
	}
}

func (f *Feed[K, T]) keepRechecking(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.recheckDue:
		}
		f.mu.Lock()
		topics := f.unchecked
		f.unchecked = nil
		f.mu.Unlock()
		if clock.Sleep(ctx, recheckDelay) {
			f.attempt(ctx, func(ctx context.Context) error { return f.compare(ctx, topics) })
		}
	}
}

// attempt logs a failure only at debug level, because the next poll repeats the work.
func (f *Feed[K, T]) attempt(ctx context.Context, work func(context.Context) error) {
	defer f.survivePanic()
	bounded, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if err := work(bounded); err != nil && ctx.Err() == nil {
		f.hasFailed.Store(true)
		f.hub.logger.Debug("feed not read", "feed", f.source.Name, "error", err)
	}
}

// survivePanic must be deferred.
func (f *Feed[K, T]) survivePanic() {
	if cause := recover(); cause != nil {
		err := fault.Recovered(cause)
		f.hub.logger.Error("panic in a feed", "feed", f.source.Name, "error", err, "stack", err.Stack)
	}
}

// refresh reads the unread topics.
func (f *Feed[K, T]) refresh(ctx context.Context) error {
	known, unknown := f.takeUnread()
	var updateErr, readErr error
	var values map[K]T
	if len(known) > 0 {
		values, updateErr = f.source.Update(ctx, known)
		f.publishAll(values)
	}
	if len(unknown) > 0 {
		values, readErr = f.source.Read(ctx, unknown)
		f.publishAll(values)
	}
	return errors.Join(updateErr, readErr)
}

// takeUnread returns the last values of the topics to update, and the keys of
// those to read whole.
func (f *Feed[K, T]) takeUnread() (known map[K]T, unknown []K) {
	f.mu.Lock()
	defer f.mu.Unlock()
	known = map[K]T{}
	for t := range f.unread {
		if t.isStale = false; t.hasLast && f.source.Update != nil {
			known[t.key] = t.last
		} else {
			unknown = append(unknown, t.key)
		}
	}
	clear(f.unread)
	return known, unknown
}

func (f *Feed[K, T]) publishAll(values map[K]T) {
	for key, value := range values {
		f.ifWatched(key.String(), func(t *topic[K, T]) { f.publish(t, value) })
	}
}

func (f *Feed[K, T]) poll(ctx context.Context) error {
	f.mu.Lock()
	topics := slices.AppendSeq(make([]*topic[K, T], 0, len(f.topics)), maps.Values(f.topics))
	f.mu.Unlock()
	return f.compare(ctx, topics)
}

// compare marks as stale each topic that has a subscriber behind its stored version.
func (f *Feed[K, T]) compare(ctx context.Context, topics []*topic[K, T]) error {
	began := time.Now()
	if len(topics) == 0 {
		return nil
	}
	keys := make([]K, len(topics))
	for i, t := range topics {
		keys[i] = t.key
	}
	versions, err := f.source.Versions(ctx, keys)
	if err != nil {
		return err
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	for _, t := range topics {
		stored := versions[t.key]
		switch {
		case stored < t.version && t.publishedAt.Before(began):
			t.forget() // The database has lost what this node saw of it.
		case began.Sub(t.publishedAt) > keepLastFor:
			t.dropLast()
		}
		if (stored > t.version || !t.hasLast) && t.lowestVersion(stored) < stored {
			f.markStale(t)
		}
	}
	return nil
}
