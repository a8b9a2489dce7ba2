package account

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

const coresPerWorker = 4

// hasher keeps bcrypt to a share of the cores, so that a flood of sign-ins leaves
// the rest to games. Call hash and matches only within inTurn.
type hasher struct {
	*fairQueue
	cost int
	// hashAt is a field so that a test can count its work.
	hashAt func(cost int, password string) (string, error)
}

func newHasher(cost int) *hasher {
	return &hasher{newFairQueue(max(1, runtime.GOMAXPROCS(0)/coresPerWorker)), cost, hashAt}
}

func (h *hasher) hash(password string) (string, error) { return h.hashAt(h.cost, password) }

func hashAt(cost int, password string) (string, error) {
	var hash []byte
	var err error
	atLowPriority(func() { hash, err = bcrypt.GenerateFromPassword(digest(password), cost) })
	if err != nil {
		return "", fmt.Errorf("hash a password: %w", err)
	}
	return string(hash), nil
}

// hashInTurn is hash for a caller that has nothing else to do in its turn.
func (h *hasher) hashInTurn(ctx context.Context, usernameKey, password string) (hash string, err error) {
	err = h.inTurn(ctx, usernameKey, func() error {
		hash, err = h.hash(password)
		return err
	})
	return hash, err
}

// matches takes as long to refuse a password with a cheaper hash, or with an empty one, which nothing
// matches. So its timing does not tell whether an account exists, or is a pupil's.
func (h *hasher) matches(hash, password string) (bool, error) {
	if hash == "" {
		_, err := h.hash(password)
		return false, err
	}
	if rest, isMadeUp := strings.CutPrefix(hash, madeUpMark); isMadeUp {
		hash, password = rest, plaintext.BareCode(password)
	}
	var err error
	atLowPriority(func() { err = bcrypt.CompareHashAndPassword([]byte(hash), digest(password)) })
	if err == nil {
		return true, nil
	}
	if !errors.Is(err, bcrypt.ErrMismatchedHashAndPassword) {
		return false, fmt.Errorf("compare a password: %w", err)
	}
	// Each step of cost doubles the work, so these hashes make up the difference.
	cost, err := bcrypt.Cost([]byte(hash))
	for ; err == nil && cost < h.cost; cost++ {
		_, err = h.hashAt(cost, password)
	}
	return false, err
}

// digest makes every character count: bcrypt alone reads 72 bytes, and repeats
// its input after a NUL. The key is no secret. It keeps plain SHA-256 hashes
// leaked elsewhere from being tried here, and changing it would void every
// stored password.
func digest(password string) []byte {
	sum := mac([]byte("mastermind password v1"), norm.NFC.Bytes([]byte(password)))
	return base64.StdEncoding.AppendEncode(nil, sum)
}
