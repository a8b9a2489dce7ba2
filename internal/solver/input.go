package solver

import (
	"slices"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game/mastermind"
)

// MaxTurns is the longest history. It is more than any game allows, and lets a
// set of turns be one machine word.
const MaxTurns = 64

// Turn is the schema's TurnInput: a guess and the pegs that it earned.
type Turn struct {
	Code  []int
	Black int
	White int
}

// impossible reports whether no guess of this length could earn the pegs.
func (t Turn) impossible() bool {
	length := len(t.Code)
	return t.Black < 0 || t.White < 0 || t.Black > length || t.White > length-t.Black ||
		t.Black == length-1 && t.White == 1
}

func checkSecret(rules mastermind.Rules, secret []int) error {
	if err := rules.CheckCode("secret", secret); err != nil {
		return err
	}
	for place, digit := range secret {
		if !rules.AllowRepeats && slices.Contains(secret[:place], digit) {
			return fault.Input("secret", "These rules allow no repeats, but the secret repeats %d.", digit)
		}
	}
	return nil
}

func checkHistory(rules mastermind.Rules, history []Turn) error {
	if len(history) > MaxTurns {
		return fault.New(fault.LimitExceeded, "A history holds at most %d turns, not %d.", MaxTurns, len(history)).At("history")
	}
	for i, turn := range history {
		if err := rules.CheckCode("history", turn.Code); err != nil {
			return fault.Input("history", "The guess of turn %d is malformed. %s", i+1, err)
		}
	}
	return nil
}

// contradiction is the error for a history that no code fits from index on.
func contradiction(history []Turn, index int) error {
	turn, others := history[index], ""
	if index > 0 && !turn.impossible() {
		others = " and also fits the earlier feedback"
	}
	return fault.Input("history", "The feedback of turn %d cannot be true: no code gives %d black and %d white for %s%s.",
		index+1, turn.Black, turn.White, spell(turn.Code), others)
}
