package apitest

import (
	"slices"
	"strconv"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/longtest"
)

func (w *stakeout) addTournamentArguments(arguments map[string]string) {
	arguments["Tournament"], arguments["Tournament.id"], arguments["tournamentId"] = notYet, notYet, notYet
	if id := strconv.Quote(w.tournamentID); w.tournamentID != "" {
		arguments["Tournament"], arguments["Tournament.id"], arguments["tournamentId"] = "", id, id
	}
}

// isBesideRound picks the routes that a round's stakeout leaves out, since only its tournament leads to its challenge.
func (w *stakeout) isBesideRound(r route) bool {
	return w.tournamentID != "" && slices.Contains([]string{"challenge", "challengeUpdated", "leaderboard", "leaderboardUpdated"}, r.root.Name)
}

func TestEveryKindKeepsARoundsPuzzleFromEveryoneUntilItCloses(t *testing.T) {
	longtest.Mark(t)
	forEach(t, append(slices.Clone(drivers), vault), func(t *testing.T, app *App, d driver) {
		class := signedUp(app.Node, "teacher").NewClass("7B")
		ada, bob := class.Admit(app.Guest("A"), "Ada"), class.Admit(app.Guest("B"), "Bob")
		w := newStakeout(t, app, d, ada, bob)
		w.viewers = append(w.viewers, class.Leader)
		c := newCup(app, class.Leader, Vars{"groupId": class.ID, "rounds": []Vars{{"kind": d.kind(), "seconds": 3600}}}, ada, bob)
		w.race.Games, w.roundsBegun, w.isDaily, w.tournamentID = c.begin(1, ada, bob), 1, true, c.id
		w.challenge = watchedChallenge{id: ada.Do(roundAttempts, c.vars()).String("currentRound.challenge.id"), groupID: class.ID}
		bob.Do(Resign, Vars{"id": w.race.Games[1]})
		w.hasEnded[1] = true
		w.playOn(0)
		w.look("with one game in play and one over")
		for _, route := range []string{"tournament.currentRound", "tournamentUpdated.currentRound"} {
			if !w.met[route] {
				t.Errorf("%s led to no game", route)
			}
		}
	})
}

func TestATournamentsSharedResultsAreWhatEachViewerWouldGetAlone(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Zoë Ng", "Onlooker")
	zoe := class.Pupils[0]
	c := newCup(app, class.Leader, Vars{"groupId": class.ID}, zoe)
	watching := newAudiences(t, "tournamentId", map[string]string{"tournamentId": strconv.Quote(c.id), "kind": "MASTERMIND"},
		class.Leader, zoe, class.Pupils[1])
	shared := app.total(sharedResults)
	watching.compare("after a round", atVersion(c.winInOrder(zoe)))
	if app.total(sharedResults) == shared {
		t.Error("nothing was shared")
	}
}
