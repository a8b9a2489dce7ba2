package apitest

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// pickFor races whatever the server picks, and returns the recorded game's id or else the bot's level.
func pickFor(app *App, player *Client, kind string) string {
	app.t.Helper()
	foldJournal(app)
	race := startGhostRace(app, player, Vars{"kind": kind})
	player.Do(LeaveRace, Vars{"id": race.ID})
	rival := player.Do(getGhostRace, Vars{"id": race.ID}).Get("entries.1")
	if _, level, isBot := strings.Cut(rival.String("player.displayName"), "("); isBot {
		return strings.TrimSuffix(level, ")")
	}
	return rival.String("game.source.id")
}

func TestTheServerPicksOthersRecentSoloGamesNearThePlayersLevelOnNewPuzzles(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob, cyd := app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")
	winIn(app, ada, 600*time.Second)
	app.Clock.Advance(31 * 24 * time.Hour)
	byTime := map[int]string{}
	for _, seconds := range []int{20, 500, 590, 595, 605, 640, 2000} {
		byTime[seconds] = winIn(app, ada, time.Duration(seconds)*time.Second)
	}
	// None of these is picked: a racer's game, a lost one, and practice.
	hosted := app.Running(Vars{"kind": "MASTERMIND", "difficulty": "EASY", "timeLimitSeconds": 3600}, ada, cyd)
	lost, practice := breaker.start(ada), ada.Do(StartMastermind, Vars{"difficulty": "EASY", "isPractice": true}).String("id")
	app.Miss(ada, lost)
	winIn(app, bob, 600*time.Second)
	app.Win(ada, hosted.Games[0])
	app.Win(ada, practice)
	ada.Do(Resign, Vars{"id": lost})
	cyd.Do(Resign, Vars{"id": hosted.Games[1]})

	// Bob has copied one puzzle, and Cyd's copy of another.
	bob.Do(tryFrom, Vars{"id": byTime[595]})
	copied := cyd.Do(tryFrom, Vars{"id": byTime[605]}).String("id")
	cyd.Do(Resign, Vars{"id": copied})
	bob.Do(tryFrom, Vars{"id": copied})
	for _, want := range []string{byTime[590], byTime[640], byTime[500], "beginner"} {
		if got := pickFor(app, bob, "MASTERMIND"); got != want {
			t.Errorf("picked %s for %s, among %v", got, want, byTime)
		}
	}
	if got := pickFor(app, app.Guest("Newcomer"), "MASTERMIND"); got == byTime[20] || got == byTime[2000] || len(got) != len(copied) {
		t.Errorf("a newcomer got %s, among %v", got, byTime)
	}
}

func TestWithoutAGhostTheServerSeatsABotOfThePlayersLevel(t *testing.T) {
	t.Parallel()
	app := New(t)
	fast, forgetful := app.Guest("Fast"), app.Guest("Forgetful")
	winIn(app, fast, 3*time.Second)
	repeater.recordGame(app, forgetful)
	got := []string{pickFor(app, fast, "MASTERMIND"), pickFor(app, forgetful, "SIMON"), pickFor(app, fast, "BOGGLE")}
	if !slices.Equal(got, []string{"expert", "beginner", "casual"}) {
		t.Errorf("the bots are %v", got)
	}
}

// crowdOfGhosts has many copies of one recorded game, by a thousand players, and a racer with a long history.
type crowdOfGhosts struct {
	app *App
	// db has one connection, which keeps the plans that it made while the tables were tiny.
	db   *postgres.DB
	pick func() []uuid.UUID
	trim func() error
}

func newCrowdOfGhosts(t testing.TB, games int) crowdOfGhosts {
	app := NewWithFullPools(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	recorded, own := winIn(app, ada, time.Minute), winIn(app, bob, time.Minute)
	foldJournal(app)
	app.Stop()
	db, err := postgres.Open(t.Context(), app.DatabaseURL, postgres.Options{PoolSize: 1, Timeout: pgtest.Timeout})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	services, err := node.NewServices(t.Context(), node.Config{
		DB: db, Clock: app.Clock, Logger: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(),
	})
	if err != nil {
		t.Fatal(err)
	}
	c := crowdOfGhosts{app: app, db: db, trim: func() error { return services.Ghosts.Trim(t.Context()) }}
	c.pick = func() []uuid.UUID {
		choice, err := services.Ghosts.Pick(t.Context(), uuid.MustParse(bob.ID), services.Kinds[0], game.Easy)
		if err != nil {
			t.Fatal(err)
		}
		return choice.GameIDs
	}
	c.pick()

	mustExec(app, `INSERT INTO players (id, display_name, created_at) SELECT md5(n::text)::uuid, 'Lender', now() FROM generate_series(0, 999) n`)
	const copyGames = `
		INSERT INTO games (id, player_id, created_at, opens_at, closes_at, changed_at, finished_at, version, move_count, is_disclosed,
			kind, difficulty, status, recent_moves, state, origin, category, log_tail)
		SELECT ('00000000-0000-7000-8000-' || lpad(to_hex(n), 12, '0'))::uuid, coalesce($4, md5((n % 1000)::text)::uuid),
			created_at - n * interval '1 second', opens_at, closes_at, changed_at, finished_at, version, move_count, is_disclosed,
			kind, difficulty, status, recent_moves, state, origin, category, log_tail
		FROM games, generate_series($2::int, $3::int) n WHERE id = $1`
	const batch = 20_000
	for from := 1; from <= games; from += batch {
		to := min(games, from+batch-1)
		mustExec(app, copyGames, recorded, from, to, nil)
		mustExec(app, `INSERT INTO ghost_games SELECT kind, difficulty, finished_at - n * interval '1 second',
			('00000000-0000-7000-8000-' || lpad(to_hex(n), 12, '0'))::uuid, 40000 + n * 7919::bigint % 40000
			FROM games, generate_series($2::int, $3::int) n WHERE id = $1`, recorded, from, to)
	}
	mustExec(app, copyGames, own, games+1, games+1000, bob.ID)
	return c
}

// unlistLenders makes a pick as costly as it gets, since it must then check each game that is near.
func (c crowdOfGhosts) unlistLenders() {
	mustExec(c.app, `UPDATE players SET show_on_boards = false WHERE display_name <> 'Bob'`)
}

func (c crowdOfGhosts) rowsRead() (n int) {
	ctx := c.app.t.Context()
	if _, err := c.db.Exec(ctx, `SELECT pg_stat_force_next_flush()`); err != nil {
		c.app.t.Fatal(err)
	}
	if err := c.db.QueryRow(ctx, `
		SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE relname = any($1))
			+ (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = any($1))`,
		[]string{"games", "ghost_games", "players", "blocks"}).Scan(&n); err != nil {
		c.app.t.Fatal(err)
	}
	return n
}

func TestPickingAGhostReadsFewRowsAndOldGhostsAreRemoved(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	c := newCrowdOfGhosts(t, 3000)
	check := func(when string, picks, mostRows int) {
		// Other connections report their counts late, so the least of a few tries is taken.
		var rows []int
		for range 3 {
			before := c.rowsRead()
			if got := c.pick(); len(got) != picks {
				t.Fatalf("%s, picked %v", when, got)
			}
			rows = append(rows, c.rowsRead()-before)
		}
		if t.Logf("%s, a pick read %d rows", when, slices.Min(rows)); slices.Min(rows) > mostRows {
			t.Errorf("that is more than %d", mostRows)
		}
	}
	check("before the tables are analysed", 3, 850)
	mustExec(c.app, `ANALYZE games, ghost_games, players`)
	check("afterwards", 3, 850)
	c.unlistLenders()
	check("when nobody lends", 0, 2400)

	if err := c.trim(); err != nil || countRows(c.app, `ghost_games`) != 500 {
		t.Errorf("%d games are left: %v", countRows(c.app, `ghost_games`), err)
	}
}

// BenchmarkPickGhost picks among a million games, none of which has been trimmed away.
func BenchmarkPickGhost(b *testing.B) {
	c := newCrowdOfGhosts(b, 1_000_000)
	mustExec(c.app, `ANALYZE games, ghost_games, players`)
	pick := func(b *testing.B) {
		for b.Loop() {
			c.pick()
		}
	}
	b.Run("usual", pick)
	c.unlistLenders()
	b.Run("nobody lends", pick)
}
