package web

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func FuzzAPreviewStaysText(f *testing.F) {
	f.Add(`"><script>`, `game.example"`, "a=</title>&b=%s")
	f.Add("Ada & Bob's %d", "[::1]:8080", "")
	r := &release{page: []byte(previewMark)}
	title := regexp.MustCompile(`"og:title" content="([^"]*)">`)
	f.Fuzz(func(t *testing.T, text, host, query string) {
		request := &http.Request{Host: host, URL: &url.URL{Path: "/" + text, RawQuery: query}}
		page := string(r.pageWith(Preview{Site: text, Title: text, Description: text}, nil, request).content)
		for _, mark := range []string{"<", ">", `"`} {
			if strings.Count(page, mark) != strings.Count(previewTags, mark) {
				t.Fatalf("a %s was added: %s", mark, page)
			}
		}
		if got := html.UnescapeString(title.FindStringSubmatch(page)[1]); got != text {
			t.Errorf("the title %q became %q", text, got)
		}
	})
}

func FuzzFrameAncestorsAreOriginsAndNothingElse(f *testing.F) {
	for _, typed := range []string{"HTTPS://A.example:443/ https://*.b.example", "http://localhost:3000", "https://*.com", "https://a; script-src *"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		origins, err := ParseFrameAncestors([]string{typed})
		if err != nil {
			return
		}
		for _, origin := range origins {
			if u, err := url.Parse(origin); err != nil || u.Scheme+"://"+u.Host != origin || strings.ContainsAny(origin, `;,'" `) {
				t.Errorf("%q gives %q", typed, origin)
			}
		}
		if again, _ := ParseFrameAncestors(origins); !slices.Equal(again, origins) {
			t.Errorf("%q becomes %q", origins, again)
		}
	})
}
