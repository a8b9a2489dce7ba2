package refund

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/ranking/journal"
	"github.com/mastermind/mastermind/internal/ranking/rating"
)

const (
	// reviewChunk is how many races one transaction of a review reads.
	reviewChunk = 100
	// longestRace is more than any quick race takes, from the opening of its lobby to its finish.
	longestRace = 24 * time.Hour
)

// review stores the refunds for a cheater's finished races, and reports whether that was still to be done.
func (s *Service) review(ctx context.Context, playerID uuid.UUID) (wasDue bool, err error) {
	cheaters, err := readCheaters(ctx, s.config.DB, `player_id = $1 AND NOT is_reviewed`, playerID)
	if wasDue = len(cheaters) > 0; wasDue && err == nil {
		err = s.reviewRaces(ctx, playerID, cheaters)
	}
	if err != nil {
		return false, fmt.Errorf("review the races of player %s: %w", playerID, err)
	}
	return wasDue, nil
}

func (s *Service) reviewRaces(ctx context.Context, playerID uuid.UUID, cheaters map[uuid.UUID]cheater) error {
	db, caughtAt := s.config.DB, cheaters[playerID].caughtAt
	// Seats outlast their player's deletion, unlike placings. The order keeps two reviews from deadlocking.
	rows, _ := db.Query(ctx, `
		SELECT race_id FROM race_entries WHERE player_id = $1 AND race_created_at >= $2 AND (SELECT origin FROM races WHERE id = race_id) = $3
		ORDER BY race_id`, playerID, caughtAt.Add(-lookBack-longestRace), result.Quick)
	raceIDs, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(raceIDs, reviewChunk) {
		if err := db.Tx(ctx, func(tx pgx.Tx) error {
			var writes pgx.Batch
			if _, err := tx.Exec(ctx, postgres.PreferIndexes); err != nil {
				return err
			}
			past, err := s.config.Lookup(ctx, tx, nil, ids)
			if err != nil {
				return err
			}
			if err := queueRefunds(ctx, tx, past.Races, cheaters, &writes); err != nil {
				return err
			}
			return tx.SendBatch(ctx, &writes).Close()
		}); err != nil {
			return err
		}
	}
	_, err = db.Exec(ctx, `UPDATE cheaters SET is_reviewed = true WHERE player_id = $1 AND caught_at = $2`, playerID, caughtAt)
	return err
}

func compareIDs(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) }

// Fold implements journal.Projection. It pays nothing, because a fold must not wait for a player's row.
func (s *Service) Fold(ctx context.Context, tx pgx.Tx, ended journal.ResultSet, writes *pgx.Batch) error {
	var ids []uuid.UUID
	for _, race := range ended.Races {
		for _, placing := range race.Placings {
			if race.Origin.IsRated() {
				ids = append(ids, placing.PlayerID)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	cheaters, err := readCheaters(ctx, tx, `player_id = any($1)`, ids)
	if err != nil {
		return err
	}
	return queueRefunds(ctx, tx, ended.Races, cheaters, writes)
}

// Relist implements journal.Projection. Being off the boards changes no refund.
func (*Service) Relist(context.Context, pgx.Tx, uuid.UUID, journal.Eligibility, *pgx.Batch) error {
	return nil
}

// queueRefunds adds to a batch the refunds that are due for some races, unless they are stored already.
func queueRefunds(ctx context.Context, tx pgx.Tx, races map[uuid.UUID]result.Race, cheaters map[uuid.UUID]cheater, writes *pgx.Batch) error {
	for _, id := range slices.SortedFunc(maps.Keys(races), compareIDs) {
		race := races[id]
		for i, placing := range race.Placings {
			if c, hasCheated := cheaters[placing.PlayerID]; !hasCheated || !race.Origin.IsRated() || !c.covers(race.At) {
				continue
			}
			rivals, isKnown, err := rivalsOf(ctx, tx, race)
			if err != nil {
				return err
			}
			for j, loser := range race.Placings {
				if loser.RatingChange == nil {
					continue
				}
				points := rating.LostTo(rivals, j, i, *loser.RatingChange, isKnown[i])
				if points <= 0 {
					continue
				}
				races, err := racesSince(ctx, tx, race, loser.PlayerID, placing.PlayerID)
				if err != nil {
					return err
				}
				if points = rating.Remaining(points, races); points > 0 {
					writes.Queue(`
						INSERT INTO rating_refunds (player_id, race_id, cheater_entry, points, raced_at, kind)
						SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1 AND deleted_at IS NULL ON CONFLICT DO NOTHING`,
						loser.PlayerID, race.RaceID, i, points, race.At, race.Kind)
				}
			}
		}
	}
	return nil
}

// racesSince counts the races that have changed a loser's rating since one of them. It leaves out those that
// they lost to the cheater alone, which are given back too.
func racesSince(ctx context.Context, tx pgx.Tx, race result.Race, loserID, cheaterID uuid.UUID) (races int, err error) {
	err = tx.QueryRow(ctx, `
		SELECT count(*) FROM (
			SELECT FROM placings p WHERE player_id = $1 AND kind = $3 AND finished_at > $4 AND rating_change <> 0 AND (
				rating_change > 0 OR (SELECT true FROM race_entries WHERE race_id = p.race_id AND player_id NOT IN ($1, $2) LIMIT 1))
			LIMIT $5) later`, loserID, cheaterID, race.Kind, race.At, rating.Forgotten).Scan(&races)
	return races, err
}

// rivalsOf returns a race's players with the ratings that they had as it finished. A deleted
// player has no placing, so their rating is not known, and that of a new player stands in.
func rivalsOf(ctx context.Context, tx pgx.Tx, race result.Race) (_ []rating.Rival, isKnown []bool, _ error) {
	ids := make([]uuid.UUID, len(race.Placings))
	for i, placing := range race.Placings {
		ids[i] = placing.PlayerID
	}
	// A placing's rating includes the refunds for races up to it, also those that were paid later.
	rows, _ := tx.Query(ctx, `
		SELECT (
			SELECT rating_after - rating_change - (
				SELECT coalesce(sum(points), 0) FROM rating_refunds r
				WHERE r.player_id = p.player_id AND r.kind = p.kind AND r.paid_at IS NOT NULL
					AND (r.race_id = p.race_id OR r.raced_at < p.finished_at AND r.paid_at > p.finished_at))
			FROM placings p WHERE player_id = rival.id AND race_id = $2)
		FROM unnest($1::uuid[]) WITH ORDINALITY rival (id, position) ORDER BY position`, ids, race.RaceID)
	ratings, err := pgx.CollectRows(rows, pgx.RowTo[*int])
	rivals := make([]rating.Rival, len(ratings))
	for i, before := range ratings {
		rivals[i] = rating.Rival{
			Rating: *cmp.Or(before, new(rating.First)), Rank: race.Placings[i].Rank, HasSolvedOrScored: race.Placings[i].HasSolvedOrScored,
		}
		isKnown = append(isKnown, before != nil)
	}
	return rivals, isKnown, err
}
