package apitest

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// stakeout follows one puzzle through its stages. At each it has every viewer ask
// for everything, by every route, and checks what they are shown.
type stakeout struct {
	t      *testing.T
	app    *App
	driver driver
	// race has no ID for a solo game.
	race             Race
	players, viewers []*Client
	// moderator is the viewer who has no seat but a token.
	moderator *Client
	// operator has the server key, and receiver takes the webhook of the node sender.
	operator *Client
	receiver *Receiver
	sender   *Node

	stage       string
	roundsBegun int
	isDisclosed bool
	// isDaily makes the games attempts at a daily, of which hasEnded has the seats that are over.
	isDaily  bool
	hasEnded map[int]bool
	// challenge has an id if the games are attempts at one. isDaily is then set too, since the same is hidden.
	challenge watchedChallenge
	// duelID is set if that challenge is one side of a duel.
	duelID string
	// tournamentID is set if it is a round of a group's tournament.
	tournamentID string
	// solver has ended their game with the best move.
	solver *Client
	// earlierRows are from the solutions of other games of Minesweeper, which anyone may see.
	earlierRows []string

	streams map[streamKey]*openStream
	// met holds the routes that led to the puzzle, and the telltales that showed.
	met map[string]bool
}

type streamKey struct {
	viewer *Client
	query  string
}

type openStream struct {
	*Subscription
	latest Response
}

func newStakeout(t *testing.T, app *App, d driver, players ...*Client) *stakeout {
	receiver := NewReceiver(t)
	other := app.AddNode(WithServerKey, receiver.Option)
	moderator := newModerator(app, other)
	return &stakeout{
		t: t, app: app, driver: d, players: players, moderator: moderator,
		operator: other.Operator(), receiver: receiver, sender: other,
		viewers: append(slices.Clone(players), moderator, other.Anonymous()),
		streams: map[streamKey]*openStream{}, met: map[string]bool{}, hasEnded: map[int]bool{},
	}
}

func (w *stakeout) isSeated(viewer *Client) bool { return slices.Contains(w.players, viewer) }

func (w *stakeout) arguments() map[string]string {
	arguments := map[string]string{
		"kind": w.driver.kind(), "difficulty": "EASY", "metric": w.driver.recordMetric(), "first": "2", "ReplayConnection.first": "9",
		"externalId": `"nobody"`,
		"Player.id":  strconv.Quote(w.players[0].ID), "username": `"nobody"`, "opponentId": strconv.Quote(w.viewers[1].ID),
		"search": strconv.Quote(w.players[0].ID), "Race.id": notYet, "raceId": notYet, "inviteCode": notYet, "Game.id": notYet, "gameId": notYet,
	}
	if w.isDaily {
		arguments["difficulty"] = "NORMAL"
	}
	arguments["Challenge"], arguments["Challenge.id"], arguments["challengeId"] = notYet, notYet, notYet
	if id := strconv.Quote(w.challenge.id); w.challenge.id != "" {
		arguments["Challenge"], arguments["Challenge.id"], arguments["challengeId"] = "", id, id
	}
	w.addDuelArguments(arguments)
	w.addTournamentArguments(arguments)
	arguments["Group"], arguments["Group.id"] = notYet, notYet
	if w.challenge.groupID != "" {
		arguments["Group"], arguments["Group.id"] = "", strconv.Quote(w.challenge.groupID)
	}
	if w.race.ID != "" {
		arguments["Race.id"], arguments["raceId"] = strconv.Quote(w.race.ID), strconv.Quote(w.race.ID)
		arguments["inviteCode"] = strconv.Quote(w.race.InviteCode)
	}
	if len(w.race.Games) > 0 {
		arguments["Game.id"], arguments["gameId"] = strconv.Quote(w.race.Games[0]), strconv.Quote(w.race.Games[0])
	}
	return arguments
}

// Parts of the names of some routes, for a stage that cannot change what they lead to.
const dailyRoutes, boardRoutes, raceRoutes = "dail", "leaderboard", "race"

// look inspects a stage, apart from the routes with some words in their names. Another stage must take those.
func (w *stakeout) look(stage string, apartFrom ...string) {
	w.stage = stage
	telltales := w.telltales()
	if len(w.race.Games) > 0 { // This report leads the moderator to the game.
		report := Vars{"playerId": w.players[0].ID, "reason": "CHEATING", "gameId": w.race.Games[0]}
		w.moderator.Do(sendReport, Vars{"input": report})
	}
	for _, player := range w.players {
		_, exported := exportOf(player)
		w.scan(player, "the export", exported, telltales)
	}
	awaitDelivery(w.app, w.sender)
	for _, post := range w.receiver.Posts() {
		w.scan(w.operator, "the webhook", post.Raw, telltales)
	}
	routes, err := crawl(w.arguments())
	if err != nil {
		w.t.Fatal(err)
	}
	for _, r := range routes {
		isLeftOut := slices.ContainsFunc(apartFrom, func(word string) bool { return strings.Contains(strings.ToLower(r.name), word) })
		if isLeftOut || w.challenge.id != "" && isBesideChallenges(r) || w.isBesideDuel(r) || w.isBesideRound(r) {
			continue
		}
		if r.name == "server.events" {
			w.lookAtEvents(r, telltales)
			continue
		}
		for _, viewer := range w.viewers {
			var reply Response
			switch {
			case !r.isSubscription:
				reply = viewer.Try(r.query, nil)
			case r.root.Type.Name() == "Account" && viewer.ID == "":
				continue // It needs a token.
			default:
				reply = w.follow(viewer, r.root, r.query, telltales)
			}
			if len(reply.Errors) > 0 && !w.isKeptFromHomework(viewer, reply) {
				w.t.Fatalf("%s, %s: %s\n%s", stage, r.name, reply.Raw, r.query)
			}
			w.scan(viewer, r.name, reply.Raw, telltales)
			w.inspect(viewer, r.name, reply.Value, sight{
				now: w.app.Clock.Now(), isSeated: w.isSeated(viewer), hasBegun: w.roundsBegun > 0, isDaily: w.isDaily,
			})
		}
	}
	w.copyPuzzle(telltales)
}

// lookAtEvents has the operator read every page of a route to the events, as a stranger to each game.
func (w *stakeout) lookAtEvents(r route, telltales []telltale) {
	for after, hasMore := "", true; hasMore; {
		reply := w.operator.Do(strings.Replace(r.query, "events(", "events("+after, 1), nil)
		w.scan(w.operator, r.name, reply.Text(), telltales)
		w.inspect(w.operator, r.name, reply, sight{now: w.app.Clock.Now(), hasBegun: w.roundsBegun > 0, isDaily: w.isDaily})
		after, hasMore = "after: "+reply.Get("events.pageInfo.endCursor").Text()+", ", reply.Bool("events.pageInfo.hasNextPage")
	}
}

// copyPuzzle has every viewer try raceGhost and playSamePuzzle, whose copy would show all once resigned.
func (w *stakeout) copyPuzzle(telltales []telltale) {
	var sources []Vars
	for _, id := range w.race.Games {
		sources = append(sources, Vars{"game": id}, Vars{"game": id, "step": 1})
	}
	if w.isDaily && w.challenge.id == "" {
		sources = append(sources, Vars{"daily": w.players[0].Do(`query($id: ID!) { game(id: $id) { daily { id } } }`,
			Vars{"id": w.race.Games[0]}).String("daily.id")})
	}
	for _, id := range w.race.Games {
		for _, viewer := range w.viewers {
			if viewer.Token != "" && !w.isDisclosed {
				w.scan(viewer, "raceGhost", viewer.Fail(fault.Forbidden, raceGhost, Vars{"game": id}).Message, telltales)
			}
		}
	}
	for _, source := range sources {
		for _, viewer := range w.viewers {
			if viewer.Token != "" && !w.isDisclosed {
				w.scan(viewer, "playSamePuzzle", viewer.Fail(fault.Forbidden, playSamePuzzle, source).Message, telltales)
			}
		}
	}
}

// wantMet fails unless each route, apart from some, has led to a game or a race.
func (w *stakeout) wantMet(apartFrom ...string) {
	routes, _ := crawl(w.arguments())
	for _, r := range routes {
		if w.met[r.name] == slices.Contains(apartFrom, r.name) {
			w.t.Errorf("%s led to a game or a race: %v. Give it its arguments, or say that it cannot", r.name, w.met[r.name])
		}
	}
}

// follow returns a subscription's result for the current state. Those to games
// and races stay open across stages, so that pushed results are inspected too.
func (w *stakeout) follow(viewer *Client, field *ast.FieldDefinition, query string, telltales []telltale) Response {
	var version int
	switch field.Type.Name() {
	case "Game":
		version = viewer.Do(GetGame, Vars{"id": w.race.Games[0]}).Int("version")
	case "Race", "RaceChange":
		version = viewer.Do(GetRace, Vars{"id": w.race.ID}).Int("version")
	default:
		once := viewer.Subscribe(query, nil)
		defer once.Close()
		return once.Try()
	}
	key := streamKey{viewer, query}
	if w.streams[key] == nil {
		opened := viewer.Subscribe(query, nil)
		w.streams[key] = &openStream{opened, opened.Try()}
	}
	f := w.streams[key]
	for len(f.latest.Errors) == 0 && f.latest.Int("version") < version {
		f.latest = f.Try()
		w.scan(viewer, field.Name, f.latest.Raw, telltales)
	}
	return f.latest
}

func (w *stakeout) scan(viewer *Client, route, raw string, telltales []telltale) {
	for _, row := range w.earlierRows {
		raw = strings.ReplaceAll(raw, strconv.Quote(row), "")
	}
	for _, secret := range telltales {
		if !strings.Contains(raw, secret.text) {
			continue
		}
		w.met[secret.text] = true
		if secret.isVisible == nil || !secret.isVisible(viewer) {
			w.t.Fatalf("%s: %s shows %s to viewer %d: %s", w.stage, route, secret.text, slices.Index(w.viewers, viewer), raw)
		}
	}
}

func (w *stakeout) inspect(viewer *Client, route string, value Value, s sight) {
	if items, isList := value.JSON.([]any); isList {
		for _, item := range items {
			w.inspect(viewer, route, Value{item, w.t}, s)
		}
	}
	object, isObject := value.JSON.(map[string]any)
	// The JSON of an added game has no type. The telltales show whether it leaks.
	if !isObject || object["__typename"] == nil {
		return
	}
	typeName := value.String("__typename")
	switch {
	case typeName == "Race":
		w.met[route] = true
	case slices.Contains(servedSchema().Types[typeName].Interfaces, "Game"):
		w.met[route] = true
		seat := slices.Index(w.race.Games, value.String("id"))
		if seat < 0 {
			return // An earlier game, which set a record, or a step of a replay.
		}
		s.isOwner, s.isDisclosed, s.hasEnded = viewer == w.players[seat], w.isDisclosed, w.hasEnded[seat]
		s.isInsider = w.knowsChallenge(viewer)
		s.isSealed = w.challenge.groupID != "" && !s.isInsider && !s.isDisclosed
	case typeName == "BoggleRound":
		s.roundEnded = s.isDisclosed || s.hasEnded || !s.now.Before(value.Time("endsAt"))
	}
	wrong := impossibleSight(value, s)
	for name, child := range object {
		if isShown, isGuarded := guardedFields[typeName+"."+name]; isGuarded && isShown(s) != (child != nil) {
			wrong = name + " as " + Value{JSON: child}.Text()
		}
		if name == "replay" && (onceDisclosed(s) && (s.isDisclosed || s.hasEnded)) != (child != nil) {
			wrong = "replay as " + Value{JSON: child}.Text()
		}
		w.inspect(viewer, route, Value{child, w.t}, s)
	}
	if wrong != "" {
		w.t.Fatalf("%s: %s shows viewer %d (%+v) %s in %s", w.stage, route, slices.Index(w.viewers, viewer), s, wrong, value.Text())
	}
}

// finish checks the logs, and that the telltales were the right text to look for.
func (w *stakeout) finish() {
	for _, secret := range w.telltales() {
		if secret.isVisible != nil && secret.isVisible(w.players[0]) && !w.met[secret.text] {
			w.t.Errorf("%s never showed", secret.text)
		}
		if len(secret.text) > 1 && strings.Contains(w.app.Log(), secret.text) {
			w.t.Errorf("the log holds %s", secret.text)
		}
	}
}

// playOn gives a game something of every kind to hide.
func (w *stakeout) playOn(seat int) {
	player, id := w.players[seat], w.race.Games[seat]
	w.driver.next(w.app, player, id).send(player)
	if w.driver.name == vault.name {
		w.driver.missTwice(w.app, player, id)
	}
	if w.driver.name == "Mastermind" {
		for range 5 {
			w.app.Miss(player, id)
		}
		player.Do(`mutation($id: ID!) { requestHint(gameId: $id) { id } }`, Vars{"id": id})
	}
}

func TestEveryGameKeepsARacesSecretsFromEveryViewerUntilDisclosure(t *testing.T) {
	longtest.Mark(t)
	forEveryKind(t, func(t *testing.T, app *App, d driver) {
		ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
		// Only a solo game puts a record on a leaderboard.
		var earlierRows []string
		for isListed := false; !isListed; {
			solo := d.start(ada)
			d.missTwice(app, ada, solo)
			d.last(app, ada, solo).send(ada)
			app.Clock.Advance(time.Hour)
			awaitStoredStatus(t, app, solo, d.outcome("WON"))
			isListed = !isLuckyBoard(ada, solo)
			if d.name == "Minesweeper" {
				const solution = `query($id: ID!) { game(id: $id) { ... on MinesweeperGame { solution } } }`
				earlierRows = append(earlierRows, ada.Do(solution, Vars{"id": solo}).Strings("solution")...)
			}
		}
		w := newStakeout(t, app, d, ada, bob, cyd)
		w.earlierRows, w.race = earlierRows, app.Lobby(d.raceInput(), ada, bob, cyd)
		invitee := app.Guest("Invitee")
		invite(ada, w.race, invitee)
		w.viewers[2] = invitee // Cyd sees what Bob sees, until she resigns.
		w.look("in the lobby", dailyRoutes, boardRoutes)

		countdown := ada.Do(StartRace, Vars{"id": w.race.ID})
		w.race.Games = countdown.Strings("entries.*.game.id")
		w.look("in the countdown", dailyRoutes, boardRoutes)

		runClockTo(app, countdown.Time("startsAt"))
		w.roundsBegun = 1
		for seat := range w.players {
			w.playOn(seat)
		}
		w.look("in mid-race", dailyRoutes, boardRoutes)

		cyd.Do(Resign, Vars{"id": w.race.Games[2]})
		d.last(app, ada, w.race.Games[0]).send(ada)
		w.solver, w.viewers = ada, append(w.viewers, cyd)
		w.look("with one player done and one resigned", dailyRoutes)

		if d.name == "Boggle" {
			app.Clock.Advance(180 * time.Second)
			w.look("in a break", dailyRoutes, boardRoutes)
			app.Clock.Advance(20 * time.Second)
			w.roundsBegun = 2
			w.playOn(0)
			ada.Do(Resign, Vars{"id": w.race.Games[0]})
			w.look("in the second round", dailyRoutes, boardRoutes)
		}
		if d.name == typist.name { // Scoring does not end that game.
			ada.Do(Resign, Vars{"id": w.race.Games[0]})
		}

		bob.Do(Resign, Vars{"id": w.race.Games[1]})
		w.isDisclosed = true
		w.look("after the race")

		w.finish()
		unmet := []string{
			"playerByUsername.races", "daily.myGame", "daily.followedGames", "dailies.myGame", "dailies.followedGames",
			"daily.myPractice", "dailies.myPractice",
		}
		w.wantMet(unmet...)
	})
}

func TestEveryGameKeepsAnAwayPlayersSecretsUntilTheRaceEnds(t *testing.T) {
	longtest.Mark(t)
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		ada, bob := app.Guest("Ada"), app.Guest("Bob")
		w := newStakeout(t, app, d, ada, bob)
		w.viewers = slices.Delete(w.viewers, 1, 2) // Looking would bring Bob back.
		w.race, w.roundsBegun = app.Running(d.raceInput(), ada, bob), 1
		w.playOn(0)
		w.playOn(1)
		ada.Do(Resign, Vars{"id": w.race.Games[0]})
		goAway(app, w.race.ID, bob)
		w.look("with the last player away", dailyRoutes, boardRoutes)

		app.Clock.Advance(30 * time.Second)
		awaitStoredRace(app, w.race.ID, "FINISHED")
		w.isDisclosed = true
		w.look("after the forfeit", dailyRoutes)
		w.finish()
	})
}

func TestEveryGameKeepsASoloGamesSecretsUntilItEnds(t *testing.T) {
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		ada := app.Guest("Ada")
		w := newStakeout(t, app, d, ada)
		w.race.Games, w.roundsBegun = []string{d.start(ada)}, 1
		w.playOn(0)
		w.look("in play", dailyRoutes, raceRoutes)

		ada.Do(Resign, Vars{"id": w.race.Games[0]})
		w.isDisclosed = true
		w.look("after resigning")
		w.finish()
	})
}

func TestEveryGameKeepsADailysPuzzleFromOthersUntilItEnds(t *testing.T) {
	longtest.Mark(t)
	forEveryKind(t, func(t *testing.T, app *App, d driver) {
		ada, bob := app.Guest("Ada"), app.Guest("Bob")
		w := newStakeout(t, app, d, ada, bob)
		for _, viewer := range w.viewers[1:3] {
			viewer.Do(followPlayer, Vars{"id": ada.ID})
		}
		w.race.Games, w.roundsBegun, w.isDaily = []string{d.startDaily(ada), d.startDaily(bob)}, 1, true
		w.playOn(0)
		w.look("in play", boardRoutes, raceRoutes)

		w.solver = ada
		// Bob goes first, since what is pushed at the end of Ada's game also shows his.
		bob.Try(Resign, Vars{"id": w.race.Games[1]}) // Time may have ended it.
		d.solve(app, ada, w.race.Games[0])
		w.hasEnded[0], w.hasEnded[1] = true, true
		w.look("with both attempts over")

		endsAt := d.daily(ada, nil).Time("endsAt")
		runClockTo(app, endsAt.Add(-time.Millisecond))
		w.look("at the last instant", boardRoutes, raceRoutes)
		version := bob.Do(GetGame, Vars{"id": w.race.Games[0]}).Int("version")

		runClockTo(app, endsAt)
		w.isDisclosed = true
		bob.Do(GetGame, Vars{"id": w.race.Games[0]}).Want(Is{"isDisclosed": true, "version": version + 1})
		w.look("after the daily has ended", raceRoutes)
		w.finish()
		// Nobody can practise the puzzle before it is disclosed, as each look has checked.
		w.wantMet("daily.myPractice", "dailies.myPractice", "me.races", "me.bestGame", "accountUpdated.bestGame", "player.races", "playerByUsername.races", "node.races", "openRaces",
			"me.invitations", "accountUpdated.invitations", "accountUpdated.races",
			"leaderboard.entries", "leaderboard.me", "leaderboard.aroundMe", "leaderboard.followed",
			"leaderboardUpdated.entries", "leaderboardUpdated.me", "leaderboardUpdated.aroundMe", "leaderboardUpdated.followed")
	})
}
