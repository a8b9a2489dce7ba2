package apitest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

func wantCodes(t *testing.T, replies []Response, want map[fault.Code]int) {
	t.Helper()
	got := map[fault.Code]int{}
	for _, reply := range replies {
		got[reply.Code()]++
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("codes (-want +got):\n%s", diff)
	}
}

func TestOneGuessSentManyTimesAtOnceIsPlayedOnce(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	nodes := []*Node{app.Node, app.AddNode()}
	player := app.Guest("Player")
	solo := player.Do(StartMastermind, nil).String("id")
	racing := app.Running(nil, player, app.Guest("Rival")).Games[0]
	for _, id := range []string{solo, racing} {
		for n, code := range [][]int{app.Wrong(id), app.Secret(id)} {
			for _, reply := range AtOnce(40, func(i int) Response {
				return player.On(nodes[i%2]).Try(Guess, Vars{"id": id, "code": code, "moveNumber": n + 1})
			}) {
				reply.Want(Is{"moveCount": n + 1, "guessesLeft": 9 - n})
			}
		}
	}
	wantRecord(player, 2, 0, 0, 0)
}

func TestUnnumberedGuessesSentAtOnceEachSpendATurn(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	nodes := []*Node{app.Node, app.AddNode()}
	player := app.Guest("Player")
	id := player.Do(StartMastermind, nil).String("id")
	guess := Vars{"id": id, "code": app.Wrong(id)}
	replies := AtOnce(30, func(i int) Response { return player.On(nodes[i%2]).Try(Guess, guess) })
	wantCodes(t, replies, map[fault.Code]int{"": 10, fault.GameOver: 20})
	player.Do(GetGame, guess).Want(Is{"moveCount": 10, "status": "LOST"})
	wantRecord(player, 0, 1, 0, 0)
}

func TestOnlyOneOfManyGetsTheLastSeat(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	nodes := []*Node{app.Node, app.AddNode()}
	host := app.Guest("Host")
	race := app.Lobby(Vars{"kind": "MASTERMIND", "maxPlayers": 3}, host, app.Guest("Second"))
	var hopefuls []*Client
	for i := range 24 {
		hopefuls = append(hopefuls, nodes[i%2].Guest(fmt.Sprint("Hopeful ", i)))
	}
	replies := AtOnce(24, func(i int) Response { return hopefuls[i].Try(JoinRace, Vars{"code": race.InviteCode}) })
	wantCodes(t, replies, map[fault.Code]int{"": 1, fault.RaceFull: 23})
	seated := slices.IndexFunc(replies, func(reply Response) bool { return reply.Code() == "" })
	host.Do(GetRace, Vars{"id": race.ID}).Want(Is{"entries.2.player.id": hopefuls[seated].ID})
}

func TestAWinningGuessAgainstTheDeadlineEitherWinsOrIsRefused(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	other := app.AddNode()
	player, rival := app.Guest("Player"), other.Guest("Rival")
	const rounds = 30
	wins := 0
	for round := range rounds {
		race := app.Running(Vars{"kind": "MASTERMIND", "timeLimitSeconds": 1}, player, rival)
		guess := Vars{"id": race.Games[0], "code": app.Secret(race.Games[0])}
		app.Clock.Advance(999 * time.Millisecond)
		replies := AtOnce(2, func(i int) Response {
			if i == 0 {
				return player.Try(Guess, guess)
			}
			// Some reads first let the deadline fall at different points of the guess.
			for range round % 5 {
				rival.Try(GetGame, guess)
			}
			app.Clock.Advance(time.Millisecond)
			return rival.Try(GetRace, Vars{"id": race.ID})
		})
		want := Is{"status": "FINISHED", "entries.0.game.endReason": "TIMED_OUT", "entries.0.isWinner": false}
		if code := replies[0].Code(); code == "" {
			wins++
			want["entries.0.game.endReason"], want["entries.0.isWinner"] = "SOLVED", true
		} else if code != fault.GameOver {
			t.Fatal(replies[0].Raw)
		}
		replies[1].Want(want)
		player.Do(GetRace, Vars{"id": race.ID}).Want(want)
	}
	wantRecord(player, wins, rounds-wins, rounds, wins)
}

func TestTwoFinishesOnTwoNodesEndTheRaceOnce(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	players := []*Client{app.Guest("A"), app.AddNode().Guest("B")}
	// The same two finish all their races at once, seated in both orders.
	const count = 16
	var races []Race
	var secrets [][]int
	for i := range count {
		races = append(races, app.Running(nil, players[i%2], players[1-i%2]))
		secrets = append(secrets, app.Secret(races[i].Games[0]))
	}
	replies := AtOnce(2*count, func(i int) Response {
		race, seat := i/2, i%2
		return players[(race+seat)%2].Try(Guess, Vars{"id": races[race].Games[seat], "code": secrets[race]})
	})
	wantCodes(t, replies, map[fault.Code]int{"": 2 * count})
	for i, race := range races {
		players[0].Do(GetRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED", "entries.*.rank": []int{1, 1}})
		if replies[2*i].Bool("isDisclosed") == replies[2*i+1].Bool("isDisclosed") {
			t.Error("exactly one of the two finishes should end the race")
		}
	}
	for _, player := range players {
		wantRecord(player, count, 0, count, count)
	}
}

func TestAListTakesNoQueryForEachItem(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	player := app.Guest("Player")
	const items = 40
	for i := range items {
		app.Running(Vars{"kind": "MASTERMIND", "countdownSeconds": 0}, player, app.Guest(fmt.Sprint("Rival ", i)))
	}
	for _, query := range []string{
		`{ me { games(first: 40) { nodes { player { displayName } race { status host { displayName } } } } } }`,
		`{ me { races(first: 40) { nodes { entries { player { statistics(kind: MASTERMIND) { wins } } } } } } }`,
	} {
		// Background work takes connections too, so only some try need stay low.
		Eventually(t, "few connections answer "+query, func() bool {
			before := app.Node.DB.Stat().AcquireCount()
			player.Do(query, nil)
			return app.Node.DB.Stat().AcquireCount()-before < items/3
		})
	}
}
