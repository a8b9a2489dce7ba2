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

var errNoGame = fault.New(fault.NotFound, "There is no such game.").At("gameId")

// action changes a game that is up to date at now, or leaves it alone. It may
// run twice, each time on a fresh copy.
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

// load reads a game without a lock. A step may be due on it.
func (e *Engine) load(ctx context.Context, id uuid.UUID) (*gameRow, error) {
	g, err := e.reads.Do(ctx, id)
	if err != nil {
		return nil, err
	}
	if g == nil {
		return nil, errNoGame
	}
	return g, e.decode(g)
}

// change applies an action to a loaded game and returns the game as stored. It
// tries without a lock, and does it again under one if that is not enough.
func (e *Engine) change(ctx context.Context, g *gameRow, act action) (*gameRow, error) {
	if done, err := e.changeUnlocked(ctx, g, act); done || err != nil {
		return g, err
	}
	t, err := e.locked(ctx, g.place(), func(_ pgx.Tx, t *table, now time.Time) error {
		return act(t.gameOf(g.playerID), now)
	})
	if err != nil {
		return nil, err
	}
	return t.gameOf(g.playerID), nil
}

// changeUnlocked is the path of nearly every move. It gives up if a timed step
// is due, if the move ends a game whose rank the race must settle, or if the
// write misses.
func (e *Engine) changeUnlocked(ctx context.Context, g *gameRow, act action) (done bool, err error) {
	now := latest(e.clock.Now(), g.changedAt)
	if reached(g.due(), now) {
		return false, nil
	}
	if err := act(g, now); err != nil || !g.isDirty() {
		return true, err
	}
	switch {
	case g.raceID == nil:
		soloTable(g).conclude(now)
	case g.status.Over():
		return false, nil
	}
	return e.write(ctx, g)
}

// write stores a game in the next batch, and reports whether the write hit. It
// never tries twice: after an error, the first try may have committed.
func (e *Engine) write(ctx context.Context, g *gameRow) (bool, error) {
	batcher := e.writes
	if g.counts() {
		batcher = e.endings
	}
	written, err := batcher.Do(ctx, g)
	// Nobody can be watching a game that was only now made.
	if written && g.storedVersion > 0 {
		e.gameFeed.Ring(g.id)
		if g.raceID != nil {
			e.raceFeed.Ring(*g.raceID)
		}
	}
	return written, err
}
