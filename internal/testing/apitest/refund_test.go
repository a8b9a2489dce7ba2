package apitest

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const (
	sanction = `mutation($id: ID!, $action: PlayerAction!, $minutes: Int, $isForCheating: Boolean) {
		moderatePlayer(playerId: $id, action: $action, minutes: $minutes, isForCheating: $isForCheating) { isUnlisted } }`
	raceRatings = `query($id: ID!) { race(id: $id) { entries { ratingChange ratingRefund ratingAfter } } }`
)

// rankInQuickRace has the players finish in the order given. The last gives up.
func rankInQuickRace(app *App, players ...*Client) Vars {
	app.t.Helper()
	race := runQuickRace(app, nil, players...)
	last := len(players) - 1
	for i, player := range players[:last] {
		app.Clock.Advance(time.Minute)
		app.Win(player, race.Games[i])
	}
	players[last].Do(LeaveRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
	app.Clock.Advance(time.Second)
	return Vars{"id": race.ID}
}

func settleRefunds(app *App) {
	app.t.Helper()
	catchUp(app)
	Eventually(app.t, "every refund is paid", func() bool {
		return app.Refunds.Settle(app.t.Context()) == nil && countRows(app, `rating_refunds WHERE paid_at IS NULL`) == 0
	})
}

func wantRating(app *App, player *Client, rating int) {
	app.t.Helper()
	settleRefunds(app)
	statisticsOf(app.Node, player, "MASTERMIND", nil).Want(Is{"rating": rating})
}

func TestUnlistingGivesBackWhatWasLostToThePlayerInThirtyDaysOnce(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod, cheat, early, ada, bob := newModerator(app, app.Node), app.Guest("Cheat"), app.Guest("Early"), app.Guest("Ada"), app.Guest("Bob")
	rankInQuickRace(app, cheat, early)
	app.Clock.Advance(30 * 24 * time.Hour)
	lost := rankInQuickRace(app, cheat, ada)
	rankInQuickRace(app, ada, bob)
	rankInQuickRace(app, bob, cheat)
	wantRating(app, ada, 1202)

	// Ada's win over Bob has made up for one of the 15 points that she lost.
	moderate(mod, cheat, "UNLIST")
	wantRating(app, ada, 1216)
	wantRating(app, early, 1184)
	wantRating(app, bob, 1201)
	ada.Do(raceRatings, lost).Want(Is{
		"entries.*.ratingChange": []int{15, -15}, "entries.*.ratingRefund": []any{nil, 14}, "entries.*.ratingAfter": []int{1231, 1199},
	})
	ada.Do(getProfile, Vars{"id": ada.ID, "rival": bob.ID}).Want(Is{"ratingHistory.*.rating": []int{1199, 1216}})
	leaderboardOf(ada, "MASTERMIND", "RATING", nil).Want(Is{"me.value": 1216, "me.rank": 1})
	data, _ := exportOf(ada)
	data.Want(Is{"ratingRefunds.*.points": []int{14}, "sanctionForCheating": nil})
	wantSound(app)

	// A race during the sanction is given back too, and one after it only with the next sanction.
	during := rankInQuickRace(app, cheat, ada)
	wantRating(app, ada, 1216)
	moderate(mod, cheat, "RELIST")
	rankInQuickRace(app, cheat, ada)
	wantRating(app, ada, 1201)
	for _, action := range []string{"UNLIST", "UNLIST", "RELIST", "UNLIST"} {
		moderate(mod, cheat, action)
		wantRating(app, ada, 1216)
	}
	ada.Do(raceRatings, during).Want(Is{"entries.1.ratingRefund": 16})
	wantSound(app)

	mustExec(app, `DELETE FROM statistics; DELETE FROM placings`)
	recount(app)
	wantRating(app, ada, 1216)
	ada.Do(getProfile, Vars{"id": ada.ID, "rival": bob.ID}).Want(Is{"ratingHistory.*.rating": []int{1199, 1216, 1216, 1216}})

	cheat.Do(eraseAccount, nil)
	wantRating(app, ada, 1216)
	wantSound(app)
	ada.Do(eraseAccount, nil)
	if n := countRows(app, `rating_refunds`); n > 0 {
		t.Errorf("%d refunds outlive their player", n)
	}
}

func TestLosingToOnesOwnSecondAccountAndHavingItUnlistedGainsNothing(t *testing.T) {
	t.Parallel()
	app := New(t)
	second, schemer, honest := app.Guest("Second"), app.Guest("Schemer"), app.Guest("Honest")
	for range 2 {
		rankInQuickRace(app, second, schemer)
	}
	for range 3 {
		rankInQuickRace(app, schemer, app.Guest("Rival"))
		rankInQuickRace(app, honest, app.Guest("Rival"))
	}
	wantRating(app, schemer, 1219)
	asOperator(app, second, moderation.Unlist)
	// The whole loss of 31 would make that 1250.
	wantRating(app, schemer, 1246)
	wantRating(app, honest, 1246)
	wantSound(app)
}

func TestOnlyASanctionForCheatingGivesBackRating(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod := newModerator(app, app.Node)
	for _, c := range []struct {
		action, report string
		isForCheating  any
		rating         int
		logged         string
	}{
		{"BAN", "ABUSE", nil, 1184, "Banned"},
		{"BAN", "ABUSE", true, 1200, "Banned, for cheating"},
		{"BAN", "CHEATING", nil, 1200, "Banned, for cheating"},
		{"BAN", "CHEATING", false, 1184, "Banned"},
		{"UNLIST", "CHEATING", false, 1184, "Unlisted from the leaderboards, not for cheating"},
		{"MUTE", "CHEATING", nil, 1184, "Muted"},
	} {
		winner, loser := app.Guest("Winner"), app.Guest("Loser")
		rankInQuickRace(app, winner, loser)
		loser.Do(sendReport, Vars{"input": Vars{"playerId": winner.ID, "reason": c.report}})
		mod.Do(sanction, Vars{"id": winner.ID, "action": c.action, "isForCheating": c.isForCheating})
		wantRating(app, loser, c.rating)
		wantLogged(mod, winner, c.logged)

		again := Vars{"id": winner.ID, "action": c.action, "isForCheating": true}
		if c.action == "MUTE" {
			wantReason(mod, "CHEATING_NOT_TAKEN", sanction, again)
		} else if mod.Do(sanction, again); c.rating != 1200 {
			wantRating(app, loser, 1200)
			wantLogged(mod, winner, "Marked a sanction as one for cheating", c.logged)
		}
	}
	wantSound(app)
}

func TestRacesAfterABanForCheatingHasEndedAreRatedAsUsual(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod, cheat, ada := newModerator(app, app.Node), signedUp(app.Node, "cheat"), app.Guest("Ada")
	mod.Do(sanction, Vars{"id": cheat.ID, "action": "BAN", "minutes": 10, "isForCheating": true})
	app.Clock.Advance(10 * time.Minute)
	if err := app.Moderation.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
	rankInQuickRace(app, signedIn(app.Node, "cheat"), ada)
	wantRating(app, ada, 1184)
}

func TestARaceOfThreeGivesBackOnlyTheDuelsLostToTheCheater(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, cheat, bob := app.Guest("Ada"), app.Guest("Cheat"), app.Guest("Bob")
	race := rankInQuickRace(app, ada, cheat, bob)
	asOperator(app, cheat, moderation.Unlist)
	settleRefunds(app)
	ada.Do(raceRatings, race).Want(Is{"entries.*.ratingChange": []int{16, 0, -16}, "entries.*.ratingRefund": []any{nil, nil, 8}})
	asOperator(app, ada, moderation.Unlist)
	settleRefunds(app)
	ada.Do(raceRatings, race).Want(Is{"entries.*.ratingRefund": []any{nil, 8, 16}, "entries.*.ratingAfter": []int{1216, 1208, 1200}})
	wantSound(app)
}

func TestFairPlayGivesBackTheRaceInWhichItCatchesAScriptEvenIfThatAccountIsDeleted(t *testing.T) {
	t.Parallel()
	app := New(t, withFairPlay(moderation.FairPlayUnlist))
	script, ada, bob := app.Guest("Script"), app.Guest("Ada"), app.Guest("Bob")
	rankInQuickRace(app, script, ada)
	race := runQuickRace(app, nil, script, bob)
	playAt["Mastermind"](app, script, race.Games[0], scriptPace)
	script.Do(eraseAccount, nil)
	app.Clock.Advance(time.Minute)
	bob.Do(LeaveRace, Vars{"id": race.ID}).Want(Is{"entries.1.ratingChange": -16})
	wantRating(app, ada, 1200)
	wantRating(app, bob, 1200)
	wantSound(app)
}

func TestAnyNodeFinishesARefundAndALockedPlayerDelaysOnlyTheirOwn(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	cheat, ada, bob := app.Guest("Cheat"), app.Guest("Ada"), app.Guest("Bob")
	rankInQuickRace(app, cheat, ada)
	rankInQuickRace(app, cheat, bob)
	catchUp(app)
	lock, err := app.DB.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Rollback(t.Context()) }()
	if _, err := lock.Exec(t.Context(), `SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE`, ada.ID); err != nil {
		t.Fatal(err)
	}

	// Only what the sanction's own transaction stores, as if its node had died after that.
	mustExec(app, `INSERT INTO cheaters (player_id, caught_at) VALUES ($1, $2)`, uuid.MustParse(cheat.ID), app.Clock.Now())
	app.AddNode()
	hasItBack := func(player *Client) func() bool {
		return func() bool { return statisticsOf(app.Node, player, "MASTERMIND", nil).Int("rating") == 1200 }
	}
	Eventually(t, "Bob has his rating back", hasItBack(bob))
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"rating": 1184})
	if err := lock.Rollback(t.Context()); err != nil {
		t.Fatal(err)
	}
	Eventually(t, "Ada has her rating back", hasItBack(ada))
	wantSound(app)
}

func TestAMergeKeepsAGuestsRefundsAndTheirSanctionForCheating(t *testing.T) {
	t.Parallel()
	app := New(t)
	cheat, guest := app.Guest("Cheat"), app.Guest("Guest")
	cheatsAccount, ada, rated := signedUp(app.Node, "cheat"), signedUp(app.Node, "ada"), signedUp(app.Node, "rated")
	rankInQuickRace(app, cheatsAccount, rated)
	rankInQuickRace(app, cheat, guest)
	asOperator(app, cheat, moderation.Unlist)
	wantRating(app, guest, 1200)
	wantRating(app, rated, 1184)

	mergeInto(ada, guest)
	mergeInto(cheatsAccount, cheat)
	settleMerges(app)
	wantRating(app, rated, 1200)
	wantRating(app, ada, 1200)
	for _, action := range []moderation.Action{moderation.Relist, moderation.Unlist} {
		asOperator(app, cheatsAccount, action)
	}
	wantRating(app, ada, 1200)
	wantNothingLeftOf(app, guest)
	wantSound(app)
}

func TestACheaterCannotKeepTheirWinsByDeletingTheirAccountFirst(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod, cheat, ada, bob := newModerator(app, app.Node), ratedGuest(app, 1400), app.Guest("Ada"), app.Guest("Bob")
	race := rankInQuickRace(app, cheat, ada, bob)
	ada.Do(sendReport, Vars{"input": Vars{"playerId": cheat.ID, "reason": "CHEATING"}})
	cheat.Do(eraseAccount, nil)
	wantReason(mod, "UNKNOWN_PLAYER", sanction, Vars{"id": cheat.ID, "action": "UNLIST"})
	wantRating(app, bob, 1188)

	for range 2 {
		mod.Do(sanction, Vars{"id": cheat.ID, "action": "UNLIST", "isForCheating": true})
		settleRefunds(app)
		// A duel with a 1400 cost each of them 4 points. One with a new player would have cost 8.
		ada.Do(raceRatings, race).Want(Is{"entries.*.ratingRefund": []any{nil, 4, 4}})
	}
	wantRating(app, bob, 1192)
	wantLogged(mod, cheat, "Gave back the rating lost to a deleted account", "The account was deleted with 1 open report: “Rated”")
	wantSound(app)
}

func TestLeavingTheBoardsByChoiceGivesNothingBack(t *testing.T) {
	t.Parallel()
	app := New(t)
	shy, ada := app.Guest("Shy"), app.Guest("Ada")
	rankInQuickRace(app, shy, ada)
	shy.Do(showOnBoards, Vars{"show": false})
	rankInQuickRace(app, shy, ada)
	wantRating(app, ada, 1169)
}
