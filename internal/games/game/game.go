// Package game is the engine's side of the public contract for games. Define turns a generic game
// into a Definition, whose States the engine can handle without knowing their types.
//
// Every call of a game's code goes through guard.go. A built-in game's state is changed in place.
// An added game is not trusted to be quick or right: each call gets a private copy of the state,
// in a goroutine that can be abandoned, and what the engine needs to know is stored beside the state.
package game

import (
	"log/slog"
	"slices"
	"time"
)

// Definition is all that the engine knows of one kind of game.
type Definition struct {
	Kind      Kind
	Name, URL string
	Ranking   Ranking
	// Upgrades are those of the game's Spec.
	Upgrades []Upgrade
	// IsBuiltIn is true for a game that has types of its own in the schema. See BuiltIn.
	IsBuiltIn                   bool
	HasBot, HasReferee, HasUndo bool
	// HasTimedSteps is true for a game with Tick or Referee.
	HasTimedSteps bool
	// Exported is BuiltIn's, and empty for an added game.
	Exported string

	// IsTurnedOff is the operator's choice. Such games can be read and finished, but not started.
	IsTurnedOff bool
	// Logger, if set, gets a line for each call of the game's code that fails.
	Logger *slog.Logger

	logic   logic
	presets map[preset]Rules
	guard   *guard
}

type preset struct {
	difficulty Difficulty
	isRace     bool
}

// Rules are a game's settings: a built-in game's own type, or CustomRules. They are comparable.
type Rules interface {
	Kind() Kind
	// Check returns a BAD_USER_INPUT fault unless the rules can be played.
	Check() error
}

// Move is a player's action: a built-in game's own type, or an added game's JSON.
type Move interface {
	// Identity returns a text that differs between different moves. Stored games keep
	// its checksum to recognise retries, so it must never change once released.
	Identity() string
}

// ReconnectTime is how long a client may need after an outage to send the moves that it held back.
const ReconnectTime = 5 * time.Second

// Preset returns the rules behind a difficulty.
func (d *Definition) Preset(difficulty Difficulty, mode Mode) Rules {
	return d.presets[preset{difficulty, mode == Race}]
}

// DifficultyOf returns the preset that rules match, or nil. Normal comes first, because presets may be equal.
func (d *Definition) DifficultyOf(rules Rules, mode Mode) *Difficulty {
	for _, difficulty := range [...]Difficulty{Normal, Easy, Hard} {
		if d.Preset(difficulty, mode) == rules {
			return &difficulty
		}
	}
	return nil
}

// Difficulties returns those that a game or a race can have. A preset that equals Normal is left out.
func (d *Definition) Difficulties() []Difficulty {
	return slices.DeleteFunc(Difficulties(), func(difficulty Difficulty) bool {
		isOwn := func(mode Mode) bool { return *d.DifficultyOf(d.Preset(difficulty, mode), mode) == difficulty }
		return !isOwn(Solo) && !isOwn(Race)
	})
}

// LengthOf returns how long a game with these rules lasts, or zero if they do not say.
func (d *Definition) LengthOf(rules Rules) time.Duration {
	length, _ := call(d, site{method: "Length"}, func() (time.Duration, error) { return d.logic.length(rules), nil })
	return min(max(length, 0), time.Hour)
}

// StatusAfter returns the status of a game that ended for reason.
func (d *Definition) StatusAfter(reason EndReason) Status {
	switch {
	case reason == Restarted || reason == Expired || reason == Interrupted:
		return Abandoned
	case d.Ranking == ByScore:
		return Finished
	case reason == Solved:
		return Won
	default:
		return Lost
	}
}

// WinsAreRaces reports whether statistics count races won and lost as wins and losses. That is so
// where players are scored against each other.
func (d *Definition) WinsAreRaces() bool { return d.Ranking == ByScore && d.HasReferee }
