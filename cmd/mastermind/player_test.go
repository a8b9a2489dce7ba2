package main

import (
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/apitest"
	"github.com/mastermind/mastermind/internal/clock"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/node"
)

const (
	playerSignUp = `mutation { signUp(username: "Zoë", password: "correct horse") ` + apitest.SessionFields + ` }`
	playerSignIn = `mutation($password: String!) { signIn(username: "zoë", password: $password) { account { id } } }`
	playerBoard  = `{ leaderboard(kind: MASTERMIND, metric: WINS) { entries { nodes { rank } } } }`
)

// runningServer returns a server on the real clock, which the command uses too,
// and the flag that names its database.
func runningServer(t *testing.T) (*apitest.App, string) {
	app := apitest.New(t, func(c *node.Config) { c.Clock = clock.System() })
	return app, "--database-url=" + app.DatabaseURL
}

func awaitSignedOut(t *testing.T, player *apitest.Client) {
	t.Helper()
	apitest.Eventually(t, "the server has ended the session", func() bool {
		return player.Try(`{ me { id } }`, nil).Code() == fault.Unauthenticated
	})
}

func TestBanAndUnbanReachARunningServer(t *testing.T) {
	app, database := runningServer(t)
	anyone := app.Anonymous()
	zoe := anyone.With(anyone.Do(playerSignUp, nil))
	app.Win(zoe, zoe.Do(apitest.StartMastermind, nil).String("id"))

	expectOutcome(t, 0, `Banned "Zoë"`, "player", "ban", " ZOE\u0308", database)
	expectOutcome(t, 0, "Already banned", "player", "ban", zoe.ID, database)
	awaitSignedOut(t, zoe)
	anyone.Do(playerBoard, nil).Want(apitest.Is{"entries.nodes.*.rank": []int{}})

	expectOutcome(t, 0, `Unbanned "Zoë"`, "player", "unban", "zoë", database)
	expectOutcome(t, 0, "Not banned", "player", "unban", "zoë", database)
	anyone.Do(playerBoard, nil).Want(apitest.Is{"entries.nodes.*.rank": []int{1}})
}

func TestResetPasswordPrintsOnlyTheNewPasswordAndEndsSessions(t *testing.T) {
	app, database := runningServer(t)
	anyone := app.Anonymous()
	zoe := anyone.With(anyone.Do(playerSignUp, nil))

	var stdout, stderr strings.Builder
	args := []string{"player", "reset-password", "zoë", "--bcrypt-cost=4", database}
	if status := run(t.Context(), args, &console{Stdout: &stdout, Stderr: &stderr}); status != 0 {
		t.Fatalf("exited with %d: %s", status, &stderr)
	}
	awaitSignedOut(t, zoe)
	anyone.Fail(fault.InvalidCredentials, playerSignIn, apitest.Vars{"password": "correct horse"})
	anyone.Do(playerSignIn, apitest.Vars{"password": strings.TrimSuffix(stdout.String(), "\n")}).Want(apitest.Is{"account.id": zoe.ID})
}

func TestGuestsGoByTheirIdAndNamesCannotDriveTheTerminal(t *testing.T) {
	app, database := runningServer(t)
	guest := app.Guest("Troll\u200f")
	expectOutcome(t, exitFailed, "Guests go by their id", "player", "ban", "Troll", database)
	expectOutcome(t, exitFailed, `"\x1b[2J"`, "player", "ban", "\x1b[2J", database)
	expectOutcome(t, exitFailed, "no password", "player", "reset-password", guest.ID, "--bcrypt-cost=4", database)
	expectOutcome(t, 0, `Banned the guest "Troll\u200f"`, "player", "ban", strings.ToUpper(guest.ID), database)
	awaitSignedOut(t, guest)
}
