package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/people/identity/openid"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/site"
)

const (
	firstTab  = "the-value-of-the-first-tab"
	secondTab = "the-value-of-the-second-tab"
)

// signInBrowser keeps cookies, and follows no redirect.
type signInBrowser struct {
	t      *testing.T
	client *http.Client
	// host, if set, is sent as the Host header.
	host string
}

func newSignInBrowser(t *testing.T) *signInBrowser {
	jar, _ := cookiejar.New(nil)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &signInBrowser{t: t, client: &http.Client{Jar: jar, Transport: httpClient.Transport, CheckRedirect: stay}}
}

// open returns where a route sends the browser, or nil if it sends it nowhere.
func (b *signInBrowser) open(n *Node, route string, query url.Values) *url.URL {
	b.t.Helper()
	request, _ := http.NewRequest(http.MethodGet, n.URL+route+"?"+query.Encode(), nil)
	request.Host = b.host
	reply, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	reply.Body.Close()
	next, _ := reply.Location()
	return next
}

func (b *signInBrowser) start(n *Node, page, tab string) *url.URL {
	return b.open(n, "/oidc/start", url.Values{"return": {page}, "tab": {tab}})
}

func codeIn(page *url.URL) string { return strings.TrimPrefix(page.Fragment, "mastermind-sign-in=") }

func redeemCode(t *testing.T, n *Node, code, tab string) Response {
	t.Helper()
	body, _ := json.Marshal(Vars{"code": code, "tab": tab})
	reply, err := httpClient.Post(n.URL+"/oidc/token", "application/json", bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	raw, _ := io.ReadAll(reply.Body)
	response, _ := parseResponse(t, raw)
	return response
}

func wantRedeemRefused(t *testing.T, reason fault.Reason, n *Node, code, tab string) {
	t.Helper()
	if reply := redeemCode(t, n, code, tab); reply.Code() == "" || reply.Errors[0].Extensions.Reason != reason {
		t.Errorf("want %s, got %s", reason, reply.Raw)
	}
}

func TestEachStepOfASignInMayReachAnotherNodeAndItsCodeWorksOnce(t *testing.T) {
	t.Parallel()
	provider := newProvider(t)
	app := New(t, provider.option, func(c *node.Config) { c.Server.AllowedOrigins = []string{"https://app.example"} })
	second, third, browser := app.AddNode(), app.AddNode(), newSignInBrowser(t)
	const page = "https://app.example/race?id=7"
	atProvider := browser.start(app.Node, page+"#dropped", firstTab)
	alsoAtProvider := browser.start(second, page, secondTab)
	asked := atProvider.Query()
	if asked.Get("scope") != "openid" || asked.Get("code_challenge_method") != "S256" || asked.Get("redirect_uri") != app.URL+"/oidc/callback" ||
		asked.Get("nonce") == alsoAtProvider.Query().Get("nonce") {
		t.Errorf("the provider was asked %s", atProvider)
	}
	for tab, address := range map[string]*url.URL{firstTab: atProvider, secondTab: alsoAtProvider} {
		back := browser.open(second, "/oidc/callback", provider.approve(address, "ada", nil))
		idToken := redeemCode(t, third, codeIn(back), tab).String("")
		if !strings.HasPrefix(back.String(), page+"#mastermind-sign-in=") || strings.Contains(back.String(), idToken) {
			t.Errorf("the browser came back to %s", back)
		}
		app.Anonymous().Do(signInWithIDToken, Vars{"token": idToken})
		wantRedeemRefused(t, "PROVIDER_REFUSED", app.Node, codeIn(back), tab)
	}
}

func TestASignInEndsOnlyInTheBrowserThatBeganIt(t *testing.T) {
	t.Parallel()
	provider := newProvider(t)
	app := New(t, provider.option)
	ours, theirs := newSignInBrowser(t), newSignInBrowser(t)
	theirs.start(app.Node, app.URL, secondTab) // So that it has a cookie of its own.
	answer := func(tab string, changes Vars) url.Values {
		return provider.approve(ours.start(app.Node, app.URL, tab), "ada", changes)
	}
	callBack := func(b *signInBrowser, answer url.Values) string {
		return codeIn(b.open(app.Node, "/oidc/callback", answer))
	}
	resume := func(b *signInBrowser, code string) string {
		return codeIn(b.open(app.Node, "/oidc/resume", url.Values{"code": {code}, "tab": {secondTab}}))
	}

	wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, callBack(theirs, answer(firstTab, nil)), firstTab)
	wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, callBack(newSignInBrowser(t), answer(firstTab, nil)), firstTab)
	// The second flow is of a plain link, which names no tab.
	for _, tab := range []string{firstTab, ""} {
		code := callBack(ours, answer(tab, nil))
		wantRedeemRefused(t, "SIGN_IN_OF_ANOTHER_TAB", app.Node, code, "")
		wantRedeemRefused(t, "SIGN_IN_OF_ANOTHER_TAB", app.Node, code, secondTab)
		wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, resume(theirs, code), secondTab)
		wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, resume(ours, resume(theirs, code)), secondTab)
		if reply := redeemCode(t, app.Node, resume(ours, code), secondTab); reply.String("") == "" {
			t.Errorf("another tab of the same browser got %s", reply.Raw)
		}
	}

	wantRedeemRefused(t, "INVALID_ID_TOKEN", app.Node, callBack(ours, answer(firstTab, Vars{"nonce": "of another sign-in"})), firstTab)
	with := func(name, value string) url.Values {
		changed := answer(firstTab, nil)
		changed.Set(name, value)
		return changed
	}
	wantRedeemRefused(t, "PROVIDER_REFUSED", app.Node, callBack(ours, with("code", answer(firstTab, nil).Get("code"))), firstTab)
	wantRedeemRefused(t, "PROVIDER_REFUSED", app.Node, callBack(ours, with("iss", "https://other.example")), firstTab)
	wantRedeemRefused(t, "SIGN_IN_DECLINED", app.Node, callBack(ours, with("error", "access_denied")), firstTab)
	wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, answer(firstTab, nil).Get("state"), firstTab)
	wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, "made-up", firstTab)
	if next := ours.open(app.Node, "/oidc/callback", with("state", "made-up")); next != nil {
		t.Errorf("a made-up state led to %s", next)
	}
	late := callBack(ours, answer(firstTab, nil))
	app.Clock.Advance(openid.FlowLifetime)
	wantRedeemRefused(t, "SIGN_IN_LOST", app.Node, late, firstTab)
}

func TestASignInReturnsOnlyToOriginsThatTheOperatorNamed(t *testing.T) {
	t.Parallel()
	provider := newProvider(t)
	app := New(t, provider.option, func(c *node.Config) {
		c.Server.AllowedOrigins = []string{"*", "https://*", "https://*.test", "https://app.example", "https://*.school.example"}
	})
	public, browser := app.AddNode(withSite(site.Settings{PublicURL: "https://game.example"})), newSignInBrowser(t)
	for _, page := range []string{"", "https://game.example/x", "HTTPS://App.example:443/x", "https://a.school.example"} {
		if next := browser.start(public, page, ""); next == nil || next.Query().Get("redirect_uri") != "https://game.example/oidc/callback" {
			t.Errorf("%q led to %v", page, next)
		}
	}
	for _, page := range []string{
		"https://other.example", "https://other.test", "//other.example", "/account", "http://app.example", "https://app.example.other.example",
		"https://app.example@other.example", `https://other.example\@app.example`, `https://other.example\.school.example`,
		"https://other.example/.school.example", "https://other.example#.school.example", "http://localhost:80@other.example",
		"http://localhost:5173/", "http://localhost:1.other.example", "javascript://app.example/%0aalert(1)", "https://app.example/" + strings.Repeat("a", 1000),
	} {
		if next := browser.start(public, page, ""); next != nil {
			t.Errorf("%.50q led to %.50s", page, next)
		}
	}

	// Without a public URL, the Host header says what the site's origin is. Forging it must not redirect anyone else.
	forger := newSignInBrowser(t)
	forger.host = "other.example"
	answer := provider.approve(forger.start(app.Node, "http://other.example/", firstTab), "eve", nil)
	if next := browser.open(app.Node, "/oidc/callback", answer); next != nil {
		t.Errorf("a forged flow led to %.50s", next)
	}
}
