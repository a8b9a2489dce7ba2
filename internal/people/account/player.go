package account

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Player is what anyone may see of an account.
type Player struct {
	ID uuid.UUID
	// Username is nil unless the player has signed up with a password.
	Username                  *string
	DisplayName               string
	IsGuest, IsBot, IsDeleted bool
	IsModerator               bool
	// IsManaged means that a group's leader made the account. The schema shows it only within the group.
	IsManaged bool
	CreatedAt time.Time
}

// announceTimeout bounds announceProfile, so that the call still answers in time.
const announceTimeout = 2 * time.Second

// IsNode marks a player as the schema's Node.
func (*Player) IsNode() {}

// Account is what only its owner may see.
type Account struct {
	ID     uuid.UUID
	Player *Player
	// KnownVersion is 0 unless it was read together with Player. See Service.Version.
	KnownVersion int
	// These are set only together with KnownVersion. See Service.complete.
	shouldChangePassword bool
	resetAt              *time.Time
}

// HasPassword is the schema's field of the same name.
func (a *Account) HasPassword() bool { return a.Player.hasPassword() }

// hasPassword needs no secret column, because a username and a password are only ever set together.
func (p *Player) hasPassword() bool { return p.Username != nil }

// PlayerColumns selects a Player from the players table under the alias p.
const PlayerColumns = `p.id, p.username, p.display_name,
	p.username IS NULL AND NOT p.is_identified AND NOT p.is_bot AND p.deleted_at IS NULL, p.is_bot, p.deleted_at IS NOT NULL,
	p.is_moderator, p.is_managed, p.created_at`

// IsListed is the condition on a row of players for being on leaderboards. A managed account never has show_on_boards.
const IsListed = `(deleted_at IS NULL AND banned_at IS NULL AND NOT is_bot AND NOT is_unlisted AND show_on_boards)`

// Targets returns where to scan PlayerColumns.
func (p *Player) Targets() []any {
	return []any{&p.ID, &p.Username, &p.DisplayName, &p.IsGuest, &p.IsBot, &p.IsDeleted, &p.IsModerator, &p.IsManaged, &p.CreatedAt}
}

// Players reads many players in one query. Unknown ids are left out.
func Players(ctx context.Context, q postgres.Querier, ids []uuid.UUID) (map[uuid.UUID]*Player, error) {
	found, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (*Player, error) {
		var player Player
		return &player, row.Scan(player.Targets()...)
	}, `SELECT `+PlayerColumns+` FROM players p WHERE p.id = any($1)`, ids)
	if err != nil {
		return nil, fmt.Errorf("read players: %w", err)
	}
	players := make(map[uuid.UUID]*Player, len(found))
	for _, player := range found {
		players[player.ID] = player
	}
	return players, nil
}

// QueueLock adds to a batch the locking of players' rows. It locks by id, to avoid
// deadlocks. A ban or a deletion then comes wholly before the transaction or wholly after.
func QueueLock(batch *pgx.Batch, ids []uuid.UUID) {
	batch.Queue(`SELECT FROM players WHERE id = any($1) ORDER BY id FOR NO KEY UPDATE`, ids)
}

// CreateBot adds a player that nobody can sign in as. It is removed later
// unless a race still seats it.
func CreateBot(ctx context.Context, q postgres.Querier, name string, now time.Time) (uuid.UUID, error) {
	id := newID()
	_, err := q.Exec(ctx, `
		INSERT INTO players (id, display_name, is_bot, created_at, review_at) VALUES ($1, $2, true, $3, $4)`,
		id, name, now, now.Add(firstReview))
	if err != nil {
		return uuid.Nil, fmt.Errorf("create a bot: %w", err)
	}
	return id, nil
}

// Me returns the caller's account, or nil for a call without a token.
func (s *Service) Me(ctx context.Context) (*Account, error) {
	id, err := Viewer(ctx)
	if err != nil || id == uuid.Nil {
		return nil, err
	}
	accounts, err := Accounts(ctx, s.db, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if accounts[id] == nil || accounts[id].Player.IsDeleted {
		return nil, errSessionEnded
	}
	return accounts[id], nil
}

// Player returns the player with an id, or nil.
func (s *Service) Player(ctx context.Context, id uuid.UUID) (*Player, error) {
	players, err := Players(ctx, s.db, []uuid.UUID{id})
	return players[id], err
}

// PlayerByUsername returns the player with a username, however it is typed, or
// nil.
func (s *Service) PlayerByUsername(ctx context.Context, typed string) (*Player, error) {
	key, ok := playername.LookupKey(typed)
	if !ok {
		return nil, nil
	}
	found, err := s.findByKey(ctx, key)
	// A username that a moderator took away leads to nobody.
	if found == nil || found.isUsernameReset && *found.Username != key {
		return nil, err
	}
	return &found.Player, nil
}

// UpdateProfile changes the caller's display name.
func (s *Service) UpdateProfile(ctx context.Context, displayName string) (*Account, error) {
	caller, err := Caller(ctx)
	if err != nil {
		return nil, err
	}
	if err := RefuseManaged(ctx, s.db, caller.PlayerID); err != nil {
		return nil, err
	}
	name, err := playername.ParseDisplayName(&displayName)
	if err != nil {
		return nil, err
	}
	var player Player
	var isChanged bool
	now := s.clock.Now()
	err = s.db.QueryRow(ctx, `
		UPDATE players p SET display_name = $2
		FROM (SELECT display_name FROM players WHERE id = $1 FOR NO KEY UPDATE) before
		WHERE id = $1 AND `+MaySpeakCondition("$3")+`
		RETURNING `+PlayerColumns+`, before.display_name <> $2`, caller.PlayerID, name, now).Scan(append(player.Targets(), &isChanged)...)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, WhySilenced(ctx, s.db, caller.PlayerID, now)
	}
	if err != nil {
		return nil, fmt.Errorf("rename a player: %w", err)
	}
	if isChanged {
		s.announceProfile(ctx, player.ID)
	}
	return accountOf(&player), nil
}

// announceProfile tells the other features of a changed name. The change is already stored, so a
// failure is only logged.
func (s *Service) announceProfile(ctx context.Context, id uuid.UUID) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), announceTimeout)
	defer cancel()
	if err := s.features.ProfileChanged(ctx, id); err != nil {
		s.logger.Warn("a changed name will show late in open races", "player", id, "error", err)
	}
}

// credentials is a player with the columns that never leave this package.
type credentials struct {
	Player
	// usernameKey and usernameLook are of the name that the player chose, even if it was reset.
	usernameKey, usernameLook, passwordHash string
	isBanned, isUsernameReset               bool
}

// readCredentials returns the player that meets a condition, or nil.
func readCredentials(ctx context.Context, q postgres.Querier, condition string, args ...any) (*credentials, error) {
	var c credentials
	err := q.QueryRow(ctx, `
		SELECT `+PlayerColumns+`, coalesce(p.username_key, ''), coalesce(p.username_look, ''), coalesce(p.password_hash, ''),
			p.banned_at IS NOT NULL, p.username_reset_at IS NOT NULL
		FROM players p WHERE `+condition, args...,
	).Scan(append(c.Targets(), &c.usernameKey, &c.usernameLook, &c.passwordHash, &c.isBanned, &c.isUsernameReset)...)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read a player: %w", err)
	}
	return &c, nil
}

func accountOf(player *Player) *Account { return &Account{ID: player.ID, Player: player} }

// newID cannot fail, since crypto/rand never does.
func newID() uuid.UUID { return uuid.Must(uuid.NewV7()) }
