// Package match has the rules that all kinds of game share: a race's stages and seats, the passing of
// time, move numbers and ranks.
//
// It is pure. Callers say what time it is, and store what changed. A method that returns an error has
// changed nothing, unless its comment says otherwise.
package match

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/games/game"
)

// Match is everything played on one puzzle: a race with its games, or one solo
// game. Time passes for a whole match at once.
type Match struct {
	// Race is nil for a solo game.
	Race  *Race
	Games []*Game
	// UnreadVersions is the sum of the versions of the games that a reader left out.
	UnreadVersions int
	// Outages must hold those since CreatedAt before Advance is called.
	Outages []Outage
	// Script must be set before Advance is called, if a ghost is playing.
	Script Script
	// Missing are a quick lobby's players who have lost their connection, even if they are not
	// yet away. It is set only in a match that was read under its lock.
	Missing []uuid.UUID
}

// Chance gives a match its random numbers and new ids.
type Chance interface {
	Random() *rand.Rand
	NewID() uuid.UUID
}

// Ref names a match by the id of its race, or of its solo game.
type Ref struct {
	ID     uuid.UUID
	IsRace bool
}

// RaceRef names a race's match.
func RaceRef(id uuid.UUID) Ref { return Ref{ID: id, IsRace: true} }

// Of returns a match that has only this game, and no race.
func Of(g *Game) *Match { return &Match{Games: []*Game{g}} }

// Kind is that of the match's games.
func (m *Match) Kind() game.Kind {
	if m.Race != nil {
		return m.Race.Kind
	}
	return m.Games[0].Kind
}

// CreatedAt is when the race's lobby opened, or the solo game began.
func (m *Match) CreatedAt() time.Time {
	if m.Race != nil {
		return m.Race.CreatedAt
	}
	return m.Games[0].CreatedAt
}

// GameOf returns a player's game, or nil.
func (m *Match) GameOf(playerID uuid.UUID) *Game {
	for _, g := range m.Games {
		if g.PlayerID == playerID {
			return g
		}
	}
	return nil
}

// Version is a race's own version plus its games', so it rises with every change.
func (m *Match) Version() int {
	version := m.UnreadVersions
	if m.Race != nil {
		version += m.Race.Version
	}
	for _, g := range m.Games {
		version += g.Version
	}
	return version
}

// IsDirty reports whether anything differs from what is stored.
func (m *Match) IsDirty() bool {
	return (m.Race != nil && m.Race.IsDirty()) || slices.ContainsFunc(m.Games, (*Game).IsDirty)
}

// DirtyGames returns the games that differ from what is stored.
func (m *Match) DirtyGames() []*Game {
	return slices.DeleteFunc(slices.Clone(m.Games), func(g *Game) bool { return !g.IsDirty() })
}

// Apply runs an action on a copy of a player's game. If the action succeeds, the copy replaces the
// game. The player must have a game.
func (m *Match) Apply(playerID uuid.UUID, act Action, now time.Time) error {
	i := slices.Index(m.Games, m.GameOf(playerID))
	trial := m.Games[i].Copy()
	if err := act(trial, now); err != nil {
		return err
	}
	m.Games[i] = trial
	return nil
}
