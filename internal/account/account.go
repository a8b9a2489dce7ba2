// Package account is players and the ways they prove who they are: passwords,
// sessions and tokens.
//
// An access token is checked without a query, against the ended sessions that
// each node keeps in memory. A transaction that locks both a player and
// sessions locks the player first.
package account

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/mastermind/mastermind/internal/clock"
	"github.com/mastermind/mastermind/internal/postgres"
)

// Defaults for Config.
const (
	DefaultBcryptCost     = 12
	DefaultAccessTokenTTL = 15 * time.Minute
)

const (
	// Several reads fit in the two seconds that a sign-out may take to reach an open socket.
	revocationInterval = 500 * time.Millisecond
	cleanUpInterval    = 10 * time.Minute
)

// Config is what a Service needs.
type Config struct {
	DB     *postgres.DB
	Clock  *clock.Clock
	Logger *slog.Logger
	// SigningKey signs all tokens. Without one, nodes share a key kept in the database.
	SigningKey []byte
	// BcryptCost and AccessTokenTTL have defaults.
	BcryptCost     int
	AccessTokenTTL time.Duration
}

// Service is one node's view of the accounts. Methods that act for the caller
// take it from their context: see WithCaller.
type Service struct {
	db        *postgres.DB
	clock     *clock.Clock
	logger    *slog.Logger
	accessTTL time.Duration

	keys    keys
	access  *accessTokens
	hasher  *hasher
	revoked *revocations
}

// New returns a service that already knows every ended session.
func New(ctx context.Context, config Config) (*Service, error) {
	cost := cmp.Or(config.BcryptCost, DefaultBcryptCost)
	if cost < bcrypt.MinCost || cost > bcrypt.MaxCost {
		return nil, fmt.Errorf("the bcrypt cost must be from %d to %d, not %d", bcrypt.MinCost, bcrypt.MaxCost, cost)
	}
	ttl := cmp.Or(config.AccessTokenTTL, DefaultAccessTokenTTL)
	if ttl < time.Second || ttl > sessionLifetime {
		return nil, fmt.Errorf("an access token must last from a second to 90 days, not %s", ttl)
	}
	keys, err := loadKeys(ctx, config.DB, config.SigningKey)
	if err != nil {
		return nil, err
	}
	s := &Service{
		db:        config.DB,
		clock:     config.Clock,
		logger:    cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		accessTTL: ttl,
		keys:      keys,
		access:    newAccessTokens(keys.access, config.Clock),
		hasher:    newHasher(cost),
		revoked:   newRevocations(),
	}
	if err := s.readRevocations(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Run follows the sessions that other nodes end, and cleans up, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() {
		clock.Repeat(ctx, revocationInterval, s.logger, "cannot read ended sessions", s.readRevocations)
	})
	loops.Go(func() { clock.Repeat(ctx, cleanUpInterval, s.logger, "cannot clean up accounts", s.CleanUp) })
	loops.Wait()
}
