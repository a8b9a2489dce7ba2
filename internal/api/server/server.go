// Package server carries the API over the network. Its three transports (HTTP,
// WebSocket, server-sent events) share one set of limits, errors and metrics.
//
// A transport decodes a request and hands it to prepare. Then call runs a query or a mutation,
// and subscribe begins a subscription.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/cors"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/mastermind/mastermind/internal/api/executor"
	"github.com/mastermind/mastermind/internal/api/limit"
	"github.com/mastermind/mastermind/internal/api/operation"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/identity/openid"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/rawio"
)

const (
	// Longer than load balancers keep an idle connection, so that they close it first.
	idleTimeout = 2 * time.Minute
	// Shorter than the 30 seconds after which most supervisors kill a process.
	drainTimeout = 20 * time.Second
)

// Config is what a Server needs. Schema, Accounts and Clock are required.
type Config struct {
	Schema *executor.Executor
	// PerResult prepares the context of each query, mutation and subscription
	// event. Whatever it adds, such as loaders, cannot go stale.
	PerResult func(context.Context) context.Context
	Accounts  *account.Service
	// Presence is told of players' connections and calls.
	Presence *presence.Tracker
	// Provider is nil unless players may sign in with an OpenID Connect provider.
	Provider *openid.Provider
	// WriteResults writes a group's results as CSV, or refuses a caller who does not lead it.
	WriteResults func(ctx context.Context, groupID, callerID uuid.UUID, w io.Writer) error
	// Web serves every path that is not the API's.
	Web http.Handler
	// Ready returns an error while the node cannot do its work.
	Ready   func(context.Context) error
	Clock   *clock.Clock
	Logger  *slog.Logger
	Metrics prometheus.Registerer
	// Traces is nil unless operations are traced.
	Traces trace.TracerProvider

	// IsMembersOnly lets callers who are not members use only the schema's @open fields.
	IsMembersOnly bool
	// PublicURL is the origin at which players reach the site, or "" if that is not known.
	PublicURL string
	// AllowedOrigins may call from a browser, beside the server's own and those on
	// localhost. An entry may hold one * as a wildcard.
	AllowedOrigins []string
	// TrustedProxies are the addresses and ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	// NoRateLimit lifts the rate limits and the caps for each address.
	NoRateLimit bool
	// DrainDelay is how long the node goes on serving after /readyz begins to fail,
	// for a load balancer to notice.
	DrainDelay time.Duration
	Limits     Limits
}

// Server serves one schema on one listener.
type Server struct {
	config   Config
	limits   Limits
	logger   *slog.Logger
	metrics  *metrics
	tracer   trace.Tracer
	preparer *operation.Preparer
	origins  *cors.Cors
	proxies  limit.Proxies
	// returnOrigins are those at which a sign-in with the provider may end.
	returnOrigins *cors.Cors

	rates             *limit.Rates
	turns             *limit.Turns
	meters            *limit.Meters
	connectionQuota   *limit.Quota
	subscriptionQuota *limit.Quota
	results           *resultCache
	inFlight          atomic.Int64
	renderSlots       slots
	arrivalSlots      slots

	connections *connections
	sockets     sync.WaitGroup
	draining    atomic.Bool

	readiness singleflight.Group
	outageLog rate.Sometimes
	originLog rate.Sometimes
}

// New checks a configuration and returns its server.
func New(config Config) (*Server, error) {
	if config.Schema == nil || config.Accounts == nil || config.Clock == nil {
		return nil, errors.New("a server needs a schema, accounts and a clock")
	}
	if err := checkRates(config.Schema.Directives); err != nil {
		return nil, err
	}
	origins, err := newOrigins(withLocalhost(config.AllowedOrigins))
	if err != nil {
		return nil, err
	}
	returnOrigins, err := newReturnOrigins(config.AllowedOrigins, config.PublicURL)
	if err != nil {
		return nil, err
	}
	proxies, err := limit.ParseProxies(config.TrustedProxies)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:        config,
		limits:        config.Limits.withDefaults(),
		logger:        cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		preparer:      operation.NewPreparer(config.Schema.Directives),
		origins:       origins,
		returnOrigins: returnOrigins,
		proxies:       proxies,
		results:       newResultCache(),
		renderSlots:   make(slots, halfOfTheCores()),
		arrivalSlots:  make(slots, arrivals),
		outageLog:     rate.Sometimes{Interval: 10 * time.Second},
		originLog:     rate.Sometimes{First: 10, Interval: time.Minute},
	}
	if config.Traces != nil {
		s.tracer = config.Traces.Tracer(tracerName)
	}
	if config.NoRateLimit {
		s.limits.ConnectionsPerAddress, s.limits.SubscriptionsPerAddress = math.MaxInt, math.MaxInt
	} else {
		s.rates, s.meters = limit.NewRates(config.Clock, s.limits.AddressScale), limit.NewMeters(config.Clock)
		s.turns = limit.NewTurns(limit.Scaled(readsAtOnce, s.limits.AddressScale))
	}
	s.connectionQuota = limit.NewQuota("sockets and streams", s.limits.Connections, s.limits.ConnectionsPerAddress)
	s.subscriptionQuota = limit.NewQuota("subscriptions", s.limits.Subscriptions, s.limits.SubscriptionsPerAddress)
	s.connections = newConnections(config.Accounts, cmp.Or(config.Presence, &presence.Tracker{}), s.limits.Heartbeat)
	s.metrics = newMetrics(config.Metrics, &s.inFlight)
	s.metrics.addSeries(config.Schema.Schema())
	return s, nil
}

// Serve answers requests until ctx ends. Then it drains: calls in flight finish,
// and sockets and streams end in the way that makes their clients reconnect.
// It may be called once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s.routes(),
		ErrorLog:          slog.NewLogLogger(s.logger.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    operation.MaxRequestBytes + 16<<10,
		ReadHeaderTimeout: s.limits.PeerTimeout,
		ReadTimeout:       2 * s.limits.PeerTimeout,
		WriteTimeout:      passwordTimeout + s.limits.CallTimeout + 3*s.limits.PeerTimeout,
		IdleTimeout:       idleTimeout,
		ConnState:         s.capPeers(),
	}
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(s.connections.run)
	stopped := make(chan error, 1)
	background.Go(func() { stopped <- web.Serve(rawio.Listener{Listener: listener}) })

	var err error
	select {
	case cause := <-stopped:
		err = fmt.Errorf("serve HTTP: %w", cause)
	case <-ctx.Done():
		s.draining.Store(true)
		time.Sleep(s.config.DrainDelay)
	}

	s.connections.endAll()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if web.Shutdown(deadline) != nil {
		s.logger.Warn("cutting off requests that outlasted the drain")
		web.Close()
	}
	s.sockets.Wait() // Shutdown knows nothing of hijacked connections.
	return err
}
