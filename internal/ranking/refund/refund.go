// Package refund gives back the rating that players lost to a cheater.
//
// It takes three steps. Each is stored before the next begins, and is safe to repeat:
//
//  1. The transaction of a sanction for cheating adds the player to the table cheaters.
//  2. Their rated races are reviewed, and each loss to them becomes a row of rating_refunds.
//     The races that finish during the sanction are reviewed as the journal is folded.
//  3. A transaction for each loser marks their rows as paid, and raises their rating.
//
// A refund leaves out what the loser's later races have made up for: see rating.Remaining.
// It is never taken back, and the race's own rating changes stay as they were.
package refund

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/ranking/stats"
)

// Config is what a Service needs.
type Config struct {
	DB     *postgres.DB
	Clock  *clock.Clock
	Lookup result.Lookup
	Stats  *stats.Service
}

// Service is one node's access to refunds. It is a journal.Projection, and safe for concurrent use.
type Service struct{ config Config }

// New returns a Service. A server must also run its Chores.
func New(config Config) *Service { return &Service{config} }

// PlayerData returns this package's part in a player's data. A deleted cheater keeps their
// row, since a race that they have won may still be running.
func (s *Service) PlayerData() playerdata.Feature {
	db := s.config.DB
	return playerdata.Feature{
		Tables: []string{"cheaters", "rating_refunds"},
		Erase: func(ctx context.Context, playerID uuid.UUID) error {
			return db.DeleteAll(ctx, "rating_refunds", `player_id = $1`, playerID)
		},
		Merge: []playerdata.MergeStep{{Tables: []string{"cheaters", "rating_refunds"}, Do: s.merge}},
		Export: []playerdata.Section{
			playerdata.Rows(db, "sanctionForCheating", "cheaters", `
				SELECT player_id AS key, caught_at AS "since", cleared_at AS "until" FROM cheaters WHERE player_id = $1`).Single(),
			playerdata.Rows(db, "ratingRefunds", "rating_refunds", `
				SELECT (race_id, cheater_entry) AS key, race_id AS "raceId", kind, points, paid_at AS "paidAt"
				FROM rating_refunds WHERE player_id = $1`),
		},
	}
}

// ApplySanction is a playerdata.Step. It gives back at once what a new sanction for cheating
// calls for, which Settle would do a second later.
func (s *Service) ApplySanction(ctx context.Context, playerID uuid.UUID) error {
	if wasDue, err := s.review(ctx, playerID); !wasDue || err != nil {
		return err
	}
	return s.payAll(ctx)
}

// Chores returns the work that a server must repeat.
func (s *Service) Chores() []chore.Chore {
	isNeeded := func(ctx context.Context) (found bool, err error) {
		err = s.config.DB.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM cheaters WHERE NOT is_reviewed) OR EXISTS (SELECT FROM rating_refunds WHERE paid_at IS NULL)`).Scan(&found)
		return found, err
	}
	return []chore.Chore{{Name: "give back rating", Every: time.Second, IsShared: true, IsNeeded: isNeeded, Do: s.Settle}}
}

// Settle finishes every review and payment that is due.
func (s *Service) Settle(ctx context.Context) error {
	rows, _ := s.config.DB.Query(ctx, `SELECT player_id FROM cheaters WHERE NOT is_reviewed`)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return fmt.Errorf("list cheaters: %w", err)
	}
	for _, id := range ids {
		_, failure := s.review(ctx, id)
		err = errors.Join(err, failure)
	}
	return errors.Join(err, s.payAll(ctx))
}
