package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Withdraw takes a player out of every lobby and resigns all their games. Each
// has a transaction of its own, so it keeps the lock order and can be repeated.
func (e *Engine) Withdraw(ctx context.Context, playerID uuid.UUID) error {
	places, err := queryRows(ctx, e.db, scanPlace, `
		SELECT coalesce(race_id, id), race_id IS NOT NULL FROM games
		WHERE player_id = $1 AND status IN ('WAITING', 'ACTIVE')
		UNION
		SELECT r.id, true FROM race_entries e JOIN races r ON r.id = e.race_id
		WHERE e.player_id = $1 AND r.status = 'LOBBY'`, playerID)
	if err != nil {
		return err
	}
	for _, at := range places {
		_, err := e.locked(ctx, at, func(_ pgx.Tx, t *table, now time.Time) error { return t.leave(playerID, now) })
		if err != nil {
			return err
		}
	}
	return nil
}
