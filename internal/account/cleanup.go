package account

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/postgres"
)

const (
	// firstReview comes long after any lobby has started or closed.
	firstReview    = 24 * time.Hour
	reviewInterval = 7 * 24 * time.Hour
	cleanUpBatch   = postgres.DeleteBatch
)

// CleanUp removes expired sessions, revocations and throttles, and the guests
// and bots that nothing needs. Run calls it. Nodes that clean up together skip
// each other's rows.
func (s *Service) CleanUp(ctx context.Context) error {
	now := s.clock.Now()
	for _, expired := range []struct {
		table, expiry string
		before        time.Time
	}{
		{"sessions", "expires_at", now},
		{"revocations", "expires_at", now.Add(-revocationMargin)},
		{"password_throttles", "greatest(empty_at, familiar_until)", now},
	} {
		if err := s.db.DeleteAll(ctx, expired.table, expired.expiry+" <= $1", expired.before); err != nil {
			return fmt.Errorf("clean up %s: %w", expired.table, err)
		}
	}
	for more := true; more; {
		err := s.transact(ctx, func(tx *transaction) (err error) {
			more, err = reviewPlayers(ctx, tx)
			return err
		})
		if err != nil {
			return fmt.Errorf("clean up players: %w", err)
		}
	}
	return nil
}

// reviewPlayers settles a batch of the guests and bots that are due. One who has
// played stays for good, so the work does not grow with the table.
func reviewPlayers(ctx context.Context, tx *transaction) (more bool, err error) {
	// FOR UPDATE keeps new references away until the commit.
	rows, _ := tx.Query(ctx, `
		SELECT id FROM players WHERE review_at <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED`, tx.now, cleanUpBatch)
	due, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil || len(due) == 0 {
		return false, err
	}
	var batch pgx.Batch
	batch.Queue(`
		UPDATE players p SET review_at = CASE
			WHEN EXISTS (SELECT FROM games WHERE player_id = p.id)
				OR EXISTS (SELECT FROM statistics WHERE player_id = p.id)
				OR EXISTS (SELECT FROM races WHERE host_id = p.id)
				OR EXISTS (SELECT FROM race_entries WHERE player_id = p.id)
			THEN NULL ELSE $2::timestamptz END
		WHERE id = any($1)`, due, tx.now.Add(reviewInterval))
	batch.Queue(`
		DELETE FROM players p
		WHERE id = any($1) AND review_at IS NOT NULL
			AND NOT EXISTS (SELECT FROM sessions WHERE player_id = p.id)
			AND NOT EXISTS (SELECT FROM chat_messages WHERE author_id = p.id)`, due)
	return len(due) == cleanUpBatch, tx.SendBatch(ctx, &batch).Close()
}
