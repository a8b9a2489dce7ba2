package play

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/semaphore"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
)

// raceWorkers is how many races are advanced at once. It is low because each takes a connection. Solo
// games have no such limit, since they share the batches.
const raceWorkers = 4

// Run fires deadlines, moves bots and applies absences until ctx ends. Every node runs it, so a
// deadline fires even if the node that set it is gone.
func (e *Engine) Run(ctx context.Context) {
	var group sync.WaitGroup
	for _, deadlines := range e.deadlines.all {
		group.Go(func() { deadlines.run(ctx) })
	}
	group.Go(func() { e.bots.run(ctx) })
	group.Go(func() { e.absences.run(ctx) })
	group.Wait()
}

// deadlineSweepers has one sweeper for the built-in kinds, and one for each added kind. A sweeper has
// only so much work under way, and the steps of a slow kind could otherwise take all of that room.
type deadlineSweepers struct {
	all    []*sweeper
	byKind map[game.Kind]*sweeper
}

func (e *Engine) newDeadlineSweepers(catalog game.Catalog) deadlineSweepers {
	groups := [][]game.Kind{nil}
	for kind, definition := range catalog {
		if definition.IsBuiltIn {
			groups[0] = append(groups[0], kind)
		} else {
			groups = append(groups, []game.Kind{kind})
		}
	}
	var mu sync.Mutex
	lags, sweepers := make([]time.Duration, len(groups)), deadlineSweepers{byKind: map[game.Kind]*sweeper{}}
	for i, kinds := range groups {
		list := func(ctx context.Context, by time.Time, except []uuid.UUID) ([]store.Due, error) {
			due, err := store.DueMatches(ctx, e.db, kinds, by, except, sweepSize)
			mu.Lock()
			defer mu.Unlock()
			if lags[i] = 0; len(due) > 0 {
				lags[i] = max(e.clock.Now().Sub(due[0].At), 0)
			}
			e.metrics.sweepLag.Set(slices.Max(lags).Seconds())
			return due, err
		}
		sweepers.all = append(sweepers.all, &sweeper{name: "deadlines", db: e.db, clock: e.clock, logger: e.logger, list: list, take: e.fire})
		for _, kind := range kinds {
			sweepers.byKind[kind] = sweepers.all[i]
		}
	}
	return sweepers
}

// fire stores the steps that are due on a match, unless someone else is changing it.
func (e *Engine) fire(ctx context.Context, due store.Due) (bool, error) {
	if due.IsRace {
		return e.sweepRace(ctx, e.raceSlots, due.ID, func(tx pgx.Tx, m *match.Match, now time.Time) error {
			return e.Advance(ctx, tx, m, now)
		})
	}
	g, err := e.load(ctx, due.ID)
	if err != nil {
		return false, err
	}
	if err := e.advanceSolo(ctx, g, e.clock.Now()); err != nil || !g.IsDirty() {
		return false, err
	}
	return e.write(ctx, g)
}

// sweepRace waits for one of the slots, and then acts on a race. It skips a race that another
// transaction has locked.
//
// An added game's steps may be slow. So its race gives the slot back once its kind is known, and
// waits in a queue of that kind's own.
func (e *Engine) sweepRace(
	ctx context.Context, slots *semaphore.Weighted, id uuid.UUID, act func(pgx.Tx, *match.Match, time.Time) error,
) (bool, error) {
	var addedKind game.Kind
	sweep := func(tx pgx.Tx, isInSlot bool) (*match.Match, error) {
		if isLocked, err := store.TryLockRace(ctx, tx, id); !isLocked || err != nil {
			return nil, err
		}
		m, now, err := e.Lock(ctx, tx, match.RaceRef(id))
		if err != nil {
			return nil, err
		}
		if isInSlot && !m.Race.Definition.IsBuiltIn {
			addedKind = m.Race.Kind
			return nil, nil
		}
		return m, act(tx, m, now)
	}
	m, err := inSlot(ctx, slots, func() (*match.Match, error) {
		return e.Commit(ctx, func(tx pgx.Tx) (*match.Match, error) { return sweep(tx, true) })
	})
	if addedKind != "" && err == nil {
		m, err = e.CommitQueued(ctx, addedKind, func(tx pgx.Tx) (*match.Match, error) { return sweep(tx, false) })
	}
	return m != nil && m.IsDirty(), err
}
