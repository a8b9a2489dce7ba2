package game

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"time"

	contract "github.com/mastermind/mastermind/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// logic is a game without its type parameters. A state is a pointer to the game's own type. These
// methods run the game's code unguarded, so they belong inside call or contain.
type logic interface {
	deal(rules Rules, mode Mode, random *rand.Rand) any
	begin(state any, turn Turn)
	play(state any, move Move, turn Turn) error
	tick(state any, turn Turn)
	referee(states []any, now time.Time)
	undo(state any) error
	setStart(state any, at time.Time)
	setEnd(state any, reason EndReason)
	setSalt(state any, salt string)

	rulesOf(state any) Rules
	progress(state any) Progress
	wasLucky(state any) bool
	tooFast(state any, elapsed time.Duration) string
	view(state any, viewer Viewer) any
	think(state any, turn contract.BotTurn) (contract.Plan[Move], error)

	// These are for built-in games alone.
	repeats(state any, move Move) bool
	isHinted(state any) bool
	hint(state any, turn Turn) error
	copy(state any) any
	rewind(state any) any
	puzzle(state any) any
	unpackMove(packed []byte) (Move, error)
	decodeView(data []byte) (View, error)

	checkRules(rules Rules) error
	length(rules Rules) time.Duration
	overrideRules(preset Rules, overrides []byte) (Rules, error)
	decodeMove(data []byte) (Move, error)

	loadRules(data []byte) (Rules, error)
	loadCurrent(data []byte) (state any, isBroken bool)
	decodeState(data []byte) (any, error)
}

// adapter implements logic for one game.
type adapter[R comparable, S, M, V any] struct {
	game       contract.Game[R, S, M, V]
	definition *Definition
	// builtIn is nil for an added game.
	builtIn   BuiltIn[S, M]
	baseIndex []int
}

func (a *adapter[R, S, M, V]) base(state any) *contract.Base[R] {
	return reflect.ValueOf(state).Elem().FieldByIndex(a.baseIndex).Addr().Interface().(*contract.Base[R])
}

func (a *adapter[R, S, M, V]) withRules(state S, rules R) any {
	*a.base(&state) = contract.Base[R]{Rules: rules}
	return &state
}

func (a *adapter[R, S, M, V]) eraseRules(rules R) Rules {
	if a.builtIn != nil {
		return any(rules).(Rules)
	}
	return CustomRules{definition: a.definition, value: rules}
}

func (a *adapter[R, S, M, V]) ownRules(rules Rules) R {
	if custom, isCustom := rules.(CustomRules); isCustom {
		return custom.value.(R)
	}
	return rules.(R)
}

func (a *adapter[R, S, M, V]) eraseMove(move M) (Move, error) {
	if a.builtIn != nil {
		return any(move).(Move), nil
	}
	data, err := json.Marshal(move)
	return jsonMove(data), err
}

func (a *adapter[R, S, M, V]) ownMove(move Move) (own M, err error) {
	if text, isJSON := move.(jsonMove); isJSON {
		err = json.Unmarshal([]byte(text), &own)
		return own, err
	}
	return move.(M), nil
}

func (a *adapter[R, S, M, V]) deal(rules Rules, mode Mode, random *rand.Rand) any {
	own := a.ownRules(rules)
	return a.withRules(a.game.Deal(own, mode, random), own)
}

func (a *adapter[R, S, M, V]) begin(state any, turn Turn) {
	a.base(state).StartedAt = turn.Now
	if g, ok := a.game.(contract.Beginner[S]); ok {
		g.Begin(state.(*S), turn)
	}
}

func (a *adapter[R, S, M, V]) play(state any, move Move, turn Turn) error {
	own, err := a.ownMove(move)
	if err != nil {
		return err
	}
	return a.game.Play(state.(*S), own, turn)
}

func (a *adapter[R, S, M, V]) tick(state any, turn Turn) {
	a.game.(contract.Ticker[S]).Tick(state.(*S), turn)
}

func (a *adapter[R, S, M, V]) referee(states []any, now time.Time) {
	own := make([]*S, len(states))
	for i, state := range states {
		own[i] = state.(*S)
	}
	a.game.(contract.Referee[S]).Referee(own, now)
}

func (a *adapter[R, S, M, V]) undo(state any) error {
	a.base(state).End = ""
	return a.game.(contract.Undoer[S]).Undo(state.(*S))
}

func (a *adapter[R, S, M, V]) setStart(state any, at time.Time) { a.base(state).StartedAt = at }

func (a *adapter[R, S, M, V]) setEnd(state any, reason EndReason) { a.base(state).End = reason }

func (a *adapter[R, S, M, V]) rulesOf(state any) Rules { return a.eraseRules(a.base(state).Rules) }

func (a *adapter[R, S, M, V]) progress(state any) Progress {
	base, p := a.base(state), a.game.Progress(state.(*S))
	return Progress{
		StartedAt: base.StartedAt, End: base.End,
		Score: p.Score, Guesses: p.Guesses, Due: p.Due, Deadline: p.Deadline, NeedsServerFrom: p.NeedsServerFrom,
	}
}

func (a *adapter[R, S, M, V]) wasLucky(state any) bool {
	g, ok := a.game.(contract.Lucky[S])
	return ok && g.WasLucky(state.(*S))
}

func (a *adapter[R, S, M, V]) tooFast(state any, elapsed time.Duration) string {
	if g, ok := a.game.(contract.Paced[S]); ok {
		return g.TooFast(state.(*S), elapsed)
	}
	return ""
}

func (a *adapter[R, S, M, V]) view(state any, viewer Viewer) any {
	return a.game.View(state.(*S), viewer)
}

func (a *adapter[R, S, M, V]) think(state any, turn contract.BotTurn) (plan contract.Plan[Move], err error) {
	own := a.game.(contract.Bot[M, V]).Think(a.game.View(state.(*S), Viewer{Role: Owner}), turn)
	if plan.After, plan.Waits = own.After, own.Waits; !own.Waits {
		plan.Move, err = a.eraseMove(own.Move)
	}
	return plan, err
}

func (a *adapter[R, S, M, V]) repeats(state any, move Move) bool {
	return a.builtIn.Repeats(state.(*S), move.(M))
}

func (a *adapter[R, S, M, V]) isHinted(state any) bool {
	return a.game.(Hinter[S]).IsHinted(state.(*S))
}

func (a *adapter[R, S, M, V]) hint(state any, turn Turn) error {
	return a.game.(Hinter[S]).Hint(state.(*S), turn)
}

func (a *adapter[R, S, M, V]) copy(state any) any { return new(a.builtIn.Copy(state.(*S))) }

func (a *adapter[R, S, M, V]) rewind(state any) any {
	return a.withRules(a.builtIn.Rewind(state.(*S)), a.base(state).Rules)
}

func (a *adapter[R, S, M, V]) puzzle(state any) any {
	g, dealsLate := a.game.(LateDealer[S])
	if !dealsLate {
		return a.rewind(state)
	}
	if puzzle, isLaid := g.Puzzle(state.(*S)); isLaid {
		return a.withRules(puzzle, a.base(state).Rules)
	}
	return nil
}

func (a *adapter[R, S, M, V]) checkRules(rules Rules) error {
	if checker, ok := any(a.ownRules(rules)).(contract.Checker); ok {
		return checker.Check()
	}
	return fault.OnlyPresets(a.definition.Name).At("rules")
}

func (a *adapter[R, S, M, V]) length(rules Rules) time.Duration {
	if fixed, ok := any(a.ownRules(rules)).(contract.FixedLength); ok {
		return fixed.Length()
	}
	return 0
}
