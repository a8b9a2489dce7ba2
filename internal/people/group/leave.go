package group

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/joincode"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Fate is the schema's ManagedFate.
type Fate string

// The schema describes each fate.
const (
	Release Fate = "RELEASE"
	Erase   Fate = "ERASE"
)

// deleteFor is how long a call goes on deleting the accounts that it closed. A chore deletes the rest.
const deleteFor = 2 * time.Second

// Remove takes a member out of a group, for one of its leaders or for that member. fate may be nil.
func (s *Service) Remove(ctx context.Context, groupID, playerID uuid.UUID, fate *Fate) error {
	_, err := asCaller(ctx, s, func(c *change) (struct{}, error) {
		if playerID == c.callerID {
			return struct{}{}, c.leave(ctx, groupID)
		}
		return struct{}{}, c.dismiss(ctx, groupID, playerID, fate)
	})
	return err
}

// leave takes the caller out of a group, if they are in it.
func (c *change) leave(ctx context.Context, groupID uuid.UUID) error {
	if _, err := c.lockOrdinary(ctx, c.callerID); err != nil {
		return err
	}
	if locked, err := lockGroups(ctx, c, hasPlayer+` AND id = $2`, c.callerID, groupID); len(locked) == 0 {
		return err
	}
	if err := checkNotLastLeader(ctx, c, c.callerID, groupID); err != nil {
		return err
	}
	return c.remove(ctx, groupID, c.callerID)
}

// dismiss takes another player out of a group that the caller leads, if they are in it.
func (c *change) dismiss(ctx context.Context, groupID, playerID uuid.UUID, fate *Fate) error {
	if err := c.lockAs(ctx, groupID, Leader); err != nil {
		return err
	}
	if role, err := roleOf(ctx, c, groupID, playerID); role == Stranger {
		return err
	}
	// Someone who joined by the code could otherwise come back with it, if need be as a new guest.
	if _, err := c.Exec(ctx, `UPDATE groups SET join_code = $3 WHERE id = $1 AND join_code IS NOT NULL AND NOT `+account.IsManaged("$2"),
		groupID, playerID, joincode.New(codeLength)); err != nil {
		return fmt.Errorf("replace a group's code: %w", err)
	}
	if err := c.settle(ctx, groupID, fate, `m.player_id = $2`, playerID); err != nil {
		return err
	}
	return c.remove(ctx, groupID, playerID)
}

// Delete deletes a group that the caller leads. fate may be nil.
func (s *Service) Delete(ctx context.Context, groupID uuid.UUID, fate *Fate) error {
	_, err := asLeader(ctx, s, groupID, func(c *change) (struct{}, error) {
		if err := c.settle(ctx, groupID, fate, `true`); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, c.drop(ctx, groupID)
	})
	return err
}

// settle gives a fate to the managed accounts that are about to leave their last group. The condition
// says who leaves the locked group, as in ReadMembers.
func (c *change) settle(ctx context.Context, groupID uuid.UUID, fate *Fate, condition string, args ...any) error {
	leaving, err := c.lockManaged(ctx, groupID, condition, args...)
	if len(leaving) == 0 {
		return err
	}
	ids, err := postgres.LookUp(ctx, c, pgx.RowTo[uuid.UUID], `
		SELECT id FROM unnest($2::uuid[]) leaving (id)
		WHERE NOT EXISTS (SELECT FROM memberships WHERE player_id = leaving.id AND group_id <> $1 OFFSET 0)`, groupID, idsOf(leaving))
	switch {
	case err != nil:
		return fmt.Errorf("look for members' other groups: %w", err)
	case len(ids) == 0:
		return nil
	case fate == nil:
		return fault.FateNeeded(len(ids)).At("fate")
	case *fate == Release:
		return c.Release(ctx, ids)
	}
	// Deleting a thousand accounts would take too long for one transaction. Closing them takes three statements.
	if _, err := c.Exec(ctx, `INSERT INTO closed_accounts SELECT unnest($1::uuid[])`, ids); err != nil {
		return fmt.Errorf("close managed accounts: %w", err)
	}
	c.closed = ids
	return c.Close(ctx, ids)
}

// deleteSoon deletes as many closed accounts as a call has time for.
func (s *Service) deleteSoon(ctx context.Context, ids []uuid.UUID) {
	began := time.Now()
	for i := 0; i < len(ids) && time.Since(began) < deleteFor; i++ {
		if err := s.deleteAccount(ctx, ids[i]); err != nil {
			s.logger.WarnContext(ctx, "closed accounts will be deleted later", "error", err)
			return
		}
	}
}

func (s *Service) deleteAccount(ctx context.Context, id uuid.UUID) error {
	if err := s.eraser.Delete(ctx, id); err != nil {
		return err
	}
	_, err := s.db.Exec(ctx, `DELETE FROM closed_accounts WHERE player_id = $1`, id)
	return err
}

// closedAccounts come in a random order, so that one whose deletion keeps failing cannot block the rest.
func (s *Service) closedAccounts(ctx context.Context) ([]uuid.UUID, error) {
	rows, _ := s.db.Query(ctx, `SELECT player_id FROM closed_accounts ORDER BY random() LIMIT $1`, MaxMembers)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("list closed accounts: %w", err)
	}
	return ids, nil
}

func (s *Service) hasClosed(ctx context.Context) (bool, error) {
	ids, err := s.closedAccounts(ctx)
	return len(ids) > 0, err
}

// deleteClosed deletes the closed accounts that their leader's call did not get to.
func (s *Service) deleteClosed(ctx context.Context) error {
	ids, err := s.closedAccounts(ctx)
	for i := 0; i < len(ids) && ctx.Err() == nil; i++ {
		err = errors.Join(err, s.deleteAccount(ctx, ids[i]))
	}
	return err
}
