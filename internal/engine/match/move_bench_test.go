package match

import (
	"testing"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/games/game"
)

// BenchmarkSixthGuess is all that the contract, the rules and the log add to one request: the state
// is loaded, played, encoded and viewed.
func BenchmarkSixthGuess(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	chance := chanceOf(1)
	stored, err := NewSolo(zeros, zeros.Preset(game.Normal, game.Solo), false, uuid.New(), start, chance)
	check(err)
	for range 5 {
		check(stored.Play(wrong, nil, start, chance))
	}
	for name, log := range map[string]movelog.Log{"logged": stored.Log, "unlogged": {}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g := stored.Copy()
				g.Log = log
				check(g.Play(wrong, new(6), start, chance))
				_, err := g.State.Encode()
				check(err)
				g.View(g.PlayerID, start)
			}
		})
	}
}
