package rating

import "math"

// LostTo returns the points that one rival of a race lost to another who ranked ahead: their
// duel's share of the race. The rivals are given by position, and change is the loser's in that race.
func LostTo(rivals []Rival, loser, winner, change int, isWinnerRatingKnown bool) int {
	own := rivals[loser]
	if own.Rank <= rivals[winner].Rank {
		return 0
	}
	// In a race of two, the stored change is that share, even if a rating is not known any more.
	if len(rivals) == 2 {
		return -change
	}
	weight := kFactor / float64(len(rivals)-1)
	share := weight * own.expectedScore(rivals[winner])
	if !isWinnerRatingKnown { // The share is then what the other duels leave of the stored change.
		share = -float64(change)
		for i, other := range rivals {
			if i != loser && i != winner {
				share += weight * (own.score(other) - own.expectedScore(other))
			}
		}
	}
	points := int(math.Round(min(share, weight)))
	// Giving the points back must not turn a failure into a gain.
	if !own.HasSolvedOrScored {
		return min(points, -change)
	}
	return points
}

// Forgotten is the number of races after which Remaining is 0 for any loss.
const Forgotten = 90

// Remaining returns what a loss still costs after some more races. A lower rating gains more from each race, and so
// makes up for part of the loss. That part is largest against equals, and is taken as such here. So losing
// on purpose, climbing back and then getting the points back gains nothing, rounding apart.
func Remaining(points, races int) int {
	// The divisor is 4 times the scale of 400, since the slope of the expected score is at most ln 10 / 1600.
	const kept = 1 - kFactor*math.Ln10/1600
	return int(math.Round(float64(points) * math.Pow(kept, float64(races))))
}
