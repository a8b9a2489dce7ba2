package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// A win or a score earns basePoints, and up to as many again for the attempts that it beat.
const basePoints = 500

// pointsOf returns the points of each player among a round's results, which come best first.
func pointsOf(results []challenge.Result) map[uuid.UUID]int {
	points, others := make(map[uuid.UUID]int, len(results)), len(results)-1
	for first := 0; first < len(results) && results[first].IsSolved; {
		end := first + 1
		for end < len(results) && results[end].Order == results[first].Order {
			end++
		}
		bonus := basePoints
		if halves := 2*(len(results)-end) + end - first - 1; others > 0 {
			bonus = (basePoints*halves + others) / (2 * others)
		}
		for ; first < end; first++ {
			points[results[first].PlayerID] = basePoints + bonus
		}
	}
	return points
}

// score works out every entrant's points from the attempts, and queues the writes of those that have
// changed. The tournament still needs scoring if a closed round has a game in play.
func (t *Tournament) score(ctx context.Context, tx pgx.Tx, writes *pgx.Batch) error {
	t.needsScoring = false
	t.rosterVersion++
	var byRound []map[uuid.UUID]int
	for _, r := range t.Rounds {
		if r.isUnplayed() {
			break
		}
		var points map[uuid.UUID]int
		if r.IsClosed {
			results, inPlay, err := challenge.Results(ctx, tx, *r.ChallengeID)
			if err != nil {
				return err
			}
			r.Started, r.Finished, t.needsScoring = len(results)+inPlay, len(results), t.needsScoring || inPlay > 0
			if !r.IsSpoiled {
				points = pointsOf(results)
			}
		}
		byRound = append(byRound, points)
	}

	var playerIDs []uuid.UUID
	var totals, allPoints []int
	if _, err := postgres.LookUp(ctx, tx, func(row pgx.CollectableRow) (playerID uuid.UUID, err error) {
		var stored []int
		err = row.Scan(&playerID, &stored)
		due, total := make([]int, len(byRound)), 0
		for i, points := range byRound {
			due[i], total = points[playerID], total+points[playerID]
		}
		if !slices.Equal(due, stored) {
			playerIDs, totals, allPoints = append(playerIDs, playerID), append(totals, total), append(allPoints, due...)
		}
		return playerID, err
	}, `SELECT player_id, round_points FROM entrants WHERE tournament_id = $1`, t.ID); err != nil {
		return fmt.Errorf("read a tournament's points: %w", err)
	}
	// Joining on ctid keeps it a look-up for each player.
	writes.Queue(`
		UPDATE entrants SET points = u.points, round_points = ($4::integer[])[(u.n - 1) * $5::integer + 1 : u.n * $5::integer]
		FROM unnest($2::uuid[], $3::integer[]) WITH ORDINALITY u (player_id, points, n)
		WHERE entrants.ctid = (SELECT ctid FROM entrants WHERE tournament_id = $1 AND player_id = u.player_id)`,
		t.ID, playerIDs, totals, allPoints, len(byRound))
	writes.Queue(`UPDATE entrants SET is_unscored = NOT is_unscored WHERE tournament_id = $1 AND is_unscored = (state = 'IN')`, t.ID)
	return nil
}

// rescoreForReturned is a statement on the locked tournaments t that meet an SQL condition. It has those scored again
// in which someone is back who was out at the last scoring. A finished tournament would otherwise leave them at 0.
func rescoreForReturned(condition string) string {
	return `UPDATE tournaments t SET needs_scoring = true
		WHERE ` + condition + ` AND (SELECT true FROM entrants WHERE tournament_id = t.id AND state = 'IN' AND is_unscored LIMIT 1)`
}
