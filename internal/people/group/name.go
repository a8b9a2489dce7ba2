package group

import (
	"errors"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// Lengths in characters.
const (
	maxGroupName  = 60
	maxMemberName = 80
)

// maxNames is how many accounts one call makes.
const maxNames = 200

// Lengths of a sort key, in bytes. A cursor holds its first eight, and an index could not hold the longest whole.
const minSortKey, maxSortKey = 8, 300

func parseGroupName(typed string) (string, error) {
	return plaintext.Name("name", "A group's name", plaintext.OneLine(typed), maxGroupName)
}

func parseMemberName(field, typed string) (string, error) {
	return plaintext.Name(field, "A member's name", plaintext.OneLine(typed), maxMemberName)
}

// parseNames drops blank rows. A refusal gives the position of its row, from 0, as the parameter "index".
func parseNames(rows []string) (names []string, err error) {
	for i, row := range rows {
		if plaintext.IsBlank(row) {
			continue
		}
		if len(names) == maxNames {
			return nil, fault.ListTooLong(maxNames).At("names")
		}
		name, err := parseMemberName("names", row)
		if refusal, ok := errors.AsType[*fault.Error](err); ok {
			return nil, refusal.With("index", i)
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return nil, fault.NoNames().At("names")
	}
	return names, nil
}

// sortKeys order names by Unicode's default collation, so that "Émile" comes between "Eli" and "eva".
func sortKeys(names ...string) [][]byte {
	collator, buffer := collate.New(language.Und, collate.Numeric), new(collate.Buffer)
	keys := make([][]byte, len(names))
	for i, name := range names {
		key := collator.KeyFromString(buffer, name)
		keys[i] = make([]byte, min(max(len(key), minSortKey), maxSortKey))
		copy(keys[i], key)
	}
	return keys
}
