//go:build unix

package postgres_test

import (
	"context"
	"errors"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// hold takes n connections from the pool, until release is called.
func hold(t *testing.T, db *postgres.DB, n int) (backends []int, release func()) {
	var conns []*pgxpool.Conn
	for range n {
		conn, err := db.Acquire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		conns, backends = append(conns, conn), append(backends, int(conn.Conn().PgConn().PID()))
	}
	return backends, func() {
		for _, conn := range conns {
			conn.Release()
		}
	}
}

func TestTheWaitForAFullPoolIsBounded(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.EmptyURL(t), postgres.Options{PoolSize: 2, Timeout: pgtest.Timeout})
	_, release := hold(t, db, 2)
	defer release()
	db.SetTimeout(shortTimeout)
	for name, use := range uses {
		if err := use(t.Context(), db); !postgres.Unreachable(err) {
			t.Errorf("%s = %v", name, err)
		}
	}
}

func TestLosingEveryConnectionFailsAtMostOneCall(t *testing.T) {
	t.Parallel()
	url := pgtest.EmptyURL(t)
	admin := pgtest.Open(t, url)
	for name, use := range uses {
		db := pgtest.Open(t, url)
		backends, release := hold(t, db, 4)
		mustExec(t, admin, `SELECT pg_terminate_backend(pid) FROM unnest($1::int[]) AS pid`, backends)
		pgtest.Eventually(t, "the backends have gone", func() bool {
			return queryOne[bool](t, admin, `SELECT count(*) = 0 FROM pg_stat_activity WHERE pid = any($1)`, backends)
		})
		release()
		if err := use(t.Context(), db); err != nil && !postgres.Unreachable(err) {
			t.Errorf("%s = %v", name, err)
		}
		if err := use(t.Context(), db); err != nil {
			t.Errorf("the second %s = %v", name, err)
		}
	}
}

func TestACallerWhoGivesUpOnAShortStatementCostsNoConnection(t *testing.T) {
	t.Parallel()
	db := pgtest.Open(t, pgtest.EmptyURL(t))
	// On a busy machine, even this statement may sometimes be too long.
	pgtest.Eventually(t, "a connection outlives its cancelled statement", func() bool {
		conn, err := db.Acquire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Release()
		ctx, cancel := context.WithCancel(t.Context())
		result := conn.Conn().PgConn().Exec(ctx, `SELECT pg_sleep(0.03)`)
		cancel()
		return result.Close() == nil && !conn.Conn().IsClosed()
	})
}

func TestOnlyAnAbsentDatabaseIsUnreachable(t *testing.T) {
	t.Parallel()
	db := pgtest.Open(t, pgtest.EmptyURL(t))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, err := range []error{
		nil,
		errors.New("other"),
		db.QueryRow(t.Context(), `SELECT 1 WHERE false`).Scan(new(int)),
		db.QueryRow(t.Context(), `SELECT 1 / 0`).Scan(new(int)),
		db.QueryRow(t.Context(), `SELECT 'text'`).Scan(new(int)),
		db.QueryRow(t.Context(), `SELECT $1::text`, "\x00").Scan(new(string)),
		db.Ping(cancelled),
	} {
		if postgres.Unreachable(err) {
			t.Errorf("Unreachable(%v) = true", err)
		}
	}
	db.Close()
	if err := db.Ping(t.Context()); !postgres.Unreachable(err) {
		t.Errorf("a closed pool gives %v", err)
	}
}
