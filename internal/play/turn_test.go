package play

import (
	"encoding/hex"
	"testing"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/game/mastermind"
	"github.com/mastermind/mastermind/internal/game/minesweeper"
)

// Stored games hold these. If one changed, a retry that spans an upgrade would
// get CONFLICT for a move that was played.
func TestTheChecksumsOfNumberedMovesNeverChange(t *testing.T) {
	for want, move := range map[string]game.Move{
		"ca7dda1b": mastermind.Try{Code: []int{3, 1, 4, 1}},
		"c7894098": minesweeper.Reveal{Row: 1, Column: 2},
		"d1da875b": minesweeper.Flag{Row: 1, Column: 2, Flagged: true},
		"5cfb5e0c": minesweeper.Chord{Row: 1, Column: 2},
		"51a64ed7": undo{},
	} {
		if got := hex.EncodeToString(checksum(move)); got != want {
			t.Errorf("%#v has the checksum %s, not %s", move, got, want)
		}
	}
}
