package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

// action changes a game that is up to date at now, or leaves it alone. It may
// run more than once, each time on a fresh copy.
type action func(g *gameRow, now time.Time) error

// changeOwn applies an action to a game that the caller owns.
func (e *Engine) changeOwn(ctx context.Context, id uuid.UUID, act action) (game.View, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	g, err := e.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if g.playerID != caller.PlayerID {
		return nil, fault.New(fault.Forbidden, "That game belongs to another player.")
	}
	if g, err = e.change(ctx, g, act); err != nil {
		return nil, err
	}
	return g.view(caller.PlayerID, e.clock.Now()), nil
}

// change applies an action to a loaded game and returns the game as stored. It
// takes no more locks than it must: none at first, then the game's own if that
// write misses, and the whole table's only if the change is not the game's alone.
// A miss must not lock the race, or it would make every other racer miss too.
func (e *Engine) change(ctx context.Context, g *gameRow, act action) (*gameRow, error) {
	isAlone, err := g.changeAlone(act, e.clock.Now())
	if err != nil || (isAlone && !g.isDirty()) {
		return g, err
	}
	var t *table
	if isAlone {
		if written, err := e.write(ctx, g); written || err != nil {
			return g, err
		}
		t, err = e.changeRow(ctx, g.id, act)
	}
	if t == nil && err == nil {
		t, err = e.locked(ctx, g.place(), func(_ pgx.Tx, t *table, now time.Time) error {
			return act(t.gameOf(g.playerID), now)
		})
	}
	if err != nil {
		return nil, err
	}
	return t.gameOf(g.playerID), nil
}

// changeAlone applies an action, and reports whether the game can be stored by
// itself. It cannot if a timed step is due, or if it has ended in a race, which
// must settle its rank.
func (g *gameRow) changeAlone(act action, reading time.Time) (isAlone bool, err error) {
	now := latest(reading, g.changedAt)
	if reached(g.due(), now) {
		return false, nil
	}
	if err := act(g, now); err != nil {
		return false, err
	}
	if g.raceID != nil {
		return !g.isDirty() || !g.status.Over(), nil
	}
	soloTable(g).conclude(now)
	return true, nil
}

// changeRow applies an action under the game's own lock. It returns no table
// if that turns out not to be enough.
func (e *Engine) changeRow(ctx context.Context, id uuid.UUID, act action) (*table, error) {
	return e.commitInLine(ctx, place{id: id}, func(tx pgx.Tx) (*table, error) {
		t, err := e.lockGame(ctx, tx, id)
		if err != nil {
			return nil, err
		}
		if isAlone, err := t.games[0].changeAlone(act, e.clock.Now()); !isAlone {
			return nil, err
		}
		return t, nil
	})
}
