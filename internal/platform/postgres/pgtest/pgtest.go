// Package pgtest gives each test a database of its own, copied from a migrated
// template. The databases live in one cluster that all packages' tests share,
// or on the server that TEST_DATABASE_URL names.
package pgtest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/local"
)

// Timeout suits postgres.Options in a test on a busy machine.
const Timeout = 2 * time.Minute

// sideBySide is the default for -parallel. A test spends much of its time waiting, so more
// can run at once than there are cores. The cluster's limit of connections is sized for it.
const sideBySide = "8"

var (
	quick   = &server{provide: joinShared}
	durable = &server{provide: startDurable}
	// inMain shows that someone will stop the servers.
	inMain bool
)

// Main is the body of a TestMain. It runs the tests, removes their databases,
// and fails if a goroutine is left running.
func Main(m *testing.M, leaks ...goleak.Option) {
	if dir := os.Getenv(keeperVariable); dir != "" {
		if err := keep(dir); err != nil {
			fmt.Println(err)
		}
		os.Exit(0)
	}
	_ = flag.Set("test.parallel", sideBySide) // The command line is parsed afterwards.
	debug.SetGCPercent(400)                   // Tests have memory to spare, and no CPU.
	inMain = true
	status := m.Run()
	quick.close()
	durable.close()
	if status == 0 {
		if err := goleak.Find(leaks...); err != nil {
			fmt.Fprintln(os.Stderr, err)
			status = 1
		}
	}
	os.Exit(status)
}

// URL returns a fresh, migrated database that lasts as long as the test.
func URL(t testing.TB) string { return quick.database(t, true) }

// EmptyURL is like URL, but the database has not been migrated.
func EmptyURL(t testing.TB) string { return quick.database(t, false) }

// DurableURL is like URL, but commits wait for the disk, as benchmarks need.
func DurableURL(t testing.TB) string { return durable.database(t, true) }

// New returns a pool on a borrowed database.
func New(t testing.TB) *postgres.DB { return Borrow(t).Pool() }

// Open returns a pool on url that is closed when the test ends.
func Open(t testing.TB, url string) *postgres.DB {
	t.Helper()
	db := open(t, url, postgres.DefaultPoolSize)
	t.Cleanup(db.Close)
	return db
}

func open(t testing.TB, url string, size int) *postgres.DB {
	t.Helper()
	db, err := postgres.Open(context.Background(), url, postgres.Options{PoolSize: size, Timeout: Timeout})
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// Cluster returns a cluster for this test alone, to crash or freeze by its PID.
// It has fsync on and restarts by itself. Its database has not been migrated.
func Cluster(t testing.TB) *local.Cluster { return startCluster(t, false) }

// DisposableCluster is Cluster with fsync off, for a test that crashes nothing.
func DisposableCluster(t testing.TB) *local.Cluster { return startCluster(t, true) }

func startCluster(t testing.TB, isDisposable bool) *local.Cluster {
	t.Helper()
	cluster, err := local.Start(t.Context(), clusterConfig(DataDir(t), isDisposable))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	return cluster
}

// startDurable starts a cluster with fsync on, for this test binary alone.
func startDurable(ctx context.Context) (url string, stop func(), err error) {
	dir, remove, err := scratchDir()
	if err != nil {
		return "", nil, err
	}
	cluster, err := local.Start(ctx, clusterConfig(dir, false))
	if err != nil {
		remove()
		return "", nil, err
	}
	return cluster.URL(), func() { cluster.Close(); remove() }, nil
}

// DataDir returns an empty data directory. Unlike t.TempDir it is removed, and
// its cluster stopped, even if the test binary is killed.
func DataDir(t testing.TB) string {
	t.Helper()
	dir, remove, err := scratchDir()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(remove)
	return dir
}

// Eventually waits until done reports true, and fails the test after Timeout.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// clusterConfig honours the variables that serve does.
func clusterConfig(dir string, disposable bool) local.Config {
	return local.Config{
		Dir:         dir,
		BinDir:      os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"),
		DownloadURL: os.Getenv("MASTERMIND_POSTGRES_DOWNLOAD_URL"),
		Disposable:  disposable,
	}
}
