package apitest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/site"
)

const (
	duelFields = `id version status days deadline winner { id } myGame { id } myCode hasNewResult rematch { id } rules { codeLength colors }
		sides { player { id isDeleted } isAwaited hasWithdrawn game { id status endReason ... on MastermindGame { secret guesses { code black } } } }`
	createDuel = `mutation($code: [Int!]!, $to: ID, $rules: MastermindRulesInput, $days: Int, $clientId: String) {
		createDuel(code: $code, opponentId: $to, rules: $rules, days: $days, clientId: $clientId) { ` + duelFields + ` } }`
	acceptDuel    = `mutation($id: ID!, $code: [Int!]!) { acceptDuel(duelId: $id, code: $code) { ` + duelFields + ` } }`
	rematchDuel   = `mutation($id: ID!, $code: [Int!]!) { rematchDuel(duelId: $id, code: $code) { ` + duelFields + ` } }`
	declineDuel   = `mutation($id: ID!) { declineDuel(duelId: $id) { ` + duelFields + ` } }`
	markDuelSeen  = `mutation($id: ID!) { markDuelSeen(duelId: $id) { ` + duelFields + ` } }`
	startDuelGame = `mutation($id: ID!) { startDuelGame(duelId: $id) { duel { id } ... on MastermindGame { ` + MastermindFields + ` } } }`
	getDuel       = `query($id: ID!) { duel(id: $id) { ` + duelFields + ` } }`
	watchDuel     = `subscription($id: ID!) { duelUpdated(duelId: $id) { ` + duelFields + ` } }`
	myDuels       = `query($first: Int, $after: String, $isWaiting: Boolean) {
		me { version duels(first: $first, after: $after, isWaiting: $isWaiting) { nodes { id status } pageInfo { hasNextPage endCursor } } } }`

	duelTime = 3 * 24 * time.Hour
)

var creatorsCode, opponentsCode = []int{3, 1, 4, 1}, []int{2, 7, 6, 5}

// offerDuel returns the variables that name a new offer, which is open if to is nil. Their code is the opponent's.
func offerDuel(creator, to *Client) Vars {
	creator.t.Helper()
	offer := Vars{"code": creatorsCode}
	if to != nil {
		offer["to"] = to.ID
	}
	return Vars{"id": creator.Do(createDuel, offer).String("id"), "code": opponentsCode}
}

func acceptedDuel(creator, opponent *Client) Vars {
	creator.t.Helper()
	duel := offerDuel(creator, nil)
	opponent.Do(acceptDuel, duel)
	return duel
}

func startIn(duel Vars, player *Client) (gameID string) {
	player.t.Helper()
	return player.Do(startDuelGame, duel).String("id")
}

// solveDuel has a player break their code in so many guesses, or give up for 0.
func solveDuel(app *App, duel Vars, player *Client, guesses int) {
	app.t.Helper()
	id := startIn(duel, player)
	if guesses == 0 {
		player.Do(Resign, Vars{"id": id})
		return
	}
	for range guesses - 1 {
		app.Miss(player, id)
	}
	app.Win(player, id)
}

func finishedDuel(app *App, winner, loser *Client) Vars {
	app.t.Helper()
	duel := acceptedDuel(winner, loser)
	solveDuel(app, duel, winner, 1)
	solveDuel(app, duel, loser, 0)
	return duel
}

// awaitStoredDuel waits on the database, since a read through the API would itself settle the duel.
func awaitStoredDuel(app *App, duel Vars, status string) {
	app.t.Helper()
	Eventually(app.t, "the stored duel is "+status, func() bool {
		return countRows(app, fmt.Sprintf(`duels WHERE id = '%s' AND status = '%s'`, duel["id"], status)) == 1
	})
}

func TestEachSideOfADuelWatchesTheOthersGuessesOnAnyNode(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.AddNode().Guest("Bob")
	duel := offerDuel(ada, nil)
	adas, strangers := ada.Subscribe(watchDuel, duel), app.Anonymous().Subscribe(watchDuel, duel)
	adas.Next().Want(Is{
		"status": "OFFERED", "sides.*.player.id": []string{ada.ID}, "deadline": app.Clock.Now().Add(duelTime), "myCode": creatorsCode,
	})
	wantReason(ada, "DUEL_NOT_ACCEPTED", startDuelGame, duel)

	app.Clock.Advance(time.Hour)
	deadline := app.Clock.Now().Add(duelTime)
	bob.Do(acceptDuel, duel).Want(Is{"status": "PLAYING", "deadline": deadline, "myCode": opponentsCode, "myGame": nil})
	adas.Until("status", "PLAYING").Want(Is{"sides.*.player.id": []string{ada.ID, bob.ID}, "sides.*.isAwaited": []bool{true, true}})
	bobs := bob.Subscribe(watchDuel, duel)
	names := ada.Subscribe(`subscription($id: ID!) { duelUpdated(duelId: $id) { sides { player { displayName } } } }`, duel)
	names.Next()
	bob.Do(`mutation { updateProfile(displayName: "Robert") { id } }`, nil)
	names.Until("sides.1.player.displayName", "Robert")

	adasGame := ada.Do(startDuelGame, duel).Want(Is{"duel.id": duel["id"], "secret": nil, "deadline": deadline}).String("id")
	bobsGame := startIn(duel, bob)
	app.Miss(ada, adasGame)
	app.Miss(bob, bobsGame)
	bobs.Until("sides.0.game.guesses.*.code", [][]int{app.Wrong(adasGame)}).Want(Is{"sides.0.game.secret": opponentsCode})
	adas.Until("sides.1.game.guesses.*.code", [][]int{app.Wrong(bobsGame)}).
		Want(Is{"sides.0.game.secret": nil, "sides.1.game.secret": creatorsCode, "myGame.id": adasGame})

	// Bob is first, but needs one guess more.
	app.Miss(bob, bobsGame)
	app.Win(bob, bobsGame).Want(Is{"secret": creatorsCode, "isDisclosed": false})
	adas.Until("sides.1.isAwaited", false).Want(Is{"status": "PLAYING", "winner": nil, "sides.0.game.secret": nil})
	app.Clock.Advance(24 * time.Hour)
	app.Win(ada, adasGame)
	finished := Is{"status": "FINISHED", "winner.id": ada.ID, "deadline": nil}
	ada.Do(getDuel, duel).Want(finished)
	bobs.Until("status", "FINISHED").Want(finished)
	strangers.Until("status", "FINISHED").Want(finished).Want(Is{
		"sides.*.game.secret": []any{nil, nil}, "sides.0.game.guesses.*.code": []any{nil, nil}, "myCode": nil, "myGame": nil,
	})

	bob.Do(`query($id: ID!) { node(id: $id) { ... on Duel { status } } }`, duel).Want(Is{"status": "FINISHED"})
	bob.Do(startDuelGame, duel).Want(Is{"id": bobsGame})
	for _, player := range []*Client{ada, bob} {
		statisticsOf(app.Node, player, "MASTERMIND", nil).Want(Is{"played": 0, "fastestWinMs": nil, "rating": nil})
	}
	if foldJournal(app); countRows(app, `leaderboard_entries`) > 0 {
		t.Error("a duel is on a leaderboard")
	}
	wantSound(app)
}

func TestFewerGuessesWinADuelAndItIsADrawIfNeitherSolves(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	const givesUp, staysAway, stalls = 0, -1, -2
	cases := []struct {
		guesses [2]int
		winner  any
	}{
		{[2]int{2, 1}, bob.ID}, {[2]int{2, 2}, nil}, {[2]int{3, givesUp}, ada.ID}, {[2]int{givesUp, givesUp}, nil},
		{[2]int{2, staysAway}, ada.ID}, {[2]int{stalls, 3}, bob.ID}, {[2]int{givesUp, staysAway}, nil}, {[2]int{stalls, staysAway}, nil},
	}
	duels := make([]Vars, len(cases))
	for i, c := range cases {
		duels[i] = acceptedDuel(ada, bob)
		for seat, player := range []*Client{ada, bob} {
			if c.guesses[seat] == stalls {
				app.Miss(player, startIn(duels[i], player))
			} else if c.guesses[seat] != staysAway {
				solveDuel(app, duels[i], player, c.guesses[seat])
			}
		}
	}
	offer := offerDuel(ada, bob)

	app.Clock.Advance(duelTime - time.Millisecond)
	ada.Do(getDuel, offer).Want(Is{"status": "OFFERED"})
	for i, c := range cases {
		if isOver := ada.Do(getDuel, duels[i]).String("status") == "FINISHED"; isOver != (slices.Min(c.guesses[:]) >= 0) {
			t.Errorf("%v is over before its deadline: %v", c.guesses, isOver)
		}
	}
	// An outage of another kind gives no more time.
	mustExec(app, `INSERT INTO outages (began_at, ended_at, kind) VALUES ($1, $2, 'ADDED')`, app.Clock.Now().Add(-time.Hour), app.Clock.Now())
	// The node that set the deadlines is gone, and nobody reads the duels.
	other := app.AddNode()
	app.Stop()
	app.Clock.Advance(time.Millisecond)
	bob = bob.On(other)
	for i, c := range cases {
		awaitStoredDuel(app, duels[i], "FINISHED")
		bob.Do(getDuel, duels[i]).Want(Is{"winner.id": c.winner, "sides.*.isAwaited": []bool{false, false}})
	}
	awaitStoredDuel(app, offer, "EXPIRED")
	wantReason(bob, "DUEL_OVER", acceptDuel, offer)
	wantReason(bob, "DUEL_OVER", startDuelGame, duels[len(duels)-1])
	bob.Do(declineDuel, offer).Want(Is{"status": "EXPIRED", "deadline": nil})
}

func TestCallsThatComeTogetherMakeOneDuelOneOpponentAndOneGame(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	nodes := []*Node{app.Node, app.AddNode()}
	ada, takers := app.Guest("Ada"), []*Client{app.Guest("Bob"), app.Guest("Cyd"), app.Guest("Dee"), app.Guest("Eve")}
	theOne := func(what string, call func(i int) Response) string {
		t.Helper()
		ids := slices.Compact(AtOnce(4, func(i int) string { return call(i).String("id") }))
		if len(ids) != 1 || ids[0] == "" {
			t.Fatalf("want one %s, got %q", what, ids)
		}
		return ids[0]
	}
	duel := Vars{"code": opponentsCode, "id": theOne("duel", func(i int) Response {
		return ada.On(nodes[i%2]).Try(createDuel, Vars{"code": creatorsCode, "clientId": "once"})
	})}
	wantReason(ada, "OWN_DUEL", acceptDuel, duel)

	codes := AtOnce(len(takers), func(i int) fault.Code { return takers[i].On(nodes[i%2]).Try(acceptDuel, duel).Code() })
	if !slices.Equal(slices.Sorted(slices.Values(codes)), []fault.Code{"", fault.Conflict, fault.Conflict, fault.Conflict}) {
		t.Fatalf("the answers were %q", codes)
	}
	bob := takers[slices.Index(codes, "")]
	accepted := bob.Do(getDuel, duel).Want(Is{"sides.1.player.id": bob.ID})
	bob.Do(acceptDuel, Vars{"id": duel["id"], "code": []int{0, 0, 0, 0}}).Want(Is{"": accepted.JSON})
	wantReason(ada, "DUEL_ALREADY_ACCEPTED", declineDuel, duel)
	wantReason(ada, "DUEL_NOT_FINISHED", rematchDuel, duel)
	ada.Do(createDuel, Vars{"code": creatorsCode, "clientId": "once"}).Want(Is{"id": duel["id"], "status": "PLAYING"})

	sides := []*Client{ada, bob}
	games := AtOnce(4, func(i int) string { return sides[i/2].On(nodes[i%2]).Try(startDuelGame, duel).String("id") })
	if games = slices.Compact(games); len(games) != 2 || countRows(app, `games`) != 2 {
		t.Fatalf("the sides' games are %q", games)
	}
	secrets := [][]int{opponentsCode, creatorsCode}
	AtOnce(2, func(i int) Response {
		return sides[i].On(nodes[i]).Try(Guess, Vars{"id": games[i], "code": secrets[i]})
	})
	ada.Do(getDuel, duel).Want(Is{"status": "FINISHED", "winner": nil, "sides.*.game.status": []string{"WON", "WON"}})

	next := Vars{"id": theOne("next duel", func(i int) Response {
		return sides[i/2].On(nodes[i%2]).Try(rematchDuel, Vars{"id": duel["id"], "code": secrets[i/2]})
	})}
	ada.Do(getDuel, next).Want(Is{"status": "PLAYING", "myCode": secrets[0]})
	if duels := countRows(app, `duels`); duels != 2 {
		t.Errorf("there are %d duels", duels)
	}
}

func TestPlayingAgainOffersTheNextDuelOnTheSameTerms(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	duel := Vars{"code": []int{1, 0}}
	duel["id"] = ada.Do(createDuel, Vars{"code": []int{0, 1}, "rules": Vars{"codeLength": 2}, "days": 14}).String("id")
	bob.Do(acceptDuel, duel)
	solveDuel(app, duel, ada, 1)
	solveDuel(app, duel, bob, 2)
	ada.Do(`mutation { updatePreferences(input: {invitationsFrom: NOBODY}) { id } }`, nil)
	wantReason(cyd, "NOT_YOUR_DUEL", rematchDuel, duel)
	wantReason(bob, "CODE_LENGTH", rematchDuel, Vars{"id": duel["id"], "code": opponentsCode})

	first := bob.Do(rematchDuel, duel).Want(Is{
		"status": "OFFERED", "days": 14, "rules.codeLength": 2, "sides.*.player.id": []string{bob.ID, ada.ID},
	}).String("id")
	ada.Do(getDuel, duel).Want(Is{"rematch.id": first})
	cyd.Do(getDuel, duel).Want(Is{"rematch": nil})
	ada.Do(declineDuel, Vars{"id": first})

	// Ada's preference keeps out a second offer, but she can still ask for the same thing herself.
	second := bob.Do(rematchDuel, duel).String("id")
	ada.Do(getDuel, duel).Want(Is{"rematch": nil})
	ada.Do(rematchDuel, duel).Want(Is{"id": second, "status": "PLAYING"})
	ada.Do(myDuels, Vars{"first": 1}).Want(Is{"duels.nodes.*.id": []string{second}})
}

func TestAnOfferOfADuelIsCheckedAndOnlyItsSidesAnswerIt(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	for field, bad := range map[string][]Vars{
		"code":       {{"code": []int{}}, {"code": []int{0, 0, 0, 8}}, {"code": creatorsCode, "rules": Vars{"allowRepeats": false}}},
		"days":       {{"code": creatorsCode, "days": 0}, {"code": creatorsCode, "days": 15}},
		"opponentId": {{"code": creatorsCode, "to": ada.ID}},
		"clientId":   {{"code": creatorsCode, "clientId": strings.Repeat("x", 101)}},
	} {
		for _, vars := range bad {
			wantBlamed(t, ada.Fail(fault.BadUserInput, createDuel, vars), field)
		}
	}

	named, open := offerDuel(ada, bob), offerDuel(ada, nil)
	wantReason(cyd, "NOT_YOUR_DUEL", acceptDuel, named)
	wantReason(cyd, "NOT_YOUR_DUEL", declineDuel, open)
	wantReason(bob, "CODE_LENGTH", acceptDuel, Vars{"id": named["id"], "code": []int{}})
	declined := bob.Do(declineDuel, named).Want(Is{"status": "DECLINED", "sides.*.hasWithdrawn": []bool{false, true}, "hasNewResult": false})
	bob.Do(declineDuel, named).Want(Is{"": declined.JSON})
	ada.Do(getDuel, named).Want(Is{"hasNewResult": true})
	ada.Do(declineDuel, open).Want(Is{"status": "DECLINED", "sides.*.hasWithdrawn": []bool{true}, "hasNewResult": false})
	wantReason(cyd, "DUEL_OVER", acceptDuel, open)
}

func TestAnAccountListsTheDuelsThatWaitForItFirst(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	waiting := bob.On(app.AddNode()).Subscribe(`subscription { accountUpdated { duels(isWaiting: true) { nodes { id status } } } }`, nil)
	waiting.Next().Want(Is{"duels.nodes": []any{}})
	later := func(duel Vars) Vars { app.Clock.Advance(time.Second); return duel }

	played := later(offerDuel(ada, bob))
	waiting.Until("duels.nodes.*.status", []string{"OFFERED"})
	bob.Do(acceptDuel, played)
	waiting.Until("duels.nodes.*.status", []string{"PLAYING"})
	solveDuel(app, played, bob, 1)
	waiting.Until("duels.nodes", []any{})
	solveDuel(app, played, ada, 0)
	waiting.Until("duels.nodes.*.status", []string{"FINISHED"})
	bob.Do(markDuelSeen, played).Want(Is{"hasNewResult": false})
	waiting.Until("duels.nodes", []any{})
	ada.Do(getDuel, played).Want(Is{"hasNewResult": true})

	toAnswer, toPlay, sent := later(offerDuel(ada, bob)), later(acceptedDuel(ada, bob)), later(offerDuel(bob, ada))
	var listed []any
	for vars, hasMore := (Vars{"first": 1}), true; hasMore; {
		found := bob.Do(myDuels, vars).Get("duels")
		listed, vars["after"], hasMore = append(listed, found.String("nodes.0.id")), found.String("pageInfo.endCursor"), found.Bool("pageInfo.hasNextPage")
	}
	if want := []any{toPlay["id"], toAnswer["id"], sent["id"], played["id"]}; !slices.Equal(listed, want) {
		t.Errorf("want %v, got %v", want, listed)
	}
}

func TestAnUnwantedOfferOfADuelIsHiddenAndItsCreatorCannotTell(t *testing.T) {
	t.Parallel()
	app := New(t)
	pest, willing, blocker, shy, late := app.Guest("Pest"), app.Guest("Willing"), app.Guest("Blocker"), app.Guest("Shy"), app.Guest("Late")
	blocker.Do(mergeBlock, Vars{"id": pest.ID})
	shy.Do(`mutation { updatePreferences(input: {invitationsFrom: FOLLOWED}) { id } }`, nil)
	seenByCreator := func(duel Vars, to *Client) string {
		return strings.NewReplacer(duel["id"].(string), "", to.ID, "").Replace(pest.Do(getDuel, duel).Text())
	}
	usual := seenByCreator(offerDuel(pest, willing), willing)
	for _, to := range []*Client{blocker, shy, late} {
		version := to.Do(myDuels, nil).Int("version")
		duel := offerDuel(pest, to)
		if to == late {
			to.Do(mergeBlock, Vars{"id": pest.ID})
			version = to.Do(myDuels, nil).Int("version")
		}
		if seen := seenByCreator(duel, to); seen != usual {
			t.Errorf("the creator sees %s, and not %s", seen, usual)
		}
		to.Do(myDuels, nil).Want(Is{"version": version, "duels.nodes": []any{}})
		to.Do(getDuel, duel).Want(Is{"": nil})
		to.Fail(fault.NotFound, acceptDuel, duel)
		to.Subscribe(watchDuel, duel).Try().Want(Is{"": nil})
		exported, _ := exportOf(to)
		exported.Want(Is{"duels": []any{}})
	}

	open := offerDuel(blocker, nil)
	wantReason(pest, "CANNOT_ACCEPT", acceptDuel, open)
	// A block cannot keep the other side from their game.
	willing.Do(acceptDuel, open)
	blocker.Do(mergeBlock, Vars{"id": willing.ID})
	startIn(open, willing)

	finished := finishedDuel(app, shy, willing)
	asOperator(app, shy, moderation.Mute)
	wantReason(shy, "MUTED", createDuel, Vars{"code": creatorsCode, "to": willing.ID})
	wantReason(shy, "MUTED", rematchDuel, finished)
	shy.Do(acceptDuel, offerDuel(willing, nil))
}

func TestOffersOfDuelsAreLimited(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	toBob := Vars{"code": creatorsCode, "to": bob.ID}
	bob.Do(acceptDuel, offerDuel(ada, bob))
	ada.Do(declineDuel, offerDuel(ada, bob))
	for range 4 {
		offerDuel(ada, bob)
	}
	wantReason(ada, "TOO_MANY_OFFERS", createDuel, toBob)
	app.Clock.Advance(time.Hour)
	offerDuel(ada, bob)
	wantReason(ada, "TOO_MANY_OFFERS", createDuel, toBob)

	// Refused invitations spend the rate too, and cost the database nothing.
	limited := ada.On(app.AddNode(func(c *node.Config) { c.Server.NoRateLimit = false }))
	aliases := func(count int, call string) (text string) {
		for i := range count {
			text += fmt.Sprintf(`a%d: %s { id } `, i, call)
		}
		return `mutation { ` + text + `}`
	}
	for range 3 {
		limited.Fail(fault.BadUserInput, aliases(40, fmt.Sprintf(`invite(raceId: %[1]q, playerId: %[1]q)`, ada.ID)), nil)
	}
	limited.Fail(fault.RateLimited, aliases(10, `createDuel(code: [0, 0, 0, 0])`), nil)
}

func TestAnAcceptedDuelIsPlayedOutAfterMastermindIsTurnedOff(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	offered, accepted := offerDuel(ada, bob), acceptedDuel(ada, bob)
	off := app.AddNode(withSite(site.Settings{Games: []game.Kind{simon.Kind}}))
	ada, bob = ada.On(off), bob.On(off)
	solveDuel(app, accepted, ada, 1)
	solveDuel(app, accepted, bob, 2)
	bob.Do(getDuel, accepted).Want(Is{"winner.id": ada.ID})
	wantReason(ada, "GAME_TURNED_OFF", createDuel, Vars{"code": creatorsCode})
	wantReason(bob, "GAME_TURNED_OFF", acceptDuel, offered)
	wantReason(bob, "GAME_TURNED_OFF", rematchDuel, accepted)
	bob.Do(declineDuel, offered).Want(Is{"status": "DECLINED"})
}

func TestALinkToADuelHasAPreviewThatSpoilsNothing(t *testing.T) {
	t.Parallel()
	app := New(t, patientPreviews)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	duel := offerDuel(ada, nil)
	path := "/duel/" + duel["id"].(string)
	const terms = "Each of you sets the code that the other must break. Fewer guesses win."
	previewOf(app.Node, path+".").Want(Is{"title": "Ada offers you a duel of Mastermind", "description": terms})
	bob.Do(acceptDuel, duel)
	previewOf(app.Node, path).Want(Is{"title": "Ada and Bob duel at Mastermind", "description": "Watch the duel live, or see how it ended."})
	previewOf(app.Node, "/duel/"+ada.ID).Want(Is{"title": "A duel of Mastermind", "description": terms})
}
