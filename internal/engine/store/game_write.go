package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// changingColumns are those that a change sets, and fixedColumns are the rest.
const (
	changingColumns = `id, version, status, is_disclosed, move_count, recent_moves, changed_at, finished_at,
		bot_due_at, due_at, state, category, log_tail`
	changingTypes = `uuid integer text boolean integer bytea timestamptz timestamptz timestamptz timestamptz json text bytea`
	fixedColumns  = `player_id, race_id, kind, difficulty, origin, created_at, opens_at, closes_at, challenge_id, source_id`
	fixedTypes    = `uuid uuid text text text timestamptz timestamptz timestamptz uuid uuid`
)

var insertGames = overGames(`
	INSERT INTO games (`+changingColumns+`, `+fixedColumns+`)
	SELECT `+changingColumns+`, `+fixedColumns+` FROM %s u (`+changingColumns+`, `+fixedColumns+`, position)`,
	changingTypes+` `+fixedTypes)

// updateGames skips a game that has changed since it was read. It checks the time of the last change
// as well as the version, because after a failover to a standby that lagged, a version can be given
// out twice.
//
// It also skips a game whose row is locked, instead of waiting. Otherwise one locked row would stall a
// whole batch, and two batches could deadlock. Joining on ctid keeps the planner from scanning the
// table.
var updateGames = overGames(`
	UPDATE games SET version = u.version, status = u.status, is_disclosed = u.is_disclosed,
		move_count = u.move_count, recent_moves = u.recent_moves, changed_at = u.changed_at,
		finished_at = u.finished_at, bot_due_at = u.bot_due_at, due_at = u.due_at, state = u.state, category = u.category,
		log_tail = u.log_tail
	FROM %s u (`+changingColumns+`, last_change, position)
	WHERE games.ctid = (
		SELECT ctid FROM games WHERE id = u.id AND version = u.version - 1 AND changed_at = u.last_change
		FOR NO KEY UPDATE SKIP LOCKED)`, changingTypes+` timestamptz`)

// isOnSchedule skips an attempt whose challenge has been rescheduled since the game was read. Its row
// is the same, but a cached copy could take a move after the closing.
const isOnSchedule = ` AND ($15::integer[])[u.position] = ` + reschedules

// writing is a pair of statements that write games. Its insert returns the ids of the games that it
// wrote. Its update is given a RETURNING of their positions, counted from 1, because one game may be
// in a batch twice.
type writing struct {
	insert, update statement
	// mayBeStale is true if the games were not read under their locks.
	mayBeStale bool
}

var (
	// inMatch is for the transaction of one match.
	inMatch = writing{insert: insertGames.plus(` RETURNING id`), update: updateGames}
	// inBatch skips a new game if its foreign key would have to wait for the player's row.
	inBatch = writing{
		insert: insertGames.plus(`
			WHERE EXISTS (SELECT FROM players WHERE id = u.player_id FOR KEY SHARE SKIP LOCKED) RETURNING id`),
		update: updateGames, mayBeStale: true,
	}
	// asEndings locks each game's player, and skips the game if that row is already locked.
	asEndings = writing{mayBeStale: true, update: updateGames.plus(`
		AND EXISTS (SELECT FROM players WHERE id = games.player_id FOR NO KEY UPDATE SKIP LOCKED)`)}
)

// WriteGames stores games in one round trip, and reports which of them were written.
func WriteGames(ctx context.Context, q postgres.Querier, games []*match.Game) ([]bool, error) {
	batch := &pgx.Batch{}
	written, err := queueGames(batch, games)
	if err != nil {
		return nil, err
	}
	// Outside a transaction, the batch has committed only once Close returns.
	if err := q.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	return written, nil
}

// WriteMoves is WriteGames for a node's batch of moves, of which there is one at a time. It also reads
// some races' versions in the same round trip. That read comes after the commit, so it includes every
// change that was committed before these. If only the read fails, the versions are nil.
func WriteMoves(
	ctx context.Context, db *postgres.DB, games []*match.Game, raceIDs []uuid.UUID,
) (written []bool, versions map[uuid.UUID]int, err error) {
	batch := &pgx.Batch{}
	if len(raceIDs) > 0 {
		batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	}
	if written, err = queueGames(batch, games); err != nil {
		return nil, nil, err
	}
	if len(raceIDs) == 0 {
		if err := db.SendInLane(postgres.Writing(ctx), batch); err != nil {
			return nil, nil, err
		}
		return written, nil, nil
	}
	isCommitted := false
	batch.Queue(`COMMIT`).Exec(func(pgconn.CommandTag) error {
		isCommitted = true
		return nil
	})
	batch.Queue(postgres.PreferIndexes)
	versions = queueVersions(batch, selectRaceVersions, raceIDs)
	switch err := db.SendInLane(ctx, batch); {
	case err == nil:
		return written, versions, nil
	case isCommitted:
		return written, nil, nil
	default:
		return nil, nil, err
	}
}

// queueGames adds the writes of games to a batch. Once the batch has run, the slice that it returns
// says which of them were written.
func queueGames(batch *pgx.Batch, games []*match.Game) (written []bool, err error) {
	return inBatch.queue(batch, games)
}

// QueueEndings adds to a batch the updates of solo games that have ended. They also lock the player of
// each game that is written. Once the batch has run, the slice says which those are.
func QueueEndings(batch *pgx.Batch, games []*match.Game) (written []bool, err error) {
	return asEndings.queue(batch, games)
}

func (w writing) queue(batch *pgx.Batch, games []*match.Game) (written []bool, err error) {
	written = make([]bool, len(games))
	var made, changed []*match.Game
	var changedIndexes []int
	madeIndexes := map[uuid.UUID]int{}
	for i, g := range games {
		if g.Encoded, err = g.State.Encode(); err != nil {
			return nil, err
		}
		if g.Stored.Version == 0 {
			made, madeIndexes[g.ID] = append(made, g), i
		} else {
			changed, changedIndexes = append(changed, g), append(changedIndexes, i)
		}
	}
	batch.Queue(postgres.PreferIndexes)
	if len(made) > 0 {
		sql, args := withLogParts(w.insert.of(made), append(changing(made), fixed(made)...), made, `written.id = part.game_id`)
		batch.Queue(sql, args...).Query(func(rows pgx.Rows) error {
			var id uuid.UUID
			_, err := pgx.ForEachRow(rows, []any{&id}, func() error {
				written[madeIndexes[id]] = true
				return nil
			})
			return err
		})
	}
	if len(changed) > 0 {
		lastChanges := column(changed, func(g *match.Game) time.Time { return g.Stored.ChangedAt })
		sql, args := w.update.of(changed), append(changing(changed), lastChanges)
		if w.mayBeStale && slices.ContainsFunc(changed, mayBeRescheduled) { // Most batches are spared the look-up.
			sql, args = sql+isOnSchedule, append(args, array(changed, func(g *match.Game) int { return g.Reschedules }))
		}
		sql, args = withLogParts(sql+` RETURNING u.position`, args, changed, `written.position = part.position`)
		batch.Queue(sql, args...).Query(func(rows pgx.Rows) error {
			var position int
			_, err := pgx.ForEachRow(rows, []any{&position}, func() error {
				written[changedIndexes[position-1]] = true
				return nil
			})
			return err
		})
	}
	return written, nil
}

func mayBeRescheduled(g *match.Game) bool { return g.Origin.IsAttempt() && !g.Origin.IsDaily() }

// withLogParts extends a statement that writes games, so that it also stores the new parts of the logs
// of those that it writes. isWritten joins a part to the statement's result. Most statements have no
// part to store, and stay as they are.
func withLogParts(sql string, args []any, games []*match.Game, isWritten string) (string, []any) {
	var (
		positions, firstSteps []int
		gameIDs               []uuid.UUID
		entries               [][]byte
	)
	for i, g := range games {
		for _, part := range g.Log.Unstored {
			positions, gameIDs = append(positions, i+1), append(gameIDs, g.ID)
			firstSteps, entries = append(firstSteps, part.FirstStep), append(entries, part.Entries)
		}
	}
	if len(positions) == 0 {
		return sql, args
	}
	n := len(args)
	return fmt.Sprintf(`
		WITH written AS (%s), stored_parts AS (
			INSERT INTO move_log_parts (game_id, first_step, entries)
			SELECT part.game_id, part.first_step, part.entries
			FROM unnest($%d::bigint[], $%d::uuid[], $%d::integer[], $%d::bytea[]) part (position, game_id, first_step, entries)
			JOIN written ON %s)
		SELECT * FROM written`, sql, n+1, n+2, n+3, n+4, isWritten), append(args, positions, gameIDs, firstSteps, entries)
}

func changing(games []*match.Game) []any {
	return []any{
		column(games, func(g *match.Game) uuid.UUID { return g.ID }),
		column(games, func(g *match.Game) int { return g.Version }),
		column(games, func(g *match.Game) string { return string(g.Status) }),
		column(games, func(g *match.Game) bool { return g.IsDisclosed }),
		column(games, func(g *match.Game) int { return g.MoveCount }),
		column(games, func(g *match.Game) []byte { return g.RecentMoves }),
		column(games, func(g *match.Game) time.Time { return g.ChangedAt }),
		column(games, func(g *match.Game) nullTime { return nullTime(g.FinishedAt) }),
		column(games, func(g *match.Game) nullTime { return nullTime(g.BotDueAt) }),
		column(games, func(g *match.Game) nullTime { return nullTime(g.SweepAt()) }),
		column(games, func(g *match.Game) []byte { return g.Encoded }),
		column(games, categoryOf),
		column(games, func(g *match.Game) []byte { return g.Log.Tail }),
	}
}

func fixed(games []*match.Game) []any {
	return []any{
		column(games, func(g *match.Game) uuid.UUID { return g.PlayerID }),
		column(games, func(g *match.Game) *uuid.UUID { return g.RaceID }),
		column(games, func(g *match.Game) string { return string(g.Kind) }),
		column(games, func(g *match.Game) *string { return (*string)(g.Difficulty) }),
		column(games, func(g *match.Game) string { return string(g.Origin) }),
		column(games, func(g *match.Game) time.Time { return g.CreatedAt }),
		column(games, func(g *match.Game) time.Time { return g.OpensAt }),
		column(games, func(g *match.Game) time.Time { return g.ClosesAt }),
		column(games, func(g *match.Game) *uuid.UUID { return g.ChallengeID }),
		column(games, func(g *match.Game) *uuid.UUID { return g.SourceID }),
	}
}
