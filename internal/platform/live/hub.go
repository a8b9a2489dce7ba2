// Package live keeps subscribers on every node up to date. Rows are the truth. A notification
// names a topic that has changed, and may carry the change, which saves a read. Each node also
// compares versions once a second, so a lost notification delays an update but does not lose it.
package live

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	queryTimeout   = 5 * time.Second
	reconnectDelay = 500 * time.Millisecond
)

// Hub sends and receives one node's notifications, and runs its feeds. To a hub, a topic is
// "feed:key".
type Hub struct {
	db      *postgres.DB
	logger  *slog.Logger
	feeds   map[string]feed
	outbox  *outbox
	carrier carrier
	// isDeaf means that the log last said that other nodes are not heard.
	isDeaf atomic.Bool
}

// carrier takes notifications to the nodes that watch their topics: see notifier and natsCarrier.
// It may lose some.
type carrier interface {
	// run passes the other nodes' notifications to the hub until ctx ends.
	run(ctx context.Context)
	// isAlone is true if there is surely no other node.
	isAlone() bool
	// isWanted is false if surely no other node watches a topic. It never waits for the network.
	isWanted(topic string) bool
	// send is called by one goroutine.
	send(ctx context.Context, b batch) error
}

// feed is a Feed of any type, as its hub sees it.
type feed interface {
	run(ctx context.Context)
	hear(key string, change []byte)
	recheck(key string)
	reset()
}

// NewHub returns a hub that reaches the other nodes through NATS, or through the database if nats
// is nil. Add its feeds with NewFeed, then call Run.
func NewHub(db *postgres.DB, nats *NATS, logger *slog.Logger) *Hub {
	h := &Hub{db: db, logger: logger, feeds: map[string]feed{}, outbox: newOutbox()}
	if nats == nil {
		h.carrier = newNotifier(h)
	} else {
		h.carrier = newNATSCarrier(h, nats)
	}
	return h
}

// Run serves the hub and its feeds until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { h.send(ctx) })
	group.Go(func() { h.carrier.run(ctx) })
	for _, f := range h.feeds {
		group.Go(func() { f.run(ctx) })
	}
	group.Wait()
}

// Gather holds back notifications until its result is called, so that those of one commit
// leave together: defer hub.Gather()().
func (h *Hub) Gather() (release func()) { return h.outbox.hold() }

// enqueue adds a topic, and perhaps its change, to the next notification for the other nodes.
func (h *Hub) enqueue(topic string, encode func() []byte) {
	if !h.carrier.isWanted(topic) {
		return
	}
	var change []byte
	if encode != nil {
		change = encode()
	}
	h.outbox.add(topic, change)
}

// send empties the outbox into the carrier.
func (h *Hub) send(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.outbox.filled:
		}
		b := h.outbox.take()
		if err := h.carrier.send(ctx, b); err != nil {
			h.logger.Debug("notification not sent", "error", err)
			// The poll makes up for a lost change, but nothing else would repeat a watch so soon.
			if len(b.watches) > 0 && clock.Sleep(ctx, reconnectDelay) {
				h.outbox.renew()
			}
			continue
		}
		if h.carrier.isAlone() {
			continue
		}
		for topic, isWatched := range b.watches {
			if f, key := h.feedOf(topic); f != nil && isWatched {
				f.recheck(key)
			}
		}
	}
}

// hear acts on another node's notification of a topic.
func (h *Hub) hear(topic string, change []byte) {
	if f, key := h.feedOf(topic); f != nil {
		f.hear(key, change)
	}
}

func (h *Hub) feedOf(topic string) (f feed, key string) {
	name, key, _ := strings.Cut(topic, ":")
	return h.feeds[name], key
}

// reset is called when the database may have failed over.
func (h *Hub) reset() {
	for _, f := range h.feeds {
		f.reset()
	}
}

// keepListening calls listen again each time that it fails, until ctx ends.
func (h *Hub) keepListening(ctx context.Context, listen func(context.Context) error) {
	for ctx.Err() == nil {
		if err := listen(ctx); err != nil && ctx.Err() == nil {
			h.disconnected(err)
			clock.Sleep(ctx, reconnectDelay)
		}
	}
}

// disconnected warns once for each outage.
func (h *Hub) disconnected(err error) {
	if !h.isDeaf.Swap(true) {
		h.logger.Warn("not hearing other nodes: their updates may be a second late", "error", err)
	}
}

// connected is called each time that the carrier begins to hear.
func (h *Hub) connected() {
	if h.isDeaf.Swap(false) {
		h.logger.Info("hearing other nodes again")
	}
	h.outbox.renew()
}

// signal wakes the reader of a channel with a buffer of one. If a signal is already waiting
// there, it does nothing.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
