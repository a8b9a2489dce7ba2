package apitest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// raceStates holds what was shown of one race at each version, by any route.
type raceStates struct {
	t         *testing.T
	mu        sync.Mutex
	byVersion map[int]string
	compared  int
}

// note fails the test if a version was shown differently before.
func (s *raceStates) note(route string, race Value, entries []Value) {
	lines := []string{fmt.Sprint(race.String("status"), race.Get("host").Text(), race.Get("finishedAt").Text())}
	for _, entry := range entries {
		lines = append(lines, entry.Text())
	}
	state := strings.Join(lines, "\n")
	s.mu.Lock()
	defer s.mu.Unlock()
	version := race.Int("version")
	if before, isKnown := s.byVersion[version]; !isKnown {
		s.byVersion[version] = state
	} else if s.compared++; before != state {
		s.t.Errorf("%s shows version %d as\n%s\nbut it was\n%s", route, version, state, before)
	}
}

// raceSubscriber keeps a race current from one subscription, as a client would.
type raceSubscriber struct {
	viewer   *Client
	document string
	raceID   string

	stream  *Subscription
	version int
	entries []Value
}

func (f *raceSubscriber) connect() {
	if f.stream != nil {
		f.stream.Close()
	}
	f.stream, f.version, f.entries = f.viewer.Subscribe(f.document, Vars{"id": f.raceID}), 0, nil
}

func (f *raceSubscriber) readUpTo(version int, states *raceStates) {
	for f.version < version {
		next := f.stream.Next()
		if next.Int("version") <= f.version {
			states.t.Fatalf("version %d followed %d", next.Int("version"), f.version)
		}
		f.version = next.Int("version")
		if !strings.Contains(f.document, "raceChanged") {
			states.note("raceUpdated", next, next.List("entries"))
			continue
		}
		if next.Bool("isComplete") {
			f.entries = next.List("entries")
		}
		for _, entry := range next.List("entries") {
			seat := slices.IndexFunc(f.entries, func(old Value) bool { return old.String("id") == entry.String("id") })
			if seat < 0 {
				states.t.Fatalf("a change brings an unknown seat: %s", next.Text())
			}
			f.entries[seat] = entry
		}
		states.note("raceChanged", next.Get("race"), f.entries)
	}
}

func TestEveryGamesChangesAddUpToTheRaceOfThatVersion(t *testing.T) {
	longtest.Mark(t)
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		nodes := []*Node{app.Node, app.AddNode()}
		states := &raceStates{t: t}
		for seed := range 3 {
			states.byVersion = map[int]string{}
			raceAtRandom(app, d, nodes, states, rand.New(rand.NewPCG(uint64(seed), 0)))
		}
		if states.compared < 200 {
			t.Errorf("only %d states were compared", states.compared)
		}
	})
}

// raceAtRandom takes a race from its lobby to its end, with players who move at
// once on two nodes, and subscribers who lag and reconnect.
func raceAtRandom(app *App, d driver, nodes []*Node, states *raceStates, random *rand.Rand) {
	const own = `version status host { id displayName } finishedAt`
	// Only elapsedMs changes without a version.
	entries := `entries { id rank isWinner ratingChange player { displayName isGuest } game ` +
		strings.Replace(d.selection(), "elapsedMs", "", 1) + ` }`
	anyNode := func(c *Client) *Client { return c.On(nodes[random.IntN(len(nodes))]) }
	players := []*Client{app.Guest("A"), app.Guest("B"), app.Guest("C"), app.Guest("D")}
	race := app.Lobby(d.raceInput(), players[0])
	byID := Vars{"id": race.ID}

	var subscribers []*raceSubscriber
	for _, n := range nodes {
		for _, document := range []string{
			`raceUpdated(raceId: $id) { ` + own + ` ` + entries + ` }`,
			`raceChanged(raceId: $id) { version isComplete race { ` + own + ` } ` + entries + ` }`,
			`raceChanged(raceId: $id) { version isComplete race { inviteCode ` + own + ` } ` + entries + ` }`,
		} {
			f := &raceSubscriber{viewer: n.Anonymous(), document: `subscription($id: ID!) { ` + document + ` }`, raceID: race.ID}
			f.connect()
			subscribers = append(subscribers, f)
		}
	}
	look := func(isEverybody bool) Value {
		now := app.Anonymous().Do(`query($id: ID!) { race(id: $id) { `+own+` `+entries+` } }`, byID)
		states.note("race", now, now.List("entries"))
		for _, f := range subscribers {
			if isEverybody || random.IntN(4) == 0 {
				f.readUpTo(now.Int("version"), states)
			} else if random.IntN(12) == 0 {
				f.connect()
			}
		}
		return now
	}
	rename := func() {
		anyNode(players[random.IntN(len(players))]).Do(`mutation($name: String!) { updateProfile(displayName: $name) { id } }`,
			Vars{"name": fmt.Sprint("Player ", random.IntN(100))})
	}

	for range 8 {
		if player := anyNode(players[1+random.IntN(3)]); random.IntN(3) == 0 {
			player.Do(LeaveRace, byID)
		} else {
			player.Do(JoinRace, Vars{"code": race.InviteCode})
		}
		look(false)
	}
	gameOf := map[*Client]string{}
	for _, player := range players {
		anyNode(player).Do(JoinRace, Vars{"code": race.InviteCode})
	}
	look(true)
	rename()
	runClockTo(app, players[0].Do(StartRace, byID).Time("startsAt"))
	for _, player := range players {
		gameOf[player] = player.Do(GetRace, byID).String("myGame.id")
	}

	deafRound := random.IntN(4)
	for round := range 4 {
		if round == deafRound {
			dropListeners(app)
		}
		var calls []func() Response
		for _, player := range players {
			if player.Do(GetGame, Vars{"id": gameOf[player]}).String("status") == "ACTIVE" {
				move, sender := d.next(app, player, gameOf[player]), anyNode(player)
				calls = append(calls, func() Response { return sender.Try(move.query, move.vars) })
			}
		}
		AtOnce(len(calls), func(i int) Response { return calls[i]() })
		look(false)
		if i := random.IntN(2 * len(players)); i < len(players) && round > 1 {
			anyNode(players[i]).Try(Resign, Vars{"id": gameOf[players[i]]})
		}
	}
	app.Clock.Advance(time.Hour)
	look(true).Want(Is{"status": "FINISHED"})
	rename()
	look(true)
	for _, f := range subscribers {
		f.stream.Close()
	}
}

// dropListeners loses all notifications until the nodes listen again.
func dropListeners(app *App) {
	if _, err := app.DB.Exec(context.Background(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND application_name LIKE '% listener'`); err != nil {
		app.t.Fatal(err)
	}
}

func TestAChangeHoldsOnlyTheEntriesThatChanged(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	race := app.Running(nil, ada, bob, cyd)
	const watch = `subscription($id: ID!) { raceChanged(raceId: $id) { isComplete entries { rank player { displayName } } } }`
	const names = "entries.*.player.displayName"
	streams := []*Subscription{ada.Subscribe(watch, Vars{"id": race.ID}), app.AddNode().Anonymous().Subscribe(watch, Vars{"id": race.ID})}
	want := func(is Is) {
		t.Helper()
		for _, stream := range streams {
			stream.Next().Want(is)
		}
	}
	want(Is{"isComplete": true, names: []string{"Ada", "Bob", "Cyd"}})
	app.Miss(bob, race.Games[1])
	want(Is{"isComplete": false, names: []string{"Bob"}})
	cyd.Do(`mutation { signUp(username: "cyd", password: "a long password", displayName: "Cydney") { accessToken } }`, nil)
	want(Is{"isComplete": false, names: []string{"Cydney"}})
	bob.Do(Resign, Vars{"id": race.Games[1]})
	want(Is{names: []string{"Bob"}, "entries.0.rank": nil})
	app.Win(ada, race.Games[0])
	want(Is{names: []string{"Ada"}, "entries.0.rank": 1})
	ada.Do(`mutation { deleteAccount }`, nil)
	streams[1].Next().Want(Is{names: []string{"Deleted player"}})
}

func TestARenameReachesOneWhoSubscribedBeforeOthersWhoKnewIt(t *testing.T) {
	t.Parallel()
	app := New(t)
	race := app.Lobby(nil, app.Guest("Ada"))
	subscribe := func() *Subscription {
		stream := app.Anonymous().Subscribe(
			`subscription($id: ID!) { raceChanged(raceId: $id) { entries { player { displayName } } } }`, Vars{"id": race.ID})
		stream.Next()
		return stream
	}
	early := subscribe()
	mustExec(app, `UPDATE players SET display_name = 'Adele'`)
	for range 20 {
		subscribe()
	}
	mustExec(app, `UPDATE races SET version = version + 1`)
	early.Next().Want(Is{"entries.*.player.displayName": []string{"Adele"}})
}
