package command

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"golang.org/x/sync/errgroup"

	"github.com/mastermind/mastermind/internal/api/server"
	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/app/tracing"
	"github.com/mastermind/mastermind/internal/community/chat"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/ranking/calendar"
)

const defaultAddr = "127.0.0.1:8080"

type serveCmd struct {
	Addr                     string        `group:"Network" placeholder:"HOST:PORT" help:"Where to listen (default: 127.0.0.1:8080, or all interfaces when PORT is set)."`
	MetricsAddr              string        `group:"Network" placeholder:"HOST:PORT" help:"Where to serve Prometheus metrics and pprof. Keep it private."`
	AllowedOrigins           []string      `group:"Network" placeholder:"ORIGIN" help:"Origins whose pages may call the API, besides localhost and the server's own."`
	TrustedProxies           []string      `group:"Network" placeholder:"CIDR" help:"Addresses and ranges whose X-Forwarded-For is believed."`
	MaxConnections           int           `group:"Network" placeholder:"N" help:"The most WebSockets and event streams at once (default: see docs/limits.md)."`
	MaxConnectionsPerAddress int           `group:"Network" placeholder:"N" help:"The same, for one client address."`
	AddressScale             float64       `group:"Network" default:"1" placeholder:"FACTOR" help:"Multiply every limit of one client address. At 1, a school of 600 fits behind an address."`
	NoRateLimit              bool          `group:"Network" help:"Lift the rate limits and the caps for each address, for tests and benchmarks."`
	DrainDelay               time.Duration `group:"Network" default:"0s" help:"How long to go on serving after SIGTERM with /readyz failing, for a load balancer to notice."`

	BcryptCost     int           `group:"Accounts" default:"12" help:"The cost of hashing a password."`
	AccessTokenTTL time.Duration `group:"Accounts" default:"15m" help:"How long an access token lasts."`
	SigningKey     string        `group:"Accounts" placeholder:"KEY" help:"At least 32 secret bytes that sign tokens, the same on every node (default: a key kept in the database)."`

	ChatRetention    time.Duration `group:"Play" default:"720h" help:"How long chat messages are kept."`
	TimeZone         string        `group:"Play" placeholder:"ZONE" help:"Whose midnight turns dailies and leaderboards, such as Europe/Berlin. It is stored for all nodes (default: the stored zone, at first UTC)."`
	RandomOrgContact string        `group:"Play" placeholder:"EMAIL" help:"Draw Mastermind codes from Random.org, which asks for an address to write to."`

	siteFlags
	identityFlags
	webhookFlags
	databaseFlags
	natsFlags

	added node.Added
	// config is what the flags say, once Validate has passed.
	config node.Config
}

// Validate is called by kong, before anything starts.
func (c *serveCmd) Validate() (err error) {
	c.config = c.settings()
	for _, configure := range []func(*node.Config) error{c.configure, c.configureIdentity, c.configureWebhook, c.configureNATS} {
		if err := configure(&c.config); err != nil {
			return err
		}
	}
	if strings.TrimSpace(c.TimeZone) != "" {
		if c.config.Site.TimeZone, err = calendar.ParseZone(c.TimeZone); err != nil {
			return fmt.Errorf("--time-zone: %w", err)
		}
	}
	switch {
	case c.ChatRetention <= 0:
		return errors.New("--chat-retention must be above zero")
	case c.MaxConnections < 0 || c.MaxConnectionsPerAddress < 0 || c.DrainDelay < 0:
		return errors.New("--max-connections, --max-connections-per-address and --drain-delay cannot be negative")
	case !(c.AddressScale >= 0.1 && c.AddressScale <= 1000): // NaN too.
		return errors.New("--address-scale must be from 0.1 to 1000")
	case c.RandomOrgContact != "":
		return entropy.CheckContact(c.RandomOrgContact)
	}
	return nil
}

func (c *serveCmd) Run(ctx context.Context, out *console) error {
	tuneRuntime()
	// Listen first, so that a port in use is reported without starting the database.
	listener, err := net.Listen("tcp", c.address())
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	var metricsListener net.Listener
	if c.MetricsAddr != "" {
		if metricsListener, err = net.Listen("tcp", c.MetricsAddr); err != nil {
			return fmt.Errorf("--metrics-addr: %w", err)
		}
		defer metricsListener.Close()
	}

	db, closeDB, err := c.openForServer(ctx, out.Logger)
	if err != nil {
		return err
	}
	defer closeDB()
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	db.RegisterMetrics(metrics)
	config := c.config
	config.Server.Limits.Connections = fitConnections(c.MaxConnections, openFileLimit(), out.Logger)
	traces, flushTraces := tracing.Start(ctx, out.Logger)
	defer flushTraces()
	config.Server.Traces = traces
	config.DB, config.Clock, config.Logger, config.Metrics = db, clock.System(), out.Logger, metrics
	n, err := node.New(ctx, config)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return n.Serve(ctx, listener) })
	group.Go(func() error { return db.WatchSchema(ctx) })
	printAddresses(out.Stdout, listener, config.Site.PublicURL)
	for _, page := range c.added.Pages {
		fmt.Fprintf(out.Stdout, "  Game        %s%s\n", urlOf(listener), page.Address)
	}
	if metricsListener != nil {
		group.Go(func() error { return server.ServeMetrics(ctx, metricsListener, metrics) })
		fmt.Fprintf(out.Stdout, "  Metrics     %s/metrics\n", urlOf(metricsListener))
	}
	return group.Wait()
}

func (c *serveCmd) settings() node.Config {
	return node.Config{
		Added:    c.added,
		Accounts: account.Config{SigningKey: []byte(c.SigningKey), BcryptCost: c.BcryptCost, AccessTokenTTL: c.AccessTokenTTL},
		Chat:     chat.Config{Retention: c.ChatRetention},
		Entropy:  entropy.Config{Contact: c.RandomOrgContact},
		Server: server.Config{
			AllowedOrigins: c.AllowedOrigins,
			TrustedProxies: c.TrustedProxies,
			NoRateLimit:    c.NoRateLimit,
			DrainDelay:     c.DrainDelay,
			Limits: server.Limits{
				Connections: c.MaxConnections, ConnectionsPerAddress: c.MaxConnectionsPerAddress, AddressScale: c.AddressScale,
			},
		},
	}
}

func (c *serveCmd) address() string {
	if addr := strings.TrimSpace(c.Addr); addr != "" {
		return addr
	}
	if port := strings.TrimSpace(os.Getenv("PORT")); port != "" {
		return ":" + port
	}
	return defaultAddr
}
