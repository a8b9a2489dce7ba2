package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/game"
)

const (
	quickPlayers          = 3
	quickTimeLimitSeconds = 600
	quickCountdownSeconds = 3
)

// quickWait is how long a quick race's lobby waits with so many players in it.
func quickWait(players int) time.Duration {
	switch {
	case players >= quickPlayers:
		return 0
	case players >= minPlayers:
		return 10 * time.Second
	default:
		return 2 * time.Minute
	}
}

// selectQuickRace finds the quick race that a player is still playing, or else
// the open lobby. Unfinished games are young, which bounds the search.
const selectQuickRace = `
	SELECT id FROM (
		SELECT r.id, 1 AS choice FROM games g JOIN races r ON r.id = g.race_id
		WHERE g.player_id = $3 AND g.created_at > $4 AND g.status IN ('WAITING', 'ACTIVE')
			AND r.is_rated AND r.kind = $1 AND r.difficulty = $2
		UNION ALL
		SELECT id, 2 FROM races WHERE status = 'LOBBY' AND is_rated AND kind = $1 AND difficulty = $2
	) found ORDER BY choice LIMIT 1`

// QuickRace seats the caller in a rated race. A caller who is already waiting
// or playing in one gets that race again, so a retry takes no second seat.
func (e *Engine) QuickRace(ctx context.Context, kind game.Kind, difficulty game.Difficulty) (*Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	definition, err := e.definition(kind)
	if err != nil {
		return nil, err
	}
	queue := "quick race " + string(kind) + " " + string(difficulty)
	for {
		t, err := e.commitInLine(ctx, queue, func(tx pgx.Tx) (*table, error) {
			// Without this lock, two callers would open two lobbies and both wait alone.
			if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, queue); err != nil {
				return nil, err
			}
			return e.match(ctx, tx, definition, difficulty, caller.PlayerID)
		})
		if err != nil {
			return nil, err
		}
		if t.keepsBusy(caller.PlayerID) {
			return e.show(ctx, t, caller.PlayerID)
		}
	}
}

// match tries one race. If that turns out to have moved on, the table comes
// back without a seat for the player, and the next try finds another.
func (e *Engine) match(
	ctx context.Context, tx pgx.Tx, definition *game.Definition, difficulty game.Difficulty, playerID uuid.UUID,
) (*table, error) {
	now := e.clock.Now()
	ids, err := queryRows(ctx, tx, pgx.RowTo[uuid.UUID], selectQuickRace,
		definition.Kind, difficulty, playerID, now.Add(-soloLifetime))
	if err != nil {
		return nil, err
	}
	var t *table
	if len(ids) == 0 {
		t = &table{race: quickLobby(definition, difficulty, now)}
	} else if t, now, err = e.lock(ctx, tx, racePlace(ids[0])); err != nil {
		return nil, err
	}
	if t.race.status == Lobby && !reached(t.due(), now) {
		if err := join(t, playerID, now); err != nil {
			return nil, err
		}
	}
	return t, t.advance(now)
}

func quickLobby(definition *game.Definition, difficulty game.Difficulty, now time.Time) *raceRow {
	r := newRace(definition, RaceSettings{
		Rules:            definition.Preset(difficulty, game.Race),
		MaxPlayers:       quickPlayers,
		TimeLimitSeconds: quickTimeLimitSeconds,
		CountdownSeconds: quickCountdownSeconds,
	}, now)
	r.isRated = true
	return r
}

// keepsBusy reports whether a player waits in this race's lobby or still plays.
func (t *table) keepsBusy(playerID uuid.UUID) bool {
	if g := t.gameOf(playerID); g != nil {
		return !g.status.Over()
	}
	return t.race.status == Lobby && t.race.entryOf(playerID) != nil
}
