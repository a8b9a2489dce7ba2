package plaintext

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// This file has what is ignored in text as people type or paste it.

// Fold folds away case and Unicode form.
func Fold(text string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
}

// BareCode drops what does not matter in a typed code: case, spaces, hyphens and invisible marks.
// Recovery codes and made-up passwords are stored as hashes of this form.
func BareCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || IsInvisible(r) {
			return -1
		}
		return r
	}, Fold(typed))
}

// IsBlank reports whether text has only spaces and invisible marks.
func IsBlank(text string) bool { return strings.TrimSpace(DropInvisible(text)) == "" }

// padding drops the marks with which files and pages pad their text.
var padding = strings.NewReplacer("\ufeff", "", "\u200b", "")

// OneLine joins the lines or cells of pasted text with single spaces, and drops its padding.
func OneLine(typed string) string { return strings.Join(strings.Fields(padding.Replace(typed)), " ") }
