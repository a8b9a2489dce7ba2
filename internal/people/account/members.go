package account

import (
	"context"
	"crypto/hmac"
	"fmt"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

const (
	// The cache of players known to be members takes about 10 MB when it is full.
	knownMembers  = 100_000
	minSignUpCode = 6
)

// RequireMember refuses guests and callers without a token, and accepts the server key. A member
// never becomes a guest, so the node caches the answer after one query.
func (s *Service) RequireMember(ctx context.Context) error {
	if HasServerKey(ctx) {
		return nil
	}
	caller, err := Caller(ctx)
	if err == errNoToken { //nolint:errorlint // Caller's own error, never wrapped.
		return fault.SignInNeeded()
	}
	if err != nil {
		return err
	}
	if _, isKnown := s.members.Get(caller.PlayerID); isKnown {
		return nil
	}
	switch player, err := s.Player(ctx, caller.PlayerID); {
	case err != nil:
		return err
	case player == nil || player.IsDeleted:
		return errSessionEnded
	case player.IsGuest:
		return fault.MembersOnly()
	}
	s.members.Add(caller.PlayerID, struct{}{})
	return nil
}

// CheckSignUpCode refuses a code that is too short for an operator to choose.
func CheckSignUpCode(code string) error {
	if plaintext.Length(plaintext.BareCode(code)) < minSignUpCode {
		return fmt.Errorf("a sign-up code needs at least %d characters besides spaces and hyphens", minSignUpCode)
	}
	return nil
}

// admit refuses a sign-up without the site's code, if it has one.
func (s *Service) admit(ctx context.Context, typed *string) error {
	switch {
	case s.signUpCode == "":
		return nil
	case typed == nil || plaintext.BareCode(*typed) == "":
		return fault.SignUpCodeNeeded().At("signUpCode")
	}
	// Comparing hashes hides the code's length too.
	isRight := hmac.Equal(s.throttleKey(plaintext.BareCode(*typed)), s.throttleKey(plaintext.BareCode(s.signUpCode)))
	return s.judgeGuess(ctx, signUpGuesses, isRight, fault.WrongSignUpCode().At("signUpCode"))
}
