package play

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

// soloLifetime is how long a solo game may stay unfinished.
const soloLifetime = 24 * time.Hour

// Start begins a solo game for the caller.
func (e *Engine) Start(ctx context.Context, rules game.Rules, isPractice bool) (game.View, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	definition, err := e.accept(rules)
	if err != nil {
		return nil, err
	}
	mode := game.Solo
	if isPractice {
		mode = game.Practice
	}
	state := definition.Deal(rules, mode, entropy.Rand())
	now := e.clock.Now()
	g := newGame(definition, state, caller.PlayerID, now)
	g.difficulty, g.isPractice = definition.DifficultyOf(rules, mode), isPractice
	g.opensAt, g.closesAt = now, now.Add(soloLifetime)
	g.begin(now)
	if _, err := e.write(ctx, g); err != nil {
		return nil, err
	}
	return g.view(caller.PlayerID, now), nil
}

// Restart abandons the caller's solo game if it is unfinished, and begins
// another with the same rules.
func (e *Engine) Restart(ctx context.Context, id uuid.UUID) (game.View, error) {
	var rules game.Rules
	old, err := e.changeOwn(ctx, id, func(g *gameRow, now time.Time) error {
		if g.raceID != nil {
			return fault.New(fault.Forbidden, "A race's game cannot be restarted.")
		}
		if !g.status.Over() {
			g.stop(game.Restarted, now)
		}
		rules = g.state.Rules()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return e.Start(ctx, rules, old.Head().IsPractice)
}

// accept checks rules that a player chose, and returns their game.
func (e *Engine) accept(rules game.Rules) (*game.Definition, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	return e.definition(rules.Kind())
}

// newGame returns a game that waits to begin. The caller sets its times.
func newGame(definition *game.Definition, state game.State, playerID uuid.UUID, now time.Time) *gameRow {
	return &gameRow{
		id:          newID(),
		playerID:    playerID,
		kind:        definition.Kind,
		createdAt:   now,
		version:     1,
		status:      game.Waiting,
		recentMoves: []byte{},
		changedAt:   now,
		state:       state,
		definition:  definition,
	}
}
