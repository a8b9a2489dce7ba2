package gametest_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/game/boggle"
	"github.com/mastermind/mastermind/internal/game/gametest"
	"github.com/mastermind/mastermind/internal/game/mastermind"
	"github.com/mastermind/mastermind/internal/game/minesweeper"
	"github.com/mastermind/mastermind/internal/game/simon"
)

// subject is a game under test.
type subject struct {
	define func(*rand.Rand) *game.Definition
	// move picks from the owner's view: mostly sound moves, some wrong, some malformed.
	move func(game.View, *rand.Rand) game.Move
}

var subjects = []subject{
	{func(random *rand.Rand) *game.Definition { return mastermind.Definition(random.IntN) }, mastermindMove},
	{func(*rand.Rand) *game.Definition { return minesweeper.Definition() }, minesweeperMove},
	{func(*rand.Rand) *game.Definition { return boggle.Definition() }, boggleMove},
	{func(*rand.Rand) *game.Definition { return simon.Definition() }, simonMove},
}

func (s subject) name() string { return strings.ToLower(string(s.define(gametest.Random(0)).Kind)) }

func eachGame(t *testing.T, test func(*testing.T, subject)) {
	for _, s := range subjects {
		t.Run(s.name(), func(t *testing.T) { test(t, s) })
	}
}

func mastermindMove(view game.View, random *rand.Rand) game.Move {
	if random.IntN(3) == 0 {
		return mastermind.AskHint{}
	}
	rules := view.(*mastermind.View).Rules
	code := make([]int, rules.CodeLength)
	for place := range code {
		code[place] = random.IntN(rules.Colors + 1)
	}
	return mastermind.Try{Code: code}
}

func minesweeperMove(view game.View, random *rand.Rand) game.Move {
	seen := view.(*minesweeper.View)
	row, column := random.IntN(seen.Rules.Rows+1), random.IntN(seen.Rules.Columns)
	switch random.IntN(4) {
	case 0:
		return minesweeper.Flag{Row: row, Column: column, Flagged: random.IntN(3) > 0}
	case 1:
		return minesweeper.Chord{Row: row, Column: column}
	default:
		return minesweeper.Reveal{Row: row, Column: column}
	}
}

func boggleMove(view game.View, random *rand.Rand) game.Move {
	rounds := view.(*boggle.View).Rounds
	if len(rounds) == 0 || random.IntN(8) == 0 {
		return boggle.Submit{Round: random.IntN(4), Word: "tea"}
	}
	trails := gametest.Trails(rounds[len(rounds)-1].Tiles(), 3)
	return boggle.Submit{Round: len(rounds), Word: trails[random.IntN(len(trails))]}
}

func simonMove(view game.View, random *rand.Rand) game.Move {
	seen := view.(*simon.View)
	colors := slices.Clone(seen.Colors[:min(seen.Pressed+random.IntN(4), len(seen.Colors))])
	if random.IntN(12) == 0 {
		colors = append(colors, random.IntN(5))
	}
	return simon.Press{Round: seen.Round, Colors: colors}
}

// shown returns, as JSON, all that a viewer can reach: the exported fields of
// the view and the results of its methods.
func shown(t testing.TB, state game.State, isDisclosed, isOwner bool) string {
	t.Helper()
	text, err := json.Marshal(reach(reflect.ValueOf(state.View(game.Header{IsDisclosed: isDisclosed}, isOwner))))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func reach(value reflect.Value) any {
	switch inner := reflect.Indirect(value); {
	case !inner.IsValid() || inner.Kind() == reflect.Slice && inner.IsNil():
		return nil
	case inner.Type() == reflect.TypeFor[time.Time]():
		return inner.Interface().(time.Time).Format(time.RFC3339Nano)
	case inner.Kind() == reflect.Slice:
		items := make([]any, inner.Len())
		for i := range items {
			items[i] = reach(inner.Index(i))
		}
		return items
	case inner.Kind() != reflect.Struct:
		return inner.Interface()
	default:
		parts := map[string]any{}
		for field, part := range inner.Fields() {
			if field.IsExported() && field.Name != "Header" {
				parts[field.Name] = reach(part)
			}
		}
		if _, isRules := value.Interface().(game.Rules); isRules {
			return parts
		}
		for method, call := range value.Methods() {
			if call.Type().NumIn() == 0 && method.Name != "Head" {
				parts[method.Name] = reach(call.Call(nil)[0])
			}
		}
		return parts
	}
}

func save(t testing.TB, value any) string {
	t.Helper()
	stored, err := game.Save(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(stored)
}

func load(t testing.TB, definition *game.Definition, stored string) game.State {
	t.Helper()
	state, err := definition.LoadState([]byte(stored))
	if err != nil {
		t.Fatalf("%v: %s", err, stored)
	}
	return state
}

// tick and stop do what the engine does for a solo game.
func tick(definition *game.Definition, state game.State, at time.Time) {
	if definition.Referee != nil {
		definition.Referee([]game.State{state}, at)
	} else {
		state.Tick(at)
	}
}

func stop(definition *game.Definition, state game.State, reason game.EndReason, at time.Time) {
	state.Stop(reason, at)
	if definition.Referee != nil {
		definition.Referee([]game.State{state}, at)
	}
}
