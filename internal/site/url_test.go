package site

import (
	"net/url"
	"testing"
)

func FuzzAPublicURLIsAnOrigin(f *testing.F) {
	for _, typed := range []string{" HTTPS://Game.example:443/ ", "http://[::1]:8080", "http://a:", "https://a/b", "https://u@a"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		origin, err := ParsePublicURL(typed)
		if err != nil {
			return
		}
		if link, err := url.Parse(origin + "/t/A"); err != nil || link.Path != "/t/A" || link.Hostname() == "" {
			t.Fatalf("%q gives %q, from which no link can be made", typed, origin)
		}
		if again, _ := ParsePublicURL(origin); again != origin {
			t.Errorf("%q gives %q, and then %q", typed, origin, again)
		}
	})
}
