package apitest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// pace is the time that a player takes for each key, and for each click or press.
type pace struct{ key, click time.Duration }

var (
	scriptPace = pace{2 * time.Millisecond, 10 * time.Millisecond}
	// recordPace is 256 words a minute, and 15 clicks a second, with no time to think.
	recordPace = pace{47 * time.Millisecond, 66 * time.Millisecond}
)

func withFairPlay(mode moderation.FairPlay) Option { return func(c *node.Config) { c.FairPlay = mode } }

// playAt has a script for each game, which plays a running game to a result that is listed.
var playAt = map[string]func(app *App, player *Client, id string, p pace){
	"Mastermind": func(app *App, player *Client, id string, p pace) {
		for range 4 {
			app.Miss(player, id)
			app.Clock.Advance(5 * p.key)
		}
		app.Win(player, id)
	},
	"Minesweeper": func(app *App, player *Client, id string, p pace) {
		board := player.Do(`query($id: ID!) { game(id: $id) { status ... on MinesweeperGame { board } } }`, Vars{"id": id})
		if len(gametest.Find(board.Strings("board"), "0")) == 0 { // A daily comes opened.
			board = click("revealCell", id, gametest.Cell{}).send(player)
		}
		for mines := unflaggedMines(app, id); board.String("status") == "ACTIVE"; {
			app.Clock.Advance(p.click)
			safe := slices.DeleteFunc(gametest.Find(board.Strings("board"), "#"), func(c gametest.Cell) bool { return slices.Contains(mines, c) })
			board = click("revealCell", id, safe[0]).send(player)
		}
	},
	"Boggle": func(app *App, player *Client, id string, p pace) {
		words, nonsense := findWords(player.Do(getBoggle, Vars{"id": id}).Get("rounds.0"))
		for _, word := range slices.Concat(words[:3], nonsense[:9]) {
			app.Clock.Advance(time.Duration(len(word)+1) * p.key)
			wordMove(id, 1, word).send(player)
		}
		app.Clock.Advance(time.Hour)
		player.Do(getBoggle, Vars{"id": id})
	},
	"Simon": func(app *App, player *Client, id string, p pace) {
		for range 4 {
			shown := afterPlayback(app, player, id)
			colors := len(shown.Ints("colors"))
			app.Clock.Advance(time.Duration(colors-1) * p.click)
			presses(shown, colors).send(player)
		}
		player.Do(Resign, Vars{"id": id})
	},
}

// soloMetric names a leaderboard that takes every result of soloAt, however lucky.
func (d driver) soloMetric() string {
	if d.scored {
		return "BEST_SCORE"
	}
	return "WINS"
}

// soloAt plays on NORMAL, since an EASY board of Minesweeper can fall to a click or two.
func soloAt(app *App, d driver, player *Client, p pace) string {
	id := player.Do(`mutation { start`+d.name+`(difficulty: NORMAL) { id } }`, nil).String("id")
	playAt[d.name](app, player, id, p)
	return id
}

func TestEveryGameReportsAScriptOnceAndLetsARecordPacePass(t *testing.T) {
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		mod, champion, script := newModerator(app, app.Node), app.Guest("Champion"), app.Guest("Script")
		soloAt(app, d, champion, recordPace)
		first := soloAt(app, d, script, scriptPace)
		soloAt(app, d, script, scriptPace)
		report := reportsOf(mod).Want(Is{
			"*.subject.player.id": []string{script.ID}, "0.reporter": nil, "0.reason": "CHEATING", "0.game.id": first, "0.subject.isUnlisted": false,
		}).Get("0")
		if text := report.String("text"); !strings.HasSuffix(text, " ms.") {
			t.Errorf("the report says %q", text)
		}
		if listed := d.leaderboard(mod, d.soloMetric(), "NORMAL").List(""); len(listed) != 2 {
			t.Errorf("%d players are listed", len(listed))
		}
		if ended := app.total("games_ended_total"); ended != 3 {
			t.Errorf("the counter shows %d games", ended)
		}
	})
}

func TestEveryGameUnlistsAScriptInTheTransactionOfItsResult(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for _, d := range drivers {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			app := NewWithFullPools(t, withFairPlay(moderation.FairPlayUnlist))
			mod, champion, script := newModerator(app, app.Node), app.Guest("Champion"), app.Guest("Script")
			soloAt(app, d, champion, recordPace)
			// Even an entry that was taken back at once would fail its game's end.
			mustExec(app, `ALTER TABLE leaderboard_entries ADD CHECK (player_id <> '`+script.ID+`' OR board LIKE 'hidden/%')`)
			soloAt(app, d, script, scriptPace)
			soloAt(app, d, script, scriptPace)
			soloAt(app, d, script, recordPace)
			catchUp(app)
			d.leaderboard(mod, d.soloMetric(), "NORMAL").Want(Is{"*.player.id": []string{champion.ID}})
			reportsOf(mod).Want(Is{"*.subject.isUnlisted": []bool{true}})
			wantLogged(mod, script, "Unlisted from the leaderboards")
			if log := app.Log(); strings.Count(log, "--fair-play off") != 1 || !strings.Contains(log, "mastermind player relist "+script.ID) {
				t.Errorf("the log should say once why the script is gone, and how to undo that:\n%s", log)
			}
		})
	}
}

func TestEveryGameKeepsAScriptOutOfItsDaily(t *testing.T) {
	t.Parallel()
	app := New(t, withFairPlay(moderation.FairPlayUnlist))
	mod := newModerator(app, app.Node)
	for i, d := range drivers {
		script := app.Guest("Script")
		playAt[d.name](app, script, d.startDaily(script), scriptPace)
		catchUp(app)
		d.daily(mod, nil).Want(Is{"played": 0})
		reportsOf(mod).Want(Is{fmt.Sprint(i, ".subject.player.id"): script.ID})
		d.statistics(script).Want(Is{"played": 0})
	}
}

func TestAScriptInARaceLosesItsOtherBoardsToo(t *testing.T) {
	t.Parallel()
	app := New(t, withFairPlay(moderation.FairPlayUnlist))
	script, ada := app.Guest("Script"), app.Guest("Ada")
	scoreAtSimon(app, script, 1)
	race := app.Running(nil, script, ada)
	if running := app.total("races_running"); running != 1 {
		t.Errorf("the gauge shows %d races", running)
	}
	playAt["Mastermind"](app, script, race.Games[0], scriptPace)
	ada.Do(Resign, Vars{"id": race.Games[1]})
	leaderboardOf(script, "MASTERMIND", "RACES_WON", nil).Want(Is{"me": nil})
	Eventually(t, "the script is off every board", func() bool { return countRows(app, publicEntries+` AND player_id = $1`, script.ID) == 0 })
	if running := app.total("races_running"); running != 0 {
		t.Errorf("the gauge shows %d races", running)
	}
}

func TestLuckPracticeAndAClosedEyeOpenNoReport(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	winAfter(app, ada, nil, 0, 0)
	winAfter(app, ada, Vars{"isPractice": true}, 0, 4)

	// Flags before the clock starts, and then a board that falls to one click.
	id := ada.Do(startMinesweeper, Vars{"rules": Vars{"rows": 4, "columns": 4, "mines": 7, "noGuessing": false}}).String("id")
	for i := range 20 {
		ada.Do(`mutation($id: ID!, $on: Boolean!) { flagCell(gameId: $id, row: 3, column: 3, flagged: $on) { id } }`, Vars{"id": id, "on": i%2 == 0})
	}
	click("revealCell", id, gametest.Cell{Row: 1, Column: 1}).send(ada).Want(Is{"status": "WON", "elapsedMs": 0})

	winAfter(app, app.AddNode(withFairPlay(moderation.FairPlayOff)).Guest("Script"), nil, 0, 4)
	if n := countRows(app, `reports`); n > 0 {
		t.Errorf("%d reports were opened", n)
	}
}
