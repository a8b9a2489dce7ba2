package account

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// changeLifetime is how long a row stays in account_changes, at least.
const changeLifetime = time.Minute

const foldBatch = 10_000

// versionColumn selects the version of the account p. Triggers note each change.
const versionColumn = `(1 + (SELECT account_skip FROM failover_state)
	+ coalesce((SELECT folded_changes FROM account_versions WHERE player_id = p.id), 0)
	+ (SELECT count(*) FROM account_changes WHERE player_id = p.id))::integer`

// Accounts reads many accounts, with their versions. Unknown ids are left out.
func Accounts(ctx context.Context, q postgres.Querier, ids []uuid.UUID) (map[uuid.UUID]*Account, error) {
	found, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (*Account, error) {
		a := &Account{Player: new(Player)}
		err := row.Scan(append(a.Player.Targets(), &a.KnownVersion, &a.resetAt, &a.shouldChangePassword)...)
		a.ID = a.Player.ID
		return a, err
	}, `SELECT `+PlayerColumns+`, `+versionColumn+`, p.username_reset_at, `+keepsSlipPassword+` FROM players p WHERE p.id = any($1)`, ids)
	if err != nil {
		return nil, fmt.Errorf("read accounts: %w", err)
	}
	accounts := make(map[uuid.UUID]*Account, len(found))
	for _, a := range found {
		accounts[a.ID] = a
	}
	return accounts, nil
}

// Version returns an account's version.
func (s *Service) Version(ctx context.Context, a *Account) (int, error) {
	a, err := s.complete(ctx, a)
	return a.KnownVersion, err
}

// UsernameResetAt returns when a moderator gave an account a made-up username, or nil.
func (s *Service) UsernameResetAt(ctx context.Context, a *Account) (*time.Time, error) {
	a, err := s.complete(ctx, a)
	return a.resetAt, err
}

// complete returns an account with all of its fields. It reads one that has only its Player.
func (s *Service) complete(ctx context.Context, a *Account) (*Account, error) {
	if a.KnownVersion > 0 {
		return a, nil
	}
	accounts, err := Accounts(ctx, s.db, []uuid.UUID{a.ID})
	return cmp.Or(accounts[a.ID], a), err
}

// FoldChanges replaces the older rows of account_changes by a count for each account,
// which leaves every version as it is.
func (s *Service) FoldChanges(ctx context.Context) error {
	for {
		var folded int
		// A player whose row is locked is left for the next run. A removed player's changes are dropped.
		err := s.db.QueryRow(ctx, `
			WITH gone AS (
				DELETE FROM account_changes WHERE ctid = any(ARRAY(
					SELECT ctid FROM account_changes c WHERE noted_at < now() - $1::interval AND (
						(SELECT true FROM players WHERE id = c.player_id FOR KEY SHARE SKIP LOCKED)
						OR (SELECT true FROM players WHERE id = c.player_id) IS NULL)
					LIMIT $2 FOR UPDATE SKIP LOCKED))
				RETURNING player_id
			), counted AS (
				INSERT INTO account_versions AS v
				SELECT player_id, count(*) FROM gone GROUP BY 1
				HAVING (SELECT true FROM players WHERE id = gone.player_id) ORDER BY 1
				ON CONFLICT (player_id) DO UPDATE SET folded_changes = v.folded_changes + excluded.folded_changes
			) SELECT count(*) FROM gone`, changeLifetime, foldBatch).Scan(&folded)
		if err != nil {
			return fmt.Errorf("fold changes of accounts: %w", err)
		}
		if folded < foldBatch {
			return nil
		}
	}
}

// QueueNews adds to a batch the raising of some accounts' versions, for a change that no trigger notes.
// playerIDs is a query for their ids.
func QueueNews(batch *pgx.Batch, playerIDs string, args ...any) {
	batch.Queue(`INSERT INTO account_changes (player_id) `+playerIDs, args...)
}
