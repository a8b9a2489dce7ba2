package apitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/games/minesweeper"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const addBotAtLevel = `mutation($id: ID!, $level: BotLevel) { addBot(raceId: $id, level: $level) { id } }`

// raceWithLevels starts a race of the host against a bot of each level. A nil level is left out of the call.
func raceWithLevels(app *App, host *Client, input Vars, levels ...any) Race {
	input["countdownSeconds"], input["maxPlayers"] = 0, 1+len(levels)
	race := app.Lobby(input, host)
	for _, level := range levels {
		host.Do(addBotAtLevel, Vars{"id": race.ID, "level": level})
	}
	race.Games = host.Do(StartRace, Vars{"id": race.ID}).Strings("entries.*.game.id")
	return race
}

// advanceUntilBotMoves moves the clock to each time at which a game's bot is due, until it has made so many moves.
func advanceUntilBotMoves(t *testing.T, app *App, gameID string, moves int) {
	t.Helper()
	Eventually(t, "the bot has moved", func() bool {
		var made int
		var due *time.Time
		if err := app.DB.QueryRow(t.Context(), `SELECT move_count, bot_due_at FROM games WHERE id = $1`, gameID).Scan(&made, &due); err != nil {
			t.Fatal(err)
		}
		if made < moves && due != nil {
			app.Clock.Advance(max(0, due.Sub(app.Clock.Now())))
		}
		return made >= moves || due == nil
	})
}

func TestABotOfEveryGameGoesOnAfterItsNodeHasDiedAndPlaysOut(t *testing.T) {
	t.Parallel()
	for kind, want := range map[string]Is{
		"MASTERMIND":  {"endReason": "SOLVED"},
		"MINESWEEPER": {"endReason": "SOLVED"},
		"BOGGLE":      {"endReason": "ROUNDS_COMPLETED", "elapsedMs": 310_000, "rounds.*.number": []int{1, 2, 3}},
		"SIMON":       {"endReason": "WRONG_PRESS"},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			app := New(t)
			host := app.Guest("Host")
			race := raceWithLevels(app, host, Vars{"kind": kind, "timeLimitSeconds": 3600}, "EXPERT")
			advanceUntilBotMoves(t, app, race.Games[1], 1)
			app.Stop()
			host = host.On(app.AddNode())
			advanceUntilBotMoves(t, app, race.Games[1], 2)

			host.Do(LeaveRace, Vars{"id": race.ID})
			awaitFinish(t, host, race).Want(Is{"finishedAt": app.Clock.Now(), "entries.*.isWinner": []bool{false, true}})
			host.Do(`query($id: ID!) { game(id: $id) { endReason elapsedMs ... on BoggleGame { rounds { number } } } }`,
				Vars{"id": race.Games[1]}).Want(want)
			if strings.Contains(app.Log(), "a bot resigns") {
				t.Error(app.Log())
			}
		})
	}
}

func TestBoggleBotsPlayEachRoundAndCancelEachOthersWordsWhenPlayedOut(t *testing.T) {
	t.Parallel()
	app := New(t)
	app.AddNode()
	host := app.Guest("Host")
	race := raceWithLevels(app, host, Vars{"kind": "BOGGLE"}, "EXPERT", "EXPERT", "EXPERT", nil)
	// The person stays through the first round and its break, in which nobody may move.
	app.Clock.Advance(109 * time.Second)
	host.Do(GetRace, Vars{"id": race.ID})
	app.Clock.Advance(time.Second)
	advanceUntilBotMoves(t, app, race.Games[1], 1)
	host.Do(LeaveRace, Vars{"id": race.ID})
	awaitFinish(t, host, race)
	if name := host.Do(getBotRace, Vars{"id": race.ID}).String("entries.4.player.displayName"); !strings.HasSuffix(name, "(casual)") {
		t.Errorf("a bot without a level is %q", name)
	}

	games := host.Do(`query($id: ID!) { race(id: $id) { entries { game { ... on BoggleGame { rounds { words { text verdict } } } } } } }`,
		Vars{"id": race.ID}).List("entries.*.game")[1:]
	for round := 1; round < 3; round++ {
		finders, shared := map[string]int{}, 0
		for _, game := range games {
			for _, word := range game.List("rounds")[round].Strings("words.*.text") {
				finders[word]++
			}
		}
		for _, expert := range games[:3] {
			for _, word := range expert.List("rounds")[round].List("words") {
				want := "SCORED"
				if finders[word.String("text")] > 1 {
					want, shared = "SHARED", shared+1
				}
				word.Want(Is{"verdict": want})
			}
		}
		if shared == 0 {
			t.Errorf("the bots shared no word in round %d: %v", round+1, finders)
		}
	}
}

// playOutCrowd has 99 Minesweeper experts move at once and then play out, while a stranger guesses. It returns how long each guess took.
func playOutCrowd(t testing.TB, rules minesweeper.Rules) (before, during []time.Duration) {
	app := NewWithFullPools(t)
	host, stranger := app.Guest("Host"), app.Guest("Stranger")
	race := raceWithLevels(app, host, Vars{"kind": "MINESWEEPER", "minesweeper": rules, "timeLimitSeconds": 3600},
		slices.Repeat([]any{"EXPERT"}, 99)...)
	guess := func() time.Duration {
		id := stranger.Do(StartMastermind, nil).String("id")
		began := time.Now()
		stranger.Do(Guess, Vars{"id": id, "code": []int{0, 0, 1, 1}})
		return time.Since(began)
	}
	for range 10 {
		before = append(before, guess())
	}
	guessUntil := func(what, query string) {
		Eventually(t, what, func() (isSo bool) {
			during = append(during, guess())
			_ = app.DB.QueryRow(t.Context(), query).Scan(&isSo)
			return isSo
		})
	}
	app.Clock.Advance(time.Minute)
	guessUntil("every bot has moved", `SELECT count(*) = 99 FROM games WHERE race_id IS NOT NULL AND move_count > 0`)
	host.Do(LeaveRace, Vars{"id": race.ID})
	guessUntil("the race has finished", `SELECT status = 'FINISHED' FROM races`)
	host.Do(getBotRace, Vars{"id": race.ID}).Want(Is{"entries.*.game.status": append([]string{"LOST"}, slices.Repeat([]string{"WON"}, 99)...)})
	return before, during
}

func TestAFullRaceOfBotsPlaysOutWhileOthersPlay(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	playOutCrowd(t, minesweeper.Rules{Rows: 10, Columns: 10, Mines: 10, NoGuessing: true})
}

// BenchmarkCrowdOfBots times a stranger's guesses while a full race of bots plays out on the largest board.
func BenchmarkCrowdOfBots(b *testing.B) {
	for b.Loop() {
		before, during := playOutCrowd(b, minesweeper.Rules{Rows: 50, Columns: 50, Mines: 625, NoGuessing: true})
		slices.Sort(before)
		slices.Sort(during)
		b.ReportMetric(before[len(before)/2].Seconds()*1000, "quiet-ms")
		b.ReportMetric(during[len(during)/2].Seconds()*1000, "during-ms")
		b.ReportMetric(during[len(during)-1].Seconds()*1000, "slowest-ms")
	}
}
