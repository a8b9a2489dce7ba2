package account

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// Lengths in characters.
const (
	minPassword = 8
	maxPassword = 128
	// A password of up to maxRepetition characters must not repeat any shorter text.
	maxRepetition = 12
)

//go:embed commonpasswords.txt
var commonPasswordsFile string

var commonPasswords = sync.OnceValue(func() map[string]bool {
	common := map[string]bool{}
	for line := range strings.Lines(commonPasswordsFile) {
		if !strings.HasPrefix(line, "#") {
			common[strings.TrimSpace(line)] = true
		}
	}
	return common
})

// oneCharacter matches a code point with its accents, or an emoji with its skin tone.
var oneCharacter = regexp.MustCompile(`(?s)^.[\pM\x{1F3FB}-\x{1F3FF}]*$`)

// checkNewPassword refuses a password that is too easy to guess. It is for setting a
// password, never for signing in. usernames are the names that sign the account in.
// No refusal quotes the password or says how long it was.
func checkNewPassword(field, password string, usernames ...string) error {
	length := plaintext.Length(password)
	if length < minPassword || length > maxPassword {
		return fault.PasswordLength(minPassword, maxPassword).At(field)
	}
	// Letter case and spaces at either end make a password no harder to guess.
	plain := plaintext.Fold(strings.TrimSpace(password))
	for _, username := range usernames {
		if plain == plaintext.Fold(username) {
			return fault.PasswordIsUsername().At(field)
		}
	}
	// The list leaves out most repetitions and runs, so these are found by rule.
	unit := repeatedUnit(plain)
	if plain == "" || oneCharacter.MatchString(unit) || unit != plain && length <= maxRepetition || isRun(plain) {
		return fault.PasswordIsPattern().At(field)
	}
	if commonPasswords()[plain] {
		return fault.PasswordTooCommon().At(field)
	}
	return nil
}

// repeatedUnit returns the shortest text that gives text when it is repeated: "ab" for "ababab".
func repeatedUnit(text string) string {
	if text == "" {
		return ""
	}
	// A repetition appears again, one unit later, within two copies of itself.
	return text[:1+strings.Index(text[1:]+text, text)]
}

// isRun reports whether text is a stretch of the alphabet or of the digits, in either direction.
func isRun(text string) bool {
	runs := []string{"abcdefghijklmnopqrstuvwxyz", "zyxwvutsrqponmlkjihgfedcba", "01234567890", "09876543210"}
	return slices.ContainsFunc(runs, func(run string) bool { return strings.Contains(run, text) })
}
