package live

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// maxPayload stays under PostgreSQL's 7,999 bytes.
	maxPayload = 7900
	// maxNotifiedChange fits a payload in base64, beside the names of its node and topic.
	maxNotifiedChange = 5700
	// maxPause bounds how long a busy node gathers topics between notifications.
	maxPause   = 20 * time.Millisecond
	quietLimit = 10 * time.Second
)

// A payload is the site's name, the sender's name and then words, with spaces between. A word is a
// topic that has changed, or one of these.
const (
	helloWord    = "?" // The sender has begun to listen, and asks what the others watch.
	pingWord     = "!" // The sender checks that it hears.
	watchPrefix  = "+" // The sender watches the topic that follows.
	changeJoiner = "=" // It stands between a topic and its change, which is in base64.
)

// notifier is the carrier that uses PostgreSQL's NOTIFY. Every node hears every message, and each
// costs the database a statement. So nodes tell each other what they watch, and send nothing else.
type notifier struct {
	interest
	hub *Hub
	// node marks this node's own notifications, which it has already acted on.
	node string
	// site keeps apart the sites in one database, whose channels are the same for all schemas. It is
	// nil until the database has answered.
	site atomic.Pointer[string]
	// listener is nil until a connection has proved that it hears.
	listener atomic.Pointer[listener]
}

func newNotifier(hub *Hub) *notifier {
	return &notifier{interest: interest{watchedAt: map[string]time.Time{}}, hub: hub, node: rand.Text()}
}

// send follows the commits, because NOTIFY inside a transaction makes all commits take turns.
func (n *notifier) send(ctx context.Context, b batch) error {
	var words []string
	for topic, changes := range b.changes {
		words = append(words, changeWords(topic, changes)...)
	}
	isAlone := n.isAlone()
	for topic, isWatched := range b.watches {
		if isWatched && !isAlone {
			words = append(words, watchPrefix+topic)
		}
	}
	// Even an empty renewal tells the others that they are not alone.
	if len(words) == 0 && !b.isRenewal {
		return nil
	}
	var err error
	if l := n.listener.Load(); l == nil {
		err = n.notify(ctx, n.hub.db, words...)
	} else {
		// A notification wakes every listening connection but the one that sends it.
		err = l.borrow(func(conn postgres.Querier) error { return n.notify(ctx, conn, words...) })
	}
	// One move changes two topics at most, so it causes no pause. Under load, the pause
	// lets many moves share a notification.
	clock.Sleep(ctx, min(time.Duration(len(b.changes)-2)*time.Millisecond, maxPause))
	return err
}

func changeWords(topic string, changes [][]byte) []string {
	words := make([]string, len(changes))
	for i, change := range changes {
		if change == nil || len(change) > maxNotifiedChange {
			return []string{topic}
		}
		words[i] = topic + changeJoiner + base64.RawStdEncoding.EncodeToString(change)
	}
	return words
}

// notify sends words in one statement, and in order.
func (n *notifier) notify(ctx context.Context, q postgres.Querier, words ...string) error {
	site := n.site.Load()
	if site == nil {
		return errNotListening
	}
	var payloads []string
	head := *site + " " + n.node
	payload := []byte(head)
	for _, word := range words {
		if len(payload)+len(word) > maxPayload {
			payloads, payload = append(payloads, string(payload)), payload[:len(head)]
		}
		payload = append(append(payload, ' '), word...)
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if len(payloads) == 0 { // Most batches fit one payload, and need no array.
		_, err := q.Exec(ctx, `SELECT pg_notify('mastermind', $1)`, string(payload))
		return err
	}
	_, err := q.Exec(ctx, `SELECT pg_notify('mastermind', payload) FROM unnest($1::text[]) payload`,
		append(payloads, string(payload)))
	return err
}

func (n *notifier) run(ctx context.Context) { n.hub.keepListening(ctx, n.listen) }

// listen returns when its connection fails.
func (n *notifier) listen(ctx context.Context) error {
	var site string
	if err := n.hub.db.QueryRow(ctx, `SELECT hashtext(coalesce(current_schema(), ''))::text`).Scan(&site); err != nil {
		return err
	}
	n.site.Store(&site)
	conn, err := n.hub.db.Connect(ctx)
	if err != nil {
		return err
	}
	setUp, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	defer conn.Close(setUp)
	l, err := startListening(setUp, conn)
	if err != nil {
		return err
	}
	defer l.stop()
	if err := n.ping(ctx, l, helloWord); err != nil {
		return err
	}
	n.listener.Store(l)
	defer n.listener.Store(nil)
	n.setListening(true)
	defer n.setListening(false)
	// A failover always breaks this connection.
	n.hub.reset()
	n.hub.connected()
	for renewedAt := time.Now(); ; {
		_, err := n.await(ctx, l)
		isRenewalDue := time.Since(renewedAt) > renewInterval
		if errors.Is(err, errDeaf) || (err == nil && isRenewalDue) {
			err = n.ping(ctx, l, pingWord)
		}
		if err != nil {
			return err
		}
		if isRenewalDue {
			renewedAt = time.Now()
			n.forgetOld()
			n.hub.outbox.renew()
		}
	}
}

// ping proves that l hears the pool's server. A half-open connection, or one through a pooler in
// transaction mode, accepts LISTEN and then stays silent. One to a former primary hears only itself.
func (n *notifier) ping(ctx context.Context, l *listener, word string) error {
	if err := n.notify(ctx, n.hub.db, word); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, quietLimit, errDeaf)
	defer cancel()
	for {
		if payloads, err := n.await(ctx, l); err != nil || slices.Contains(payloads, *n.site.Load()+" "+n.node+" "+word) {
			return err
		}
	}
}

// await acts on the next notifications and returns them, or errDeaf after a long silence.
func (n *notifier) await(ctx context.Context, l *listener) ([]string, error) {
	payloads, err := l.next(ctx)
	for _, payload := range payloads {
		if site, message, _ := strings.Cut(payload, " "); site == *n.site.Load() {
			n.hear(message)
		}
	}
	return payloads, err
}

func (n *notifier) hear(payload string) {
	node, words, _ := strings.Cut(payload, " ")
	if node == n.node {
		return
	}
	var watched []string
	for word := range strings.FieldsSeq(words) {
		if topic, isWatch := strings.CutPrefix(word, watchPrefix); isWatch {
			watched = append(watched, strings.Clone(topic)) // A substring would keep the whole payload.
			continue
		}
		topic, encoded, _ := strings.Cut(word, changeJoiner)
		change, err := base64.RawStdEncoding.DecodeString(encoded)
		if err != nil {
			change = nil
		}
		n.hub.hear(topic, change)
	}
	// A node that was alone has not said what it watches.
	if wasAlone := n.heard(watched); wasAlone || words == helloWord {
		n.hub.outbox.renew()
	}
}
