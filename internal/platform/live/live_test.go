package live

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/postgres"

	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// counter is a source whose every topic but uuid.Nil has the same rising value.
type counter struct{ value, reads atomic.Int64 }

func (c *counter) source() Source[uuid.UUID, int] {
	//nolint:unparam // Source sets the signature.
	versions := func(_ context.Context, keys []uuid.UUID) (map[uuid.UUID]int, error) {
		values := map[uuid.UUID]int{}
		for _, key := range keys {
			values[key] = int(c.value.Load())
		}
		delete(values, uuid.Nil)
		return values, nil
	}
	return Source[uuid.UUID, int]{
		Name: "counter",
		Read: func(ctx context.Context, keys []uuid.UUID) (map[uuid.UUID]int, error) {
			c.reads.Add(1)
			return versions(ctx, keys)
		},
		Version:  func(value int) int { return value },
		Versions: versions,
	}
}

func background(t *testing.T, run func(context.Context)) {
	var group sync.WaitGroup
	group.Go(func() { run(t.Context()) })
	t.Cleanup(group.Wait)
}

// alone runs a feed with no other node, and so with no database.
func alone(t *testing.T, source Source[uuid.UUID, int]) *Feed[uuid.UUID, int] {
	f := NewFeed(NewHub(&postgres.DB{}, nil, slog.Default()), source)
	background(t, f.run)
	return f
}

func subscribe(t *testing.T, f *Feed[uuid.UUID, int], key uuid.UUID) <-chan int {
	values, err := Watch(t.Context(), f, key, func(value int) int { return value })
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestOneReadServesAllAndASlowSubscriberSkipsAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		f := alone(t, c.source())
		quick, slow := subscribe(t, f, uuid.Max), subscribe(t, f, uuid.Max)
		<-quick
		c.reads.Store(0)
		for want := 1; want <= 3; want++ {
			c.value.Add(1)
			f.Notify(uuid.Max)
			if got := <-quick; got != want {
				t.Errorf("got %d, want %d", got, want)
			}
			synctest.Wait()
		}
		if got := <-slow; got != 3 || c.reads.Load() != 3 {
			t.Errorf("the slow one got %d after %d reads", got, c.reads.Load())
		}
	})
}

func TestALostDoorprobeCostsASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		values, start := subscribe(t, alone(t, c.source()), uuid.Max), time.Now()
		<-values
		c.value.Add(1)
		if got := <-values; got != 1 || time.Since(start) > time.Second {
			t.Errorf("got %d after %v", got, time.Since(start))
		}
		time.Sleep(time.Minute)
		if len(values) > 0 || c.reads.Load() != 2 {
			t.Errorf("an unchanged topic was read %d times", c.reads.Load())
		}
	})
}

func TestAGapLetsTheFirstUpdateThroughAndSpacesAFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		source := c.source()
		source.Gap = func(int, int) time.Duration { return time.Second / 16 }
		f := alone(t, source)
		values := subscribe(t, f, uuid.Max)
		<-values
		received := 0
		for i := range 1000 {
			c.value.Add(1)
			f.Notify(uuid.Max)
			synctest.Wait()
			if len(values) > 0 {
				<-values
				received++
			} else if i == 0 {
				t.Error("the first update was delayed")
			}
			time.Sleep(time.Millisecond)
		}
		if last := <-values; received < 16 || received > 20 || last != 1000 {
			t.Errorf("%d updates in a second, and then %d", received, last)
		}
	})
}

func TestAChangeThatReplacesAnUnreadOneCoversBoth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		c.value.Store(1)
		f := alone(t, c.source())
		changes, _ := WatchChanges(t.Context(), f, uuid.Max, f.pace, func(from, to int) [2]int { return [2]int{from, to} })
		for _, want := range [][2]int{{0, 3}, {3, 4}, {4, 9}} {
			for int(c.value.Load()) < want[1] {
				f.Publish(uuid.Max, int(c.value.Add(1)))
			}
			if got := <-changes; got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}

func TestASlowPaceHoldsBackOnlyItsOwnSubscribers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		f := alone(t, c.source())
		halfSecond := &Pace[int]{Gap: func(int, int) time.Duration { return time.Second / 2 }}
		slow, _ := WatchAt(t.Context(), f, uuid.Max, halfSecond, func(value int) int { return value })
		quick := subscribe(t, f, uuid.Max)
		c.reads.Store(0)
		for want := 1; want <= 10; want++ {
			f.Publish(uuid.Max, int(c.value.Add(1)))
			if got := <-quick; got != want {
				t.Errorf("got %d, want %d", got, want)
			}
		}
		start := time.Now()
		if first, second := <-slow, <-slow; first != burst || second != 10 || time.Since(start) != time.Second/2 || c.reads.Load() > 0 {
			t.Errorf("got %d, then %d after %v and %d reads", first, second, time.Since(start), c.reads.Load())
		}
	})
}

func TestASteadyPaceSendsCloseChangesTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		f := alone(t, c.source())
		const gap = 10 * time.Millisecond
		steady := &Pace[int]{Gap: func(int, int) time.Duration { return gap }, IsSteady: true}
		values, _ := WatchAt(t.Context(), f, uuid.Max, steady, func(value int) int { return value })
		<-values
		time.Sleep(10 * gap)
		start := time.Now()
		for range 3 {
			f.Publish(uuid.Max, int(c.value.Add(1)))
		}
		if first, second := <-values, <-values; first != 1 || second != 3 || time.Since(start) != gap {
			t.Errorf("got %d, then %d after %v", first, second, time.Since(start))
		}
	})
}

func TestALastValueIsNotBuiltOnAfterALostConnectionOrALongQuiet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		source := c.source()
		source.Update = func(context.Context, map[uuid.UUID]int) (map[uuid.UUID]int, error) { return nil, nil }
		f := alone(t, source)
		values := subscribe(t, f, uuid.Max)
		<-values
		for _, spoil := range []func(){f.reset, func() { time.Sleep(keepLastFor + 2*pollInterval) }} {
			if !f.CanPatch(uuid.Max) {
				t.Error("there is no last value")
			}
			spoil()
			want := int(c.value.Add(1))
			f.Patch(uuid.Max, func(int) (int, bool) { return 99, true }, nil)
			if got := <-values; got != want {
				t.Errorf("got %d, want %d", got, want)
			}
		}
	})
}

func TestANewSubscriberFollowsADatabaseThatWentBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		c.value.Store(10)
		f := alone(t, c.source())
		subscribe(t, f, uuid.Max)
		c.value.Store(1)
		values := subscribe(t, f, uuid.Max)
		<-values
		f.Publish(uuid.Max, int(c.value.Add(1)))
		if got := <-values; got != 2 {
			t.Errorf("got %d", got)
		}
	})
}

func TestATopicIsFreedWithItsLastSubscriber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := alone(t, new(counter).source())
		ctx, cancel := context.WithCancel(t.Context())
		show := func(value int) int { return value }
		if _, err := Watch(ctx, f, uuid.Nil, show); !errors.Is(err, ErrNoTopic) {
			t.Errorf("a missing topic gives %v", err)
		}
		values, _ := Watch(ctx, f, uuid.Max, show)
		<-values
		cancel()
		if _, open := <-values; open || len(f.topics) > 0 {
			t.Errorf("open: %v, topics: %d", open, len(f.topics))
		}
	})
}

func TestAnotherNodesChangeSavesTheReadUnlessItDoesNotFit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		source := c.source()
		source.Apply = func(last int, change []byte) (int, bool) { return int(change[0]), int(change[0]) == last+1 }
		f := alone(t, source)
		values := subscribe(t, f, uuid.Max)
		<-values
		for _, step := range []struct {
			name          string
			stored, reads int64
			change        []byte
		}{{"the next change", 1, 0, []byte{1}}, {"a gap", 3, 1, []byte{3}}, {"no change", 4, 1, nil}, {"the next again", 5, 0, []byte{5}}} {
			c.value.Store(step.stored)
			c.reads.Store(0)
			start := time.Now()
			f.hear(uuid.Max.String(), step.change)
			if got := <-values; got != int(step.stored) || c.reads.Load() != step.reads || time.Since(start) > 0 {
				t.Errorf("%s: got %d after %d reads and %v", step.name, got, c.reads.Load(), time.Since(start))
			}
		}
	})
}
