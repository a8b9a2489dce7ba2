package chore

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// runThrough runs a chore once for each outcome, a second apart, and returns the
// log. The node stops during the last.
func runThrough(t *testing.T, outcomes ...func() error) string {
	var log strings.Builder
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		start, want := time.Now(), time.Duration(len(outcomes)-1)*time.Second
		do := func(context.Context) error {
			next := outcomes[0]
			if outcomes = outcomes[1:]; len(outcomes) == 0 {
				stop()
			}
			return next()
		}
		Runner{DB: &postgres.DB{}, Logger: slog.New(slog.NewTextHandler(&log, nil)), Chores: []Chore{{Name: "tidy", Every: time.Second, Do: do}}}.Run(ctx)
		if took := time.Since(start); took != want {
			t.Errorf("the runs took %v, want %v", took, want)
		}
	})
	return log.String()
}

func succeed() error { return nil }

func TestEachSpellOfFailuresGetsOneWarning(t *testing.T) {
	fail := func() error { return errors.New("down") }
	if log := runThrough(t, fail, fail, succeed, fail, succeed, fail); strings.Count(log, "cannot tidy") != 2 {
		t.Errorf("logged:\n%s", log)
	}
}

func TestAPanicIsLoggedWithoutItsValueAndTheChoreGoesOn(t *testing.T) {
	for _, value := range []any{"hush", errors.New("hush"), struct{ Secret string }{"hush"}} {
		log := runThrough(t, func() error { panic(value) }, succeed, succeed)
		if strings.Contains(log, "hush") || !strings.Contains(log, "chore_test.go") {
			t.Errorf("want the place of the panic and not its value, got:\n%s", log)
		}
	}
}

func TestAChoreThatHangsHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 2500*time.Millisecond)
		defer stop()
		runs := 0
		Runner{DB: &postgres.DB{}, Chores: []Chore{
			{Name: "hang", Every: time.Second, Do: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }},
			{Name: "count", Every: time.Second, Do: func(context.Context) error { runs++; return nil }},
		}}.Run(ctx)
		if runs != 3 {
			t.Errorf("%d runs, want 3", runs)
		}
	})
}

func TestChoresStartOneByOneAndTheMostFrequentFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Second/2)
		defer stop()
		began := time.Now()
		var rare, frequent time.Duration
		Runner{DB: &postgres.DB{}, Chores: []Chore{
			{Name: "rare", Every: time.Hour, Do: func(context.Context) error { rare = time.Since(began); return nil }},
			{Name: "frequent", Every: time.Second, Do: func(context.Context) error { frequent = time.Since(began); return nil }},
		}}.Run(ctx)
		if frequent != 0 || rare != startGap {
			t.Errorf("the frequent one began after %v, and the rare one after %v", frequent, rare)
		}
	})
}

// moveStarts stands for time passing, since claims go by the database's clock.
func moveStarts(t *testing.T, db *postgres.DB, by time.Duration) {
	t.Helper()
	if _, err := db.Exec(t.Context(), `UPDATE chores SET started_at = started_at + $1`, by); err != nil {
		t.Fatal(err)
	}
}

func checkNodesShareAChore(t *testing.T, url string) {
	nodes := []Runner{{DB: pgtest.Open(t, url)}, {DB: pgtest.Open(t, url)}}
	var runs atomic.Int32
	c := Chore{Name: "tidy", Every: time.Hour, IsShared: true, Do: func(context.Context) error { runs.Add(1); return nil }}
	for _, step := range []struct {
		when string
		by   time.Duration
		want int32
	}{
		{"at first", 0, 1},
		{"half an interval later", -30 * time.Minute, 0},
		{"a whole interval later", -30 * time.Minute, 1},
		{"after the database's clock was set back", 24 * time.Hour, 1},
	} {
		moveStarts(t, nodes[0].DB, step.by)
		var group sync.WaitGroup
		for i := range 8 {
			group.Go(func() {
				if err := nodes[i%2].try(t.Context(), c); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if got := runs.Swap(0); got != step.want {
			t.Errorf("%s: %d runs, want %d", step.when, got, step.want)
		}
	}
}

func TestNodesShareAChore(t *testing.T) {
	t.Parallel()
	checkNodesShareAChore(t, pgtest.URL(t))
}

func TestAnotherNodeCarriesOnWhenOneFreezesInMidRun(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	frozen, other := Runner{DB: pgtest.Open(t, url)}, Runner{DB: pgtest.Open(t, url)}
	carriedOn := false
	c := Chore{Name: "tidy", Every: time.Hour, IsShared: true}
	stuck := c
	c.Do = func(context.Context) error { carriedOn = true; return nil }
	stuck.Do = func(ctx context.Context) error {
		moveStarts(t, other.DB, -time.Hour)
		return other.try(ctx, c)
	}
	if err := frozen.try(t.Context(), stuck); err != nil || !carriedOn {
		t.Errorf("carried on: %v, %v", carriedOn, err)
	}
}

func TestAChoreThatIsNotNeededLeavesItsIntervalUnclaimed(t *testing.T) {
	t.Parallel()
	node := Runner{DB: pgtest.New(t)}
	for _, isNeeded := range []bool{false, true} {
		ran := false
		err := node.try(t.Context(), Chore{
			Name: "tidy", Every: time.Hour, IsShared: true,
			IsNeeded: func(context.Context) (bool, error) { return isNeeded, nil },
			Do:       func(context.Context) error { ran = true; return nil },
		})
		if err != nil || ran != isNeeded {
			t.Errorf("needed: %v, ran: %v, %v", isNeeded, ran, err)
		}
	}
}
