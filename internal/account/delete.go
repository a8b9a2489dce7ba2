package account

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/fault"
)

// Delete blanks the caller's row and ends their sessions, and returns their id.
// The row stays for past races. What other packages hold is package erase's job.
func (s *Service) Delete(ctx context.Context, password *string) (uuid.UUID, error) {
	caller, current, err := s.callerCredentials(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	wrong := errWrongPassword.At("password")
	if !current.IsGuest {
		if password == nil || *password == "" {
			return uuid.Nil, fault.New(fault.InvalidCredentials, "Deleting an account needs its password.").At("password")
		}
		if err := s.verify(ctx, current, *password, wrong); err != nil {
			return uuid.Nil, err
		}
	}
	return caller.PlayerID, s.transact(ctx, func(tx *transaction) error {
		locked, err := tx.lockCaller(ctx, caller)
		if err != nil {
			return err
		}
		if locked.passwordHash != current.passwordHash {
			return wrong
		}
		_, err = tx.Exec(ctx, `
			UPDATE players SET username = NULL, username_key = NULL, password_hash = NULL, review_at = NULL,
				display_name = $2, deleted_at = $3
			WHERE id = $1`, locked.ID, deletedName, tx.now)
		if err != nil {
			return fmt.Errorf("blank a player: %w", err)
		}
		return tx.endSessions(ctx, locked.ID, uuid.Nil)
	})
}
