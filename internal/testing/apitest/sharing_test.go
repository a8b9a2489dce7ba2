package apitest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/graph"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// wholeDocument writes a subscription to every public field under a root field,
// and to the private ones if asked. Where types form a loop, it ends in leaves.
func wholeDocument(t *testing.T, root *ast.FieldDefinition, arguments map[string]string, withPrivate bool) string {
	schema := graph.Directives()
	var field func(*ast.FieldDefinition, []string) string
	var fields func(*ast.Definition, []string, bool) string
	field = func(f *ast.FieldDefinition, path []string) string {
		text, result := f.Name, schema.Served.Types[f.Type.Name()]
		var given []string
		for _, argument := range f.Arguments {
			if value, ok := arguments[argument.Name]; ok {
				given = append(given, argument.Name+": "+value)
			} else if argument.Name == "opponentId" {
				given = append(given, "opponentId: "+strconv.Quote(siteRoom)) // Any id will do.
			} else if argument.Type.NonNull && argument.DefaultValue == nil {
				t.Fatalf("give %s a value for %s", f.Name, argument.Name)
			}
		}
		if given != nil {
			text += "(" + strings.Join(given, " ") + ")"
		}
		if result.IsLeafType() {
			return text
		}
		// A race's host is shown whole. A hundred players would pass the limit of cost.
		if result.Name == "Player" && f.Name != "host" {
			return text + " { id displayName }"
		}
		if result.Name == "Daily" || result.Name == "Challenge" && path != nil { // So would these, of which no shared result has one.
			return text + " { id }"
		}
		if result.Name == "Tournament" && path != nil || result.Name == "Group" && slices.Contains(path, "Tournament") {
			return text + " { id }"
		}
		// So would all the ways from a challenge or a tournament to a game.
		if result.Name == "Game" && (slices.Contains(path, "Challenge") || slices.Contains(path, "Tournament")) {
			return text + " { id version ... on MastermindGame { secret guesses { code } } }"
		}
		// So would a link from each of a hundred games or invitations back to the race.
		if f.Name == "race" && slices.Contains(path, "Race") && path[len(path)-1] != "RaceChange" {
			if withPrivate {
				return text + " { id status inviteCode wasRemoved }"
			}
			return text + " { id status }"
		}
		onlyLeaves := slices.Contains(path, result.Name) || f.Name == "aroundMe" || f.Name == "followed"
		return text + " { __typename" + fields(result, append(slices.Clip(path), result.Name), onlyLeaves) + " }"
	}
	fields = func(of *ast.Definition, path []string, onlyLeaves bool) (text string) {
		for _, f := range of.Fields {
			if f.Name == "isOnline" || f.Name == "progress" || f.Name == "bestAverageMs" {
				continue // Each changes with no version, so two renderings may differ.
			}
			if f.Name == "replay" {
				continue // A page of moves for each game would pass the limit of cost.
			}
			if f.Name == "missedWords" && slices.Contains(path, "RaceEntry") {
				continue // A hundred would pass the limit of cost. A game's own subscription has it.
			}
			isInherited := slices.ContainsFunc(schema.Served.GetImplements(of), func(parent *ast.Definition) bool {
				return parent.Name == path[len(path)-1] && parent.Fields.ForName(f.Name) != nil
			})
			if (withPrivate || schema.Field(f).IsPublic) && !isInherited && (!onlyLeaves || schema.Served.Types[f.Type.Name()].IsLeafType()) {
				text += " " + field(f, path)
			}
		}
		if of.IsAbstractType() && !onlyLeaves {
			for _, member := range schema.Served.GetPossibleTypes(of) {
				text += " ... on " + member.Name + " {" + fields(member, path, false) + " }"
			}
		}
		return text
	}
	var path []string
	if root.Type.Name() == "RaceChange" { // Its entries stand beside its race.
		path = []string{"Race"}
	}
	return "subscription { " + field(root, path) + " }"
}

// audience has each viewer follow one document twice: once in the same words as
// the others, and once with a private field that is skipped. That adds no byte, but has
// the result made for that viewer alone.
type audience struct {
	t        *testing.T
	isPublic bool
	// Whole states are compared always, and changes only if they have the same start.
	isChange        bool
	together, alone []*onlooker
}

var skippedPrivateFields = map[string]string{
	"Challenge":  "unseen: title @skip(if: true)",
	"Race":       "unseen: inviteCode @skip(if: true)",
	"RaceChange": "unseen: race @skip(if: true) { inviteCode }",
	"Tournament": "unseen: isHost @skip(if: true)",
}

type onlooker struct {
	*Subscription
	previous, latest Response
}

func newAudience(t *testing.T, root *ast.FieldDefinition, arguments map[string]string, isPublic bool, viewers []*Client) *audience {
	a := &audience{t: t, isPublic: isPublic, isChange: strings.HasSuffix(root.Name, "Changed")}
	document := wholeDocument(t, root, arguments, !isPublic)
	unshared := strings.TrimSuffix(document, "} }") + skippedPrivateFields[root.Type.Name()] + " } }"
	for i, viewer := range viewers {
		a.together = append(a.together, &onlooker{Subscription: viewer.Subscribe(document, nil)})
		a.alone = append(a.alone, &onlooker{Subscription: viewer.Subscribe(fmt.Sprint(unshared, " # ", i), nil)})
	}
	return a
}

// compare reads until every subscription's result is current, and checks those results.
func (a *audience) compare(stage string, isCurrent func(Value) bool) {
	a.t.Helper()
	for _, o := range slices.Concat(a.together, a.alone) {
		for o.latest.Raw == "" || !isCurrent(o.latest.Value) {
			if o.previous, o.latest = o.latest, o.Try(); o.latest.Errors != nil {
				a.t.Fatalf("%s: %s", stage, o.latest.Raw)
			}
		}
	}
	differ := func(x, y *onlooker) bool {
		return x.latest.Raw != y.latest.Raw && (!a.isChange || x.previous.Raw == y.previous.Raw)
	}
	for i, alone := range a.alone {
		if differ(a.together[i], alone) {
			a.t.Fatalf("%s: viewer %d got\n%s\nbut alone\n%s", stage, i, a.together[i].latest.Raw, alone.latest.Raw)
		}
		if a.isPublic && differ(a.alone[0], alone) {
			a.t.Fatalf("%s: a public field depends on the viewer:\n%s\n%s", stage, a.alone[0].latest.Raw, alone.latest.Raw)
		}
	}
}

// audiences is a public and a private audience for each subscription that takes an argument.
type audiences []*audience

func newAudiences(t *testing.T, argument string, arguments map[string]string, viewers ...*Client) (all audiences) {
	for _, root := range servedSchema().Subscription.Fields {
		if root.Arguments.ForName(argument) != nil {
			all = append(all, newAudience(t, root, arguments, true, viewers), newAudience(t, root, arguments, false, viewers))
		}
	}
	return all
}

func (all audiences) compare(stage string, isCurrent func(Value) bool) {
	for _, a := range all {
		a.t.Helper()
		a.compare(stage, isCurrent)
	}
}

func atVersion(current Value) func(Value) bool {
	return func(got Value) bool { return got.Int("version") >= current.Int("version") }
}

// total reads one of the node's counters or gauges.
func (n *Node) total(name string) (sum int) {
	families, err := n.Metrics.Gather()
	if err != nil {
		n.t.Fatal(err)
	}
	for _, family := range families {
		for _, series := range family.GetMetric() {
			if family.GetName() == "mastermind_"+name {
				sum += int(series.GetCounter().GetValue() + series.GetGauge().GetValue())
			}
		}
	}
	return sum
}

const (
	renderedResults = "subscription_results_rendered_total"
	sharedResults   = "subscription_results_shared_total"
)

func TestEveryGamesSharedResultsAreWhatEachViewerWouldGetAlone(t *testing.T) {
	longtest.Mark(t)
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
		viewers := []*Client{ada, bob, app.Guest("Spectator"), app.Anonymous()}
		race := app.Lobby(d.raceInput(), ada, bob)
		arguments := map[string]string{"raceId": strconv.Quote(race.ID), "kind": d.kind()}
		ofRace, ofGame := newAudiences(t, "raceId", arguments, viewers...), audiences{}
		ofRace.compare("at first", atVersion(ada.Do(GetRace, Vars{"id": race.ID})))

		shared := app.total(sharedResults)
		look := func(stage string) {
			t.Helper()
			ofRace.compare(stage, atVersion(ada.Do(GetRace, Vars{"id": race.ID})))
			if race.Games != nil {
				ofGame.compare(stage, atVersion(ada.Do(GetGame, Vars{"id": race.Games[0]})))
			}
			before := shared
			if shared = app.total(sharedResults); shared == before {
				t.Errorf("%s: nothing was shared", stage)
			}
		}
		cyd.Do(JoinRace, Vars{"code": race.InviteCode})
		look("in the lobby")

		countdown := ada.Do(StartRace, Vars{"id": race.ID})
		race.Games = countdown.Strings("entries.*.game.id")
		arguments["gameId"] = strconv.Quote(race.Games[0])
		ofGame = newAudiences(t, "gameId", arguments, viewers...)
		look("in the countdown")

		runClockTo(app, countdown.Time("startsAt"))
		players := stakeout{app: app, driver: d, race: race, players: []*Client{ada, bob}}
		// The watched game moves last, or its results would catch its race at different versions.
		players.playOn(1)
		players.playOn(0)
		look("in mid-race")

		cyd.Do(Resign, Vars{"id": race.Games[2]})
		d.last(app, ada, race.Games[0]).send(ada)
		look("with one player done and one resigned")

		if d.name == "Boggle" {
			app.Clock.Advance(180 * time.Second)
			look("in a break")
			app.Clock.Advance(20 * time.Second)
			players.playOn(0)
			ada.Do(Resign, Vars{"id": race.Games[0]})
			look("in the second round")
		}

		bob.Do(Resign, Vars{"id": race.Games[1]})
		look("after the race")
		ada.Do(`mutation($id: ID!) { rematch(raceId: $id) { id } }`, Vars{"id": race.ID})
		look("with a rematch")
	})
}

func TestAHintThatWouldSayNothingNewStaysPrivate(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	id := ada.Do(StartMastermind, Vars{"rules": Vars{"codeLength": 1, "colors": 2, "hintAfter": 1}}).String("id")
	watching := newAudiences(t, "gameId", map[string]string{"gameId": strconv.Quote(id), "kind": "MASTERMIND"}, ada, app.Anonymous())
	for range 4 {
		watching.compare("after a miss", atVersion(app.Miss(ada, id)))
		ada.Try(`mutation($id: ID!) { requestHint(gameId: $id) { id } }`, Vars{"id": id})
	}
}

func TestSharedChatIsWhatEachViewerWouldGetAlone(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	arguments := map[string]string{"roomId": strconv.Quote(siteRoom), "after": "0", "kind": "SIMON"}
	watching := newAudiences(t, "after", arguments, ada, app.Guest("Bob"), app.Anonymous())
	for n := 1; n <= 3; n++ {
		ada.Do(chatSend, Vars{"room": siteRoom, "text": "hello", "clientId": fmt.Sprint(n)})
		watching.compare("after a message", func(got Value) bool { return got.Int("sequence") == n })
	}
	if app.total(sharedResults) == 0 {
		t.Error("nothing was shared")
	}
}

func TestASharedLeaderboardIsWhatEachViewerWouldGetAlone(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	arguments := map[string]string{"kind": "MASTERMIND", "metric": "FASTEST_WIN", "difficulty": "NORMAL", "first": "5"}
	watching := newAudiences(t, "metric", arguments, ada, bob, app.Anonymous())
	watching.compare("at first", func(Value) bool { return true })
	for i, winner := range []*Client{ada, bob} {
		winAfter(app, winner, nil, 0, 2)
		watching.compare("after a win", func(got Value) bool { return len(got.Strings("entries.nodes.*.achievedAt")) == i+1 })
	}
	if app.total(sharedResults) == 0 {
		t.Error("nothing was shared")
	}
}

func TestEachUpdateIsRenderedOnceForAllSpectators(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	race := app.Running(nil, ada, app.Guest("Bob"))
	const watch = `subscription($id: ID!) { raceUpdated(raceId: $id) { version entries { game { moveCount player { displayName } } } } }`
	const updates = 5
	spectators := make([]*Subscription, 100)
	app.Miss(ada, race.Games[0])
	for i := range spectators {
		spectators[i] = []*Client{ada, app.Anonymous()}[i%2].Subscribe(watch, Vars{"id": race.ID})
		spectators[i].Next()
	}
	rendered, shared := app.total(renderedResults), app.total(sharedResults)
	for range updates {
		moves := app.Miss(ada, race.Games[0]).Int("moveCount")
		for _, spectator := range spectators {
			spectator.Next().Want(Is{"entries.0.game.moveCount": moves})
		}
	}
	rendered, shared = app.total(renderedResults)-rendered, app.total(sharedResults)-shared
	if rendered != updates || shared != updates*(len(spectators)-1) {
		t.Errorf("%d results were rendered, and %d shared", rendered, shared)
	}
}

func TestALateSubscriberGetsNoDataThatWasLoadedForAnEarlierOne(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	race := app.Running(nil, ada, app.Guest("Bob"))
	const watch = `subscription($id: ID!) { raceUpdated(raceId: $id) { host { statistics(kind: MASTERMIND) { wins } } } }`
	for wins := range 2 {
		app.Anonymous().Subscribe(watch, Vars{"id": race.ID}).Next().Want(Is{"host.statistics.wins": wins})
		app.Win(ada, ada.Do(StartMastermind, nil).String("id"))
	}
}
