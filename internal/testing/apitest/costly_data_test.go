package apitest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// longHistory is how many games an account can start in an hour.
const longHistory = 7200

// largestData is a finished race of 100 of each game with the largest rules, a full
// page of winners, a full page of chat, a long history of games, and contests of every sort.
type largestData struct {
	app *App
	// node has seen none of it, and so has nothing cached.
	node *Node
	// host played in every race.
	host     *Client
	races    map[string]Race
	contests contests
}

// newLargestData gives each Boggle player so many words a round.
func newLargestData(t testing.TB, words int, sizes contestSizes) largestData {
	app, random := NewWithFullPools(t, WithServerKey), rand.New(rand.NewPCG(1, 1))
	players := make([]*Client, 100)
	for i := range players {
		players[i] = app.Guest(strings.Repeat("é", 24))
		app.Win(players[i], players[i].Do(StartMastermind, nil).String("id"))
	}
	data := largestData{app: app, host: players[0], races: map[string]Race{}}
	data.contests = seedContests(app, data.host, sizes)
	for kind, rules := range map[string]Vars{
		"mastermind":  {"codeLength": 5, "colors": 8, "maxGuesses": 50},
		"minesweeper": {"rows": 50, "columns": 50, "mines": 300, "noGuessing": false},
		"boggle":      {"rounds": 10, "roundSeconds": 1, "breakSeconds": 0},
		"simon":       {"startLength": 20},
	} {
		input := Vars{"kind": strings.ToUpper(kind), kind: rules, "maxPlayers": len(players), "countdownSeconds": 0}
		race := app.Lobby(input, data.host)
		for _, player := range players[1:] {
			player.Do(`mutation($code: String) { joinRace(inviteCode: $code) { id } }`, Vars{"code": race.InviteCode})
		}
		race.Games = data.host.Do(StartRace, Vars{"id": race.ID}).Strings("entries.*.game.id")
		data.races[kind] = race
	}
	guessed := data.races["mastermind"]
	for range 49 {
		code := randomDigits(random, 5)
		code[0] = app.Wrong(guessed.Games[0])[0]
		data.host.Do(Guess, Vars{"id": guessed.Games[0], "code": code})
	}
	for i := range 100 {
		data.host.Do(chatSend, Vars{"room": siteRoom, "text": fmt.Sprint(strings.Repeat("🎲", 498), i)})
	}
	app.Clock.Advance(time.Hour)
	for _, race := range data.races {
		data.host.Do(GetRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
	}
	app.Stop()

	// Half a million moves would take too long to play.
	mustExec(app, `UPDATE games SET state = (SELECT state FROM games WHERE id = $2) WHERE race_id = $1`, guessed.ID, guessed.Games[0])
	sheet := fmt.Sprintf(`{"ended":true,"marks":%q,"words":[%s"LETTERS"]}`, strings.Repeat("-", words), strings.Repeat(`"LETTERS",`, words-1))
	mustExec(app, `UPDATE games SET state = jsonb_set(state::jsonb, '{value,sheets}', $2::text::jsonb)::json WHERE race_id = $1`,
		data.races["boggle"].ID, "["+strings.Repeat(sheet+",", 9)+sheet+"]")
	// The host's history is older than the races, so the races stay on its first page.
	mustExec(app, `INSERT INTO games SELECT copy.* FROM games original, generate_series(1, $2::int) n, json_populate_record(original,
		json_build_object('id', md5(id::text || n)::uuid, 'created_at', created_at - n * interval '1 second')) copy
		WHERE original.player_id = $1 AND original.origin = 'SOLO'`, data.host.ID, longHistory)
	mustExec(app, `UPDATE tournaments SET status = 'BREAK', due_at = $1 WHERE group_id IS NOT NULL`, app.Clock.Now().Add(time.Hour))
	mustExec(app, `UPDATE duels SET rematch_id = id WHERE status = 'FINISHED'`)
	data.node = app.AddNode()
	data.host = data.host.On(data.node)
	return data
}

// copyRace stores a race so many more times, with the same players.
func (a *App) copyRace(id string, copies int) {
	a.t.Helper()
	for _, table := range []struct{ name, key, changes string }{
		{"races", "id", `'id', md5(id::text || n)::uuid, 'invite_code', NULL`},
		{"race_entries", "race_id", `'race_id', md5(race_id::text || n)::uuid`},
		{"games", "race_id", `'race_id', md5(race_id::text || n)::uuid, 'id', md5(id::text || n)::uuid`},
	} {
		mustExec(a, fmt.Sprintf(`INSERT INTO %s SELECT copy.* FROM %[1]s original, generate_series(1, $1::int) n,
			json_populate_record(original, json_build_object(%s)) copy WHERE original.%s = $2`, table.name, table.changes, table.key), copies, id)
	}
}
