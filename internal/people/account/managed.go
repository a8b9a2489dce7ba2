package account

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// IsManaged is the schema's field of the same name.
func (a *Account) IsManaged() bool { return a.Player.IsManaged }

// IsManaged returns the SQL condition that a player is a managed account. playerID is an SQL expression.
func IsManaged(playerID string) string {
	return `(SELECT managed.is_managed FROM players managed WHERE managed.id = ` + playerID + `) IS TRUE`
}

// RefuseManaged refuses a managed account. Call it for whatever is open to everyone.
func RefuseManaged(ctx context.Context, q postgres.Querier, playerID uuid.UUID) error {
	var batch pgx.Batch
	QueueRefuseManaged(&batch, playerID)
	return q.SendBatch(ctx, &batch).Close()
}

// QueueRefuseManaged is RefuseManaged as part of a batch, which then fails with the refusal.
func QueueRefuseManaged(batch *pgx.Batch, playerID uuid.UUID) {
	batch.Queue(`SELECT `+IsManaged("$1"), playerID).QueryRow(func(row pgx.Row) error {
		var isManaged bool
		if err := row.Scan(&isManaged); err != nil || !isManaged {
			return err
		}
		return fault.ManagedAccount()
	})
}

// refuseManagedCaller needs no lock, because an ordinary account never becomes a managed one.
func (s *Service) refuseManagedCaller(ctx context.Context) error {
	caller, err := Caller(ctx)
	if err != nil {
		return err
	}
	return RefuseManaged(ctx, s.db, caller.PlayerID)
}

// Management is a transaction that can also change managed accounts. Its methods check
// no caller: that is package group's job.
type Management struct {
	pgx.Tx
	Now time.Time

	inner   *transaction
	service *Service
}

// Manage runs work as postgres.DB.Tx does.
func (s *Service) Manage(ctx context.Context, work func(*Management) error) error {
	return s.transact(ctx, func(tx *transaction) error {
		return work(&Management{Tx: tx.Tx, Now: tx.now, inner: tx, service: s})
	})
}

// Create makes a managed account for each password, and returns their ids in the same order.
// Their names are made up, and no two of them have the same display name.
func (m *Management) Create(ctx context.Context, passwords []MadeUpPassword) ([]uuid.UUID, error) {
	ids, names, hashes := make([]uuid.UUID, len(passwords)), make([]string, len(passwords)), hashesOf(passwords)
	for i := range passwords {
		name := playername.MadeUp()
		for slices.Contains(names, name) {
			name = playername.MadeUp()
		}
		ids[i], names[i] = newID(), name
	}
	// A username that is taken is drawn again, with one more digit.
	for digits, left := playername.ManagedDigits, len(ids); left > 0; digits++ {
		usernames, looks := make([]string, len(ids)), make([]string, len(ids))
		digests := make([][]byte, len(ids))
		for i, name := range names {
			usernames[i] = playername.ManagedUsername(name, digits)
			looks[i] = playername.Look(usernames[i])
			digests[i] = lookDigest(looks[i])
		}
		created, err := postgres.LookUp(ctx, m, pgx.RowTo[uuid.UUID], `
			INSERT INTO players (id, display_name, username, username_key, username_look, password_hash, created_at, is_managed, show_on_boards)
			SELECT id, name, username, username, look, hash, $7, true, false
			FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::text[], $6::bytea[]) made (id, name, username, look, hash, digest)
			WHERE NOT EXISTS (SELECT FROM players WHERE username_look = made.look OFFSET 0)
				AND NOT EXISTS (SELECT FROM reserved_usernames WHERE digest = made.digest OFFSET 0)
			ON CONFLICT DO NOTHING RETURNING id`, ids, names, usernames, looks, hashes, digests, m.Now)
		if err != nil {
			return nil, fmt.Errorf("create managed accounts: %w", err)
		}
		left -= len(created)
	}
	return ids, nil
}

// SetPasswords gives each of some locked accounts the password at the same index, and ends their sessions.
func (m *Management) SetPasswords(ctx context.Context, ids []uuid.UUID, passwords []MadeUpPassword) error {
	_, err := m.Exec(ctx, `
		UPDATE players SET password_hash = ($2::text[])[array_position($1, id)] WHERE id = any($1::uuid[]) AND is_managed`,
		ids, hashesOf(passwords))
	if err != nil {
		return fmt.Errorf("set passwords: %w", err)
	}
	return m.inner.end(ctx, `player_id = any($1)`, ids)
}

// Forgive forgets the wrong passwords that the caller's address gave for an account. A pupil
// who has just been given a new one, in the same room, can then sign in at once.
func (m *Management) Forgive(ctx context.Context, player *Player) error {
	key, _ := playername.LookupKey(*player.Username)
	return m.inner.welcome(ctx, m.service.addressKey(ctx, key))
}

// Close leaves no way into some locked accounts, until they are deleted. No password matches an empty hash.
func (m *Management) Close(ctx context.Context, ids []uuid.UUID) error {
	return m.SetPasswords(ctx, ids, make([]MadeUpPassword, len(ids)))
}

// Release makes some locked accounts ordinary ones.
func (m *Management) Release(ctx context.Context, ids []uuid.UUID) error {
	if _, err := m.Exec(ctx, `UPDATE players SET is_managed = false WHERE id = any($1)`, ids); err != nil {
		return fmt.Errorf("release managed accounts: %w", err)
	}
	return nil
}

// keepsSlipPassword is the SQL condition that the account p was released, and still has the password that its leader saw.
const keepsSlipPassword = `(NOT p.is_managed AND starts_with(p.password_hash, '` + madeUpMark + `')) IS TRUE`

// ShouldChangePassword is the schema's field of the same name.
func (s *Service) ShouldChangePassword(ctx context.Context, a *Account) (bool, error) {
	a, err := s.complete(ctx, a)
	return a.shouldChangePassword, err
}
