package server

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/mastermind/mastermind/internal/account"
)

// watchInterval is how soon a peer is cut off after its token stops being good.
const watchInterval = 500 * time.Millisecond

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
	ctx      context.Context
	end      context.CancelCauseFunc
	identity atomic.Pointer[account.Identity]

	// These two belong to the lock of peers.
	ping   func()
	pingAt time.Time
}

// identify ties the peer's life to the client's token, if there is one.
func (p *peer) identify(c *client) {
	if c.signedIn() {
		p.identity.Store(&c.identity)
	}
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
	open map[*peer]struct{}
}

func newPeers(accounts *account.Service, heartbeat time.Duration) *peers {
	ctx, endAll := context.WithCancelCause(context.Background())
	return &peers{accounts: accounts, heartbeat: heartbeat, ctx: ctx, endAll: endAll, open: map[*peer]struct{}{}}
}

// connect makes a client a peer, if there is room. The caller must disconnect it.
func (s *Server) connect(c *client) (*peer, error) {
	if err := s.connections.Take(c.address, 1); err != nil {
		return nil, err
	}
	s.metrics.connections.WithLabelValues(string(c.transport)).Inc()
	p := &peer{}
	p.ctx, p.end = context.WithCancelCause(s.peers.ctx)
	s.peers.mu.Lock()
	defer s.peers.mu.Unlock()
	s.peers.open[p] = struct{}{}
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

// keepPinging has ping called once a heartbeat. The first comes at a random time,
// so that clients who connected together are not pinged together.
func (ps *peers) keepPinging(p *peer, ping func()) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p.ping, p.pingAt = ping, time.Now().Add(ps.heartbeat-rand.N(ps.heartbeat)/2)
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
	for p := range ps.open {
		if identity := p.identity.Load(); identity != nil && !ps.accounts.Valid(*identity) {
			p.end(tokenRefused)
		} else if p.ping != nil && now.After(p.pingAt) {
			p.pingAt = now.Add(ps.heartbeat)
			pings.Go(p.ping)
		}
	}
}

// dismiss ends every peer, and any that comes later.
func (ps *peers) dismiss() { ps.endAll(shuttingDown) }
