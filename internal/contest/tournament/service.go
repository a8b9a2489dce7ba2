// Package tournament runs rounds for up to 1,000 players, and adds up their points.
//
// A round is a challenge, and each player's game in it is a solo attempt, so a move costs a tournament
// nothing. This package decides only who may play, when a round opens and closes, and what it is worth.
package tournament

import (
	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Config is what a Service needs.
type Config struct {
	DB         *postgres.DB
	Clock      *clock.Clock
	Hub        *live.Hub
	Engine     *play.Engine
	Kinds      game.Catalog
	Challenges *challenge.Service
	Presence   *presence.Tracker
}

// Service is one node's access to tournaments. Its methods take the caller from the context.
type Service struct {
	db         *postgres.DB
	clock      *clock.Clock
	engine     *play.Engine
	kinds      game.Catalog
	challenges *challenge.Service
	presence   *presence.Tracker
	accounts   *account.Service
	groups     *group.Service

	feed  *live.Feed[uuid.UUID, *Tournament]
	crowd *challenge.Crowd
	// reads lets a crowd that asks for one tournament share a reading of it.
	reads   *postgres.Batcher[uuid.UUID, *Tournament]
	dealers *postgres.Batcher[[]uuid.UUID, map[uuid.UUID]*Tournament]
	members *postgres.Batcher[group.Key, bool]
	rosters *lru.Cache[uuid.UUID, *roster]
	// catchingUp lets all who find one tournament behind the clock wait for one pass.
	catchingUp singleflight.Group
}

// New returns a Service. Call Connect before it serves.
func New(c Config) *Service {
	s := &Service{db: c.DB, clock: c.Clock, engine: c.Engine, kinds: c.Kinds, challenges: c.Challenges, presence: c.Presence}
	s.feed, s.crowd = s.newFeed(c.Hub), c.Challenges.NewCrowd(mayPlay)
	s.reads, s.dealers, s.members = postgres.NewKeyedBatcher(s.readAll), postgres.NewBatcher(s.readDealers), postgres.NewBatcher(s.areMembers)
	s.rosters, _ = lru.New[uuid.UUID, *roster](cachedRosters) // Fails only for a size below 1.
	return s
}

// Connect supplies the services that can only be built once every feature's PlayerData is known.
func (s *Service) Connect(accounts *account.Service, groups *group.Service) {
	s.accounts, s.groups = accounts, groups
}
