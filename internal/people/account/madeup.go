package account

import (
	"context"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

const (
	// madeUpAlphabet has no vowels, so it spells no words, and nothing that people misread.
	// Nine of its 27 characters give 42.8 bits.
	madeUpAlphabet = "23456789bcdfghjkmnpqrstvwxz"
	madeUpLength   = 9
	// madeUpCost is lower than that of a chosen password, which has far fewer bits. A class then signs in within seconds.
	madeUpCost = 10
	// madeUpMark begins the stored hash of a made-up password, whose case, spaces and hyphens do not matter.
	madeUpMark = "made-up:"
)

// MadeUpPassword is a managed account's password, such as "k7m-4xq-9fz", and its hash.
type MadeUpPassword struct {
	Text string

	hash string
}

func newMadeUpText() string {
	random := entropy.Rand()
	var text []byte
	for i := range madeUpLength {
		if i > 0 && i%3 == 0 {
			text = append(text, '-')
		}
		text = append(text, madeUpAlphabet[random.IntN(len(madeUpAlphabet))])
	}
	return string(text)
}

// MakeUpPassword makes one for a leader to hand out. It waits for its turn among sign-ins.
func (s *Service) MakeUpPassword(ctx context.Context, leaderID uuid.UUID) (p MadeUpPassword, err error) {
	p.Text = newMadeUpText()
	err = s.hasher.inTurn(ctx, leaderID.String(), func() error {
		hash, err := hashAt(min(madeUpCost, s.hasher.cost), plaintext.BareCode(p.Text))
		p.hash = madeUpMark + hash
		return err
	})
	return p, err
}

// MakeUpPasswords makes those of new accounts, which it first charges to the caller's address.
// Each takes a turn of its own, so a long list holds up nobody's sign-in.
func (s *Service) MakeUpPasswords(ctx context.Context, leaderID uuid.UUID, accounts int) (passwords []MadeUpPassword, err error) {
	if err := spendAllowance(ctx, accounts); err != nil {
		return nil, err
	}
	passwords = make([]MadeUpPassword, accounts)
	for i := range passwords {
		if passwords[i], err = s.MakeUpPassword(ctx, leaderID); err != nil {
			return nil, err
		}
	}
	return passwords, nil
}

func hashesOf(passwords []MadeUpPassword) []string {
	hashes := make([]string, len(passwords))
	for i, p := range passwords {
		hashes[i] = p.hash
	}
	return hashes
}
