package apitest

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// goDown stops an app's only node, lets time pass, and starts two others. App.Stop then stops both.
func goDown(app *App, length time.Duration) {
	app.t.Helper()
	awaitHeartbeat(app)
	app.Stop()
	app.Clock.Advance(length)
	mustExec(app, `UPDATE heartbeat SET expires_at = now(), written_at = now()`)
	first, second := app.AddNode(), app.AddNode()
	stopFirst := first.Stop
	first.Stop = func() {
		stopFirst()
		second.Stop()
	}
	app.Node = first
}

func awaitHeartbeat(app *App) {
	Eventually(app.t, "the heartbeat is up to date", func() (is bool) {
		_ = app.DB.QueryRow(app.t.Context(), `SELECT beat_at = $1 FROM heartbeat`, app.Clock.Now()).Scan(&is)
		return is
	})
}

func winRound(app *App, player *Client, simonID string) {
	game := afterPlayback(app, player, simonID)
	presses(game, len(game.Ints("colors"))).send(player)
}

func TestNobodyForfeitsInAnOutage(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	race := runQuickRace(app, nil, ada, bob)
	app.Win(ada, race.Games[0])
	goAway(app, race.ID, bob)
	app.Clock.Advance(20 * time.Second)

	goDown(app, 105*time.Second)
	absences(app, race.ID).Want(Is{"status": "RUNNING"})
	awaitHeartbeat(app)
	app.Clock.Advance(30*time.Second - time.Millisecond)
	absences(app, race.ID).Want(Is{"status": "RUNNING"})
	app.Clock.Advance(10 * time.Second)
	absences(app, race.ID).Want(Is{"status": "FINISHED", "entries.*.ratingChange": []int{16, -16}})
}

func TestANodeThatLostItsDatabaseRecordsTheOutageAndKeepsItsPlayers(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t)
	app.Stop()
	wire := newCable(t, app.DatabaseURL)
	app.Node = app.AddNode(func(c *node.Config) { c.DB, c.Uptime.Threshold = pgtest.Open(t, wire.url), 2*time.Second })
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	race := runQuickRace(app, Vars{"kind": "SIMON"}, ada, bob)
	winRound(app, ada, race.Games[0])
	openTab(app.Node, ada)
	leaving := openTab(app.Node, bob)
	awaitHeartbeat(app)

	wire.set(cableCut)
	leaving.Close()
	app.Clock.Advance(12 * time.Second)
	Eventually(t, "the heartbeat has expired", func() (has bool) {
		_ = app.DB.QueryRow(t.Context(), `SELECT expires_at < now() FROM heartbeat`).Scan(&has)
		return has
	})
	wire.set(cableWhole)
	awaitStoredRace(app, race.ID, "FINISHED")
	Eventually(t, "only the player who stayed is online", func() bool {
		count, err := app.Presence.Count(t.Context())
		return err == nil && count == 1
	})
	absences(app, race.ID).Want(Is{
		"entries.*.game.endReason": []string{"INTERRUPTED", "INTERRUPTED"}, "entries.*.ratingChange": []int{0, 0},
	})
}

func TestTheOnlyNodesSlowDrainIsAnOutage(t *testing.T) {
	t.Parallel()
	app := New(t)
	app.Stop()
	app.Node = app.AddNode(func(c *node.Config) { c.Uptime.Threshold = 2 * time.Second })
	ada := app.Guest("Ada")
	id := repeater.start(ada)
	awaitHeartbeat(app)

	// A request whose body never comes keeps the node draining.
	address := strings.TrimPrefix(app.URL, "http://")
	slow, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer slow.Close()
	fmt.Fprint(slow, "POST /graphql HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n"+
		"Content-Length: 20\r\nExpect: 100-continue\r\n\r\n")
	if status, err := bufio.NewReader(slow).ReadString('\n'); !strings.Contains(status, "100 Continue") {
		t.Fatalf("got %q, %v", status, err)
	}
	go app.Stop()
	Eventually(t, "the node takes no connections", func() bool {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
		}
		return err != nil
	})
	app.Clock.Advance(15 * time.Second)
	Eventually(t, "the heartbeat has expired", func() (has bool) {
		_ = app.DB.QueryRow(t.Context(), `SELECT expires_at < now() FROM heartbeat`).Scan(&has)
		return has
	})
	slow.Close()
	app.Stop()
	ada.On(app.AddNode()).Do(GetGame, Vars{"id": id}).Want(interrupted)
}
