// Package account stores players, and checks who they are by passwords, sessions
// and tokens.
//
// Checking an access token takes no query, because each node keeps a list of the
// ended sessions in memory.
//
// A refresh token is a session id, a generation and their HMAC. The session's row
// stores the highest generation that was presented, and when. That is enough to tell
// a client's retry from the replay of a stolen token.
//
// A transaction that locks both a player and sessions must lock the player first.
package account

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"golang.org/x/crypto/bcrypt"

	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Defaults for Config.
const (
	DefaultBcryptCost     = 12
	DefaultAccessTokenTTL = 15 * time.Minute
)

const (
	// A sign-out must reach an open socket within two seconds, even if a read or two fail.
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
	// ServerKeys are what the operator's own servers send in place of an access token. See ParseServerKeys.
	ServerKeys []string
	// BcryptCost and AccessTokenTTL have defaults.
	BcryptCost     int
	AccessTokenTTL time.Duration
	// IsMembersOnly refuses new guests. If SignUpCode is set, signing up needs that code.
	IsMembersOnly bool
	SignUpCode    string
	// Features is every feature that stores data about players, this package's PlayerData included.
	Features playerdata.Features
	// UnlinkProviders removes a locked player's ways of signing in through a provider. A recovery and a
	// reset of the password call it too, because an intruder may have linked their own.
	UnlinkProviders func(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error
}

// Service is one node's view of the accounts. Methods that act for the caller
// take it from their context: see WithCaller.
type Service struct {
	db        *postgres.DB
	clock     *clock.Clock
	logger    *slog.Logger
	accessTTL time.Duration
	features  playerdata.Features
	unlink    func(context.Context, pgx.Tx, uuid.UUID) error

	isMembersOnly bool
	signUpCode    string
	members       *lru.Cache[uuid.UUID, struct{}]

	keys       keys
	serverKeys serverKeys
	access     *accessTokens
	hasher     *hasher
	revoked    *revocations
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
		db:         config.DB,
		clock:      config.Clock,
		logger:     cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		accessTTL:  ttl,
		features:   config.Features,
		unlink:     config.UnlinkProviders,
		keys:       keys,
		serverKeys: newServerKeys(config.ServerKeys),
		access:     newAccessTokens(keys.access, config.Clock),
		hasher:     newHasher(cost),
		revoked:    newRevocations(),
	}
	s.isMembersOnly, s.signUpCode = config.IsMembersOnly, config.SignUpCode
	s.members, _ = lru.New[uuid.UUID, struct{}](knownMembers) // Fails only for a size below 1.
	if err := s.readRevocations(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Chores returns the work that a server must repeat.
func (s *Service) Chores() []chore.Chore {
	return []chore.Chore{
		{Name: "read ended sessions", Every: revocationInterval, Do: s.readRevocations},
		{Name: "clean up accounts", Every: cleanUpInterval, IsShared: true, Do: s.CleanUp},
		{Name: "fold changes of accounts", Every: changeLifetime, IsShared: true, Do: s.FoldChanges},
	}
}
