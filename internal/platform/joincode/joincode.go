// Package joincode makes and reads the short codes that people pass on to join something.
package joincode

import (
	"strings"

	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// alphabet leaves out 0, 1, I, L, O and U, which people misread. Each character gives 4.9 bits.
const alphabet = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

// New returns a random code.
func New(length int) string {
	random := entropy.Rand()
	code := make([]byte, length)
	for i := range code {
		code[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(code)
}

// Parse returns a typed or pasted code in its stored form, and whether New could have made it.
func Parse(typed string, length int) (code string, ok bool) {
	code = strings.ToUpper(plaintext.BareCode(typed))
	return code, len(code) == length && strings.Trim(code, alphabet) == ""
}
