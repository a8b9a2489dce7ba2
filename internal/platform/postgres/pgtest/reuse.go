package pgtest

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Most of a short test's CPU time would go on copying a database, connecting to it and
// preparing statements. So a database is emptied and lent again, with its pools still open.
const (
	keptPools = 4
	// poolSize is small because each connection has to prepare every statement for itself.
	poolSize = 4
	// A database whose tables take more bytes than largestReused is not lent again, since it
	// would slow the next tests.
	largestReused = 2 << 20
)

// Database is a migrated database that one test has to itself. It has only the rows that the
// migrations wrote, but it may have idle connections, and counters from earlier tests.
type Database struct {
	URL string

	t testing.TB
	*reusable
	// poolsLent counts the calls of Pool.
	poolsLent int
}

// reusable is a database with its open pools, which pass from one test to the next.
type reusable struct {
	name  string
	admin *pgx.Conn
	// catalog is the digest of the catalog as it was migrated, and emptying is the SQL that
	// brings its rows and sequences back.
	catalog, emptying string

	mu sync.Mutex
	// pools are lent in order, so each tends to get the same statements in every test. Any may be nil.
	pools [keptPools]*postgres.DB
}

// Borrow returns a database that lasts as long as the test. A test that needs one which
// nobody has used calls URL instead. So does one that changes the catalog or adds thousands of
// rows, since the database would be dropped afterwards, with all that its pools have prepared.
func Borrow(t testing.TB) *Database {
	t.Helper()
	r, err := quick.takeReusable(t)
	if err != nil {
		t.Fatalf("pgtest: %v", err)
	}
	t.Cleanup(func() { quick.giveBack(r, !t.Failed() && r.empty(context.Background()) == nil) })
	return &Database{URL: withDatabase(quick.url, r.name), t: t, reusable: r}
}

// Pool returns a pool that nothing else uses until the test ends. The test need not close it.
func (d *Database) Pool() *postgres.DB {
	d.t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	slot := d.poolsLent
	d.poolsLent++
	// An open connection would miss a setting that the test has given the database.
	if slot >= keptPools || d.hasSettings(context.Background()) {
		db := open(d.t, d.URL, poolSize)
		d.t.Cleanup(db.Close)
		return db
	}
	if d.pools[slot] == nil {
		d.pools[slot] = open(d.t, d.URL, poolSize)
	}
	db := d.pools[slot]
	d.t.Cleanup(func() {
		if !reset(context.Background(), db) {
			db.Close()
			d.pools[slot] = nil
		}
	})
	return db
}

func (r *reusable) hasSettings(ctx context.Context) (has bool) {
	err := r.admin.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM pg_db_role_setting, pg_database d WHERE setdatabase = d.oid AND datname = current_database())`).Scan(&has)
	return has || err != nil
}

// reset clears the sessions of a pool, and reports whether it is fit for the next test.
func reset(ctx context.Context, db *postgres.DB) (isFit bool) {
	// A connection that is being opened or closed settles in a moment.
	for began := time.Now(); db.Stat().IdleConns() < db.Stat().TotalConns() && time.Since(began) < time.Second; {
		time.Sleep(time.Millisecond)
	}
	idle := db.AcquireAllIdle(ctx)
	isFit = len(idle) > 0 && len(idle) == int(db.Stat().TotalConns())
	for _, conn := range idle {
		if _, err := conn.Exec(ctx, `RESET ALL; SELECT pg_advisory_unlock_all()`); err != nil {
			isFit = false
		}
		conn.Release()
	}
	db.BeforeUse(func(context.Context, *pgx.Conn) error { return nil })
	return isFit
}

// catalogDigest changes with any DDL, setting of the database, or ANALYZE. Rows of the
// catalog that were made after initdb have an oid of 16384 or more.
const catalogDigest = `
	SELECT md5(string_agg(part, ' ')) FROM (
		SELECT xmin::text || reltuples FROM pg_class WHERE oid >= 16384 AND relkind = 'r'
		UNION ALL SELECT xmin::text FROM pg_class WHERE oid >= 16384
		UNION ALL SELECT xmin::text FROM pg_attribute WHERE attrelid >= 16384
		UNION ALL SELECT xmin::text FROM pg_proc WHERE oid >= 16384
		UNION ALL SELECT xmin::text FROM pg_trigger
		UNION ALL SELECT xmin::text FROM pg_constraint
		UNION ALL SELECT xmin::text FROM pg_database WHERE datname = current_database()
		UNION ALL SELECT s.xmin::text FROM pg_db_role_setting s, pg_database d
			WHERE s.setdatabase = d.oid AND datname = current_database()
	) parts (part)`

func (r *reusable) isUnchanged(ctx context.Context) bool {
	var digest string
	return r.admin.QueryRow(ctx, catalogDigest).Scan(&digest) == nil && digest == r.catalog
}

// writeEmptying returns SQL that brings back the rows and sequences which a database has now.
func writeEmptying(ctx context.Context, conn *pgx.Conn) (sql string, err error) {
	err = conn.QueryRow(ctx, `
		WITH tables AS (
			SELECT oid::regclass AS name FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
		), seeds AS (
			SELECT name, (xpath('/row/j/text()', query_to_xml(
				format('SELECT encode(convert_to(json_agg(t)::text, ''UTF8''), ''hex'') AS j FROM %s t', name), false, true, '')))[1]::text AS hex
			FROM tables
		)
		SELECT concat_ws('; ',
			(SELECT string_agg(format('DELETE FROM %s', name), '; ') FROM tables),
			(SELECT string_agg(format('INSERT INTO %1$s OVERRIDING SYSTEM VALUE SELECT * FROM json_populate_recordset(NULL::%1$s, %L)',
				name, convert_from(decode(hex, 'hex'), 'UTF8')), '; ') FROM seeds WHERE hex IS NOT NULL),
			(SELECT string_agg(format('SELECT setval(%L, %s, %L)', sequencename, coalesce(last_value, start_value), last_value IS NOT NULL), '; ')
				FROM pg_sequences))`).Scan(&sql)
	return sql, err
}

// empty makes the database ready for another test, or says why it cannot be.
func (r *reusable) empty(ctx context.Context) error {
	var size int
	err := r.admin.QueryRow(ctx, `SELECT sum(pg_relation_size(oid)) FROM pg_class WHERE oid >= 16384 AND relkind = 'r'`).Scan(&size)
	if err != nil || size > largestReused || !r.isUnchanged(ctx) {
		return errors.Join(err, errors.New("the database has grown, or its catalog has changed"))
	}
	// As a replica, the session fires no trigger and checks no foreign key. That takes a superuser.
	_, err = r.admin.Exec(ctx, `SET LOCAL lock_timeout = '1s'; SET LOCAL session_replication_role = replica; `+r.emptying)
	return err
}

func (r *reusable) close() {
	for _, db := range r.pools {
		if db != nil {
			db.Close()
		}
	}
	r.admin.Close(context.Background())
}

func (s *server) takeReusable(t testing.TB) (*reusable, error) {
	t.Helper()
	s.mu.Lock()
	if last := len(s.unused) - 1; last >= 0 {
		defer s.mu.Unlock()
		r := s.unused[last]
		s.unused = s.unused[:last]
		return r, nil
	}
	s.mu.Unlock()

	r := &reusable{name: s.newDatabase(t, true)}
	var err error
	if r.admin, err = pgx.Connect(context.Background(), withDatabase(s.url, r.name)); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.emptying == "" {
		s.emptying, err = writeEmptying(context.Background(), r.admin)
	}
	r.emptying = s.emptying
	return r, errors.Join(err, r.admin.QueryRow(context.Background(), catalogDigest).Scan(&r.catalog))
}

func (s *server) giveBack(r *reusable, isReady bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if isReady {
		s.unused = append(s.unused, r)
		return
	}
	r.close()
	_ = s.drop(r.name) // The next run drops what is left.
}
