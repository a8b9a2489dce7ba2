package apitest

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

const eraseAccount = `mutation($password: String) { deleteAccount(password: $password) }`

func wantOnWinsBoard(c *Client, players ...string) {
	c.t.Helper()
	c.Do(`{ leaderboard(kind: MASTERMIND, metric: WINS) { entries { nodes { player { id } } } } }`, nil).
		Want(Is{"entries.nodes.*.player.id": append([]string{}, players...)})
}

// wantErased checks the tables, since the API hides a deleted player's rows.
func wantErased(app *App, id string) {
	app.t.Helper()
	for _, from := range []string{
		`chat_messages WHERE author_id = $1`, `statistics WHERE player_id = $1`, `leaderboard_entries WHERE player_id = $1`,
		`progress WHERE player_id = $1`, `sessions WHERE player_id = $1`, `games WHERE player_id = $1 AND finished_at IS NULL`,
		`players WHERE id = $1 AND num_nonnulls(username, username_key, password_hash) > 0`,
	} {
		if n := countRows(app, from, id); n > 0 {
			app.t.Errorf("%d rows are left in %s", n, from)
		}
	}
}

func settleDeletions(app *App) {
	app.t.Helper()
	app.Clock.Advance(time.Minute)
	if err := app.Erase.Sweep(app.t.Context()); err != nil {
		app.t.Fatal(err)
	}
}

func TestDeletingAnAccountRemovesItFromEverythingButPastRaces(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, bob := signedUp(app.Node, "ada"), app.Guest("Bob")
	phone := signedIn(app.AddNode(), "ada")
	socket := openSocket(phone)
	past := app.Running(nil, ada, bob)
	app.Win(ada, past.Games[0])
	app.Clock.Advance(time.Second)
	app.Win(bob, past.Games[1])
	running, lobby := app.Running(nil, ada, bob), app.Lobby(nil, ada, bob)
	app.Miss(ada, ada.Do(StartMastermind, nil).String("id"))
	say(ada, siteRoom, "Mine")
	say(bob, siteRoom, "Bob's")
	say(ada, past.ID, "Good game")

	ada.Do(eraseAccount, Vars{"password": accountPassword}).Want(Is{"": true})
	wantErased(app, ada.ID)
	wantEnded(ada)
	wantShutOut(socket)
	bob.Fail(fault.InvalidCredentials, accountSignIn, credentialsOf("ada"))
	bob.Do(accountByID, Vars{"id": ada.ID}).Want(Is{"username": nil, "displayName": "Deleted player", "isDeleted": true, "isGuest": false})
	bob.Do(chatRead, Vars{"room": siteRoom}).Want(Is{"*.sequence": []int{2}})
	wantOnWinsBoard(bob, bob.ID)
	bob.Do(GetRace, Vars{"id": past.ID}).Want(Is{"entries.*.player.id": []string{ada.ID, bob.ID}, "entries.*.rank": []int{1, 2}})
	bob.Do(GetRace, Vars{"id": lobby.ID}).Want(Is{"host.id": bob.ID, "entries.*.player.id": []string{bob.ID}})

	// The end of a race that she was in brings nothing back.
	app.Win(bob, running.Games[1])
	bob.Do(GetRace, Vars{"id": running.ID}).Want(Is{"status": "FINISHED"})
	wantErased(app, ada.ID)
	app.Clock.Advance(30 * accountDay)
	if signedUp(app.Node, "ada").ID == ada.ID {
		t.Error("the username led back to the old account")
	}
}

func TestDeletingNeedsThePasswordUnlessThereIsNone(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada, guest := signedUp(app.Node, "ada"), app.Guest("Guest")
	say(ada, siteRoom, "Still here")
	for _, password := range []any{nil, "", "not the one"} {
		wantBlamed(t, ada.Fail(fault.InvalidCredentials, eraseAccount, Vars{"password": password}), "password")
	}
	app.Anonymous().Fail(fault.Unauthenticated, eraseAccount, nil)
	guest.Do(eraseAccount, nil).Want(Is{"": true})
	wantEnded(guest)
	wantChat(refreshed(ada), siteRoom, "Still here")
}

func TestADeletionCutShortIsFinishedByAnyNode(t *testing.T) {
	t.Parallel()
	app := New(t)
	guest := app.Guest("Guest")
	app.Win(guest, guest.Do(StartMastermind, nil).String("id"))
	guest.Do(StartMastermind, nil)
	say(guest, siteRoom, "Hello")

	// Only the first step, as if the node had died after it.
	identity, err := app.Accounts.Authenticate("Bearer " + guest.Token)
	if _, err := app.Accounts.Delete(account.WithCaller(t.Context(), identity, err), nil); err != nil {
		t.Fatal(err)
	}
	wantChat(app.Anonymous(), siteRoom)
	app.Clock.Advance(time.Minute)
	app.AddNode()
	Eventually(t, "the deletion is finished", func() bool { return countRows(app, `players WHERE erased_at IS NOT NULL`) == 1 })
	wantErased(app, guest.ID)
}

func TestWhatLandsAfterADeletionIsRemovedToo(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := NewWithFullPools(t)
	guest := app.Guest("Guest")
	say(guest, siteRoom, "Hello")
	game := guest.Do(StartMastermind, nil).String("id")
	if _, err := app.DB.Exec(t.Context(), `
		CREATE TABLE late_games AS TABLE games; CREATE TABLE late_messages AS TABLE chat_messages`); err != nil {
		t.Fatal(err)
	}
	guest.Do(eraseAccount, nil)

	// The rows that requests still in flight on another node would write.
	if _, err := app.DB.Exec(t.Context(), `
		UPDATE late_games SET id = '`+uuid.NewString()+`';
		INSERT INTO games TABLE late_games; INSERT INTO chat_messages TABLE late_messages`); err != nil {
		t.Fatal(err)
	}
	wantChat(app.Anonymous(), siteRoom)
	settleDeletions(app)
	wantErased(app, guest.ID)
	if n := countRows(app, `games WHERE id <> $1`, game); n != 1 {
		t.Errorf("%d late games were stored, want 1", n)
	}
}

func TestDeletionsThatMeetTheirRacesEndNeitherFailNorLeaveTraces(t *testing.T) {
	t.Parallel()
	app := New(t)
	other := app.AddNode()
	for range 5 {
		ada, bob, eve := app.Guest("Ada"), other.Guest("Bob"), other.Guest("Eve")
		race := app.Running(nil, ada, bob, eve)
		winning := Vars{"id": race.Games[2], "code": app.Secret(race.Games[2])}
		calls := []func() Response{
			func() Response { return ada.Try(eraseAccount, nil) },
			func() Response { return bob.Try(eraseAccount, nil) },
			func() Response { return eve.Try(Guess, winning) },
			func() Response { return ada.On(other).Try(chatSend, Vars{"room": siteRoom, "text": "Bye"}) },
			func() Response { return ada.On(other).Try(StartMastermind, nil) },
		}
		replies := AtOnce(len(calls), func(i int) Response { return calls[i]() })
		wantCodes(t, replies[:3], map[fault.Code]int{"": 3})
		eve.Do(GetRace, Vars{"id": race.ID}).Want(Is{"status": "FINISHED"})
		eve.Do(accountWins, Vars{"id": eve.ID}).Want(Is{"statistics.wins": 1})
		settleDeletions(app)
		wantErased(app, ada.ID)
		wantErased(app, bob.ID)
	}
}
