package server

import (
	"math"
	"net"
	"net/http"
	"sync"

	"github.com/mastermind/mastermind/internal/api/limit"
)

// plainPerSocket is how many plain HTTP connections an address may keep for each socket that it may.
// A browser opens up to six.
const plainPerSocket = 6

// capPeers returns an http.Server's ConnState that closes an address's connections past its cap, so that
// one address cannot take all of the node's files. A connection that becomes a socket no longer counts.
func (s *Server) capPeers() func(net.Conn, http.ConnState) {
	if s.config.NoRateLimit {
		return nil
	}
	quota := limit.NewQuota("connections", math.MaxInt, plainPerSocket*min(s.limits.ConnectionsPerAddress, math.MaxInt/plainPerSocket))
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
			} else {
				conn.Close()
			}
		case http.StateHijacked, http.StateClosed:
			if owner, wasCounted := owners.LoadAndDelete(conn); wasCounted {
				quota.Release(owner.(limit.Caller), 1)
			}
		case http.StateActive, http.StateIdle:
		}
	}
}
