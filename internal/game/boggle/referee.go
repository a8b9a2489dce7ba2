package boggle

import (
	"slices"
	"time"

	"github.com/mastermind/mastermind/internal/game"
)

// The stored letters for verdicts.
const (
	markScored   = '+'
	markShared   = '='
	markNotAWord = '-'
)

// referee ends the running round if its time is up or nobody is left playing,
// and then ends the game or begins the next round if that is due.
func referee(states []game.State, at time.Time) {
	deserted := !slices.ContainsFunc(states, func(s game.State) bool { return s.(*state).isPlaying() })
	var ending []*sheet
	for _, each := range states {
		s := each.(*state)
		if sheet := s.running(); sheet != nil && (deserted || !at.Before(s.endOf(len(s.Sheets)))) {
			ending = append(ending, sheet)
		}
	}
	judge(ending)
	for _, each := range states {
		each.(*state).moveOn(at)
	}
}

// judge gives a verdict to each word on the sheets of one round.
func judge(sheets []*sheet) {
	finders := map[string]int{}
	for _, sheet := range sheets {
		for _, word := range sheet.standing() {
			finders[word]++
		}
	}
	for _, sheet := range sheets {
		var marks []byte
		for _, word := range sheet.standing() {
			switch {
			case !english().has(word):
				marks = append(marks, markNotAWord)
			case finders[word] > 1:
				marks = append(marks, markShared)
			default:
				marks = append(marks, markScored)
			}
		}
		sheet.Ended, sheet.Marks = true, string(marks)
	}
}

func (s *state) moveOn(at time.Time) {
	if !s.isPlaying() || s.running() != nil {
		return
	}
	switch {
	case len(s.Sheets) == s.Settings.Rounds:
		s.End = game.RoundsCompleted
	case !at.Before(s.nextRoundAt()):
		s.Sheets = append(s.Sheets, sheet{})
	}
}

// verdict returns what became of the standing word at an index, and its points.
func (s *sheet) verdict(i int) (Verdict, int) {
	switch {
	case !s.Ended:
		return Pending, 0
	case s.Marks[i] == markScored:
		return Scored, points(s.Words[i])
	case s.Marks[i] == markShared:
		return Shared, 0
	default:
		return NotAWord, 0
	}
}

func (s *sheet) score() (total int) {
	for i := range len(s.Marks) {
		_, points := s.verdict(i)
		total += points
	}
	return total
}
