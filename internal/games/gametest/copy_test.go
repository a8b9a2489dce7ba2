package gametest_test

import (
	"testing"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
)

// A node plays each move on a copy of its cached game, which subscribers may still be reading.
func TestCopiesOfAStatePlayOnApartAndLikeTheStoredState(t *testing.T) {
	eachGame(t, func(t *testing.T, s subject) {
		for seed := range 30 {
			random := gametest.Random(seed)
			definition := s.define(random)
			mode := []game.Mode{game.Solo, game.Practice, game.Race}[seed%3]
			state := deal(t, definition, definition.Preset(game.Easy, mode), mode, random)
			must(t, state.Begin(game.Turn{Now: gametest.Start, Chance: &game.Draws{Random: random}}))
			// A state keeps its encoding until it is changed, so this stops a copy to see what it holds now.
			holds := func(state *game.State) string {
				stopped := state.Copy()
				stopped.Stop(game.Resigned, gametest.Start)
				return save(t, stopped)
			}
			for step := range 25 {
				before, first, second, stored := holds(state), state.Copy(), state.Copy(), load(t, definition, save(t, state))
				err := disturb(definition, first, gametest.Random(100*seed+step))
				_ = disturb(definition, stored, gametest.Random(100*seed+step))
				_ = disturb(definition, second, random)
				if after := holds(state); after != before {
					t.Fatalf("seed %d: play on a copy changed\n%s\nto\n%s", seed, before, after)
				}
				if err == nil {
					if got, want := holds(first), holds(stored); got != want {
						t.Fatalf("seed %d: a copy became\n%s\nand the stored state\n%s", seed, got, want)
					}
					state = first
				}
			}
		}
	})
}
