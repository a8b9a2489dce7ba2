package play

import (
	"context"
	"errors"
	"maps"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/game"
)

// RaceKey asks for a race as one player, or uuid.Nil for anyone, may see it.
type RaceKey struct{ ID, ViewerID uuid.UUID }

// Game returns a game as the caller may see it, or nil.
func (e *Engine) Game(ctx context.Context, id uuid.UUID) (game.View, error) {
	games, err := e.Games(ctx, []uuid.UUID{id})
	return games[id], err
}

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

// Race returns a race as the caller may see it, or nil.
func (e *Engine) Race(ctx context.Context, id uuid.UUID) (*Race, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	key := RaceKey{ID: id, ViewerID: viewer}
	races, err := e.Races(ctx, []RaceKey{key})
	return races[key], err
}

// Races returns the races that exist among keys. It serves the links from other
// views, whose viewer is settled: below a new session, that is not the caller.
func (e *Engine) Races(ctx context.Context, keys []RaceKey) (map[RaceKey]*Race, error) {
	ids := make([]uuid.UUID, len(keys))
	for i, key := range keys {
		ids[i] = key.ID
	}
	snapshots, err := e.currentRaces(ctx, ids)
	if err != nil {
		return nil, err
	}
	views := make(map[RaceKey]*Race, len(keys))
	for _, key := range keys {
		if s, ok := snapshots[key.ID]; ok {
			views[key] = s.view(key.ViewerID)
		}
	}
	return views, nil
}

// RaceByInviteCode returns the race that a code invites to, or nil.
func (e *Engine) RaceByInviteCode(ctx context.Context, inviteCode string) (*Race, error) {
	id, err := e.invitedTo(ctx, inviteCode)
	if err != nil || id == nil {
		return nil, err
	}
	return e.Race(ctx, *id)
}

// currentGames reads games, and first stores any step that is due on one, so
// that no caller sees a deadline that has passed.
func (e *Engine) currentGames(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*gameRow, error) {
	games, err := e.readGames(ctx, ids)
	if err != nil {
		return nil, err
	}
	for id, g := range games {
		if reached(g.due(), e.clock.Now()) {
			t, err := e.catchUp(ctx, g.place())
			if err != nil {
				return nil, err
			}
			games[id] = t.gameOf(g.playerID)
		}
	}
	return games, nil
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

// settledGames reads for a feed, in which one topic must never hold up the
// rest. It leaves out a game that is damaged, and one with a step due, which
// could mean waiting for a lock. Whoever stores that step rings again.
func (e *Engine) settledGames(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*gameRow, error) {
	games, err := e.readGames(ctx, ids)
	maps.DeleteFunc(games, func(_ uuid.UUID, g *gameRow) bool { return reached(g.due(), e.clock.Now()) })
	return games, err
}

// settledRaces is settledGames for races.
func (e *Engine) settledRaces(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*snapshot, error) {
	tables, unread := e.readRaces(ctx, ids)
	maps.DeleteFunc(tables, func(_ uuid.UUID, t *table) bool { return reached(t.due(), e.clock.Now()) })
	snapshots, err := e.snapshots(ctx, tables)
	return snapshots, errors.Join(unread, err)
}
