package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// version is SQL for the version of a row t of tournaments. It includes its challenges' versions, so
// that a result raises it without writing the tournament's row.
var version = `t.version + (
	SELECT coalesce(sum(` + challenge.VersionOf("dealt.challenge_id") + `), 0)::integer
	FROM tournament_challenges dealt WHERE dealt.tournament_id = t.id)`

// shownName is SQL for the name of the tournament t.
const shownName = `coalesce((SELECT t.name FROM players WHERE id = t.host_id AND banned_at IS NULL), 'Tournament')`

// selectTournaments takes the ids $1 and the known kinds $2. It is one statement, so that a version and
// the rounds that go with it are read together.
var selectTournaments = `
	SELECT t.id, ` + version + `, ` + shownName + `,
		t.host_id, t.group_id, t.status, t.created_at, t.starts_at, t.break_seconds, t.player_count,
		CASE WHEN t.group_id IS NULL THEN ARRAY[t.host_id] ELSE ARRAY(SELECT player_id FROM memberships WHERE group_id = t.group_id AND is_leader) END,
		t.join_code, t.due_at, t.roster_version, t.needs_scoring, t.is_ending,
		ARRAY(
			SELECT ROW(r.number, r.kind, r.rules::text, r.seconds, r.challenge_id, r.is_closed, r.is_spoiled,
				coalesce(live.started, r.started), coalesce(live.finished, r.finished), r.opens_at,
				(SELECT closes_at FROM challenges WHERE id = r.challenge_id), CASE WHEN r.number = t.next_round THEN t.next_opens_at END)
			FROM tournament_rounds r LEFT JOIN LATERAL (
				SELECT * FROM ` + challenge.ProgressOf("r.challenge_id") + ` progress WHERE NOT r.is_closed OFFSET 0) live ON true
			WHERE r.tournament_id = t.id ORDER BY r.number)
	FROM tournaments t WHERE t.id = any($1) AND t.kinds <@ $2::text[]`

// storedRound is a row of the array in selectTournaments.
type storedRound struct {
	Number                       int
	Kind, Rules                  string
	Seconds                      int
	ChallengeID                  *uuid.UUID
	IsClosed, IsSpoiled          bool
	Started, Finished            int
	OpensAt, ClosesAt, PlannedAt *time.Time
}

// read returns the tournaments among ids, as they are stored. It checks no caller.
func (s *Service) read(ctx context.Context, q postgres.Querier, ids ...uuid.UUID) (map[uuid.UUID]*Tournament, error) {
	return s.readWhere(ctx, q, ids, `true`)
}

// readWhere is read for those that also meet an SQL condition on their row t. Its arguments begin at $3.
func (s *Service) readWhere(ctx context.Context, q postgres.Querier, ids []uuid.UUID, condition string, args ...any) (map[uuid.UUID]*Tournament, error) {
	rows, err := postgres.LookUp(ctx, q, s.scan, selectTournaments+` AND `+condition, append([]any{ids, s.kinds.Names()}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read tournaments: %w", err)
	}
	found := make(map[uuid.UUID]*Tournament, len(rows))
	for _, t := range rows {
		found[t.ID] = t
	}
	return found, nil
}

func (s *Service) scan(row pgx.CollectableRow) (*Tournament, error) {
	t := &Tournament{service: s, eventID: live.NewEventID()}
	var rounds []storedRound
	if err := row.Scan(
		&t.ID, &t.Version, &t.Name, &t.HostID, &t.GroupID, &t.Status, &t.CreatedAt, &t.StartsAt, &t.BreakSeconds, &t.PlayerCount,
		&t.hostIDs, &t.joinCode, &t.dueAt, &t.rosterVersion, &t.needsScoring, &t.isEnding, &rounds,
	); err != nil {
		return nil, err
	}
	for _, r := range rounds {
		t.Rounds = append(t.Rounds, &Round{
			Number: r.Number, Kind: game.Kind(r.Kind), Seconds: r.Seconds, ChallengeID: r.ChallengeID,
			IsClosed: r.IsClosed, IsSpoiled: r.IsSpoiled, Started: r.Started, Finished: r.Finished,
			tournamentID: t.ID, definition: s.kinds[game.Kind(r.Kind)], encodedRules: []byte(r.Rules),
			opensAt: r.OpensAt, closesAt: r.ClosesAt, plannedAt: r.PlannedAt,
		})
	}
	return t, nil
}

// readAll is read outside any transaction.
func (s *Service) readAll(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Tournament, error) {
	return s.read(ctx, s.db, ids...)
}

// lock locks and reads a tournament. It returns nil if there is none.
func (s *Service) lock(ctx context.Context, tx pgx.Tx, id uuid.UUID) (*Tournament, error) {
	if _, err := postgres.LookUp(ctx, tx, pgx.RowTo[uuid.UUID], `SELECT id FROM tournaments WHERE id = $1 FOR NO KEY UPDATE`, id); err != nil {
		return nil, fmt.Errorf("lock a tournament: %w", err)
	}
	found, err := s.read(ctx, tx, id)
	return found[id], err
}

// save stores the stage that a locked tournament and its rounds have reached, and scores it if that is needed.
func (s *Service) save(ctx context.Context, tx pgx.Tx, t *Tournament) error {
	var writes pgx.Batch
	writes.Queue(postgres.PreferIndexes)
	if t.needsScoring {
		if err := t.score(ctx, tx, &writes); err != nil {
			return err
		}
	}
	var next Round
	for _, r := range t.Rounds {
		if r.isPlanned() {
			next = *r
		}
		if !r.isUnplayed() {
			writes.Queue(`
				UPDATE tournament_rounds SET challenge_id = $3, opens_at = $4, is_closed = $5, is_spoiled = $6, started = $7, finished = $8
				WHERE tournament_id = $1 AND number = $2`, t.ID, r.Number, r.ChallengeID, r.opensAt, r.IsClosed, r.IsSpoiled, r.Started, r.Finished)
		}
	}
	writes.Queue(`DELETE FROM tournament_rounds WHERE tournament_id = $1 AND number > $2`, t.ID, len(t.Rounds))
	writes.Queue(`
		UPDATE tournaments SET version = version + 1, status = $2, due_at = $3, next_round = nullif($4, 0), next_opens_at = $5,
			roster_version = $6, needs_scoring = $7, is_ending = $8
		WHERE id = $1`, t.ID, t.Status, t.dueAt, next.Number, next.plannedAt, t.rosterVersion, t.needsScoring, t.isEnding)
	if err := tx.SendBatch(ctx, &writes).Close(); err != nil {
		return fmt.Errorf("store a tournament: %w", err)
	}
	return nil
}

// touch returns a statement that gives a new version to the standings of the tournaments t that meet a
// condition, and locks them. set is any further assignments, each after a comma.
func touch(condition, set string) string {
	return `UPDATE tournaments SET version = version + 1, roster_version = roster_version + 1` + set + `
		WHERE id = any(ARRAY(SELECT id FROM tournaments t WHERE ` + condition + ` ORDER BY id FOR NO KEY UPDATE))`
}
