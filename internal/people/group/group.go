// Package group keeps classes and clubs: who is in them, under which name, and who leads them.
//
// A member's name is stored on their membership and never on the player. So a player is the same for
// every viewer, and nothing that shows a player can reveal a child's name. A managed account is one that a
// leader made. It is always in some group, and meets nobody outside its groups: see MayMeet.
//
// Every change locks its group's row. An ordinary player's row is locked before that, as the
// deletion of an account does, and a managed account's row after it.
package group

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/erase"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// MaxMembers is the most members of one group, leaders included.
	MaxMembers = 1000
	// MaxGroups is the most groups that one account is in.
	MaxGroups = 50
)

// Config is what a Service needs.
type Config struct {
	DB     *postgres.DB
	Clock  *clock.Clock
	Logger *slog.Logger
	// Hub must not be running yet.
	Hub *live.Hub
}

// Dependent is a feature that stores things in groups. Its functions run in the transaction that has locked
// the group, before any row is deleted. They must be brief, and leave long work to a chore. Any may be nil.
type Dependent struct {
	// Join is called for those who have just been added, or were asked for again. A merge does not call it.
	Join func(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, playerIDs []uuid.UUID, now time.Time) error
	// Leave is called for those who leave, are removed or moved, or whose account is deleted.
	Leave func(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, playerIDs []uuid.UUID, now time.Time) error
	// Change is called when a member is renamed, or becomes or ceases to be a leader.
	Change func(ctx context.Context, tx pgx.Tx, groupID, playerID uuid.UUID, now time.Time) error
	// Delete is called when a group is deleted. Leave is then not called.
	Delete func(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, now time.Time) error
}

// Service is one node's access to groups. Its methods take the caller from their context.
type Service struct {
	db     *postgres.DB
	clock  *clock.Clock
	logger *slog.Logger

	accounts   *account.Service
	eraser     *erase.Service
	dependents []Dependent

	departures *live.Feed[uuid.UUID, int]
	roles      *postgres.Batcher[Key, Role]
	ofPlayer   *postgres.Batcher[uuid.UUID, []Group]
}

// New returns a service, which needs Connect before it is used.
func New(c Config) *Service {
	s := &Service{db: c.DB, clock: c.Clock, logger: c.Logger}
	s.departures, s.roles, s.ofPlayer = s.newFeed(c.Hub), postgres.NewBatcher(s.readRoles), postgres.NewKeyedBatcher(s.readGroupsOf)
	return s
}

// Connect gives the service what can be built only after it.
func (s *Service) Connect(accounts *account.Service, eraser *erase.Service, dependents ...Dependent) {
	s.accounts, s.eraser, s.dependents = accounts, eraser, dependents
}

// Chores returns the work that a server must repeat.
func (s *Service) Chores() []chore.Chore {
	return []chore.Chore{
		{Name: "delete closed accounts", Every: 10 * time.Second, IsShared: true, IsNeeded: s.hasClosed, Do: s.deleteClosed},
		{Name: "forget old enrolments", Every: retryWindow, IsShared: true, Do: s.forgetEnrolments},
	}
}
