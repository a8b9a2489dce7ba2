package testgames

import (
	"math/rand/v2"
	"time"

	"github.com/mastermind/mastermind/game"
)

// Typist shows a new word every 20 seconds, and gives a point each time that the player types it.
// It has timed steps and two difficulties, and is ranked by score.
type Typist struct{}

const roundTime = 20 * time.Second

// TypistRules have no Check, so only the presets can be played.
type TypistRules struct {
	Rounds int `json:"rounds"`
}

// TypistState is one player's words.
type TypistState struct {
	game.Base[TypistRules]
	Words []string `json:"words"`
	// Round counts from 0.
	Round int `json:"round"`
	Score int `json:"score"`
}

// TypistView shows the round's word only to the player, and later words to nobody.
type TypistView struct {
	Round int      `json:"round"`
	Word  string   `json:"word,omitempty"`
	Words []string `json:"words,omitempty"`
}

// Spec implements game.Game.
func (Typist) Spec() game.Spec[TypistRules] {
	return game.Spec[TypistRules]{
		Kind: "TYPIST", Name: "Typist", Ranking: game.ByScore,
		Easy: TypistRules{Rounds: 2}, Normal: TypistRules{Rounds: 3}, Hard: TypistRules{Rounds: 3},
	}
}

// Deal implements game.Game.
func (Typist) Deal(rules TypistRules, _ game.Mode, random *rand.Rand) (s TypistState) {
	for range rules.Rounds {
		s.Words = append(s.Words, randomWord(random))
	}
	return s
}

// Play implements game.Game.
func (Typist) Play(s *TypistState, move Answer, _ game.Turn) error {
	if move.Word == s.Words[s.Round] {
		s.Score++
	}
	return nil
}

// Tick implements game.Ticker.
func (Typist) Tick(s *TypistState, _ game.Turn) {
	if s.Round == len(s.Words)-1 {
		s.End = game.RoundsCompleted
	} else {
		s.Round++
	}
}

// Progress implements game.Game.
func (Typist) Progress(s *TypistState) game.Progress {
	after := func(rounds int) time.Time { return s.StartedAt.Add(time.Duration(rounds) * roundTime) }
	return game.Progress{Score: s.Score, Due: after(s.Round + 1), Deadline: after(len(s.Words))}
}

// View implements game.Game.
func (Typist) View(s *TypistState, viewer game.Viewer) TypistView {
	view := TypistView{Round: s.Round}
	if viewer.SeesMoves() && !s.StartedAt.IsZero() {
		view.Word = s.Words[s.Round]
	}
	if viewer.SeesSolution() {
		view.Words = s.Words
	}
	return view
}
