package tournament

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

func (s *Service) nameOf(ctx context.Context, hostID, id uuid.UUID) (*string, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	names, err := postgres.LookUp(ctx, s.db, pgx.RowTo[*string],
		`SELECT name FROM tournaments t WHERE id = $1 AND (host_id = $2) IS TRUE AND `+isVisibleTo("$3"), id, hostID, viewer)
	if len(names) == 0 {
		return nil, err
	}
	return names[0], nil
}

func removeNames(ctx context.Context, tx pgx.Tx, hostID uuid.UUID) error {
	if _, err := tx.Exec(ctx, touch(`host_id = $1 AND name IS NOT NULL`, `, name = NULL`), hostID); err != nil {
		return fmt.Errorf("remove tournaments' names: %w", err)
	}
	return nil
}
