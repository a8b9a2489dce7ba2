package gradebook

import (
	"encoding/csv"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

func FuzzTextStaysInItsCellAndIsNoFormula(f *testing.F) {
	for _, name := range []string{"Ada", `a,"b"`, "=1+1", `x;" @A1`, "-;=;＋", "007", "1e3", "June 2"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if strings.ContainsFunc(name, unicode.IsControl) { // No name or title has one.
			return
		}
		written := line(text(name), "next")
		rows, err := csv.NewReader(strings.NewReader(written)).ReadAll()
		if err != nil || len(rows) != 1 || len(rows[0]) != 2 || strings.ReplaceAll(rows[0][0], "'", "") != strings.ReplaceAll(name, "'", "") {
			t.Fatalf("%q is read as %q, %v", written, rows, err)
		}
		if _, err := strconv.Atoi(strings.TrimSpace(rows[0][0])); err == nil {
			t.Errorf("%q is a number", written)
		}
		for cell := range strings.SplitSeq(written, ";") {
			if strings.IndexAny(strings.TrimLeft(cell, `" `), "=+-@") == 0 {
				t.Errorf("%q has a formula", written)
			}
		}
	})
}
