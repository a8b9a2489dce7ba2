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

// This file has what other features ask about groups. The functions that return SQL take SQL expressions.

// Key names one player's membership of one group.
type Key struct{ GroupID, PlayerID uuid.UUID }

// Role is what a player is to a group. A higher role includes the lower ones.
type Role int

// Everyone is a Stranger to a group that does not exist.
const (
	Stranger Role = iota
	Member
	Leader
)

func fromMembership(groupID, playerID string) string {
	return ` FROM memberships asked WHERE asked.group_id = ` + groupID + ` AND asked.player_id = ` + playerID
}

// Has returns the SQL condition that a player is a member or a leader of a group.
func Has(groupID, playerID string) string {
	return `EXISTS (SELECT` + fromMembership(groupID, playerID) + `)`
}

// Leads returns the SQL condition that a player leads a group.
func Leads(groupID, playerID string) string {
	return `EXISTS (SELECT` + fromMembership(groupID, playerID) + ` AND asked.is_leader)`
}

// NameIn returns SQL for a player's name in a group, or NULL. Show it only to that group's members.
func NameIn(groupID, playerID string) string {
	return `(SELECT asked.name` + fromMembership(groupID, playerID) + `)`
}

func roleIn(groupID, playerID string) string {
	return `coalesce((SELECT 1 + asked.is_leader::integer` + fromMembership(groupID, playerID) + `), 0)`
}

// Share returns the SQL condition that two players are in some group together.
func Share(a, b string) string {
	return `EXISTS (SELECT FROM memberships mine WHERE mine.player_id = ` + a + ` AND ` + Has("mine.group_id", b) + ` OFFSET 0)`
}

// MayMeet returns the SQL condition that two people may chat, play or invite each other. It is false if
// either is a managed account and they share no group. It is not meant for bots.
func MayMeet(a, b string) string {
	return `(NOT (` + account.IsManaged(a) + ` OR ` + account.IsManaged(b) + `) OR ` + Share(a, b) + `)`
}

// AreStrangers returns the SQL condition that the people in two rows may not meet. The rows have the columns id and is_managed,
// so that a query about many pairs looks up each account once.
func AreStrangers(a, b string) string {
	return `CASE WHEN ` + a + `.id <> ` + b + `.id AND (` + a + `.is_managed OR ` + b + `.is_managed)
		THEN NOT ` + Share(a+".id", b+".id") + ` END`
}

// FirstStranger returns an SQL query on $1, some people in order, and $2, those among them who are new. It selects the first
// new one who may not meet someone before them, and whether that new one is a managed account. It selects no row if all is well.
func FirstStranger() string {
	return `
		WITH person AS MATERIALIZED (
			SELECT id, n, ` + account.IsManaged("listed.id") + ` AS is_managed FROM unnest($1::uuid[]) WITH ORDINALITY listed (id, n)
		)
		SELECT id, is_managed FROM person newcomer WHERE id = any($2) AND EXISTS (
			SELECT FROM person earlier WHERE earlier.n < newcomer.n AND ` + AreStrangers("newcomer", "earlier") + `)
		ORDER BY n LIMIT 1`
}

// CheckMeeting refuses a caller who may not meet one of some other players. It ignores bots. An ordinary
// caller is told that there is no such player, and so does not learn that an account is a child's.
func CheckMeeting(ctx context.Context, q postgres.Querier, callerID uuid.UUID, otherIDs ...uuid.UUID) error {
	isManaged, err := postgres.LookUp(ctx, q, pgx.RowTo[bool], `
		SELECT `+account.IsManaged("$1")+` FROM players other
		WHERE other.id = any($2) AND other.id <> $1 AND NOT other.is_bot AND other.deleted_at IS NULL
			AND NOT `+MayMeet("$1", "other.id")+` LIMIT 1`, callerID, otherIDs)
	switch {
	case err != nil:
		return fmt.Errorf("look for strangers: %w", err)
	case len(isManaged) == 0:
		return nil
	case isManaged[0]:
		return fault.OutsideYourGroups()
	}
	return fault.UnknownPlayer().At("playerId")
}

// roleOf returns a player's role in a group.
func roleOf(ctx context.Context, q postgres.Querier, groupID, playerID uuid.UUID) (role Role, err error) {
	if err := q.QueryRow(ctx, `SELECT `+roleIn("$1", "$2"), groupID, playerID).Scan(&role); err != nil {
		return Stranger, fmt.Errorf("read a role in a group: %w", err)
	}
	return role, nil
}

// RequireMember refuses a stranger as if the group did not exist. If q is a transaction, nobody leaves the
// group or deletes it until the commit. So a Dependent sees whatever that transaction stores.
func RequireMember(ctx context.Context, q postgres.Querier, groupID, playerID uuid.UUID) error {
	return require(ctx, q, Key{groupID, playerID}, Member, `FOR SHARE`)
}

// RequireLeader is RequireMember that also refuses a member who does not lead.
func RequireLeader(ctx context.Context, q postgres.Querier, groupID, playerID uuid.UUID) error {
	return require(ctx, q, Key{groupID, playerID}, Leader, `FOR SHARE`)
}

// require locks a group, unless the player is a stranger, and checks their role.
func require(ctx context.Context, q postgres.Querier, key Key, least Role, lock string) error {
	var role Role
	var batch pgx.Batch
	batch.Queue(`SELECT FROM groups WHERE id = $1 AND `+Has("$1", "$2")+` `+lock, key.GroupID, key.PlayerID)
	// A separate statement sees what changed during the wait for the lock.
	batch.Queue(`SELECT `+roleIn("$1", "$2"), key.GroupID, key.PlayerID).QueryRow(func(row pgx.Row) error { return row.Scan(&role) })
	if err := q.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("lock a group: %w", err)
	}
	return role.check(least)
}

func (r Role) check(least Role) error {
	switch {
	case r == Stranger:
		return fault.NoSuchGroup()
	case r < least:
		return fault.NotLeader()
	}
	return nil
}

// Names returns the names of those among some memberships that exist. It checks no caller.
func Names(ctx context.Context, q postgres.Querier, keys []Key) (map[Key]string, error) {
	names := make(map[Key]string, len(keys))
	groupIDs, playerIDs := split(keys)
	_, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (key Key, err error) {
		var name string
		err = row.Scan(&key.GroupID, &key.PlayerID, &name)
		names[key] = name
		return key, err
	}, `SELECT m.group_id, m.player_id, m.name FROM `+wantedMemberships, groupIDs, playerIDs)
	if err != nil {
		return nil, fmt.Errorf("read members' names: %w", err)
	}
	return names, nil
}

// wantedMemberships has, under the alias m, the memberships whose keys split gave as $1 and $2.
const wantedMemberships = `unnest($1::uuid[], $2::uuid[]) wanted (group_id, player_id) CROSS JOIN LATERAL (
	SELECT * FROM memberships WHERE group_id = wanted.group_id AND player_id = wanted.player_id OFFSET 0) m`

func split(keys []Key) (groupIDs, playerIDs []uuid.UUID) {
	for _, key := range keys {
		groupIDs, playerIDs = append(groupIDs, key.GroupID), append(playerIDs, key.PlayerID)
	}
	return groupIDs, playerIDs
}

// QueueNews adds to a batch the raising of the version of every member's account.
func QueueNews(batch *pgx.Batch, groupID uuid.UUID) {
	account.QueueNews(batch, `SELECT player_id FROM memberships WHERE group_id = $1`, groupID)
}
