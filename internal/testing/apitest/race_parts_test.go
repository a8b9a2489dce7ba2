package apitest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// A race is read only in the parts that its selection needs.
func TestEachFieldOfARaceIsTheSameAloneAsBesideAllOthers(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	race := app.Running(nil, ada, bob, cyd)
	app.Win(bob, race.Games[1])

	selections := func(typeName string) (all []string) {
		for _, field := range servedSchema().Types[typeName].Fields {
			switch result := servedSchema().Types[field.Type.Name()]; {
			case result.IsLeafType():
				all = append(all, field.Name)
			case result.Kind == ast.Union || result.Fields.ForName("id") == nil:
				all = append(all, field.Name+" { __typename }")
			default:
				all = append(all, field.Name+" { id }")
			}
		}
		return all
	}
	all := selections("Race")
	for _, selection := range selections("RaceEntry") {
		all = append(all, "entries { "+selection+" }")
	}
	compare := func() {
		for _, selection := range all {
			for _, viewer := range []*Client{bob, app.Anonymous()} {
				query := `query($id: ID!) { race(id: $id) { ...Asked %s } } fragment Asked on Race { ` + selection + ` }`
				name := strings.Fields(selection)[0]
				alone := viewer.Do(fmt.Sprintf(query, ""), Vars{"id": race.ID}).Get(name).Text()
				whole := viewer.Do(fmt.Sprintf(query, "all: entries { rank }"), Vars{"id": race.ID}).Get(name).Text()
				if alone != whole {
					t.Errorf("%s is %s alone, and otherwise %s", selection, alone, whole)
				}
			}
		}
	}
	compare()
	app.Clock.Advance(10 * time.Minute)
	compare()
}

func TestARaceReadInPartStillShowsTheDeadlineOfAGameThatWasNotRead(t *testing.T) {
	t.Parallel()
	app := New(t)
	race := app.Running(Vars{"kind": "SIMON"}, app.Guest("Ada"), app.Guest("Bob"))
	const status = `query($id: ID!) { race(id: $id) { status } }`
	app.Anonymous().Do(status, Vars{"id": race.ID}).Want(Is{"status": "RUNNING"})
	app.Clock.Advance(time.Minute)
	app.Anonymous().Do(status, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
}

func TestAListOfRacesReadsWhatItAsksForAndNoMoreThanItsAllowance(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	race := app.Lobby(Vars{"kind": "MASTERMIND", "maxPlayers": 100}, ada)
	for range 99 {
		ada.Do(`mutation($id: ID!) { addBot(raceId: $id, secondsPerGuess: 120) { id } }`, Vars{"id": race.ID})
	}
	ada.Do(StartRace, Vars{"id": race.ID})
	app.copyRace(race.ID, 19)
	aliases := func(count int, selection string) string {
		var query strings.Builder
		for i := range count {
			fmt.Fprintf(&query, "a%d: races { nodes { %s } } ", i, selection)
		}
		return "{ me { " + query.String() + "} }"
	}
	if ranks := ada.Do(aliases(5, "entries { rank }"), nil).List("a4.nodes.19.entries"); len(ranks) != 100 {
		t.Errorf("got %d entries", len(ranks))
	}
	ada.Fail(fault.LimitExceeded, aliases(10, "entries { rank }"), nil)

	// A rival's game that cannot be read shows which selections read it.
	mustExec(app, `UPDATE games SET state = '{}' WHERE bot_due_at IS NOT NULL`)
	if races := ada.Do(aliases(40, "id version host { id } myGame { id }"), nil).List("a39.nodes"); len(races) != 20 {
		t.Errorf("got %d races", len(races))
	}
	if races := ada.Do(aliases(1, "rematch { entries { rank } }"), nil).List("a0.nodes"); len(races) != 20 {
		t.Errorf("got %d races when only their rematches' games were asked for", len(races))
	}
}
