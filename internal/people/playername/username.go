// Package playername holds the rules for usernames and display names: which are allowed,
// which are the same name, and which only look alike. It is pure.
package playername

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// Lengths in characters.
const (
	minUsername = 3
	maxUsername = 24
)

// Username is a name as it is shown, and the key under which it is unique.
type Username struct{ Shown, Key string }

func parseUsername(typed string) (Username, error) {
	// NFKC also turns full-width and styled letters into plain ones.
	name := norm.NFKC.String(strings.TrimSpace(typed))
	if length := utf8.RuneCountInString(name); length < minUsername || length > maxUsername {
		return Username{}, fault.UsernameLength(minUsername, maxUsername, length).At("username")
	}
	inWord := false
	for _, r := range name {
		// Many scripts write their vowels as marks on a letter.
		inWord = unicode.IsLetter(r) || inWord && unicode.In(r, unicode.Mn, unicode.Mc)
		if plaintext.IsFiller(r) || !inWord && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r) {
			return Username{}, fault.UsernameCharacter(strconv.QuoteRune(r)).At("username")
		}
	}
	if mixesLookalikes(name) {
		return Username{}, fault.UsernameMixesAlphabets().At("username")
	}
	return Username{Shown: name, Key: plaintext.Fold(name)}, nil
}

// ParseNewUsername checks a name for a new account. It is stricter than signing in, because
// stored names need not meet the rules on piled marks and reserved names.
func ParseNewUsername(typed string) (Username, error) {
	name, err := parseUsername(typed)
	if err != nil {
		return name, err
	}
	return name, cmp.Or(plaintext.CheckMarks("username", "A username", name.Shown), checkNotReserved("username", name.Shown))
}

// MadeUpUsername returns a random name such as "player-4829173650", which is its own key.
// It has digits, because random letters could spell a word.
func MadeUpUsername() string { return fmt.Sprintf("player-%010d", rand.Int64N(1e10)) }

// LookupKey returns the key of a username, unless nobody can have that name. It drops the
// invisible marks that pasted text carries, which no username holds.
func LookupKey(typed string) (string, bool) {
	name, err := parseUsername(plaintext.DropInvisible(typed))
	return name.Key, err == nil
}
