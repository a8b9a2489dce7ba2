package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/rawio"
)

const (
	// A server is given up after three of natsPingInterval without an answer, or after natsTimeout
	// in which it takes no bytes.
	natsPingInterval = time.Second
	natsTimeout      = 2 * time.Second
	// maxUnheard is how many messages may wait for the feeds. The library drops any more.
	maxUnheard = 16 << 10
)

// siteQuery names the running database, for a subject. No stored value could: a restored copy of
// a site would have it too. The name also changes with each restart and each failover.
const siteQuery = `
	SELECT left(encode(sha256(convert_to(concat_ws(' ',
		extract(epoch FROM pg_postmaster_start_time()), current_database(), current_schema()), 'UTF8')), 'hex'), 16)`

// natsCarrier is the carrier that uses core NATS. A topic is the subject mastermind.SITE.FEED.KEY,
// so NATS routes by interest, and the database carries nothing. A message's body is the change.
type natsCarrier struct {
	hub      *Hub
	settings *NATS
	// site is the last answer to siteQuery, and moved signals a new one.
	site    atomic.Pointer[string]
	moved   chan struct{}
	session atomic.Pointer[natsSession]
}

// natsSession is a connection for one site. It lasts through the library's own reconnections.
type natsSession struct {
	conn    *nats.Conn
	prefix  string
	unheard chan *nats.Msg
	// subscriptions is by topic. Only send uses it.
	subscriptions map[string]*nats.Subscription
}

func newNATSCarrier(hub *Hub, settings *NATS) *natsCarrier {
	return &natsCarrier{hub: hub, settings: settings, moved: make(chan struct{}, 1)}
}

func (*natsCarrier) isAlone() bool { return false }

func (*natsCarrier) isWanted(string) bool { return true }

// send may wait for natsTimeout if the server is frozen. While there is none, it drops changes.
func (c *natsCarrier) send(_ context.Context, b batch) (err error) {
	s := c.session.Load()
	if s == nil {
		return nil // The next session renews the watches.
	}
	for topic, isWatched := range b.watches {
		err = cmp.Or(err, s.watch(topic, isWatched))
	}
	for topic, changes := range b.changes {
		for _, change := range changes {
			failure := s.conn.Publish(s.subject(topic), change)
			if errors.Is(failure, nats.ErrMaxPayload) {
				failure = s.conn.Publish(s.subject(topic), nil)
			}
			if !errors.Is(failure, nats.ErrReconnectBufExceeded) {
				err = cmp.Or(err, failure)
			}
		}
	}
	return err
}

func (s *natsSession) subject(topic string) string {
	return s.prefix + strings.Replace(topic, ":", ".", 1)
}

func (s *natsSession) topic(subject string) string {
	return strings.Replace(strings.TrimPrefix(subject, s.prefix), ".", ":", 1)
}

func (s *natsSession) watch(topic string, isWatched bool) (err error) {
	switch subscription := s.subscriptions[topic]; {
	case isWatched && subscription == nil:
		// One channel for all keeps the order, and saves a goroutine for each topic.
		s.subscriptions[topic], err = s.conn.ChanSubscribe(s.subject(topic), s.unheard)
	case !isWatched && subscription != nil:
		delete(s.subscriptions, topic)
		err = subscription.Unsubscribe()
	}
	return err
}

func (c *natsCarrier) run(ctx context.Context) {
	var follower sync.WaitGroup
	defer follower.Wait()
	follower.Go(func() { c.followSite(ctx) })
	select {
	case <-ctx.Done():
	case <-c.moved:
		c.hub.keepListening(ctx, c.listen)
	}
}

// followSite notices a failover, whether or not NATS is there.
func (c *natsCarrier) followSite(ctx context.Context) {
	for isRunning := true; isRunning; isRunning = clock.Sleep(ctx, clock.UntilBeat(time.Now(), pollInterval)) {
		var site string
		endTurn := c.hub.db.TurnToPoll()
		err := c.hub.db.QueryRow(ctx, siteQuery).Scan(&site)
		if endTurn(); err != nil {
			c.hub.logger.Debug("site not named", "error", err)
		} else if last := c.site.Swap(&site); last == nil || *last != site {
			c.hub.reset()
			signal(c.moved)
		}
	}
}

// listen returns nil when the site has a new name, and an error if the library has given up.
func (c *natsCarrier) listen(ctx context.Context) error {
	closed := make(chan struct{})
	conn, err := c.connect(func() { close(closed) })
	if err != nil {
		return fmt.Errorf("connect to NATS: %w", err)
	}
	defer conn.Close()
	s := &natsSession{
		conn: conn, prefix: "mastermind." + *c.site.Load() + ".",
		unheard: make(chan *nats.Msg, maxUnheard), subscriptions: map[string]*nats.Subscription{},
	}
	c.session.Store(s)
	defer c.session.Store(nil)
	c.hub.connected()
	for {
		select {
		case message := <-s.unheard:
			c.hub.hear(s.topic(message.Subject), message.Data)
		case <-closed:
			return fmt.Errorf("lost NATS: %w", cmp.Or(conn.LastError(), nats.ErrConnectionClosed))
		case <-c.moved:
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *natsCarrier) connect(onClose func()) (*nats.Conn, error) {
	var warnedAt time.Time // The library calls its handlers from one goroutine.
	return nats.Connect(c.settings.urls, append([]nats.Option{
		nats.Name("mastermind"), nats.NoEcho(), nats.SetCustomDialer(natsDialer{}),
		nats.Timeout(natsTimeout), nats.PingInterval(natsPingInterval),
		nats.FlusherTimeout(natsTimeout), nats.ReconnectOnFlusherError(),
		nats.MaxReconnects(-1), nats.ReconnectWait(reconnectDelay), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // The poll would overtake a change that was kept for later.
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			c.hub.disconnected(fmt.Errorf("lost NATS: %w", cmp.Or(err, nats.ErrConnectionClosed)))
		}),
		nats.ReconnectHandler(func(*nats.Conn) { c.hub.connected() }),
		nats.ClosedHandler(func(*nats.Conn) { onClose() }),
		// A missing permission is reported for every message.
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if time.Since(warnedAt) > time.Minute {
				warnedAt = time.Now()
				c.hub.logger.Warn("NATS reports an error: updates may be a second late", "error", err)
			}
		}),
	}, c.settings.options...)...)
}

// natsDialer can use rawio, because the library writes only under its lock.
type natsDialer struct{}

func (natsDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, natsTimeout)
	return rawio.Wrap(conn), err
}
