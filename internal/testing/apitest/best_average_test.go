package apitest

import (
	"slices"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const averageBoard = `query($period: Period! = ALL_TIME, $ago: Int! = 0) {
	leaderboard(kind: MASTERMIND, metric: BEST_AVERAGE, difficulty: NORMAL, period: $period, periodsAgo: $ago) {
		entries { nodes { value achievedAt player { displayName } game { id } } } } }`

// playSeries plays solo games. A number is a win in that many seconds. Any other item names what becomes of a game.
func playSeries(app *App, player *Client, series ...any) {
	app.t.Helper()
	for _, item := range series {
		switch item {
		case "lost":
			player.Do(Resign, missOnce(app, player))
		case "left":
			missOnce(app, player)
		case "restarted": // The game that this starts never gets a move, as in the browser client.
			player.Do(statisticsRestart, missOnce(app, player))
		case "expired":
			id := missOnce(app, player)
			app.Clock.Advance(24 * time.Hour)
			player.Do(GetGame, id).Want(Is{"endReason": "EXPIRED"})
		case "unplayed":
			player.Do(StartMastermind, nil)
		case "other games":
			winAfter(app, player, Vars{"difficulty": "EASY"}, time.Second, 0)
			winAfter(app, player, Vars{"isPractice": true}, time.Second, 0)
			winAfter(app, player, Vars{"rules": Vars{"colors": 9}}, time.Second, 0)
			app.Win(player, app.Running(nil, player, app.Guest("Rival")).Games[0])
		default:
			winAfter(app, player, nil, time.Duration(item.(int))*time.Second, 0)
		}
		app.Clock.Advance(time.Second)
	}
}

func wantAverage(app *App, player *Client, ms any) {
	app.t.Helper()
	catchUp(app)
	app.Anonymous().Do(`query($id: ID!) { player(id: $id) {
		normal: statistics(kind: MASTERMIND, difficulty: NORMAL) { bestAverageMs } all: statistics(kind: MASTERMIND) { bestAverageMs } } }`,
		Vars{"id": player.ID}).Want(Is{"normal.bestAverageMs": ms, "all.bestAverageMs": nil})
}

func TestABestAverageDropsTheBestAndTheWorstOfFiveInARow(t *testing.T) {
	t.Parallel()
	app := New(t)
	for _, c := range []struct {
		series []any
		want   any
	}{
		{[]any{10, 20, 30, 40}, nil},
		{[]any{90, 21, 1, 30, 20}, 23_667},
		{[]any{50, 60, 70, 10, 20, 30, 99}, 36_667},
		{[]any{10, 20, 30, 40, "lost"}, 30_000},
		{[]any{10, "restarted", 20, 30, 40}, 30_000},
		{[]any{10, 20, "expired", 30, 40}, 30_000},
		{[]any{10, 20, 30, 40, "left", "lost"}, 30_000},
		{[]any{10, "lost", 20, "left", 30, 40}, nil},
		{slices.Concat([]any{10, 20, "other games", 30}, slices.Repeat([]any{"unplayed"}, 8), []any{40, 50}), 30_000},
	} {
		player := app.Guest("Player")
		playSeries(app, player, c.series...)
		t.Log(c.series)
		wantAverage(app, player, c.want)
	}
	wantSound(app)
}

func TestAGameThatIsPlayedOnAfterTheNextHasBegunChangesNoAverage(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	playSeries(app, ada, 10, 20)
	left := missOnce(app, ada)["id"].(string)
	next := ada.Do(StartMastermind, nil).String("id")
	app.Clock.Advance(time.Second)
	app.Win(ada, left)
	app.Clock.Advance(29 * time.Second)
	app.Win(ada, next)
	playSeries(app, ada, 40)
	wantAverage(app, ada, 30_000)

	playSeries(app, bob, 10, 20)
	unplayed := bob.Do(StartMastermind, nil).String("id")
	playSeries(app, bob, 5, 30, 40)
	wantAverage(app, bob, 20_000)
	app.Win(bob, unplayed)
	wantAverage(app, bob, 20_000)
	wantSound(app)
}

func TestAnInterruptedGameIsInNoAverageAndNoProgress(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	playSeries(app, ada, 10, 20, 30)
	id := missOnce(app, ada)
	goDownOverTheDeadline(app, ada, id["id"].(string))
	ada = ada.On(app.Node)
	ada.Do(GetGame, id).Want(interrupted)
	playSeries(app, ada, 40)
	wantAverage(app, ada, nil)
	playSeries(app, ada, 5)
	wantAverage(app, ada, 20_000)
	progressOf(app, ada, Vars{"by": "DAY"}).Want(Is{"*.played": []int{3, 2}})
	wantSound(app)
}

func TestBestAveragesAreRankedInEveryPeriodAndFollowTheirPlayer(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, anyone := app.Guest("Ada"), app.Guest("Bob"), app.Anonymous()
	playSeries(app, ada, 10, 10, 10, 10, 10)
	adasAt := app.Clock.Now().Add(-time.Second)
	playSeries(app, bob, 20, 20, 20, 20)
	app.Clock.Advance(24 * time.Hour) // From Saturday, 31 January, into another month of the same week.
	playSeries(app, bob, 20)
	catchUp(app)
	wantBoards := func() {
		t.Helper()
		both := Is{leaderboardNames: []string{"Ada", "Bob"}, "entries.nodes.*.value": []int{10_000, 20_000}}
		anyone.Do(averageBoard, nil).Want(both).Want(Is{"entries.nodes.0.achievedAt": adasAt, "entries.nodes.0.game": nil})
		anyone.Do(averageBoard, Vars{"period": "WEEK"}).Want(both)
		for _, period := range []string{"DAY", "MONTH"} {
			anyone.Do(averageBoard, Vars{"period": period}).Want(Is{leaderboardNames: []string{"Bob"}})
			anyone.Do(averageBoard, Vars{"period": period, "ago": 1}).Want(Is{leaderboardNames: []string{"Ada"}})
		}
	}
	wantBoards()

	setBanned(app, ada, true)
	anyone.Do(averageBoard, nil).Want(Is{leaderboardNames: []string{"Bob"}})
	wantAverage(app, ada, 10_000)
	wantSound(app)
	setBanned(app, ada, false)
	wantBoards()

	// An earlier release stored neither averages nor progress.
	progress := progressOf(app, bob, nil).JSON
	mustExec(app, `DELETE FROM leaderboard_entries WHERE board LIKE '%AVERAGE%'; DELETE FROM progress; INSERT INTO pending_recount SELECT`)
	app.AddNode()
	wantBoards()
	progressOf(app, bob, nil).Want(Is{"": progress})

	bob.Do(eraseAccount, nil)
	wantErased(app, bob.ID)
	wantReason(anyone, "DIFFICULTY_NEEDED", `{ leaderboard(kind: MASTERMIND, metric: BEST_AVERAGE) { id } }`, nil)
}

func TestEveryKindThatIsNotRankedByScoreHasBestAverages(t *testing.T) {
	forEveryKind(t, func(_ *testing.T, app *App, d driver) {
		ada := app.Guest("Ada")
		const board = `query($kind: GameKind!, $difficulty: Difficulty) {
			leaderboard(kind: $kind, metric: BEST_AVERAGE, difficulty: $difficulty) { me { value } } }`
		if d.scored {
			ada.Fail(fault.BadUserInput, board, Vars{"kind": d.kind(), "difficulty": "EASY"})
			return
		}
		var ended Value
		var times []int
		for i := range 5 {
			id := d.start(ada)
			last := d.last(app, ada, id)
			app.Clock.Advance(time.Duration(i+1) * time.Minute)
			last.send(ada)
			ended = ada.Do(GetGame, Vars{"id": id})
			times = append(times, ended.Int("elapsedMs"))
		}
		catchUp(app)
		slices.Sort(times)
		ada.Do(board, Vars{"kind": d.kind(), "difficulty": ended.String("difficulty")}).Want(Is{"me.value": (times[1] + times[2] + times[3]) / 3})
	})
}

func TestAnAverageReadsNoFurtherBackThanAThousandGames(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	for between, want := range map[int]any{995: 10_000, 996: nil} {
		ada := app.Guest("Ada")
		playSeries(app, ada, 10, 10, 10, 10)
		practice := ada.Do(StartMastermind, Vars{"isPractice": true}).String("id")
		mustExec(app, `
			INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object('id', gen_random_uuid()))).*
			FROM games g, generate_series(2, $2) WHERE id = $1`, practice, between)
		app.Clock.Advance(time.Second)
		playSeries(app, ada, 10)
		wantAverage(app, ada, want)
	}
}

func TestAnAddedGameThatIsOnlyLookedAtIsTheWorstOfFive(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames)
	for series, want := range map[string]any{"ww-ww": 3000, "wwrww": 3000, "ww-wrww": nil, "wwww-w": 4000} {
		ada, wins := app.Guest("Ada"), 0
		var difficulty string
		for _, outcome := range series { // Each game is won, resigned without a move, or left without one.
			id := vault.start(ada)
			difficulty = ada.Do(GetGame, Vars{"id": id}).String("difficulty")
			switch outcome {
			case 'w':
				wins++
				app.Clock.Advance(time.Duration(wins) * time.Second)
				vault.last(app, ada, id).send(ada)
			case 'r':
				ada.Do(Resign, Vars{"id": id})
			}
			app.Clock.Advance(time.Second)
		}
		catchUp(app)
		t.Log(series)
		ada.Do(`query($id: ID!, $difficulty: Difficulty) { player(id: $id) { statistics(kind: VAULT, difficulty: $difficulty) { bestAverageMs } } }`,
			Vars{"id": ada.ID, "difficulty": difficulty}).Want(Is{"statistics.bestAverageMs": want})
	}
	wantSound(app)
}
