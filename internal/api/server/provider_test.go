package server

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"
)

func TestASignInOnAPublicSiteReturnsToLocalhostOnlyIfItIsListed(t *testing.T) {
	for _, c := range []struct {
		publicURL, listed string
		want              bool
	}{
		{"", "", true}, {"http://localhost:8080", "", true}, {"http://[::1]", "", true},
		{"https://game.example", "", false}, {"https://game.example", "*", false}, {"https://game.example", "http://localhost:*", true},
	} {
		origins, err := newReturnOrigins([]string{c.listed}, c.publicURL)
		if err != nil {
			t.Fatal(err)
		}
		s := &Server{config: Config{PublicURL: c.publicURL}, returnOrigins: origins}
		if _, err := s.checkReturn(&http.Request{}, "http://localhost:5173/"); (err == nil) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func FuzzASignInReturnsOnlyToAnAllowedOrigin(f *testing.F) {
	for _, address := range []string{
		"https://game.example/a?b#c", "HTTPS://a.school.example:443", "http://localhost:5173/", `https://other.example\.school.example`,
		"https://game.example@other.example", "https://other.example#.school.example", "//game.example", "javascript://localhost/%0a1",
	} {
		f.Add(address)
	}
	origins, err := newOrigins([]string{"https://*.school.example", "http://localhost:*"})
	if err != nil {
		f.Fatal(err)
	}
	s := &Server{config: Config{PublicURL: "https://game.example"}, returnOrigins: origins}
	// A browser ends the host at the first of these marks, and starts it after any @.
	allowed := regexp.MustCompile(`(?i)^(https://game\.example|https://[^/\\?#@]*\.school\.example|http://localhost)(:\d*)?([/?][^#]*)?$`)
	f.Fuzz(func(t *testing.T, address string) {
		if page, err := s.checkReturn(&http.Request{URL: &url.URL{}}, address); err == nil && !allowed.MatchString(page) {
			t.Errorf("%q leads to %q", address, page)
		}
	})
}
