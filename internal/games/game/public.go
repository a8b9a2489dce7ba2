package game

import (
	"encoding/json"
	"errors"
	"reflect"
	"time"

	fastjson "github.com/segmentio/encoding/json"
)

// Public is what a stranger may know of a racer's game that is not disclosed. It is built from the
// stranger's view, so it holds no secret, and nodes may send it to each other.
type Public struct {
	Progress Progress        `json:"progress"`
	View     json.RawMessage `json:"view"`
}

// Linker is a built-in game's view whose parts point to its Header, which JSON leaves out.
type Linker interface {
	// Link sets those pointers in a view that was read from JSON.
	Link()
}

var errOnlyPublic = errors.New("only the public part of this game is known")

// PreparePublic calls the game's View, so that Public need not. If that fails, there is no Public.
func (s *State) PreparePublic() { s.strangersView, _ = s.ViewJSON(Viewer{Role: Stranger}) }

// Public returns false unless PreparePublic has succeeded since the state last changed.
func (s *State) Public() (Public, bool) {
	p := s.Reached
	p.NeedsServerFrom = time.Time{}
	if !s.definition.IsBuiltIn && !p.Due.Equal(p.Deadline) { // The time of its next step may be a secret.
		p.Due = time.Time{}
	}
	return Public{Progress: p, View: s.strangersView}, s.strangersView != nil
}

// Showing returns a later state of the same game, of which only the public part is known. It gives
// every viewer the stranger's view, and can be neither played nor stored.
func (s *State) Showing(p Public) *State {
	return &State{
		GameID: s.GameID, definition: s.definition, summary: summary{Reached: p.Progress},
		strangersView: p.View, publicRules: s.Rules(),
	}
}

func (s *State) isOnlyPublic() bool { return s.publicRules != nil }

// builtInView belongs inside contain.
func (s *State) builtInView(viewer Viewer) (View, error) {
	if s.isOnlyPublic() {
		return s.definition.logic.decodeView(s.strangersView)
	}
	return s.definition.logic.view(s.value, viewer).(View), nil
}

func (a *adapter[R, S, M, V]) decodeView(data []byte) (View, error) {
	var view V
	if err := fastjson.Unmarshal(data, &view); err != nil {
		return nil, err
	}
	if reflect.ValueOf(view).IsZero() {
		return nil, errors.New("the view is null")
	}
	if linker, ok := any(view).(Linker); ok {
		linker.Link()
	}
	return any(view).(View), nil
}
