//go:build faults

package crashtest

import (
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

func TestAnotherNodeTakesOverTheWebhookFromOneThatFreezesBehindAPooler(t *testing.T) {
	t.Parallel()
	binary, direct, receiver := proctest.Build(t), pgtest.EmptyURL(t), apitest.NewReceiver(t)
	flags := []string{
		"--database-url", pgtest.PgBouncer(t, direct, 10), "--listen-url", direct,
		"--webhook-url", receiver.URL, "--webhook-secret", apitest.WebhookSecret,
	}
	deleteAGuest := func(node *proctest.Process) {
		apitest.NewClient(t, node.URL()).AsGuest("Guest").Do(`mutation { deleteAccount }`, nil)
	}
	awaitPosts := func(n int) time.Time {
		apitest.Eventually(t, "the webhook has posted", func() bool { return len(receiver.Posts()) >= n })
		return time.Now()
	}
	receiver.Answer(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	frozen := binary.Serve(t, flags...)
	deleteAGuest(frozen)
	began := awaitPosts(1)
	frozen.Signal(syscall.SIGSTOP)

	receiver.Answer(nil)
	other := binary.Serve(t, flags...)
	deleteAGuest(other)
	if waited := awaitPosts(2).Sub(began); waited < 9*time.Second {
		t.Errorf("a second node posted after %v, while the first still had time", waited)
	}
	awaitPosts(3)
	// A node that stopped before it had the answer would rightly have the message sent again.
	db := pgtest.Open(t, direct)
	apitest.Eventually(t, "the answer is stored", func() (isStored bool) {
		return db.QueryRow(t.Context(), `SELECT delivered_through = sent_through FROM webhook`).Scan(&isStored) == nil && isStored
	})

	// The node that wakes must send nothing old, and must carry on alone.
	frozen.Signal(syscall.SIGCONT)
	other.Stop(syscall.SIGTERM)
	deleteAGuest(frozen)
	awaitPosts(4)
	if posts := receiver.Posts(); len(posts) != 4 || posts[1].ID != posts[0].ID || len(receiver.EventIDs()) != 3 {
		t.Errorf("the posts were %+v", posts)
	}
}
