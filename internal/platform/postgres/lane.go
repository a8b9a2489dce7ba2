package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// PreferIndexes is a statement that changes planning until its transaction or batch ends:
//
//   - Table scans are discouraged. Otherwise a plan that was cached while a table was tiny
//     would go on reading the whole table as it grows.
//   - Plans are generic. Otherwise a statement that takes an array is planned on every run.
//   - JIT is off. A discouraged scan that cannot be avoided gets a huge cost, which would trigger it.
//   - Parallel workers are off. They take milliseconds to start, and a generic plan may ask
//     for them even when the rows are few.
const PreferIndexes = `
	SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
		set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
		set_config('max_parallel_workers_per_gather', '0', true)`

// smallestPoolWithLane is the least size of a pool that can spare a connection for the lane.
const smallestPoolWithLane = 8

// openLane takes one connection from config's share. Behind a pooler there is no lane, because a
// session's settings would reach the pooler's other clients.
func (db *DB) openLane(ctx context.Context, config *pgxpool.Config) (err error) {
	if db.isPooled || config.MaxConns < smallestPoolWithLane {
		return nil
	}
	config.MaxConns--
	lane := config.Copy()
	lane.MaxConns, lane.MinConns, lane.MinIdleConns = 1, 0, 0
	lane.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		if _, err := conn.Exec(ctx, strings.ReplaceAll(PreferIndexes, ", true)", ", false)")); err != nil {
			return err
		}
		return db.admit(ctx, conn)
	}
	db.lane, err = pgxpool.NewWithConfig(ctx, lane)
	return err
}

// SendInLane runs a batch for the one caller that is busiest, which sends a batch at a time. Its
// connection is kept for it, and always prefers indexes. So the batch never waits for the pool, and
// its PreferIndexes statements are dropped. They are a fifth of the database's work for a move.
func (db *DB) SendInLane(ctx context.Context, batch *pgx.Batch) error {
	if db.lane != nil {
		queries := slices.DeleteFunc(slices.Clone(batch.QueuedQueries), func(q *pgx.QueuedQuery) bool { return q.SQL == PreferIndexes })
		err := db.lane.SendBatch(ctx, &pgx.Batch{QueuedQueries: queries}).Close()
		// A database that takes no more connections may still serve those that the pool has.
		if _, isUnsent := errors.AsType[*pgconn.ConnectError](err); !isUnsent {
			return err
		}
	}
	return db.SendBatch(ctx, batch).Close()
}
