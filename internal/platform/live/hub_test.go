package live

import (
	"bytes"
	"context"
	"encoding/binary"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// rows stands for a site's tables: each topic's value is a count of its changes.
type rows struct {
	mu     sync.Mutex
	values map[uuid.UUID]int
}

func newRows() *rows { return &rows{values: map[uuid.UUID]int{}} }

func (r *rows) read(_ context.Context, keys []uuid.UUID) (map[uuid.UUID]int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	values := map[uuid.UUID]int{}
	for _, key := range keys {
		values[key] = r.values[key]
	}
	return values, nil
}

func (r *rows) raise(key uuid.UUID) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.values[key]++
	return r.values[key]
}

// testNode is a hub whose feed never polls or compares, so that a lost notification shows.
type testNode struct {
	*Feed[uuid.UUID, int]
	t                      *testing.T
	rows                   *rows
	reads, resets, encodes atomic.Int64

	mu sync.Mutex
	// heard has each change that came from another node, as its count.
	heard map[uuid.UUID][]int
	log   bytes.Buffer
}

func startNode(t *testing.T, r *rows, db *postgres.DB, nats *NATS) *testNode {
	n := &testNode{t: t, rows: r, heard: map[uuid.UUID][]int{}}
	hub := NewHub(db, nats, slog.New(slog.NewTextHandler(n, &slog.HandlerOptions{Level: slog.LevelDebug})))
	n.Feed = NewFeed(hub, Source[uuid.UUID, int]{
		Name:  "count",
		First: r.read,
		Read: func(ctx context.Context, keys []uuid.UUID) (map[uuid.UUID]int, error) {
			n.reads.Add(1)
			return r.read(ctx, keys)
		},
		Apply: func(last int, change []byte) (int, bool) {
			key, next := uuid.UUID(change), int(binary.BigEndian.Uint32(change[16:]))
			n.mu.Lock()
			defer n.mu.Unlock()
			n.heard[key] = append(n.heard[key], next)
			return next, next <= last+1
		},
		Version:  func(value int) int { return value },
		Versions: func(context.Context, []uuid.UUID) (map[uuid.UUID]int, error) { return nil, context.Canceled },
		Missed:   func() { n.resets.Add(1) },
	})
	background(t, hub.Run)
	return n
}

func (n *testNode) Write(line []byte) (int, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.log.Write(line)
}

func (n *testNode) logged(text string) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return strings.Count(n.log.String(), text)
}

func (n *testNode) changesOf(key uuid.UUID) []int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.heard[key])
}

// change commits a change, which is sent with so many bytes of padding.
func (n *testNode) change(key uuid.UUID, padding int) int {
	next := n.rows.raise(key)
	n.Patch(key, func(int) (int, bool) { return next, true }, func() []byte {
		n.encodes.Add(1)
		return append(binary.BigEndian.AppendUint32(slices.Clone(key[:]), uint32(next)), make([]byte, padding)...)
	})
	return next
}

func awaitValue(t *testing.T, values <-chan int, want int) {
	t.Helper()
	for patience := time.After(pgtest.Timeout); ; {
		select {
		case got := <-values:
			if got == want {
				return
			}
		case <-patience:
			t.Fatalf("%d never came", want)
		}
	}
}

// reaches waits until this node's notifications reach another. The sender then knows of all that
// the other watched before, and all that it sent before has arrived.
func (n *testNode) reaches(other *testNode) {
	n.t.Helper()
	key := uuid.New()
	values := subscribe(n.t, other.Feed, key)
	<-values
	pgtest.Eventually(n.t, "one node reaches another", func() bool {
		n.change(key, 0)
		return len(values) > 0
	})
}

// checkCarrier is what every carrier must do for nodes that have begun to listen.
func checkCarrier(t *testing.T, sender, receiver *testNode) {
	t.Helper()
	const topics, changes = 200, 5 // More than one NOTIFY holds.
	sender.reaches(receiver)
	watched := map[uuid.UUID]<-chan int{}
	for range topics {
		key := uuid.New()
		watched[key] = subscribe(t, receiver.Feed, key)
	}
	own := uuid.New()
	subscribe(t, sender.Feed, own)
	receiver.reaches(sender)
	sender.reaches(receiver)
	sender.change(own, 0)
	for range changes {
		for key := range watched {
			sender.change(key, 0)
		}
	}
	for key, values := range watched {
		awaitValue(t, values, changes)
		if heard := receiver.changesOf(key); !slices.Equal(heard, []int{1, 2, 3, 4, 5}) {
			t.Fatalf("a topic's changes came as %v", heard)
		}
	}
	if heard := sender.changesOf(own); len(heard) > 0 {
		t.Errorf("a node heard its own changes: %v", heard)
	}
	for key, values := range watched {
		for _, padding := range []int{maxNotifiedChange - 20, maxNotifiedChange, maxUnsent} {
			awaitValue(t, values, sender.change(key, padding))
		}
		if heard := receiver.changesOf(key); !slices.Contains(heard, changes+1) || slices.Contains(heard, changes+3) {
			t.Errorf("of large changes, these came without a read: %v", heard)
		}
		break
	}
}

func TestNotifyCarriesChangesInOrderAlsoAfterItsConnectionIsCut(t *testing.T) {
	t.Parallel()
	db, r := pgtest.Open(t, pgtest.URL(t)), newRows()
	sender, receiver := startNode(t, r, db, nil), startNode(t, r, db, nil)
	for connections := range int64(2) {
		pgtest.Eventually(t, "both listen", func() bool { return sender.resets.Load() > connections && receiver.resets.Load() > connections })
		checkCarrier(t, sender, receiver)
		if _, err := db.Exec(t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
			WHERE datname = current_database() AND application_name LIKE '% listener'`); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNotifyKeepsApartTwoSitesInOneDatabase(t *testing.T) {
	t.Parallel()
	url, r, key := pgtest.EmptyURL(t), newRows(), uuid.New()
	db, elsewhere := pgtest.Open(t, url), pgtest.Open(t, url+"&search_path=pg_catalog")
	sender, receiver := startNode(t, r, db, nil), startNode(t, r, db, nil)
	stranger, neighbour := startNode(t, r, elsewhere, nil), startNode(t, r, elsewhere, nil)
	pgtest.Eventually(t, "both listen", func() bool { return receiver.resets.Load() > 0 && stranger.resets.Load() > 0 })
	subscribe(t, stranger.Feed, key)
	subscribe(t, receiver.Feed, key)
	sender.reaches(receiver)
	sender.change(key, 0)
	sender.reaches(receiver)
	neighbour.reaches(stranger) // Every listener gets notifications in one order.
	if own, other := receiver.changesOf(key), stranger.changesOf(key); len(own) != 1 || len(other) != 0 {
		t.Errorf("the site heard %v, and the other site %v", own, other)
	}
}

func TestNotifySendsOneMessageForABatchAndNoneForWhatNoOtherNodeWatches(t *testing.T) {
	t.Parallel()
	db, r := pgtest.New(t), newRows()
	game, race, solo := uuid.New(), uuid.New(), uuid.New()
	receiver := startNode(t, r, db, nil)
	pgtest.Eventually(t, "a node knows that it is alone", receiver.hub.carrier.isAlone)
	subscribe(t, receiver.Feed, game)
	subscribe(t, receiver.Feed, race)
	sender := startNode(t, r, db, nil)
	subscribe(t, sender.Feed, solo)
	pgtest.Eventually(t, "a new node knows what the other watches", func() bool {
		return !sender.IsWatchedElsewhere(solo) && sender.IsWatchedElsewhere(game) && sender.IsWatchedElsewhere(race)
	})

	tap, err := db.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tap.Close(t.Context())
	if _, err := tap.Exec(t.Context(), `LISTEN mastermind`); err != nil {
		t.Fatal(err)
	}
	release := sender.hub.Gather()
	sender.change(game, 0)
	sender.change(solo, 0)
	time.Sleep(10 * time.Millisecond) // An early message would leave now.
	sender.change(race, 0)
	release()
	for {
		message, err := tap.WaitForNotification(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(message.Payload, changeJoiner) {
			continue
		}
		if has := func(key uuid.UUID) bool { return strings.Contains(message.Payload, key.String()+changeJoiner) }; !has(game) || !has(race) || has(solo) {
			t.Errorf("the first message with a change is %q", message.Payload)
		}
		break
	}
	if encodes := sender.encodes.Load(); encodes != 2 {
		t.Errorf("%d changes were encoded", encodes)
	}
}

func TestInterestRunsOutAndIsNotTrustedByANodeThatMayHaveMissedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := interest{watchedAt: map[string]time.Time{}}
		for _, step := range []struct {
			name              string
			do                func()
			isWanted, isAlone bool
		}{
			{"before listening", func() {}, true, false},
			{"before the others can answer", func() { i.setListening(true) }, true, false},
			{"with no answer", func() { time.Sleep(2 * answerTime) }, false, true},
			{"after an empty answer", func() { i.heard(nil) }, false, false},
			{"after a watch", func() { i.heard([]string{"topic"}) }, true, false},
			{"after one lost list", func() { time.Sleep(2 * (renewInterval + quietLimit)); i.forgetOld() }, true, false},
			{"after a long silence", func() { time.Sleep(renewInterval); i.forgetOld() }, false, true},
			{"after losing the connection", func() { i.setListening(false) }, true, false},
		} {
			if step.do(); i.isWanted("topic") != step.isWanted || i.isAlone() != step.isAlone {
				t.Errorf("%s: wanted is %v, and alone is %v", step.name, i.isWanted("topic"), i.isAlone())
			}
		}
		if len(i.watchedAt) > 0 {
			t.Error("an old watch is kept")
		}
	})
}

// lossyCarrier fails its first send, and notes the watches of the others.
type lossyCarrier struct {
	natsCarrier
	sends   int
	watches chan map[string]bool
}

func (c *lossyCarrier) send(_ context.Context, b batch) error {
	if c.sends++; c.sends == 1 {
		return context.DeadlineExceeded
	}
	c.watches <- b.watches
	return nil
}

func TestANewSubscriberGetsAChangeMadeBeforeTheOthersKnewOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c counter
		f, carrier := alone(t, c.source()), &lossyCarrier{watches: make(chan map[string]bool, 10)}
		f.hub.carrier = carrier
		background(t, f.hub.send)
		subscribe(t, f, uuid.Max)
		if watches := <-carrier.watches; !watches["counter:"+uuid.Max.String()] {
			t.Errorf("after a failure, the watches are %v", watches)
		}
		time.Sleep(2 * recheckDelay)

		values, start := subscribe(t, f, uuid.New()), time.Now()
		<-values
		c.value.Add(1)
		if got := <-values; got != 1 || time.Since(start) != recheckDelay {
			t.Errorf("got %d after %v", got, time.Since(start))
		}
	})
}
