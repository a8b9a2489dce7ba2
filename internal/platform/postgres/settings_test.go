//go:build linux

package postgres_test

import (
	"context"
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

var routes = map[string]func(*testing.T, string) string{
	"direct": func(_ *testing.T, url string) string { return url },
	"pooled": func(t *testing.T, url string) string { return pgtest.PgBouncer(t, url, 1) },
}

// databaseWith returns an empty database that has defaults of its own.
func databaseWith(t *testing.T, settings ...string) string {
	url := pgtest.EmptyURL(t)
	db := pgtest.Open(t, url)
	for _, setting := range settings {
		mustExec(t, db, `ALTER DATABASE `+queryOne[string](t, db, `SELECT current_database()::text`)+` SET `+setting)
	}
	return url
}

func batchOf(statements ...string) *pgx.Batch {
	var batch pgx.Batch
	for _, statement := range statements {
		batch.Queue(statement)
	}
	return &batch
}

// writers are the ways to commit a statement that returns one row.
var writers = map[string]func(context.Context, *postgres.DB, string) error{
	"Exec": func(ctx context.Context, db *postgres.DB, sql string) error {
		_, err := db.Exec(ctx, sql)
		return err
	},
	"Query": func(ctx context.Context, db *postgres.DB, sql string) error {
		rows, _ := db.Query(ctx, sql)
		_, err := pgx.CollectOneRow(rows, pgx.RowTo[int])
		return err
	},
	"QueryRow": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.QueryRow(ctx, sql).Scan(new(int))
	},
	"SendBatch": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.SendBatch(ctx, batchOf(sql)).Close()
	},
	"SendBatch with BEGIN": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.SendBatch(ctx, batchOf(`BEGIN ISOLATION LEVEL REPEATABLE READ`, sql, `COMMIT`)).Close()
	},
	"SendInLane": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.SendInLane(ctx, batchOf(postgres.PreferIndexes, sql))
	},
	"Tx": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.Tx(ctx, func(tx pgx.Tx) error { return tx.QueryRow(ctx, sql).Scan(new(int)) })
	},
	"Pipeline": func(ctx context.Context, db *postgres.DB, sql string) error {
		return db.Pipeline(ctx, func(*pgx.Batch) error { return nil }, func(batch *pgx.Batch) error {
			batch.Queue(sql)
			return nil
		})
	},
}

func TestEveryCommitWaitsForTheDiskAndNoStrongerSettingIsWeakened(t *testing.T) {
	t.Parallel()
	const note = `INSERT INTO marks SELECT current_setting('synchronous_commit') RETURNING 1`
	for routeName, route := range routes {
		for setting, want := range map[string]string{"off": "on", "local": "local", "remote_apply": "remote_apply"} {
			t.Run(routeName+" "+setting, func(t *testing.T) {
				t.Parallel()
				url := route(t, databaseWith(t, `synchronous_commit = `+setting))
				s := newStarter(t, url)
				check := func(writer string, err error) {
					if got := queryOne[string](t, s, `DELETE FROM marks RETURNING setting`); err != nil || got != want {
						t.Errorf("%s committed with %q, want %q: %v", writer, got, want, err)
					}
				}
				check("Migrate", s.migrate(`CREATE TABLE marks (setting text); `+note+`;`))
				for name, write := range writers {
					check(name, write(t.Context(), s.DB, note))
				}

				other, err := pgx.Connect(t.Context(), url)
				if err != nil {
					t.Fatal(err)
				}
				defer other.Close(t.Context())
				if got := queryOne[string](t, other, `SHOW synchronous_commit`); got != setting {
					t.Errorf("another program's setting became %q", got)
				}
			})
		}
	}
}

func TestOnlyTheLanesBatchesPreferIndexes(t *testing.T) {
	t.Parallel()
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := pgtest.Open(t, route(t, pgtest.EmptyURL(t)))
			const settings = `SELECT current_setting('enable_seqscan') || ' ' || current_setting('plan_cache_mode')`
			var inLane string
			batch := batchOf(postgres.PreferIndexes)
			batch.Queue(settings).QueryRow(func(row pgx.Row) error { return row.Scan(&inLane) })
			if err := db.SendInLane(t.Context(), batch); err != nil || inLane != "off force_generic_plan" {
				t.Errorf("the lane has %q: %v", inLane, err)
			}
			if got := queryOne[string](t, db, settings); got != "on auto" {
				t.Errorf("other statements have %q", got)
			}
		})
	}
}

func TestTheLaneIsFreeWhileThePoolIsFullAndCountsTowardsItsSize(t *testing.T) {
	t.Parallel()
	const size = 8
	db := open(t, pgtest.EmptyURL(t), postgres.Options{PoolSize: size, Timeout: pgtest.Timeout})
	for range db.Stat().MaxConns() {
		conn, err := db.Acquire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Release()
	}
	if err := db.SendInLane(t.Context(), batchOf(`SELECT`)); err != nil || db.Stat().MaxConns() != size-1 {
		t.Errorf("the pool has %d connections of its own: %v", db.Stat().MaxConns(), err)
	}
}

func TestTheLaneUsesThePoolWhileTheDatabaseTakesNoMoreConnections(t *testing.T) {
	t.Parallel()
	db := pgtest.Open(t, pgtest.EmptyURL(t))
	name := queryOne[string](t, db, `SELECT current_database()::text`)
	mustExec(t, pgtest.New(t), `ALTER DATABASE `+name+` ALLOW_CONNECTIONS false`)
	if err := db.SendInLane(t.Context(), batchOf(postgres.PreferIndexes, `SELECT`)); err != nil {
		t.Error(err)
	}
}

func TestErrorsReachTheCallerThroughAPooler(t *testing.T) {
	t.Parallel()
	db := open(t, routes["pooled"](t, pgtest.EmptyURL(t)), postgres.Options{PoolSize: 1, Timeout: pgtest.Timeout})
	mustExec(t, db, `CREATE TABLE marks (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)`)
	mustExec(t, db, `INSERT INTO marks VALUES (1)`)
	for name, write := range writers {
		for statement, want := range map[string]string{
			`INSERT INTO marks VALUES (1) RETURNING n`: "duplicate key", // It fails only at the commit.
			`SELECT 1 / (n - 1) FROM marks`:            "division by zero",
			`SELECT n FROM nowhere`:                    "does not exist",
		} {
			t.Run(name, func(t *testing.T) { wantError(t, write(t.Context(), db, statement), want) })
		}
	}
	if err := db.QueryRow(t.Context(), `SELECT 1 WHERE false`).Scan(new(int)); !errors.Is(err, pgx.ErrNoRows) {
		t.Errorf("no rows gave %v", err)
	}
}

func TestADatabasesOwnTimeOutsDoNotCutAMigrationShort(t *testing.T) {
	t.Parallel()
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStarter(t, route(t, databaseWith(t, `statement_timeout = '1s'`)))
			s.migrateInBackground(`SELECT pg_sleep(1.2);`)()
			if got := queryOne[string](t, s, `SHOW statement_timeout`); got != "1s" {
				t.Errorf("the time-out of other statements became %q", got)
			}
		})
	}
}
