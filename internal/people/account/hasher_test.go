package account

import (
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"
)

func TestEveryCharacterOfAPasswordCounts(t *testing.T) {
	h := newHasher(bcrypt.MinCost)
	long := strings.Repeat("x", 72)
	for password, other := range map[string]string{
		long:        long + "y",
		long + "a":  long + "b",
		"abcdefgh":  "abcdefgh\x00abcdefgh",
		"abcd efgh": "abcdefgh",
		"Abcdefgh":  "abcdefgh",
	} {
		hash := must(h.hash(password))
		if !must(h.matches(hash, password)) || must(h.matches(hash, other)) {
			t.Errorf("%q is not told from %q", password, other)
		}
	}
}

// Stored hashes depend on this value, which is from
// printf 'café crème' | openssl dgst -sha256 -hmac 'mastermind password v1' -binary | base64
func TestTheDigestIsFixedAndIgnoresUnicodeForm(t *testing.T) {
	const want = "qtE3zFIaCKP9DA08qd9sg5HhFvI8m2HF855M17XIP2I="
	for _, password := range []string{"café crème", "cafe\u0301 cre\u0300me"} {
		if got := string(digest(password)); got != want {
			t.Errorf("%+q: got %s, want %s", password, got, want)
		}
	}
}

func TestRefusingAPasswordTakesTheSameWorkWhateverTheAccount(t *testing.T) {
	const cost = bcrypt.MinCost + 2
	for hash, work := range map[string]int{
		"":                          0,
		must(hashAt(cost, "right")): 1 << cost,
		madeUpMark + must(hashAt(bcrypt.MinCost, "right")): 1 << bcrypt.MinCost,
	} {
		h := newHasher(cost)
		h.hashAt = func(cost int, _ string) (string, error) {
			work += 1 << cost
			return "", nil
		}
		if must(h.matches(hash, "wrong")) || work != 1<<cost {
			t.Errorf("%q: got %d rounds, want a refusal after %d", hash, work, 1<<cost)
		}
	}
}
