package server

import (
	"context"
	"time"

	"github.com/mastermind/mastermind/internal/api/executor"
	"github.com/mastermind/mastermind/internal/api/operation"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/stack"
)

// subscription is one running subscription, on either transport.
type subscription struct {
	server *Server
	client *client
	op     operation.Operation
	events *executor.Stream
	// stop ends the context of events.
	stop context.CancelFunc
	// shared is nil if the selection depends on the viewer.
	shared *resultReader
	// wasLarge and reads describe the last result, as a guess at the next.
	wasLarge  bool
	reads     int
	hasResult bool
}

// subscribe counts a subscription against its quota. The caller must run it.
func (s *Server) subscribe(c *client, op operation.Operation) (*subscription, error) {
	sub := &subscription{server: s, client: c, op: op, reads: op.Reads}
	return sub, s.subscriptionQuota.Take(c.caller(), sub.weight())
}

// weight is how many subscriptions this one counts as.
func (sub *subscription) weight() int { return 1 + sub.op.Bytes/bytesPerSubscription }

// run sends results until the stream or ctx ends. If errors ended the stream, it returns a
// result with them. If ctx has ended, the caller must tell the client nothing, because a
// client that hears that a stream is over never subscribes again.
func (sub *subscription) run(ctx context.Context, send func(result)) (last result) {
	s := sub.server
	defer s.subscriptionQuota.Release(sub.client.caller(), sub.weight())
	s.metrics.subscriptions.Inc()
	defer s.metrics.subscriptions.Dec()

	ctx = live.WithEnding(ctx)
	stack.Borrow(func() {
		began := time.Now()
		if sub.op.IsShareable {
			ctx, sub.shared = live.WithSharing(ctx), s.results.newReader(sub.op.SelectionDigest())
		}
		// The span covers only the opening, since a subscription may last for hours.
		opening, span := s.startSpan(ctx, sub.client, sub.op)
		var err error
		if last, err = s.outlastOutage(ctx, func() result { return sub.open(opening) }); err != nil {
			last = s.refuse(sub.client, err)
		}
		endSpan(span, last.code())
		s.countOperation(ctx, sub.client, sub.op, last, time.Since(began))
	})
	if len(last.errors) > 0 {
		return last
	}
	defer sub.stop()

	for done := ctx.Done(); ; {
		event, open := sub.events.Next()
		if !open {
			break
		}
		r, err := s.outlastOutage(ctx, func() result { return sub.resultOf(ctx, event) })
		if err != nil {
			return s.refuse(sub.client, err)
		}
		sub.hasResult = true
		select {
		case <-done:
		default:
			s.metrics.events.Inc()
			send(r)
			sub.pace(ctx, r)
		}
	}
	if err := live.Ending(ctx); err != nil {
		return s.refuse(sub.client, err)
	}
	return result{}
}

// open calls the resolver. The resolver's context must last as long as the subscription, so
// the time-out is a timer and not a deadline.
func (sub *subscription) open(ctx context.Context) result {
	work, isPaid := sub.server.billEvent(ctx, sub.client, 1)
	if !isPaid {
		return sub.server.refuse(sub.client, ctx.Err())
	}
	defer work.settle(0)
	defer sub.server.arrivalSlots.take(ctx)()

	ctx, sub.stop = context.WithCancel(work.observe(ctx))
	timer := time.AfterFunc(sub.server.limits.CallTimeout, sub.stop)
	if err := sub.server.admit(ctx, sub.client, sub.op); err != nil {
		if !timer.Stop() {
			err = context.DeadlineExceeded
		}
		sub.stop()
		return sub.server.refuse(sub.client, err)
	}
	events, problems := sub.server.config.Schema.Subscribe(sub.client.introduce(ctx), sub.op.Executable())
	sub.events = events
	r := result{errors: sub.server.presentAll(sub.client, problems)}
	if !timer.Stop() {
		return sub.server.refuse(sub.client, context.DeadlineExceeded)
	}
	if len(r.errors) > 0 {
		sub.stop()
	}
	return r
}

// resultOf renders an event, unless another subscriber does that for this one.
func (sub *subscription) resultOf(ctx context.Context, event any) (r result) {
	// The wait for the deposit comes first. Once this subscriber has claimed a shared
	// rendering, others would wait with it.
	work, isPaid := sub.server.billEvent(ctx, sub.client, sub.reads)
	if !isPaid {
		return r
	}
	value, isShared := event.(live.Shared)
	if sub.shared == nil || !isShared || value.EventID() == 0 {
		return sub.render(ctx, work, event)
	}
	hasRendered := false
	data := sub.shared.Result(ctx, uint64(value.EventID()), func() []byte {
		if r, hasRendered = sub.render(ctx, work, event), true; r.errors != nil {
			return nil
		}
		return r.data
	})
	if !hasRendered {
		work.settle(0)
	}
	if data != nil {
		sub.server.metrics.shared.Inc()
		r, sub.wasLarge = result{data: data, made: len(data)}, len(data) >= largeResult
	}
	return r
}

// render executes an event like a query, with its own loaders and time-out, and settles its bill.
func (sub *subscription) render(ctx context.Context, work bill, event any) (r result) {
	s := sub.server
	s.metrics.rendered.Inc()
	stack.Borrow(func() {
		if sub.wasLarge {
			defer s.renderSlots.take(ctx)()
		} else if !sub.hasResult {
			defer s.arrivalSlots.take(ctx)()
		}
		ctx, cancel := context.WithTimeout(work.observe(ctx), s.limits.CallTimeout)
		defer cancel()
		outcome := sub.events.Render(s.resultContext(ctx, sub.client), event)
		r, sub.reads = s.present(sub.client, outcome), work.settle(outcome.BytesRead/bytesPerRead)
	})
	sub.wasLarge = r.made >= largeResult
	return r
}

// pace pauses while the client, or its address, has had more than its share of results.
// That loses nothing: a feed skips to the newest state, and chat catches up.
func (sub *subscription) pace(ctx context.Context, sent result) {
	s := sub.server
	if debt := s.rates.Charge(events, sub.client.caller(), 1+sent.made/bytesPerEvent); debt > 0 {
		s.metrics.pauses.Inc()
		clock.Sleep(ctx, debt)
	}
}
