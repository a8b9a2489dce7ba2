package apitest

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// waitingForMe is what the browser client reads of the contests at every change of an account.
const waitingForMe = `{ me {
	challenges(isWaiting: true) { nodes { title resultCount newResults canStart latestResult { id } } }
	duels(isWaiting: true) { nodes { status hasNewResult sides { player { id } isAwaited } } }
	openTournaments { name } groups { name } due { title group { id } } } }`

// withoutPolls leaves the chores to the test, so that the pages which it counts are its own.
func withoutPolls(c *node.Config) { c.PollInterval = time.Hour }

// pupilsLink returns a managed account's link that one classmate has attempted, and another classmate.
func pupilsLink(app *App) (link Vars, viewer *Client) {
	pupils := signedUp(app.Node, "teacher").NewClass("Kestrels", "Zelda", "Yusuf", "Xavier").Pupils
	id := challengeFrom(pupils[0], chosenCode())
	attemptAt(pupils[1], id)
	return Vars{"id": id}, pupils[2]
}

// awaitedIn asks for a player's unfinished tournaments, as the chore that forgets departures does.
func awaitedIn(app *App, player *Client) []uuid.UUID {
	id, places := uuid.MustParse(player.ID), map[uuid.UUID][]uuid.UUID{}
	if err := app.TournamentService.AddAwaited(app.t.Context(), []uuid.UUID{id}, places); err != nil {
		app.t.Fatal(err)
	}
	return places[id]
}

func TestFrequentReadsOfContestsReadFewPages(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t, withoutPolls)
	c := seedContests(app, app.Guest("Ada"), contestSizes{crowd: 5000, members: 1000, tasks: 1, history: 100})
	link, classmate := pupilsLink(app)
	open := newCup(app, c.bob, nil, c.ada)
	// Most results of duels are never marked as seen, which makes an index of those look less useful.
	mustExec(app, `UPDATE duel_sides SET has_new_result = true WHERE player_id <> $1`, c.bob.ID)
	mustExec(app, `ANALYZE attempts, duel_sides, entrants, memberships, tournaments`)
	for table, read := range map[string]func(){
		"attempts": func() {
			classmate.Do(`query($id: ID!) { challenge(id: $id) { canStart } }`, link).Want(Is{"canStart": true})
		},
		"duel_sides": func() { c.bob.Do(waitingForMe, nil).Want(Is{"duels.nodes.*.status": []string{"OFFERED"}}) },
		"memberships": func() {
			c.bob.Do(`query($id: ID!) { tournament(id: $id) { isHost } }`, Vars{"id": c.tournament}).Want(Is{"isHost": false})
		},
		"entrants": func() {
			if got := awaitedIn(app, c.ada); !slices.Equal(got, []uuid.UUID{uuid.MustParse(open.id)}) {
				t.Errorf("Ada is awaited in %v", got)
			}
		},
	} {
		// A sweeper's pages may be counted with those of a read.
		pages := math.MaxInt
		for range 4 {
			before := workSoFar(app, app.Node, pagesRead, table)
			read()
			pages = min(pages, workSoFar(app, app.Node, pagesRead, table)-before)
		}
		if pages > 30 {
			t.Errorf("a read went through %d pages of %s", pages, table)
		}
	}
}

// BenchmarkTenfold reads contests, events and progress, and runs the chores, at ten times the usual size: a challenge
// with a million attempts, a million events, 10,000 groups, 10,000 tournaments and 100,000 duels. Ada has played 1,000 of
// each contest, and leads a full class with 100 pieces of homework and 100 tournaments. It reports medians of the
// time, and of the pages that the database went through.
func BenchmarkTenfold(b *testing.B) {
	size := contestSizes{crowd: 1_000_000, members: 1000, tasks: 100, history: 1000}
	receiver := NewReceiver(b)
	app := NewOn(b, pgtest.URL(b), withoutPolls, WithServerKey, receiver.Option)
	c := seedContests(app, signedUp(app.Node, "ada"), size)
	ada, bob := c.ada, c.bob
	link, classmate := pupilsLink(app)
	mustExec(app, `VACUUM ANALYZE`)

	// measure times work, which follows an untimed prepare if there is one.
	measure := func(name string, prepare, work func()) {
		b.Run(name, func(b *testing.B) {
			var times, pages []float64
			for b.Loop() {
				if prepare != nil {
					prepare()
				}
				before, start := workSoFar(app, app.Node, pagesRead, "%"), time.Now()
				work()
				times = append(times, time.Since(start).Seconds()*1000)
				pages = append(pages, float64(workSoFar(app, app.Node, pagesRead, "%")-before))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Sorted(slices.Values(times))[len(times)/2], "median-ms")
			b.ReportMetric(slices.Sorted(slices.Values(pages))[len(pages)/2], "pages")
		})
	}
	// ask wants so many items at a path of the result.
	ask := func(name string, caller *Client, query string, id any, path string, items int) {
		measure(name, nil, func() {
			if got := caller.Do(query, Vars{"id": id}); len(got.List(path)) != items {
				b.Errorf("%s: %.500s", name, got.Text())
			}
		})
	}
	const (
		links       = `{ nodes { title creator { id } canStart resultCount newResults myAttempt { rank } latestResult { id } } }`
		duel        = `{ status winner { id } myGame { id } sides { player { id } game { moveCount } } }`
		tournaments = `{ nodes { name status playerCount host { id } group { name } isHost } }`
		table       = `query($id: ID!) { challenge(id: $id) { canStart resultCount myAttempt { rank } notStarted { name }
			attempts { totalCount nodes { name ` + attemptFields + ` } } } }`
	)
	ask("large challenge", ada, table, c.large, "attempts.nodes", 20)
	ask("pupil's challenge", classmate, table, link["id"], "attempts.nodes", 1)
	ask("homework", ada, table, c.homework, "notStarted", 899)
	ask("own challenges", ada, `{ me { challenges `+links+` } }`, nil, "challenges.nodes", 20)
	ask("what waits for a leader", ada, waitingForMe, nil, "groups", 1)
	ask("what waits for a member", bob, waitingForMe, nil, "due", 5)
	ask("duel", ada, `query($id: ID!) { duel(id: $id) `+duel+` }`, c.duel, "sides", 2)
	ask("own duels", ada, `{ me { duels { nodes `+duel+` } } }`, nil, "duels.nodes", 20)
	ask("members", ada, `query($id: ID!) { group(id: $id) `+GroupFields+` }`, c.class, "members.nodes", 100)
	ask("group's homework", ada, `query($id: ID!) { group(id: $id) { challenges `+links+` } }`, c.class, "challenges.nodes", 20)
	ask("group's tournaments", ada, `query($id: ID!) { group(id: $id) { tournaments `+tournaments+` } }`, c.class, "tournaments.nodes", 20)
	ask("own tournaments", ada, `{ me { tournaments `+tournaments+` } }`, nil, "tournaments.nodes", 20)
	ask("tournament", ada, getTournament, c.tournament, "rounds", 2)
	ask("replay", ada, `query($id: ID!) { game(id: $id) { replay { nodes { atMs move game { status } } } } }`, c.gameInDuel, "replay.nodes", 6)
	ask("progress", bob, `query($id: ID!) { player(id: $id) { progress(kind: MASTERMIND) { played } } }`, ada.ID, "progress", 26)
	ask("years of progress", bob, `query($id: ID!) { player(id: $id) { progress(kind: MASTERMIND, by: MONTH, last: 60) { played } } }`, ada.ID, "progress", 60)
	ask("events", app.Operator(), listEvents, nil, "events.nodes", 100)
	measure("spreadsheet", nil, func() {
		if status, body := get(ada, resultsPath(c.class), "*/*"); status != http.StatusOK || strings.Count(body, "\n") < 3*size.tasks*(size.members-1) {
			b.Errorf("%d: %.500s", status, body)
		}
	})

	measure("sign in an external id", nil, func() { app.External("1", "Crowd") })
	measure("race a ghost", nil, func() { ada.Do(raceGhost, Vars{"kind": "MASTERMIND"}) })
	measure("attempt the large challenge", nil, func() {
		guest := app.Guest("Cyd")
		app.Win(guest, attemptAt(guest, c.large))
	})
	measure("offer a duel", nil, func() { ada.Do(createDuel, Vars{"code": creatorsCode, "to": app.Guest("Cyd").ID}) })
	measure("rename a player", nil, func() {
		ada.Do(`mutation($name: String!) { updateProfile(displayName: $name) { id } }`, Vars{"name": "Ada " + uuid.NewString()[:8]})
	})
	measure("rename a member", nil, func() { ada.Do(updateMember, Vars{"group": c.class, "who": bob.ID, "name": uuid.NewString()}) })
	code := ada.Do(UpdateGroup, Vars{"group": c.class, "hasCode": true}).String("joinCode")
	measure("leave and rejoin the class", nil, func() {
		bob.Do(RemoveMember, Vars{"group": c.class, "who": bob.ID})
		bob.Do(JoinGroup, Vars{"code": code})
	})
	newCup(app, bob, nil, ada)
	measure("find where a player is awaited", nil, func() { awaitedIn(app, ada) })

	for _, chore := range app.Chores {
		runChore(app, chore.Name)
		measure("idle/"+chore.Name, nil, func() {
			if chore.IsNeeded == nil {
				runChore(app, chore.Name)
			} else if isNeeded, err := chore.IsNeeded(b.Context()); isNeeded || err != nil {
				b.Errorf("%s is needed: %v", chore.Name, err)
			}
		})
	}
	busy := func(name string, prepare func()) { measure("busy/"+name, prepare, func() { runChore(app, name) }) }
	storing := func(sql string, args ...any) func() { return func() { mustExec(app, sql, args...) } }
	longAgo := app.Clock.Now().AddDate(0, -2, 0)
	busy("fold the counts of attempts", storing(`INSERT INTO attempt_changes SELECT challenge_id, merit, 0 FROM attempt_counts LIMIT 1000`))
	busy("expire attempts", func() {
		attemptAt(ada, challengeFrom(bob, Vars{"kind": "MASTERMIND", "closesAt": app.Clock.Now().Add(time.Second)}))
		app.Clock.Advance(2 * time.Minute)
	})
	busy("settle duels", func() { finishedDuel(app, ada, bob) })
	busy("open and close rounds", storing(`UPDATE tournaments SET needs_scoring = true WHERE id = $1`, c.tournament))
	busy("fold the journal", func() { winAfter(app, ada, nil, time.Minute, 4) })
	busy("check games for signs of a script", storing(`INSERT INTO play_checks VALUES ($1, $2, 5, 'MASTERMIND')
		ON CONFLICT (player_id, kind) DO UPDATE SET due_at = $2`, ada.ID, longAgo))
	busy("give back rating", storing(`UPDATE rating_refunds SET paid_at = NULL WHERE player_id <= `+crowdID("10")))
	busy("remove old ghosts", storing(`INSERT INTO ghost_games SELECT 'SIMON', 'EASY', clock_timestamp() + n * interval '1 ms', gen_random_uuid(), n
		FROM generate_series(1, 1000) n`))
	busy("deliver events to the webhook", storing(`UPDATE webhook SET (delivered_through, sent_through) = (
		SELECT position, position FROM events ORDER BY position DESC OFFSET 100 LIMIT 1)`))
	busy("remove old events", storing(`UPDATE events SET listed_at = $1 WHERE position <= (SELECT min(position) + 999 FROM events)`, longAgo))
	busy("clean up accounts", storing(`INSERT INTO players (id, display_name, created_at, review_at)
		SELECT gen_random_uuid(), 'Idle', $1, $1 FROM generate_series(1, 100)`, longAgo))
	busy("delete closed accounts", storing(`INSERT INTO closed_accounts SELECT player_id FROM memberships WHERE group_id = $1 ORDER BY 1 LIMIT 1`, c.class))
	var guest *Client
	measure("merge a guest", func() {
		guest = app.Guest("Cyd")
		winAfter(app, guest, nil, time.Minute, 4)
	}, func() { mergeInto(ada, guest) })
	busy("finish merging guests", func() {
		mergeInto(ada, app.Guest("Cyd"))
		app.Clock.Advance(2 * time.Minute)
	})
}
