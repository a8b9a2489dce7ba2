package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// foldSize keeps one transaction well inside its time-outs, whatever has piled up.
const foldSize = 1000

// isReadable is the condition that a row of the journal is not of a kind outside $1.
const isReadable = `CASE WHEN is_race THEN (SELECT kind = any($1) FROM races WHERE id = journal.id)
	ELSE (SELECT kind = any($1) FROM games WHERE id = journal.id) END IS NOT FALSE`

// Fold takes every result that this node can read out of the journal, and hands it to the projections.
func (j *Journal) Fold(ctx context.Context) error {
	for {
		var taken int
		err := j.config.DB.Tx(ctx, func(tx pgx.Tx) (err error) {
			taken, err = j.foldSome(ctx, tx)
			return err
		})
		if err != nil {
			return fmt.Errorf("fold results: %w", err)
		}
		if taken < foldSize {
			return nil
		}
	}
}

// endings are the ids of some games and races.
type endings struct{ gameIDs, raceIDs []uuid.UUID }

func (e endings) count() int { return len(e.gameIDs) + len(e.raceIDs) }

func (j *Journal) foldSome(ctx context.Context, tx pgx.Tx) (taken int, err error) {
	var all, projected endings
	var reads, writes pgx.Batch
	QueueLock(&reads)
	reads.Queue(postgres.PreferIndexes)
	reads.Queue(`
		WITH taken AS (DELETE FROM journal WHERE ctid = any(array(SELECT ctid FROM journal WHERE `+isReadable+` LIMIT $2)) RETURNING *)
		SELECT array_agg(id) FILTER (WHERE NOT is_race), array_agg(id) FILTER (WHERE is_race),
			array_agg(id) FILTER (WHERE is_projected AND NOT is_race), array_agg(id) FILTER (WHERE is_projected AND is_race)
		FROM taken`, j.config.Kinds, foldSize,
	).QueryRow(func(row pgx.Row) error {
		return row.Scan(&all.gameIDs, &all.raceIDs, &projected.gameIDs, &projected.raceIDs)
	})
	if err := tx.SendBatch(ctx, &reads).Close(); err != nil || all.count() == 0 {
		return 0, err
	}
	if projected.count() > 0 {
		if err := j.project(ctx, tx, projected, &writes); err != nil {
			return 0, err
		}
	}
	for _, listen := range j.config.Listeners {
		listen(&writes, all.gameIDs, all.raceIDs)
	}
	return all.count(), tx.SendBatch(ctx, &writes).Close()
}

func (j *Journal) project(ctx context.Context, tx pgx.Tx, ids endings, writes *pgx.Batch) (err error) {
	var ended ResultSet
	if ended.Past, err = j.config.Lookup(ctx, tx, ids.gameIDs, ids.raceIDs); err != nil {
		return err
	}
	ended.PlayerIDs = playersOf(ended.Past)
	var eligibilities pgx.Batch
	ended.Eligibility = QueueEligibility(&eligibilities, ended.PlayerIDs)
	if err := tx.SendBatch(ctx, &eligibilities).Close(); err != nil {
		return err
	}
	for _, projection := range j.config.Projections {
		if err := projection.Fold(ctx, tx, ended, writes); err != nil {
			return err
		}
	}
	return nil
}

func playersOf(past result.Past) []uuid.UUID {
	players := map[uuid.UUID]bool{}
	for _, games := range []map[uuid.UUID]result.Game{past.Games, past.Attempts} {
		for _, g := range games {
			players[g.PlayerID] = true
		}
	}
	for _, race := range past.Races {
		for _, placing := range race.Placings {
			players[placing.PlayerID] = true
		}
	}
	return slices.Collect(maps.Keys(players))
}
