package challenge

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Homework is a link that belongs to a group. To anyone but its members, it does not exist. The
// functions here that return SQL take an SQL expression, and give a condition on a row c of challenges.

// mostDue is the longest list of what is due.
const mostDue = 20

// homeworkOf is the condition that c is a group's homework, and not a round of its tournaments.
func homeworkOf(groupID string) string {
	return `c.group_id = ` + groupID + ` AND c.origin = 'CHALLENGE'`
}

func isVisibleTo(playerID string) string {
	return `(c.group_id IS NULL OR ` + group.Has("c.group_id", playerID) + `)`
}

// wasShownTo is the condition that a player could see the puzzle of homework without playing it.
func wasShownTo(playerID string) string { return playerID + ` = any(c.shown_ids)` }

// hasResult is the condition that a player's attempt at c has ended, other than by an outage.
func hasResult(playerID string) string {
	return `(SELECT merit IS NOT NULL FROM attempts WHERE player_id = ` + playerID + ` AND challenge_id = c.id) IS TRUE`
}

func (c *Challenge) isHomework() bool { return c.GroupID != nil && c.Origin == result.Challenge }

// setHomework finishes a draft for its group, which the creator must lead. It queues the news for the members.
func setHomework(ctx context.Context, tx pgx.Tx, d *Draft, writes *pgx.Batch) error {
	if err := group.RequireLeader(ctx, tx, *d.GroupID, *d.CreatorID); err != nil {
		return err
	}
	leaders, err := group.ReadMembers(ctx, tx, *d.GroupID, `m.is_leader`)
	d.shownIDs = nil
	for _, leader := range leaders {
		d.shownIDs = append(d.shownIDs, leader.Player.ID)
	}
	group.QueueNews(writes, *d.GroupID)
	return err
}

// admitToHomework refuses anyone but a member who has not been shown the puzzle. Blocks do not apply, since
// a leader who wants to be rid of a member can remove them. Nobody's role changes before the commit.
func admitToHomework(ctx context.Context, tx pgx.Tx, c *Challenge, playerID uuid.UUID) error {
	if err := group.RequireMember(ctx, tx, *c.GroupID, playerID); fault.CodeOf(err) == fault.NotFound {
		return fault.NoSuchChallenge().At("challengeId")
	} else if err != nil {
		return err
	}
	wasShown, err := postgres.Holds(ctx, tx, `SELECT `+wasShownTo("$2")+` FROM challenges c WHERE id = $1`, c.ID, playerID)
	if wasShown {
		return fault.SetterCannotAttempt()
	}
	return err
}

// Due returns the open homework that an account has yet to finish, the soonest to close first.
func (s *Service) Due(ctx context.Context, owner *account.Account) ([]Link, error) {
	ids, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], `
		SELECT due.id FROM memberships m, LATERAL (
			SELECT id, closes_at FROM challenges c
			WHERE `+homeworkOf("m.group_id")+` AND closes_at > $2 AND kind = any($3) AND NOT `+wasShownTo("$1")+` AND NOT `+hasResult("$1")+`
			ORDER BY closes_at, id LIMIT $4) due
		WHERE m.player_id = $1 AND NOT m.is_leader ORDER BY due.closes_at, due.id LIMIT $4`, owner.ID, s.clock.Now(), s.kinds.Names(), mostDue)
	if err != nil {
		return nil, fmt.Errorf("list what is due: %w", err)
	}
	links, err := s.Links(ctx, ids)
	due := make([]Link, 0, len(links))
	for _, id := range ids {
		if links[id] != nil {
			due = append(due, *links[id])
		}
	}
	return due, err
}

// HomeworkOf pages through a group's homework, newest first.
func (s *Service) HomeworkOf(ctx context.Context, g *group.Group, first int, after *string) (*page.Page[*Link], error) {
	return s.pageOfLinks(ctx, first, after, `SELECT id FROM challenges c WHERE `+homeworkOf("$1")+` AND id < $2`, g.ID)
}

// NotStartedFor returns, by name, the members who could attempt homework, and are neither playing it nor have
// a result. It returns nil unless the viewer leads the group.
func (l *Link) NotStartedFor(ctx context.Context, viewer Part) ([]group.Membership, error) {
	if !l.isHomework() || !viewer.isLeader {
		return nil, nil
	}
	members, err := group.ReadMembers(ctx, l.service.db, *l.GroupID, `
		NOT m.is_leader AND (SELECT NOT `+wasShownTo("m.player_id")+` FROM challenges c WHERE id = $2)
		AND (SELECT merit IS NOT NULL OR status = 'ACTIVE' FROM attempts WHERE player_id = m.player_id AND challenge_id = $2) IS NOT TRUE`, l.ID)
	listed := make([]group.Membership, len(members))
	for i, m := range members {
		listed[i] = *m
	}
	return listed, err
}
