package stats

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/game"
)

// format numbers the JSON of totals. A release that changes it raises the
// number, and goes on reading the earlier ones.
const format = 1

// totals is all that is known of one player at one kind of game.
type totals struct {
	Format int `json:"format"`
	// All covers every game, those with custom rules too.
	All     tally                      `json:"all"`
	Presets map[game.Difficulty]*tally `json:"presets,omitempty"`
	Rating  *mark                      `json:"rating,omitempty"`
}

// tally is the counts for one preset, or for all rules.
type tally struct {
	Played        int         `json:"played,omitempty"`
	Wins          mark        `json:"wins,omitzero"`
	Losses        int         `json:"losses,omitempty"`
	Abandoned     int         `json:"abandoned,omitempty"`
	CurrentStreak int         `json:"currentStreak,omitempty"`
	BestStreak    int         `json:"bestStreak,omitempty"`
	FastestWin    *mark       `json:"fastestWin,omitempty"`
	WinsByGuesses map[int]int `json:"winsByGuesses,omitempty"`
	BestScore     *mark       `json:"bestScore,omitempty"`
	RacesPlayed   int         `json:"racesPlayed,omitempty"`
	RacesWon      mark        `json:"racesWon,omitzero"`
}

// mark is a value that a leaderboard can show, and when it was reached.
type mark struct {
	Value int `json:"value"`
	// At is in Unix milliseconds.
	At     int64     `json:"at"`
	GameID uuid.UUID `json:"gameId,omitzero"`
}

func loadTotals(data []byte) (totals, error) {
	var t totals
	if err := json.Unmarshal(data, &t); err != nil {
		return t, fmt.Errorf("decode statistics: %w", err)
	}
	if t.Format != format {
		return t, fmt.Errorf("stored statistics have format %d, which this release cannot read", t.Format)
	}
	return t, nil
}

func (t *totals) save() ([]byte, error) {
	t.Format = format
	return json.Marshal(t)
}

// tallies returns the tallies that a result counts in.
func (t *totals) tallies(difficulty *game.Difficulty) []*tally {
	if difficulty == nil {
		return []*tally{&t.All}
	}
	if t.Presets == nil {
		t.Presets = map[game.Difficulty]*tally{}
	}
	if t.Presets[*difficulty] == nil {
		t.Presets[*difficulty] = &tally{}
	}
	return []*tally{&t.All, t.Presets[*difficulty]}
}

func (t *tally) countGame(result GameResult) {
	t.Played++
	switch result.Status {
	case game.Won:
		t.win(result.At)
		if t.FastestWin == nil || result.ElapsedMs < t.FastestWin.Value {
			t.FastestWin = &mark{result.ElapsedMs, result.At.UnixMilli(), result.GameID}
		}
		if result.Guesses > 0 {
			if t.WinsByGuesses == nil {
				t.WinsByGuesses = map[int]int{}
			}
			t.WinsByGuesses[result.Guesses]++
		}
	case game.Lost:
		t.lose()
	case game.Abandoned:
		t.Abandoned++
		t.CurrentStreak = 0
	case game.Finished:
		if !result.InRace && (t.BestScore == nil || result.Score > t.BestScore.Value) {
			t.BestScore = &mark{result.Score, result.At.UnixMilli(), result.GameID}
		}
	}
}

func (t *tally) countRace(definition *game.Definition, isWinner bool, at time.Time) {
	t.RacesPlayed++
	if isWinner {
		t.RacesWon.add(1, at.UnixMilli())
	}
	switch {
	case definition.WinsAreRaces && isWinner:
		t.win(at)
	case definition.WinsAreRaces:
		t.lose()
	}
}

func (t *tally) win(at time.Time) {
	t.Wins.add(1, at.UnixMilli())
	t.CurrentStreak++
	t.BestStreak = max(t.BestStreak, t.CurrentStreak)
}

func (t *tally) lose() {
	t.Losses++
	t.CurrentStreak = 0
}

// add changes a running value. Its time never goes back, although results from
// two nodes may commit out of order.
func (m *mark) add(n int, at int64) {
	m.Value += n
	m.At = max(m.At, at)
}
