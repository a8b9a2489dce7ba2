package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	fastjson "github.com/segmentio/encoding/json"
)

// envelope is the stored form of rules and of states.
type envelope[T any] struct {
	Format   int  `json:"format"`
	Value    T    `json:"value"`
	IsBroken bool `json:"broken,omitempty"`
	// Only an added game's state has these.
	Summary *summary        `json:"summary,omitempty"`
	Dealt   json.RawMessage `json:"dealt,omitempty"`
}

// errDamaged replaces the errors of the decoder and of edits, which can quote a secret.
var errDamaged = errors.New("stored game data is damaged")

// Format is the number of the format in which the game's rules, states and moves are stored.
func (d *Definition) Format() int { return len(d.Upgrades) + 1 }

func (d *Definition) edits(pick func(Upgrade) Edit) []Edit {
	edits := make([]Edit, len(d.Upgrades))
	for i, upgrade := range d.Upgrades {
		edits[i] = pick(upgrade)
	}
	return edits
}

// SaveRules returns the stored form of rules.
func (d *Definition) SaveRules(rules Rules) ([]byte, error) {
	return json.Marshal(envelope[Rules]{Format: d.Format(), Value: rules})
}

// LoadRules reads rules that were saved in the current format or an earlier one.
func (d *Definition) LoadRules(data []byte) (Rules, error) {
	return loading(d, func() (Rules, error) { return d.logic.loadRules(data) })
}

// loading contains a panic in an upgrade or in a game's UnmarshalJSON. Damage is not the game's
// failure, so it passes as it is.
func loading[T any](d *Definition, load func() (T, error)) (T, error) {
	var damage error
	loaded, err := contain(d, site{method: "Upgrades"}, func() (loaded T, _ error) {
		loaded, damage = load()
		return loaded, nil
	})
	if err == nil {
		err = damage
	}
	return loaded, err
}

func (a *adapter[R, S, M, V]) loadRules(data []byte) (Rules, error) {
	var stored envelope[json.RawMessage]
	if json.Unmarshal(data, &stored) != nil {
		return nil, errDamaged
	}
	current, err := upgraded(stored.Value, stored.Format, a.definition.edits(func(u Upgrade) Edit { return u.Rules }))
	if err != nil {
		return nil, err
	}
	var own R
	if json.Unmarshal(current, &own) != nil {
		return nil, errDamaged
	}
	rules := a.eraseRules(own)
	if a.builtIn != nil && rules.Check() != nil {
		return nil, errDamaged
	}
	return rules, nil
}

// Encode returns the state's stored form, in the current format.
func (s *State) Encode() (_ []byte, err error) {
	if s.encoded != nil {
		return s.encoded, nil
	}
	if s.isOnlyPublic() {
		return nil, errOnlyPublic
	}
	stored := envelope[any]{Format: s.definition.Format(), Value: s.value, IsBroken: s.isBroken}
	if !s.definition.IsBuiltIn {
		stored.Value, stored.Summary, stored.Dealt = s.current, &s.summary, s.dealt
	}
	s.encoded, err = json.Marshal(stored)
	return s.encoded, err
}

// LoadState reads a state that was saved in the current format or an earlier one. It keeps data.
func (d *Definition) LoadState(data []byte) (*State, error) {
	return loading(d, func() (*State, error) {
		s := &State{definition: d}
		var value any
		if value, s.isBroken = d.logic.loadCurrent(data); value == nil {
			return s, s.loadAny(data)
		}
		err := s.take(value, time.Time{})
		s.encoded = data
		return s, err
	})
}

// loadCurrent returns nil unless data is a built-in game's sound state in the current format. This
// decoder takes a third of encoding/json's time.
func (a *adapter[R, S, M, V]) loadCurrent(data []byte) (state any, isBroken bool) {
	if a.builtIn == nil {
		return nil, false
	}
	var stored envelope[S]
	if fastjson.Unmarshal(data, &stored) != nil || stored.Format != a.definition.Format() || a.builtIn.Check(&stored.Value) != nil {
		return nil, false
	}
	return &stored.Value, stored.IsBroken
}

func (s *State) loadAny(data []byte) error {
	d := s.definition
	var stored envelope[json.RawMessage]
	if json.Unmarshal(data, &stored) != nil {
		return errDamaged
	}
	edits := d.edits(func(u Upgrade) Edit { return u.State })
	current, err := upgraded(stored.Value, stored.Format, edits)
	if err != nil {
		return err
	}
	if s.value, err = d.logic.decodeState(current); err != nil {
		return errDamaged
	}
	if s.isBroken = stored.IsBroken; d.IsBuiltIn {
		return s.take(s.value, time.Time{})
	}
	if stored.Summary == nil {
		return errDamaged
	}
	s.current, s.summary = current, *stored.Summary
	s.dealt, err = upgraded(stored.Dealt, stored.Format, edits)
	return err
}

func (a *adapter[R, S, M, V]) decodeState(data []byte) (any, error) {
	state := new(S)
	err := json.Unmarshal(data, state)
	if err == nil && a.builtIn != nil {
		err = a.builtIn.Check(state)
	}
	return state, err
}

// DecodeUpgraded decodes a JSON object that was stored in the given format, after bringing
// it up to date. The first of the edits leads from format 1 to 2, the second from 2 to 3,
// and so on. Its errors never quote the object.
func DecodeUpgraded(data []byte, format int, edits []Edit, into any) error {
	current, err := upgraded(data, format, edits)
	if err == nil && json.Unmarshal(current, into) != nil {
		return errDamaged
	}
	return err
}

func upgraded(data []byte, format int, edits []Edit) ([]byte, error) {
	switch {
	case format < 1 || format > len(edits)+1:
		return nil, fmt.Errorf("stored game data has the unknown format %d", format)
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return nil, errDamaged
	case format == len(edits)+1:
		return data, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var object map[string]any
	if decoder.Decode(&object) != nil {
		return nil, errDamaged
	}
	for _, edit := range edits[format-1:] {
		if edit != nil && edit(object) != nil {
			return nil, errDamaged
		}
	}
	current, err := json.Marshal(object)
	if err != nil {
		return nil, errDamaged
	}
	return current, nil
}
