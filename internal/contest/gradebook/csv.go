package gradebook

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// byteOrderMark tells Excel that the file is UTF-8.
const byteOrderMark = "\ufeff"

//go:embed datewords.txt
var dateWordsFile string

// figureWords are the words that can be part of a figure: those of dates, the halves of the day, and an exponent's mark.
var figureWords = func() map[string]bool {
	words := map[string]bool{"am": true, "pm": true, "e": true}
	for line := range strings.Lines(dateWordsFile) {
		if !strings.HasPrefix(line, "#") {
			for word := range strings.FieldsSeq(line) {
				words[word] = true
			}
		}
	}
	return words
}()

var (
	// formula matches where a spreadsheet could begin one. That includes after a semicolon, at which Excel
	// splits a line in much of Europe, whatever the quotes.
	formula = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
	letters = regexp.MustCompile(`[\pL\pM]+`)
)

// isFigure reports whether a spreadsheet in some language would turn text into a number, a date, a time or a truth
// value, such as 007 or 2 Juni.
func isFigure(s string) bool {
	s = strings.ToLower(s)
	isText := func(word string) bool { return !figureWords[word] }
	return s == "true" || s == "false" || strings.ContainsFunc(s, unicode.IsDigit) && !slices.ContainsFunc(letters.FindAllString(s, -1), isText)
}

// text returns a cell that stays text. Where it must, it gets an apostrophe, as if it were typed into a sheet.
func text(s string) string {
	if s = formula.ReplaceAllString(s, "$1'$2"); isFigure(s) && !strings.HasPrefix(s, "'") {
		s = "'" + s
	}
	// Package csv leaves a semicolon unquoted, and LibreOffice splits there.
	return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
}

// number returns a cell that is empty for nil. There are no fractions, whose mark depends on the reader's language.
func number(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

func line(cells ...string) string { return strings.Join(cells, ",") + "\r\n" }
