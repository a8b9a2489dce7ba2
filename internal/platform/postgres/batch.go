package postgres

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/stack"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	maxBatch     = 256
	batchTimeout = 5 * time.Second
	// busyBatch is the size of a batch which shows that calls come faster than they are served.
	busyBatch = 4
)

// Batcher lets concurrent calls share one round trip and one commit. It never waits
// for a batch to fill: a batch is whatever arrived since the one before it began.
type Batcher[In, Out any] struct {
	// Rest, if set, is a pause after a busy batch, so that the next is larger. It suits work that costs
	// much for each batch and little for each call. Set it before the first call.
	Rest time.Duration

	run func(context.Context, []In) ([]Out, error)

	mu      sync.Mutex
	queue   []*call[In, Out]
	running bool
}

type call[In, Out any] struct {
	ctx  context.Context
	in   In
	out  Out
	err  error
	done chan struct{}
}

// NewBatcher returns a Batcher for run, which must do its work in one
// transaction and return one output for each input, in order.
func NewBatcher[In, Out any](run func(context.Context, []In) ([]Out, error)) *Batcher[In, Out] {
	return &Batcher[In, Out]{run: run}
}

// NewKeyedBatcher is NewBatcher for a read that answers with a map. A key that it leaves out gets the zero value.
func NewKeyedBatcher[K comparable, V any](read func(context.Context, []K) (map[K]V, error)) *Batcher[K, V] {
	return NewBatcher(func(ctx context.Context, keys []K) ([]V, error) {
		found, err := read(ctx, keys)
		values := make([]V, len(keys))
		for i, key := range keys {
			values[i] = found[key]
		}
		return values, err
	})
}

// Do puts in into the next batch and returns its output. If ctx ends first, the
// work may still take place.
func (b *Batcher[In, Out]) Do(ctx context.Context, in In) (Out, error) {
	c := &call[In, Out]{ctx: ctx, in: in, done: make(chan struct{})}
	b.mu.Lock()
	b.queue = append(b.queue, c)
	if !b.running {
		b.running = true
		go b.drain() // It ends once the queue is empty.
	}
	b.mu.Unlock()

	select {
	case <-c.done:
		return c.out, c.err
	case <-ctx.Done():
		var none Out
		return none, ctx.Err()
	}
}

func (b *Batcher[In, Out]) drain() {
	stack.Reserve()
	for {
		// On a busy node this lets the calls that are ready to run join the batch.
		// On an idle one it returns at once.
		runtime.Gosched()
		batch := b.take()
		if len(batch) == 0 {
			return
		}
		if b.serve(batch); len(batch) >= busyBatch {
			time.Sleep(b.Rest)
		}
	}
}

// take returns the next calls that someone still waits for. With none left, it
// marks the batcher idle.
func (b *Batcher[In, Out]) take() []*call[In, Out] {
	b.mu.Lock()
	defer b.mu.Unlock()
	batch := make([]*call[In, Out], 0, min(len(b.queue), maxBatch))
	for len(b.queue) > 0 && len(batch) < maxBatch {
		if c := b.queue[0]; c.ctx.Err() == nil {
			batch = append(batch, c)
		}
		b.queue = b.queue[1:]
	}
	if len(b.queue) == 0 {
		b.queue = nil
	}
	b.running = len(batch) > 0
	return batch
}

func (b *Batcher[In, Out]) serve(batch []*call[In, Out]) {
	outs, err := b.attempt(batch)
	// If the server refused a statement, the whole batch was rolled back. Each half is then
	// tried again, until the call that causes the refusal is alone. After any other error
	// the outcome is unknown, and a second try could write twice.
	if _, refused := errors.AsType[*pgconn.PgError](err); refused && !Unreachable(err) && len(batch) > 1 {
		b.serve(batch[:len(batch)/2])
		b.serve(batch[len(batch)/2:])
		return
	}
	for i, c := range batch {
		if c.err = err; err == nil {
			c.out = outs[i]
		}
		close(c.done)
	}
}

func (b *Batcher[In, Out]) attempt(batch []*call[In, Out]) (outs []Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("run a batch: %w", fault.Recovered(cause))
		}
	}()
	ins := make([]In, len(batch))
	for i, c := range batch {
		ins[i] = c.in
	}
	// The batch belongs to no one caller, so none of them may cancel it.
	ctx, cancel := context.WithTimeout(tracedByCallers(observedByCallers(batch), batch), batchTimeout)
	defer cancel()
	return b.run(ctx, ins)
}
