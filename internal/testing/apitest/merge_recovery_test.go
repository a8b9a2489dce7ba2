package apitest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
)

// mergeStops runs a test's own function before a step of a merge. If that fails, the merge is left
// as a node that was killed there would leave it.
type mergeStops struct {
	// steps names each step.
	steps []string
	// planned maps a step's position and a player's id to a func() error, which is run once.
	planned sync.Map
}

type mergeStop struct {
	step     int
	playerID string
}

var errKilled = errors.New("the node was killed")

// stopMerges hooks every step on the first node. Call it before any merge or deletion.
func stopMerges(app *App) *mergeStops {
	stops := &mergeStops{}
	hook := func(name string) func(uuid.UUID) error {
		step := len(stops.steps)
		stops.steps = append(stops.steps, name)
		return func(id uuid.UUID) error {
			if stop, isPlanned := stops.planned.LoadAndDelete(mergeStop{step, id.String()}); isPlanned {
				return stop.(func() error)()
			}
			return nil
		}
	}
	for i := range app.PlayerData {
		feature := &app.PlayerData[i]
		for j, step := range feature.Merge {
			before := hook(fmt.Sprint("Merge", step.Tables))
			feature.Merge[j].Do = func(ctx context.Context, guestID, heirID uuid.UUID) error {
				if err := before(guestID); err != nil {
					return err
				}
				return step.Do(ctx, guestID, heirID)
			}
		}
		for name, field := range map[string]*playerdata.Step{
			"Relist": &feature.Relist, "Withdraw": &feature.Withdraw, "Erase": &feature.Erase, "Recount": &feature.Recount,
		} {
			if step := *field; step != nil {
				before := hook(fmt.Sprint(name, feature.Tables))
				*field = func(ctx context.Context, id uuid.UUID) error {
					if err := before(id); err != nil {
						return err
					}
					return step(ctx, id)
				}
			}
		}
	}
	return stops
}

// before plans a stop at the step that moves a table's rows.
func (s *mergeStops) before(table string, guest *Client, stop func() error) {
	step := slices.IndexFunc(s.steps, func(name string) bool { return strings.HasPrefix(name, "Merge["+table) })
	s.planned.Store(mergeStop{step, guest.ID}, stop)
}

func TestAChoreFinishesAMergeThatWasKilledAtAnyStep(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t)
	stops, bob := stopMerges(app), app.Guest("Bob")
	var heirs, guests []*Client
	for range stops.steps {
		heir, guest, rival := app.Guest("Heir"), app.Guest("Guest"), app.Guest("Rival")
		heirs, guests = append(heirs, heir), append(guests, guest)
		decide(app, runQuickRace(app, nil, guest, rival), 0, guest, rival)
		solveDaily(app, guest, 2)
		breaker.startDaily(heir)
		breaker.start(guest)
		say(guest, siteRoom, "Hello")
		guest.Do(followPlayer, Vars{"id": bob.ID})
	}
	for step, name := range stops.steps {
		player := guests[step]
		if strings.HasPrefix(name, "Recount") {
			player = heirs[step]
		}
		stops.planned.Store(mergeStop{step, player.ID}, func() error { return errKilled })
		mergeInto(heirs[step], guests[step])
	}
	if n := countRows(app, `merges WHERE moved_at IS NULL`); n != len(stops.steps) {
		t.Fatalf("%d merges were killed, at %d steps", n, len(stops.steps))
	}

	// The sweep of deletions must not erase what has yet to move.
	settleDeletions(app)
	settleMerges(app)
	for step, heir := range heirs {
		heir.Do(`{ me { games(statuses: [ACTIVE]) { nodes { status } } following { nodes { id } } player {
			statistics(kind: MASTERMIND) { racesWon rating } dailyStatistics(kind: MASTERMIND) { solved } } } }`, nil).Want(Is{
			"games.nodes.*.status": []string{"ACTIVE"}, "following.nodes.*.id": []string{bob.ID},
			"player.statistics": Is{"racesWon": 1, "rating": 1216}, "player.dailyStatistics.solved": 1,
		})
		if countRows(app, `chat_messages WHERE author_id = $1`, heir.ID) != 1 {
			t.Error("the message is lost")
		}
		if wantNothingLeftOf(app, guests[step]); t.Failed() {
			t.Fatalf("that merge was killed before %s", stops.steps[step])
		}
	}
	breaker.daily(bob, nil).Want(Is{"played": len(heirs)})
	wantSound(app)
}

func TestWhatAGuestsLastRequestStoresIsMergedLater(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	mergeInto(ada, guest)
	// This stands for a node that had not heard of the session's end.
	late := winAfter(app, bob, nil, time.Second, 3)
	mustExec(app, `UPDATE games SET player_id = $1 WHERE id = $2`, guest.ID, late)

	settleMerges(app)
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 1})
	settleDeletions(app)
	if countRows(app, `players WHERE id = $1 AND erased_at IS NOT NULL`, guest.ID) != 1 {
		t.Error("the guest's deletion is not finished")
	}
}

func TestAnAccountThatIsDeletedOrMergedMidwayKeepsNothing(t *testing.T) {
	t.Parallel()
	app := New(t, func(c *node.Config) { c.FairPlay = moderation.FairPlayOff }) // An open report would outlive the heir.
	stops, bob, last := stopMerges(app), app.Guest("Bob"), signedUp(app.Node, "last")
	for _, end := range []func(heir *Client){
		func(heir *Client) { heir.Try(eraseAccount, nil) },
		func(heir *Client) { last.Try(mergeGuest, Vars{"token": heir.RefreshToken}) },
	} {
		heir, guest := app.Guest("Heir"), app.Guest("Guest")
		winAfter(app, guest, nil, time.Minute, 3)
		solveDaily(app, guest, 3)
		app.Lobby(nil, bob, guest)
		say(guest, siteRoom, "Hello")
		guest.Do(followPlayer, Vars{"id": bob.ID})
		stops.before("chat_messages", guest, func() error { end(heir); return nil })

		wantReason(heir, "SESSION_ENDED", mergeGuest, Vars{"token": guest.RefreshToken})
		wantNothingLeftOf(app, guest)
		if places := placesNaming(app, heir); len(places) > 0 && !slices.Equal(places, []string{"games.player_id"}) {
			t.Errorf("the heir is still in %v", places)
		}
	}
	wantOnWinsBoard(bob, last.ID)
	wantChat(bob, siteRoom, "Hello")
	breaker.daily(last, nil).Want(Is{"played": 1, "myGame.status": "WON"})
	wantSound(app)
}

func TestTwoGuestsMergedAtOnceDoNotAddUpTheirRatings(t *testing.T) {
	t.Parallel()
	app := New(t)
	stops, ada, first, second := stopMerges(app), signedUp(app.Node, "ada"), app.Guest("First"), app.Guest("Second")
	for _, guest := range []*Client{first, second} {
		rival := app.Guest("Rival")
		decide(app, runQuickRace(app, nil, guest, rival), 0, guest, rival)
	}
	stops.before("games", first, func() error {
		ada.Try(mergeGuest, Vars{"token": second.RefreshToken})
		return nil
	})
	mergeInto(ada, first)
	breaker.statistics(ada).Want(Is{"racesWon": 2, "rating": 1216})
	wantSound(app)
}

func TestGamesOfAKindThatTheBinaryLacksAreMovedAndCountedOnceANodeHasIt(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	scoreAtSimon(app, guest, 2)
	attempt := repeater.startDaily(guest)
	repeater.solve(app, guest, attempt)
	catchUp(app)
	app.Stop()
	lacking := app.AddNode(lackingSimon)

	mergeInto(ada.On(lacking), guest)
	settleMerges(app)
	lacking.Stop()
	app.Node = app.AddNode()
	Eventually(t, "the merge awaits no kind", func() bool { return countRows(app, `merges WHERE awaited_kinds = '{}'`) == 1 })
	ada = ada.On(app.Node)
	repeater.statistics(ada).Want(Is{"played": 1, "bestScore": 2})
	repeater.daily(ada, nil).Want(Is{"myGame.id": attempt, "played": 1})
	wantNothingLeftOf(app, guest)
	wantSound(app)
}

func lackingSimon(c *node.Config) {
	c.Games = func(digits *entropy.Source) []*game.Definition {
		return slices.DeleteFunc(node.Games(digits), func(d *game.Definition) bool { return d.Kind == simon.Kind })
	}
}

func TestAKindThatComesBackErasesNothingThatAMergeHasYetToMove(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	scoreAtSimon(app, guest, 1)
	inPlay := breaker.start(guest)
	full := app.Node
	app.Node = app.AddNode(lackingSimon)
	stopMerges(app).before("games", guest, func() error { return errKilled })
	mergeInto(ada.On(app.Node), guest)

	for _, c := range full.Chores {
		if strings.HasSuffix(c.Name, "kinds that are back") {
			if err := c.Do(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
	}
	if countRows(app, `postponed_players WHERE player_id = $1`, guest.ID) != 1 {
		t.Error("the guest is not waiting for the kind")
	}
	settleMerges(app)
	ada.Do(GetGame, Vars{"id": inPlay}).Want(Is{"status": "ACTIVE"})
}
