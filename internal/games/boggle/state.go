package boggle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mastermind/mastermind/game"
	engine "github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// MaxWords is how many words one player may submit in a round.
const MaxWords = 500

// Submit is the move that adds a word to a round.
type Submit struct {
	Round int    `json:"round"`
	Word  string `json:"word"`
}

// Identity implements engine.Move.
func (s Submit) Identity() string { return fmt.Sprintf("boggle.Submit{%d %s}", s.Round, s.Word) }

// State is one player's game.
type State struct {
	game.Base[Rules]
	// Boards has a board for every round, begun or not.
	Boards []board `json:"boards"`
	// Lists has a list for each round that began while the player was in the game.
	Lists []wordList `json:"sheets,omitempty"`
	// Rush is the latest sign that a script played, or nil.
	Rush *rush `json:"rush,omitempty"`
}

// wordList is what one player wrote in one round.
type wordList struct {
	Words []string `json:"words,omitempty"`
	// Dropped words count for nothing. They stay so that a retry is recognised.
	Dropped bool `json:"dropped,omitempty"`
	Ended   bool `json:"ended,omitempty"`
	// Marks has a letter for each counted word's verdict, once the round ends.
	Marks string `json:"marks,omitempty"`
	// Dictionary is the edition that gave the verdicts.
	Dictionary edition `json:"dictionary,omitempty"`
}

// Copy implements engine.BuiltIn.
func (Game) Copy(s *State) State {
	copied := *s
	copied.Lists = slices.Clone(s.Lists)
	for i, list := range s.Lists {
		copied.Lists[i].Words = slices.Clone(list.Words)
	}
	return copied
}

// countedWords returns the words, or none if they were dropped.
func (s *wordList) countedWords() []string {
	if s.Dropped {
		return nil
	}
	return s.Words
}

// Check implements engine.BuiltIn.
func (Game) Check(s *State) error {
	if len(s.Boards) != s.Rules.Rounds || len(s.Lists) > len(s.Boards) {
		return errors.New("the rounds do not fit the rules")
	}
	for _, board := range s.Boards {
		if len(board) != tileCount || !isCapitals(string(board)) {
			return errors.New("a board is not sixteen capitals")
		}
	}
	for i, list := range s.Lists {
		if !list.Ended && i < len(s.Lists)-1 || !list.isSound() {
			return errors.New("a round's words do not fit its verdicts")
		}
	}
	return s.Rules.Check()
}

func (s *wordList) isSound() bool {
	if slices.ContainsFunc(s.Words, func(word string) bool { return !isCapitals(word) }) {
		return false
	}
	if s.Ended {
		return len(s.Marks) == len(s.countedWords())
	}
	return s.Marks == ""
}

// Progress implements game.Game.
func (Game) Progress(s *State) game.Progress {
	progress := game.Progress{Score: s.score(), Due: s.nextRoundAt()}
	if s.running() != nil {
		progress.Due = s.endOf(len(s.Lists))
		// Words that wait out an earlier outage in the client still arrive in time.
		progress.NeedsServerFrom = progress.Due.Add(-engine.ReconnectTime)
	}
	if s.isPlaying() {
		progress.Deadline = s.endOf(s.Rules.Rounds)
	}
	return progress
}

func (s *State) isPlaying() bool { return !s.StartedAt.IsZero() && s.End == "" }

// running returns the list of the round under way, or nil. A player who has resigned
// still has one until the rivals finish that round.
func (s *State) running() *wordList {
	if len(s.Lists) == 0 || s.Lists[len(s.Lists)-1].Ended {
		return nil
	}
	return &s.Lists[len(s.Lists)-1]
}

func (s *State) startOf(round int) time.Time {
	return s.StartedAt.Add(time.Duration((round-1)*(s.Rules.RoundSeconds+s.Rules.BreakSeconds)) * time.Second)
}

func (s *State) endOf(round int) time.Time {
	return s.startOf(round).Add(time.Duration(s.Rules.RoundSeconds) * time.Second)
}

// nextRoundAt returns when the break ends, or the zero time outside a break.
func (s *State) nextRoundAt() time.Time {
	if !s.isPlaying() || s.running() != nil {
		return time.Time{}
	}
	return s.startOf(len(s.Lists) + 1)
}

func (s *State) score() (total int) {
	for _, list := range s.Lists {
		total += list.score()
	}
	return total
}

// Begin implements game.Beginner.
func (Game) Begin(s *State, _ game.Turn) { s.Lists = []wordList{{}} }

// Repeats implements engine.BuiltIn.
func (Game) Repeats(s *State, submit Submit) bool {
	word, err := cleanWord(submit.Word)
	return err == nil && s.holds(submit.Round, word)
}

func (s *State) holds(round int, word string) bool {
	return round >= 1 && round <= len(s.Lists) && slices.Contains(s.Lists[round-1].Words, word)
}

// Play reads neither the dictionary nor the board of a round that has not begun. So its
// answer and its speed reveal nothing about them.
func (Game) Play(s *State, submit Submit, turn game.Turn) error {
	if err := fault.Range("round", "The round", submit.Round, 1, s.Rules.Rounds); err != nil {
		return err
	}
	word, err := cleanWord(submit.Word)
	switch {
	case err != nil:
		return err
	case s.holds(submit.Round, word):
		return game.ErrNoChange
	case submit.Round > len(s.Lists):
		return fault.RoundNotBegun(submit.Round).At("round")
	}
	list := &s.Lists[submit.Round-1]
	switch {
	case list.Ended:
		return fault.RoundEnded(submit.Round).At("round")
	case len(list.Words) >= MaxWords:
		return fault.TooManyWords(MaxWords).At("word")
	case !s.Boards[submit.Round-1].spells(word):
		return fault.WordNotOnBoard().At("word")
	}
	list.Words = append(list.Words, strings.Clone(word)) // A cached game must not keep the whole request.
	s.noteRush(submit.Round, turn.Now)
	return nil
}
