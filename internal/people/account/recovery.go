package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	recoveryCodeBytes = 16
	spendTimeout      = 2 * time.Second
)

var errWrongRecoveryCode = fault.WrongRecoveryCode().At("code")

// CreateRecoveryCode replaces the caller's recovery code, and returns the new one.
func (s *Service) CreateRecoveryCode(ctx context.Context, password *string) (string, error) {
	if err := s.refuseManagedCaller(ctx); err != nil {
		return "", err
	}
	random := make([]byte, recoveryCodeBytes)
	rand.Read(random)
	var groups []string
	for pair := range slices.Chunk(random, 2) {
		groups = append(groups, strings.ToUpper(hex.EncodeToString(pair)))
	}
	code := strings.Join(groups, "-")
	_, err := s.withPassword(ctx, password, fault.RecoveryCodeNeedsPassword(), func(tx *transaction, id uuid.UUID) error {
		_, err := tx.Exec(ctx, `
			INSERT INTO recovery_codes (player_id, hash, created_at) VALUES ($1, $2, $3)
			ON CONFLICT (player_id) DO UPDATE SET hash = $2, session_id = NULL, created_at = $3`,
			id, hashRecoveryCode(code), tx.now)
		return err
	})
	if err != nil {
		return "", err
	}
	return code, nil
}

// hashRecoveryCode uses a fast hash, because a code is too long to guess. It accepts the
// letters that people mistake for 0 and 1.
func hashRecoveryCode(typed string) []byte {
	sum := sha256.Sum256([]byte(strings.NewReplacer("o", "0", "i", "1", "l", "1").Replace(plaintext.BareCode(typed))))
	return sum[:]
}

// HasRecoveryCode reports whether an account has a code that has not been used.
func (s *Service) HasRecoveryCode(ctx context.Context, owner *Account) (has bool, err error) {
	err = s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM recovery_codes WHERE player_id = $1 AND session_id IS NULL)`, owner.ID).Scan(&has)
	if err != nil {
		return false, fmt.Errorf("look for a recovery code: %w", err)
	}
	return has, nil
}

// RecoverAccount opens a session for a code's owner, ends their others, and unlinks their provider.
// newPassword is ignored for an account without a password.
func (s *Service) RecoverAccount(ctx context.Context, code string, newPassword *string) (*Session, error) {
	hash := hashRecoveryCode(code)
	owner, err := codeOwner(ctx, s.db, hash)
	if err != nil {
		return nil, err
	}
	if err := s.judgeGuess(ctx, recoveryGuesses, owner != nil, errWrongRecoveryCode); err != nil {
		return nil, err
	}
	var passwordHash *string
	if owner.hasPassword() {
		if newPassword == nil {
			return nil, fault.NewPasswordNeeded().At("newPassword")
		}
		if err := checkNewPassword("newPassword", *newPassword, owner.usernameKey, *owner.Username); err != nil {
			return nil, err
		}
		hashed, err := s.hasher.hashInTurn(ctx, owner.usernameKey, *newPassword)
		if err != nil {
			return nil, err
		}
		passwordHash = &hashed
	}
	var session *Session
	err = s.transact(ctx, func(tx *transaction) (err error) {
		session, err = s.recover(ctx, tx, owner.ID, hash, passwordHash)
		return err
	})
	if err != nil {
		return nil, err
	}
	return session, nil
}

// codeOwner returns the player whom a code belongs to, or nil if the code is wrong or spent.
// A code counts as spent once the session that it opened has been refreshed.
func codeOwner(ctx context.Context, q postgres.Querier, hash []byte) (*credentials, error) {
	return readCredentials(ctx, q, `p.id = (
		SELECT player_id FROM recovery_codes c
		WHERE hash = $1 AND NOT EXISTS (SELECT FROM sessions WHERE id = c.session_id AND generation > 0))`, hash)
}

func (s *Service) recover(ctx context.Context, tx *transaction, playerID uuid.UUID, hash []byte, passwordHash *string) (*Session, error) {
	locked, err := readCredentials(ctx, tx, `p.id = $1 FOR NO KEY UPDATE`, playerID)
	if err != nil {
		return nil, err
	}
	// Read the code again: it may have been voided while this transaction waited for the lock.
	if owner, err := codeOwner(ctx, tx, hash); err != nil {
		return nil, err
	} else if owner == nil {
		return nil, errWrongRecoveryCode
	}
	if err := s.checkUnbanned(ctx, tx, playerID); err != nil {
		return nil, err
	}
	sessionID := newID()
	session, err := s.openSessionAs(ctx, tx, &locked.Player, sessionID)
	if err != nil {
		return nil, err
	}
	// The code may point at the session of an earlier try, and ending that session would delete
	// the code. So point it at the new session before the others end.
	tag, err := tx.Exec(ctx, `
		WITH p AS (UPDATE players SET password_hash = $2 WHERE id = $1)
		UPDATE recovery_codes SET session_id = $3 WHERE player_id = $1`,
		playerID, passwordHash, sessionID)
	if err != nil {
		return nil, fmt.Errorf("use a recovery code: %w", err)
	}
	if tag.RowsAffected() == 0 {
		return nil, errWrongRecoveryCode
	}
	if err := tx.endSessions(ctx, playerID, sessionID); err != nil {
		return nil, err
	}
	if err := s.unlinkProviders(ctx, tx, playerID); err != nil {
		return nil, err
	}
	if locked.hasPassword() {
		if err := tx.welcome(ctx, s.addressKey(ctx, locked.usernameKey)); err != nil {
			return nil, err
		}
	}
	session.AccessToken, err = s.access.sign(
		Identity{PlayerID: playerID, SessionID: sessionID, ExpiresAt: session.AccessTokenExpiresAt, spendsCode: true}, tx.now)
	return session, err
}

// spendRecoveryCode deletes a code when this node first sees the access token that the code
// earned. If it fails, the token's next use tries again.
func (s *Service) spendRecoveryCode(token string, identity Identity) {
	ctx, cancel := context.WithTimeout(context.Background(), spendTimeout)
	defer cancel()
	if _, err := s.db.Exec(ctx, `DELETE FROM recovery_codes WHERE session_id = $1`, identity.SessionID); err == nil {
		identity.spendsCode = false
		s.access.verified.Add(strings.Clone(token), identity)
	}
}

func (tx *transaction) voidRecoveryCode(ctx context.Context, playerID uuid.UUID) error {
	if _, err := tx.Exec(ctx, `DELETE FROM recovery_codes WHERE player_id = $1`, playerID); err != nil {
		return fmt.Errorf("void a recovery code: %w", err)
	}
	return nil
}
