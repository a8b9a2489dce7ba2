package game

import (
	"encoding/json"
	"errors"
	"fmt"

	fastjson "github.com/segmentio/encoding/json"
)

// format numbers the JSON of stored rules and states. A release that changes
// any of them raises it, and goes on reading the earlier ones.
const format = 1

type envelope[T any] struct {
	Format int `json:"format"`
	Value  T   `json:"value"`
}

// errDamaged leaves out the decoder's own text, which can quote a secret.
var errDamaged = errors.New("stored game data is damaged")

// Save returns the stored form of rules or of a state.
func Save(value any) ([]byte, error) {
	return json.Marshal(envelope[any]{Format: format, Value: value})
}

// LoadRules is a Definition's LoadRules for rules of type R.
func LoadRules[R Rules](data []byte) (Rules, error) {
	rules, err := load[R](data)
	if err != nil {
		return nil, err
	}
	if (*rules).Check() != nil {
		return nil, errDamaged
	}
	return *rules, nil
}

// LoadState is a Definition's LoadState for states of type *S.
func LoadState[S any, P interface {
	*S
	State
}](data []byte) (State, error) {
	state, err := load[S](data)
	if err != nil {
		return nil, err
	}
	if P(state).Check() != nil {
		return nil, errDamaged
	}
	return P(state), nil
}

func load[T any](data []byte) (*T, error) {
	var stored envelope[T]
	// Every move loads a state, and this decoder takes a third of the time.
	err := fastjson.Unmarshal(data, &stored)
	if stored.Format > format {
		return nil, fmt.Errorf("stored game data has format %d, from a newer release", stored.Format)
	}
	if err != nil || stored.Format != format {
		return nil, errDamaged
	}
	return &stored.Value, nil
}
