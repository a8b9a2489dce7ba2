package postgres

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/puddle/v2"
)

// Unreachable reports whether err means that the database is down, cut off, full, too
// slow, or migrated by a later release. The same call may then work later, or on another
// node. A write that fails this way may still have been committed.
func Unreachable(err error) bool {
	if err == nil || errors.Is(err, context.Canceled) {
		return false
	}
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return unavailable(refusal)
	}
	if _, ok := errors.AsType[net.Error](err); ok { // context.DeadlineExceeded is one too.
		return true
	}
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, puddle.ErrClosedPool) || errors.Is(err, errSchemaChanged)
}

// readOnly is the answer of a server that has become a standby.
const readOnly = "25006"

func unavailable(refusal *pgconn.PgError) bool {
	const (
		protocolViolation = "08P01" // A bug, unless FATAL: then it is how PgBouncer reports a lost server.
		connectionClass   = "08"
		resourcesClass    = "53"
		operatorClass     = "57"
	)
	code := refusal.Code
	if refusal.Severity == "FATAL" || refusal.SeverityUnlocalized == "FATAL" || refusal.SeverityUnlocalized == "PANIC" {
		return true
	}
	return code == readOnly || strings.HasPrefix(code, resourcesClass) || strings.HasPrefix(code, operatorClass) ||
		strings.HasPrefix(code, connectionClass) && code != protocolViolation
}

// guard puts a time-out on every use of the pool. It is a pgx tracer, because
// that is the one hook that every statement passes, inside transactions too.
type guard struct {
	timeout time.Duration
	// lostAt is when a connection last broke.
	lostAt atomic.Pointer[time.Time]
	links  links
	db     atomic.Pointer[DB]
}

// shouldPing asks for a check of a connection that has been idle for a second, or that has
// not been used since another one broke. That way a restart of the database fails one call,
// and not one for each connection in the pool.
func (g *guard) shouldPing(_ context.Context, conn pgxpool.ShouldPingParams) bool {
	if conn.IdleDuration > time.Second {
		return true
	}
	// The pool measured IdleDuration a moment ago, and this goroutine may have been paused since.
	const slack = 100 * time.Millisecond
	lostAt := g.lostAt.Load()
	return lostAt != nil && time.Since(*lostAt) < conn.IdleDuration+slack
}

type cancelKey struct{}

func (g *guard) start(ctx context.Context) context.Context {
	ctx, cancel := context.WithTimeout(ctx, g.timeout)
	return context.WithValue(ctx, cancelKey{}, cancel)
}

// end follows every wait for a connection, statement and batch. conn is nil if the wait failed.
func (g *guard) end(ctx context.Context, conn *pgx.Conn, err error) {
	timedOut := err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
	if cancel, ok := ctx.Value(cancelKey{}).(context.CancelFunc); ok {
		cancel()
	}
	switch {
	case timedOut:
		// If the network has silently dropped one connection, it has probably dropped them all,
		// and finding that out would take a time-out for each. Closing a healthy one costs
		// little: after so long a silence it is idle, or about to time out anyway.
		g.links.closeSilent(g.timeout * 4 / 5)
	case hasCode(err, readOnly):
		g.db.Load().Reset() // New connections look for the host that accepts writes.
	case conn != nil:
		linkOf(conn).markActive()
	}
	if Unreachable(err) {
		g.lostAt.Store(new(time.Now()))
	}
}

func (g *guard) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	return g.start(ctx)
}

func (g *guard) TraceAcquireEnd(ctx context.Context, _ *pgxpool.Pool, data pgxpool.TraceAcquireEndData) {
	g.end(ctx, data.Conn, data.Err)
}

func (g *guard) TraceQueryStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceQueryStartData) context.Context {
	linkOf(conn).startStatement(conn, data.SQL)
	return g.start(startSpans(reportBegin(ctx), data.SQL))
}

func (g *guard) TraceQueryEnd(ctx context.Context, conn *pgx.Conn, data pgx.TraceQueryEndData) {
	endSpans(ctx, data.Err)
	reportEnd(ctx, data.Err)
	g.end(ctx, conn, data.Err)
}

func (g *guard) TraceBatchStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceBatchStartData) context.Context {
	linkOf(conn).startBatch(conn, data.Batch, ctx.Value(writingKey{}) != nil)
	return g.start(startSpans(reportBegin(ctx), "BATCH"))
}

func (g *guard) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

func (g *guard) TraceBatchEnd(ctx context.Context, conn *pgx.Conn, data pgx.TraceBatchEndData) {
	endSpans(ctx, data.Err)
	reportEnd(ctx, data.Err)
	g.end(ctx, conn, data.Err)
}
