package server

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/account"
)

// watchInterval is how soon a peer is cut off after its token stops being good.
const watchInterval = time.Second

// closure is why a peer's connection ends. A socket sends it; a stream just stops.
type closure struct {
	code   websocket.StatusCode
	reason string
}

func (c closure) Error() string { return c.reason }

// graphql-ws reconnects after these, with back-off.
var (
	peerGone     = closure{websocket.StatusAbnormalClosure, "The peer has gone"} // Never sent.
	shuttingDown = closure{websocket.StatusGoingAway, "The server is shutting down"}
	tokenRefused = closure{4403, "Forbidden: the access token is invalid, expired or revoked"}
	initTimedOut = closure{4408, "Connection initialisation timeout"}
)

// peer is an open socket or stream. Its context ends with a closure as the cause.
type peer struct {
	ctx context.Context
	end context.CancelCauseFunc
}

func (p *peer) closure() closure {
	if cause, ok := errors.AsType[closure](context.Cause(p.ctx)); ok {
		return cause
	}
	return peerGone
}

// peers watches all open sockets and streams from one goroutine, which costs far
// less than a ticker for each.
type peers struct {
	accounts  *account.Service
	heartbeat time.Duration
	ctx       context.Context
	endAll    context.CancelCauseFunc

	mu   sync.Mutex
	open map[*peer]watched
}

// watched lies in the map itself, so that a round over 10,000 peers follows no pointers.
type watched struct {
	identity account.Identity
	ping     func()
	pingAt   time.Time
}

func newPeers(accounts *account.Service, heartbeat time.Duration) *peers {
	ctx, endAll := context.WithCancelCause(context.Background())
	return &peers{accounts: accounts, heartbeat: heartbeat, ctx: ctx, endAll: endAll, open: map[*peer]watched{}}
}

// connect makes a client a peer, if there is room. The caller must disconnect it.
func (s *Server) connect(c *client) (*peer, error) {
	if err := s.connections.Take(c.address, 1); err != nil {
		return nil, err
	}
	s.metrics.connections.WithLabelValues(string(c.transport)).Inc()
	p := &peer{}
	p.ctx, p.end = context.WithCancelCause(s.peers.ctx)
	return p, nil
}

func (s *Server) disconnect(c *client, p *peer) {
	p.end(peerGone)
	s.peers.mu.Lock()
	delete(s.peers.open, p)
	s.peers.mu.Unlock()
	s.connections.Release(c.address, 1)

	why := p.closure()
	s.metrics.connections.WithLabelValues(string(c.transport)).Dec()
	s.metrics.closures.WithLabelValues(string(c.transport), strconv.Itoa(int(why.code))).Inc()
	s.logger.Debug("connection closed", "request_id", c.id, "transport", c.transport, "reason", why.reason)
}

// tend ties a peer's life to its token, if it has one, and has ping called once
// a heartbeat, unless that is nil. The first ping comes at a random time, so
// that clients who connected together are not pinged together.
func (ps *peers) tend(p *peer, identity account.Identity, ping func()) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.open[p] = watched{identity, ping, time.Now().Add(ps.heartbeat - rand.N(ps.heartbeat)/2)}
}

// watch runs until dismiss.
func (ps *peers) watch() {
	var pings sync.WaitGroup
	defer pings.Wait()
	ticker := time.NewTicker(min(watchInterval, ps.heartbeat))
	defer ticker.Stop()
	for {
		select {
		case now := <-ticker.C:
			ps.inspect(now, &pings)
		case <-ps.ctx.Done():
			return
		}
	}
}

func (ps *peers) inspect(now time.Time, pings *sync.WaitGroup) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for p, w := range ps.open {
		if w.identity.PlayerID != uuid.Nil && !ps.accounts.Valid(w.identity) {
			p.end(tokenRefused)
		} else if w.ping != nil && now.After(w.pingAt) {
			w.pingAt = now.Add(ps.heartbeat)
			ps.open[p] = w
			pings.Go(w.ping)
		}
	}
}

// dismiss ends every peer, and any that comes later.
func (ps *peers) dismiss() { ps.endAll(shuttingDown) }
