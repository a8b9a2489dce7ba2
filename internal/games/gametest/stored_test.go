package gametest_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/gametest/anymove"
	"github.com/mastermind/mastermind/internal/games/mastermind"
)

// sample is one of the stored games that a game's conformance test loads.
type sample struct{ Rules, State json.RawMessage }

func samples(t testing.TB, s subject) (all []sample) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("..", s.name(), "testdata", "format*", s.name()+".json"))
	for _, path := range paths {
		var some []sample
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &some)
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, some...)
	}
	if len(all) == 0 {
		t.Fatalf("testdata has no stored games of %s", s.name())
	}
	return all
}

// FuzzStoredState holds each game to its promise that whatever loads is safe to
// view and to play on, and loads again afterwards.
func FuzzStoredState(f *testing.F) {
	for i, s := range subjects {
		for _, sample := range samples(f, s) {
			f.Add(uint8(i), []byte(sample.State))
			f.Add(uint8(i), []byte(sample.Rules))
			f.Add(uint8(i+1), []byte(sample.State))
		}
		for _, stored := range []string{``, `null`, `{"format":1}`, `{"format":1,"value":null}`, `{"format":2,"value":{}}`} {
			f.Add(uint8(i), []byte(stored))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, stored []byte) {
		exercise(t, subjects[int(which)%len(subjects)], stored)
	})
}

// jsonValue matches a value that holds no other, or a list of those.
var jsonValue = regexp.MustCompile(`:("[^"]*"|\d+|true|\[[^\[\]{}]*\])`)

// Mutating bytes seldom leaves valid JSON, so this goes through the fields.
func TestAStoredGameWithAnyOneFieldDamagedIsRefusedOrSafe(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	eachGame(t, func(t *testing.T, s subject) {
		outcomes := map[bool]int{}
		for _, sample := range samples(t, s) {
			for _, match := range jsonValue.FindAllSubmatchIndex(sample.State, -1) {
				for _, damage := range []string{
					`null`, `-1`, `0`, `1`, `99`, `9999`, `""`, `"a?"`, `"/w=="`, `"////////////////Dw=="`,
					`[]`, `[-1]`, `[9999]`, `[0,0,0,99]`, `["a?"]`, `["?","?","?"]`,
				} {
					outcomes[exercise(t, s, slices.Concat(sample.State[:match[2]], []byte(damage), sample.State[match[3]:]))]++
				}
			}
		}
		if outcomes[true] == 0 || outcomes[false] == 0 {
			t.Errorf("%d damaged games loaded and %d were refused, want some of each", outcomes[true], outcomes[false])
		}
	})
}

// exercise plays on with whatever loads, and reports whether a state did.
func exercise(t *testing.T, s subject, stored []byte) bool {
	random := gametest.Random(len(stored))
	definition := s.define(random)
	if rules, err := definition.LoadRules(stored); err == nil {
		load(t, definition, save(t, deal(t, definition, rules, game.Race, random)))
	}
	state, err := definition.LoadState(stored)
	if err != nil {
		return false
	}
	for range 12 {
		readAll(reflect.ValueOf(state.View(game.Header{}, stranger)))
		readAll(reflect.ValueOf(state.View(game.Header{}, insider)))
		if failure, ok := errors.AsType[*game.Failure](disturb(definition, state, random)); ok && failure.Stack != "" {
			t.Fatalf("play on %s: %v\n%s", stored, failure, failure.Stack)
		}
		if state, err = definition.LoadState([]byte(save(t, state))); err != nil {
			t.Fatalf("play on %s left a state that will not load: %v", stored, err)
		}
	}
	return true
}

// disturb makes one of the calls that the engine can make of a state.
func disturb(definition *game.Definition, state *game.State, random *rand.Rand) error {
	progress, now := state.Progress(), gametest.Start.Add(time.Hour)
	move := anymove.For(state.View(game.Header{}, owner), random)
	turn := game.Turn{Now: now, Number: 1, Chance: &game.Draws{Random: random}}
	state.Repeats(move)
	switch {
	case definition.HasUndo && random.IntN(4) == 0:
		return state.Undo(now)
	case !progress.Due.IsZero() && random.IntN(4) == 0:
		return tick(definition, state, progress.Due)
	case progress.End != "":
		return nil
	case progress.StartedAt.IsZero() && random.IntN(2) == 0:
		return state.Begin(turn)
	case random.IntN(12) == 0:
		return stop(definition, state, game.Resigned, now)
	case definition.Kind == mastermind.Kind && !state.IsHinted() && random.IntN(3) == 0:
		return state.Hint(turn)
	default:
		return state.Play(move, turn)
	}
}
