package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/apitest"
	"github.com/mastermind/mastermind/internal/bench"
)

func runBench(t *testing.T, args ...string) (stdout string, status int) {
	var out, progress bytes.Buffer
	status = run(t.Context(), append([]string{"bench"}, args...), &console{Stdout: &out, Stderr: &progress})
	t.Log(progress.String())
	return out.String(), status
}

func TestBenchCountsWhatTheServerStored(t *testing.T) {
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

func TestBenchReportsWrongRepliesAsErrors(t *testing.T) {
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
	for _, flag := range []string{"--duration=0s", "--duration=2h", "--players=0", "--race-size=101", "--rate=-1", "--work=all"} {
		if _, status := runBench(t, "--url", "127.0.0.1:1", flag); status != exitUsage {
			t.Errorf("%s: status %d", flag, status)
		}
	}
}
