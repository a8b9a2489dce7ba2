package command

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/app/bench"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
)

func runBench(t *testing.T, args ...string) (stdout string, status int) {
	var out, progress bytes.Buffer
	status = run(t.Context(), append([]string{"bench"}, args...), &console{Stdout: &out, Stderr: &progress})
	t.Log(progress.String())
	return out.String(), status
}

func TestBenchCountsWhatTheServerStored(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := apitest.New(t)
	stdout, status := runBench(t, "--url", app.URL, "--url", strings.TrimPrefix(app.AddNode().URL, "http://"), "--json",
		"--duration", "1s", "--players", "4", "--races", "2", "--race-size", "3", "--guess-every", "20ms", "--sockets", "5")
	var reports []bench.Report
	if err := json.Unmarshal([]byte(stdout), &reports); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, stdout)
	}
	counted := map[string]int{}
	for _, report := range reports {
		for _, row := range report.Rows {
			counted[row.Name] += row.OK
		}
	}
	var soloGames, moves, races int
	if err := app.DB.QueryRow(t.Context(), `SELECT count(*) FILTER (WHERE race_id IS NULL), sum(move_count),
		(SELECT count(*) FROM races WHERE status = 'FINISHED') FROM games`).Scan(&soloGames, &moves, &races); err != nil {
		t.Fatal(err)
	}
	if counted["start"]+5 != soloGames || counted["guess"] != moves || counted["race set-up"] != races ||
		counted["update after idling"] != 5 {
		t.Errorf("counted %v, but %d solo games, %d moves and %d races are stored", counted, soloGames, moves, races)
	}
}

func TestBenchReconnectsEveryAccountsSocket(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	stdout, status := runBench(t, "--url", apitest.New(t).URL, "--json", "--work", "accounts", "--duration", "1ms", "--sockets", "40")
	var reports []bench.Report
	if err := json.Unmarshal([]byte(stdout), &reports); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, stdout)
	}
	for _, row := range reports[0].Rows {
		if row.OK != 40 {
			t.Errorf("%s: %d", row.Name, row.OK)
		}
	}
}

func TestBenchTimesEveryPlayerThroughARound(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := apitest.New(t)
	other := app.AddNode()
	keepTime(t, app)
	stdout, status := runBench(t, "--url", app.URL, "--url", other.URL, "--json", "--work", "tournament",
		"--duration", "1ms", "--entrants", "6", "--round-time", "3s", "--guess-every", "20ms")
	var reports []bench.Report
	if err := json.Unmarshal([]byte(stdout), &reports); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, stdout)
	}
	var games, moves int
	if err := app.DB.QueryRow(t.Context(), `SELECT count(*), sum(move_count) FROM games`).Scan(&games, &moves); err != nil || games != 6 {
		t.Fatalf("%d games are stored: %v", games, err)
	}
	for _, row := range reports[0].Rows {
		if want := cmp.Or(map[string]int{"open a round": 1, "guess": moves}[row.Name], games); row.OK != want {
			t.Errorf("%s: got %d, want %d", row.Name, row.OK, want)
		}
	}
}

func TestBenchReportsWrongRepliesAsErrors(t *testing.T) {
	t.Parallel()
	liar := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"data":{"r":{"accessToken":"a","id":"1","status":"ACTIVE","moveCount":7}}}`))
	}))
	defer liar.Close()
	stdout, status := runBench(t, "--url", liar.URL, "--work", "games", "--duration", "1s", "--players", "2")
	if status != exitFailed || !strings.Contains(stdout, "WRONG_REPLY") {
		t.Errorf("status %d: %s", status, stdout)
	}
}

func TestBenchRefusesAnUnboundedRun(t *testing.T) {
	for _, flag := range []string{
		"--duration=0s", "--duration=2h", "--players=0", "--race-size=101", "--rate=-1", "--work=all",
		"--spectators=-1", "--spectators=501", "--kind=chess", "--cpu=server=1", "--entrants=1001", "--round-time=1500ms",
	} {
		if _, status := runBench(t, "--url", "127.0.0.1:1", flag); status != exitUsage {
			t.Errorf("%s: status %d", flag, status)
		}
	}
}

func TestBenchFollowsEveryGameWithEverySubscriptionAndSelection(t *testing.T) {
	for i, kind := range []string{"mastermind", "minesweeper", "boggle", "simon"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			app := apitest.New(t)
			other := app.AddNode()
			if kind == "simon" {
				keepTime(t, app)
			}
			counted, runs := 0, 0
			for j, subscription := range []string{"raceUpdated", "raceChanged"} {
				stdout, status := runBench(t, "--url", app.URL, "--url", other.URL, "--json", "--work", "moves", "--kind", kind,
					"--subscription", subscription, "--selection", []string{"lean", "full", "browser"}[(i+j)%3],
					fmt.Sprint("--moves-on-socket=", i%2 == j), "--races", "2", "--race-size", "3", "--spectators", "2",
					"--duration", "400ms", "--guess-every", "50ms")
				var reports []bench.Report
				if err := json.Unmarshal([]byte(stdout), &reports); err != nil || status != 0 {
					t.Fatalf("status %d, %v: %s", status, err, stdout)
				}
				moves, rivals, spectators := reports[0].Rows[0].OK, reports[0].Rows[1].OK, reports[0].Rows[2].OK
				// Of three players on two nodes, one has two rivals on the other node, and two have one.
				if moves == 0 || rivals < moves || rivals > 2*moves || spectators != 2*moves || reports[0].EachMove.Bytes == 0 {
					t.Errorf("%s: %s", subscription, stdout)
				}
				counted, runs = counted+moves, runs+1
			}
			var stored, finished int
			if err := app.DB.QueryRow(t.Context(), `SELECT sum(move_count), (SELECT count(*) FROM races WHERE status = 'FINISHED')
				FROM games`).Scan(&stored, &finished); err != nil || stored != counted || finished != 2*runs {
				t.Errorf("counted %d moves, but %d are stored, in %d finished races: %v", counted, stored, finished, err)
			}
		})
	}
}

// keepTime runs the app's clock fast, for players who wait in real time.
func keepTime(t *testing.T, app *apitest.App) {
	var ticking sync.WaitGroup
	t.Cleanup(ticking.Wait)
	ticking.Go(func() {
		for last := time.Now(); clock.Sleep(t.Context(), 10*time.Millisecond); {
			now := time.Now()
			app.Clock.Advance(2 * now.Sub(last))
			last = now
		}
	})
}
