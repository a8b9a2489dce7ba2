package apitest

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/site"
)

const (
	askServer    = `{ server { __typename } }`
	byExternalID = `query($id: String!) { server { playerByExternalId(externalId: $id) { id displayName username isGuest } } }`
)

// askServerWith sends askServer with the server key and one more header, and returns the body.
func askServerWith(n *Node, header, value string) string {
	n.t.Helper()
	request, _ := http.NewRequest(http.MethodGet, n.URL+"/graphql?query="+url.QueryEscape(askServer), nil)
	request.Header.Set("Authorization", "Bearer "+ServerKey)
	request.Header.Set(header, value)
	reply, err := httpClient.Do(request)
	if err != nil {
		n.t.Fatal(err)
	}
	defer reply.Body.Close()
	body, _ := io.ReadAll(reply.Body)
	return string(body)
}

func TestEitherServerKeyWorksOnEveryTransportButNeverFromABrowser(t *testing.T) {
	t.Parallel()
	const nextKey = "the-key-that-takes-its-place-0123456789"
	app := New(t, func(c *node.Config) {
		c.Accounts.ServerKeys, c.Server.AllowedOrigins = []string{ServerKey, nextKey}, []string{"*"}
	})
	backend, granted := app.Operator(), Is{"__typename": "ServerAccess"}
	for _, backend.Token = range []string{ServerKey, nextKey} {
		backend.Do(askServer, nil).Want(granted)
		backend.Subscribe(askServer, nil).Next().Want(granted)
	}
	if body := askServerWith(app.Node, "Accept", "text/event-stream"); !strings.Contains(body, "ServerAccess") {
		t.Errorf("a stream answered %s", body)
	}
	wantRefusedFor(backend, "SERVER_KEY_IS_NO_PLAYER", StartMastermind, nil)
	for _, backend.Token = range []string{ServerKey[1:], ServerKey + "0", strings.ToUpper(ServerKey)} {
		wantRefusedFor(backend, "INVALID_TOKEN", askServer, nil)
		wantRefusedFor(backend, "INVALID_TOKEN", SignInExternal, Vars{"id": "7"})
	}
	app.Anonymous().Do(askServer, nil).Want(Is{"": nil})
	newModerator(app, app.Node).Do(askServer, nil).Want(Is{"": nil})
	wantRefusedFor(app.Anonymous(), "NO_SERVER_KEY", SignInExternal, Vars{"id": "7"})

	for header, value := range map[string]string{"Origin": app.URL, "Sec-Fetch-Site": "same-origin"} {
		if body := askServerWith(app.Node, header, value); !strings.Contains(body, "SERVER_KEY_IN_BROWSER") || strings.Contains(body, "ServerAccess") {
			t.Errorf("with %s, the answer was %s", header, body)
		}
	}
	//nolint:bodyclose // The library owns the response's body.
	conn, _, err := websocket.Dial(t.Context(), app.URL+"/graphql", &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: http.Header{"Origin": {app.URL}},
	})
	if err != nil {
		t.Fatal(err)
	}
	fromPage := &Subscription{t: t, conn: conn}
	defer fromPage.Close()
	if err := wsjson.Write(t.Context(), conn, message{Type: "connection_init", Payload: Vars{"Authorization": "Bearer " + ServerKey}}); err != nil {
		t.Fatal(err)
	}
	if status := fromPage.CloseStatus(); status != 4403 {
		t.Errorf("a page's socket closed with %d", status)
	}
	if log := app.Log(); strings.Contains(log, "0123456789") || !strings.Contains(log, "refused the server key") {
		t.Errorf("the log has a key, or no warning:\n%s", log)
	}
}

func TestTheServerKeyNeitherMeetsNorSpendsItsAddressesRates(t *testing.T) {
	t.Parallel()
	// An address may then make 8 calls without a token, 18 in all, and 1 account.
	app := New(t, WithServerKey, withRateLimits, func(c *node.Config) { c.Server.Limits.AddressScale = 0.001 })
	for id := range strings.SplitSeq("abcdefghijklmnopqrstuvwxy", "") {
		app.External(id, "Pupil")
	}
	app.Guest("First")
	app.Anonymous().Fail(fault.RateLimited, `mutation { signInAsGuest { accessToken } }`, nil)
	app.External("z", "Last")
}

func TestTheServerKeysSocketsAndSubscriptionsLeaveItsAddressesCapsFree(t *testing.T) {
	t.Parallel()
	app := New(t, WithServerKey, withRateLimits, func(c *node.Config) {
		c.Server.Limits.ConnectionsPerAddress, c.Server.Limits.SubscriptionsPerAddress = 1, 1
	})
	ada := app.Guest("Ada")
	const watch = `subscription($id: ID!) { gameUpdated(gameId: $id) { status } }`
	game := Vars{"id": ada.Do(StartMastermind, nil).String("id")}
	for _, watcher := range []*Client{app.Operator(), app.Operator(), ada} {
		watcher.Subscribe(watch, game).Next().Want(Is{"status": "ACTIVE"})
	}
	if body := askServerWith(app.Node, "Accept", "text/event-stream"); !strings.Contains(body, "ServerAccess") {
		t.Errorf("at a full address, a stream answered %s", body)
	}
}

func TestAnExternalIDIsOnePlayerEvenOnASiteWithASignUpCode(t *testing.T) {
	t.Parallel()
	app := New(t, WithServerKey, withSite(site.Settings{SignUpCode: "blue owl"}))
	nodes, backend := []*Node{app.Node, app.AddNode()}, app.Operator()
	const id = "User/7 é"
	firsts := AtOnce(6, func(i int) Response { return nodes[i%2].Operator().Try(SignInExternal, Vars{"id": id}) })
	ada := app.External(id, "Ada")
	for _, first := range firsts {
		first.Want(Is{"account.id": ada.ID})
	}
	backend.Do(SignInExternal, Vars{"id": id}) // Without a name, it keeps the one that they have.
	backend.Do(byExternalID, Vars{"id": id}).Get("playerByExternalId").Want(Is{"id": ada.ID, "displayName": "Ada", "username": nil, "isGuest": false})
	backend.Do(`{ moderation { players { player { id } } } }`, nil).Want(Is{"players.*.player.id": []string{ada.ID}})
	ada.Do(StartMastermind, nil)

	for _, other := range []string{"user/7 é", id + " ", "User/7 e\u0301", strings.Repeat("😀", 255)} {
		backend.Do(byExternalID, Vars{"id": other}).Want(Is{"playerByExternalId": nil})
		if app.External(other, "Other").ID == ada.ID {
			t.Errorf("%q was taken for %q", other, id)
		}
	}
	for _, unfit := range []string{"", strings.Repeat("a", 256), "a\x00"} {
		backend.Fail(fault.BadUserInput, SignInExternal, Vars{"id": unfit})
	}

	// A name that is fine on the operator's site keeps nobody out.
	for _, name := range [][2]string{
		{"Ada\tAugusta\nof the class on the second floor", "Ada Augusta of the class on the"},
		{strings.Repeat("e\u0301", 40), strings.Repeat("é", 32)}, {" ", strings.Repeat("é", 32)},
	} {
		backend.Do(SignInExternal, Vars{"id": id, "name": name[0]})
		backend.Do(byExternalID, Vars{"id": id}).Want(Is{"playerByExternalId.displayName": name[1]})
	}

	// Unlike a guest, a player who has never played is not cleaned up.
	idle := app.External("idle", "Idle")
	app.Clock.Advance(100 * 24 * time.Hour)
	if err := app.Accounts.CleanUp(t.Context()); err != nil {
		t.Fatal(err)
	}
	backend.Do(byExternalID, Vars{"id": "idle"}).Want(Is{"playerByExternalId.id": idle.ID})
}

func TestTheServerKeyModeratesAsTheOperatorAndItsSanctionsHold(t *testing.T) {
	t.Parallel()
	app := New(t, WithServerKey)
	backend, ada := app.Operator(), app.External("7", "Ada")
	moderate(backend, ada, "MUTE")
	app.External("7", "Louder").Do(`{ me { player { displayName } } }`, nil).Want(Is{"player.displayName": "Ada"})
	moderate(backend, ada, "BAN")
	wantRefusedFor(backend, "BANNED", SignInExternal, Vars{"id": "7"})
	moderate(backend, ada, "UNBAN")
	app.External("7", "Ada")
	backend.Do(`{ moderation { log { nodes { moderator { id } } } } }`, nil).Want(Is{"log.nodes.*.moderator": []any{nil, nil, nil}})
	wantRefusedFor(backend, "TARGET_IS_MODERATOR", moderatePlayer, Vars{"id": newModerator(app, app.Node).ID, "action": "BAN"})
}

func TestAnAccountWithoutAPasswordCanBeRecoveredExportedDeletedOrGivenOne(t *testing.T) {
	t.Parallel()
	app := New(t, WithServerKey)
	const id, hasPassword = "staff-number-4711", `{ me { hasPassword } }`
	ada, nobody := app.External(id, "Ada"), app.Anonymous()
	ada.Do(hasPassword, nil).Want(Is{"hasPassword": false})
	wantRefusedFor(ada, "GUEST_HAS_NO_PASSWORD", `mutation { changePassword(currentPassword: "", newPassword: "a fine new phrase") { accessToken } }`, nil)
	code := ada.Do(`mutation { createRecoveryCode }`, nil).String("")
	back := nobody.With(nobody.Do(`mutation($code: String!) { recoverAccount(code: $code) `+SessionFields+` }`, Vars{"code": code}).Want(Is{"account.id": ada.ID}))
	if data, raw := exportOf(back); len(data.List("identities")) != 1 || strings.Contains(raw, id) {
		t.Errorf("the export lacks the identity, or shows its id: %s", raw)
	}
	back.Do(`mutation { deleteAccount }`, nil)
	app.Operator().Do(byExternalID, Vars{"id": id}).Want(Is{"playerByExternalId": nil})
	if strings.Contains(strings.Join(storedRows(app), "\n"), "identities(") {
		t.Error("the identity outlived its player")
	}

	again := app.External(id, "Ada")
	if again.ID == ada.ID {
		t.Error("a deleted player was signed in")
	}
	again.Do(accountSignUp, credentialsOf("ada")).Want(Is{"account.id": again.ID})
	app.External(id, "Ada").Do(hasPassword, nil).Want(Is{"hasPassword": true})
}
