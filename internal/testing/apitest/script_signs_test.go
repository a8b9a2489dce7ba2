package apitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/mastermind"
)

// checkPlay runs the checks that are due. A node that it is used with must not poll for them itself.
func checkPlay(app *App) {
	app.t.Helper()
	catchUp(app)
	if err := app.Evidence.Check(app.t.Context()); err != nil {
		app.t.Fatal(err)
	}
}

func newCheckedApp(t *testing.T, mode moderation.FairPlay) *App {
	t.Helper()
	return New(t, withFairPlay(mode), func(c *node.Config) { c.PollInterval = time.Hour })
}

// solveBySuggestions wins some games with the solver's guesses at an uneven pace, and returns their ids.
func solveBySuggestions(app *App, player *Client, start Vars, games int) (ids []string) {
	const suggest = `query($history: [TurnInput!]!) { suggestGuess(history: $history, strategy: ENTROPY) { code } }`
	for range games {
		id, history := player.Do(StartMastermind, start).String("id"), []Vars{}
		for secret, code := app.Secret(id), []int(nil); !slices.Equal(code, secret); {
			app.Clock.Advance(time.Second << len(history))
			code = player.Do(suggest, Vars{"history": history}).Ints("code")
			player.Do(Guess, Vars{"id": id, "code": code})
			black, white := mastermind.Score(secret, code)
			history = append(history, Vars{"code": code, "black": black, "white": white})
		}
		ids = append(ids, id)
	}
	return ids
}

// winSteadily wins five games, each with seven guesses that are three seconds apart. It returns the last.
func winSteadily(app *App, player *Client, start Vars) (id string) {
	return playSteadily(app, player, func() string { return player.Do(StartMastermind, start).String("id") })
}

func playSteadily(app *App, player *Client, start func() (gameID string)) (id string) {
	for range 5 {
		id = start()
		for range 6 {
			app.Miss(player, id)
			app.Clock.Advance(3 * time.Second)
		}
		app.Win(player, id)
	}
	return id
}

func TestARunOfASolversGuessesIsReportedAndNobodyIsUnlisted(t *testing.T) {
	t.Parallel()
	app := newCheckedApp(t, moderation.FairPlayUnlist)
	mod, script := newModerator(app, app.Node), app.Guest("Script")
	solveBySuggestions(app, script, nil, 4)
	checkPlay(app)
	reportsOf(mod).Want(Is{"*.id": []string{}})

	ids := solveBySuggestions(app, script, nil, 6)
	checkPlay(app)
	report := reportsOf(mod).Want(Is{
		"*.subject.player.id": []string{script.ID}, "0.reporter": nil, "0.reason": "CHEATING", "0.subject.isUnlisted": false,
	}).Get("0")
	if !strings.Contains(report.String("text"), "fits the strategy") || !slices.Contains(ids, report.String("game.id")) {
		t.Errorf("the report says %q of game %s", report.String("text"), report.String("game.id"))
	}
	wantLogged(mod, script)
}

func TestAnEvenRhythmIsReportedOnceUnlessItIsPracticeOrFairPlayIsOff(t *testing.T) {
	t.Parallel()
	app := newCheckedApp(t, moderation.FairPlayUnlist)
	mod, script, learner := newModerator(app, app.Node), app.Guest("Script"), app.Guest("Learner")
	last := winSteadily(app, script, nil)
	for range 5 {
		winAfter(app, learner, nil, time.Minute, 0)
	}
	winSteadily(app, learner, Vars{"isPractice": true})
	checkPlay(app)
	report := reportsOf(mod).Want(Is{
		"*.subject.player.id": []string{script.ID}, "0.game.id": last, "0.subject.isUnlisted": false,
		"0.text": "A rhythm too even for a hand: of the last 30 gaps between moves, at least four in five took from 3000 to 3000 ms.",
	}).Get("0")

	// The games that a moderator has dismissed are among the latest ten, but count no more.
	mod.Do(closeReport, Vars{"id": report.String("id")})
	for range 5 {
		winAfter(app, script, nil, time.Minute, 0)
	}
	checkPlay(app)
	reportsOf(mod).Want(Is{"*.id": []string{}})
	last = winSteadily(app, script, nil)
	checkPlay(app)
	reportsOf(mod).Want(Is{"*.game.id": []string{last}})

	off := newCheckedApp(t, moderation.FairPlayOff)
	winSteadily(off, off.Guest("Script"), nil)
	checkPlay(off)
	reportsOf(newModerator(off, off.Node)).Want(Is{"*.id": []string{}})
}

func TestAScriptThatPlaysOnlyChallengesIsReported(t *testing.T) {
	t.Parallel()
	app := newCheckedApp(t, moderation.FairPlayReport)
	mod, script, setter := newModerator(app, app.Node), app.Guest("Script"), app.Guest("Setter")
	last := playSteadily(app, script, func() string { return attemptAt(script, challengeFrom(setter, Vars{"kind": "MASTERMIND"})) })
	checkPlay(app)
	reportsOf(mod).Want(Is{"*.subject.player.id": []string{script.ID}, "0.game.id": last})
}

func TestClicksThatASlowNetworkPacesAreNotReported(t *testing.T) {
	t.Parallel()
	const clickCells = `mutation($id: ID!, $clicks: [CellClick!]!, $number: Int!) {
		clickCells(gameId: $id, clicks: $clicks, moveNumber: $number) { status board moveCount }
	}`
	app := newCheckedApp(t, moderation.FairPlayReport)
	mod, script, faraway := newModerator(app, app.Node), app.Guest("Script"), app.Guest("Faraway")
	for player, together := range map[*Client]int{script: 1, faraway: 2} {
		for range 5 {
			id := player.Do(`mutation { startMinesweeper(difficulty: EASY) { id } }`, nil).String("id")
			board := player.Do(clickCells, Vars{"id": id, "clicks": []Vars{{"action": "REVEAL", "row": 0, "column": 0}}, "number": 1})
			// The flags make sure of enough moves, however few clicks the board needs.
			for move, mines := 0, unflaggedMines(app, id); board.String("status") == "ACTIVE"; move++ {
				safe := slices.DeleteFunc(gametest.Find(board.Strings("board"), "#"), func(c gametest.Cell) bool { return slices.Contains(mines, c) })
				next := Vars{"action": "REVEAL", "row": safe[0].Row, "column": safe[0].Column}
				if move < 6 {
					next = Vars{"action": "FLAG", "row": mines[move].Row, "column": mines[move].Column}
				}
				app.Clock.Advance(400 * time.Millisecond)
				clicks := slices.Repeat([]Vars{next}, together)
				board = player.Do(clickCells, Vars{"id": id, "clicks": clicks, "number": board.Int("moveCount") + 1})
			}
		}
	}
	checkPlay(app)
	reportsOf(mod).Want(Is{"*.subject.player.id": []string{script.ID}})
}

func TestARacersRhythmIsReportedWithTheirReplay(t *testing.T) {
	t.Parallel()
	app := newCheckedApp(t, moderation.FairPlayReport)
	mod, script, rival := newModerator(app, app.Node), app.Guest("Script"), app.Guest("Rival")
	for range 5 {
		race := runQuickRace(app, nil, script, rival)
		for range 6 {
			app.Miss(script, race.Games[0])
			app.Clock.Advance(3 * time.Second)
		}
		app.Win(script, race.Games[0])
		app.Win(rival, race.Games[1])
	}
	checkPlay(app)
	report := reportsOf(mod).Want(Is{"*.subject.player.id": []string{script.ID}})
	mod.Do(`query($id: ID!) { game(id: $id) { replay { __typename } } }`, Vars{"id": report.String("0.game.id")}).
		Want(Is{"replay.__typename": "ReplayConnection"})
}
