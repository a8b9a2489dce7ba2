package journal

import (
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
)

// Sink is the result.Sink that appends results to the journal.
type Sink struct{}

// Expect implements result.Sink. It reads nothing.
func (Sink) Expect(*pgx.Batch, result.Batch) result.Recorder { return appendResults }

func appendResults(writes *pgx.Batch, ended result.Batch) error {
	var ids []uuid.UUID
	var areRaces, areProjected []bool
	add := func(id uuid.UUID, isRace, isProjected bool) {
		ids, areRaces, areProjected = append(ids, id), append(areRaces, isRace), append(areProjected, isProjected)
	}
	for _, g := range slices.Concat(ended.Games, ended.Attempts) {
		add(g.GameID, false, true)
	}
	for _, g := range ended.Interrupted {
		add(g.GameID, false, false)
	}
	if ended.Race != nil {
		add(ended.Race.RaceID, true, true)
	}
	if ended.VoidRaceID != nil {
		add(*ended.VoidRaceID, true, false)
	}
	if len(ids) > 0 {
		writes.Queue(`
			INSERT INTO journal (id, is_race, is_projected) SELECT unnest($1::uuid[]), unnest($2::boolean[]), unnest($3::boolean[])`,
			ids, areRaces, areProjected)
	}
	return nil
}
