package clock

import (
	"context"
	"time"
)

// Sleep waits for d of real time, whatever any Clock shows. It returns false if
// ctx ends first.
func Sleep(ctx context.Context, d time.Duration) bool {
	if d <= 0 {
		return ctx.Err() == nil
	}
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// UntilBeat returns how long to wait for the first multiple of an interval after since, in real time.
// It is not positive if that has passed.
//
// Frequent polls wait for it, so that they run together. A poll that wakes an idle node and database
// by itself costs several times as much.
func UntilBeat(since time.Time, interval time.Duration) time.Duration {
	return interval - since.Sub(since.Truncate(interval)) - time.Since(since)
}
