package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// InGroups returns what a change to a group does to its tournaments.
func InGroups() group.Dependent {
	return group.Dependent{Join: rejoinGroup, Leave: leaveGroup, Change: showMemberAgain, Delete: deleteWithGroup}
}

// These are SQL conditions on a tournament t of the group $1, and the players $2.
const (
	// concernsMembers holds if it shows one of them, or may yet need a host.
	concernsMembers = `group_id = $1 AND (due_at IS NOT NULL OR (SELECT true FROM entrants WHERE tournament_id = t.id AND player_id = any($2) LIMIT 1))`
	// lostMembers holds if one of them left it only by leaving the group.
	lostMembers = `group_id = $1 AND (SELECT true FROM entrants WHERE tournament_id = t.id AND ` + leftWithGroup + ` LIMIT 1)`
)

// leftWithGroup is the SQL condition for the rows of entrants that lostMembers looks for.
const leftWithGroup = `player_id = any($2) AND state = 'LEFT' AND left_with_group`

func showMemberAgain(ctx context.Context, tx pgx.Tx, groupID, playerID uuid.UUID, _ time.Time) error {
	if _, err := postgres.LookUp(ctx, tx, pgx.RowTo[uuid.UUID], touch(concernsMembers, "")+` RETURNING id`, groupID, []uuid.UUID{playerID}); err != nil {
		return fmt.Errorf("show a member again in tournaments: %w", err)
	}
	return nil
}

func leaveGroup(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, playerIDs []uuid.UUID, _ time.Time) error {
	return changeEntrants(ctx, tx, concernsMembers, groupID, playerIDs, func(writes *pgx.Batch, id uuid.UUID) {
		queueExit(writes, id, left, true, playerIDs...)
	})
}

// rejoinGroup gives members who return the places that they lost by leaving, so a leader can undo a wrong move.
func rejoinGroup(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, playerIDs []uuid.UUID, _ time.Time) error {
	return changeEntrants(ctx, tx, lostMembers, groupID, playerIDs, func(writes *pgx.Batch, id uuid.UUID) {
		writes.Queue(`UPDATE entrants SET state = `+inUnlessBanned+`, left_with_group = false WHERE tournament_id = $1 AND `+leftWithGroup, id, playerIDs)
		queueReview(writes, id, playerIDs...)
		writes.Queue(rescoreForReturned(`id = $1`), id)
	})
}

// changeEntrants locks the tournaments that meet one of the conditions above, and sends the writes for each.
func changeEntrants(ctx context.Context, tx pgx.Tx, condition string, groupID uuid.UUID, playerIDs []uuid.UUID, queue func(*pgx.Batch, uuid.UUID)) error {
	ids, err := postgres.LookUp(ctx, tx, pgx.RowTo[uuid.UUID], touch(condition, rescoreIfUnfinished)+` RETURNING id`, groupID, playerIDs)
	if len(ids) > 0 {
		var writes pgx.Batch
		writes.Queue(postgres.PreferIndexes)
		for _, id := range ids {
			queue(&writes, id)
		}
		err = tx.SendBatch(ctx, &writes).Close()
	}
	if err != nil {
		return fmt.Errorf("change members' places in tournaments: %w", err)
	}
	return nil
}

// deleteWithGroup closes any open round, whose games then expire like those of any challenge.
func deleteWithGroup(ctx context.Context, tx pgx.Tx, groupID uuid.UUID, now time.Time) error {
	if _, err := tx.Exec(ctx, touch(`group_id = $1`, ""), groupID); err != nil {
		return fmt.Errorf("lock a group's tournaments: %w", err)
	}
	open, err := postgres.LookUp(ctx, tx, pgx.RowTo[uuid.UUID], `
		SELECT r.challenge_id FROM tournaments t JOIN tournament_rounds r ON r.tournament_id = t.id
		WHERE t.group_id = $1 AND t.status = 'ROUND' AND (SELECT closes_at > $2 FROM challenges WHERE id = r.challenge_id)`, groupID, now)
	for i := 0; i < len(open) && err == nil; i++ {
		err = challenge.MoveClosing(ctx, tx, open[i], now)
	}
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM tournaments WHERE group_id = $1`, groupID)
	}
	if err != nil {
		return fmt.Errorf("delete a group's tournaments: %w", err)
	}
	return nil
}
