package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/stats"
)

// The columns that a change sets, and an array of each as parameters.
const (
	changingColumns = `id, version, status, is_disclosed, move_count, recent_moves, changed_at, finished_at,
		bot_due_at, due_at, state`
	changingArrays = `$1::uuid[], $2::integer[], $3::text[], $4::boolean[], $5::integer[], $6::bytea[],
		$7::timestamptz[], $8::timestamptz[], $9::timestamptz[], $10::timestamptz[], $11::json[]`
)

const insertGames = `
	INSERT INTO games (` + changingColumns + `,
		player_id, race_id, kind, difficulty, is_practice, created_at, opens_at, closes_at)
	SELECT * FROM unnest(` + changingArrays + `,
		$12::uuid[], $13::uuid[], $14::text[], $15::text[], $16::boolean[],
		$17::timestamptz[], $18::timestamptz[], $19::timestamptz[])`

// updateGames returns the places, from 1, of the games that it wrote. It misses
// a game that has changed since it was read. It also misses, rather than wait
// for, one that another transaction holds: one held row would stall a whole
// batch, and two batches could deadlock. Joining on ctid leaves the planner no
// way to walk the table.
const updateGames = `
	UPDATE games SET version = u.version, status = u.status, is_disclosed = u.is_disclosed,
		move_count = u.move_count, recent_moves = u.recent_moves, changed_at = u.changed_at,
		finished_at = u.finished_at, bot_due_at = u.bot_due_at, due_at = u.due_at, state = u.state
	FROM unnest(` + changingArrays + `) WITH ORDINALITY u (` + changingColumns + `, place)
	WHERE games.ctid = (SELECT ctid FROM games WHERE id = u.id AND version = u.version - 1 FOR NO KEY UPDATE SKIP LOCKED)
	RETURNING u.place`

// write stores a game in the next batch, and reports whether the write hit. It
// never tries twice: after an error, the first try may have committed.
func (e *Engine) write(ctx context.Context, g *gameRow) (bool, error) {
	batcher := e.writes
	if g.counts() {
		batcher = e.endings
	}
	written, err := batcher.Do(ctx, g)
	if written {
		e.ring(soloTable(g))
	}
	return written, err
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
	var made, changed []*gameRow
	var changedIndexes, hits []int
	for i, g := range games {
		var err error
		if g.encoded, err = game.Save(g.state); err != nil {
			return nil, err
		}
		if written[i] = g.storedVersion == 0; written[i] {
			made = append(made, g)
		} else {
			changed, changedIndexes = append(changed, g), append(changedIndexes, i)
		}
	}
	batch := &pgx.Batch{}
	batch.Queue(postgres.PreferIndexes)
	if len(made) > 0 {
		batch.Queue(insertGames, append(changing(made), fixed(made)...)...)
	}
	if len(changed) > 0 {
		queueRows(batch, &hits, pgx.RowTo[int], updateGames, changing(changed)...)
	}
	// Outside a transaction, the batch has committed only once Close returns.
	if err := q.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	for _, place := range hits {
		written[changedIndexes[place-1]] = true
	}
	return written, nil
}

func changing(games []*gameRow) []any {
	return []any{
		column(games, func(g *gameRow) uuid.UUID { return g.id }),
		column(games, func(g *gameRow) int { return g.version }),
		column(games, func(g *gameRow) string { return string(g.status) }),
		column(games, func(g *gameRow) bool { return g.isDisclosed }),
		column(games, func(g *gameRow) int { return g.moveCount }),
		column(games, func(g *gameRow) []byte { return g.recentMoves }),
		column(games, func(g *gameRow) time.Time { return g.changedAt }),
		column(games, func(g *gameRow) nullTime { return nullTime(g.finishedAt) }),
		column(games, func(g *gameRow) nullTime { return nullTime(g.botDueAt) }),
		column(games, func(g *gameRow) nullTime { return nullTime(g.due()) }),
		column(games, func(g *gameRow) []byte { return g.encoded }),
	}
}

func fixed(games []*gameRow) []any {
	return []any{
		column(games, func(g *gameRow) uuid.UUID { return g.playerID }),
		column(games, func(g *gameRow) *uuid.UUID { return g.raceID }),
		column(games, func(g *gameRow) string { return string(g.kind) }),
		column(games, func(g *gameRow) *string { return (*string)(g.difficulty) }),
		column(games, func(g *gameRow) bool { return g.isPractice }),
		column(games, func(g *gameRow) time.Time { return g.createdAt }),
		column(games, func(g *gameRow) time.Time { return g.opensAt }),
		column(games, func(g *gameRow) time.Time { return g.closesAt }),
	}
}

func column[T any](games []*gameRow, value func(*gameRow) T) pgtype.FlatArray[T] {
	values := make(pgtype.FlatArray[T], len(games))
	for i, g := range games {
		values[i] = value(g)
	}
	return values
}
