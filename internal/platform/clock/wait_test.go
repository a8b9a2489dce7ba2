package clock

import (
	"context"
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

func TestPollsThatBeginApartMeetOnTheBeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		beat := time.Now()
		for _, offset := range []time.Duration{0, time.Millisecond, 999 * time.Millisecond} {
			if at := time.Now().Add(UntilBeat(beat.Add(offset), time.Second)); at.Sub(beat) != time.Second {
				t.Errorf("after %v, the beat comes at %v", offset, at.Sub(beat))
			}
		}
		if time.Sleep(1500 * time.Millisecond); UntilBeat(beat, time.Second) > 0 {
			t.Error("a poll that has missed a beat waits for another")
		}
	})
}
