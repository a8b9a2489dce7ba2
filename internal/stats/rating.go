package stats

import (
	"math"
	"time"
)

// The Elo system's settings.
const (
	firstRating = 1200
	kFactor     = 32
)

// rival is a person in a rated race.
type rival struct{ rating, rank int }

// ratingChanges treats a race as a duel between each pair of rivals, and
// averages each one's Elo changes, so that a large race weighs no more than a
// small one. It needs two rivals or more.
func ratingChanges(rivals []rival) []int {
	changes := make([]int, len(rivals))
	for i, own := range rivals {
		surprise := 0.0
		for j, other := range rivals {
			if i != j {
				surprise += own.score(other) - own.expectedScore(other)
			}
		}
		changes[i] = int(math.Round(kFactor * surprise / float64(len(rivals)-1)))
	}
	return changes
}

func (r rival) score(other rival) float64 {
	switch {
	case r.rank < other.rank:
		return 1
	case r.rank > other.rank:
		return 0
	default:
		return 0.5
	}
}

func (r rival) expectedScore(other rival) float64 {
	return 1 / (1 + math.Pow(10, float64(other.rating-r.rating)/400))
}

func (t *totals) rating() int {
	if t.Rating == nil {
		return firstRating
	}
	return t.Rating.Value
}

// changeRating keeps the time of a rating that stays the same, and with it the
// player's place among equals.
func (t *totals) changeRating(change int, at time.Time) {
	if t.Rating == nil {
		t.Rating = &mark{Value: firstRating, At: at.UnixMilli()}
	}
	if change != 0 {
		t.Rating.add(change, at.UnixMilli())
	}
}
