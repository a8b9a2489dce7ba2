package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// changeOwn applies an action to a game that the caller owns.
func (e *Engine) changeOwn(ctx context.Context, id uuid.UUID, act match.Action) (game.View, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	g, err := e.changeCached(ctx, id, caller.PlayerID, act)
	if g == nil && err == nil {
		g, err = e.changeStored(ctx, id, caller.PlayerID, act)
	}
	if err != nil {
		return nil, err
	}
	e.noteCall(caller.PlayerID, g.RaceID, began)
	return g.View(caller.PlayerID, e.clock.Now()), nil
}

// changeCached tries an action on the cached game, which may be stale. The outcome is
// trusted only if the version-checked UPDATE succeeds. A refusal or a retry writes
// nothing, so then it returns no game, and the caller reads the row.
func (e *Engine) changeCached(ctx context.Context, id, playerID uuid.UUID, act match.Action) (*match.Game, error) {
	g := e.cache.get(id)
	if g == nil || g.PlayerID != playerID {
		return nil, nil
	}
	if isAlone, _ := g.ChangeAlone(act, e.clock.Now()); !isAlone || !g.IsDirty() {
		return nil, nil
	}
	if written, err := e.write(ctx, g); !written {
		e.cache.forget(id)
		return nil, err
	}
	return g, nil
}

func (e *Engine) changeStored(ctx context.Context, id, playerID uuid.UUID, act match.Action) (*match.Game, error) {
	g, err := e.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if g.PlayerID != playerID {
		return nil, fault.NotYourGame()
	}
	return e.changeGame(ctx, g, act)
}

// changeGame applies an action to a loaded game, and returns the game as stored. It takes as few locks
// as it can:
//
//  1. It tries a version-checked write, with no lock.
//  2. If that writes nothing, it locks the game's own row and plays the action again.
//  3. It locks the whole match only if the change concerns more than this game.
//
// Step 2 must not lock the race. That would lock every rival's game, and make their writes fail too.
func (e *Engine) changeGame(ctx context.Context, g *match.Game, act match.Action) (*match.Game, error) {
	isAlone, err := g.ChangeAlone(act, e.clock.Now())
	if err != nil || (isAlone && !g.IsDirty()) {
		return g, err
	}
	var m *match.Match
	if isAlone {
		if written, err := e.write(ctx, g); written || err != nil {
			return g, err
		}
		m, err = e.changeLockedGame(ctx, g.ID, g.PlayerID, act)
	}
	if m == nil && err == nil {
		m, err = e.Change(ctx, g.Ref(), g.PlayerID, func(m *match.Match, now time.Time) error {
			if m.GameOf(g.PlayerID) == nil { // A merge has just given it to the guest's heir.
				return fault.NotYourGame()
			}
			return m.Apply(g.PlayerID, act, now)
		})
	}
	if err != nil {
		return nil, err
	}
	return m.GameOf(g.PlayerID), nil
}

// changeLockedGame applies an action under the game's own lock. It returns nil if the change needs the
// whole match's lock.
func (e *Engine) changeLockedGame(ctx context.Context, id, playerID uuid.UUID, act match.Action) (*match.Match, error) {
	return e.CommitWithRetry(ctx, match.Ref{ID: id}, func(tx pgx.Tx) (*match.Match, error) {
		g, err := e.store.LockGame(ctx, tx, id)
		if err != nil {
			return nil, err
		}
		if g.PlayerID != playerID { // A merge has just given it to the guest's heir.
			return nil, fault.NotYourGame()
		}
		if isAlone, err := g.ChangeAlone(act, e.clock.Now()); !isAlone {
			return nil, err
		}
		return match.Of(g), nil
	})
}
