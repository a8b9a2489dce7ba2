package play

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/stats"
)

// commit runs a transaction that stores the table which change returns, if it
// returns one, and then rings the doorbells.
func (e *Engine) commit(ctx context.Context, change func(pgx.Tx) (*table, error)) (t *table, err error) {
	err = e.db.Tx(ctx, func(tx pgx.Tx) error {
		if t, err = change(tx); err != nil || t == nil {
			return err
		}
		return e.save(ctx, tx, t)
	})
	if err != nil || t == nil {
		return nil, err
	}
	e.ring(t)
	return t, nil
}

// commitInLine is commit for a change that waits for the lock that key names.
func (e *Engine) commitInLine(ctx context.Context, key any, change func(pgx.Tx) (*table, error)) (*table, error) {
	leave, err := e.lines.enter(ctx, key)
	if err != nil {
		return nil, err
	}
	defer leave()
	return e.commit(ctx, change)
}

func (t *table) isDirty() bool {
	return (t.race != nil && t.race.isDirty()) || slices.ContainsFunc(t.games, (*gameRow).isDirty)
}

func (t *table) dirtyGames() []*gameRow {
	return slices.DeleteFunc(slices.Clone(t.games), func(g *gameRow) bool { return !g.isDirty() })
}

// save writes what has changed on a locked table, and counts what has ended.
func (e *Engine) save(ctx context.Context, tx pgx.Tx, t *table) error {
	if t.race != nil && t.race.isDirty() {
		if err := writeRace(ctx, tx, t.race); err != nil {
			return err
		}
	}
	changed := t.dirtyGames()
	if len(changed) == 0 {
		return nil
	}
	written, err := writeGames(ctx, tx, changed)
	if err != nil {
		return err
	}
	if slices.Contains(written, false) {
		return errors.New("a game changed under its lock")
	}
	return e.record(ctx, tx, t)
}

func (e *Engine) record(ctx context.Context, tx pgx.Tx, t *table) error {
	var games []stats.GameResult
	for _, g := range t.games {
		if g.counts() && (t.race == nil || !t.race.entryOf(g.playerID).isBot()) {
			games = append(games, g.result())
		}
	}
	race := t.raceResult()
	if len(games) == 0 && race == nil {
		return nil
	}
	ratingChanges, err := e.stats.Record(ctx, tx, games, race)
	if err != nil || len(ratingChanges) == 0 {
		return err
	}
	return writeRatingChanges(ctx, tx, t.race, ratingChanges)
}
