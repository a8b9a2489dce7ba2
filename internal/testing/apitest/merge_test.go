package apitest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const (
	mergeGuest = `mutation($token: String!) { mergeGuest(refreshToken: $token) { id version } }`
	mergeBlock = `mutation($id: ID!) { block(playerId: $id) { id } }`
	mergeLists = `{ me { following(first: 100) { nodes { id } } blocked { nodes { id } } } }`
	mergeGames = `{ me { games { nodes { id } } races { nodes { id } } } }`
)

func mergeInto(heir, guest *Client) Value {
	heir.t.Helper()
	return heir.Do(mergeGuest, Vars{"token": guest.RefreshToken}).Want(Is{"id": heir.ID})
}

// settleMerges lets the nodes' own chore finish every merge.
func settleMerges(app *App) {
	app.t.Helper()
	app.Clock.Advance(time.Minute)
	Eventually(app.t, "all merges are finished", func() bool { return countRows(app, `merges WHERE due_at IS NOT NULL`) == 0 })
}

// placesNaming returns each column that holds a player's id, apart from those of logs and work lists.
func placesNaming(app *App, player *Client) []string {
	app.t.Helper()
	var query string
	if err := app.DB.QueryRow(app.t.Context(), `
		SELECT string_agg(format('(SELECT %L FROM %I WHERE %I = $1 LIMIT 1)', relname || '.' || attname, relname, attname), ' UNION ')
		FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
		WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND atttypid = 'uuid'::regtype
			AND relname NOT IN ('players', 'merges', 'account_changes', 'account_versions', 'connections', 'departures', 'events',
				'postponed_players')`).Scan(&query); err != nil {
		app.t.Fatal(err)
	}
	rows, _ := app.DB.Query(app.t.Context(), query+" ORDER BY 1", player.ID)
	places, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		app.t.Fatal(err)
	}
	return places
}

func wantNothingLeftOf(app *App, guest *Client) {
	app.t.Helper()
	if places := placesNaming(app, guest); len(places) > 0 {
		app.t.Errorf("the guest is still in %v", places)
	}
}

func TestEveryTableThatNamesPlayersIsMerged(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	unmerged := func() []string {
		rows, _ := app.DB.Query(t.Context(), `
			SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = 'players'::regclass
			UNION SELECT table_name FROM information_schema.columns WHERE table_schema = current_schema() AND column_name LIKE '%player_id%'`)
		tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if err != nil {
			t.Fatal(err)
		}
		for _, feature := range app.PlayerData {
			tables = slices.DeleteFunc(tables, func(table string) bool { return feature.Unmerged[table] != "" })
			for _, step := range feature.Merge {
				tables = slices.DeleteFunc(tables, func(table string) bool { return slices.Contains(step.Tables, table) })
			}
		}
		return tables
	}
	if tables := unmerged(); len(tables) > 0 {
		t.Fatalf("give %v a step in their Feature's Merge, or a reason in its Unmerged", tables)
	}
	mustExec(app, `CREATE TABLE badges (player_id uuid)`)
	if tables := unmerged(); !slices.Equal(tables, []string{"badges"}) {
		t.Errorf("after a careless change, found %v", tables)
	}
}

func TestAMergeMovesAGuestsGamesCountsThemAndEndsTheGuest(t *testing.T) {
	t.Parallel()
	app := New(t)
	other := app.AddNode()
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	own := winAfter(app, ada, nil, 9*time.Second, 3)
	folded := winAfter(app, guest, nil, 7*time.Second, 3)
	race := app.Running(nil, guest, bob)
	decide(app, race, 0, guest, bob)
	catchUp(app)
	waiting := winAfter(app, guest, nil, 8*time.Second, 3)
	code := guest.Do(`mutation { createRecoveryCode }`, nil).String("")
	socket := guest.On(other).Subscribe(`subscription { accountUpdated { id } }`, nil)
	socket.Next()
	before := ada.Do(`{ me { version } }`, nil).Int("version")

	if after := mergeInto(ada, guest).Int("version"); after <= before {
		t.Errorf("the account's version went from %d to %d", before, after)
	}
	ada.Do(mergeGames, nil).Want(Is{"games.nodes.*.id": []string{waiting, race.Games[0], folded, own}, "races.nodes.*.id": []string{race.ID}})
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": 4, "bestStreak": 4, "racesWon": 1})
	bob.Do(GetRace, Vars{"id": race.ID}).Want(Is{"host.id": ada.ID, "entries.*.player.id": []string{ada.ID, bob.ID}, "entries.*.rank": []int{1, 2}})
	bob.Do(`{ leaderboard(kind: MASTERMIND, metric: WINS, period: DAY) { entries { nodes { value player { id } } } } }`, nil).
		Want(Is{"entries.nodes.*.player.id": []string{ada.ID}, "entries.nodes.*.value": []int{4}})
	wantOnWinsBoard(bob, ada.ID)
	wantNothingLeftOf(app, guest)
	wantSound(app)

	if status := socket.CloseStatus(); status != 4403 {
		t.Errorf("the guest's socket closed with %d", status)
	}
	guest.Fail(fault.Unauthenticated, StartMastermind, nil)
	guest.Fail(fault.InvalidCredentials, accountRefresh, Vars{"token": guest.RefreshToken})
	guest.Fail(fault.InvalidCredentials, `mutation($code: String!) { recoverAccount(code: $code) { accessToken } }`, Vars{"code": code})
	bob.Do(`query($id: ID!) { player(id: $id) { isDeleted } }`, Vars{"id": guest.ID}).Want(Is{"isDeleted": true})
	data, _ := exportOf(ada)
	data.Want(Is{"mergedGuests.*.playerId": []string{guest.ID}})
}

func TestMergingAgainChangesNothingAndOnlyOneAccountGetsAGuest(t *testing.T) {
	t.Parallel()
	app := New(t)
	nodes := []*Node{app.Node, app.AddNode()}
	accounts, guest := []*Client{signedUp(app.Node, "ada"), signedUp(app.Node, "bob")}, app.Guest("Guest")
	winAfter(app, guest, nil, time.Minute, 3)
	solveDaily(app, guest, 3)

	// Each account has two tabs, on two nodes.
	replies := AtOnce(4, func(i int) Response {
		return accounts[i/2].On(nodes[i%2]).Try(mergeGuest, Vars{"token": guest.RefreshToken})
	})
	var codes []fault.Code
	for _, reply := range replies {
		codes = append(codes, reply.Code())
	}
	if codes[0] != "" {
		slices.Reverse(codes)
		slices.Reverse(accounts)
	}
	if !slices.Equal(codes, []fault.Code{"", "", fault.InvalidCredentials, fault.InvalidCredentials}) {
		t.Fatalf("the tabs got %q", codes)
	}
	wantOnWinsBoard(app.Anonymous(), accounts[0].ID)
	breaker.daily(accounts[0], nil).Want(Is{"played": 1, "myGame.status": "WON"})

	counted(app, false)
	before := storedRows(app)
	mergeInto(accounts[0], guest)
	if diff := cmp.Diff(before, storedRows(app)); diff != "" {
		t.Errorf("merging again changed (-before +after):\n%s", diff)
	}
	wantSound(app)
}

func TestOnlyAGuestsCurrentRefreshTokenMergesThem(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, first := signedUp(app.Node, "ada"), app.Guest("Guest")
	refresh := func(c *Client) *Client { return c.With(c.Do(accountRefresh, Vars{"token": c.RefreshToken})) }
	second := refresh(first)
	refresh(second)
	app.Clock.Advance(31 * time.Second)
	upgraded := app.Guest("Upgraded")
	upgraded.Do(accountSignUp, credentialsOf("upgraded"))

	for _, token := range []string{first.RefreshToken, first.Token, upgraded.RefreshToken} {
		wantReason(ada, "INVALID_REFRESH_TOKEN", mergeGuest, Vars{"token": token})
	}
	wantReason(app.Anonymous(), "NO_TOKEN", mergeGuest, Vars{"token": second.RefreshToken})
	ada.Do(mergeGuest, Vars{"token": " " + second.RefreshToken + "\n"})
}

func TestAMergeJoinsFollowsAndBlocksInBothDirections(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	both, idol, fan, pest, wary := app.Guest("Both"), app.Guest("Idol"), app.Guest("Fan"), app.Guest("Pest"), app.Guest("Wary")
	for _, pair := range [][2]*Client{
		{ada, both}, {guest, both}, {guest, idol}, {fan, guest}, {both, ada}, {both, guest}, {ada, guest}, {pest, ada}, {ada, wary},
	} {
		pair[0].Do(followPlayer, Vars{"id": pair[1].ID})
	}
	for _, pair := range [][2]*Client{{guest, ada}, {guest, pest}, {wary, guest}} {
		pair[0].Do(mergeBlock, Vars{"id": pair[1].ID})
	}

	mergeInto(ada, guest)
	none := []string{}
	for player, want := range map[*Client][2][]string{
		ada: {{idol.ID, both.ID}, {pest.ID}}, both: {{ada.ID}, none}, fan: {{ada.ID}, none}, pest: {none, none}, wary: {none, {ada.ID}},
	} {
		player.Do(mergeLists, nil).Want(Is{"following.nodes.*.id": want[0], "blocked.nodes.*.id": want[1]})
	}
	wantNothingLeftOf(app, guest)
}

func TestAMergeFillsAListOnlyToItsLimit(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, older, newer := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Older"), app.Guest("Newer")
	mustExec(app, `
		WITH made AS (
			INSERT INTO players (id, display_name, created_at) SELECT gen_random_uuid(), 'Idol', now() FROM generate_series(2, $2) RETURNING id)
		INSERT INTO follows (player_id, other_id) SELECT $1, id FROM made`, ada.ID, social.MaxListed)
	guest.Do(followPlayer, Vars{"id": older.ID})
	guest.Do(followPlayer, Vars{"id": newer.ID})

	mergeInto(ada, guest)
	ada.Do(mergeLists, nil).Want(Is{"following.nodes.0.id": newer.ID})
	if n := countRows(app, `follows`); n != social.MaxListed {
		t.Errorf("%d players are followed", n)
	}
}

func TestAMergeMovesMessagesAndInvitations(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, bob, cyd := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob"), app.Guest("Cyd")
	for _, author := range []*Client{guest, ada} {
		author.Do(chatSend, Vars{"room": siteRoom, "text": "Hello", "clientId": "1"})
	}
	revisions := bob.Subscribe(watchRevisions, Vars{"room": siteRoom})
	revision := revisions.Next().Int("")
	guests, bobs, shared := app.Lobby(nil, guest), app.Lobby(nil, bob), app.Lobby(nil, cyd, ada)
	invite(guest, guests, bob)
	invite(guest, guests, ada)
	invite(bob, bobs, guest)
	invite(cyd, shared, guest)
	dan := app.Guest("Dan")
	invite(dan, app.Lobby(nil, dan, guest), ada)

	mergeInto(ada, guest)
	bob.Do(chatRead, Vars{"room": siteRoom}).Want(Is{"*.author.id": []string{ada.ID, ada.ID}})
	revisions.Until("", revision+1)
	wantInvitedTo(ada, bobs)
	bob.Do(myInvitations, nil).Want(Is{"invitations.*.sender.id": []string{ada.ID}, "invitations.*.race.id": []string{guests.ID}})
	wantNothingLeftOf(app, guest)
}

func TestAnAccountTakesOnAGuestsSanctionsAndReports(t *testing.T) {
	t.Parallel()
	app := New(t)
	mod, ada, guest, bob := newModerator(app, app.Node), signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	report := func(from, about *Client, text string) {
		from.Do(sendReport, Vars{"input": Vars{"playerId": about.ID, "reason": "ABUSE", "text": text}})
	}
	winAfter(app, ada, nil, time.Minute, 3)
	report(bob, guest, "Rude")
	report(guest, bob, "Ruder")
	report(bob, guest, "Twice")
	report(bob, ada, "Twice")
	report(guest, ada, "Myself")
	mod.Do(moderatePlayer, Vars{"id": ada.ID, "action": "MUTE", "minutes": 5})
	mod.Do(moderatePlayer, Vars{"id": guest.ID, "action": "MUTE", "minutes": 60, "note": "Calm down"})
	moderate(mod, guest, "UNLIST")
	asOperator(app, guest, moderation.Promote)

	mergeInto(ada, guest)
	ada.Do(`{ me { mute { until note } player { isModerator } } }`, nil).
		Want(Is{"mute.until": app.Clock.Now().Add(time.Hour), "mute.note": "Calm down", "player.isModerator": false})
	wantOnWinsBoard(bob)
	reportsOf(mod).Want(Is{
		"*.text":              []string{"Rude", "Ruder", "Twice", "Twice", "Myself"},
		"*.reporter.id":       []string{bob.ID, ada.ID, bob.ID, bob.ID, guest.ID},
		"*.subject.player.id": []string{ada.ID, bob.ID, guest.ID, ada.ID, ada.ID},
	})
	wantLogged(mod, ada, "A guest was merged into the account while muted and unlisted with 2 open reports: “Guest”",
		"Promoted to moderator", "Unlisted from the leaderboards", "Muted for 1 hour", "Muted for 5 minutes")
	wantSound(app)

	// A shorter sanction changes nothing, and a ban passes on like a mute.
	banned := app.Guest("Banned")
	mod.Do(moderatePlayer, Vars{"id": banned.ID, "action": "MUTE", "minutes": 5})
	mod.Do(moderatePlayer, Vars{"id": banned.ID, "action": "BAN", "minutes": 10})
	mergeInto(ada, banned)
	wantReason(ada, "SUSPENDED", accountRefresh, Vars{"token": ada.RefreshToken})
	if n := countRows(app, `players WHERE id = $1 AND mute_note = 'Calm down'`, ada.ID); n != 1 {
		t.Error("the longer mute gave way")
	}
}

func TestALongHistoryMovesInPages(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest, bob := signedUp(app.Node, "ada"), app.Guest("Guest"), app.Guest("Bob")
	const games, races = 600, 120
	multiplyHistory(app, guest, bob, games, races)

	mergeInto(ada, guest)
	settleMerges(app)
	statisticsOf(app.Node, ada, "MASTERMIND", nil).Want(Is{"wins": games + races, "racesWon": races})
	wantNothingLeftOf(app, guest)
}

// multiplyHistory gives a player so many won games, and so many races won against a rival. Only the first of each is counted.
func multiplyHistory(app *App, player, rival *Client, games, races int) {
	app.t.Helper()
	solo, race := winAfter(app, player, nil, time.Minute, 3), decide(app, app.Running(nil, player, rival), 0, player, rival)
	copyRows := func(table, condition, changes string, times int) {
		mustExec(app, fmt.Sprintf(`
			INSERT INTO %s SELECT copy.* FROM %[1]s t, generate_series(2, %d) n, jsonb_populate_record(t, jsonb_build_object(%s)) copy WHERE %s`,
			table, times, changes, condition))
	}
	const newRace = `md5('race' || n)::uuid`
	copyRows("games", "t.id = '"+solo+"'", `'id', md5('game' || n)::uuid`, games)
	copyRows("races", "t.id = '"+race+"'", `'invite_code', NULL, 'id', `+newRace, races)
	copyRows("race_entries", "t.race_id = '"+race+"'", `'race_id', `+newRace, races)
	copyRows("games", "t.race_id = '"+race+"'", `'id', md5(t.id::text || n)::uuid, 'race_id', `+newRace, races)
}
