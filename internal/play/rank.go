package play

import (
	"math"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/stats"
)

// unsolved is the merit of a game that is ranked by time and was not won.
const unsolved = math.MinInt64

type placing struct {
	// rank is 0 until it is certain.
	rank     int
	isWinner bool
}

// merit orders a race's games, highest first.
func (g *gameRow) merit() int64 {
	switch {
	case g.definition.Scored:
		return int64(g.state.Progress().Score)
	case g.status == game.Won:
		return -g.finishedAt.UnixMilli()
	default:
		return unsolved
	}
}

// placings returns each player's place, as far as it is certain. Ranks follow
// from the games alone, so they are never stored.
func (t *table) placings() map[uuid.UUID]placing {
	merits := make([]int64, len(t.games))
	for i, g := range t.games {
		merits[i] = g.merit()
	}
	placings := make(map[uuid.UUID]placing, len(t.games))
	for i, g := range t.games {
		// Nobody can win sooner than someone who has already won. Any other
		// ended game may yet be passed by a rival who is still playing.
		rank, certain := 1, g.status.Over()
		for j, rival := range t.games {
			if merits[j] > merits[i] {
				rank++
			} else if !rival.status.Over() && g.status != game.Won {
				certain = false
			}
		}
		if certain {
			achieved := g.status == game.Won || merits[i] > 0
			placings[g.playerID] = placing{rank: rank, isWinner: rank == 1 && achieved}
		}
	}
	return placings
}

// raceResult returns the result to count if storing this table finishes a race.
func (t *table) raceResult() *stats.RaceResult {
	r := t.race
	if r == nil || r.status != Finished || r.storedStatus == Finished {
		return nil
	}
	result := &stats.RaceResult{Kind: r.kind, Difficulty: r.difficulty, IsRated: r.isRated, At: r.finishedAt}
	placings := t.placings()
	for _, en := range r.entries {
		placed := placings[en.playerID]
		result.Placings = append(result.Placings, stats.Placing{
			PlayerID: en.playerID, Rank: placed.rank, IsWinner: placed.isWinner, IsBot: en.isBot(),
		})
	}
	return result
}
