package challenge

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/ranking/journal"
)

// audited is a stored attempt, with what it must agree with.
type audited struct {
	Attempt
	kind           game.Kind
	gameStatus     game.Status
	isListingRight bool
}

// Audit implements recount.Auditor. It makes each attempt's row agree with its game and its player.
// It leaves the rows of a merged guest to their merge.
func (s *Service) Audit(ctx context.Context, tx pgx.Tx, all journal.ResultSet, writes *pgx.Batch) (changes []string, err error) {
	stored, err := postgres.LookUp(ctx, tx, func(row pgx.CollectableRow) (a audited, err error) {
		err = row.Scan(append(a.targets(), &a.kind, &a.gameStatus, &a.isListingRight)...)
		return a, err
	}, `
		SELECT `+attemptColumns+`, coalesce(g.kind, ''), coalesce(g.status, ''), a.is_listed = `+isListed("a.player_id", "a.origin")+`
		FROM attempts a LEFT JOIN LATERAL (SELECT kind, status FROM games WHERE id = a.game_id OFFSET 0) g ON true
		WHERE a.player_id = any($1) AND NOT EXISTS (SELECT FROM merges WHERE guest_id = a.player_id)`, all.PlayerIDs)
	if err != nil {
		return nil, fmt.Errorf("read attempts: %w", err)
	}
	corrected, hasRow := map[uuid.UUID]int{}, map[Key]bool{}
	for _, a := range stored {
		hasRow[a.Key] = true
		switch due := s.dueOf(a, all); {
		case !all.Eligibility[a.PlayerID].Exists:
			writes.Queue(`DELETE FROM attempts WHERE player_id = $1 AND challenge_id = $2`, a.PlayerID, a.ChallengeID)
		case !a.isListingRight || !reflect.DeepEqual(due, a.Attempt):
			due.queueSave(writes)
		default:
			continue
		}
		corrected[a.PlayerID]++
	}
	// A merge can leave a player with two results at one daily. The game that began first has the lower id.
	for _, id := range slices.SortedFunc(maps.Keys(all.Attempts), func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) }) {
		g := all.Attempts[id]
		if due := attemptOf(s.kinds[g.Kind].Ranking, g); all.Eligibility[g.PlayerID].Exists && !hasRow[due.Key] {
			due.queueSave(writes)
			hasRow[due.Key] = true
			corrected[g.PlayerID]++
		}
	}
	for id, n := range corrected {
		changes = append(changes, fmt.Sprintf("Player %s: corrected %d of their attempts at dailies and challenges.", id, n))
	}
	slices.Sort(changes)
	return changes, nil
}

// dueOf returns what a stored attempt should be. It stays as it is if its game cannot be read.
func (s *Service) dueOf(a audited, all journal.ResultSet) Attempt {
	if g, hasResult := all.Attempts[a.GameID]; hasResult {
		a.Outcome = attemptOf(s.kinds[g.Kind].Ranking, g).Outcome
	} else if all.IsWhole(a.PlayerID) && s.kinds[a.kind] != nil {
		a.Outcome = Outcome{Status: a.gameStatus, isComparable: a.isComparable}
	}
	return a.Attempt
}

// Recount makes the counts agree with the attempts, which must have been audited first.
//
// An attempt and its count change in one transaction. So one snapshot shows by how much each count
// is wrong, and later changes do not alter that amount. The long read needs no lock.
func (s *Service) Recount(ctx context.Context, report result.Report) error {
	// This connection is outside the pool, whose time-out is too short for a scan of every attempt.
	conn, err := s.db.Connect(ctx)
	if err != nil {
		return fmt.Errorf("recount attempts: %w", err)
	}
	defer conn.Close(context.WithoutCancel(ctx))

	var repaired []string
	// It is one round trip, so the database never waits for this process with a lock taken.
	var batch pgx.Batch
	batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	// Without this lock, two recounts would both add the same correction.
	batch.Queue(postgres.LockByName, "mastermind attempt recount")
	batch.Queue(`
		WITH corrections AS (
			INSERT INTO attempt_changes (challenge_id, merit, attempts)
			SELECT challenge_id, merit, sum(n) FROM (
				SELECT challenge_id, coalesce(merit, ` + inPlay + `), 1 FROM attempts WHERE is_counted
				UNION ALL SELECT challenge_id, merit, -attempts FROM ` + Counts + ` counts
			) AS sides (challenge_id, merit, n) GROUP BY 1, 2 HAVING sum(n) <> 0
			RETURNING challenge_id
		) SELECT DISTINCT challenge_id::text FROM corrections ORDER BY 1`,
	).Query(func(rows pgx.Rows) (err error) {
		repaired, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	batch.Queue(`COMMIT`)
	if err := conn.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("recount attempts: %w", err)
	}
	for _, id := range repaired {
		report.Repaired(fmt.Sprintf("Daily or challenge %s: corrected the counts of its attempts.", id))
	}
	// There may be no server to do this, and a pile of changes makes every rank slow.
	return s.Fold(ctx)
}
