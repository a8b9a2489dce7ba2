package apitest

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/games/boggle"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/minesweeper"
	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/page"
)

// storePlayed stores a game that was played without the API, which would take too long.
func storePlayed(t testing.TB, app *App, definition *game.Definition, rules game.Rules, play func(g *match.Game, move func(game.Move, time.Time))) *match.Game {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	g, err := match.NewSolo(definition, rules, true, uuid.MustParse(app.Guest("Ada").ID), app.Clock.Now().Add(-2*time.Hour), entropy.Chance{})
	must(err)
	play(g, func(move game.Move, at time.Time) { must(g.Play(move, nil, at, entropy.Chance{})) })
	g.Stop(game.Resigned, app.Clock.Now())
	_, err = app.Engine.Commit(t.Context(), func(pgx.Tx) (*match.Match, error) { return match.Of(g), nil })
	must(err)
	return g
}

// costliestReplays returns, for the longest game and for the largest, a call for the page that takes
// the most work: the one that starts just before a step whose entry holds the state.
func costliestReplays(t testing.TB, app *App) map[string]pendingMove {
	// Only the moves that the page runs need be the largest.
	const moves, largeMoves = 10_000, 600
	clicks := make([]minesweeper.Click, 100)
	for i := range clicks {
		clicks[i] = *minesweeper.Flag(i/100, i%50, i < 50).Click
	}
	longest := storePlayed(t, app, minesweeper.Definition(), minesweeper.Rules{Rows: 50, Columns: 50, Mines: 600}, func(g *match.Game, move func(game.Move, time.Time)) {
		for g.MoveCount < moves-largeMoves {
			move(minesweeper.Flag(0, 0, g.MoveCount%2 == 0), g.OpensAt)
		}
		for g.MoveCount < moves {
			move(minesweeper.Clicks(clicks...), g.OpensAt)
		}
	})
	largest := storePlayed(t, app, boggle.Definition(), boggle.Rules{Rounds: 10, RoundSeconds: 60}, func(g *match.Game, move func(game.Move, time.Time)) {
		for round, now := 1, g.OpensAt; round <= 10; round++ {
			for _, trail := range gametest.Trails(g.View(g.PlayerID, now).(*boggle.View).Rounds[round-1].Tiles(), 5)[:boggle.MaxWords] {
				move(boggle.Submit{Round: round, Word: trail}, now)
			}
			now = now.Add(time.Minute)
			if err := match.Of(g).Advance(now, entropy.Chance{}); err != nil {
				t.Fatal(err)
			}
		}
	})
	call := func(g *match.Game, d driver) pendingMove {
		return pendingMove{`query($id: ID!, $after: String) { game(id: $id) { replay(after: $after) {
			totalCount pageInfo { hasNextPage } nodes { number atMs move game ` + d.selection() + ` } } } }`,
			Vars{"id": g.ID, "after": page.ReplaySteps.Cursor(page.Key{Value: int64(match.ReplayStart(g.Log.Steps()-100) - 2), ID: g.ID})}}
	}
	return map[string]pendingMove{"longest": call(longest, drivers[1]), "largest": call(largest, speller)}
}

func TestAPageOfTheLongestAndOfTheLargestGameStaysWithinTheLimits(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	app := New(t)
	for name, call := range costliestReplays(t, app) {
		got := call.send(app.Anonymous()).Get("replay")
		steps, bytes := len(got.List("nodes")), len(got.Text())
		t.Logf("%s: %d of %d steps in %d KiB", name, steps, got.Int("totalCount"), bytes>>10)
		if steps < 5 || (name == "longest" && steps != 100) || bytes > 8<<20 || !got.Bool("pageInfo.hasNextPage") {
			t.Errorf("%s: %d steps in %d bytes", name, steps, bytes)
		}
	}
}

func BenchmarkReplayPage(b *testing.B) {
	app := New(b)
	for name, call := range costliestReplays(b, app) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call.send(app.Anonymous())
			}
		})
	}
}
