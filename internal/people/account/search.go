package account

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"

	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// Search picks out people for a moderator or an operator. The zero Search finds everyone.
type Search struct {
	// Text is an id, or the start of a username or a display name, in any case.
	// Invisible characters are ignored, in the text and in the names.
	Text string
	// IsWholeName makes Text a whole display name.
	IsWholeName bool
	// These keep only moderators, and only players who are banned, muted or unlisted.
	Moderators, Sanctioned bool
}

// Search returns up to limit players: an exact match of the username first, and then the newest.
// With a Text it reads the whole table. A deleted player is found only by id.
func (s *Service) Search(ctx context.Context, search Search, limit int) ([]*ModerationState, error) {
	const anyone = `NOT p.is_bot AND (p.is_moderator OR NOT $2) AND (p.banned_at IS NOT NULL OR p.is_muted OR p.is_unlisted OR NOT $3)`
	const people = anyone + ` AND p.deleted_at IS NULL`
	args := []any{limit, search.Moderators, search.Sanctioned}
	text := norm.NFC.String(strings.Join(strings.Fields(plaintext.DropInvisible(search.Text)), " "))
	if id, err := uuid.Parse(text); err == nil && !search.IsWholeName {
		return readModerationStates(ctx, s.db, anyone+` AND p.id = $4 LIMIT $1`, append(args, id)...)
	}
	switch {
	case len([]rune(text)) > playername.MaxDisplayName:
		return nil, nil
	case search.IsWholeName:
		return readModerationStates(ctx, s.db, people+` AND p.display_name ~ $4 ORDER BY p.id DESC LIMIT $1`, append(args, startsWith(text)+"$")...)
	case text == "":
		return readModerationStates(ctx, s.db, people+` ORDER BY p.id DESC LIMIT $1`, args...)
	}
	return readModerationStates(ctx, s.db, people+` AND (p.display_name ~ $4 OR p.username ~ $4)
		ORDER BY p.username_key IS DISTINCT FROM $5, p.id DESC LIMIT $1`, append(args, startsWith(text), plaintext.Fold(text))...)
}

// everyI lets a search find a Turkish name as signing in does.
const everyI = "iI\u0130\u0131"

// startsWith returns a regular expression that lists each letter's cases, because in the
// C locale PostgreSQL knows only those of ASCII.
func startsWith(text string) string {
	pattern := []byte("^" + anyInvisibles())
	for _, r := range text {
		pattern = fmt.Appendf(pattern, `[\U%08x`, r)
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			pattern = fmt.Appendf(pattern, `\U%08x`, other)
		}
		if strings.ContainsRune(everyI, r) {
			pattern = append(pattern, everyI...)
		}
		pattern = append(pattern, "]"+anyInvisibles()...)
	}
	return string(pattern)
}

// anyInvisibles returns a regular expression for a run of invisible characters, or none.
var anyInvisibles = sync.OnceValue(func() string {
	var ranges [][2]rune
	rangetable.Visit(plaintext.Invisible, func(r rune) {
		if last := len(ranges) - 1; last >= 0 && ranges[last][1] == r-1 {
			ranges[last][1] = r
		} else {
			ranges = append(ranges, [2]rune{r, r})
		}
	})
	pattern := []byte("[")
	for _, r := range ranges {
		pattern = fmt.Appendf(pattern, `\U%08x-\U%08x`, r[0], r[1])
	}
	return string(pattern) + "]*"
})
