package group

import (
	"context"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Group is a group as one of its members sees it. Nobody else is ever given one.
type Group struct {
	ID   uuid.UUID
	Name string
	// JoinCode is nil unless Me leads the group.
	JoinCode *string
	Me       *Membership
}

// IsNode marks a group as the schema's Node.
func (*Group) IsNode() {}

// IsLeader is the schema's field of the same name.
func (g *Group) IsLeader() bool { return g.Me.IsLeader }

// Membership is the schema's GroupMember.
type Membership struct {
	GroupID  uuid.UUID
	Player   *account.Player
	Name     string
	IsLeader bool
	JoinedAt time.Time

	sortKey []byte
}

// ID is the schema's field of the same name.
func (m *Membership) ID() string { return m.GroupID.String() + ":" + m.Player.ID.String() }

// IsManaged is the schema's field of the same name.
func (m *Membership) IsManaged() bool { return m.Player.IsManaged }

const (
	memberColumns = `m.group_id, m.name, m.is_leader, m.joined_at, m.sort_key, ` + account.PlayerColumns
	groupColumns  = memberColumns + `, g.name, CASE WHEN m.is_leader THEN g.join_code END`
	// withPlayer joins the player p to a membership m. It leaves out a deleted player, whose memberships are about to go.
	withPlayer = ` CROSS JOIN LATERAL (SELECT * FROM players WHERE id = m.player_id AND deleted_at IS NULL OFFSET 0) p`
	withGroup  = withPlayer + ` CROSS JOIN LATERAL (SELECT * FROM groups WHERE id = m.group_id OFFSET 0) g`
)

func (m *Membership) targets() []any {
	m.Player = new(account.Player)
	return append([]any{&m.GroupID, &m.Name, &m.IsLeader, &m.JoinedAt, &m.sortKey}, m.Player.Targets()...)
}

func scanMember(row pgx.CollectableRow) (*Membership, error) {
	var m Membership
	return &m, row.Scan(m.targets()...)
}

// ReadMembers returns a group's members that meet an SQL condition on the membership m and its player p, by
// name. In the condition $1 is the group, and the further arguments follow. It checks no caller.
func ReadMembers(ctx context.Context, q postgres.Querier, groupID uuid.UUID, condition string, args ...any) ([]*Membership, error) {
	members, err := postgres.LookUp(ctx, q, scanMember, `SELECT `+memberColumns+` FROM memberships m`+withPlayer+`
		WHERE m.group_id = $1 AND (`+condition+`) ORDER BY m.sort_key, m.player_id`, append([]any{groupID}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read a group's members: %w", err)
	}
	return members, nil
}

// readMember refuses a player who is not in the group.
func readMember(ctx context.Context, q postgres.Querier, groupID, playerID uuid.UUID) (*Membership, error) {
	members, err := ReadMembers(ctx, q, groupID, `m.player_id = $2`, playerID)
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, fault.NoSuchMember().At("playerId")
	}
	return members[0], nil
}

func readGroups(ctx context.Context, q postgres.Querier, from string, args ...any) ([]Group, error) {
	groups, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (Group, error) {
		g := Group{Me: new(Membership)}
		err := row.Scan(append(g.Me.targets(), &g.Name, &g.JoinCode)...)
		g.ID = g.Me.GroupID
		return g, err
	}, `SELECT `+groupColumns+` FROM `+from, args...)
	if err != nil {
		return nil, fmt.Errorf("read groups: %w", err)
	}
	return groups, nil
}

// readGroup refuses a player who is not in the group.
func readGroup(ctx context.Context, q postgres.Querier, key Key) (*Group, error) {
	groups, err := readGroups(ctx, q, `memberships m`+withGroup+` WHERE m.group_id = $1 AND m.player_id = $2`, key.GroupID, key.PlayerID)
	if err != nil {
		return nil, err
	}
	if len(groups) == 0 {
		return nil, fault.NoSuchGroup()
	}
	return &groups[0], nil
}

// Groups returns each key's group as its player sees it. It leaves out the keys of strangers.
func (s *Service) Groups(ctx context.Context, keys []Key) (map[Key]*Group, error) {
	groupIDs, playerIDs := split(keys)
	groups, err := readGroups(ctx, s.db, wantedMemberships+withGroup, groupIDs, playerIDs)
	found := make(map[Key]*Group, len(groups))
	for _, g := range groups {
		found[Key{g.ID, g.Me.Player.ID}] = &g
	}
	return found, err
}

// Find returns a group that the caller is in, or nil.
func (s *Service) Find(ctx context.Context, id uuid.UUID) (*Group, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil || viewer == uuid.Nil {
		return nil, err
	}
	key := Key{id, viewer}
	found, err := s.Groups(ctx, []Key{key})
	return found[key], err
}

// Of returns an account's groups, the latest joined first. Concurrent calls share a query.
func (s *Service) Of(ctx context.Context, owner *account.Account) ([]Group, error) {
	return s.ofPlayer.Do(ctx, owner.ID)
}

func (s *Service) readGroupsOf(ctx context.Context, playerIDs []uuid.UUID) (map[uuid.UUID][]Group, error) {
	groups, err := readGroups(ctx, s.db, `memberships m`+withGroup+` WHERE m.player_id = any($1) ORDER BY m.joined_at DESC, m.group_id DESC`, playerIDs)
	byPlayer := map[uuid.UUID][]Group{}
	for _, g := range groups {
		byPlayer[g.Me.Player.ID] = append(byPlayer[g.Me.Player.ID], g)
	}
	return byPlayer, err
}

// MemberPage is the schema's GroupMemberConnection.
type MemberPage struct {
	*page.Page[*Membership]
	TotalCount int
}

// Members returns a page of a group's members, by name.
//
// A cursor has its member's id, and the first bytes of their sort key. If that member has since left, or has
// a name that begins differently, the page starts at those bytes. It may then repeat a member, but skips none.
func (s *Service) Members(ctx context.Context, g *Group, first int, after *string) (*MemberPage, error) {
	request, err := page.Members.Parse(first, after)
	if err != nil {
		return nil, err
	}
	start, afterID := []byte{}, uuid.Nil
	if request.After != nil {
		start, afterID = binary.BigEndian.AppendUint64(nil, uint64(request.After.Value)), request.After.ID
	}
	var members []*Membership
	var found MemberPage
	var batch pgx.Batch
	batch.Queue(postgres.PreferIndexes)
	batch.Queue(`SELECT count(*) FROM memberships WHERE group_id = $1`, g.ID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&found.TotalCount) })
	batch.Queue(`
		WITH last AS (
			SELECT sort_key, player_id FROM memberships WHERE group_id = $1 AND player_id = $3 AND substring(sort_key FOR 8) = $2
		)
		SELECT `+memberColumns+` FROM memberships m`+withPlayer+`
		WHERE m.group_id = $1 AND (m.sort_key, m.player_id) > (coalesce((SELECT sort_key FROM last), $2), coalesce((SELECT player_id FROM last), $5))
		ORDER BY m.sort_key, m.player_id LIMIT $4`, g.ID, start, afterID, request.Limit(), uuid.Nil).Query(func(rows pgx.Rows) (err error) {
		members, err = pgx.CollectRows(rows, scanMember)
		return err
	})
	if err := s.db.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, fmt.Errorf("read a page of members: %w", err)
	}
	found.Page = page.Of(request, members, func(m *Membership) page.Key {
		return page.Key{Value: int64(binary.BigEndian.Uint64(m.sortKey)), ID: m.Player.ID}
	})
	return &found, nil
}
