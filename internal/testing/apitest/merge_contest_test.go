package apitest

import (
	"slices"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

func TestAGuestsGamesGoOnUnderTheAccountOnEveryNode(t *testing.T) {
	t.Parallel()
	app := New(t)
	other := app.AddNode()
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest").On(other), app.Guest("Bob")
	race, lobby := app.Running(nil, guest, bob), app.Lobby(nil, guest, bob)
	solo, attempt := breaker.start(guest), breaker.startDaily(guest)
	games := []string{solo, attempt, race.Games[0]}
	for _, id := range games {
		app.Miss(guest, id) // The other node has now cached the game.
	}
	watcher := bob.On(other).Subscribe(WatchRace, Vars{"id": race.ID})
	watcher.Next()

	mergeInto(ada, guest)
	watcher.Until("entries.0.player.id", ada.ID)
	for _, id := range games {
		// That node may not have heard yet that the session has ended.
		if reply := guest.Try(Guess, Vars{"id": id, "code": app.Wrong(id)}); reply.Code() == "" {
			t.Errorf("the guest moved after the merge: %s", reply.Raw)
		}
		app.Miss(ada.On(other), id)
		app.Win(ada.On(other), id).Want(Is{"status": "WON", "moveCount": 3})
	}
	bob.Do(Resign, Vars{"id": race.Games[1]})
	ada.Do(StartRace, Vars{"id": lobby.ID}).Want(Is{"entries.*.player.id": []string{ada.ID, bob.ID}})
	ada.Do(startDaily, nil).Want(Is{"id": attempt})
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 2, "racesWon": 1})
	wantSound(app)
}

func TestARaceOfEveryGameCanBeWonByTheAccountThatTookOverTheSeat(t *testing.T) {
	forEveryGame(t, func(_ *testing.T, app *App, d driver) {
		ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
		race := runQuickRace(app, Vars{"kind": d.kind()}, guest, bob)
		mergeInto(ada, guest)
		bob.Do(Resign, Vars{"id": race.Games[1]})
		d.solve(app, ada, race.Games[0])
		d.statistics(ada).Want(Is{"racesWon": 1, "rating": 1216})
		wantSound(app)
	})
}

func TestAGuestsMoveThatWaitsForTheMergeIsRefused(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest").On(app.AddNode()), app.Guest("Bob")
	race, solo := app.Running(nil, guest, bob), breaker.start(guest)
	app.Miss(guest, race.Games[0])
	app.Miss(guest, solo)

	// The moves read their games as the guest's, and then wait for this transaction, which does what a merge does.
	tx, err := app.DB.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback(t.Context()) //nolint:errcheck // It has been committed, unless the test has failed.
	for _, statement := range []string{
		`UPDATE races SET version = version + 1, host_id = $2 WHERE host_id = $1`,
		`UPDATE race_entries SET player_id = $2 WHERE player_id = $1`,
		`UPDATE games SET version = version + 1, player_id = $2 WHERE player_id = $1`,
	} {
		if _, err := tx.Exec(t.Context(), statement, guest.ID, ada.ID); err != nil {
			t.Fatal(err)
		}
	}
	moves, replies := []Vars{{"id": solo, "code": app.Wrong(solo)}, {"id": race.Games[0], "code": app.Secret(race.Games[0])}}, make(chan Response)
	for _, move := range moves {
		go func() { replies <- guest.Try(Guess, move) }()
	}
	Eventually(t, "both moves wait", func() bool {
		return countRows(app, `pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) >= len(moves)
	})
	if err := tx.Commit(t.Context()); err != nil {
		t.Error(err)
	}
	for range moves {
		if reply := <-replies; reply.Code() != fault.Forbidden {
			t.Errorf("a move got %s", reply.Raw)
		}
	}
	ada.Do(GetGame, Vars{"id": solo}).Want(Is{"moveCount": 1})
}

func TestInARaceOfBothTheGuestsGameStaysBehind(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	finished := decide(app, runQuickRace(app, nil, guest, ada), 0, guest, ada)
	running, lobby := app.Running(nil, guest, ada), app.Lobby(nil, guest, ada, bob)
	closedToAda, closedToGuest := app.Lobby(nil, bob, guest, ada), app.Lobby(nil, bob, guest)
	const remove = `mutation($race: ID!, $id: ID!) { removePlayer(raceId: $race, playerId: $id) { id } }`
	bob.Do(remove, Vars{"race": closedToAda.ID, "id": ada.ID})
	bob.Do(remove, Vars{"race": closedToGuest.ID, "id": guest.ID})
	queue := guest.Do(askQuickRace, Vars{"kind": "SIMON"}).String("id")

	mergeInto(ada, guest)
	for id, want := range map[string]Is{
		finished:       {"entries.*.player.id": []string{guest.ID, ada.ID}, "entries.*.ratingChange": []int{16, -16}},
		running.ID:     {"entries.*.player.id": []string{guest.ID, ada.ID}, "entries.*.game.endReason": []any{"RESIGNED", nil}},
		lobby.ID:       {"entries.*.player.id": []string{ada.ID, bob.ID}, "host.id": ada.ID},
		closedToAda.ID: {"entries.*.player.id": []string{bob.ID}},
		queue:          {"status": "CANCELLED"},
	} {
		ada.Do(GetRace, Vars{"id": id}).Want(want)
	}
	wantReason(ada, "REMOVED_BY_HOST", JoinRace, Vars{"code": closedToGuest.InviteCode})
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 0, "racesPlayed": 1, "rating": 1184})
	if places := placesNaming(app, guest); !slices.Equal(places, []string{"games.player_id", "race_entries.player_id", "races.host_id"}) {
		t.Errorf("the guest is in %v", places)
	}
	wantSound(app)
}

func TestAnAccountKeepsItsOwnRatingsAndTakesTheGuestsOthers(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	decide(app, runQuickRace(app, nil, ada, bob), 1, ada, bob)
	cyd := app.Guest("Cyd")
	won := decide(app, runQuickRace(app, nil, guest, cyd), 0, guest, cyd)
	simon := runQuickRace(app, Vars{"kind": "SIMON"}, guest, bob)
	bob.Do(Resign, Vars{"id": simon.Games[1]})
	repeater.solve(app, guest, simon.Games[0])

	mergeInto(ada, guest)
	for range 2 {
		breaker.statistics(ada).Want(Is{"rating": 1184, "racesPlayed": 2, "racesWon": 1})
		repeater.statistics(ada).Want(Is{"rating": 1216})
		ada.Do(`{ me { player { ratingHistory(kind: MASTERMIND) { rating } } } }`, nil).Want(Is{"player.ratingHistory.*.rating": []int{1184}})
		cyd.Do(GetRace, Vars{"id": won}).Want(Is{"entries.*.ratingChange": []any{nil, -16}})
		wantSound(app)
		settleMerges(app)
	}
}

func TestOfTwoAttemptsAtADailyTheEarlierCounts(t *testing.T) {
	t.Parallel()
	app := New(t)
	played := 0
	for _, isGuestFirst := range []bool{true, false} {
		for _, ended := range [][2]bool{{true, true}, {true, false}, {false, true}, {false, false}} {
			heir, guest := app.Guest("Heir"), app.Guest("Guest")
			players := []*Client{heir, guest}
			if isGuestFirst {
				slices.Reverse(players)
			}
			var games [2]string
			for i, player := range players {
				app.Clock.Advance(time.Second)
				games[i] = breaker.startDaily(player)
				for range 4 - i {
					app.Miss(player, games[i])
				}
				if ended[i] {
					app.Win(player, games[i])
				}
				if player == heir {
					catchUp(app) // The heir's result is counted, and the guest's may still be in the journal.
				}
			}

			mergeInto(heir, guest)
			heir.Do(startDaily, nil).Want(Is{"id": games[0]})
			heir.Do(mergeGames, nil).Want(Is{"games.nodes.*.id": []string{games[1], games[0]}})
			heir.Fail(fault.GameOver, Guess, Vars{"id": games[1], "code": app.Wrong(games[1])})
			if !ended[0] {
				app.Win(heir, games[0])
			}
			catchUp(app)
			played++
			breaker.daily(heir, nil).Want(Is{"myGame.id": games[0], "played": played, "guessDistribution": []Is{{"guesses": 5, "wins": played}}})
			breaker.dailyStatistics(heir).Want(Is{"played": 1, "guessDistribution.*.guesses": []int{5}})
		}
	}
	wantSound(app)
}

func TestAMergeJoinsDailyStreaks(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	for _, player := range []*Client{guest, ada, guest} {
		app.Clock.Advance(24 * time.Hour)
		solveDaily(app, player, 3)
	}
	mergeInto(ada, guest)
	breaker.dailyStatistics(ada).Want(Is{"played": 3, "currentStreak": 3})
	wantSound(app)
}

func TestAnInterruptedAttemptGivesWayInAMergeAndARetakeStaysOne(t *testing.T) {
	t.Parallel()
	app := New(t)
	interruptedGuest, retaker := app.Guest("Interrupted"), app.Guest("Retaker")
	ada, bob := signedUp(app.Node, "ada"), signedUp(app.Node, "bob")
	first := speller.startDaily(interruptedGuest)
	speller.startDaily(retaker)
	goDownOverTheDeadline(app, interruptedGuest, first)
	ada, bob, retaker = ada.On(app.Node), bob.On(app.Node), retaker.On(app.Node)
	retake := speller.startDaily(retaker)
	speller.solve(app, retaker, retake)
	own := speller.startDaily(ada)
	speller.solve(app, ada, own)
	speller.startDaily(bob)

	mergeInto(ada, interruptedGuest)
	mergeInto(bob, retaker)
	ada.Do(startDaily, Vars{"kind": speller.kind()}).Want(Is{"id": own})
	bob.Do(startDaily, Vars{"kind": speller.kind()}).Want(Is{"id": retake})
	speller.comparison(bob).Want(Is{"comparesMyGame": false})
	speller.daily(bob, nil).Want(Is{"played": 1})
	wantSound(app)
}

func TestGamesOfAGuestAndAnAccountMakeOneAverageOfFive(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	var untouched string
	for i, player := range []*Client{ada, guest, ada, guest, ada} {
		winAfter(app, player, nil, time.Duration(10+i)*time.Second, 3)
		if i == 1 {
			untouched = guest.Do(StartMastermind, nil).String("id")
		}
	}

	mergeInto(ada, guest)
	app.Win(ada, untouched)
	catchUp(app)
	leaderboardOf(ada, "MASTERMIND", "BEST_AVERAGE", "NORMAL").Want(Is{leaderboardNames: []string{"ada"}, "entries.nodes.*.value": []int{12000}})
	wantNothingLeftOf(app, guest)
	wantSound(app)
}
