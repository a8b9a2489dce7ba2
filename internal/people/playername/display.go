package playername

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// MaxDisplayName is a length in characters.
const MaxDisplayName = 32

// Deleted is the display name of every deleted player, and of nobody else.
const Deleted = "Deleted player"

// ParseDisplayName returns "" if no name was given.
func ParseDisplayName(typed *string) (string, error) {
	if typed == nil {
		return "", nil
	}
	name, err := plaintext.Name("displayName", "A name", *typed, MaxDisplayName)
	if err != nil {
		return "", err
	}
	return name, checkNotReserved("displayName", name)
}

// ParseOutsideName is ParseDisplayName for a name from another site, whose owner cannot be asked for
// another. A blank one counts as none, and a long one keeps the words that fit.
func ParseOutsideName(given *string) (string, error) {
	if given == nil || strings.TrimSpace(plaintext.DropInvisible(*given)) == "" {
		return "", nil
	}
	name := strings.Join(strings.Fields(norm.NFC.String(*given)), " ")
	if letters := []rune(name); len(letters) > MaxDisplayName {
		name = string(letters[:MaxDisplayName])
		if space := strings.LastIndex(name+string(letters[MaxDisplayName]), " "); space > 0 {
			name = name[:space]
		}
	}
	return ParseDisplayName(&name)
}

var (
	guestTraits = strings.Fields(`Bold Brave Bright Calm Clever Curious Daring Eager Gentle Happy Jolly Keen
		Lively Lucky Merry Nimble Patient Plucky Quick Quiet Sunny Swift Wise Witty`)
	guestAnimals = strings.Fields(`Badger Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lemur
		Lynx Marten Newt Otter Owl Panda Penguin Puffin Raven Robin Walrus Wren`)
)

// MadeUp makes up a name such as "Clever Otter 42".
func MadeUp() string {
	return fmt.Sprintf("%s %s %d",
		guestTraits[rand.IntN(len(guestTraits))], guestAnimals[rand.IntN(len(guestAnimals))], 10+rand.IntN(90))
}

// ManagedDigits is how many digits a managed account's username has at first. That gives two million names.
const ManagedDigits = 5

// ManagedUsername makes up a username such as "otter48213" from one of MadeUp's names. It is its own key.
func ManagedUsername(madeUp string, digits int) string {
	name := []byte(strings.ToLower(strings.Fields(madeUp)[1]))
	for i := range digits {
		// A first 0 or 1 could be read as the last letter of the animal.
		if i == 0 {
			name = append(name, byte('2'+rand.IntN(8)))
		} else {
			name = append(name, byte('0'+rand.IntN(10)))
		}
	}
	return string(name)
}

// IsMadeUp reports whether a name looks like one of MadeUp's.
func IsMadeUp(name string) bool {
	words := strings.Fields(name)
	if len(words) != 3 {
		return false
	}
	_, err := strconv.Atoi(words[2])
	return err == nil && slices.Contains(guestTraits, words[0]) && slices.Contains(guestAnimals, words[1])
}
