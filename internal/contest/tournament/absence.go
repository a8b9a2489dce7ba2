package tournament

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// isDone returns the SQL condition that the tournament t has an open round which waits for nobody at
// a time. Somebody must have finished it, or a classroom that lost its network would lose the round too.
//
// A player who has begun is away only once they have left the site, since a client may stop watching the
// tournament while it shows their game.
func isDone(now string) string {
	return `EXISTS (
		SELECT FROM tournament_rounds r
		WHERE r.tournament_id = t.id AND NOT r.is_closed AND r.opens_at <= ` + now + `
			AND (SELECT finished > 0 FROM ` + challenge.ProgressOf("r.challenge_id") + ` progress)
			AND NOT EXISTS (
				SELECT FROM entrants e, LATERAL (SELECT ` + challenge.HasEnded("e.player_id", "r.challenge_id") + ` AS has_ended OFFSET 0) attempt
				WHERE e.tournament_id = t.id AND e.state = 'IN' AND has_ended IS NOT TRUE AND NOT (` + presence.CouldReconnect + ` AND EXISTS (
					SELECT FROM ` + presence.Gone + ` d WHERE d.player_id = e.player_id AND d.left_at > e.joined_at
						AND (d.place_id = ` + presence.WholeSite + ` OR d.place_id = t.id AND has_ended IS NULL) OFFSET 0))
				OFFSET 0)
		OFFSET 0)`
}

// AddAwaited adds, to the places where each of some players is awaited, their unfinished tournaments.
func (s *Service) AddAwaited(ctx context.Context, playerIDs []uuid.UUID, places map[uuid.UUID][]uuid.UUID) error {
	_, err := postgres.LookUp(ctx, s.db, func(row pgx.CollectableRow) (id uuid.UUID, err error) {
		var playerID uuid.UUID
		err = row.Scan(&playerID, &id)
		places[playerID] = append(places[playerID], id)
		return id, err
	}, `
		SELECT player_id, tournament_id FROM entrants e
		WHERE player_id = any($1) AND tournament_id >= `+oldestUnfinished+` AND state = 'IN' AND `+isUnfinished, playerIDs)
	if err != nil {
		return fmt.Errorf("read who is awaited in tournaments: %w", err)
	}
	return nil
}

// oldestUnfinished is SQL for the lowest id of a tournament that is not over. It lets an index skip a player's earlier ones.
const oldestUnfinished = `(SELECT id FROM (SELECT id FROM tournaments WHERE due_at IS NOT NULL OFFSET 0) unfinished ORDER BY id LIMIT 1)`

// isUnfinished is the SQL condition that the tournament of the entrant e is not over.
const isUnfinished = `(SELECT due_at IS NOT NULL FROM tournaments WHERE id = e.tournament_id)`
