package recount

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/ranking/journal"
	"github.com/mastermind/mastermind/internal/ranking/refund"
)

const (
	// maxResults is how many results the players of one repair may have between them,
	// unless there is only one player. It keeps the repair's locks short.
	maxResults = 2000
	// A single player is tried again after each retryPause, for up to retryTimeout.
	retryPause   = 20 * time.Millisecond
	retryTimeout = time.Minute

	serializationFailure = "40001"
)

// beginSnapshot has a time-out because the snapshot of a frozen process would hold back vacuuming.
const beginSnapshot = `BEGIN ISOLATION LEVEL REPEATABLE READ;
	SET LOCAL idle_in_transaction_session_timeout = '30s';` + postgres.PreferIndexes

var errTooManyResults = errors.New("the players have too many results for one repair")

// audit checks and repairs some players. If they cannot be repaired together, it takes
// each half by itself. Their results stay in past, so that none is decoded twice.
func (s Service) audit(ctx context.Context, ids []uuid.UUID, past result.Past, report result.Report) error {
	var giveUpAt time.Time
	for {
		err := s.tryAudit(ctx, ids, past, report)
		switch {
		case !isConflict(err) && !errors.Is(err, errTooManyResults):
			return err
		case len(ids) > 1:
			if err := s.audit(ctx, ids[:len(ids)/2], past, report); err != nil {
				return err
			}
			return s.audit(ctx, ids[len(ids)/2:], past, report)
		}
		if giveUpAt = cmp.Or(giveUpAt, time.Now().Add(retryTimeout)); time.Now().After(giveUpAt) {
			report.Skipped(fmt.Sprintf("Player %s: left alone, because their rows stayed locked or kept changing.", ids[0]))
			return nil
		}
		if !clock.Sleep(ctx, retryPause) {
			return ctx.Err()
		}
	}
}

// isConflict reports whether a repair met another writer of its rows, and so changed nothing.
func isConflict(err error) bool {
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	return postgres.IsLocked(err) || isRefusal && refusal.Code == serializationFailure
}

// tryAudit works out the repairs in one snapshot, without locks. It then sends the locks,
// the writes and the commit in one round trip, so a recount that is slow or frozen delays
// nobody. PostgreSQL refuses those writes if their rows have changed since the snapshot.
func (s Service) tryAudit(ctx context.Context, ids []uuid.UUID, past result.Past, report result.Report) error {
	var repairs []string
	err := pgx.BeginTxFunc(ctx, s.DB, pgx.TxOptions{BeginQuery: beginSnapshot}, func(tx pgx.Tx) error {
		all, err := s.readResults(ctx, tx, ids, past)
		if err != nil {
			return err
		}
		var writes pgx.Batch
		queueLocks(&writes, ids)
		for _, auditor := range s.Auditors {
			found, err := auditor.Audit(ctx, tx, all, &writes)
			if err != nil {
				return err
			}
			repairs = append(repairs, found...)
		}
		if len(repairs) == 0 {
			return nil
		}
		if len(ids) > 1 && countResults(all) > maxResults {
			return errTooManyResults
		}
		writes.Queue(`COMMIT AND CHAIN`) // The chain leaves an empty transaction for pgx to end.
		return tx.SendBatch(ctx, &writes).Close()
	})
	if err != nil {
		return err
	}
	for _, id := range ids {
		if damaged, found := past.Unreadable[id]; found {
			report.Skipped(fmt.Sprintf("Player %s: left alone, because the game or race %s cannot be read.", id, damaged))
		}
	}
	for _, what := range repairs {
		report.Repaired(what)
	}
	return nil
}

// queueLocks takes the locks that folds and ending games take.
func queueLocks(writes *pgx.Batch, ids []uuid.UUID) {
	writes.Queue(postgres.WaitBriefly)
	journal.QueueLock(writes)
	account.QueueLock(writes, ids)
	// Every result and every refund writes this row, so the statement fails if there has been one
	// since the snapshot. A new placing, for one, builds on the rating that is being repaired.
	writes.Queue(`SELECT FROM statistics WHERE player_id = any($1) FOR NO KEY UPDATE`, ids)
}

func (s Service) readResults(ctx context.Context, tx pgx.Tx, ids []uuid.UUID, past result.Past) (journal.ResultSet, error) {
	var reads pgx.Batch
	all := journal.ResultSet{Past: past, PlayerIDs: ids, Eligibility: journal.QueueEligibility(&reads, ids), Waiting: map[uuid.UUID]bool{}}
	reads.Queue(`SELECT id FROM journal`).Query(func(rows pgx.Rows) error {
		var id uuid.UUID
		_, err := pgx.ForEachRow(rows, []any{&id}, func() error {
			all.Waiting[id] = true
			return nil
		})
		return err
	})
	if err := tx.SendBatch(ctx, &reads).Close(); err != nil {
		return all, err
	}
	existing := slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return !all.Eligibility[id].Exists })
	if err := s.History(ctx, tx, existing, past); err != nil {
		return all, err
	}
	return all, refund.Fill(ctx, tx, existing, past.Races)
}

// countResults returns how many games the set's own players have in it.
func countResults(all journal.ResultSet) (n int) {
	for _, g := range all.Games {
		if all.Eligibility[g.PlayerID].Exists {
			n++
		}
	}
	return n
}
