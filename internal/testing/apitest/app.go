// Package apitest runs whole nodes on a real database and a clock that stands
// still, and talks to them as a client would. Most of the project's tests are
// here.
package apitest

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/crypto/bcrypt"

	"github.com/mastermind/mastermind/internal/api/server"
	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/chat"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/platform/uptime"
)

// Patience is how long a test waits for something that should happen at once.
const Patience = 45 * time.Second

// App is a database, a clock and the nodes that share them. It embeds its first
// node.
type App struct {
	*Node
	Clock       *clock.Clock
	DatabaseURL string
	// DB is a pool of the test's own, which outlives the nodes.
	DB *postgres.DB

	t       testing.TB
	options []Option
	// newPool returns a pool that lasts as long as the test.
	newPool func() *postgres.DB
}

// Node is a running server.
type Node struct {
	*node.Node
	// URL has no path.
	URL     string
	Metrics *prometheus.Registry
	// Stop drains the node. It may be called twice.
	Stop func()

	t   testing.TB
	log logBuffer
}

// Option changes a node's configuration. By default there is no rate limit,
// passwords are cheap, access tokens outlast any move of the clock, nobody becomes
// away, no pause is an outage, and a socket that is not being read gets no ping.
type Option func(*node.Config)

// New starts a node on an empty database, with a small pool. The options apply to every node.
func New(t testing.TB, options ...Option) *App {
	t.Helper()
	borrowed := pgtest.Borrow(t)
	return newApp(t, borrowed.URL, borrowed.Pool, options)
}

// NewWithFullPools is New on a database that is made for this test. It is for a test of locks or crowds,
// whose nodes need pools of the default size, and for one that changes the catalog or adds thousands of rows.
func NewWithFullPools(t testing.TB, options ...Option) *App {
	t.Helper()
	return NewOn(t, pgtest.URL(t), options...)
}

// NewOn is New on a given database, which is migrated.
func NewOn(t testing.TB, databaseURL string, options ...Option) *App {
	t.Helper()
	return newApp(t, databaseURL, func() *postgres.DB { return pgtest.Open(t, databaseURL) }, options)
}

func newApp(t testing.TB, databaseURL string, newPool func() *postgres.DB, options []Option) *App {
	t.Helper()
	a := &App{
		Clock:       clock.Stopped(time.Date(2026, 1, 31, 9, 30, 0, 0, time.UTC)),
		DatabaseURL: databaseURL,
		DB:          newPool(),
		t:           t,
		options:     options,
		newPool:     newPool,
	}
	a.Node = a.AddNode()
	return a
}

// AddNode starts another node, with a pool of its own unless an option sets one.
func (a *App) AddNode(options ...Option) *Node {
	t := a.t
	t.Helper()
	n := &Node{Metrics: prometheus.NewRegistry(), t: t}
	config := node.Config{
		Clock:        a.Clock,
		Logger:       slog.New(slog.NewTextHandler(&n.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Metrics:      n.Metrics,
		PollInterval: 300 * time.Millisecond,
		Accounts:     account.Config{BcryptCost: bcrypt.MinCost, AccessTokenTTL: 80 * 24 * time.Hour},
		Chat:         chat.Config{Retention: chat.DefaultRetention},
		Presence:     presence.Config{Grace: time.Hour, WriteInterval: 50 * time.Millisecond},
		Server:       server.Config{NoRateLimit: true, Limits: server.Limits{CallTimeout: Patience, Heartbeat: time.Hour}},
		Uptime:       uptime.Config{Threshold: time.Hour},
	}
	for _, option := range append(a.options[:len(a.options):len(a.options)], options...) {
		option(&config)
	}
	if config.DB == nil {
		config.DB = a.newPool()
	} else {
		t.Cleanup(config.DB.Close)
	}
	var err error
	if n.Node, err = node.New(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	if a.Node == nil {
		a.claimRareChores(n)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	n.URL = "http://" + listener.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- n.Serve(ctx, listener) }()
	n.Stop = sync.OnceFunc(func() {
		httpClient.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Errorf("serving: %v", err)
		}
	})
	t.Cleanup(func() {
		n.Stop()
		if t.Failed() {
			t.Logf("warnings and errors of %s:\n%s", n.URL, n.log.problems())
		}
	})
	return n
}

// claimRareChores stands for their first run, on the empty database. That would
// otherwise come at some point in the test, and race with what it does.
func (a *App) claimRareChores(n *Node) {
	var names []string
	for _, c := range n.Chores {
		if c.IsShared && c.IsNeeded == nil && c.Every >= 10*time.Second {
			names = append(names, c.Name)
		}
	}
	const claim = `INSERT INTO chores (name, started_at) SELECT unnest($1::text[]), now() ON CONFLICT DO NOTHING`
	if _, err := n.DB.Exec(a.t.Context(), claim, names); err != nil {
		a.t.Fatal(err)
	}
}

// IsReady reports whether the node's /readyz passes.
func (n *Node) IsReady() bool {
	n.t.Helper()
	reply, err := httpClient.Get(n.URL + "/readyz")
	if err != nil {
		n.t.Fatal(err)
	}
	reply.Body.Close()
	return reply.StatusCode == http.StatusOK
}

// Log returns all that the node has logged, at every level.
func (n *Node) Log() string {
	n.log.mu.Lock()
	defer n.log.mu.Unlock()
	return n.log.text.String()
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) problems() (found []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for line := range bytes.Lines(b.text.Bytes()) {
		if bytes.Contains(line, []byte("level=WARN")) || bytes.Contains(line, []byte("level=ERROR")) {
			found = append(found, line...)
		}
	}
	return found
}

// Eventually waits for background work to make a condition true.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// AtOnce runs work n times, as nearly together as it can, and returns the
// results in order. The work must not call t.Fatal: use Client.Try.
func AtOnce[T any](n int, work func(i int) T) []T {
	results := make([]T, n)
	start := make(chan struct{})
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			<-start
			results[i] = work(i)
		})
	}
	close(start)
	group.Wait()
	return results
}
