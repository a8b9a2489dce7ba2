package game

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	contract "github.com/mastermind/mastermind/game"
)

// State is one player's puzzle and progress, in a game of any kind. After an error from Play, Hint
// or Undo it must be dropped. Concurrent readers may share one that nobody changes.
type State struct {
	// GameID names the game in the log line of a failure.
	GameID uuid.UUID

	definition *Definition
	// value points to the game's own State. An added game's code never gets it again: see private.
	value any
	summary
	// isBroken is set once the rules have failed in a timed step. They then get no more steps.
	isBroken bool
	// current and dealt are an added game's State as JSON, now and as it was dealt.
	current, dealt json.RawMessage
	// encoded is the stored form, or nil if that has yet to be made.
	encoded []byte
	// strangersView is set by PreparePublic. A state from Showing has it and publicRules in place of a value.
	strangersView json.RawMessage
	publicRules   Rules
	// stepTime is how long the timed steps since the last move, load or copy have taken. They share the
	// time of one call, since many may be due at once.
	stepTime time.Duration
}

// Deal returns a new puzzle on which play has not begun.
func (d *Definition) Deal(rules Rules, mode Mode, random *rand.Rand) (*State, error) {
	return call(d, site{method: "Deal"}, func() (*State, error) {
		s := &State{definition: d}
		err := s.take(d.logic.deal(rules, mode, random), time.Time{})
		s.dealt = s.current
		return s, err
	})
}

// Rules returns the game's settings.
func (s *State) Rules() Rules {
	if s.isOnlyPublic() {
		return s.publicRules
	}
	return s.definition.logic.rulesOf(s.value)
}

// Copy returns a state that can be changed without changing this one.
func (s *State) Copy() *State {
	copied := new(*s)
	copied.stepTime = 0
	if s.definition.IsBuiltIn && !s.isOnlyPublic() {
		copied.value = s.definition.logic.copy(s.value)
	}
	return copied
}

func (s *State) site(method string) site { return site{gameID: s.GameID, method: method} }

// private returns the value to hand to the game's code. An added game gets a copy, so that neither
// an abandoned call nor a View that writes can touch what others read.
func (s *State) private() (any, error) {
	if s.definition.IsBuiltIn {
		return s.value, nil
	}
	value, err := s.definition.logic.decodeState(s.current)
	if err != nil {
		return nil, &Failure{Problem: "was not called, because encoding/json cannot read the state that it wrote", Cause: err}
	}
	s.definition.logic.setEnd(value, s.Reached.End)
	return value, nil
}

// read makes a call that leaves the state as it is.
func read[T any](s *State, method string, work func(value any) (T, error)) (T, error) {
	before := *s
	return call(s.definition, s.site(method), func() (none T, _ error) {
		value, err := before.private()
		if err != nil {
			return none, err
		}
		return work(value)
	})
}

// change makes a call that changes the state. check, if set, may still refuse the outcome.
func (s *State) change(at site, now time.Time, apply func(value any) error, check func(next *State) error) error {
	next := new(*s)
	_, err := call(s.definition, at, func() (_ struct{}, err error) {
		value, err := next.private()
		if err == nil {
			err = apply(value)
		}
		if err == nil {
			err = next.take(value, now)
		}
		if err == nil && check != nil {
			err = check(next)
		}
		return struct{}{}, err
	})
	if err == nil {
		*s = *next
	}
	return err
}

// Begin opens play: at once in a solo game, after the countdown in a race.
func (s *State) Begin(turn Turn) error {
	logic := s.definition.logic
	return s.change(s.site("Begin"), turn.Now, func(value any) error {
		logic.begin(value, turn)
		return nil
	}, nil)
}

// Resume opens play again on the state of another game, with some time already on its clock.
func (s *State) Resume(elapsed time.Duration, now time.Time) error {
	logic := s.definition.logic
	return s.change(s.site("Progress"), now, func(value any) error {
		logic.setStart(value, now.Add(-elapsed))
		return nil
	}, nil)
}

// Play applies a move to a game that has begun and not ended. Every step that was due by turn.Now
// must have been taken. It returns ErrNoChange for a move that does nothing.
func (s *State) Play(move Move, turn Turn) error {
	logic := s.definition.logic
	s.stepTime = 0
	err := s.change(s.site("Play"), turn.Now, func(value any) error { return logic.play(value, move, turn) }, checkViews)
	if s.definition.IsBuiltIn { // Its typed mutations have other arguments, which it names itself.
		return err
	}
	return naming("move", err)
}

// Repeats reports whether an ended game has already accepted a move that carries no number.
func (s *State) Repeats(move Move) bool {
	if !s.definition.IsBuiltIn { // Its moves always carry one.
		return false
	}
	repeats, _ := read(s, "Repeats", func(value any) (bool, error) { return s.definition.logic.repeats(value, move), nil })
	return repeats
}

// IsHinted reports whether the latest move has had its hint. The game must be a Hinter.
func (s *State) IsHinted() bool {
	isHinted, _ := read(s, "IsHinted", func(value any) (bool, error) { return s.definition.logic.isHinted(value), nil })
	return isHinted
}

// Hint gives a hint. The game must be a Hinter.
func (s *State) Hint(turn Turn) error {
	return s.change(s.site("Hint"), turn.Now, func(value any) error { return s.definition.logic.hint(value, turn) }, nil)
}

// Undo takes back the last move, and with it the loss that it caused. The game must have undo.
func (s *State) Undo(now time.Time) error {
	return s.change(s.site("Undo"), now, s.definition.logic.undo, checkViews)
}

// Tick takes the timed step that is due, in a game without a referee.
func (s *State) Tick(turn Turn) error {
	logic, began := s.definition.logic, time.Now()
	err := s.change(site{s.GameID, "Tick", s.stepTime}, turn.Now, func(value any) error {
		logic.tick(value, turn)
		return nil
	}, func(next *State) error { return next.checkStepWasTaken(turn.Now) })
	s.stepTime += time.Since(began)
	return err
}

func (s *State) checkStepWasTaken(now time.Time) error {
	if due := s.Reached.Due; !due.IsZero() && !due.After(now) {
		return failure("left Progress.Due where it was: make it later or zero, or end the game")
	}
	return nil
}

// Referee takes a timed step for all the players of a puzzle, or tells the rules that some of them
// were stopped.
func (d *Definition) Referee(states []*State, now time.Time) error {
	if !slices.ContainsFunc(states, func(s *State) bool { return !s.isBroken }) {
		return nil
	}
	next, began := make([]State, len(states)), time.Now()
	for i, s := range states {
		next[i] = *s
	}
	_, err := call(d, site{states[0].GameID, "Referee", states[0].stepTime}, func() (_ struct{}, err error) {
		values := make([]any, len(next))
		for i := 0; i < len(next) && err == nil; i++ {
			values[i], err = next[i].private()
		}
		if err == nil {
			d.logic.referee(values, now)
		}
		for i := 0; i < len(next) && err == nil; i++ {
			if end := next[i].Reached.End; end != "" { // A game ends once.
				d.logic.setEnd(values[i], end)
			}
			if err = next[i].take(values[i], now); err == nil {
				err = next[i].checkStepWasTaken(now)
			}
		}
		return struct{}{}, err
	})
	if err != nil {
		return err
	}
	for i, s := range states {
		*s = next[i]
		s.stepTime += time.Since(began)
	}
	return nil
}

// Stop ends a game from outside, perhaps before Begin: by resignation, restart, expiry, an outage
// or a race's time limit. It works even if the rules fail.
func (s *State) Stop(reason EndReason, now time.Time) {
	s.Reached.End = reason
	logic := s.definition.logic
	if s.change(s.site("Progress"), now, func(value any) error {
		logic.setEnd(value, reason)
		return nil
	}, nil) != nil {
		s.Break()
	}
}

// Break gives up on rules that have failed in a timed step. Without calling them, it interrupts the
// game unless that has ended, and drops any step that is due.
func (s *State) Break() {
	if s.Reached.End == "" {
		s.Reached.End = Interrupted
	}
	if s.isBroken, s.encoded, s.strangersView = true, nil, nil; s.definition.IsBuiltIn {
		s.definition.logic.setEnd(s.value, s.Reached.End)
	}
	s.dropIdleTimes()
}

// Think returns what the game's bot would do next. The game must have one.
func (s *State) Think(turn contract.BotTurn) (contract.Plan[Move], error) {
	logic := s.definition.logic
	return read(s, "Think", func(value any) (contract.Plan[Move], error) { return logic.think(value, turn) })
}

// Unplayed returns a new state with the same puzzle, on which play has not begun. It returns nil if
// there is no puzzle yet.
func (s *State) Unplayed() (*State, error) { return s.again(s.definition.logic.puzzle) }

// Rewound returns the state as it was dealt.
func (s *State) Rewound() (*State, error) { return s.again(s.definition.logic.rewind) }

func (s *State) again(ofBuiltIn func(value any) any) (*State, error) {
	d, played, dealt := s.definition, s.value, s.dealt
	return call(d, s.site("Progress"), func() (_ *State, err error) {
		var value any
		if d.IsBuiltIn {
			value = ofBuiltIn(played)
		} else {
			value, err = d.logic.decodeState(dealt)
		}
		if value == nil || err != nil {
			return nil, err
		}
		unplayed := &State{definition: d, dealt: dealt}
		return unplayed, unplayed.take(value, time.Time{})
	})
}
