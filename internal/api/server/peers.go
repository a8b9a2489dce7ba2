package server

import (
	"math"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/mastermind/mastermind/internal/api/limit"
)

// plainPerAddress is how many plain HTTP connections an address may keep. A browser opens up to six beside
// its socket. Connections fits the limit of open files, so half of it leaves files for the other addresses.
func (l Limits) plainPerAddress() int {
	return min(6*min(l.ConnectionsPerAddress, l.Connections), max(l.Connections/2, 500))
}

// capPeers returns an http.Server's ConnState that closes an address's connections past its cap, so that
// one address cannot take all of the node's files. A connection that becomes a socket no longer counts.
func (s *Server) capPeers() func(net.Conn, http.ConnState) {
	if s.config.NoRateLimit {
		return nil
	}
	quota := limit.NewQuota("connections", math.MaxInt, s.limits.plainPerAddress())
	warning := rate.Sometimes{Interval: time.Minute}
	var owners sync.Map
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			address, counts := s.proxies.Peer(conn.RemoteAddr().String())
			if !counts {
				return
			}
			if owner := (limit.Caller{Address: address}); quota.Take(owner, 1) == nil {
				owners.Store(conn, owner)
				return
			}
			conn.Close()
			warning.Do(func() {
				s.logger.Warn("an address has too many connections: if it is your proxy, set --trusted-proxies", "address", address)
			})
		case http.StateHijacked, http.StateClosed:
			if owner, wasCounted := owners.LoadAndDelete(conn); wasCounted {
				quota.Release(owner.(limit.Caller), 1)
			}
		case http.StateActive, http.StateIdle:
		}
	}
}
