package apitest

import (
	"strings"
	"testing"
	"time"
)

func TestATitleStaysTextAndCanBeReportedHiddenAndRemoved(t *testing.T) {
	t.Parallel()
	app := New(t, patientPreviews)
	ada, bob, cyd, mod := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd"), newModerator(app, app.Node)
	const title = `Café <b>'); DROP TABLE challenges; --`
	id := challengeFrom(ada, Vars{"kind": "SIMON", "title": "\ufeff Cafe\u0301 \n <b>'); DROP TABLE challenges; --\t"})
	challengeSeenBy(bob, id).Want(Is{"title": title})
	challengeSeenBy(bob, challengeFrom(ada, Vars{"kind": "SIMON", "title": " \u200b\n"})).Want(Is{"title": nil})

	const block = `mutation($id: ID!) { block(playerId: $id) { id } }`
	cyd.Do(block, Vars{"id": ada.ID})
	challengeSeenBy(cyd, id).Want(Is{"title": nil, "canStart": true})
	ada.Do(block, Vars{"id": cyd.ID})
	challengeSeenBy(cyd, id).Want(Is{"canStart": false})
	wantReason(cyd, "CANNOT_ATTEMPT", startChallenge, Vars{"id": id})

	reportOn(bob, ada, "ABUSE", Vars{"titleOf": id})
	wantReason(bob, "NOT_THEIR_TITLE", sendReport, Vars{"input": Vars{"playerId": cyd.ID, "reason": "ABUSE", "titleOf": id}})
	reportsOf(mod).Want(Is{"*.quote": []string{title}})
	before := challengeSeenBy(bob, id).Int("version")
	moderate(mod, ada, "RESET_NAME")
	if after := challengeSeenBy(bob, id).Want(Is{"title": nil}).Int("version"); after <= before {
		t.Errorf("the removal left the version at %d", after)
	}
	if strings.Contains(previewOf(app.Node, "/challenge/"+id).String("page"), "DROP") {
		t.Error("the preview still has the title")
	}

	moderate(mod, ada, "MUTE")
	wantReason(ada, "MUTED", createChallenge, Vars{"input": Vars{"kind": "SIMON", "title": "Louder"}})
	challengeFrom(ada, Vars{"kind": "SIMON"})
}

func TestAChallengeFollowsBansAndDeletionsAndIsInTheExport(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd, dan := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd"), app.Guest("Dan")
	source := winAfter(app, ada, nil, time.Second, 2)
	id := challengeFrom(ada, Vars{"gameId": source, "title": "Mine"})
	won := attemptAt(bob, id)
	app.Win(bob, won)
	attemptAt(cyd, id)
	const names = "attempts.nodes.*.player.displayName"
	whole := Is{"title": "Mine", names: []string{"Bob", "Ada", "Cyd"}, "attempts.nodes.*.rank": []any{1, 2, nil}, "resultCount": 2}
	challengeSeenBy(dan, id).Want(whole)

	exported, _ := exportOf(ada)
	exported.Want(Is{"challenges.*.id": []string{id}, "challenges.0.title": "Mine", "challenges.0.gameId": source})
	exported, _ = exportOf(bob)
	exported.Want(Is{"challenges": []any{}, "challengeAttempts.*.challengeId": []string{id}, "challengeAttempts.0.gameId": won, "games.*.id": []string{won}})

	setBanned(app, bob, true)
	challengeSeenBy(ada, id).Want(Is{names: []string{"Ada", "Cyd"}, "myAttempt.rank": 1, "attempts.totalCount": 2, "latestResult": nil})
	setBanned(app, ada, true)
	challengeSeenBy(dan, id).Want(Is{"title": nil, names: []string{"Cyd"}})
	setBanned(app, ada, false)
	setBanned(app, bob, false)
	challengeSeenBy(dan, id).Want(whole)

	ada = refreshed(ada)
	for _, player := range []*Client{ada, cyd} {
		player.Do(eraseAccount, nil)
	}
	settleDeletions(app)
	challengeSeenBy(dan, id).Want(Is{"title": nil, names: []string{"Bob"}, "attempts.totalCount": 1, "canStart": true})
	app.Win(dan, attemptAt(dan, id))
	if n := countRows(app, `attempts WHERE player_id IN ($1, $2)`, ada.ID, cyd.ID) + countRows(app, `challenges WHERE title IS NOT NULL`); n > 0 {
		t.Errorf("%d rows outlived their players", n)
	}
	wantSound(app)
}

func TestAMergeMovesChallengesAndGivesNobodyASecondAttempt(t *testing.T) {
	t.Parallel()
	app := New(t)
	heir, guest, bob := app.Guest("Heir"), app.Guest("Guest"), app.Guest("Bob")
	made := challengeFrom(guest, Vars{"gameId": winIn(app, guest, time.Second), "clientId": "same"})
	set := challengeFrom(heir, Vars{"kind": "MASTERMIND", "code": []int{1, 2, 3, 4}, "clientId": "same"})
	guestsAlone, ofBoth := challengeFrom(bob, chosenCode()), challengeFrom(bob, chosenCode())
	app.Win(bob, attemptAt(bob, made))
	playing, lost := attemptAt(guest, guestsAlone), attemptAt(heir, ofBoth)
	heir.Do(Resign, Vars{"id": lost})
	for _, id := range []string{set, ofBoth} {
		app.Win(guest, attemptAt(guest, id))
	}

	mergeInto(heir, guest)
	settleMerges(app)
	challengeSeenBy(heir, made).Want(Is{"creator.id": heir.ID, "newResults": 1, "myAttempt.guesses": 2, "attempts.totalCount": 2})
	challengeSeenBy(heir, set).Want(Is{"myAttempt": nil, "attempts.totalCount": 0})
	challengeSeenBy(heir, ofBoth).Want(Is{"myGame.id": lost, "attempts.nodes.*.status": []string{"LOST"}})
	heir.Do(startChallenge, Vars{"id": guestsAlone}).Want(Is{"id": playing})
	app.Win(heir, playing)
	challengeSeenBy(bob, guestsAlone).Want(Is{"attempts.nodes.*.player.displayName": []string{"Heir"}, "resultCount": 1})
	heir.Do(myChallenges, nil).Want(Is{"challenges.nodes.*.id": []string{ofBoth, guestsAlone, set, made}})
	wantSound(app)
}

func TestARecountRepairsAChallengesAttemptsAndCounts(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	id := challengeFrom(ada, Vars{"gameId": winIn(app, ada, time.Second)})
	app.Win(bob, attemptAt(bob, id))
	attemptAt(cyd, id)
	foldAttempts(app)
	sound := challengeSeenBy(bob, id).Get("attempts").JSON
	for _, damage := range []string{
		`UPDATE attempts SET merit = -9, guesses = 9`, `UPDATE attempt_counts SET attempts = 7`, `UPDATE attempts SET is_listed = false`,
		`DELETE FROM attempts WHERE merit IS NOT NULL`,
	} {
		mustExec(app, damage)
		if repaired, _ := recount(app); len(repaired) == 0 {
			t.Errorf("nothing was repaired after %s", damage)
		}
		challengeSeenBy(bob, id).Want(Is{"attempts": sound})
	}
	wantSound(app)
}
