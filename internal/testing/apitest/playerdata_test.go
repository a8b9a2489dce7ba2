package apitest

import (
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// A table without an owner would outlive its players' deletion, and a foreign key
// that nobody answers for would fail the clean-up of guests.
func TestEveryTableHasOneOwnerWhoAnswersForItsPlayers(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	if faults := ownershipFaults(t, app); len(faults) > 0 {
		t.Errorf("mend the PlayerData of the owning packages: %v", faults)
	}

	mustExec(app, `CREATE TABLE medals (player_id uuid REFERENCES players);
		ALTER TABLE leaderboard_entries ADD FOREIGN KEY (player_id) REFERENCES players`)
	want := []string{"leaderboard_entries blocks the removal of guests, and its owner holds none", "medals has no owner"}
	if got := ownershipFaults(t, app); !slices.Equal(got, want) {
		t.Errorf("after two careless changes, found %q", got)
	}
}

func ownershipFaults(t *testing.T, app *App) (faults []string) {
	rows, _ := app.DB.Query(t.Context(), `
		SELECT relname, EXISTS (
			SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = 'players'::regclass AND confdeltype IN ('a', 'r'))
		FROM pg_class c
		WHERE relkind IN ('r', 'p') AND relnamespace = current_schema()::regnamespace AND relname NOT IN ('schema_migrations', 'failover_state', $1)`,
		chore.Table)
	var table string
	var blocks bool
	unowned := map[string]bool{}
	if _, err := pgx.ForEachRow(rows, []any{&table, &blocks}, func() error { unowned[table] = blocks; return nil }); err != nil {
		t.Fatal(err)
	}
	for _, feature := range app.PlayerData {
		for _, table := range feature.Tables {
			if blocks, ok := unowned[table]; !ok {
				faults = append(faults, table+" is missing, or has two owners")
			} else if blocks && feature.Keeps == nil && feature.References == nil {
				faults = append(faults, table+" blocks the removal of guests, and its owner holds none")
			}
			delete(unowned, table)
		}
	}
	for table := range unowned {
		faults = append(faults, table+" has no owner")
	}
	slices.Sort(faults)
	return faults
}

// mustExec changes the database behind the nodes' backs.
func mustExec(app *App, sql string, args ...any) {
	app.t.Helper()
	if _, err := app.DB.Exec(app.t.Context(), sql, args...); err != nil {
		app.t.Fatal(err)
	}
}
