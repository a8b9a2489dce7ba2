package play

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

const (
	sweepInterval = 100 * time.Millisecond
	sweepTimeout  = 30 * time.Second
	// sweepSize is how many due rows one pass takes.
	sweepSize = 256
	// raceWorkers is low because each race holds a connection. Solo games share
	// the batches, and all go at once.
	raceWorkers = 2
)

// Run fires deadlines and moves bots until ctx ends. Every node runs it, so a
// deadline outlives the node that set it.
func (e *Engine) Run(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { e.keepSweeping(ctx, "deadlines", e.sweepDeadlines) })
	group.Go(func() { e.keepSweeping(ctx, "bots", e.sweepBots) })
	group.Wait()
}

// keepSweeping repeats a pass at once while it finds work, and otherwise at
// intervals.
func (e *Engine) keepSweeping(ctx context.Context, name string, pass func(context.Context) (int, error)) {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	complain := rate.Sometimes{Interval: 30 * time.Second}
	for ctx.Err() == nil {
		bounded, cancel := context.WithTimeout(ctx, sweepTimeout)
		done, err := pass(bounded)
		cancel()
		if err != nil && ctx.Err() == nil {
			complain.Do(func() { e.logger.Warn("sweep failed", "sweep", name, "error", err) })
		}
		if done == 0 {
			select {
			case <-ctx.Done():
			case <-ticker.C:
			}
		}
	}
}

// sweepDeadlines lists what is due without locks, then advances each table by
// itself. It passes over a table that someone else is changing.
func (e *Engine) sweepDeadlines(ctx context.Context) (int, error) {
	now := e.clock.Now()
	oldest := now
	places, err := queryRows(ctx, e.db, func(row pgx.CollectableRow) (place, error) {
		var at place
		var due time.Time
		err := row.Scan(&at.id, &at.isRace, &due)
		oldest = earliest(oldest, due)
		return at, err
	}, `
		SELECT id, is_race, min(due_at) FROM (
			(SELECT coalesce(race_id, id), race_id IS NOT NULL, due_at FROM games
				WHERE due_at <= $1 ORDER BY due_at LIMIT $2)
			UNION ALL
			(SELECT id, true, due_at FROM races WHERE due_at <= $1 ORDER BY due_at LIMIT $2)
		) due (id, is_race, due_at) GROUP BY id, is_race ORDER BY 3`, now, sweepSize)
	if err != nil {
		return 0, err
	}
	e.metrics.sweepLag.Set(now.Sub(oldest).Seconds())

	var soloIDs, raceIDs []uuid.UUID
	for _, at := range places {
		if at.isRace {
			raceIDs = append(raceIDs, at.id)
		} else {
			soloIDs = append(soloIDs, at.id)
		}
	}
	solos, soloErr := sweepEach(ctx, soloIDs, sweepSize, e.sweepSolo)
	races, raceErr := sweepEach(ctx, raceIDs, raceWorkers, e.sweepRace)
	return solos + races, cmp.Or(raceErr, soloErr)
}

// sweepEach tries every id, whatever becomes of the others, and returns how
// many changed and the first error.
func sweepEach(
	ctx context.Context, ids []uuid.UUID, workers int, sweep func(context.Context, uuid.UUID) (bool, error),
) (int, error) {
	var group errgroup.Group
	group.SetLimit(workers)
	var done atomic.Int32
	for _, id := range ids {
		group.Go(func() (err error) {
			// Every node sweeps the same rows, so one row must not be able to end them all.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic while sweeping %s: %v", id, cause)
				}
			}()
			changed, err := sweep(ctx, id)
			if changed {
				done.Add(1)
			}
			return err
		})
	}
	err := group.Wait()
	return int(done.Load()), err
}

func (e *Engine) sweepSolo(ctx context.Context, id uuid.UUID) (bool, error) {
	g, err := e.load(ctx, id)
	if err != nil {
		return false, err
	}
	if err := soloTable(g).advance(e.clock.Now()); err != nil || !g.isDirty() {
		return false, err
	}
	return e.write(ctx, g)
}

func (e *Engine) sweepRace(ctx context.Context, id uuid.UUID) (bool, error) {
	t, err := e.commit(ctx, func(tx pgx.Tx) (*table, error) {
		free, err := tx.Exec(ctx, `SELECT FROM races WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED`, id)
		if err != nil || free.RowsAffected() == 0 {
			return nil, err
		}
		return e.advanced(ctx, tx, racePlace(id))
	})
	return t != nil && t.isDirty(), err
}
