package play

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/game"
)

// Games returns the games that exist among ids, as the caller may see them.
func (e *Engine) Games(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]game.View, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	games, err := e.currentGames(ctx, ids)
	if err != nil {
		return nil, err
	}
	views := make(map[uuid.UUID]game.View, len(games))
	for id, g := range games {
		views[id] = g.view(viewer, e.clock.Now())
	}
	return views, nil
}

// Races returns the races that exist among ids, as the caller may see them.
func (e *Engine) Races(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Race, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	snapshots, err := e.currentRaces(ctx, ids)
	if err != nil {
		return nil, err
	}
	views := make(map[uuid.UUID]*Race, len(snapshots))
	for id, s := range snapshots {
		views[id] = s.view(viewer)
	}
	return views, nil
}

// RaceByInviteCode returns the race that a code invites to, or nil.
func (e *Engine) RaceByInviteCode(ctx context.Context, inviteCode string) (*Race, error) {
	id, err := e.invitedTo(ctx, inviteCode)
	if err != nil || id == nil {
		return nil, err
	}
	races, err := e.Races(ctx, []uuid.UUID{*id})
	return races[*id], err
}

// currentGames reads games, and first stores any step that is due on one, so
// that no caller sees a deadline that has passed. One game's failure does not
// keep the others from their subscribers.
func (e *Engine) currentGames(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*gameRow, error) {
	found, err := queryRows(ctx, e.db, scanGame, selectGames+`WHERE id = any($1)`, ids)
	if err != nil {
		return nil, err
	}
	games := make(map[uuid.UUID]*gameRow, len(found))
	var failures []error
	for _, g := range found {
		if g, err = e.currentGame(ctx, g); err != nil {
			failures = append(failures, err)
			continue
		}
		games[g.id] = g
	}
	return games, errors.Join(failures...)
}

// currentGame decodes a row that was just read, and brings it up to date.
func (e *Engine) currentGame(ctx context.Context, g *gameRow) (*gameRow, error) {
	if err := e.decode(g); err != nil || !reached(g.due(), e.clock.Now()) {
		return g, err
	}
	t, err := e.catchUp(ctx, g.place())
	if err != nil {
		return nil, err
	}
	return t.gameOf(g.playerID), nil
}

// currentRaces is currentGames for races.
func (e *Engine) currentRaces(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*snapshot, error) {
	tables, err := e.readRaces(ctx, ids)
	if err != nil {
		return nil, err
	}
	for id, t := range tables {
		if reached(t.due(), e.clock.Now()) {
			if tables[id], err = e.catchUp(ctx, racePlace(id)); err != nil {
				return nil, err
			}
		}
	}
	return e.snapshots(ctx, tables)
}
