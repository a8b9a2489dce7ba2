package command

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// expectOutcome runs a command line, and checks its status and a part of what it printed.
func expectOutcome(t *testing.T, wantStatus int, wantText string, args ...string) string {
	t.Helper()
	var printed strings.Builder
	status := run(t.Context(), args, &console{Stdout: &printed, Stderr: &printed})
	if status != wantStatus || !strings.Contains(printed.String(), wantText) {
		t.Fatalf("%q exited with %d, want %d and %q:\n%s", args, status, wantStatus, wantText, &printed)
	}
	return printed.String()
}

func TestAnEmbeddedDatabaseMovesToANewDirectoryByBackupAndRestore(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	old, fresh, file := "--data-dir="+pgtest.DataDir(t), "--data-dir="+pgtest.DataDir(t), filepath.Join(t.TempDir(), "games.dump")
	expectOutcome(t, 0, "migrated the database", "migrate", old)
	expectOutcome(t, 0, "Backed up", "backup", old, file)
	expectOutcome(t, exitFailed, "not empty", "restore", old, file)
	expectOutcome(t, 0, "Restored", "restore", fresh, file)
	if printed := expectOutcome(t, 0, "up to date", "migrate", fresh); strings.Contains(printed, "migrated") {
		t.Errorf("the restored database needed migrating:\n%s", printed)
	}
}

func TestAMistypedDataDirectoryIsReportedAndNotCreated(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "gmaes")
	expectOutcome(t, exitFailed, "no embedded database in "+dir, "player", "ban", "ada", "--data-dir", dir)
	expectOutcome(t, exitFailed, "no embedded database in "+dir, "backup", dir+".dump", "--data-dir", dir)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the directory was created")
	}
}

func TestTheMostSpecificDatabaseSettingWins(t *testing.T) {
	t.Setenv("DATABASE_URL", " postgres://general ")
	for flags, want := range map[databaseFlags]string{
		{}:                 "postgres://general",
		{DataDir: "games"}: "",
		{DataDir: "games", DatabaseURL: "postgres://ours"}: "postgres://ours",
	} {
		if got := flags.externalURL(); got != want {
			t.Errorf("%+v uses %q, want %q", flags, got, want)
		}
	}
}

func TestBadDatabaseSettingsAreRefusedWithoutShowingThePassword(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{
		"--database-url=postgres://ann:hunter2@127.0.0.1:port/games": "not valid",
		"--listen-url=postgres://ann:hunter2@127.0.0.1/games":        "needs --database-url",
		"--database-pool-size=0":                                     "from 2 to 1000",
		"--database-timeout=0s":                                      "above zero",
		"--postgres-bin-dir=" + t.TempDir():                          "initdb",
	} {
		if printed := expectOutcome(t, exitFailed, want, "migrate", "--data-dir", t.TempDir(), flag); strings.Contains(printed, "hunter2") {
			t.Errorf("the password was shown:\n%s", printed)
		}
	}
}

func TestHealthFollowsTheServersReadiness(t *testing.T) {
	var ready atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/readyz" || !ready.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	address, _ := url.Parse(server.URL)
	t.Setenv("PORT", address.Port())
	expectOutcome(t, exitFailed, "not ready", "health")
	ready.Store(true)
	expectOutcome(t, 0, "ready", "health")
	t.Setenv("PORT", "")
	expectOutcome(t, 0, "ready", "health", "--addr", "0.0.0.0:"+address.Port())
}
