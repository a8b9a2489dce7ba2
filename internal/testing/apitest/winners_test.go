package apitest

import (
	"fmt"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// crowdedRace returns a running race, and players of it who know its secret.
func crowdedRace(app *App, size int) (race Race, crowd []*Client, win func(i int) Response) {
	crowd = make([]*Client, size)
	for i := range crowd {
		crowd[i] = app.Guest(fmt.Sprint("Player ", i))
	}
	race = app.Running(Vars{"kind": "MASTERMIND", "maxPlayers": 100}, crowd...)
	secret := app.Secret(race.Games[0])
	crowd[0].Do(GetRace, Vars{"id": race.ID})
	return race, crowd, func(i int) Response { return crowd[i].Try(Guess, Vars{"id": race.Games[i], "code": secret}) }
}

func TestWinnersWhoWaitForOneRaceShareATransaction(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for name, locked := range map[string]int{"all are free": 0, "one is locked": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const winners = 60
			app := NewWithFullPools(t)
			_, crowd, win := crowdedRace(app, winners+1)
			releaseRace := takeLocks(t, app, `SELECT FROM races FOR UPDATE`)
			releasePlayer := takeLocks(t, app, `SELECT FROM players WHERE display_name = 'Player 7' LIMIT $1 FOR UPDATE`, locked)
			replies := waitingForLock(t, app, winners, win)
			Eventually(t, "all have arrived", func() bool { return app.total("operations_in_flight") == winners })
			releaseRace()
			Eventually(t, "the free players have their answers", func() bool { return app.total("operations_in_flight") == locked })
			releasePlayer()
			for _, reply := range replies() {
				reply.Want(Is{"status": "WON"})
			}

			var transactions int
			err := app.DB.QueryRow(t.Context(), `SELECT count(DISTINCT xmin::text) FROM games WHERE status = 'WON'`).Scan(&transactions)
			if err != nil || transactions > winners/4 {
				t.Errorf("%d wins took %d transactions: %v", winners, transactions, err)
			}
			crowd[0].Do(`{ me { player { statistics(kind: MASTERMIND) { wins } } } }`, nil).Want(Is{"player.statistics.wins": 1})
		})
	}
}

func TestARivalsMoveDoesNotTieWinnersWhoWait(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	race, crowd, win := crowdedRace(app, 3)
	release := takeLocks(t, app, `SELECT FROM races FOR NO KEY UPDATE`)
	first := waitingForLock(t, app, 1, win)
	app.Clock.Advance(40 * time.Millisecond)
	second := waitingForLock(t, app, 1, func(int) Response { return win(1) })
	Eventually(t, "both wait for the race", func() bool { return app.total("operations_in_flight") == 2 })
	app.Miss(crowd[2], race.Games[2]) // By its reply, the second win has long been queued.
	app.Clock.Advance(40 * time.Millisecond)
	app.Miss(crowd[2], race.Games[2])
	release()
	first()
	second()
	crowd[0].Do(GetRace, Vars{"id": race.ID}).Want(Is{"entries.0.rank": 1, "entries.1.rank": 2})
}

// BenchmarkAHundredWinAtOnce reports when the last of them is answered, by a node
// that is 20 ms from its database.
func BenchmarkAHundredWinAtOnce(b *testing.B) {
	var slowest time.Duration
	for range b.N {
		url := pgtest.DurableURL(b)
		wire := newCable(b, url)
		app := NewOn(b, url, func(c *node.Config) { c.DB = pgtest.Open(b, wire.url) })
		_, crowd, win := crowdedRace(app, 100)
		wire.delay.Store(int64(20 * time.Millisecond))
		began := time.Now()
		for _, reply := range AtOnce(len(crowd), win) {
			reply.Want(Is{"status": "WON"})
		}
		slowest = max(slowest, time.Since(began))
		app.Stop()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest")
}
