// Package postgres connects to the database: the pool, transactions, batches,
// migrations and the database's clock. It all works through a pooler in
// transaction mode too.
package postgres

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The defaults of Options.
const (
	DefaultPoolSize = 16
	DefaultTimeout  = 5 * time.Second
)

// cancelDelay is how long a statement may go on after its caller has given up. Cutting one short
// closes its connection, and the next has to prepare and plan every statement again.
const cancelDelay = 100 * time.Millisecond

// Options adjusts Open. The zero value is ready to use.
type Options struct {
	// ListenURL is where Connect goes, if the main URL names a pooler.
	ListenURL string
	// PoolSize is the most connections that the pool opens.
	PoolSize int
	// Timeout bounds the wait for a connection, and then each statement or
	// batch, so that callers do not wait for ever on a frozen database.
	Timeout time.Duration
	// AllowStandby is for a caller that only reads. It accepts a read-only host if
	// the URL names no other, or asks for one with target_session_attrs.
	AllowStandby bool
	Logger       *slog.Logger
}

// DB is a pool of connections.
type DB struct {
	*pgxpool.Pool
	// NodeID is the key of this process's row in leases, if it serves.
	NodeID uuid.UUID

	// lane may be nil. See SendInLane.
	lane *pgxpool.Pool
	// direct is where Connect goes.
	direct *pgx.ConnConfig
	// isPooled says that the pool's connections go through a pooler such as PgBouncer.
	isPooled        bool
	guard           *guard
	limits          txLimits
	migrationLimits migrationLimits
	schema          schemaCheck
	beforeUse       atomic.Pointer[func(context.Context, *pgx.Conn) error]
	polling         sync.Mutex
	logger          *slog.Logger
}

// Querier runs statements: a *DB or a pgx.Tx.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// Open checks that the database at url answers and is fit for use, and returns
// a pool of connections to it. Of several hosts, it uses whichever accepts
// writes. The caller closes it.
func Open(ctx context.Context, url string, options Options) (*DB, error) {
	timeout := cmp.Or(options.Timeout, DefaultTimeout)
	config, err := parseURL("database URL", url, timeout)
	if err != nil {
		return nil, err
	}
	seekWritable(config.ConnConfig, options.AllowStandby)
	db := &DB{
		NodeID:          uuid.New(),
		guard:           &guard{timeout: timeout},
		migrationLimits: defaultMigrationLimits,
		schema:          schemaCheck{trust: schemaTrust},
		logger:          cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
	}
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
		seekWritable(db.direct, options.AllowStandby)
	}

	config.ConnConfig.Tracer = db.guard
	// Behind a pooler, a connection may receive notifications that were meant for another
	// client. Without a handler, pgx would store them all.
	config.ConnConfig.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {}
	config.ConnConfig.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.DeadlineContextWatcherHandler{Conn: conn.Conn(), DeadlineDelay: cancelDelay}
	}
	config.ShouldPing = db.guard.shouldPing
	config.PingTimeout = timeout / 2
	config.MaxConns = int32(cmp.Or(options.PoolSize, DefaultPoolSize))
	config.MaxConnLifetimeJitter = config.MaxConnLifetime / 10
	hosts := hostsOf(config.ConnConfig)
	config.BeforeConnect = func(_ context.Context, conn *pgx.ConnConfig) error {
		hosts.arrange(conn)
		attachLink(conn)
		return nil
	}
	config.AfterConnect, config.PrepareConn, config.BeforeClose = db.admit, db.schema.prepare, db.guard.links.remove
	if err = db.openLane(ctx, config); err == nil {
		db.Pool, err = pgxpool.NewWithConfig(ctx, config)
	}
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	db.guard.db.Store(db)
	return db, nil
}

func (db *DB) pools() []*pgxpool.Pool {
	if db.lane == nil {
		return []*pgxpool.Pool{db.Pool}
	}
	return []*pgxpool.Pool{db.Pool, db.lane}
}

// Reset replaces every connection, each as soon as it is free.
func (db *DB) Reset() {
	for _, pool := range db.pools() {
		pool.Reset()
	}
}

// Close waits for the connections to be free, and closes them.
func (db *DB) Close() {
	for _, pool := range db.pools() {
		pool.Close()
	}
}

// BeforeUse adds a step that each new connection of the pool must pass. Call it
// once at most.
func (db *DB) BeforeUse(step func(context.Context, *pgx.Conn) error) { db.beforeUse.Store(&step) }

func (db *DB) admit(ctx context.Context, conn *pgx.Conn) error {
	registerTypes(conn.TypeMap())
	if err := makeDurable(ctx, conn); err != nil {
		return err
	}
	if step := db.beforeUse.Load(); step != nil {
		if err := (*step)(ctx, conn); err != nil {
			return err
		}
	}
	db.guard.links.add(conn)
	return nil
}

// Connect opens a connection outside the pool, for LISTEN or for slow work. Only ctx
// bounds its statements. The caller closes it.
func (db *DB) Connect(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, db.direct)
	if err != nil {
		return nil, err
	}
	registerTypes(conn.TypeMap())
	setUp, cancel := context.WithTimeout(ctx, db.guard.timeout)
	defer cancel()
	if err := makeDurable(setUp, conn); err != nil {
		conn.Close(setUp)
		return nil, err
	}
	return conn, nil
}
