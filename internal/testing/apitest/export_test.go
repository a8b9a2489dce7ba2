package apitest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// exportOf downloads a player's data.
func exportOf(c *Client) (data Value, raw string) {
	c.t.Helper()
	status, raw := get(c, "/export", "*/*")
	data.t = c.t
	if err := json.Unmarshal([]byte(raw), &data.JSON); err != nil || status != http.StatusOK {
		c.t.Fatalf("%d, %v: %s", status, err, raw)
	}
	return data, raw
}

func TestEveryTableThatNamesPlayersIsExported(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	unexported := func() []string {
		rows, _ := app.DB.Query(t.Context(), `
			SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = 'players'::regclass
			UNION SELECT table_name FROM information_schema.columns WHERE table_schema = current_schema() AND column_name LIKE '%player_id%'`)
		tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if err != nil {
			t.Fatal(err)
		}
		for _, feature := range app.PlayerData {
			tables = slices.DeleteFunc(tables, func(table string) bool { return feature.Unexported[table] != "" })
			for _, section := range feature.Export {
				tables = slices.DeleteFunc(tables, func(table string) bool { return table == section.Table })
			}
		}
		return tables
	}
	if tables := unexported(); len(tables) > 0 {
		t.Fatalf("give %v a section in their Feature's Export, or a reason in its Unexported", tables)
	}
	mustExec(app, `CREATE TABLE badges (player_id uuid)`)
	if tables := unexported(); !slices.Equal(tables, []string{"badges"}) {
		t.Errorf("after a careless change, found %v", tables)
	}
}

func TestAnExportHoldsThePlayersOwnDataAndNobodyElses(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod, ada, bob, secretAdmirer := newModerator(app, app.Node), signedUp(app.Node, "ada"), app.Guest("Bob"), app.Guest("Admirer")
	race := raceToTheEnd(app, ada, bob)
	for range 51 { // More than a page.
		ada.Do(startSimon, nil)
	}
	say(ada, siteRoom, `My "words"`)
	say(bob, race.ID, "Bob's words")
	mustExec(app, `INSERT INTO chat_messages (room_id, sequence, id, author_id, text, sent_at)
		SELECT $1, 100 + n, gen_random_uuid(), $2, 'More', $3 FROM generate_series(1, 1000) n`, siteRoom, ada.ID, app.Clock.Now())
	code := recoveryOf(ada)["code"].(string)
	ada.Do(`mutation($id: ID!) { follow(playerId: $id) { id } updatePreferences(input: {showOnline: false}) { id } }`, Vars{"id": bob.ID})
	secretAdmirer.Do(`mutation($id: ID!) { follow(playerId: $id) { id } block(playerId: $id) { id } }`, Vars{"id": ada.ID})
	secretAdmirer.Do(sendReport, Vars{"input": Vars{"playerId": ada.ID, "reason": "ABUSE", "text": "Reporter's words"}})
	ada.Do(sendReport, Vars{"input": Vars{"playerId": bob.ID, "reason": "OTHER", "text": "My report"}})
	mod.Do(moderatePlayer, Vars{"id": ada.ID, "action": "RESET_NAME", "note": "Moderator's words"})

	data, raw := exportOf(ada)
	data.Want(Is{
		"account.id": ada.ID, "account.username": "ada", "races.*.id": []string{race.ID}, "games.51.race.id": race.ID,
		"chatMessages.*.roomId": slices.Repeat([]string{siteRoom}, 1001), "following.*.playerId": []string{bob.ID}, "blocked": []string{},
		"preferences.showOnline": false, "statistics.*.kind": []string{"MASTERMIND"}, "reportsMade.*.text": []string{"My report"},
		"reportsReceived.*.reason": []string{"ABUSE"}, "moderationLog.*.quote": []string{"ada"},
	})
	if !slices.Contains(data.Strings("chatMessages.*.text"), `My "words"`) || len(data.List("sessions")) != 1 || data.IsNull("recoveryCode") {
		t.Errorf("something is missing from %.2000s", raw)
	}
	for _, private := range []string{"Bob's words", "Reporter's words", "Moderator's words", secretAdmirer.ID, mod.ID, code, "$2a$", `\\x`} {
		if strings.Contains(raw, private) {
			t.Errorf("the export holds %q", private)
		}
	}
	fresh, _ := exportOf(app.Guest("New"))
	fresh.Want(Is{"games": []string{}, "preferences": nil})
}

func TestADownloadNeedsATokenAndHasARate(t *testing.T) {
	t.Parallel()
	app := New(t, func(c *node.Config) { c.Server.NoRateLimit = false })
	if status, body := get(app.Anonymous(), "/export", "*/*"); status != http.StatusUnauthorized || !strings.Contains(body, "NO_TOKEN") {
		t.Errorf("without a token: %d %s", status, body)
	}
	ada := app.Guest("Ada")
	for range 5 {
		exportOf(ada)
	}
	if status, body := get(ada, "/export", "*/*"); status != http.StatusTooManyRequests {
		t.Errorf("the sixth: %d %s", status, body)
	}
}
