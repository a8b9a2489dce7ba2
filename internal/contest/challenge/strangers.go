package challenge

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// isKeptOut returns the SQL condition that a player must stay out of the link c, so that no managed account meets a stranger.
// An ordinary account's link is open to anyone, and so to no managed account. A managed account's link is like
// a private race: each of its players must be able to meet all the others. One whom an outage has
// interrupted is not among those, and is checked again at their retake.
func isKeptOut(playerID string) string {
	return `(` + playerID + ` <> c.creator_id AND CASE WHEN c.is_of_managed
		THEN NOT ` + group.Share(playerID, "c.creator_id") + ` OR EXISTS (
			SELECT FROM attempts rival WHERE rival.challenge_id = c.id AND ` + isRanked + ` AND NOT ` + group.MayMeet(playerID, "rival.player_id") + `)
		ELSE ` + account.IsManaged(playerID) + ` END)`
}

// checkAcquainted refuses a player who is kept out of a link. A stranger gets the refusal of a
// blocked player, and so does not learn that the link is a child's.
func checkAcquainted(ctx context.Context, tx pgx.Tx, c *Challenge, playerID uuid.UUID) error {
	var isOut, isManaged bool
	var batch pgx.Batch
	batch.Queue(postgres.PreferIndexes)
	// Attempts at a managed account's link take turns, so that each sees the ones before it.
	batch.Queue(postgres.LockByName+` FROM challenges WHERE id = $2 AND is_of_managed`, "attempt "+c.ID.String(), c.ID)
	batch.Queue(`SELECT `+isKeptOut("$2")+`, `+account.IsManaged("$2")+` FROM challenges c WHERE id = $1`, c.ID, playerID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&isOut, &isManaged) })
	switch err := tx.SendBatch(ctx, &batch).Close(); {
	case err != nil:
		return fmt.Errorf("look for strangers in a challenge: %w", err)
	case !isOut:
		return nil
	case isManaged:
		return fault.OutsideYourGroups()
	}
	return fault.CannotAttempt()
}
