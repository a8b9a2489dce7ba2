package apitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/games/mastermind/solver"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const (
	botRaceFields = `status entries { rank isWinner player { id isBot displayName }
		game { id status moveCount ... on MastermindGame { guesses { code black elapsedMs } } } }`
	addBotToRace = `mutation($id: ID!, $strategy: Strategy! = INCREASING_DIGITS, $seconds: Int! = 10) {
		addBot(raceId: $id, strategy: $strategy, secondsPerGuess: $seconds) { ` + botRaceFields + ` } }`
	getBotRace = `query($id: ID!) { race(id: $id) { ` + botRaceFields + ` } }`
)

// raceWithBots starts a race of the host against a bot for each of the settings.
func raceWithBots(app *App, host *Client, rules Vars, bots ...Vars) Race {
	race := app.Lobby(Vars{"kind": "MASTERMIND", "mastermind": rules, "countdownSeconds": 0}, host)
	for _, bot := range bots {
		bot["id"] = race.ID
		host.Do(addBotToRace, bot)
	}
	race.Games = host.Do(StartRace, Vars{"id": race.ID}).Strings("entries.*.game.id")
	return race
}

// longBotGame is too large for a bot to win in a few guesses, even by luck.
func longBotGame() Vars { return Vars{"codeLength": 10, "colors": 16, "maxGuesses": 50} }

// awaitBotMoves waits until each entry has made so many moves, or has finished.
func awaitBotMoves(t testing.TB, viewer *Client, race Race, moves ...int) (seen Value) {
	t.Helper()
	Eventually(t, "the bots have moved", func() bool {
		seen = viewer.Do(getBotRace, Vars{"id": race.ID})
		for i, game := range seen.List("entries.*.game") {
			if game.String("status") == "ACTIVE" && game.Int("moveCount") < moves[i] {
				return false
			}
		}
		return true
	})
	return seen
}

func TestBotsKeepTheirPaceAndMoveOnceOnTwoNodes(t *testing.T) {
	t.Parallel()
	app := New(t)
	app.AddNode()
	host := app.Guest("Host")
	race := raceWithBots(app, host, longBotGame(), Vars{"seconds": 1}, Vars{"seconds": 3})
	var seen Value
	for second := 1; second <= 7; second++ {
		app.Clock.Advance(time.Second)
		seen = awaitBotMoves(t, host, race, 0, second, second/3)
	}
	seen.Want(Is{
		"entries.*.player.isBot":             []bool{false, true, true},
		"entries.1.game.guesses.*.elapsedMs": []int{1000, 2000, 3000, 4000, 5000, 6000, 7000},
		"entries.2.game.guesses.*.elapsedMs": []int{3000, 6000},
		"entries.2.game.guesses.*.code":      []any{nil, nil},
	})
}

func TestABotPlaysOnWhenEveryNodeHasBeenReplaced(t *testing.T) {
	t.Parallel()
	app := New(t)
	host := app.Guest("Host")
	race := raceWithBots(app, host, longBotGame(), Vars{"seconds": 5})
	app.Clock.Advance(5 * time.Second)
	awaitBotMoves(t, host, race, 0, 1)

	app.Stop()
	app.Clock.Advance(time.Minute)
	host = host.On(app.AddNode())
	awaitBotMoves(t, host, race, 0, 2)
	app.Clock.Advance(5 * time.Second)
	// It does not make up for the lost minute with a burst of moves.
	awaitBotMoves(t, host, race, 0, 3).Want(Is{"entries.1.game.guesses.*.elapsedMs": []int{5000, 65000, 70000}})
}

func TestBotsOfEveryStrategyWinAndCountInNoStatistic(t *testing.T) {
	t.Parallel()
	app := New(t)
	host := app.Guest("Host")
	var bots []Vars
	for _, strategy := range solver.Strategies() {
		bots = append(bots, Vars{"strategy": strategy, "seconds": 1})
	}
	race := raceWithBots(app, host, Vars{"maxGuesses": 11}, bots...)
	app.Win(host, race.Games[0])
	var seen Value
	for second := 1; second <= 11; second++ {
		app.Clock.Advance(time.Second)
		seen = awaitBotMoves(t, host, race, slices.Repeat([]int{second}, len(race.Games))...)
	}
	seen.Want(Is{"status": "FINISHED", "entries.*.game.status": slices.Repeat([]string{"WON"}, len(race.Games))})
	for _, entry := range seen.List("entries") {
		guesses := entry.List("game.guesses")
		guesses[len(guesses)-1].Want(Is{"code": app.Secret(race.Games[0])})
	}

	none := Vars{"played": 0, "wins": 0, "racesPlayed": 0, "racesWon": 0}
	host.Do(`query($id: ID!) { race(id: $id) { entries { player { statistics(kind: MASTERMIND) { played wins racesPlayed racesWon } } } } }`,
		Vars{"id": race.ID}).Want(Is{
		// The host's game counts, but a race against bots alone does not.
		"entries.*.player.statistics": []Vars{{"played": 1, "wins": 1, "racesPlayed": 0, "racesWon": 0}, none, none, none, none, none, none},
	})
}

func TestABotThatBeatsAPersonWinsTheRaceButJoinsNoLeaderboard(t *testing.T) {
	t.Parallel()
	app := New(t)
	host := app.Guest("Host")
	race := raceWithBots(app, host, nil, Vars{"strategy": "MINIMAX", "seconds": 1})
	for second := 1; second <= 6; second++ {
		app.Clock.Advance(time.Second)
		awaitBotMoves(t, host, race, 0, second)
	}
	app.Clock.Advance(time.Second)
	app.Win(host, race.Games[0])
	host.Do(getBotRace, Vars{"id": race.ID}).Want(Is{"entries.*.rank": []int{2, 1}, "entries.*.isWinner": []bool{false, true}})
	host.Do(`{ leaderboard(kind: MASTERMIND, metric: WINS, difficulty: NORMAL) { entries { nodes { player { id } } } } }`, nil).
		Want(Is{"entries.nodes.*.player.id": []string{host.ID}})
}

func TestAddBotRefusalsSeatNobody(t *testing.T) {
	t.Parallel()
	app := New(t)
	host, rival := app.Guest("Host"), app.Guest("Rival")
	race := app.Lobby(Vars{"kind": "MASTERMIND", "maxPlayers": 3, "mastermind": Vars{"codeLength": 6}}, host, rival)
	in := Vars{"id": race.ID}

	app.Anonymous().Fail(fault.Unauthenticated, addBotToRace, in)
	rival.Fail(fault.Forbidden, addBotToRace, in)
	host.Fail(fault.NotFound, addBotToRace, Vars{"id": host.ID})
	for _, c := range []struct {
		field string
		vars  Vars
	}{
		{"secondsPerGuess", Vars{"id": race.ID, "seconds": 0}},
		{"secondsPerGuess", Vars{"id": race.ID, "seconds": 121}},
		{"strategy", Vars{"id": race.ID, "strategy": "MINIMAX"}},
		{"strategy", Vars{"id": race.ID, "strategy": "OPTIMAL"}},
	} {
		if got := host.Fail(fault.BadUserInput, addBotToRace, c.vars); got.Extensions.Field != c.field {
			t.Errorf("%v: got %+v, want an error at %s", c.vars, got, c.field)
		}
	}

	seated := host.Do(addBotToRace, in).Want(Is{"entries.*.player.isBot": []bool{false, false, true}})
	host.Fail(fault.RaceFull, addBotToRace, in)
	host.Do(`mutation($id: ID!, $bot: ID!) { removePlayer(raceId: $id, playerId: $bot) { entries { player { isBot } } } }`,
		Vars{"id": race.ID, "bot": seated.String("entries.2.player.id")}).Want(Is{"entries.*.player.isBot": []bool{false, false}})
	host.Do(StartRace, in)
	host.Fail(fault.RaceStarted, addBotToRace, in)
}

func TestBotsWhoseGamesAreLockedKeepNoOtherBotWaiting(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	host, stranger := app.Guest("Host"), app.Guest("Stranger")
	var crowded []string
	for range 3 {
		bots := slices.Repeat([]Vars{{"seconds": 1}}, 7)
		crowded = append(crowded, raceWithBots(app, host, longBotGame(), bots...).ID)
	}
	own, other := raceWithBots(app, host, longBotGame(), Vars{"seconds": 2}), raceWithBots(app, stranger, longBotGame(), Vars{"seconds": 2})
	takeLocks(t, app, `SELECT FROM games WHERE race_id = any($1) FOR NO KEY UPDATE`, crowded)
	app.Clock.Advance(2 * time.Second)
	awaitBotMoves(t, stranger, other, 0, 1)
	awaitBotMoves(t, host, own, 0, 1)
	if strings.Contains(app.Log(), "sweep failed") {
		t.Error("the bots moved only after the crowd had timed out")
	}
}

func TestRemovedBotsLeaveNothingInTheirRace(t *testing.T) {
	t.Parallel()
	app := New(t)
	host := app.Guest("Host")
	race := app.Lobby(nil, host)
	const remove = `mutation($id: ID!, $bot: ID!) { removePlayer(raceId: $id, playerId: $bot) { version } }`
	for range 3 {
		bot := Vars{"id": race.ID, "bot": host.Do(addBotToRace, Vars{"id": race.ID}).String("entries.1.player.id")}
		host.Do(remove, bot).Want(Is{"version": host.Do(remove, bot).Int("version")})
	}
	var removed int
	if err := app.DB.QueryRow(t.Context(), `SELECT cardinality(removed_player_ids) FROM races`).Scan(&removed); err != nil || removed > 0 {
		t.Errorf("the race lists %d removed players: %v", removed, err)
	}
}
