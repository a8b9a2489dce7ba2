package apitest

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// contestSizes says how much seedContests stores.
type contestSizes struct {
	// crowd is how many attempt the large challenge, and how many events are listed. The site also has a
	// duel for every ten of them, and a group and a tournament of 30 for every hundred.
	crowd int
	// members is the size of Ada's class and of its tournaments. The class has so many tasks: both pieces of
	// homework, and tournaments of two rounds. Its first hundred members have played them all.
	members, tasks int
	// history is how many links Ada has made, and also how many links, duels and tournaments she has played.
	// She has twice as many days of progress.
	history int
}

// contests has an id of each sort. Ada leads the class. Bob is in it, and is her rival in every duel.
type contests struct {
	ada, bob                                      *Client
	class, large, homework, duel, tournament      string
	gameInChallenge, gameInDuel, gameInTournament string
}

// A seeded id is its sort and its number. So it rises with that number, and is below every real one.
const (
	groupIDs = iota + 1
	duelIDs
	tournamentIDs
	linkIDs
	roundIDs
)

// seededID takes SQL for a number. It leaves free the two bits that tell a duel from its challenges.
func seededID(sort int, number string) string {
	return fmt.Sprintf(`('0000000%d' || lpad(to_hex(((%s) * 4)::integer), 24, '0'))::uuid`, sort, number)
}

// crowdID is SQL for the id that seedCrowd gives a number.
func crowdID(number string) string {
	return `(lpad(to_hex(` + number + `), 16, '0') || left(md5((` + number + `)::text), 16))::uuid`
}

// seedContests fills the tables of challenges, duels, groups, tournaments, events and progress. Only the
// attempts of Ada, Bob and the first hundred of the crowd have games, which are copies of one.
func seedContests(app *App, ada *Client, size contestSizes) contests {
	app.t.Helper()
	bob := app.Guest("Bob")
	model := challengeFrom(bob, chosenCode())
	game := attemptAt(ada, model)
	for range 4 {
		app.Miss(ada, game)
	}
	app.Clock.Advance(time.Minute)
	app.Win(ada, game)
	closeChallenge(app, bob, model)
	offer := offerDuel(ada, bob)
	catchUp(app)
	seedCrowd(app, size.crowd)

	anyone := func(number string) string { return crowdID(`1 + (` + number + `) % {crowd}`) }
	const newChallenges = `INSERT INTO challenges (id, origin, creator_id, group_id, closes_at, is_settled, created_at, kind, difficulty, is_code_chosen, title, puzzle)
		SELECT made.*, made.closes_at < {now}, {past}, kind, difficulty, true, 'Title', puzzle FROM (%s) made (id, origin, creator_id, group_id, closes_at),
		challenges model WHERE model.id = {model}`
	// A merit is what package challenge would work out.
	const newAttempts = `INSERT INTO attempts (player_id, challenge_id, origin, game_id, is_listed, status, guesses, elapsed_ms, merit, tiebreak)
		SELECT player_id, challenge_id, origin, md5(player_id::text || challenge_id)::uuid, true, 'WON', guesses, ms,
			-(guesses * 1024 + (dropped << 5) + (ms >> dropped)), ms
		FROM (SELECT *, 60000 + (random() * 120000)::integer AS ms FROM (%s) made (player_id, challenge_id, origin, guesses) OFFSET 0) timed,
			LATERAL (SELECT floor(ln(ms) / ln(2))::integer - 5 AS dropped) band`
	class, large, duel := seededID(groupIDs, "0"), seededID(linkIDs, "0"), seededID(duelIDs, "n")
	tournament, round := seededID(tournamentIDs, "n"), seededID(roundIDs, "n * 2 + number")
	statements := []string{
		`INSERT INTO groups (id, name, created_at) SELECT ` + seededID(groupIDs, "n") + `, 'Class', {past} FROM generate_series(0, {crowd} / 100) n`,
		`INSERT INTO memberships (group_id, player_id, is_leader, joined_at, name, sort_key)
		SELECT *, {past}, 'Pupil', uuid_send(gen_random_uuid()) FROM (
			VALUES (` + class + `, {ada}, true), (` + class + `, {bob}, false)
			UNION ALL SELECT ` + class + `, ` + crowdID("n") + `, false FROM generate_series(1, {members} - 2) n
			UNION ALL SELECT ` + seededID(groupIDs, "n") + `, ` + anyone("n * 30 + seat") + `, seat = 1
			FROM generate_series(1, {crowd} / 100) n, generate_series(1, 30) seat) made`,

		// After the large link come Ada's own, those that she has played, and the homework, of which five are open.
		fmt.Sprintf(newChallenges, `
			SELECT `+large+`, 'CHALLENGE', {bob}, NULL::uuid, {future}
			UNION ALL SELECT `+seededID(linkIDs, "n")+`, 'CHALLENGE', CASE n % 2 WHEN 0 THEN {ada} ELSE {bob} END, NULL, {past}
			FROM generate_series(1, 2 * {history}) n
			UNION ALL SELECT `+seededID(linkIDs, "2 * {history} + n")+`, 'CHALLENGE', {ada}, `+class+`, CASE WHEN n > {tasks} - 5 THEN {future} ELSE {past} END
			FROM generate_series(1, {tasks}) n`),
		fmt.Sprintf(newAttempts, `
			SELECT `+crowdID("n")+`, `+large+`, 'CHALLENGE', CASE WHEN n <= 100 THEN 2 ELSE 3 + n % 6 END FROM generate_series(1, {crowd}) n
			UNION ALL SELECT {ada}, `+large+`, 'CHALLENGE', 6
			UNION ALL SELECT {ada}, `+seededID(linkIDs, "n")+`, 'CHALLENGE', 5 FROM generate_series(1, 2 * {history}, 2) n
			UNION ALL SELECT `+crowdID("seat")+`, id, origin, 5 FROM challenges, generate_series(1, least({members} - 2, 100)) seat
			WHERE group_id = `+class),

		// Ada's duels are spread among the others, which have neither challenges nor games.
		`INSERT INTO duels (id, version, status, rules, days, created_at)
		SELECT ` + duel + `, 1, 'FINISHED', rules, days, {past} - ({duels} - n) * interval '1 minute' FROM duels, generate_series(1, {duels}) n WHERE id = {offer}`,
		`INSERT INTO duel_sides (duel_id, seat, player_id, created_at, code, is_awaited, is_winner, has_withdrawn, has_new_result, is_hidden)
		SELECT ` + duel + `, seat, CASE WHEN n % ({duels} / {history}) = 0 THEN (ARRAY[{ada}, {bob}])[seat + 1] ELSE ` + anyone("n * 2 + seat") + ` END,
			{past} - ({duels} - n) * interval '1 minute', '{5,3,1,4}', false, seat = 0, false, false, false
		FROM generate_series(1, {duels}) n, generate_series(0, 1) seat`,
		fmt.Sprintf(newChallenges, `
			SELECT `+seededID(duelIDs, "n + (seat + 1) / 4.0")+`, 'DUEL', (ARRAY[{bob}, {ada}])[seat + 1], NULL::uuid, {past}
			FROM generate_series({duels} / {history}, {duels}, {duels} / {history}) n, generate_series(0, 1) seat`),
		fmt.Sprintf(newAttempts, `SELECT CASE creator_id WHEN {ada} THEN {bob} ELSE {ada} END, id, origin, 5 FROM challenges WHERE origin = 'DUEL'`),
		`UPDATE duel_sides s SET game_id = a.game_id FROM attempts a
		WHERE s.player_id IN ({ada}, {bob}) AND a.player_id = s.player_id AND a.origin = 'DUEL'
			AND a.challenge_id = encode(set_byte(uuid_send(duel_id), 15, get_byte(uuid_send(duel_id), 15) + seat + 1), 'hex')::uuid`,

		// The class's tournaments are the newest.
		`INSERT INTO tournaments (id, host_id, group_id, created_at, status, name, join_code, kinds)
		SELECT ` + tournament + `, CASE WHEN n > {cups} THEN {ada} ELSE ` + anyone("n") + ` END, CASE WHEN n > {cups} THEN ` + class + ` END,
			{past}, 'FINISHED', 'Cup', n, '{MASTERMIND}' FROM generate_series(1, {cups} + {tasks}) n`,
		fmt.Sprintf(newChallenges, `SELECT `+round+`, 'ROUND', host_id, group_id, {past}
			FROM generate_series(1, {cups} + {tasks}) n JOIN tournaments ON id = `+tournament+`, generate_series(1, 2) number`),
		`INSERT INTO tournament_rounds (tournament_id, number, challenge_id, opens_at, seconds, is_closed, kind, rules)
		SELECT ` + tournament + `, number, ` + round + `, {past} - interval '3 minutes', 180, true, 'MASTERMIND', rules
		FROM duels, generate_series(1, {cups} + {tasks}) n, generate_series(1, 2) number WHERE id = {offer}`,
		`INSERT INTO tournament_challenges SELECT challenge_id, tournament_id FROM tournament_rounds`,
		`INSERT INTO entrants (tournament_id, player_id, arrival, points, round_points)
		SELECT *, 1000, '{500,500}' FROM (
			SELECT ` + tournament + `, CASE WHEN seat = 1 AND n % ({cups} / {history}) = 0 THEN {ada} ELSE ` + anyone("n * 30 + seat") + ` END, seat
			FROM generate_series(1, {cups}) n, generate_series(1, 30) seat
			UNION ALL SELECT id, player_id, row_number() OVER () FROM tournaments JOIN memberships USING (group_id)) made`,
		fmt.Sprintf(newAttempts, `
			SELECT player_id, id, origin, 5 FROM challenges, (SELECT {ada} UNION ALL SELECT `+crowdID("n")+` FROM generate_series(1, least({members} - 2, 100)) n) played (player_id)
			WHERE group_id = `+class+` AND origin = 'ROUND'`),

		`INSERT INTO games (id, player_id, challenge_id, origin, created_at, opens_at, closes_at, changed_at, finished_at, version, move_count,
			is_disclosed, kind, difficulty, status, recent_moves, state, category, log_tail)
		SELECT a.game_id, a.player_id, a.challenge_id,
			CASE WHEN a.origin = 'CHALLENGE' AND (SELECT group_id IS NOT NULL FROM challenges WHERE id = a.challenge_id) THEN 'HOMEWORK' ELSE a.origin END,
			{past}, opens_at, closes_at, changed_at, finished_at, version, move_count, is_disclosed, kind, difficulty, g.status, recent_moves, state, category, log_tail
		FROM attempts a, games g WHERE g.id = {game} AND a.game_id <> g.id AND (a.player_id <= ` + crowdID("100") + ` OR a.player_id IN ({ada}, {bob}))`,
		`DELETE FROM attempt_changes`, `DELETE FROM attempt_counts`,
		`INSERT INTO attempt_counts SELECT challenge_id, merit, count(*) FROM attempts GROUP BY 1, 2`,

		// Only the oldest thousand events have games.
		`INSERT INTO events (position, listed_at, happened_at, subject_id, type)
		SELECT n, {now}, {past}, coalesce(id, gen_random_uuid()), 'GAME_ENDED'
		FROM generate_series(1, {crowd}) n LEFT JOIN (SELECT id, row_number() OVER () AS n FROM games LIMIT 1000) stored USING (n)`,
		`UPDATE webhook SET (delivered_through, sent_through) = (SELECT max(position), max(position) FROM events)`,
		`INSERT INTO progress (player_id, day, played, wins, solved, guesses, elapsed_ms, score, kind, difficulty)
		SELECT {ada}, {past}::date - n, 2, 1, 1, 5, 60000, 0, kind, difficulty FROM generate_series(1, 2 * {history}) n,
			unnest('{MASTERMIND,MINESWEEPER,BOGGLE,SIMON}'::text[]) kind, unnest('{EASY,NORMAL,HARD}'::text[]) difficulty`,
		`INSERT INTO identities SELECT '', n, ` + crowdID("n") + `, {past} FROM generate_series(1, {crowd} / 10) n`,
		`INSERT INTO merges (guest_id, heir_id, session_ids, merged_at, moved_at, awaited_kinds)
		SELECT ` + crowdID("{crowd} - n") + `, ` + anyone("n") + `, '{}', {past}, {past}, '{}' FROM generate_series(1, {crowd} / 100) n`,
		`INSERT INTO rating_refunds SELECT ` + crowdID("n") + `, gen_random_uuid(), 0, 8, {past}, {past}, 'MASTERMIND' FROM generate_series(1, {crowd} / 10) n`,
		`INSERT INTO play_checks SELECT ` + crowdID("n") + `, NULL, 1, 'MASTERMIND' FROM generate_series(1, {crowd} / 10) n`,
	}

	id := func(text any) string { return fmt.Sprintf(`'%s'::uuid`, text) }
	inDays := func(days int) string {
		return `'` + app.Clock.Now().AddDate(0, 0, days).Format(time.RFC3339) + `'::timestamptz`
	}
	duels, cups := max(size.crowd/10, size.history), max(size.crowd/100, size.history)
	fill := strings.NewReplacer(
		"{ada}", id(ada.ID), "{bob}", id(bob.ID), "{model}", id(model), "{game}", id(game), "{offer}", id(offer["id"]),
		"{past}", inDays(-1), "{now}", inDays(0), "{future}", inDays(7), "{duels}", strconv.Itoa(duels), "{cups}", strconv.Itoa(cups),
		"{crowd}", strconv.Itoa(size.crowd), "{members}", strconv.Itoa(size.members), "{tasks}", strconv.Itoa(size.tasks), "{history}", strconv.Itoa(size.history),
	).Replace
	c := contests{ada: ada, bob: bob}
	ctx := app.t.Context()
	// Triggers and checks of foreign keys would take most of the time, but only a superuser can skip them.
	const skipTriggers = `SELECT set_config('session_replication_role', 'replica', true) FROM pg_roles WHERE rolname = user AND rolsuper`
	for _, statement := range statements {
		if _, err := app.DB.Exec(ctx, skipTriggers+`; SET LOCAL jit = off; `+fill(statement), pgx.QueryExecModeSimpleProtocol); err != nil {
			app.t.Fatalf("%s: %v", fill(statement), err)
		}
	}
	adasGame := func(origin string) string {
		return `(SELECT max(game_id::text) FROM attempts WHERE player_id = {ada} AND origin = '` + origin + `')`
	}
	if err := app.DB.QueryRow(ctx, fill(`SELECT `+strings.Join([]string{
		class, large, seededID(linkIDs, "2 * {history} + {tasks}"), seededID(duelIDs, "{duels} / {history}"), seededID(tournamentIDs, "{cups} + {tasks}"),
		adasGame("CHALLENGE"), adasGame("DUEL"), adasGame("ROUND"),
	}, "::text, "))).Scan(&c.class, &c.large, &c.homework, &c.duel, &c.tournament, &c.gameInChallenge, &c.gameInDuel, &c.gameInTournament); err != nil {
		app.t.Fatal(err)
	}
	return c
}

// These count the database's work on the tables whose names are like $1. Only pages show the walk of a whole
// index for a column that is not its first.
const (
	rowsScanned = `SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE relname LIKE $1)
		+ (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname LIKE $1)`
	pagesRead = `SELECT sum(heap_blks_read + heap_blks_hit + coalesce(idx_blks_read + idx_blks_hit, 0)) FROM pg_statio_user_tables WHERE relname LIKE $1`
)

// workSoFar returns one of those counts, for the pools of a node and of the test.
func workSoFar(app *App, n *Node, count, tables string) (work int) {
	ctx := app.t.Context()
	// A connection keeps its counts to itself for up to ten seconds, unless it is told otherwise.
	for _, db := range []*postgres.DB{n.DB, app.DB} {
		flushed := map[uint32]bool{}
		Eventually(app.t, "each connection has been idle", func() bool {
			for _, conn := range db.AcquireAllIdle(ctx) {
				flushed[conn.Conn().PgConn().PID()] = true
				_, err := conn.Exec(ctx, `SELECT pg_stat_force_next_flush()`)
				if conn.Release(); err != nil {
					app.t.Fatal(err)
				}
			}
			return len(flushed) >= int(db.Stat().TotalConns())
		})
	}
	if err := app.DB.QueryRow(ctx, count, tables).Scan(&work); err != nil {
		app.t.Fatal(err)
	}
	return work
}
