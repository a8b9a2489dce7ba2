package postgres

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/clock"
)

// schemaTrust is how long a pool may be used after it last read the schema's version.
// A migration waits this long for the pools of earlier releases, so no release may lower it.
const schemaTrust = 2 * time.Second

const selectSchemaVersion = `SELECT coalesce(max(version_id), 0) FROM schema_migrations`

var errSchemaChanged = errors.New("the database's schema has changed")

// schemaCheck keeps a pool from working on any schema but the one that Migrate left. That
// matters for a process that was frozen or cut off while a later release migrated.
type schemaCheck struct {
	trust time.Duration
	// version is 0 until Migrate has run, and nothing is checked before then.
	version atomic.Int64
	// confirmedAt is in Unix milliseconds. Unlike Go's monotonic clock, the wall clock also
	// advances while the machine is suspended.
	confirmedAt atomic.Int64
}

// prepare runs each time that a connection is taken from the pool.
func (s *schemaCheck) prepare(ctx context.Context, conn *pgx.Conn) (keepConn bool, err error) {
	if s.version.Load() == 0 || time.Since(time.UnixMilli(s.confirmedAt.Load())).Abs() < s.trust {
		return true, nil
	}
	err = s.confirm(ctx, conn)
	return !conn.IsClosed(), err
}

func (s *schemaCheck) confirm(ctx context.Context, q Querier) error {
	askedAt := time.Now()
	var stored int64
	if err := q.QueryRow(ctx, selectSchemaVersion).Scan(&stored); err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if own := s.version.Load(); stored != own {
		return fmt.Errorf("%w from %d to %d: start the release that it belongs to", errSchemaChanged, own, stored)
	}
	s.confirmedAt.Store(askedAt.UnixMilli())
	return nil
}

// WatchSchema returns an error once the schema is not the one that Migrate left, and nil when
// ctx ends. While it runs, it reads the version often enough that no other call has to.
func (db *DB) WatchSchema(ctx context.Context) error {
	for clock.Sleep(ctx, clock.UntilBeat(time.Now(), db.schema.trust/2)) {
		// Any other error is an outage, which the node's other work reports.
		endTurn := db.TurnToPoll()
		err := db.schema.confirm(ctx, db)
		if endTurn(); errors.Is(err, errSchemaChanged) {
			return err
		}
	}
	return nil
}
