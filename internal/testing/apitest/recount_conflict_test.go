package apitest

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/ranking/journal"
)

// pause is an auditor that stops a recount, once, with its repairs worked out but not yet written.
type pause func()

func (p pause) Audit(context.Context, pgx.Tx, journal.ResultSet, *pgx.Batch) ([]string, error) {
	p()
	return nil, nil
}

func TestAFrozenRecountDelaysNobodyAndOverwritesNoResult(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for _, damage := range []string{
		`UPDATE statistics SET totals = jsonb_set(totals::jsonb, '{all,played}', '99') WHERE player_id = $1`,
		`UPDATE statistics SET totals = '[]' WHERE player_id = $1`,
		`UPDATE placings SET rating_after = 7 WHERE player_id = $1`,
		`DELETE FROM leaderboard_entries WHERE player_id = $1 AND board LIKE '%:WEEK:%'`,
	} {
		app := New(t)
		ada, bob := app.Guest("Ada"), app.Guest("Bob")
		decide(app, runQuickRace(app, nil, ada, bob), 0, ada, bob)
		race := runQuickRace(app, nil, ada, bob)
		ada.Do(Resign, Vars{"id": race.Games[0]})
		catchUp(app)
		mustExec(app, damage, ada.ID)

		frozen := app.Recounts
		frozen.Auditors = append(slices.Clone(frozen.Auditors), pause(sync.OnceFunc(func() {
			// The recount cannot go on until this returns, so a wait for one of its locks would fail the test.
			app.Win(bob, race.Games[1])
			catchUp(app)
			bob.Do(GetRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
		})))
		report := result.Report{Progress: func(string, int, int) {}, Repaired: func(string) {}, Skipped: func(why string) { t.Error(why) }}
		if err := frozen.Run(t.Context(), report); err != nil {
			t.Fatal(err)
		}
		statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"played": 2, "racesPlayed": 2})
		wantSound(app)
	}
}

func TestARecountWaitsForALockedPlayer(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, locked := app.Guest("Ada"), app.Guest("Locked")
	winAfter(app, ada, nil, time.Second, 0)
	winAfter(app, locked, nil, time.Second, 0)
	mustExec(app, `DELETE FROM statistics`)
	tx, err := app.DB.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tx.Exec(t.Context(), `SELECT FROM players WHERE id = $1 FOR UPDATE`, locked.ID); err != nil {
		t.Fatal(err)
	}
	// Ada has the lower id. She is repaired by herself, once the two have failed together.
	unlock := sync.OnceFunc(func() { _ = tx.Rollback(t.Context()) })
	defer unlock()
	report := result.Report{Progress: func(string, int, int) {}, Repaired: func(string) { unlock() }, Skipped: func(why string) { t.Error(why) }}
	if err := app.Recounts.Run(t.Context(), report); err != nil {
		t.Fatal(err)
	}
	wantOnWinsBoard(ada, ada.ID, locked.ID)
	wantSound(app)
}

func TestARecountKeepsFewLongHistoriesInMemoryAtOnce(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	for _, name := range []string{"Ada", "Bob"} {
		// Practice games count towards the limit, and cost nothing to replay.
		id := app.Guest(name).Do(StartMastermind, Vars{"isPractice": true}).String("id")
		mustExec(app, `
			INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object('id', gen_random_uuid()))).*
			FROM games g, generate_series(1, 5000) WHERE g.id = $1`, id)
	}
	app.Guest("Idle")
	var sizes []int
	watched := app.Recounts
	watched.History = func(ctx context.Context, tx pgx.Tx, playerIDs []uuid.UUID, past result.Past) error {
		sizes = append(sizes, len(playerIDs))
		return app.Engine.History(ctx, tx, playerIDs, past)
	}
	if err := watched.Run(t.Context(), result.Report{Progress: func(string, int, int) {}}); err != nil || !slices.Equal(sizes, []int{1, 2}) {
		t.Errorf("read the histories of %v players at a time: %v", sizes, err)
	}
}
