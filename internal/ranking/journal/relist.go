package journal

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// relist brings every projection into line with a player's ban, listing or deletion.
func (j *Journal) relist(ctx context.Context, playerID uuid.UUID) error {
	err := j.config.DB.Tx(ctx, func(tx pgx.Tx) error {
		var reads, writes pgx.Batch
		QueueLock(&reads)
		reads.Queue(postgres.PreferIndexes)
		eligibility := QueueEligibility(&reads, []uuid.UUID{playerID})
		if err := tx.SendBatch(ctx, &reads).Close(); err != nil {
			return err
		}
		for _, projection := range j.config.Projections {
			if err := projection.Relist(ctx, tx, playerID, eligibility[playerID], &writes); err != nil {
				return err
			}
		}
		return tx.SendBatch(ctx, &writes).Close()
	})
	if err != nil {
		return fmt.Errorf("relist a player in the projections: %w", err)
	}
	return nil
}
