package apitest

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// publicEntries is for countRows. It leaves out what is kept for players who are off the boards.
const publicEntries = `leaderboard_entries WHERE board NOT LIKE 'hidden/%'`

// recount returns what a recount repaired, and what it left alone.
func recount(app *App) (repaired, skipped []string) {
	app.t.Helper()
	if err := app.Recounts.Run(app.t.Context(), result.Report{
		Progress: func(string, int, int) {},
		Repaired: func(what string) { repaired = append(repaired, what) },
		Skipped:  func(why string) { skipped = append(skipped, why) },
	}); err != nil {
		app.t.Fatal(err)
	}
	return repaired, skipped
}

func wantSound(app *App) {
	app.t.Helper()
	if repaired, skipped := recount(app); len(repaired)+len(skipped) > 0 {
		app.t.Errorf("a recount repaired %q, and skipped %q", repaired, skipped)
	}
}

// counted returns all that is stored for statistics and boards, once it is folded.
// With versions, a row that was written again differs even if its values do not.
func counted(app *App, withVersions bool) []string {
	app.t.Helper()
	catchUp(app)
	Eventually(app.t, "all changes are folded", func() bool {
		var waiting bool
		const areWaiting = `SELECT EXISTS (TABLE leaderboard_changes) OR EXISTS (TABLE attempt_changes)`
		err := errors.Join(app.Leaderboards.Fold(app.t.Context()), app.ChallengePuzzles.Fold(app.t.Context()))
		return err == nil && app.DB.QueryRow(app.t.Context(), areWaiting).Scan(&waiting) == nil && !waiting
	})
	rows, _ := app.DB.Query(app.t.Context(), `
		SELECT line || CASE WHEN $1 THEN version ELSE '' END FROM (
			SELECT s::text, xmin::text FROM statistics s
			UNION ALL SELECT e::text, xmin::text FROM leaderboard_entries e
			UNION ALL SELECT c::text, xmin::text FROM leaderboard_counts c
			UNION ALL SELECT p::text, xmin::text FROM placings p
			UNION ALL SELECT p::text, xmin::text FROM progress p
			UNION ALL SELECT a::text, xmin::text FROM attempts a
			UNION ALL SELECT c::text, xmin::text FROM attempt_counts c WHERE attempts <> 0
		) stored (line, version) ORDER BY 1`, withVersions)
	lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		app.t.Fatal(err)
	}
	return lines
}

func TestARecountLeavesEveryGamesResultsAloneAndCanRebuildThemFromNothing(t *testing.T) {
	forEveryGame(t, func(t *testing.T, app *App, d driver) {
		ada, bob, banned, gone := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Banned"), app.Guest("Gone")
		finish := func(race Race) {
			d.last(app, ada, race.Games[0]).send(ada)
			runClockTo(app, ada.Do(GetRace, Vars{"id": race.ID}).Time("endsAt"))
			ada.Do(GetRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
		}
		for _, end := range []string{Resign, statisticsRestart} {
			ada.Do(end, Vars{"id": d.start(ada)})
			moved := d.start(ada)
			d.next(app, ada, moved).send(ada)
			app.Clock.Advance(time.Millisecond)
			ada.Do(end, Vars{"id": moved})
		}
		solo := d.start(bob)
		d.last(app, bob, solo).send(bob)
		for _, player := range []*Client{ada, banned, gone} {
			d.solve(app, player, d.startDaily(player))
		}
		finish(app.Running(d.raceInput(), ada, bob, banned))
		finish(runQuickRace(app, Vars{"kind": d.kind(), "difficulty": "EASY"}, ada, banned, gone))
		bob.Do(GetGame, Vars{"id": solo}) // Or the sweeper might end it in mid-count.
		setBanned(app, banned, true)
		gone.Do(`mutation { deleteAccount }`, nil)
		// A game that has ended counts while its race still runs.
		running := app.Running(d.raceInput(), ada, bob)
		bob.Do(Resign, Vars{"id": running.Games[1]})

		values, rows := counted(app, false), counted(app, true)
		wantSound(app)
		if diff := cmp.Diff(rows, counted(app, true)); diff != "" {
			t.Errorf("a recount wrote sound rows (-before +after):\n%s", diff)
		}

		mustExec(app, `DELETE FROM statistics; DELETE FROM leaderboard_entries; DELETE FROM leaderboard_counts;
			DELETE FROM placings; DELETE FROM progress; DELETE FROM attempts; DELETE FROM attempt_counts`)
		recount(app)
		if diff := cmp.Diff(values, counted(app, false)); diff != "" {
			t.Errorf("rebuilt from nothing (-before +after):\n%s", diff)
		}
	})
}

func TestARecountRepairsEachKindOfDamage(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	app.Guest("Idle")
	winAfter(app, ada, nil, time.Second, 1)
	winAfter(app, ada, Vars{"isPractice": true}, 0, 0)
	winAfter(app, bob, Vars{"rules": Vars{"colors": 7}}, time.Second, 0)
	solveDaily(app, ada, 2)
	race := runQuickRace(app, nil, ada, bob)
	app.Win(bob, race.Games[1])
	ada.Do(Resign, Vars{"id": race.Games[0]})
	lobby := app.Lobby(nil, ada)
	ada.Do(`mutation($id: ID!) { addBot(raceId: $id) { id } }`, Vars{"id": lobby.ID})
	ada.Do(StartRace, Vars{"id": lobby.ID})
	app.Clock.Advance(time.Hour)
	awaitStoredRace(app, lobby.ID, "FINISHED")
	wantSound(app)
	sound := counted(app, false)

	for damage, said := range map[string]string{
		`UPDATE statistics SET totals = jsonb_set(totals::jsonb, '{all,played}', '99')`:         "corrected the statistics",
		`UPDATE statistics SET totals = jsonb_set(totals::jsonb, '{rating,value}', '2000')`:     "corrected the statistics",
		`UPDATE statistics SET totals = '[]'`:                                                   "corrected the statistics",
		`UPDATE statistics SET is_listed = false`:                                               "corrected the statistics",
		`INSERT INTO statistics SELECT id, 'SIMON', true, '{"format":1}' FROM players`:          "removed the statistics",
		`DELETE FROM leaderboard_entries WHERE board = 'MASTERMIND:RATING'`:                     "listed on MASTERMIND:RATING",
		`UPDATE leaderboard_entries SET sort_key = sort_key - 5`:                                "corrected on",
		`UPDATE leaderboard_entries SET achieved_at = 'infinity'`:                               "corrected on",
		`INSERT INTO leaderboard_entries VALUES (gen_random_uuid(), now(), -1, 'SIMON:RATING')`: "taken off SIMON:RATING",
		`UPDATE leaderboard_counts SET entries = entries + 1`:                                   "counts behind its ranks",
		`DELETE FROM leaderboard_entries WHERE board LIKE '%:WEEK:%'`:                           "boards of periods",
		`UPDATE placings SET rank = 9, rating_after = rating_after + 1`:                         "placings",
		`INSERT INTO placings SELECT id, id, now(), 1, NULL, NULL, true, 'SIMON' FROM players`:  "placings",
		`UPDATE attempts SET merit = -9`:                                                        "attempts at dailies",
		`UPDATE attempt_counts SET attempts = 7`:                                                "counts of its attempts",
	} {
		mustExec(app, damage)
		if repaired, _ := recount(app); !strings.Contains(strings.Join(repaired, "\n"), said) {
			t.Errorf("after %s, the recount said %q", damage, repaired)
		}
		if diff := cmp.Diff(sound, counted(app, false)); diff != "" {
			t.Fatalf("after %s (-sound +recounted):\n%s", damage, diff)
		}
	}

	// Elo would give 16 again. Only the stored change gives this.
	mustExec(app, `UPDATE race_entries SET rating_change = 5 WHERE player_id = $1`, bob.ID)
	recount(app)
	statisticsOf(app.Node, bob, "MASTERMIND", nil).Want(Is{"rating": 1205})
}

func TestARecountLeavesAlonePlayersWhoseGamesItCannotRead(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	damaged := winAfter(app, ada, nil, time.Second, 0)
	winAfter(app, bob, nil, time.Second, 0)
	ofUnknownKind := winAfter(app, cyd, nil, time.Second, 0)
	mustExec(app, `UPDATE games SET state = '{"format":1,"value":[]}' WHERE id = $1`, damaged)
	mustExec(app, `UPDATE games SET kind = 'CHESS' WHERE id = $1`, ofUnknownKind)
	mustExec(app, `UPDATE statistics SET kind = 'CHESS' WHERE player_id = $1`, cyd.ID)
	mustExec(app, `DELETE FROM statistics WHERE player_id = $1`, bob.ID)

	if _, skipped := recount(app); len(skipped) != 1 || !strings.Contains(skipped[0], damaged) {
		t.Errorf("skipped %q, want only the player of game %s", skipped, damaged)
	}
	for _, player := range []*Client{ada, bob} {
		statisticsOf(app.Node, player, "MASTERMIND", nil).Want(Is{"wins": 1})
	}
	var kept bool
	if err := app.DB.QueryRow(t.Context(), `SELECT true FROM statistics WHERE kind = 'CHESS'`).Scan(&kept); err != nil {
		t.Errorf("the statistics of an unknown game: %v", err)
	}
}

func TestARecountReadsAHistoryOfManyPages(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	ada := app.Guest("Ada")
	winAfter(app, ada, nil, time.Second, 0)
	mustExec(app, `
		INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object('id', gen_random_uuid()))).*
		FROM games g, generate_series(2, 1200)`)
	recount(app)
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 1200, "bestStreak": 1200})
}

func TestARecountWhileGamesEndCountsEachOnce(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const wins = 15
	for _, isDamaging := range []bool{false, true} {
		app := New(t)
		nodes := []*Node{app.Node, app.AddNode()}
		var players []*Client
		var moves [][]Vars
		for i := range 4 {
			player := nodes[i%2].Guest(fmt.Sprint("Player ", i))
			players, moves = append(players, player), append(moves, nil)
			for range wins {
				id := player.Do(StartMastermind, nil).String("id")
				moves[i] = append(moves[i], Vars{"id": id, "code": app.Secret(id)})
			}
		}
		// One win each ends beside every recount.
		for round := range wins {
			if isDamaging {
				mustExec(app, `UPDATE statistics SET totals = jsonb_set(totals::jsonb, '{all,played}', '99')`)
			}
			var playing sync.WaitGroup
			for i, player := range players {
				playing.Go(func() {
					time.Sleep(time.Duration(round*i) * time.Millisecond / 4)
					if reply := player.Try(Guess, moves[i][round]); reply.Code() != "" {
						t.Error(reply.Raw)
					}
				})
			}
			repaired, _ := recount(app)
			playing.Wait()
			if !isDamaging && len(repaired) > 0 {
				t.Errorf("a recount took games that were ending for damage: %q", repaired)
			}
			for _, player := range players {
				statisticsOf(app.Node, player, "MASTERMIND", nil).Want(Is{"played": round + 1, "wins": round + 1})
			}
		}
		wantSound(app)
	}
}
