package apitest

import (
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// playerLocks are the ways in which an operator's open transaction can delay a player's result.
var playerLocks = map[string]string{
	"updated":         `UPDATE players SET display_name = 'Renamed' WHERE id = $1`,
	"locked outright": `SELECT FROM players WHERE id = $1 FOR UPDATE`,
	"in statistics":   `UPDATE statistics SET is_listed = true WHERE player_id = $1`,
}

func forEveryLockedPlayer(t *testing.T, test func(t *testing.T, app *App, locked *Client, lockSQL string)) {
	t.Parallel()
	for name, sql := range playerLocks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := NewWithFullPools(t)
			locked := app.Guest("Locked")
			winAfter(app, locked, nil, 0, 0)
			test(t, app, locked, sql)
		})
	}
}

// meanwhile sends a call that is going to wait, and returns what collects its reply.
// It returns once the call has tried for a lock, which it does only briefly.
func meanwhile(t *testing.T, app *App, player *Client, query string, vars Vars) func() Response {
	var reply Response
	var call sync.WaitGroup
	call.Go(func() { reply = player.Try(query, vars) })
	t.Cleanup(call.Wait)
	for deadline := time.Now().Add(Patience); lockWaiters(t, app) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the call never met a lock")
		}
	}
	return func() Response {
		call.Wait()
		return reply
	}
}

func TestALockedPlayerDelaysNoStrangersSoloGames(t *testing.T) {
	longtest.Mark(t)
	forEveryLockedPlayer(t, func(t *testing.T, app *App, locked *Client, lockSQL string) {
		stranger := app.Guest("Stranger")
		resigned, expiring := missOnce(app, locked), missOnce(app, locked)
		release := takeLocks(t, app, lockSQL, locked.ID)
		reply := meanwhile(t, app, locked, Resign, resigned)

		winAfter(app, stranger, nil, time.Hour, 1)
		statisticsOf(app.Node, stranger, "MASTERMIND", nil).Want(Is{"wins": 1})
		release()
		reply().Want(Is{"endReason": "RESIGNED"})

		// The sweeper meets the locked player's game before the stranger's.
		left := missOnce(app, stranger)
		release = takeLocks(t, app, lockSQL, locked.ID)
		app.Clock.Advance(25 * time.Hour)
		awaitStoredStatus(t, app, left["id"].(string), "ABANDONED")
		release()
		awaitStoredStatus(t, app, expiring["id"].(string), "ABANDONED")
		statisticsOf(app.Node, locked, "MASTERMIND", nil).Want(Is{"played": 3, "losses": 1, "abandoned": 1})
		wantSound(app)
	})
}

func TestALockedPlayerWhoResignsDelaysNoRival(t *testing.T) {
	longtest.Mark(t)
	forEveryLockedPlayer(t, func(t *testing.T, app *App, locked *Client, lockSQL string) {
		rival := app.Guest("Rival")
		race := app.Running(nil, locked, rival)
		rival.Do(GetRace, Vars{"id": race.ID})
		release := takeLocks(t, app, lockSQL, locked.ID)
		reply := meanwhile(t, app, locked, Resign, Vars{"id": race.Games[0]})

		app.Miss(rival, race.Games[1])
		app.Win(rival, race.Games[1]).Want(Is{"status": "WON"})
		release()
		reply().Want(Is{"endReason": "RESIGNED"})
		statisticsOf(app.Node, rival, "MASTERMIND", nil).Want(Is{"racesWon": 1})
		wantSound(app)
	})
}

func TestALockedPlayersRacesDelayNoOtherDeadline(t *testing.T) {
	longtest.Mark(t)
	forEveryLockedPlayer(t, func(t *testing.T, app *App, locked *Client, lockSQL string) {
		rival, stranger := app.Guest("Rival"), app.Guest("Stranger")
		var stuck []Race
		for range 3 {
			stuck = append(stuck, app.Running(Vars{"kind": "MASTERMIND", "timeLimitSeconds": 60}, locked, rival))
		}
		other := app.Running(Vars{"kind": "MASTERMIND", "timeLimitSeconds": 60}, stranger, rival)
		release := takeLocks(t, app, lockSQL, locked.ID)
		app.Clock.Advance(time.Minute)
		awaitStoredRace(app, other.ID, "FINISHED")
		release()
		for _, race := range stuck {
			awaitStoredRace(app, race.ID, "FINISHED")
		}
		wantSound(app)
	})
}

// A row that is locked outright also delays every new row that refers to it.
func TestAPlayerWhoIsLockedOutrightDelaysNobodyByStartingJoiningOrChatting(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const chat = `mutation($room: ID!) { sendChatMessage(roomId: $room, text: "Hello") { sequence } }`
	app := NewWithFullPools(t)
	host := app.Guest("Host")
	lobby := app.Lobby(nil, host)
	for query, vars := range map[string]Vars{
		StartMastermind: nil,
		CreateRace:      {"input": Vars{"kind": "SIMON"}},
		JoinRace:        {"code": lobby.InviteCode},
		askQuickRace:    nil,
		chat:            {"room": siteRoom},
	} {
		locked := app.Guest("Locked")
		release := takeLocks(t, app, playerLocks["locked outright"], locked.ID)
		reply := meanwhile(t, app, locked, query, vars)
		app.Guest("Stranger").Do(query, vars)
		release()
		if got := reply(); got.Code() != "" {
			t.Errorf("once released: %s", got.Raw)
		}
	}
}

func TestMoreOfALockedPlayersGamesThanOneSweepTakesDelayNoOtherDeadline(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	locked, stranger := app.Guest("Locked"), app.Guest("Stranger")
	missOnce(app, locked)
	mustExec(app, `
		INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object('id', gen_random_uuid()))).*
		FROM games g, generate_series(2, 300)`)
	app.Clock.Advance(time.Minute)
	left := missOnce(app, stranger)
	release := takeLocks(t, app, playerLocks["updated"], locked.ID)
	app.Clock.Advance(25 * time.Hour)
	awaitStoredStatus(t, app, left["id"].(string), "ABANDONED")
	release()
	Eventually(t, "the locked player's games have ended", func() bool {
		return statisticsOf(app.Node, locked, "MASTERMIND", nil).Int("abandoned") == 300
	})
}
