package apitest

import (
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// deaf makes a node listen to another database, so that it hears of no change.
func deaf(t *testing.T, app *App) Option {
	return func(c *node.Config) {
		var err error
		if c.DB, err = postgres.Open(t.Context(), app.DatabaseURL, postgres.Options{ListenURL: pgtest.URL(t)}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryGameTakesMovesThatAlternateBetweenNodes(t *testing.T) {
	longtest.Mark(t)
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		nodes := []*Node{app.AddNode(deaf(t, app)), app.AddNode(deaf(t, app))}
		player := app.Guest("Player")
		race := app.Running(d.raceInput(), player, app.Guest("Rival"))
		for _, id := range []string{race.Games[0], d.start(player.On(nodes[0]))} {
			for i := range 4 {
				move := d.next(app, player, id)
				reply := move.send(player.On(nodes[i%2])).Text()
				// The other node remembers the game as it was before this move.
				if retried := move.send(player.On(nodes[1-i%2])).Text(); retried != reply {
					t.Fatalf("the move got\n%s\nand its retry\n%s", reply, retried)
				}
			}
			player.On(nodes[0]).Do(Resign, Vars{"id": id})
		}
	})
}

func TestANodeAnswersFromWhatIsStoredAndNotFromItsCache(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t)
	player := app.Guest("Player")
	forgetful := player.On(app.AddNode(deaf(t, app)))
	const hint = `mutation($id: ID!) { requestHint(gameId: $id) { hints { afterGuess } } }`

	id := forgetful.Do(StartMastermind, Vars{"rules": Vars{"hintAfter": 1}}).String("id")
	app.Miss(player, id)
	forgetful.Do(hint, Vars{"id": id}).Want(Is{"hints.0.afterGuess": 1})
	app.Win(player, id)
	forgetful.Fail(fault.GameOver, Guess, Vars{"id": id, "code": app.Wrong(id)})
}

// A failover to a standby that lagged gives the same version to another change.
func TestACachedGameOverwritesNoOtherHistoryOfTheSameVersion(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	player := app.Guest("Player")
	forgetful := player.On(app.AddNode(deaf(t, app)))
	id := player.Do(StartMastermind, Vars{"rules": Vars{"codeLength": 8}}).String("id")
	guess := func(c *Client, digit int) Value {
		return c.Do(Guess, Vars{"id": id, "code": []int{digit, 0, 0, 0, 0, 0, 0, 0}})
	}
	mustExec(app, `CREATE TABLE standby AS TABLE games`)
	guess(forgetful, 1)
	mustExec(app, `DELETE FROM games; INSERT INTO games TABLE standby`)
	app.Clock.Advance(time.Second)
	guess(player, 2)
	guess(forgetful, 3).Want(Is{"guesses.*.code.0": []int{2, 3}})
}
