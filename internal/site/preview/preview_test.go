package preview

import (
	"net/url"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/site"
)

// The service has nothing to look things up in, so a lookup would panic.
func FuzzAMembersOnlySiteDescribesAnyLinkInItsOwnWords(f *testing.F) {
	const id = "01a2c5d3-0000-7000-8000-000000000000"
	for _, path := range []string{"", "play/simon).", "daily/simon", "challenge/simon", "challenge/" + id, "join/Zebra", "player/" + id, "t/Zebra"} {
		f.Add("/"+path, "date=2026-01-31&from=Zebra&game="+id)
	}
	kinds := []*game.Definition{{Kind: "SIMON", Name: "Simon"}}
	s := New(Config{Site: &site.Site{Name: "Games", Games: []game.Kind{"SIMON"}, IsMembersOnly: true}, Kinds: kinds})
	f.Fuzz(func(t *testing.T, path, query string) {
		p := s.Describe(t.Context(), &url.URL{Path: path, RawQuery: query})
		if p.Title == "" || p.Description == "" || strings.HasSuffix(p.Title, " ") || strings.Contains(p.Title+p.Description, "Zebra") {
			t.Errorf("%s?%s has the preview %+v", path, query, p)
		}
	})
}
