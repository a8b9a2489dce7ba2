package apitest

import (
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const showOnBoards = `mutation($show: Boolean) { updatePreferences(input: {showOnBoards: $show}) { isUnlisted preferences { showOnBoards } } }`

func TestAPlayerCanStayOffEveryBoardAndComeBackWithAllTheyEarned(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	bob.Do(followPlayer, Vars{"id": ada.ID})
	watcher := ada.On(app.AddNode()).Subscribe(`subscription { accountUpdated { preferences { showOnBoards } } }`, nil)
	watcher.Next().Want(Is{"preferences.showOnBoards": true})
	winAfter(app, ada, nil, time.Minute, 2)
	solveDaily(app, ada, 2)
	catchUp(app)

	ada.Do(showOnBoards, Vars{"show": false}).Want(Is{"preferences.showOnBoards": false, "isUnlisted": false})
	watcher.Until("preferences.showOnBoards", false)
	wantHidden := func() {
		t.Helper()
		if n := countRows(app, publicEntries+` AND player_id = $1`, ada.ID); n > 0 {
			t.Errorf("%d entries are shown", n)
		}
		breaker.daily(bob, nil).Want(Is{"played": 0, "followedGames": []any{}})
	}
	wantHidden()
	fastest := winAfter(app, ada, nil, time.Second, 2)
	decide(app, runQuickRace(app, nil, ada, bob), 0, ada, bob)
	ada.Do(showOnBoards, nil).Want(Is{"preferences.showOnBoards": false})
	catchUp(app)
	wantHidden()
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 3, "rating": 1216})
	exported, _ := exportOf(ada)
	exported.Want(Is{"account.showOnBoards": false})
	wantSound(app)

	// The player's choice and a moderator's are separate, and either one hides them.
	asOperator(app, ada, moderation.Unlist)
	asOperator(app, ada, moderation.Relist)
	wantHidden()
	asOperator(app, ada, moderation.Unlist)
	ada.Do(showOnBoards, Vars{"show": true}).Want(Is{"preferences.showOnBoards": true, "isUnlisted": true})
	wantHidden()
	ada.Do(showOnBoards, Vars{"show": false})
	asOperator(app, ada, moderation.Relist)

	ada.Do(showOnBoards, Vars{"show": true})
	for _, period := range everyPeriod {
		ada.Do(periodBoard, Vars{"period": period}).Want(Is{"entries.nodes.*.value": []int{3}})
		ada.Do(periodBoard, Vars{"period": period, "metric": "FASTEST_WIN", "difficulty": "NORMAL"}).
			Want(Is{"entries.nodes.*.game.id": []string{fastest}})
	}
	leaderboardOf(ada, "MASTERMIND", "RATING", nil).Want(Is{"me.rank": 1})
	breaker.daily(bob, nil).Want(Is{"played": 1})
	wantSound(app)
}

func TestAChoreFinishesAChoiceToLeaveTheBoardsThatANodeDidNot(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	ada := app.Guest("Ada")
	winAfter(app, ada, nil, time.Second, 0)
	mustExec(app, `ALTER TABLE statistics ADD CONSTRAINT broken CHECK (is_listed)`)
	ada.Do(showOnBoards, Vars{"show": false}).Want(Is{"preferences.showOnBoards": false})
	wantOnWinsBoard(ada, ada.ID)
	mustExec(app, `ALTER TABLE statistics DROP CONSTRAINT broken`)
	app.Clock.Advance(time.Minute)
	Eventually(t, "the player is off the boards", func() bool { return countRows(app, publicEntries) == 0 })
}
