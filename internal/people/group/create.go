package group

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/joincode"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
)

// codeLength gives 49 bits: too many for anyone to guess a code, or for two groups to get the same one.
const codeLength = 10

var errWrongCode = fault.NoSuchJoinCode().At("joinCode")

// Create makes a group that the caller leads, or returns the one that they made with the same clientID.
func (s *Service) Create(ctx context.Context, typedName string, clientID *string) (*Group, error) {
	return asCaller(ctx, s, func(c *change) (*Group, error) {
		creator, err := c.lockOrdinary(ctx, c.callerID)
		if err != nil {
			return nil, err
		}
		if creator.IsGuest {
			return nil, fault.CannotLead()
		}
		name, err := parseGroupName(typedName)
		if err != nil {
			return nil, err
		}
		if err := plaintext.CheckClientID(clientID); err != nil {
			return nil, err
		}
		earlier, err := readGroups(ctx, c, `memberships m`+withGroup+` WHERE m.player_id = $1 AND m.client_id = $2`, creator.ID, clientID)
		if err != nil {
			return nil, err
		}
		if len(earlier) > 0 {
			return &earlier[0], nil
		}
		if err := account.CheckUnmuted(ctx, c, creator.ID, c.Now); err != nil {
			return nil, err
		}
		key := Key{uuid.Must(uuid.NewV7()), creator.ID}
		if _, err := c.Exec(ctx, `INSERT INTO groups (id, name, created_at) VALUES ($1, $2, $3)`, key.GroupID, name, c.Now); err != nil {
			return nil, fmt.Errorf("create a group: %w", err)
		}
		if err := c.add(ctx, key.GroupID, []uuid.UUID{creator.ID}, []string{creator.DisplayName}); err != nil {
			return nil, err
		}
		_, err = c.Exec(ctx, `UPDATE memberships SET is_leader = true, client_id = $2 WHERE group_id = $1`, key.GroupID, clientID)
		if err != nil {
			return nil, fmt.Errorf("make a group's first leader: %w", err)
		}
		return readGroup(ctx, c, key)
	})
}

// Update renames a group, and gives it a new join code or none. What is nil stays as it is.
func (s *Service) Update(ctx context.Context, groupID uuid.UUID, typedName *string, hasJoinCode *bool) (*Group, error) {
	return asLeader(ctx, s, groupID, func(c *change) (*Group, error) {
		g, err := readGroup(ctx, c, Key{groupID, c.callerID})
		if err != nil {
			return nil, err
		}
		if typedName != nil {
			if g.Name, err = parseGroupName(*typedName); err != nil {
				return nil, err
			}
			if err := account.CheckUnmuted(ctx, c, c.callerID, c.Now); err != nil {
				return nil, err
			}
		}
		if hasJoinCode != nil {
			if g.JoinCode = nil; *hasJoinCode {
				g.JoinCode = new(joincode.New(codeLength))
			}
		}
		if _, err := c.Exec(ctx, `UPDATE groups SET name = $2, join_code = $3 WHERE id = $1`, groupID, g.Name, g.JoinCode); err != nil {
			return nil, fmt.Errorf("change a group: %w", err)
		}
		return g, nil
	})
}

// Join puts the caller in the group that has a code. A blank name stands for their display name.
func (s *Service) Join(ctx context.Context, typedCode string, typedName *string) (*Group, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	// This comes first, so that a managed account learns nothing about a code.
	if err := account.RefuseManaged(ctx, s.db, caller.PlayerID); err != nil {
		return nil, err
	}
	var chosenName string
	if typedName != nil && !plaintext.IsBlank(*typedName) {
		if chosenName, err = parseMemberName("name", *typedName); err != nil {
			return nil, err
		}
		if err := account.CheckUnmuted(ctx, s.db, caller.PlayerID, s.clock.Now()); err != nil {
			return nil, err
		}
	}
	code, err := s.judgeCode(ctx, typedCode)
	if err != nil {
		return nil, err
	}
	return asCaller(ctx, s, func(c *change) (*Group, error) {
		player, err := c.lockOrdinary(ctx, c.callerID)
		if err != nil {
			return nil, err
		}
		ids, err := lockGroups(ctx, c, `join_code = $1`, code)
		if err != nil {
			return nil, err
		}
		if len(ids) == 0 { // A leader has just replaced the code.
			return nil, errWrongCode
		}
		if err := c.add(ctx, ids[0], []uuid.UUID{player.ID}, []string{cmp.Or(chosenName, player.DisplayName)}); err != nil {
			return nil, err
		}
		return readGroup(ctx, c, Key{ids[0], player.ID})
	})
}

// judgeCode returns a group's code in its stored form. It refuses any other, and counts it against the caller.
func (s *Service) judgeCode(ctx context.Context, typed string) (string, error) {
	code, isRight := joincode.Parse(typed, codeLength)
	if code == "" {
		return "", fault.TextBlank("A join code").At("joinCode")
	}
	if isRight {
		if err := s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM groups WHERE join_code = $1)`, code).Scan(&isRight); err != nil {
			return "", fmt.Errorf("look for a join code: %w", err)
		}
	}
	return code, s.accounts.JudgeJoinCode(ctx, isRight, errWrongCode)
}
