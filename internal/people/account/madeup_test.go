package account

import (
	"math"
	"strings"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/crypto/bcrypt"

	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

func TestAMadeUpPasswordHasFortyBitsAndIsHashedAtCostTen(t *testing.T) {
	var seen [madeUpLength]map[rune]bool
	for range 2000 {
		for i, character := range plaintext.BareCode(newMadeUpText()) {
			if seen[i] == nil {
				seen[i] = map[rune]bool{}
			}
			seen[i][character] = true
		}
	}
	var bits float64
	for _, characters := range seen {
		bits += math.Log2(float64(len(characters)))
	}
	s := &Service{hasher: newHasher(DefaultBcryptCost)}
	password := must(s.MakeUpPassword(t.Context(), uuid.New()))
	if cost := must(bcrypt.Cost([]byte(strings.TrimPrefix(password.hash, madeUpMark)))); bits < 40 || cost != 10 {
		t.Errorf("%.1f bits at cost %d", bits, cost)
	}
}
