package server

import (
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	// largeResult is the size from which building a result takes about a millisecond.
	largeResult = 4 << 10
	// longestTurn keeps a result that waits for the database or the solver from
	// holding up the rest.
	longestTurn = 50 * time.Millisecond
)

// turns gives the large results of subscriptions half of the cores. One move in
// a crowded race wakes a hundred of them, and if they all ran at once, each
// round trip of the next move would queue behind them.
type turns chan struct{}

func newTurns() turns { return make(turns, max(1, runtime.GOMAXPROCS(0)/2)) }

// take waits for a turn, or for ctx to end. The caller must call done.
func (t turns) take(ctx context.Context) (done func()) {
	select {
	case t <- struct{}{}:
	case <-ctx.Done():
		return func() {}
	}
	release := sync.OnceFunc(func() { <-t })
	timer := time.AfterFunc(longestTurn, release)
	return func() {
		timer.Stop()
		release()
	}
}
