package apitest

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/ranking/average"
)

func TestFindingAGamesAverageReadsOnlyTheGamesBesideIt(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const fewRows = 30
	app := NewWithFullPools(t)
	ada := app.Guest("Ada")
	id := uuid.MustParse(winAfter(app, ada, nil, time.Second, 0))
	mustExec(app, `
		INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object(
			'id', gen_random_uuid(), 'created_at', created_at + n * interval '1 minute', 'finished_at', finished_at + n * interval '1 minute'))).*
		FROM games g, generate_series(-500, 500) n WHERE n <> 0`)

	ctx, kinds := t.Context(), game.Catalog{mastermind.Kind: mastermind.Definition(nil)}
	if err := app.DB.Tx(ctx, func(tx pgx.Tx) error {
		rowsRead := func() (n int) {
			const count = `SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'games'`
			if err := tx.QueryRow(ctx, count).Scan(&n); err != nil {
				t.Error(err)
			}
			return n
		}
		if _, err := tx.Exec(ctx, postgres.PreferIndexes); err != nil {
			return err
		}
		past, err := app.Engine.Results(ctx, tx, []uuid.UUID{id}, nil)
		// PostgreSQL may change to a general plan at a statement's sixth run.
		for run := 0; run < 7 && err == nil; run++ {
			before := rowsRead()
			var found []average.Average
			found, err = average.Finder{Lookup: app.Engine.Results}.Find(ctx, tx, kinds, []result.Game{past.Games[id]}, past.Games, &pgx.Batch{})
			if n := rowsRead() - before; n == 0 || n > fewRows || len(found) != 2 {
				t.Errorf("finding %v read %d rows", found, n)
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}
