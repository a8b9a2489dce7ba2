package postgres

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
)

// WaitBriefly is a statement for a transaction that already holds locks which others need.
// After it, a wait for another lock soon fails, with an error for which IsLocked is true.
const WaitBriefly = `SET LOCAL lock_timeout = '` + briefWait + `'`

// LockByName is a statement that takes the lock with the name $1, until the transaction ends. It is for
// calls that must take turns, but have no row to lock.
const LockByName = `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`

// briefWait is enough for an ordinary transaction to get out of the way.
const briefWait = "20ms"

// The pauses of RetryWhileLocked double from the first to the longest.
const (
	firstPause   = 10 * time.Millisecond
	longestPause = 400 * time.Millisecond
)

// IsLocked reports whether a statement gave up on a lock. Its transaction changed nothing.
func IsLocked(err error) bool { return hasCode(err, lockNotAvailable) }

type tryOnceKey struct{}

// TryingOnce marks a context so that RetryWhileLocked makes only one try. It is for periodic
// work, such as a sweep, which has other items waiting and will try again on its next pass.
func TryingOnce(ctx context.Context) context.Context {
	return context.WithValue(ctx, tryOnceKey{}, true)
}

// RetryWhileLocked repeats a transaction that gives up on a lock, until ctx ends. Between
// tries it has no lock and no connection, so only its own caller waits.
func RetryWhileLocked[T any](ctx context.Context, try func() (T, error)) (T, error) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		value, err := try()
		if !IsLocked(err) || ctx.Value(tryOnceKey{}) != nil {
			return value, err
		}
		if !clock.Sleep(ctx, pause/2+rand.N(pause/2)) {
			return value, ctx.Err()
		}
	}
}
