package mastermind

import (
	"fmt"
	"slices"

	"github.com/mastermind/mastermind/game"
	engine "github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// OutOfGuesses ends a game whose last guess was wrong.
const OutOfGuesses game.EndReason = "OUT_OF_GUESSES"

// Try is the move that guesses a code.
type Try struct {
	Code []int `json:"code"`
}

// Identity implements engine.Move.
func (t Try) Identity() string { return fmt.Sprintf("mastermind.Try{%d}", t.Code) }

// State is one player's game.
type State struct {
	game.Base[Rules]
	Puzzle  puzzle    `json:"puzzle"`
	Guesses []attempt `json:"guesses,omitempty"`
	Hints   []Hint    `json:"hints,omitempty"`
}

type attempt struct {
	// Move is the move's number. It is never reused, even after an undo.
	Move      int   `json:"move"`
	Code      []int `json:"code"`
	ElapsedMs int   `json:"ms"`
}

// Check implements engine.BuiltIn.
func (Game) Check(s *State) error {
	if err := s.Rules.Check(); err != nil {
		return err
	}
	for _, guess := range s.Guesses {
		if err := s.Rules.CheckCode("code", guess.Code); err != nil {
			return err
		}
	}
	for _, hint := range s.Hints {
		if err := fault.Range("place", "A hint's place", hint.Place, 0, s.Rules.CodeLength-1); err != nil {
			return err
		}
	}
	return s.Rules.CheckCode("secret", s.Puzzle.Secret)
}

// Copy implements engine.BuiltIn.
func (Game) Copy(s *State) State {
	copied := *s
	copied.Guesses, copied.Hints = slices.Clone(s.Guesses), slices.Clone(s.Hints)
	return copied
}

// Progress implements game.Game.
func (Game) Progress(s *State) game.Progress { return game.Progress{Guesses: len(s.Guesses)} }

// Repeats implements engine.BuiltIn. A guess without a number is never a retry.
func (Game) Repeats(*State, Try) bool { return false }

// Play implements game.Game.
func (Game) Play(s *State, try Try, turn game.Turn) error {
	if err := s.Rules.CheckCode("code", try.Code); err != nil {
		return err
	}
	elapsed := turn.Now.Sub(s.StartedAt)
	s.Guesses = append(s.Guesses, attempt{Move: turn.Number, Code: try.Code, ElapsedMs: engine.Milliseconds(elapsed)})
	switch {
	case slices.Equal(try.Code, s.Puzzle.Secret):
		s.End = game.Solved
	case len(s.Guesses) >= s.Rules.MaxGuesses:
		s.End = OutOfGuesses
	}
	return nil
}

// IsHinted implements engine.Hinter.
func (Game) IsHinted(s *State) bool { return s.hinted() }

// Hint implements engine.Hinter.
func (Game) Hint(s *State, turn game.Turn) error {
	switch {
	case s.Rules.HintAfter >= s.Rules.MaxGuesses:
		return fault.GameHasNoHints()
	case len(s.Guesses) < s.Rules.HintAfter:
		return fault.HintTooSoon(s.Rules.HintAfter)
	}
	drawn := game.Draw(turn, s.drawHint)
	if drawn == nil {
		return fault.NoNewHint()
	}
	s.Hints = append(s.Hints, drawn.after(len(s.Guesses)))
	return nil
}

// hinted reports whether the latest guess has had its hint.
func (s *State) hinted() bool {
	return len(s.Hints) > 0 && s.Hints[len(s.Hints)-1].AfterGuess == len(s.Guesses)
}

// hintEarned reports whether the rules allow a hint now, whether or not there
// is anything left to say.
func (s *State) hintEarned() bool {
	return s.End == "" && len(s.Guesses) >= s.Rules.HintAfter && !s.hinted()
}

func (s *State) nextFacts() []Fact {
	codes := make([][]int, len(s.Guesses))
	for i, guess := range s.Guesses {
		codes[i] = guess.Code
	}
	return newFacts(s.Puzzle.Secret, codes, s.Rules.Colors, s.Hints)
}

// Undo implements game.Undoer.
func (Game) Undo(s *State) error {
	if len(s.Guesses) == 0 {
		return fault.NoGuessToUndo().At("gameId")
	}
	if s.hinted() {
		s.Hints = s.Hints[:len(s.Hints)-1]
	}
	s.Guesses = s.Guesses[:len(s.Guesses)-1]
	return nil
}
