package playername

import (
	"strings"
	"unicode"

	"github.com/mtibben/confusables"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// Look returns the same text for names that look alike, using the skeletons of Unicode's
// UTS #39. Looks are stored, so a change here needs a migration.
//
// It takes the skeleton both before and after folding case, because the Cyrillic "В" looks
// like "B" although "в" does not look like "b". A skeleton turns "I" into "l", and case does
// not matter, so "i" must become "l" too.
func Look(name string) string {
	return strings.ReplaceAll(confusables.Skeleton(plaintext.Fold(confusables.Skeleton(name))), "i", "l")
}

// PassesFor reports whether two usernames with the same Look differ in characters outside
// ASCII. Names that differ only within ASCII, such as "bill" and "bi11", may both exist.
func PassesFor(a, b string) bool {
	return lookOfASCII(a) != lookOfASCII(b)
}

// lookOfASCII is Look for the characters of a name that are ASCII. It keeps the others.
func lookOfASCII(name string) string {
	var look strings.Builder
	for _, r := range plaintext.Fold(name) {
		if r <= unicode.MaxASCII {
			look.WriteString(Look(string(r)))
		} else {
			look.WriteRune(r)
		}
	}
	return look.String()
}

// mixesLookalikes catches the Cyrillic letter in a Latin name, which would let
// one player pass for another.
func mixesLookalikes(name string) bool {
	used := 0
	for _, script := range []*unicode.RangeTable{
		unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Armenian, unicode.Cherokee,
	} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			used++
		}
	}
	return used > 1
}

// checkNotReserved refuses a name that passes for that of deleted players, however it is
// spaced, spelt or decorated.
func checkNotReserved(field, name string) error {
	letters := func(name string) string {
		return strings.Map(func(r rune) rune {
			if plaintext.IsInvisible(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return -1
			}
			return r
		}, Look(name))
	}
	if letters(name) == letters(Deleted) {
		return fault.NameReserved().At(field)
	}
	return nil
}
