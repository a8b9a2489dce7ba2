package apitest

import (
	"fmt"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

const leaderboardWatch = `subscription($difficulty: Difficulty! = NORMAL, $first: Int! = 1, $after: String) {
	leaderboardUpdated(kind: MASTERMIND, metric: FASTEST_WIN, difficulty: $difficulty) {
		me { rank value } entries(first: $first, after: $after) { nodes { rank player { displayName } } } } }`

func TestLeaderboardWatchersOnAnotherNodeSeeEachChangeAndNothingElse(t *testing.T) {
	t.Parallel()
	app := New(t)
	other := app.AddNode()
	leader, watcher, climber := app.Guest("Leader"), app.Guest("Watcher"), app.Guest("Climber")
	hard := other.Anonymous().Subscribe(leaderboardWatch, Vars{"difficulty": "HARD"})
	hard.Next().Want(Is{"entries.nodes": []any{}, "me": nil})
	winAfter(app, leader, nil, time.Second, 2)
	winAfter(app, watcher, nil, 9*time.Second, 2)
	normal := watcher.On(other).Subscribe(leaderboardWatch, nil)
	normal.Next().Want(Is{leaderboardNames: []string{"Leader"}, "me.rank": 2})

	// A slower win and a loss change nothing. The other board's update shows
	// that the node has looked since.
	winAfter(app, leader, nil, time.Minute, 2)
	climber.Do(Resign, missOnce(app, climber))
	winAfter(app, leader, Vars{"difficulty": "HARD"}, time.Second, 2)
	hard.Next().Want(Is{leaderboardNames: []string{"Leader"}})

	// This change lies below the page, and shows only in me.
	winAfter(app, climber, nil, 5*time.Second, 2)
	normal.Next().Want(Is{leaderboardNames: []string{"Leader"}, "me.rank": 3})
	leader.Do(`mutation { deleteAccount }`, nil)
	normal.Next().Want(Is{leaderboardNames: []string{"Climber"}, "me.rank": 2})
}

func TestLeaderboardWatchersShareOneReadOfEachChange(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewOn(t, pgtest.URL(t)) // It counts the scans of an index.
	const watchers, changes = 12, 3
	var players []*Client
	for i := range watchers {
		players = append(players, app.Guest(fmt.Sprint(i)))
		winAfter(app, players[i], nil, time.Duration(i+1)*time.Second, 2)
	}
	cursor := leaderboardOf(players[0], "MASTERMIND", "FASTEST_WIN", "NORMAL").String("entries.edges.0.cursor")
	var subscriptions []*Subscription
	for i, player := range players {
		// Each has a page of its own size, and half of them follow a cursor.
		vars := Vars{"first": i + 1, "after": []any{nil, cursor}[i%2]}
		subscriptions = append(subscriptions, player.Subscribe(leaderboardWatch, vars))
		subscriptions[i].Next().Want(Is{"me.rank": i + 1})
	}
	for change := 1; change <= changes; change++ {
		winAfter(app, app.Guest("Quick"), nil, 0, 2)
		for i, subscription := range subscriptions {
			got := subscription.Next().Want(Is{"me.rank": i + 1 + change, "entries.nodes.0.rank": []int{1, 2 + change}[i%2]})
			if want := min(i+1, watchers-1); len(got.List("entries.nodes")) != want {
				t.Errorf("watcher %d got %s, want %d entries", i, got.Text(), want)
			}
		}
	}

	// Every read of a board scans this index once, and a connection has reported
	// its scans by the time that it is gone.
	app.Stop()
	app.Node.DB.Close()
	var others, reads int
	Eventually(t, "the node's connections are gone", func() bool {
		err := app.DB.QueryRow(t.Context(), `
			SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`).Scan(&others)
		return err == nil && others == 0
	})
	err := app.DB.QueryRow(t.Context(), `SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'leaderboard_entries_in_order'`).Scan(&reads)
	// Each watcher's start is a read, as is each change, and a poll that overlaps either may add one.
	if least := 1 + watchers + changes; err != nil || reads < least || reads > least+watchers+changes {
		t.Errorf("%d reads (%v), want about %d", reads, err, least)
	}
}

func TestAWatcherBelowTheTopHundredOutlastsAFailedRead(t *testing.T) {
	t.Parallel()
	app := New(t)
	mustExec(app, `
		WITH made AS (
			INSERT INTO players (id, display_name, created_at)
			SELECT gen_random_uuid(), n, now() FROM generate_series(1, 150) n RETURNING id, display_name::integer AS ms
		), noted AS (
			INSERT INTO leaderboard_changes (board, new_key) SELECT $1, ms FROM made
		)
		INSERT INTO leaderboard_entries (player_id, achieved_at, sort_key, board) SELECT id, $2, ms, $1 FROM made`,
		"MASTERMIND:FASTEST_WIN:NORMAL", app.Clock.Now())
	counted(app, false)
	anyone := app.Anonymous()
	cursor := anyone.Do(`{ leaderboard(kind: MASTERMIND, metric: FASTEST_WIN, difficulty: NORMAL) {
		entries(first: 100) { pageInfo { endCursor } } } }`, nil).String("entries.pageInfo.endCursor")

	// Only the ranks of a later page need the counts. Cancelling their read is what a time-out does.
	release := takeLocks(t, app, `LOCK leaderboard_counts`)
	watcher := anyone.Subscribe(`subscription($after: String) { leaderboardUpdated(kind: MASTERMIND, metric: FASTEST_WIN, difficulty: NORMAL) {
		entries(first: 5, after: $after) { nodes { rank } } } }`, Vars{"after": cursor})
	Eventually(t, "the later page is being read", func() bool { return lockWaiters(t, app) > 0 })
	mustExec(app, `SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)
	release()
	watcher.Next().Want(Is{"entries.nodes.*.rank": []int{101, 102, 103, 104, 105}})
}
