package clock

import (
	"context"
	"log/slog"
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

// Repeat does work now and then at each interval of real time, until ctx ends.
// It logs the warning once for each run of failures.
func Repeat(ctx context.Context, interval time.Duration, logger *slog.Logger, warning string, work func(context.Context) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for failing := false; ; {
		err := work(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			logger.Warn(warning, "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
