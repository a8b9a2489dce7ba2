package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/api/server"
	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

const (
	chatField = `sendChatMessage(` + room + `, text: "hi") { text }`
)

func behindProxy(c *server.Config) { c.TrustedProxies = []string{"127.0.0.1"} }

func aliases(n int, field string) string {
	var fields strings.Builder
	for i := range n {
		fmt.Fprintf(&fields, "a%d: %s ", i, field)
	}
	return "{ " + fields.String() + "}"
}

// allowance returns how often a query passes before it is rate limited.
func (f *fixture) allowance(query string, headers ...string) int {
	f.t.Helper()
	for n := range 1001 {
		if strings.Contains(f.post(query, headers...).text, "RATE_LIMITED") {
			return n
		}
	}
	return -1
}

func TestLimitsOnDocumentsHoldOnEveryTransport(t *testing.T) {
	t.Parallel()
	f := start(t, script{})
	for _, run := range f.everyTransport() {
		for _, query := range []string{
			"{" + strings.Repeat("now ", 2000) + "}",
			`subscription { raceUpdated(raceId: 1) { entries { game { race { entries { game { race { entries { id } } } } } } } } }`,
			"mutation" + aliases(20, `signIn(username: "a", password: "b") { accessToken }`),
		} {
			text := run(query)
			if f.has(text, "LIMIT_EXCEEDED"); len(text) > 300 {
				t.Errorf("the refusal has %d bytes", len(text))
			}
		}
	}
}

func TestEachKindOfCallHasItsAllowance(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		query    string
		signedIn bool
		want     int
	}{
		"calls, by alias":           {aliases(50, "now"), true, 200 / 50},
		"anonymous calls, by alias": {aliases(50, "now"), false, 8000 / 50},
		"invalid calls":             {"{", true, 200},
		"large results":             {`{ chatHistory(` + room + `, last: 100) { text } }`, true, 200 / 4},
		"new accounts":              {"mutation" + aliases(10, "signInAsGuest { accessToken }"), false, 1000 / 10},
		"passwords":                 {`mutation { changePassword(currentPassword: "", newPassword: "") { accessToken } }`, true, 70},
		"chat":                      {"mutation" + aliases(2, chatField), true, 10 / 2},
		"new games":                 {"mutation" + aliases(4, `restartGame(gameId: "x") { id }`), true, 40 / 4},
		"new bots":                  {"mutation" + aliases(50, `addBot(raceId: "x") { id }`), false, 500 / 50},
		"the solver":                {aliases(6, `game(id: "x") { ... on MastermindGame { analysis { number } } }`), true, 60 / 6},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, script{})
			var headers []string
			if c.signedIn {
				headers = []string{"Authorization", f.guest("Ann")}
			}
			if got := f.allowance(c.query, headers...); got != c.want {
				t.Errorf("%d passed, want %d", got, c.want)
			}
		})
	}
}

func TestTransportsShareAnAllowanceAndSayHowLongToWait(t *testing.T) {
	t.Parallel()
	f := start(t, script{})
	ann, say := f.guest("Ann"), "mutation {"+chatField+"}"
	f.allowance(say, "Authorization", ann)
	for _, run := range f.everyTransport("Authorization", ann) {
		f.has(run(say), `{"code":"RATE_LIMITED","retryAfterMs":1000,"reason":"TOO_OFTEN",`)
	}
	for _, accept := range []string{newJSON, eventStream} {
		if r := f.post(say, "Authorization", ann, "Accept", accept); r.status != http.StatusTooManyRequests || r.header.Get("Retry-After") != "1" {
			t.Errorf("%s: got %d with Retry-After %q", accept, r.status, r.header.Get("Retry-After"))
		}
	}
	f.lacks(f.post(say, "Authorization", f.guest("Bob")).text, "errors")
	f.lacks(f.post(whoQuery, "Authorization", ann).text, "errors")
	f.clock.Advance(time.Second)
	f.lacks(f.post(say, "Authorization", ann).text, "errors")
}

func TestAForwardedAddressCountsOnlyBehindATrustedProxy(t *testing.T) {
	t.Parallel()
	query := aliases(50, "now")
	direct, proxied := start(t, script{}), start(t, script{}, behindProxy)
	for f, want := range map[*fixture]int{direct: 0, proxied: 8000 / 50} {
		f.allowance(query, "X-Forwarded-For", "192.0.2.1")
		if got := f.allowance(query, "X-Forwarded-For", "192.0.2.2"); got != want {
			t.Errorf("%d passed from the second address, want %d", got, want)
		}
	}
}

func TestNoRateLimitLiftsRatesAndCapsByAddress(t *testing.T) {
	t.Parallel()
	f := start(t, script{}, func(c *server.Config) { c.NoRateLimit, c.Limits.ConnectionsPerAddress = true, 1 })
	f.lacks(f.post("mutation"+aliases(50, chatField)).text, "errors")
	f.socket("")
	f.socket("")
}

func TestSocketsAndStreamsAreCappedInAllAndForEachAddress(t *testing.T) {
	t.Parallel()
	f := start(t, script{}, behindProxy, func(c *server.Config) { c.Limits.Connections, c.Limits.ConnectionsPerAddress = 3, 2 })
	refused := func(address, code string, status int) {
		t.Helper()
		f.dial("X-Forwarded-For", address).expect("closed 1013", code)
		r := f.post(listenQuery, "Accept", eventStream, "X-Forwarded-For", address)
		if f.has(r.text, code); r.status != status {
			t.Errorf("the status is %d, want %d", r.status, status)
		}
	}
	first := f.dial("X-Forwarded-For", "192.0.2.1").init("{}")
	f.stream(listenQuery, "X-Forwarded-For", "192.0.2.1")
	refused("192.0.2.1", "LIMIT_EXCEEDED", http.StatusTooManyRequests)
	f.stream(listenQuery, "X-Forwarded-For", "192.0.2.2")
	refused("192.0.2.3", "UNAVAILABLE", http.StatusServiceUnavailable)

	first.drop()
	f.awaitMetric("connections", 2)
	f.dial("X-Forwarded-For", "192.0.2.1").init("{}")
}

func TestPlainConnectionsAreCappedForEachAddressButNotForAProxy(t *testing.T) {
	t.Parallel()
	oneSocket := func(c *server.Config) { c.Limits.ConnectionsPerAddress = 1 }
	direct, proxied := start(t, script{}, oneSocket), start(t, script{}, oneSocket, behindProxy)
	// open returns a connection that has been answered once, or nil.
	open := func(f *fixture) net.Conn {
		conn, err := net.Dial("tcp", f.address)
		f.must(err)
		t.Cleanup(func() { conn.Close() })
		fmt.Fprint(conn, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
		if _, err := conn.Read(make([]byte, 1)); err != nil {
			return nil
		}
		return conn
	}
	direct.socket("")
	var last net.Conn
	for i := range 6 {
		if last = open(direct); last == nil || open(proxied) == nil {
			t.Fatalf("connection %d was refused", i+1)
		}
	}
	if open(direct) != nil || open(proxied) == nil {
		t.Error("only the seventh direct connection should be refused")
	}
	last.Close()
	pgtest.Eventually(t, "a closed connection has made room", func() bool { return open(direct) != nil })
}

func TestSubscriptionsAreCappedForEachAddressByTheirSize(t *testing.T) {
	t.Parallel()
	f := start(t, script{}, func(c *server.Config) { c.Limits.SubscriptionsPerAddress = 3 })
	k := f.socket("")
	k.subscribe("large", listenQuery+strings.Repeat(" ", 70_000))
	f.awaitMetric("subscriptions", 1)
	k.subscribe("small", listenQuery)
	k.expect(`{"id":"small","type":"error"`, "LIMIT_EXCEEDED")

	k.write(`{"type":"complete","id":"large"}`)
	f.awaitMetric("subscriptions", 0)
	k.subscribe("small", listenQuery)
	f.awaitMetric("subscriptions", 1)
}

func TestAnAddressPastItsRateOfResultsGetsThemLater(t *testing.T) {
	t.Parallel()
	s, messages := feed()
	f := start(t, s)
	events, large := f.stream(listenQuery), message(strings.Repeat("x", 1<<20))
	for range 16 {
		if f.metric("subscription_pauses_total", "") > 0 {
			t.Fatal("paused within the burst")
		}
		messages <- large
		events.event()
	}
	f.awaitMetric("subscription_pauses_total", 1)
	messages <- message("later")
	f.has(events.event(), "later")
}

func TestCallsPastTheBoundAreShedNotQueued(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	f := start(t, script{lookUp: func(context.Context) error { <-release; return nil }},
		func(c *server.Config) { c.Limits.InFlight = 2 })
	var calls sync.WaitGroup
	for range 2 {
		calls.Go(func() { f.lacks(f.post(lookUpQuery).text, "errors") })
	}
	f.awaitMetric("operations_in_flight", 2)
	for _, run := range f.everyTransport() {
		f.has(run(`{ now }`), "UNAVAILABLE", "overloaded")
	}
	close(release)
	calls.Wait()
	f.lacks(f.post(`{ now }`).text, "errors")
}

func signUp(name string) string {
	return fmt.Sprintf(`mutation { signUp(username: %q, password: "correct horse") { accessToken } }`, name)
}

func TestAClassAtOneAddressStartsAsGuestsAndThenSignsUp(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	f := start(t, script{})
	var tokens []string
	for range 200 {
		var reply struct {
			Data struct{ A struct{ AccessToken string } }
		}
		f.must(json.Unmarshal([]byte(f.post(`mutation { a: signInAsGuest { accessToken } }`).text), &reply))
		tokens = append(tokens, "Bearer "+reply.Data.A.AccessToken)
	}
	if left := f.allowance("mutation" + aliases(10, "signInAsGuest { accessToken }")); left != 80 {
		t.Errorf("%d more accounts could be made", 10*left)
	}
	// No new account can be made now, and none is needed.
	var upgraded struct {
		Data struct{ SignUp struct{ AccessToken string } }
	}
	for i, token := range tokens {
		text := f.post(signUp(fmt.Sprint("pupil", i)), "Authorization", token).text
		f.lacks(text, "errors")
		f.must(json.Unmarshal([]byte(text), &upgraded))
	}
	f.has(f.post(signUp("stranger")).text, "RATE_LIMITED", "new accounts")
	f.has(f.post(signUp("second"), "Authorization", "Bearer "+upgraded.Data.SignUp.AccessToken).text, "RATE_LIMITED", "new accounts")
}

func TestACallThatFindsTheServerBusySpendsNoAllowance(t *testing.T) {
	t.Parallel()
	f := start(t, script{})
	token := f.guest("Ann")
	const busy = `mutation { signIn(username: "busy", password: "") { accessToken } }`
	for range 80 {
		f.has(f.post(busy, "Authorization", token).text, "RATE_LIMITED", "SOLVER_BUSY")
	}
	f.clock.Advance(1900 * time.Millisecond) // For the calls themselves, and not enough for a password.
	// A field before it has done its work, and so pays.
	both := `mutation { ` + chatField + ` signIn(username: "busy", password: "") { accessToken } }`
	for range 10 {
		f.has(f.post(both, "Authorization", token).text, "SOLVER_BUSY")
	}
	f.has(f.post(both, "Authorization", token).text, "chat messages")
	// That refusal took nothing from the rate of passwords either.
	if left := f.allowance(`mutation { changePassword(currentPassword: "", newPassword: "") { accessToken } }`, "Authorization", token); left != 60 {
		t.Errorf("%d password checks were left", left)
	}
}
