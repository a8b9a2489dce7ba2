package play

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/page"
)

// The keys that a first page starts from. With a key always present, each list
// is one statement with one good plan.
var (
	oldestKey = page.Key{At: time.Unix(0, 0)}
	newestKey = page.Key{At: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}
)

func startOf(request page.Request, first page.Key) page.Key {
	if request.After != nil {
		return *request.After
	}
	return first
}

// oldestAmong returns a time before which nothing with these statuses was made.
// What is unfinished is young, so looking for it need not read a long history.
func oldestAmong[Status interface{ Over() bool }](statuses []Status, now time.Time) time.Time {
	if statuses == nil || slices.ContainsFunc(statuses, Status.Over) {
		return oldestKey.At
	}
	return now.Add(-soloLifetime)
}

// GamesOf pages through an account's games, newest first. A nil filter lets
// everything through.
func (e *Engine) GamesOf(
	ctx context.Context, owner *account.Account, kind *game.Kind, statuses []game.Status, first int, after *string,
) (*page.Page[game.View], error) {
	request, err := page.Games.Parse(first, after)
	if err != nil {
		return nil, err
	}
	now := e.clock.Now()
	if err := e.catchUpPlayer(ctx, owner.ID, now); err != nil {
		return nil, err
	}
	since := oldestAmong(statuses, now)
	start := startOf(request, newestKey)
	games, err := queryRows(ctx, e.db, scanGame, selectGames+`
		WHERE player_id = $1 AND (created_at, id) < ($2, $3) AND created_at >= $4
			AND ($5::text IS NULL OR kind = $5) AND ($6::text[] IS NULL OR status = any($6))
		ORDER BY created_at DESC, id DESC LIMIT $7`,
		owner.ID, start.At, start.ID, since, kind, statuses, request.Limit())
	if err != nil {
		return nil, err
	}
	views := make([]game.View, len(games))
	for i, g := range games {
		if err := e.decode(g); err != nil {
			return nil, err
		}
		views[i] = g.view(owner.ID, now)
	}
	return page.Of(request, views, func(view game.View) page.Key {
		return page.Key{At: view.Head().CreatedAt, ID: view.Head().ID}
	}), nil
}

// RacesOf pages through the races that an account has a seat in, newest first.
func (e *Engine) RacesOf(
	ctx context.Context, owner *account.Account, statuses []RaceStatus, first int, after *string,
) (*page.Page[*Race], error) {
	request, err := page.Races.Parse(first, after)
	if err != nil {
		return nil, err
	}
	now := e.clock.Now()
	if err := e.catchUpPlayer(ctx, owner.ID, now); err != nil {
		return nil, err
	}
	start := startOf(request, newestKey)
	return e.racePage(ctx, request, owner.ID, `
		SELECT e.race_id FROM race_entries e JOIN races r ON r.id = e.race_id
		WHERE e.player_id = $1 AND (e.race_created_at, e.race_id) < ($2, $3) AND e.race_created_at >= $6
			AND ($4::text[] IS NULL OR r.status = any($4))
		ORDER BY e.race_created_at DESC, e.race_id DESC LIMIT $5`,
		owner.ID, start.At, start.ID, statuses, request.Limit(), oldestAmong(statuses, now))
}

// OpenRaces pages through the public lobbies with a free seat, oldest first.
func (e *Engine) OpenRaces(ctx context.Context, kind *game.Kind, first int, after *string) (*page.Page[*Race], error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	request, err := page.OpenRaces.Parse(first, after)
	if err != nil {
		return nil, err
	}
	// During an upgrade, newer nodes may open lobbies of kinds that this one lacks.
	kinds := slices.Collect(maps.Keys(e.kinds))
	if kind != nil {
		kinds = []game.Kind{*kind}
	}
	start := startOf(request, oldestKey)
	return e.racePage(ctx, request, viewer, `
		SELECT id FROM races
		WHERE status = 'LOBBY' AND is_public AND (created_at, id) > ($1, $2) AND lobby_deadline > $3
			AND kind = any($4) AND max_players > (SELECT count(*) FROM race_entries WHERE race_id = races.id)
		ORDER BY created_at, id LIMIT $5`,
		start.At, start.ID, e.clock.Now(), kinds, request.Limit())
}

// racePage shows the races whose ids a query returns.
func (e *Engine) racePage(
	ctx context.Context, request page.Request, viewer uuid.UUID, sql string, args ...any,
) (*page.Page[*Race], error) {
	ids, err := queryRows(ctx, e.db, pgx.RowTo[uuid.UUID], sql, args...)
	if err != nil {
		return nil, err
	}
	snapshots, err := e.currentRaces(ctx, ids)
	if err != nil {
		return nil, err
	}
	races := make([]*Race, len(ids))
	for i, id := range ids {
		races[i] = snapshots[id].view(viewer)
	}
	return page.Of(request, races, func(race *Race) page.Key { return page.Key{At: race.CreatedAt, ID: race.ID} }), nil
}

// catchUpPlayer stores the steps that are due on a player's games and races, so
// that a filter by status sees them as they now are.
func (e *Engine) catchUpPlayer(ctx context.Context, playerID uuid.UUID, now time.Time) error {
	places, err := queryRows(ctx, e.db, scanPlace, `
		WITH due AS MATERIALIZED (SELECT id, race_id, player_id FROM games WHERE due_at <= $2)
		SELECT coalesce(race_id, id), race_id IS NOT NULL FROM due WHERE player_id = $1
		UNION
		SELECT id, true FROM races
		WHERE due_at <= $2 AND (SELECT true FROM race_entries WHERE race_id = races.id AND player_id = $1)`,
		playerID, now)
	if err != nil {
		return err
	}
	for _, at := range places {
		if _, err := e.catchUp(ctx, at); err != nil {
			return err
		}
	}
	return nil
}
