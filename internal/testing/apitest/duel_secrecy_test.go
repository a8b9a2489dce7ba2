package apitest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

func (w *stakeout) addDuelArguments(arguments map[string]string) {
	arguments["Duel"], arguments["Duel.id"], arguments["duelId"] = notYet, notYet, notYet
	if id := strconv.Quote(w.duelID); w.duelID != "" {
		arguments["Duel"], arguments["Duel.id"], arguments["duelId"] = "", id, id
	}
}

// isBesideDuel picks the routes that a duel's stakeout leaves out. Its challenges cannot be subscribed to, and it is on no board.
func (w *stakeout) isBesideDuel(r route) bool {
	return w.duelID != "" && (r.root.Name == "challengeUpdated" || strings.HasPrefix(r.name, "leaderboard"))
}

// The stakeout follows Bob's game. Ada set its code, and has a game of her own to finish.
func TestADuelKeepsACodeFromAllButItsSetterAndTheSideWhoseGameIsOver(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t, withTestGames)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	w := newStakeout(t, app, breaker, bob)
	w.viewers = append(w.viewers, ada)
	duel := offerDuel(ada, bob)
	for _, viewer := range w.viewers {
		if shows := strings.Contains(viewer.Do(getDuel, duel).Text(), Value{JSON: creatorsCode}.Text()); shows != (viewer == ada) {
			t.Errorf("the offer shows its code: %v", shows)
		}
	}
	bob.Do(acceptDuel, duel)
	gameID := startIn(duel, bob)
	w.race.Games, w.roundsBegun, w.isDaily, w.duelID = []string{gameID}, 1, true, duel["id"].(string)
	w.challenge.setter = ada
	if err := app.DB.QueryRow(t.Context(), `SELECT challenge_id::text FROM games WHERE id = $1`, gameID).Scan(&w.challenge.id); err != nil {
		t.Fatal(err)
	}
	// The id of a side's challenge follows from the duel's, so it must open nothing.
	hidden := Vars{"id": w.challenge.id}
	w.moderator.Fail(fault.NotFound, `mutation($id: ID!) { startChallenge(challengeId: $id) { id } }`, hidden)
	ada.Fail(fault.NotFound, `mutation($id: ID!) { rescheduleChallenge(challengeId: $id, closesAt: "2020-01-01T00:00:00Z") { id } }`, hidden)
	bob.Subscribe(`subscription($id: ID!) { challengeUpdated(challengeId: $id) { id } }`, hidden).Try().Want(Is{"": nil})
	bob.Fail(fault.Forbidden, `mutation($id: ID!) { restartGame(gameId: $id) { id } }`, Vars{"id": gameID})

	w.playOn(0)
	solveDuel(app, duel, ada, 0)
	w.look("with the setter's own game over")

	app.Win(bob, gameID)
	w.hasEnded[0] = true
	app.Clock.Advance(duelTime)
	w.look("after the deadline")
	bob.Fail(fault.BadUserInput, `mutation($id: ID!) { createChallenge(input: {gameId: $id}) { id } }`, Vars{"id": gameID})
	w.finish()
	for _, route := range []string{"duel.myGame", "duel.sides", "duelUpdated.sides", "me.duels", "game.duel"} {
		if !w.met[route] {
			t.Errorf("%s led to no game", route)
		}
	}
}
