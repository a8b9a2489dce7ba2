package openid

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	issuer      = "https://provider.invalid"
	soundHeader = `{"alg":"EdDSA","kid":"1"}`
	soundClaims = `{"iss":"` + issuer + `","aud":"game","sub":"ada","exp":9999999999}`
)

var (
	encode    = base64.RawURLEncoding.EncodeToString
	key       = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	publicKey = encode(key.Public().(ed25519.PublicKey))
	soundKeys = `{"keys":[{"kty":"OKP","crv":"Ed25519","kid":"1","x":"` + publicKey + `"}]}`
)

func signed(header, claims string) string {
	text := encode([]byte(header)) + "." + encode([]byte(claims))
	return text + "." + encode(ed25519.Sign(key, []byte(text)))
}

// keySet is a provider that has these keys, and that no network leads to.
type keySet string

func (keys keySet) RoundTrip(r *http.Request) (*http.Response, error) {
	reply, body := httptest.NewRecorder(), string(keys)
	if r.URL.Path != "/keys" {
		body = `{"issuer":"` + issuer + `","jwks_uri":"` + issuer + `/keys","id_token_signing_alg_values_supported":["EdDSA","RS256","ES256"]}`
	}
	_, err := reply.WriteString(body)
	return reply.Result(), err
}

func providerWith(t testing.TB, keys string) *Provider {
	p, err := New(Config{
		Settings: Settings{Issuer: issuer, ClientID: "game"}, Clock: new(clock.Clock), Logger: slog.New(slog.DiscardHandler), Key: make([]byte, 32),
	})
	if err != nil {
		t.Fatal(err)
	}
	p.client.Transport, p.keysClient.Transport = keySet(keys), keySet(keys)
	return p
}

func FuzzOnlyASignedTokenNamesItsSubject(f *testing.F) {
	sound := signed(soundHeader, soundClaims)
	for _, token := range []string{sound, " " + sound + "\n", sound[:len(sound)-2], encode([]byte(`{"alg":"none"}`)) + "." + encode([]byte(soundClaims)) + "."} {
		f.Add(token)
	}
	p := providerWith(f, soundKeys)
	f.Fuzz(func(t *testing.T, token string) {
		switch subject, err := p.Subject(t.Context(), token); {
		case err == nil && subject != "ada", err != nil && fault.CodeOf(err) != fault.InvalidCredentials, err != nil && token == sound:
			t.Errorf("%q gives %q, %v", token, subject, err)
		}
	})
}

func FuzzASignedTokenNeedsThisIssuerThisClientAndASubject(f *testing.F) {
	for _, change := range [][2]string{{}, {`"game"`, `["game","other"]`}, {`"sub"`, `"azp":"other","sub"`}, {"ada", ""}, {"9999999999", "1"}} {
		f.Add(soundHeader, strings.Replace(soundClaims, change[0], change[1], 1))
	}
	p := providerWith(f, soundKeys)
	f.Fuzz(func(t *testing.T, header, claims string) {
		subject, err := p.Subject(t.Context(), signed(header, claims))
		if err != nil {
			if fault.CodeOf(err) != fault.InvalidCredentials {
				t.Fatal(err)
			}
			return
		}
		var c struct {
			Iss, Sub, Azp string
			Aud           any
		}
		_ = json.Unmarshal([]byte(claims), &c)
		audiences, _ := c.Aud.([]any)
		isForUs := c.Azp == "game" || (c.Azp == "" && (c.Aud == "game" || (len(audiences) == 1 && audiences[0] == "game")))
		if c.Iss != issuer || subject == "" || subject != c.Sub || !isForUs {
			t.Errorf("%s signs in %q", claims, subject)
		}
	})
}

func FuzzAKeySetAdmitsNoTokenOfAnotherKey(f *testing.F) {
	for _, keys := range []string{soundKeys, `{"keys":[{"kty":"RSA","kid":"1","n":"AQ","e":"AQAB"},{"kty":"oct","k":"AA"}]}`, `{"keys":[null]}`, "<html>"} {
		f.Add(keys)
	}
	token := signed(soundHeader, soundClaims)
	f.Fuzz(func(t *testing.T, keys string) {
		// The last character of a key in base64 has two bits to spare.
		hasKey := strings.Contains(keys, publicKey[:len(publicKey)-1]) || strings.Contains(keys, `\`)
		_, err := providerWith(t, keys).Subject(t.Context(), token)
		if (err == nil && !hasKey) || (err != nil && (keys == soundKeys || fault.CodeOf(err) == fault.Internal)) {
			t.Errorf("%s gives %v", keys, err)
		}
	})
}

func FuzzOnlyASealedFlowOpens(f *testing.F) {
	p, flow := providerWith(f, soundKeys), Flow{Return: "https://game.invalid/", Tab: "a"}
	f.Add(p.Seal(&flow))
	f.Add("")
	f.Fuzz(func(t *testing.T, sealed string) {
		if opened := p.Open(sealed); opened != nil && *opened != flow {
			t.Errorf("%q opens as %+v", sealed, opened)
		}
	})
}

func FuzzAnIssuerIsSecureAndHasOneSpelling(f *testing.F) {
	for _, typed := range []string{" https://a.example/realms/b/.well-known/openid-configuration ", "http://127.0.0.1:1/", "http://localhost.example", "https://a//"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		issuer, err := ParseIssuer(typed)
		if err != nil {
			return
		}
		if u, err := url.Parse(issuer + "/.well-known/openid-configuration"); err != nil || (u.Scheme != "https" && !isLoopback(u.Hostname())) {
			t.Fatalf("%q gives %q", typed, issuer)
		}
		if again, _ := ParseIssuer(issuer + "/"); again != issuer {
			t.Errorf("%q gives %q, and with a slash %q", typed, issuer, again)
		}
	})
}
