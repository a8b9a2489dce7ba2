package challenge

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// maxTitle is in characters.
const maxTitle = 80

// parseTitle joins the lines of a title, and returns nil for a blank one.
func parseTitle(typed *string) (*string, error) {
	if typed == nil || plaintext.IsBlank(*typed) {
		return nil, nil
	}
	title, err := plaintext.Name("title", "A title", plaintext.OneLine(*typed), maxTitle)
	return &title, err
}

func (s *Service) titleOf(ctx context.Context, creatorID, id uuid.UUID) (*string, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	titles, err := postgres.LookUp(ctx, s.db, pgx.RowTo[*string],
		`SELECT title FROM challenges c WHERE id = $1 AND (creator_id = $2) IS TRUE AND `+isVisibleTo("$3"), id, creatorID, viewer)
	if len(titles) == 0 {
		return nil, err
	}
	return titles[0], nil
}

func removeTitles(ctx context.Context, tx pgx.Tx, creatorID uuid.UUID) error {
	if _, err := tx.Exec(ctx, `UPDATE challenges SET title = NULL, version = version + 1 WHERE creator_id = $1 AND title IS NOT NULL`, creatorID); err != nil {
		return fmt.Errorf("remove titles: %w", err)
	}
	return nil
}
