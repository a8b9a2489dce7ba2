package clock

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestSleepEndsWithItsTimeOrItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start := time.Now()
		if !Sleep(ctx, -time.Second) || !Sleep(ctx, time.Second) || time.Since(start) != time.Second {
			t.Errorf("a second's sleep failed, or took %v", time.Since(start))
		}
		if Sleep(ctx, time.Hour) || Sleep(ctx, 0) || time.Since(start) != time.Minute {
			t.Errorf("a sleep outlasted its context, which ended after %v", time.Since(start))
		}
	})
}

func TestRepeatWarnsOnceForEachRunOfFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var log strings.Builder
		down := errors.New("down")
		// The last failure comes as the context ends, and is no news.
		outcomes, start := []error{down, down, nil, down, nil, down}, time.Now()
		Repeat(ctx, time.Second, slog.New(slog.NewTextHandler(&log, nil)), "trouble", func(context.Context) error {
			next := outcomes[0]
			if outcomes = outcomes[1:]; len(outcomes) == 0 {
				cancel()
			}
			return next
		})
		if strings.Count(log.String(), "trouble") != 2 || time.Since(start) != 5*time.Second {
			t.Errorf("six turns took %v, and logged:\n%s", time.Since(start), &log)
		}
	})
}
