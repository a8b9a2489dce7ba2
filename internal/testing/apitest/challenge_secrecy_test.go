package apitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// watchedChallenge is the challenge of a stakeout.
type watchedChallenge struct {
	id string
	// setter chose the code, if anyone did.
	setter *Client
	// groupID is set for homework, whose setter is the group's leader.
	groupID string
}

// knowsChallenge reports whether a viewer set the puzzle, or has ended their attempt at it unless it is homework.
func (w *stakeout) knowsChallenge(viewer *Client) bool {
	return w.challenge.id != "" && (viewer == w.challenge.setter || w.hasEnded[slices.Index(w.players, viewer)] && w.challenge.groupID == "")
}

// isKeptFromHomework reports whether a reply is the refusal that a stranger to the group must get.
func (w *stakeout) isKeptFromHomework(viewer *Client, reply Response) bool {
	return w.challenge.groupID != "" && !w.isSeated(viewer) && viewer != w.challenge.setter && reply.Code() == fault.NotFound
}

// isBesideChallenges picks the routes to dailies and races, which other stakeouts take. The routes through
// all of an account's groups cost too much, and show what those through one group do.
func isBesideChallenges(r route) bool {
	name := strings.ToLower(r.name)
	return strings.Contains(name, "dail") || strings.Contains(name, "race") || strings.Contains(name, "invitation") || strings.HasSuffix(name, ".groups")
}

func TestEveryKindKeepsAChallengesPuzzleFromAllButItsSetterAndThoseWhoHaveFinished(t *testing.T) {
	longtest.Mark(t)
	forEach(t, append(slices.Clone(drivers), vault), func(t *testing.T, app *App, d driver) {
		ada, bob, creator := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Creator")
		w := newStakeout(t, app, d, ada, bob)
		// The creator of a new puzzle is a stranger to it.
		w.viewers = append(w.viewers, creator)
		input := Vars{"kind": d.kind()}
		if d.name == breaker.name {
			input["code"], w.challenge.setter = []int{5, 3, 1, 4}, creator
		}
		w.challenge.id = challengeFrom(creator, input)
		w.race.Games, w.roundsBegun, w.isDaily = []string{attemptAt(ada, w.challenge.id), attemptAt(bob, w.challenge.id)}, 1, true
		w.playOn(0)
		bob.Try(Resign, Vars{"id": w.race.Games[1]}) // Time may have ended it.
		w.hasEnded[1] = true
		w.look("with one attempt in play and one over")

		closeChallenge(app, creator, w.challenge.id)
		w.isDisclosed, w.hasEnded[0] = true, true
		w.look("after the closing")
		w.finish()
		for _, route := range []string{"challenge.myGame", "challenge.solution", "challenge.attempts", "challengeUpdated.attempts", "challenge.latestResult"} {
			if !w.met[route] {
				t.Errorf("%s led to no game", route)
			}
		}
	})
}

func TestEveryKindKeepsHomeworksPuzzleFromAllButLeadersUntilItCloses(t *testing.T) {
	longtest.Mark(t)
	forEach(t, append(slices.Clone(drivers), vault), func(t *testing.T, app *App, d driver) {
		class := signedUp(app.Node, "teacher").NewClass("7B")
		ada, bob := class.Admit(app.Guest("A"), "Ada"), class.Admit(app.Guest("B"), "Bob")
		w := newStakeout(t, app, d, ada, bob)
		w.viewers = append(w.viewers, class.Leader)
		w.challenge = watchedChallenge{challengeFrom(class.Leader, Vars{"kind": d.kind(), "groupId": class.ID}), class.Leader, class.ID}
		w.race.Games, w.roundsBegun, w.isDaily = []string{attemptAt(ada, w.challenge.id), attemptAt(bob, w.challenge.id)}, 1, true
		w.playOn(0)
		bob.Try(Resign, Vars{"id": w.race.Games[1]}) // Time may have ended it.
		w.hasEnded[1] = true
		w.look("with one attempt in play and one over")
		for _, route := range []string{"challenge.myGame", "challenge.solution", "challengeUpdated.attempts"} {
			if !w.met[route] {
				t.Errorf("%s led to no game", route)
			}
		}
	})
}

func TestAFinishedRoundOfBoggleHomeworkListsItsWordsOnlyToLeaders(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	ada := class.Admit(app.Guest("A"), "Ada")
	game := Vars{"id": attemptAt(ada, challengeFrom(class.Leader, Vars{"kind": "BOGGLE", "rules": Vars{"rounds": 2}, "groupId": class.ID}))}
	const rounds = `query($id: ID!) { game(id: $id) { status ... on BoggleGame { rounds { endsAt score possibleWords missedWords } } } }`
	runClockTo(app, ada.Do(rounds, game).Time("rounds.0.endsAt").Add(time.Second))
	ada.Do(rounds, game).Want(Is{"status": "ACTIVE", "rounds.0.score": 0, "rounds.0.possibleWords": nil, "rounds.0.missedWords": nil})
	if len(class.Leader.Do(rounds, game).Strings("rounds.0.possibleWords")) == 0 {
		t.Error("the leader sees no words")
	}
}
