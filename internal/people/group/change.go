package group

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// change is one transaction on groups. It remembers what must follow its commit.
type change struct {
	*account.Management
	dependents []Dependent
	// callerID is uuid.Nil for the operator, and in a step of a deletion or a merge.
	callerID uuid.UUID

	// left has the groups that lost members, and closed the accounts to delete.
	left, closed []uuid.UUID
}

func (s *Service) transact(ctx context.Context, callerID uuid.UUID, work func(*change) error) error {
	var c change
	err := s.accounts.Manage(ctx, func(tx *account.Management) error {
		c = change{Management: tx, dependents: s.dependents, callerID: callerID}
		return work(&c)
	})
	if err != nil {
		return err
	}
	for _, id := range c.left {
		s.departures.Notify(id)
	}
	s.deleteSoon(ctx, c.closed)
	return nil
}

// asCaller runs a change for the calling player.
func asCaller[T any](ctx context.Context, s *Service, work func(*change) (T, error)) (result T, err error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return result, err
	}
	err = s.transact(ctx, caller.PlayerID, func(c *change) (err error) {
		result, err = work(c)
		return err
	})
	return result, err
}

// asLeader is asCaller with a group locked that the caller must lead.
func asLeader[T any](ctx context.Context, s *Service, groupID uuid.UUID, work func(*change) (T, error)) (T, error) {
	return asCaller(ctx, s, func(c *change) (none T, err error) {
		if err := c.lockAs(ctx, groupID, Leader); err != nil {
			return none, err
		}
		return work(c)
	})
}

// leaderOf returns the caller's id if they lead a group. It takes no lock, and is for a check before costly work.
func (s *Service) leaderOf(ctx context.Context, groupID uuid.UUID) (uuid.UUID, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	role, err := roleOf(ctx, s.db, groupID, caller.PlayerID)
	if err != nil {
		return uuid.Nil, err
	}
	return caller.PlayerID, role.check(Leader)
}

// lockAs locks a group in which the caller must have a role.
func (c *change) lockAs(ctx context.Context, groupID uuid.UUID, least Role) error {
	return require(ctx, c, Key{groupID, c.callerID}, least, `FOR NO KEY UPDATE`)
}

// lockGroups locks the groups that meet an SQL condition, and returns their ids.
func lockGroups(ctx context.Context, q postgres.Querier, condition string, args ...any) ([]uuid.UUID, error) {
	ids, err := postgres.LookUp(ctx, q, pgx.RowTo[uuid.UUID], `SELECT id FROM groups WHERE `+condition+` ORDER BY id FOR NO KEY UPDATE`, args...)
	if err != nil {
		return nil, fmt.Errorf("lock groups: %w", err)
	}
	return ids, nil
}

// hasPlayer is the condition for lockGroups that the player $1 is in a group.
const hasPlayer = `id = any(ARRAY(SELECT group_id FROM memberships WHERE player_id = $1))`

// lockPlayers makes the changes to some players' memberships take turns, with each other and with their deletion.
func (c *change) lockPlayers(ctx context.Context, ids ...uuid.UUID) error {
	var batch pgx.Batch
	account.QueueLock(&batch, ids)
	if err := c.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("lock members: %w", err)
	}
	return nil
}

// lockOrdinary locks a player who is about to enter a group by themselves, which a managed account cannot.
func (c *change) lockOrdinary(ctx context.Context, id uuid.UUID) (*account.Player, error) {
	if err := c.lockPlayers(ctx, id); err != nil {
		return nil, err
	}
	players, err := account.Players(ctx, c, []uuid.UUID{id})
	switch player := players[id]; {
	case err != nil:
		return nil, err
	case player == nil || player.IsDeleted:
		return nil, fault.SessionEnded()
	case player.IsManaged:
		return nil, fault.ManagedAccount()
	default:
		return player, nil
	}
}

// lockManaged locks and returns those of a locked group's managed members that meet a condition, as in ReadMembers.
// None of them can be released by another group, or deleted, before the commit.
func (c *change) lockManaged(ctx context.Context, groupID uuid.UUID, condition string, args ...any) ([]*Membership, error) {
	condition = `p.is_managed AND (` + condition + `)`
	members, err := ReadMembers(ctx, c, groupID, condition, args...)
	if err != nil || len(members) == 0 {
		return nil, err
	}
	if err := c.lockPlayers(ctx, idsOf(members)...); err != nil {
		return nil, err
	}
	return ReadMembers(ctx, c, groupID, condition, args...)
}

// add puts locked players in a locked group, each under the name at the same index. Those who are in it stay as they are.
func (c *change) add(ctx context.Context, groupID uuid.UUID, ids []uuid.UUID, names []string) error {
	var members, mostGroups int
	var batch pgx.Batch
	batch.Queue(postgres.PreferIndexes)
	batch.Queue(`
		INSERT INTO memberships (group_id, joined_at, player_id, name, sort_key)
		SELECT $1, $2, * FROM unnest($3::uuid[], $4::text[], $5::bytea[]) ON CONFLICT DO NOTHING`,
		groupID, c.Now, ids, names, sortKeys(names...))
	batch.Queue(`
		SELECT (SELECT count(*) FROM memberships WHERE group_id = $1),
			(SELECT coalesce(max((SELECT count(*) FROM memberships WHERE player_id = added.id)), 0) FROM unnest($2::uuid[]) added (id))`,
		groupID, ids).QueryRow(func(row pgx.Row) error { return row.Scan(&members, &mostGroups) })
	switch err := c.SendBatch(ctx, &batch).Close(); {
	case err != nil:
		return fmt.Errorf("add members: %w", err)
	case members > MaxMembers:
		return fault.GroupFull(MaxMembers)
	case mostGroups > MaxGroups:
		return fault.TooManyGroups(MaxGroups)
	}
	for _, dependent := range c.dependents {
		if dependent.Join != nil {
			if err := dependent.Join(ctx, c.Tx, groupID, ids, c.Now); err != nil {
				return err
			}
		}
	}
	return nil
}

// announce tells the dependents that a member's name or role has changed.
func (c *change) announce(ctx context.Context, groupID, playerID uuid.UUID) error {
	for _, dependent := range c.dependents {
		if dependent.Change != nil {
			if err := dependent.Change(ctx, c.Tx, groupID, playerID, c.Now); err != nil {
				return err
			}
		}
	}
	return nil
}

// remove takes players out of a locked group.
func (c *change) remove(ctx context.Context, groupID uuid.UUID, ids ...uuid.UUID) error {
	for _, dependent := range c.dependents {
		if dependent.Leave != nil {
			if err := dependent.Leave(ctx, c.Tx, groupID, ids, c.Now); err != nil {
				return err
			}
		}
	}
	_, err := c.Exec(ctx, `
		WITH gone AS (DELETE FROM memberships WHERE group_id = $1 AND player_id = any($2))
		UPDATE groups SET departures = departures + 1 WHERE id = $1`, groupID, ids)
	if err != nil {
		return fmt.Errorf("remove members: %w", err)
	}
	c.left = append(c.left, groupID)
	return nil
}

// drop deletes a locked group.
func (c *change) drop(ctx context.Context, groupID uuid.UUID) error {
	for _, dependent := range c.dependents {
		if dependent.Delete != nil {
			if err := dependent.Delete(ctx, c.Tx, groupID, c.Now); err != nil {
				return err
			}
		}
	}
	if _, err := c.Exec(ctx, `DELETE FROM groups WHERE id = $1`, groupID); err != nil {
		return fmt.Errorf("delete a group: %w", err)
	}
	c.left = append(c.left, groupID)
	return nil
}

func idsOf(members []*Membership) []uuid.UUID {
	ids := make([]uuid.UUID, len(members))
	for i, m := range members {
		ids[i] = m.Player.ID
	}
	return ids
}
