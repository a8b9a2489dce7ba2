package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/live"
)

const (
	// minRaceGap, with the feed's burst, keeps a race to 20 results a second.
	minRaceGap = time.Second / 16
	// Each update shows every entry to every subscriber. gapPerEntryShown
	// stretches the gap for a crowded race, so that it leaves the node time for
	// others, but never past maxRaceGap.
	gapPerEntryShown = 50 * time.Microsecond
	maxRaceGap       = 500 * time.Millisecond
)

// WatchGame sends a game as the caller may see it, now and after each change.
func (e *Engine) WatchGame(ctx context.Context, id uuid.UUID) (<-chan game.View, error) {
	return watch(ctx, e.gameFeed, id, errNoGame, func(g *gameRow, viewer uuid.UUID) game.View {
		return g.view(viewer, e.clock.Now())
	})
}

// WatchRace sends a race as the caller may see it, now and after each change.
func (e *Engine) WatchRace(ctx context.Context, id uuid.UUID) (<-chan *Race, error) {
	return watch(ctx, e.raceFeed, id, errNoRace, (*snapshot).view)
}

func watch[T, View any](
	ctx context.Context, feed *live.Feed[uuid.UUID, T], id uuid.UUID, missing error, view func(T, uuid.UUID) View,
) (<-chan View, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	views, err := live.Watch(ctx, feed, id, func(value T) View { return view(value, viewer) })
	if errors.Is(err, live.ErrNoTopic) {
		err = missing
	}
	return views, err
}

// ring announces what has changed on a table, once that is committed.
func (e *Engine) ring(t *table) {
	var raceID *uuid.UUID
	if t.race != nil && t.race.isDirty() {
		raceID = &t.race.id
	}
	for _, g := range t.games {
		// Nobody can be watching a game that was only now made.
		if g.isDirty() && g.storedVersion > 0 {
			e.gameFeed.Ring(g.id)
			raceID = g.raceID
		}
	}
	if raceID != nil {
		e.raceFeed.Ring(*raceID)
	}
}

func (e *Engine) gameSource() live.Source[uuid.UUID, *gameRow] {
	return live.Source[uuid.UUID, *gameRow]{
		Name:     "game",
		Read:     e.settledGames,
		First:    e.currentGames,
		Version:  func(g *gameRow) int { return g.version },
		Versions: e.versions(`SELECT id, version FROM games WHERE id = any($1)`),
	}
}

func (e *Engine) raceSource() live.Source[uuid.UUID, *snapshot] {
	return live.Source[uuid.UUID, *snapshot]{
		Name:    "race",
		Read:    e.settledRaces,
		First:   e.currentRaces,
		Version: func(s *snapshot) int { return s.version },
		Versions: e.versions(`
			SELECT id, version + coalesce((SELECT sum(version) FROM games WHERE race_id = races.id), 0)
			FROM races WHERE id = any($1)`),
		Gap: func(s *snapshot, subscribers int) time.Duration {
			shown := time.Duration(subscribers * len(s.table.race.entries))
			return min(max(shown*gapPerEntryShown, minRaceGap), maxRaceGap)
		},
	}
}

// versions returns a reader for a query of ids and their versions.
func (e *Engine) versions(sql string) func(context.Context, []uuid.UUID) (map[uuid.UUID]int, error) {
	return func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
		versions := make(map[uuid.UUID]int, len(ids))
		var id uuid.UUID
		var version int
		targets := []any{&id, &version}
		_, err := queryRows(ctx, e.db, func(row pgx.CollectableRow) (struct{}, error) {
			err := row.Scan(targets...)
			versions[id] = version
			return struct{}{}, err
		}, sql, ids)
		return versions, err
	}
}
