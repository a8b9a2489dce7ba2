package account

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// claimLook refuses a new username that looks like an existing one. Its lock lasts until
// the transaction ends, so that two such names cannot arrive together.
func (tx *transaction) claimLook(ctx context.Context, name string) error {
	var alike []string
	var batch pgx.Batch
	batch.Queue(postgres.LockByName, "username "+playername.Look(name))
	batch.Queue(`SELECT array_agg(username) FROM players WHERE username_look = $1`, playername.Look(name)).
		QueryRow(func(row pgx.Row) error { return row.Scan(&alike) })
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("look for similar usernames: %w", err)
	}
	if slices.ContainsFunc(alike, func(other string) bool { return playername.PassesFor(name, other) }) {
		return fault.UsernameLooksTaken().At("username")
	}
	return nil
}
