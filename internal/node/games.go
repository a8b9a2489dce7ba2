package node

import (
	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/game/boggle"
	"github.com/mastermind/mastermind/internal/game/mastermind"
	"github.com/mastermind/mastermind/internal/game/minesweeper"
	"github.com/mastermind/mastermind/internal/game/simon"
)

// Games returns every game that a node serves. Mastermind's codes come from
// digits.
func Games(digits *entropy.Source) []*game.Definition {
	return []*game.Definition{
		mastermind.Definition(digits.IntN),
		minesweeper.Definition(),
		boggle.Definition(),
		simon.Definition(),
	}
}
