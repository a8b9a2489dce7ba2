// Package invitation keeps who has invited whom to which lobby. Package lobby says
// who may invite, and makes each change with the race locked.
package invitation

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// retention is longer than a lobby lasts, and than a decline counts.
	retention     = 24 * time.Hour
	sweepInterval = 10 * time.Minute
)

// Status is the schema's InvitationStatus.
type Status string

// The schema describes each status.
const (
	Pending   Status = "PENDING"
	Accepted  Status = "ACCEPTED"
	Declined  Status = "DECLINED"
	Withdrawn Status = "WITHDRAWN"
	Expired   Status = "EXPIRED"
)

// Invitation is one invitation as one viewer sees it.
type Invitation struct {
	ID, RaceID, ViewerID uuid.UUID
	Sender, Recipient    *account.Player
	Status               Status
	IsRematch            bool
	CreatedAt            time.Time

	// isUnwanted means that it is hidden from its recipient, or that they block its sender.
	isUnwanted bool
}

// Service reads invitations. Concurrent reads share a query.
type Service struct {
	db              *postgres.DB
	clock           *clock.Clock
	kinds           []string
	pending, ofRace *postgres.Batcher[uuid.UUID, []Invitation]
}

// New returns a service. It lists no invitation to a race that is not of one of the kinds.
func New(db *postgres.DB, now *clock.Clock, kinds []string) *Service {
	s := &Service{db: db, clock: now, kinds: kinds}
	s.pending, s.ofRace = postgres.NewKeyedBatcher(s.readPending), postgres.NewKeyedBatcher(s.readOfRaces)
	return s
}

// PlayerData returns this package's part in a player's data. A ban needs no step, because
// reads leave out what a banned player sent.
func (s *Service) PlayerData() playerdata.Feature {
	return playerdata.Feature{
		Tables: []string{"invitations"},
		Erase: func(ctx context.Context, id uuid.UUID) error {
			return s.delete(ctx, `sender_id = $1 OR recipient_id = $1`, id)
		},
		Merge: s.mergeSteps(),
		// The export does not tell a sender which of their invitations were hidden.
		Export: []playerdata.Section{playerdata.Rows(s.db, "invitations", "invitations", `
			SELECT id AS key, id, race_id AS "raceId", sender_id AS "senderId", recipient_id AS "recipientId", created_at AS "createdAt",
				is_rematch AS "isRematch", is_accepted AS "isAccepted", declined_at IS NOT NULL AS "isDeclined",
				is_withdrawn AS "isWithdrawn"
			FROM invitations WHERE sender_id = $1 OR recipient_id = $1 AND NOT is_hidden`)},
	}
}

// Chores returns the work that a server must repeat.
func (s *Service) Chores() []chore.Chore {
	return []chore.Chore{{Name: "remove old invitations", Every: sweepInterval, IsShared: true, Do: s.Sweep}}
}

// Sweep removes the invitations that are a day old.
func (s *Service) Sweep(ctx context.Context) error {
	return s.delete(ctx, `created_at < $1`, s.clock.Now().Add(-retention))
}

func (s *Service) delete(ctx context.Context, condition string, arg any) error {
	if err := s.db.DeleteAll(ctx, "invitations", condition, arg); err != nil {
		return fmt.Errorf("remove invitations: %w", err)
	}
	return nil
}
