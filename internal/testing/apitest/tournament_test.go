package apitest

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	standingFields = `{ name rank points roundPoints player { id } }`
	// liveTournament is the same for everyone.
	liveTournament = `id version name status playerCount currentRound { number }
		rounds { number kind seconds opensAt closesAt isClosed isSpoiled started finished }
		standings(first: 100) { nodes ` + standingFields + ` } latestPlayers { name }`
	tournamentFields = `{ ` + liveTournament + ` host { id } isHost joinCode group { id name } me ` + standingFields + ` }`

	createTournament = `mutation($input: TournamentInput!) { createTournament(input: $input) ` + tournamentFields + ` }`
	getTournament    = `query($id: ID!) { tournament(id: $id) ` + tournamentFields + ` }`
	watchTournament  = `subscription($id: ID!) { tournamentUpdated(tournamentId: $id) { ` + liveTournament + ` } }`
	joinTournament   = `mutation($code: String, $id: ID) { joinTournament(joinCode: $code, tournamentId: $id) ` + tournamentFields + ` }`
	removeEntrant    = `mutation($id: ID!, $who: ID!) { removeFromTournament(tournamentId: $id, playerId: $who) ` + tournamentFields + ` }`
	openRound        = `mutation($id: ID!, $round: Int!) { openRound(tournamentId: $id, round: $round) ` + tournamentFields + ` }`
	closeRound       = `mutation($id: ID!, $round: Int!) { closeRound(tournamentId: $id, round: $round) ` + tournamentFields + ` }`
	endTournament    = `mutation($id: ID!) { endTournament(tournamentId: $id) ` + tournamentFields + ` }`
	playRound        = `mutation($id: ID!, $round: Int!) { playRound(tournamentId: $id, round: $round) { ` + GameFields + ` tournament { id } challenge { id } } }`
	roundAttempts    = `query($id: ID!) { tournament(id: $id) { currentRound { myGame { id } challenge {
		id canStart solution { ... on MastermindGame { secret } } attempts { nodes { name rank status } } } } } }`
	myTournaments = `query($first: Int! = 20, $after: String) { me { tournaments(first: $first, after: $after) { nodes { id } pageInfo { endCursor } } } }`

	standingNames, standingPoints, standingRanks = "standings.nodes.*.name", "standings.nodes.*.points", "standings.nodes.*.rank"
)

// cup is a tournament that a test has set up.
type cup struct {
	app      *App
	host     *Client
	id, code string
}

func roundsOfMastermind(count int) []Vars {
	return slices.Repeat([]Vars{{"kind": "MASTERMIND"}}, count)
}

// newCup has players join a new tournament. Unless the input says otherwise, it has two rounds of Mastermind.
func newCup(app *App, host *Client, input Vars, players ...*Client) cup {
	app.t.Helper()
	whole := Vars{"name": "Cup", "rounds": roundsOfMastermind(2)}
	maps.Copy(whole, input)
	created := host.Do(createTournament, Vars{"input": whole})
	c := cup{app, host, created.String("id"), created.String("joinCode")}
	for _, player := range players {
		c.join(player)
	}
	return c
}

func (c cup) vars() Vars            { return Vars{"id": c.id} }
func (c cup) round(number int) Vars { return Vars{"id": c.id, "round": number} }

func (c cup) join(player *Client) {
	c.app.t.Helper()
	player.Do(joinTournament, Vars{"code": c.code})
}

func (c cup) seenBy(viewer *Client) Value {
	c.app.t.Helper()
	if countRows(c.app, `tournaments t WHERE player_count <> (SELECT count(*) FROM entrants WHERE tournament_id = t.id AND state = 'IN')`) > 0 {
		c.app.t.Error("a tournament's stored number of players is wrong")
	}
	return viewer.Do(getTournament, c.vars())
}

// begin opens a round, and returns the players' games once its countdown is over.
func (c cup) begin(number int, players ...*Client) (gameIDs []string) {
	c.app.t.Helper()
	opensAt := c.host.Do(openRound, c.round(number)).List("rounds")[number-1].Time("opensAt")
	for _, player := range players {
		gameIDs = append(gameIDs, player.Do(playRound, c.round(number)).String("id"))
	}
	runClockTo(c.app, opensAt)
	return gameIDs
}

// winInOrder plays the first round, of Mastermind, which each player wins a second after the one before.
func (c cup) winInOrder(players ...*Client) Value {
	c.app.t.Helper()
	for i, id := range c.begin(1, players...) {
		c.app.Clock.Advance(time.Second)
		c.app.Win(players[i], id)
	}
	return c.host.Do(closeRound, c.round(1))
}

// await waits until the nodes have done something by themselves, and so reads without the API.
func (c cup) await(what, condition string) {
	c.app.t.Helper()
	Eventually(c.app.t, what, func() bool { return countRows(c.app, `tournaments WHERE id = $1 AND `+condition, c.id) == 1 })
}

func (c cup) awaitStatus(status string) {
	c.app.t.Helper()
	c.await("the tournament's status is "+status, `status = '`+status+`' AND NOT needs_scoring`)
}

func TestATournamentRunsFromItsLobbyToItsPodiumOnTwoNodes(t *testing.T) {
	t.Parallel()
	app := New(t)
	other := app.AddNode()
	host, ada, bob, cyd := app.Guest("Host"), app.Guest("Ada"), other.Guest("Bob"), app.Guest("Cyd")
	c := newCup(app, host, Vars{"name": " Friday\n cup "}, ada)
	wall := other.Anonymous().Subscribe(watchTournament, c.vars())
	wall.Next().Want(Is{"name": "Friday cup", "status": "LOBBY", "currentRound": nil, "rounds.*.opensAt": []any{nil, nil}})
	typed := " " + strings.ToLower(c.code[:3]+"-"+c.code[3:]) + "\n"
	for _, reply := range AtOnce(3, func(int) Response { return bob.Try(joinTournament, Vars{"code": typed}) }) {
		reply.Want(Is{"playerCount": 2, "joinCode": c.code, "isHost": false, "me.name": "Bob", "me.rank": 1, "me.roundPoints": []int{}})
	}
	c.seenBy(cyd).Want(Is{"joinCode": nil, "me": nil, "host.id": host.ID})
	wantReason(ada, "ROUND_NOT_BEGUN", playRound, c.round(1))
	host.Do(openRound, c.round(2)).Want(Is{"status": "LOBBY"})

	opensAt := app.Clock.Now().Add(3 * time.Second)
	for _, reply := range AtOnce(3, func(int) Response { return host.Try(openRound, c.round(1)) }) {
		reply.Want(Is{"status": "ROUND", "rounds.0.opensAt": opensAt, "rounds.0.closesAt": opensAt.Add(3 * time.Minute), "me": nil})
	}
	wall.Until("status", "ROUND").Want(Is{"latestPlayers.*.name": []string{"Bob", "Ada"}})
	asked := AtOnce(4, func(i int) Response { return ada.On([]*Node{app.Node, other}[i%2]).Try(playRound, c.round(1)) })
	adas, bobs := asked[0].String("id"), bob.Do(playRound, c.round(1)).String("id")
	for _, reply := range asked {
		reply.Want(Is{"id": adas, "status": "WAITING", "startedAt": nil, "tournament.id": c.id, "challenge": nil})
	}
	wantReason(ada, "STILL_COUNTING_DOWN", Guess, Vars{"id": adas, "code": app.Secret(adas)})
	wantReason(host, "NOT_IN_TOURNAMENT", playRound, c.round(1))
	pushed := bob.Subscribe(`subscription($id: ID!) { gameUpdated(gameId: $id) { status startedAt } }`, Vars{"id": bobs})
	pushed.Next()
	runClockTo(app, opensAt)
	pushed.Until("status", "ACTIVE").Want(Is{"startedAt": opensAt})

	app.Clock.Advance(10 * time.Second)
	app.Win(ada, adas).Want(Is{"elapsedMs": 10_000, "secret": nil})
	c.join(cyd)
	cyds := cyd.Do(playRound, c.round(1)).Want(Is{"status": "ACTIVE", "elapsedMs": 10_000, "deadline": opensAt.Add(3 * time.Minute)}).String("id")
	app.Miss(cyd, cyds)
	app.Win(cyd, cyds)
	wall.Until("rounds.0.finished", 2).Want(Is{"rounds.0.started": 3, standingPoints: []int{0, 0, 0}})
	host.Do(roundAttempts, c.vars()).Want(Is{"currentRound.challenge.solution": nil, "currentRound.challenge.canStart": false})

	app.Clock.Advance(time.Hour)
	wall.Until("status", "BREAK").Want(Is{
		standingNames: []string{"Ada", "Cyd", "Bob"}, standingPoints: []int{1000, 750, 0}, "rounds.0.finished": 3, "currentRound.number": 1,
	})
	pushed.Until("status", "LOST")
	bob.Do(playRound, c.round(1)).Want(Is{"id": bobs, "endReason": "TIMED_OUT", "isDisclosed": true, "elapsedMs": 180_000})
	bob.Do(roundAttempts, c.vars()).Get("currentRound").Want(Is{
		"myGame.id": bobs, "challenge.solution.secret": app.Secret(bobs), "challenge.attempts.nodes.*.name": []string{"Ada", "Cyd", "Bob"},
	})

	// Once all have finished, the round closes by itself.
	games := c.begin(2, ada, bob, cyd)
	app.Win(bob, games[1])
	app.Win(cyd, games[2])
	ada.Do(Resign, Vars{"id": games[0]})
	wall.Until("status", "FINISHED").Want(Is{
		standingNames: []string{"Cyd", "Ada", "Bob"}, "standings.nodes.*.roundPoints": [][]int{{750, 875}, {1000, 0}, {0, 875}},
	})
	c.seenBy(bob).Want(Is{"me.rank": 3, "me.points": 875})
	wantReason(app.Guest("Late"), "TOURNAMENT_OVER", joinTournament, Vars{"code": c.code})
	breaker.statistics(ada).Want(Is{"played": 0})
	wantSound(app)
}

func TestEveryKindCanBeARound(t *testing.T) {
	forEveryKind(t, func(t *testing.T, app *App, d driver) {
		ada, bob, late := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Late")
		c := newCup(app, ada, Vars{"rounds": []Vars{{"kind": d.kind(), "difficulty": "EASY", "seconds": 60}}}, bob, late)
		ada.Do(joinTournament, c.vars()).Want(Is{"isHost": true, "playerCount": 3})
		games := c.begin(1, ada, bob)
		opensAt := app.Clock.Now()
		ada.Do(GetGame, Vars{"id": games[0]}).Want(Is{"status": "ACTIVE", "startedAt": opensAt, "difficulty": "EASY"})
		bob.Do(GetGame, Vars{"id": games[1]})
		if app.State(games[0]).Text() != app.State(games[1]).Text() {
			t.Errorf("two puzzles: %s and %s", app.State(games[0]).Text(), app.State(games[1]).Text())
		}
		d.last(app, ada, games[0]).send(ada)
		app.Clock.Advance(time.Second)
		late.Do(playRound, c.round(1)).Want(Is{"status": "ACTIVE"})
		runClockTo(app, opensAt.Add(time.Minute))
		c.seenBy(bob).Want(Is{
			"status": "FINISHED", standingNames: []string{"Ada", "Bob", "Late"}, standingPoints: []int{1000, 0, 0}, standingRanks: []int{1, 2, 2},
		})
		for _, id := range games {
			if bob.Do(`query($id: ID!) { game(id: $id) { replay { nodes { number } } } }`, Vars{"id": id}).IsNull("replay") {
				t.Error("a game has no replay")
			}
		}
		wantSound(app)
	})
}

func TestEveryKindsRoundCanBeClosedInItsCountdown(t *testing.T) {
	forEveryKind(t, func(_ *testing.T, app *App, d driver) {
		ada, bob := app.Guest("Ada"), app.Guest("Bob")
		c := newCup(app, ada, Vars{"rounds": []Vars{{"kind": d.kind()}, {"kind": d.kind()}}}, ada, bob)
		ada.Do(openRound, c.round(1))
		id := ada.Do(playRound, c.round(1)).String("id")
		app.Clock.Advance(time.Second)
		ada.Do(endTournament, c.vars()).Want(Is{"status": "FINISHED", "rounds.*.finished": []int{1}, standingPoints: []int{0, 0}})
		ada.Do(GetGame, Vars{"id": id}).Want(Is{"endReason": "TIMED_OUT", "startedAt": nil})
		ada.Do(`query($id: ID!) { game(id: $id) { replay { nodes { game { status } } } } }`, Vars{"id": id})
		wantReason(bob, "TOURNAMENT_ROUND_CLOSED", playRound, c.round(1))
		wantSound(app)
	})
}

func TestATournamentRunsByTheClockWithoutItsHostOrTheirNode(t *testing.T) {
	t.Parallel()
	app := New(t)
	mortal, kill := addMortalNode(app)
	ada, startsAt := app.Guest("Ada"), app.Clock.Now().Add(24*time.Hour+time.Minute)
	c := newCup(app, mortal.Guest("Host"), Vars{"startsAt": startsAt, "breakSeconds": 20}, ada, app.Guest("Idle"))
	kill()
	phone := ada.Subscribe(watchTournament, c.vars())
	phone.Next().Want(Is{"rounds.*.opensAt": []any{asSent(startsAt), nil}})
	runClockTo(app, startsAt.Add(-3*time.Second))
	closesAt := phone.Until("status", "ROUND").Want(Is{"rounds.0.opensAt": startsAt}).Time("rounds.0.closesAt")
	id := ada.Do(playRound, c.round(1)).String("id")
	runClockTo(app, startsAt)
	app.Win(ada, id)
	runClockTo(app, closesAt)
	phone.Until("status", "BREAK").Want(Is{"rounds.1.opensAt": closesAt.Add(20 * time.Second), standingPoints: []int{1000, 0}})
	app.Clock.Advance(time.Hour)
	phone.Until("status", "FINISHED").Want(Is{"rounds.1.opensAt": closesAt.Add(20 * time.Second), "rounds.*.isSpoiled": []bool{false, false}})
}

func TestATabThatMissedATournamentsEndChangesNothing(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	c := newCup(app, app.Guest("Host"), nil, ada)
	c.winInOrder(ada)
	c.host.Do(endTournament, c.vars())
	for _, call := range []string{openRound, closeRound} {
		c.host.Do(call, c.round(2)).Want(Is{"status": "FINISHED", "rounds.*.number": []int{1}})
	}
	wantReason(ada, "TOURNAMENT_OVER", playRound, c.round(2))
}

func TestATournamentThatWaitsADayForItsHostEnds(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, ada := app.Guest("Host"), app.Guest("Ada")
	unopened, halfway, cancelled := newCup(app, host, nil), newCup(app, host, nil, ada), newCup(app, host, nil, ada)
	for range 2 {
		host.Do(endTournament, cancelled.vars()).Want(Is{"status": "CANCELLED"})
	}
	host.Do(openRound, cancelled.round(1)).Want(Is{"status": "CANCELLED"})
	wantReason(ada, "TOURNAMENT_OVER", playRound, cancelled.round(1))
	halfway.winInOrder(ada)
	app.Clock.Advance(24*time.Hour - time.Millisecond)
	halfway.seenBy(ada).Want(Is{"status": "BREAK"})
	app.Clock.Advance(time.Millisecond)
	halfway.seenBy(ada).Want(Is{"status": "FINISHED", "rounds.*.number": []int{1}, "me.points": 1000})
	unopened.seenBy(ada).Want(Is{"status": "CANCELLED"})

	first := host.Do(myTournaments, Vars{"first": 2}).Want(Is{"tournaments.nodes.*.id": []string{cancelled.id, halfway.id}})
	host.Do(myTournaments, Vars{"after": first.String("tournaments.pageInfo.endCursor")}).Want(Is{"tournaments.nodes.*.id": []string{unopened.id}})
	ada.Do(myTournaments, nil).Want(Is{"tournaments.nodes.*.id": []string{cancelled.id, halfway.id}})
}

func TestARoundDoesNotWaitForAPlayerWhoHasGone(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	c := newCup(app, app.Guest("Host"), nil, ada, bob)
	tab := openTab(app.Node, bob)
	app.Win(ada, c.begin(1, ada, bob)[0])
	if err := app.TournamentService.Sweep(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.seenBy(ada).Want(Is{"status": "ROUND"})
	tab.Close()
	awaitOffline(app.Node, bob)
	passGrace(app)
	c.awaitStatus("BREAK")
	c.seenBy(ada).Want(Is{standingPoints: []int{1000, 0}, "rounds.0.closesAt": app.Clock.Now()})
}

func TestARoundThatAnOutageSpoiledGivesNoPointsAndOpensAgainOnANewPuzzle(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, ada, bob := app.Guest("Host"), app.Guest("Ada"), app.Guest("Bob")
	long := []Vars{{"kind": "MASTERMIND", "rules": Vars{"codeLength": 8, "colors": 16}}}
	hosted, timed := newCup(app, host, Vars{"rounds": long}, ada, bob), newCup(app, host, Vars{"rounds": long, "breakSeconds": 30}, ada, bob)
	host.Do(openRound, timed.round(1))
	timedGame := bob.Do(playRound, timed.round(1)).String("id")
	spoiled := hosted.begin(1, ada, bob)
	app.Win(ada, spoiled[0])
	goDownOverTheDeadline(app, bob, spoiled[1])
	hosted.host, ada, bob = host.On(app.Node), ada.On(app.Node), bob.On(app.Node)

	before := hosted.seenBy(ada).Want(Is{"status": "BREAK", "rounds.0.isSpoiled": true, standingPoints: []int{0, 0}})
	reopensAt := timed.seenBy(ada).Want(Is{"status": "BREAK", "rounds.0.isSpoiled": true}).Time("rounds.0.opensAt")
	again := hosted.begin(1, ada, bob)
	if slices.Equal(app.Secret(again[0]), app.Secret(spoiled[0])) {
		t.Error("the round has its old puzzle")
	}
	app.Win(bob, again[1])
	after := hosted.host.Do(closeRound, hosted.round(1)).Want(Is{
		"status": "FINISHED", "rounds.0.isSpoiled": false, standingNames: []string{"Bob", "Ada"}, standingPoints: []int{1000, 0},
	})
	if after.Int("version") <= before.Int("version") {
		t.Errorf("the version went from %d to %d", before.Int("version"), after.Int("version"))
	}
	runClockTo(app, reopensAt)
	if bob.Do(playRound, timed.round(1)).Want(Is{"status": "ACTIVE"}).String("id") == timedGame {
		t.Error("the tournament that runs by the clock did not open its round again")
	}
	wantSound(app)
}

func TestARoundThatWasToOpenInAnOutageGetsItsWholeCountdown(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	c := newCup(app, ada, Vars{"startsAt": app.Clock.Now().Add(time.Minute)}, ada)
	goDown(app, time.Hour)
	c.seenBy(ada.On(app.Node)).Want(Is{"status": "ROUND", "rounds.0.opensAt": app.Clock.Now().Add(3 * time.Second)})
}

func TestATournamentIsMadeOnceAndBadInputMakesNone(t *testing.T) {
	t.Parallel()
	app := New(t)
	host := app.Guest("Host")
	for field, input := range map[string]Vars{
		"name":         {"name": " \n", "rounds": roundsOfMastermind(1)},
		"rounds":       {"name": "Cup", "rounds": roundsOfMastermind(21)},
		"seconds":      {"name": "Cup", "rounds": []Vars{{"kind": "SIMON", "seconds": 0}}},
		"codeLength":   {"name": "Cup", "rounds": []Vars{{"kind": "MASTERMIND", "rules": Vars{"codeLength": 99}}}},
		"breakSeconds": {"name": "Cup", "rounds": roundsOfMastermind(1), "breakSeconds": 2},
		"startsAt":     {"name": "Cup", "rounds": roundsOfMastermind(1), "startsAt": app.Clock.Now()},
	} {
		if refusal := host.Fail(fault.BadUserInput, createTournament, Vars{"input": input}); refusal.Extensions.Field != field {
			t.Errorf("the refusal of %s is at %q", field, refusal.Extensions.Field)
		}
	}
	once := Vars{"input": Vars{"name": "Cup", "rounds": roundsOfMastermind(20), "clientId": "once", "startsAt": app.Clock.Now().Add(time.Minute)}}
	made := AtOnce(3, func(int) Response { return host.Try(createTournament, once) })
	app.Clock.Advance(time.Minute)
	for _, reply := range append(made, host.Try(createTournament, once)) {
		reply.Want(Is{"id": made[0].String("id")})
	}
	if n := countRows(app, `tournaments`); n != 1 {
		t.Errorf("%d tournaments were made", n)
	}
}

func TestOnlyTheCodeAdmitsAndAFullTournamentRefuses(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, blocked, clumsy := app.Guest("Host"), app.Guest("Blocked"), app.Guest("Clumsy")
	c := newCup(app, host, nil)
	wantReason(clumsy, "TOURNAMENT_NEEDS_CODE", joinTournament, c.vars())
	host.Do(`mutation($id: ID!) { block(playerId: $id) { id } }`, Vars{"id": blocked.ID})
	wantReason(blocked, "CANNOT_JOIN_TOURNAMENT", joinTournament, Vars{"code": c.code})
	for range 10 {
		wantReason(clumsy, "WRONG_TOURNAMENT_CODE", joinTournament, Vars{"code": "nonsense"})
	}
	clumsy.Fail(fault.RateLimited, joinTournament, Vars{"code": c.code})

	seedCrowd(app, 998)
	mustExec(app, `INSERT INTO entrants (tournament_id, player_id, arrival) SELECT $1, id, -row_number() OVER () FROM players WHERE display_name = 'Crowd'`, c.id)
	last := []*Client{app.Guest("A"), app.Guest("B"), app.Guest("C").On(app.AddNode()), app.Guest("D")}
	codes := AtOnce(len(last), func(i int) fault.Code { return last[i].Try(joinTournament, Vars{"code": c.code}).Code() })
	if slices.Sort(codes); !slices.Equal(codes, []fault.Code{"", "", fault.RaceFull, fault.RaceFull}) {
		t.Errorf("the last four got %q", codes)
	}
	listed := map[string]bool{}
	for after, hasMore := any(nil), true; hasMore; {
		page := host.Do(`query($id: ID!, $after: String) { tournament(id: $id) { standings(first: 100, after: $after) {
			nodes { id } pageInfo { hasNextPage endCursor } } } }`, Vars{"id": c.id, "after": after}).Get("standings")
		for _, id := range page.Strings("nodes.*.id") {
			listed[id] = true
		}
		after, hasMore = page.String("pageInfo.endCursor"), page.Bool("pageInfo.hasNextPage")
	}
	if len(listed) != 1000 {
		t.Errorf("the pages hold %d players", len(listed))
	}
}
