package apitest

import (
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/community/moderation"
)

func TestThoseWhoLeaveATournamentCanComeBackAndThoseWhoAreRemovedCannot(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, ada, bob, cyd := app.Guest("Host"), app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	c := newCup(app, host, nil, ada, bob, cyd)
	whole := Is{standingNames: []string{"Ada", "Bob", "Cyd"}, standingPoints: []int{1000, 750, 500}}
	c.winInOrder(ada, bob, cyd).Want(whole)
	wantReason(bob, "NOT_TOURNAMENT_HOST", removeEntrant, Vars{"id": c.id, "who": ada.ID})
	ada.Do(removeEntrant, Vars{"id": c.id, "who": ada.ID}).Want(Is{
		standingNames: []string{"Bob", "Cyd"}, standingPoints: []int{1000, 500}, "me": nil, "joinCode": nil, "rounds.0.finished": 2,
	})
	const wasRemoved = `query($id: ID!) { tournament(id: $id) { wasRemoved } }`
	ada.Do(wasRemoved, c.vars()).Want(Is{"wasRemoved": false})
	ada.Do(joinTournament, c.vars())
	c.awaitStatus("BREAK")
	c.seenBy(host).Want(whole)

	games := c.begin(2, ada, bob, cyd)
	host.Do(removeEntrant, Vars{"id": c.id, "who": ada.ID})
	ada.Do(removeEntrant, Vars{"id": c.id, "who": ada.ID})
	wantReason(ada, "CANNOT_JOIN_TOURNAMENT", joinTournament, Vars{"code": c.code})
	ada.Do(wasRemoved, c.vars()).Want(Is{"wasRemoved": true})
	bob.Do(wasRemoved, c.vars()).Want(Is{"wasRemoved": false})
	app.Win(ada, games[0])
	app.Win(cyd, games[2])
	host.Do(closeRound, c.round(2)).Want(Is{standingNames: []string{"Cyd", "Bob"}, standingPoints: []int{1500, 1000}})
	host.Do(roundAttempts, c.vars()).Want(Is{"currentRound.challenge.attempts.nodes.*.name": []string{"Cyd", "Bob"}})
	// The points that were announced stay.
	bob.Do(removeEntrant, Vars{"id": c.id, "who": bob.ID}).Want(Is{standingPoints: []int{1500}})
	wantSound(app)
}

func TestAResultThatFairPlayUnlistsGivesNoPoints(t *testing.T) {
	t.Parallel()
	app := New(t, withFairPlay(moderation.FairPlayUnlist))
	mod, script, ada := newModerator(app, app.Node), app.Guest("Script"), app.Guest("Ada")
	c := newCup(app, mod, nil, script, ada)
	games := c.begin(1, script, ada)
	playAt["Mastermind"](app, script, games[0], scriptPace)
	playAt["Mastermind"](app, ada, games[1], pace{key: time.Second})
	fair := Is{standingNames: []string{"Ada", "Script"}, standingPoints: []int{1000, 0}}
	mod.Do(closeRound, c.round(1)).Want(fair)
	reportsOf(mod).Want(Is{"*.game.id": []string{games[0]}})

	script.Do(removeEntrant, Vars{"id": c.id, "who": script.ID})
	c.join(script)
	c.awaitStatus("BREAK")
	c.seenBy(ada).Want(fair)
	wantSound(app)
}

func TestATournamentFollowsBansAndDeletionsAndIsInTheExport(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, ada, bob := app.Guest("Host"), app.Guest("Ada"), app.Guest("Bob")
	c, timed := newCup(app, host, nil, ada, bob), newCup(app, host, Vars{"startsAt": app.Clock.Now().Add(time.Hour), "breakSeconds": 5})
	whole := Is{"name": "Cup", standingNames: []string{"Ada", "Bob"}, standingPoints: []int{1000, 500}}
	c.winInOrder(ada, bob).Want(whole)
	exported, _ := exportOf(host)
	exported.Want(Is{"hostedTournaments.*.id": []string{c.id, timed.id}, "hostedTournaments.0.rounds.1.seconds": 180, "joinedTournaments": []any{}})
	exported, _ = exportOf(bob)
	exported.Want(Is{"joinedTournaments.*.tournamentId": []string{c.id}, "joinedTournaments.0.roundPoints": []int{500}, "games.*.status": []string{"WON"}})

	for _, player := range []*Client{ada, host} {
		setBanned(app, player, true)
	}
	c.awaitStatus("BREAK")
	c.seenBy(bob).Want(Is{"name": "Tournament", standingNames: []string{"Bob"}, standingPoints: []int{1000}})
	for _, player := range []*Client{ada, host} {
		setBanned(app, player, false)
	}
	c.awaitStatus("BREAK")
	c.seenBy(bob).Want(whole)
	bob.Do(`mutation { updateProfile(displayName: "Rob") { id } }`, nil)
	c.seenBy(bob).Want(Is{"me.name": "Rob"})

	for _, player := range []*Client{ada, host} {
		refreshed(player).Do(eraseAccount, nil)
	}
	settleDeletions(app)
	c.awaitStatus("FINISHED")
	c.seenBy(bob).Want(Is{"name": "Tournament", standingNames: []string{"Rob"}, "rounds.*.number": []int{1}})
	timed.seenBy(bob).Want(Is{"name": "Tournament", "status": "LOBBY"})
	if n := countRows(app, `entrants WHERE player_id = $1`, ada.ID) + countRows(app, `tournaments WHERE name IS NOT NULL`); n > 0 {
		t.Errorf("%d rows outlived their players", n)
	}
	wantSound(app)
}

func TestATournamentsNameCanBeReportedAndRemoved(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, ada, mod := app.Guest("Host"), app.Guest("Ada"), newModerator(app, app.Node)
	c := newCup(app, host, Vars{"name": "Rude"})
	reportOn(ada, host, "ABUSE", Vars{"titleOf": c.id})
	reportsOf(mod).Want(Is{"*.quote": []string{"Rude"}})
	moderate(mod, host, "RESET_NAME")
	c.seenBy(ada).Want(Is{"name": "Tournament"})
}

func TestAMergeMovesTournamentsAndGivesNobodyTwoPlaces(t *testing.T) {
	t.Parallel()
	app := New(t)
	heir, guest, bob := app.Guest("Heir"), app.Guest("Guest"), app.Guest("Bob")
	hosted := newCup(app, guest, Vars{"clientId": "same"})
	own := newCup(app, heir, Vars{"clientId": "same"})
	alone, both, barred := newCup(app, bob, nil, guest, bob), newCup(app, bob, nil, guest, bob, heir), newCup(app, bob, nil, guest, heir)
	alone.winInOrder(guest, bob)
	both.winInOrder(guest, bob, heir)
	bob.Do(removeEntrant, Vars{"id": barred.id, "who": guest.ID})
	playing := alone.begin(2, guest)[0]

	mergeInto(heir, guest)
	settleMerges(app)
	hosted.seenBy(heir).Want(Is{"isHost": true, "name": "Cup"})
	both.awaitStatus("BREAK")
	both.seenBy(heir).Want(Is{standingNames: []string{"Bob", "Heir"}, standingPoints: []int{1000, 500}})
	wantReason(heir, "CANNOT_JOIN_TOURNAMENT", joinTournament, Vars{"code": barred.code})
	heir.Do(playRound, alone.round(2)).Want(Is{"id": playing})
	app.Win(heir, playing)
	bob.Do(closeRound, alone.round(2)).Want(Is{standingNames: []string{"Heir", "Bob"}, standingPoints: []int{2000, 500}})
	heir.Do(myTournaments, nil).Want(Is{"tournaments.nodes.*.id": []string{both.id, alone.id, own.id, hosted.id}})
	wantSound(app)
}
