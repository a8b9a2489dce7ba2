package play

import (
	"github.com/google/uuid"
	"github.com/jellydator/ttlcache/v3"

	"github.com/mastermind/mastermind/internal/engine/match"
)

const (
	// gameCacheBytes has room for some 15,000 games of Mastermind.
	gameCacheBytes = 32 << 20
	// stateGrowth is how many times its stored size a state takes, decoded and stored together.
	stateGrowth = 4
	// gameBytes is what a cached game takes beside its state, checksums and log.
	gameBytes = 752
)

// gameCache keeps the unfinished games that this node stored most recently, which saves
// the read before the next move. A cached game may be stale. Trust it only if the
// version-checked UPDATE succeeds.
type gameCache struct {
	games *ttlcache.Cache[uuid.UUID, *match.Game]
}

func newGameCache() gameCache {
	return gameCache{ttlcache.New(ttlcache.WithMaxCost(gameCacheBytes, func(item ttlcache.CostItem[uuid.UUID, *match.Game]) uint64 {
		return uint64(gameBytes + stateGrowth*len(item.Value.Encoded) + cap(item.Value.RecentMoves) + cap(item.Value.Log.Tail))
	}))}
}

// get returns a copy of a game, or nil.
func (c gameCache) get(id uuid.UUID) *match.Game {
	item := c.games.Get(id)
	if item == nil {
		return nil
	}
	return item.Value().Copy()
}

// put takes a game that has just been committed. Nobody may change its state afterwards.
func (c gameCache) put(stored *match.Game) {
	if stored.Status.Over() {
		c.forget(stored.ID)
		return
	}
	g := new(*stored)
	g.MarkStored()
	c.games.Set(g.ID, g, ttlcache.NoTTL)
}

func (c gameCache) forget(id uuid.UUID) { c.games.Delete(id) }

// forgetAll deletes one by one, because ttlcache's DeleteAll goes on counting what it removed.
func (c gameCache) forgetAll() {
	for _, id := range c.games.Keys() {
		c.forget(id)
	}
}
