package group

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

func FuzzAPastedListIsRefusedOrGivesTidyNames(f *testing.F) {
	for _, pasted := range []string{"\ufeffAda\tL\r\n\n Bob\u00a0\u200b", "E\u0301mile\n\u2066Eva\u2069", "\u202eAda", "\xff", "\u200b"} {
		f.Add(pasted)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		names, err := parseNames(strings.Split(pasted, "\n"))
		if err != nil {
			if fault.CodeOf(err) != fault.BadUserInput {
				t.Fatal(err)
			}
			return
		}
		for i, key := range sortKeys(names...) {
			name := names[i]
			if plaintext.IsBlank(name) || plaintext.Length(name) > maxMemberName || strings.ContainsFunc(name, unicode.IsControl) || len(key) > maxSortKey {
				t.Errorf("%q gives the name %q", pasted, name)
			}
		}
		if again, err := parseNames(names); !slices.Equal(again, names) {
			t.Errorf("%q pasted again is %q, %v", names, again, err)
		}
	})
}
