package apitest

import (
	"strconv"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const appliedMessages = "race_messages_applied_total"

// The viewers whose results are made for them alone get theirs from a read, and the others from messages.
func TestEveryKindLooksTheSameFromAMessageAsFromARead(t *testing.T) {
	longtest.Mark(t)
	forEveryKind(t, func(t *testing.T, app *App, d driver) {
		other := app.AddNode()
		ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
		race := app.Running(d.raceInput(), ada, bob, cyd)
		watching := newAudiences(t, "raceId", map[string]string{"raceId": strconv.Quote(race.ID), "kind": d.kind()}, ada.On(other), other.Anonymous())
		look := func(stage string) {
			t.Helper()
			watching.compare(stage, atVersion(ada.Do(GetRace, Vars{"id": race.ID})))
		}
		look("at first")
		// The first moves may come before this node knows that the other one watches.
		Eventually(t, "a move arrives in a message", func() bool {
			d.next(app, bob, race.Games[1]).send(bob)
			look("after a rival's move")
			return other.total(appliedMessages) > 0
		})

		applied := other.total(appliedMessages)
		d.next(app, ada, race.Games[0]).send(ada)
		look("after a viewer's own move on the other node")
		d.next(app, cyd, race.Games[2]).send(cyd.On(other))
		look("after a move on the viewers' node")
		cyd.Do(Resign, Vars{"id": race.Games[2]})
		look("after a resignation")
		if d.name == "Boggle" {
			app.Clock.Advance(180 * time.Second)
			look("in a break")
			app.Clock.Advance(20 * time.Second)
			look("in the second round")
		}
		d.last(app, ada, race.Games[0]).send(ada)
		look("after a good move")
		Eventually(t, "later moves arrive in messages too", func() bool { return other.total(appliedMessages) >= applied+3 })

		bob.Do(Resign, Vars{"id": race.Games[1]})
		ada.Try(Resign, Vars{"id": race.Games[0]})
		look("after the race")
	})
}
