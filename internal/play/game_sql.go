package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/stats"
)

const selectGames = `
	SELECT id, player_id, race_id, kind, difficulty, is_practice, created_at, opens_at, closes_at,
		version, status, is_disclosed, move_count, recent_moves, changed_at, finished_at, bot_due_at, state
	FROM games `

const insertGame = `
	INSERT INTO games (id, version, status, is_disclosed, move_count, recent_moves, changed_at, finished_at,
		bot_due_at, due_at, state, player_id, race_id, kind, difficulty, is_practice, created_at, opens_at, closes_at)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)`

// updateGame misses if the game has changed since it was read. It also misses,
// rather than wait, if another transaction holds the row: one held row would
// stall a whole batch, and two batches could deadlock.
const updateGame = `
	UPDATE games SET version = $2, status = $3, is_disclosed = $4, move_count = $5, recent_moves = $6,
		changed_at = $7, finished_at = $8, bot_due_at = $9, due_at = $10, state = $11
	WHERE id = (SELECT id FROM games WHERE id = $1 AND version = $12 FOR NO KEY UPDATE SKIP LOCKED)`

// preferIndexes holds until the end of the transaction. Without it, a plan
// cached while a table was tiny goes on scanning it until the next ANALYZE.
const preferIndexes = `SELECT set_config('enable_seqscan', 'off', true)`

// nullTime is a time whose zero value is SQL's NULL.
type nullTime time.Time

func (t *nullTime) ScanTimestamptz(v pgtype.Timestamptz) error {
	if *t = (nullTime{}); v.Valid {
		*t = nullTime(v.Time.UTC())
	}
	return nil
}

func (t nullTime) TimestamptzValue() (pgtype.Timestamptz, error) {
	return pgtype.Timestamptz{Time: time.Time(t), Valid: !time.Time(t).IsZero()}, nil
}

// scanGame leaves the state encoded, so that a batch's callers decode their own
// side by side, and a damaged one fails alone.
func scanGame(row pgx.CollectableRow) (*gameRow, error) {
	var g gameRow
	err := row.Scan(&g.id, &g.playerID, &g.raceID, (*string)(&g.kind), &g.difficulty, &g.isPractice,
		&g.createdAt, &g.opensAt, &g.closesAt, &g.version, (*string)(&g.status), &g.isDisclosed, &g.moveCount,
		&g.recentMoves, &g.changedAt, (*nullTime)(&g.finishedAt), (*nullTime)(&g.botDueAt), &g.encoded)
	g.storedVersion, g.wasOver = g.version, g.status.Over()
	return &g, err
}

// queueRows adds a query to a batch, which collects its rows into found.
func queueRows[T any](batch *pgx.Batch, found *[]T, scan pgx.RowToFunc[T], sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		*found, err = pgx.CollectRows(rows, scan)
		return err
	})
}

// queryRows runs one query that should use an index, and collects its rows.
func queryRows[T any](ctx context.Context, q postgres.Querier, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	var found []T
	batch := &pgx.Batch{}
	batch.Queue(preferIndexes)
	queueRows(batch, &found, scan, sql, args...)
	err := q.SendBatch(ctx, batch).Close()
	return found, err
}

// readGames reads games without locks. Beside an error, it returns those that
// are sound.
func (e *Engine) readGames(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*gameRow, error) {
	found, err := queryRows(ctx, e.db, scanGame, selectGames+`WHERE id = any($1)`, ids)
	if err != nil {
		return nil, err
	}
	games := make(map[uuid.UUID]*gameRow, len(found))
	for _, g := range found {
		if damage := e.decode(g); damage != nil {
			err = damage
		} else {
			games[g.id] = g
		}
	}
	return games, err
}

// readBatch returns a row of its own for each id, and nil for an unknown one.
func (e *Engine) readBatch(ctx context.Context, ids []uuid.UUID) ([]*gameRow, error) {
	e.metrics.readSize.Observe(float64(len(ids)))
	found, err := queryRows(ctx, e.db, scanGame, selectGames+`WHERE id = any($1)`, ids)
	if err != nil {
		return nil, err
	}
	byID := make(map[uuid.UUID]*gameRow, len(found))
	for _, g := range found {
		byID[g.id] = g
	}
	games := make([]*gameRow, len(ids))
	for i, id := range ids {
		if g, ok := byID[id]; ok {
			games[i] = new(*g)
		}
	}
	return games, nil
}

func (e *Engine) writeBatch(ctx context.Context, games []*gameRow) ([]bool, error) {
	e.metrics.writeSize.Observe(float64(len(games)))
	return writeGames(ctx, e.db, games)
}

// endBatch stores solo games that have ended, and in the same transaction
// counts those whose write did not miss.
func (e *Engine) endBatch(ctx context.Context, games []*gameRow) (written []bool, err error) {
	e.metrics.endingSize.Observe(float64(len(games)))
	err = e.db.Tx(ctx, func(tx pgx.Tx) error {
		if written, err = writeGames(ctx, tx, games); err != nil {
			return err
		}
		var results []stats.GameResult
		for i, g := range games {
			if written[i] {
				results = append(results, g.result())
			}
		}
		_, err := e.stats.Record(ctx, tx, results, nil)
		return err
	})
	return written, err
}

// writeGames stores games in one round trip, and reports which writes hit.
func writeGames(ctx context.Context, q postgres.Querier, games []*gameRow) ([]bool, error) {
	written := make([]bool, len(games))
	batch := &pgx.Batch{}
	batch.Queue(preferIndexes)
	for i, g := range games {
		state, err := game.Save(g.state)
		if err != nil {
			return nil, err
		}
		sql, args := g.statement(state)
		batch.Queue(sql, args...).Exec(func(tag pgconn.CommandTag) error {
			written[i] = tag.RowsAffected() == 1
			return nil
		})
	}
	// Outside a transaction, the batch has committed only once Close returns.
	if err := q.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	return written, nil
}

func (g *gameRow) statement(state []byte) (string, []any) {
	args := []any{
		g.id, g.version, string(g.status), g.isDisclosed, g.moveCount, g.recentMoves, g.changedAt,
		nullTime(g.finishedAt), nullTime(g.botDueAt), nullTime(g.due()), state,
	}
	if g.storedVersion > 0 {
		return updateGame, append(args, g.storedVersion)
	}
	return insertGame, append(args,
		g.playerID, g.raceID, string(g.kind), g.difficulty, g.isPractice, g.createdAt, g.opensAt, g.closesAt)
}
