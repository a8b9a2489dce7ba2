package simon

import (
	"math/rand/v2"

	"github.com/mastermind/mastermind/game"
	engine "github.com/mastermind/mastermind/internal/games/game"
)

// Game implements the contract in package game.
type Game struct{}

// Definition returns the game for the engine.
func Definition() *engine.Definition { return engine.MustDefine(Game{}) }

// Spec implements game.Game.
func (Game) Spec() game.Spec[Rules] {
	return game.Spec[Rules]{
		Kind: string(Kind), Name: "Simon", Ranking: game.ByScore,
		Easy: Preset(engine.Easy), Normal: Preset(engine.Normal), Hard: Preset(engine.Hard),
	}
}

// Deal draws the colours of every round at once, so that a race's players get
// the same ones at whatever pace they play.
func (Game) Deal(rules Rules, _ game.Mode, random *rand.Rand) State {
	sequence := make([]byte, rules.colorsIn(lastRound))
	for i := range sequence {
		sequence[i] = '0' + byte(random.IntN(colorCount))
	}
	return State{Sequence: string(sequence), Round: 1}
}

// Copy implements engine.BuiltIn.
func (Game) Copy(s *State) State { return *s }

// Rewind implements engine.BuiltIn.
func (Game) Rewind(s *State) State { return State{Sequence: s.Sequence, Round: 1} }
