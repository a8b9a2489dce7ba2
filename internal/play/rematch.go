package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/fault"
)

// Rematch seats the caller in the lobby that follows a finished race, and opens
// that lobby if there is none.
func (e *Engine) Rematch(ctx context.Context, id uuid.UUID) (*Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	t, err := e.locked(ctx, racePlace(id), func(tx pgx.Tx, t *table, now time.Time) error {
		r := t.race
		switch {
		case r.entryOf(caller.PlayerID) == nil:
			return fault.New(fault.Forbidden, "Only a race's players may ask for a rematch.")
		case r.status == Cancelled:
			return r.checkLobby()
		case r.status != Finished:
			return fault.New(fault.TooEarly, "The race has not finished.")
		}
		if has, err := hasRematch(ctx, tx, r, now); has || err != nil {
			return err
		}
		settings := r.RaceSettings
		settings.IsPublic = false // Or a stranger could take a rival's seat.
		next, err := hostedLobby(r.definition, settings, caller.PlayerID, now)
		if err != nil {
			return err
		}
		r.rematchID = &next.id
		r.changed(now)
		return writeRace(ctx, tx, next)
	})
	if err != nil {
		return nil, err
	}
	return e.changeRace(ctx, *t.race.rematchID, join)
}

// hasRematch does not count a cancelled lobby, or one player who opened a
// rematch and left it would deny the others theirs.
func hasRematch(ctx context.Context, tx pgx.Tx, r *raceRow, now time.Time) (has bool, err error) {
	if r.rematchID == nil {
		return false, nil
	}
	err = tx.QueryRow(ctx, `
		SELECT starts_at IS NOT NULL OR (status = 'LOBBY' AND lobby_deadline > $2) FROM races WHERE id = $1`,
		*r.rematchID, now).Scan(&has)
	return has, err
}
