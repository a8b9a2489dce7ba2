package play

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

// undo is the move that takes another back.
type undo struct{}

// Move plays a move in the caller's game, which must be of the given kind. With
// a moveNumber, the move is played once however often it is sent.
func (e *Engine) Move(ctx context.Context, id uuid.UUID, kind game.Kind, move game.Move, moveNumber *int) (game.View, error) {
	return e.changeOwn(ctx, id, func(g *gameRow, now time.Time) error {
		if g.kind != kind {
			return fault.Input("gameId", "That is a game of %s, not of %s.", g.kind, kind)
		}
		return g.play(move, moveNumber, now)
	})
}

// Undo takes back the last move of the caller's practice game.
func (e *Engine) Undo(ctx context.Context, id uuid.UUID, moveNumber int) (game.View, error) {
	return e.changeOwn(ctx, id, func(g *gameRow, now time.Time) error {
		state, canUndo := g.state.(game.Undoer)
		if !canUndo || !g.isPractice {
			return fault.New(fault.Forbidden, "Only practice games allow undo.")
		}
		if g.hasPlayed(undo{}, &moveNumber) {
			return nil
		}
		lostByMove := g.status == game.Lost && g.state.Progress().End != game.Resigned && now.Before(g.closesAt)
		if err := g.checkTurn(&moveNumber, g.status.Over() && !lostByMove); err != nil {
			return err
		}
		if err := state.Undo(); err != nil {
			return err
		}
		g.count(undo{})
		g.changed(now)
		return nil
	})
}

// Resign gives up the caller's game.
func (e *Engine) Resign(ctx context.Context, id uuid.UUID) (game.View, error) {
	return e.changeOwn(ctx, id, func(g *gameRow, now time.Time) error {
		if g.status.Over() && g.state.Progress().End != game.Resigned {
			return errGameOver
		}
		return resign(g, now)
	})
}

// resign is the action that gives up a game unless it is over.
func resign(g *gameRow, now time.Time) error {
	if !g.status.Over() {
		g.stop(game.Resigned, now)
	}
	return nil
}
