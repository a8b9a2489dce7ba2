// Package postgres connects to the database: the pool, transactions, batches,
// migrations and the database's clock. It keeps no session state, so it works
// through a pooler in transaction mode.
package postgres

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The values of Options that are left zero.
const (
	DefaultPoolSize = 16
	DefaultTimeout  = 5 * time.Second
)

// Options adjusts Open. The zero value is ready to use.
type Options struct {
	// ListenURL is where Connect goes, if the main URL names a pooler.
	ListenURL string
	// PoolSize is the most connections that the pool opens.
	PoolSize int
	// Timeout bounds the wait for a connection, and then each statement or
	// batch. It is what keeps a frozen database from holding callers for ever.
	Timeout time.Duration
	Logger  *slog.Logger
}

// DB is a pool of connections.
type DB struct {
	*pgxpool.Pool
	direct *pgx.ConnConfig
	logger *slog.Logger
}

// Querier runs statements: a *DB or a pgx.Tx.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// Open checks that the database at url answers and is fit for use, and returns
// a pool of connections to it. The caller closes it.
func Open(ctx context.Context, url string, options Options) (*DB, error) {
	timeout := cmp.Or(options.Timeout, DefaultTimeout)
	config, err := parseURL("database URL", url, timeout)
	if err != nil {
		return nil, err
	}
	db := &DB{logger: cmp.Or(options.Logger, slog.New(slog.DiscardHandler))}
	if err := db.inspect(ctx, config.ConnConfig); err != nil {
		return nil, err
	}

	db.direct = config.ConnConfig.Copy()
	if options.ListenURL != "" {
		listen, err := parseURL("listen URL", options.ListenURL, timeout)
		if err != nil {
			return nil, err
		}
		db.direct = listen.ConnConfig
	}

	guard := &guard{timeout: timeout}
	config.ConnConfig.Tracer = guard
	// Behind a pooler, a connection may be handed another's notifications, and
	// pgx would keep them all.
	config.ConnConfig.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {}
	config.ShouldPing = guard.shouldPing
	config.PingTimeout = timeout / 2
	config.MaxConns = int32(cmp.Or(options.PoolSize, DefaultPoolSize))
	config.MaxConnLifetimeJitter = config.MaxConnLifetime / 10
	config.AfterConnect = func(_ context.Context, conn *pgx.Conn) error {
		registerTypes(conn.TypeMap())
		return nil
	}
	if db.Pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return db, nil
}

// PreferIndexes is a statement whose effect lasts until its transaction or batch
// ends. Without it, a plan cached while a table was tiny goes on reading the
// whole table as it grows, and a statement that takes an array is planned anew
// each time. JIT is off because the penalty on a scan that has no alternative
// would set it going.
const PreferIndexes = `
	SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
		set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)`

// begin also has the database end a transaction whose node has vanished, which
// would otherwise hold its locks until TCP gave up, hours later.
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'`

// Tx runs work in a read-committed transaction, and commits unless work fails.
// It never retries. If the error is Unreachable, the commit may have happened.
func (db *DB) Tx(ctx context.Context, work func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{BeginQuery: begin}, work)
}

// Connect opens a connection outside the pool, for LISTEN. Only ctx bounds its
// statements. The caller closes it.
func (db *DB) Connect(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, db.direct)
	if err != nil {
		return nil, err
	}
	registerTypes(conn.TypeMap())
	return conn, nil
}
