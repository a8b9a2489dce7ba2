package apitest

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

func TestAListReadsNeitherThePlayersOtherRowsNorOthersOverdueOnes(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const many, fewRows = 500, 30
	app := NewWithFullPools(t)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	overdue, overdueLobby := breaker.start(bob), app.Lobby(nil, bob)
	app.Clock.Advance(23 * time.Hour)
	finished := app.Running(nil, ada, app.Guest("Cyd"))
	app.Clock.Advance(10 * time.Minute)
	ada.Do(GetRace, Vars{"id": finished.ID}).Want(Is{"status": "FINISHED"})
	unmoved := breaker.start(ada)
	app.Stop()

	// These services run no sweeper, so what is overdue stays so. Their one connection
	// keeps the plans that it makes while the tables are tiny.
	db, err := postgres.Open(t.Context(), app.DatabaseURL, postgres.Options{PoolSize: 1, Timeout: pgtest.Timeout})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	services, err := node.NewServices(t.Context(), node.Config{
		DB: db, Clock: app.Clock, Logger: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(),
	})
	if err != nil {
		t.Fatal(err)
	}
	owner := &account.Account{ID: uuid.MustParse(ada.ID)}
	games := func(filter play.GameFilter) func() error {
		return func() error {
			_, err := services.Engine.GamesOf(t.Context(), owner, filter, 1, nil, new(play.Allowance))
			return err
		}
	}
	races := func(kind game.Kind, statuses ...match.RaceStatus) func() error {
		return func() error {
			_, err := services.Engine.RacesOf(t.Context(), owner, game.Optional(kind), statuses, 1, nil, play.Ask{Allowance: new(play.Allowance)})
			return err
		}
	}
	lists := map[string]func() error{
		"all games":           games(play.GameFilter{}),
		"games of that kind":  games(play.GameFilter{Kind: new(mastermind.Kind)}),
		"games by kind":       games(play.GameFilter{Kind: new(simon.Kind)}),
		"games by difficulty": games(play.GameFilter{Difficulty: new(game.Hard)}),
		"games by status":     games(play.GameFilter{Statuses: []game.Status{game.Won, game.Waiting}}),
		"games with moves":    games(play.GameFilter{HasMoves: new(true)}),
		"all races":           races(""),
		"races by kind":       races(simon.Kind),
		"races by status":     races("", match.Running, match.Lobby),
	}
	rowsRead := func() (n int) {
		if _, err := db.Exec(t.Context(), `SELECT pg_stat_force_next_flush()`); err != nil {
			t.Fatal(err)
		}
		if err := db.QueryRow(t.Context(), `
			SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE relname = any($1))
				+ (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = any($1))`,
			[]string{"games", "races", "race_entries"}).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}
	check := func(when string) {
		for name, list := range lists {
			// Other connections report their counts late, so the least of a few tries is taken.
			least := many * many
			for range 3 {
				before := rowsRead()
				if err := list(); err != nil {
					t.Fatal(err)
				}
				least = min(least, rowsRead()-before)
			}
			if least > fewRows {
				t.Errorf("%s, a page of %s read %d rows", when, name, least)
			}
		}
	}
	check("with few rows")

	app.Clock.Advance(2 * time.Hour)
	mustExec(app, `UPDATE races SET status = 'LOBBY', due_at = created_at WHERE id = $1`, overdueLobby.ID)
	for _, id := range []string{overdue, unmoved} {
		mustExec(app, fmt.Sprintf(`INSERT INTO games SELECT copy.* FROM games, generate_series(1, %d) n,
			json_populate_record(games, json_build_object('id', md5(id::text || n)::uuid)) copy WHERE games.id = $1`, many), id)
	}
	app.copyRace(overdueLobby.ID, many)
	app.copyRace(finished.ID, many)
	check("before the tables are analysed")
	mustExec(app, `ANALYZE games, races, race_entries`)
	check("afterwards")
}

func TestAFilteredListPagesAcrossKindsAndFollowsEachChange(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	var active []string
	for range 2 {
		for _, d := range drivers[:3] {
			app.Clock.Advance(time.Second)
			active = append([]string{d.start(ada)}, active...)
		}
	}
	const games = `query($statuses: [GameStatus!], $after: String) { me {
		games(statuses: $statuses, first: 4, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } } }`
	twice := []string{"ACTIVE", "ACTIVE"}
	first := ada.Do(games, Vars{"statuses": twice}).Want(Is{"games.nodes.*.id": active[:4], "games.pageInfo.hasNextPage": true})
	ada.Do(games, Vars{"statuses": twice, "after": first.String("games.pageInfo.endCursor")}).
		Want(Is{"games.nodes.*.id": active[4:], "games.pageInfo.hasNextPage": false})
	ada.Do(games, Vars{"statuses": []string{}}).Want(Is{"games.nodes": []any{}})

	// Boggle's time runs out, whether or not a sweeper has seen that.
	app.Clock.Advance(time.Hour)
	ada.Do(games, Vars{"statuses": []string{"FINISHED"}}).Want(Is{"games.nodes.*.id": []string{active[0], active[3]}})

	race := app.Lobby(nil, ada, app.Guest("Bob"))
	wantStatus := func(want string) {
		t.Helper()
		for _, status := range []string{"LOBBY", "COUNTDOWN", "RUNNING", "FINISHED"} {
			found := ada.Do(`query($status: RaceStatus!) { me { races(statuses: [$status]) { nodes { id } } } }`, Vars{"status": status})
			if isListed := len(found.List("races.nodes")) == 1; isListed != (status == want) {
				t.Errorf("of a race that is %s, the filter %s found %s", want, status, found.Text())
			}
		}
	}
	wantStatus("LOBBY")
	ada.Do(StartRace, Vars{"id": race.ID})
	wantStatus("COUNTDOWN")
	app.Clock.Advance(3 * time.Second)
	wantStatus("RUNNING")
	app.Clock.Advance(10 * time.Minute)
	wantStatus("FINISHED")
}
