package apitest

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// takeLocks takes locks as a frozen node would, and returns what releases them.
func takeLocks(t *testing.T, app *App, sql string, args ...any) (release func()) {
	tx, err := app.DB.Begin(t.Context())
	if err == nil {
		_, err = tx.Exec(t.Context(), sql, args...)
	}
	if err != nil {
		t.Fatal(err)
	}
	release = func() { _ = tx.Rollback(t.Context()) }
	t.Cleanup(release)
	return release
}

// waitingForLock starts calls, and returns once some wait in the database. The
// function that it returns collects their replies.
func waitingForLock(t *testing.T, app *App, count int, call func(i int) Response) func() []Response {
	var replies []Response
	var calls sync.WaitGroup
	calls.Go(func() { replies = AtOnce(count, call) })
	Eventually(t, "a call waits for the lock", func() bool { return lockWaiters(t, app) > 0 })
	return func() []Response {
		calls.Wait()
		return replies
	}
}

func lockWaiters(t *testing.T, app *App) (count int) {
	_ = app.DB.QueryRow(t.Context(), `SELECT count(*) FROM pg_stat_activity
		WHERE datname = current_database() AND wait_event_type = 'Lock'`).Scan(&count)
	return count
}

func TestALockedGameStallsNoOtherMoveEvenInItsRace(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	free, locked := app.Guest("Free"), app.Guest("Locked")
	race := app.Running(nil, free, locked)
	free.Do(GetRace, Vars{"id": race.ID})
	release := takeLocks(t, app, `SELECT FROM games WHERE id = $1 FOR UPDATE`, race.Games[1])
	guess := Vars{"id": race.Games[1], "code": app.Wrong(race.Games[1])}
	replies := waitingForLock(t, app, 1, func(int) Response { return locked.Try(Guess, guess) })

	app.Miss(free, race.Games[0]).Want(Is{"moveCount": 1})
	release()
	replies()[0].Want(Is{"moveCount": 1})
}

func TestACrowdThatWaitsForOneLockLeavesThePoolToOthers(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	bystander := app.Guest("Bystander")
	lobby := app.Lobby(Vars{"kind": "MASTERMIND", "maxPlayers": 100}, bystander)
	quick := `mutation { quickRace(kind: SIMON) { id } }`
	bystander.Do(quick, nil)
	crowd := make([]*Client, 60)
	for i := range crowd {
		crowd[i] = app.Guest(fmt.Sprint("Player ", i))
	}
	release := takeLocks(t, app, `SELECT FROM races FOR UPDATE`)
	replies := waitingForLock(t, app, len(crowd), func(i int) Response {
		if i%2 == 0 {
			return crowd[i].Try(quick, nil)
		}
		return crowd[i].Try(JoinRace, Vars{"code": lobby.InviteCode})
	})

	for range 10 {
		app.Win(bystander, bystander.Do(StartMastermind, nil).String("id"))
	}
	if waiting := lockWaiters(t, app); waiting > 4 {
		t.Errorf("%d connections wait for two locks", waiting)
	}
	release()
	for _, reply := range replies() {
		if reply.Code() != "" {
			t.Error(reply.Raw)
		}
	}
}

func TestAStuckOrDamagedRaceKeepsNoUpdateFromOtherRaces(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	player, rival := app.Guest("Player"), app.Guest("Rival")
	var races []Race
	var watchers []*Subscription
	for _, limit := range []int{60, 600, 600} {
		race := app.Running(Vars{"kind": "MASTERMIND", "timeLimitSeconds": limit}, player, rival)
		races, watchers = append(races, race), append(watchers, player.Subscribe(WatchRace, Vars{"id": race.ID}))
		watchers[len(watchers)-1].Until("status", "RUNNING")
	}
	stuck, damaged, sound := races[0], races[1], races[2]
	release := takeLocks(t, app, `SELECT FROM races WHERE id = $1 FOR NO KEY UPDATE`, stuck.ID)
	app.Clock.Advance(time.Minute)

	// With no notification, one poll finds all three changed, and reads them together.
	if _, err := app.DB.Exec(t.Context(), `UPDATE games SET version = version + 1, move_count = 1,
		state = CASE race_id WHEN $1 THEN '{"format":2}' ELSE state END`, damaged.ID); err != nil {
		t.Fatal(err)
	}
	watchers[2].Next().Want(Is{"id": sound.ID, "entries.0.game.moveCount": 1})
	release()
	watchers[0].Until("status", "FINISHED")
}
