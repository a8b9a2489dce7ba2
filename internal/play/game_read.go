package play

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/fault"
)

var errNoGame = fault.New(fault.NotFound, "There is no such game.").At("gameId")

const selectGames = `
	SELECT id, player_id, race_id, kind, difficulty, is_practice, created_at, opens_at, closes_at,
		version, status, is_disclosed, move_count, recent_moves, changed_at, finished_at, bot_due_at, state
	FROM games `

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

// scanGame leaves the state encoded, so that a batch's callers decode their own
// side by side, and a damaged one fails alone.
func scanGame(row pgx.CollectableRow) (*gameRow, error) {
	var g gameRow
	err := row.Scan(&g.id, &g.playerID, &g.raceID, (*string)(&g.kind), &g.difficulty, &g.isPractice,
		&g.createdAt, &g.opensAt, &g.closesAt, &g.version, (*string)(&g.status), &g.isDisclosed, &g.moveCount,
		&g.recentMoves, &g.changedAt, (*nullTime)(&g.finishedAt), (*nullTime)(&g.botDueAt), &g.encoded)
	g.storedVersion, g.wasOver = g.version, g.status.Over()
	return &g, err
}

// decode makes a row that was just read ready for use.
func (e *Engine) decode(g *gameRow) (err error) {
	if g.definition = e.kinds[g.kind]; g.definition == nil {
		return fmt.Errorf("game %s is of the unknown kind %q", g.id, g.kind)
	}
	if g.state, err = g.definition.LoadState(g.encoded); err != nil {
		return fmt.Errorf("game %s: %w", g.id, err)
	}
	return nil
}

// readGames reads games without locks. Beside an error, it returns those that
// are sound.
func (e *Engine) readGames(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*gameRow, error) {
	found, err := queryRows(ctx, e.db, scanGame, selectGames+`WHERE id = any($1)`, ids)
	if err != nil {
		return nil, err
	}
	games := make(map[uuid.UUID]*gameRow, len(found))
	for _, g := range found {
		if damage := e.decode(g); damage != nil {
			err = damage
		} else {
			games[g.id] = g
		}
	}
	return games, err
}

// readBatch returns a row of its own for each id, and nil for an unknown one.
func (e *Engine) readBatch(ctx context.Context, ids []uuid.UUID) ([]*gameRow, error) {
	e.metrics.readSize.Observe(float64(len(ids)))
	found, err := queryRows(ctx, e.db, scanGame, selectGames+`WHERE id = any($1)`, ids)
	if err != nil {
		return nil, err
	}
	byID := make(map[uuid.UUID]*gameRow, len(found))
	for _, g := range found {
		byID[g.id] = g
	}
	games := make([]*gameRow, len(ids))
	for i, id := range ids {
		if g, ok := byID[id]; ok {
			games[i] = new(*g)
		}
	}
	return games, nil
}
