package stats

import (
	"slices"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

// Metric is what a leaderboard ranks by.
type Metric string

// The schema describes each metric.
const (
	Wins       Metric = "WINS"
	FastestWin Metric = "FASTEST_WIN"
	BestScore  Metric = "BEST_SCORE"
	RacesWon   Metric = "RACES_WON"
	Rating     Metric = "RATING"
)

// board names one leaderboard.
type board struct {
	kind   game.Kind
	metric Metric
	// difficulty is empty for a board that covers all three presets.
	difficulty game.Difficulty
}

// id names the board in the API and in the database.
func (b board) id() string {
	if b.difficulty == "" {
		return string(b.kind) + ":" + string(b.metric)
	}
	return string(b.kind) + ":" + string(b.metric) + ":" + string(b.difficulty)
}

// orient turns a value into a sort key, for which lower is always better, and
// a sort key back into its value.
func (b board) orient(n int) int {
	if b.metric == FastestWin {
		return n
	}
	return -n
}

func metricsOf(definition *game.Definition) []Metric {
	if definition.Scored {
		return []Metric{BestScore, RacesWon, Rating}
	}
	return []Metric{Wins, FastestWin, RacesWon, Rating}
}

// board checks the arguments that name a leaderboard.
func (s *Service) board(kind game.Kind, metric Metric, difficulty *game.Difficulty) (board, error) {
	definition, err := s.definition(kind)
	switch {
	case err != nil:
		return board{}, err
	case !slices.Contains(metricsOf(definition), metric):
		return board{}, fault.Input("metric", "%s has no %s leaderboard. It has %v.", kind, metric, metricsOf(definition))
	case difficulty == nil && (metric == FastestWin || metric == BestScore):
		return board{}, fault.Input("difficulty", "A %s leaderboard needs a difficulty.", metric)
	case difficulty == nil:
		return board{kind: kind, metric: metric}, nil
	case metric == Rating:
		return board{}, fault.Input("difficulty", "A %s leaderboard takes no difficulty.", metric)
	default:
		return board{kind, metric, *difficulty}, nil
	}
}

// marks returns the entry that the totals earn on each board. Stored entries
// are updated by comparing two of its results, so a change to what it returns
// needs a migration that rebuilds them.
func (t *totals) marks(definition *game.Definition) map[board]mark {
	marks := map[board]mark{}
	best := func(b board, m *mark) {
		if m != nil {
			marks[b] = *m
		}
	}
	count := func(b board, m mark) {
		if m.Value > 0 {
			marks[b] = m
			b.difficulty = ""
			sum := marks[b]
			sum.add(m.Value, m.At)
			marks[b] = sum
		}
	}
	kind := definition.Kind
	for difficulty, preset := range t.Presets {
		if definition.Scored {
			best(board{kind, BestScore, difficulty}, preset.BestScore)
		} else {
			count(board{kind, Wins, difficulty}, preset.Wins)
			best(board{kind, FastestWin, difficulty}, preset.FastestWin)
		}
		count(board{kind, RacesWon, difficulty}, preset.RacesWon)
	}
	best(board{kind: kind, metric: Rating}, t.Rating)
	return marks
}
