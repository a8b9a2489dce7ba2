package game_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	contract "github.com/mastermind/mastermind/game"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/gametest/dice"
)

// blank is a game that does nothing, with any rules and state.
type blank[R comparable, S any] struct{ spec contract.Spec[R] }

func blankOf[R comparable, S any](normal R) blank[R, S] {
	return blank[R, S]{contract.Spec[R]{Kind: "BLANK", Name: "Blank", Ranking: game.ByTime, Normal: normal}}
}

func (b blank[R, S]) Spec() contract.Spec[R]               { return b.spec }
func (blank[R, S]) Deal(R, game.Mode, *rand.Rand) (none S) { return none }
func (blank[R, S]) Play(*S, int, game.Turn) error          { return nil }
func (blank[R, S]) Progress(*S) contract.Progress          { return contract.Progress{} }
func (blank[R, S]) View(*S, game.Viewer) int               { return 0 }

type (
	size                struct{ Size int }
	hidden              struct{ size int }
	based[R comparable] struct{ contract.Base[R] }
	shadowing           struct {
		contract.Base[size]
		Last string `json:"end"`
	}
	forgetful struct {
		contract.Base[size]
		Rounds map[string][]*hidden
	}
	mistyped  struct{ blank[size, based[size]] }
	respecced struct {
		dice.Game
		edit func(*contract.Spec[dice.Rules])
	}
)

func (mistyped) Tick(*based[size]) {}

func (g respecced) Spec() contract.Spec[dice.Rules] {
	spec := g.Game.Spec()
	g.edit(&spec)
	return spec
}

func TestAnUnsoundGameIsRefusedWithWhatToChange(t *testing.T) {
	t.Parallel()
	type spec = contract.Spec[dice.Rules]
	errorOf := func(_ *game.Definition, err error) error { return err }
	with := func(edit func(*spec)) error { return errorOf(game.Define(respecced{edit: edit})) }
	for want, err := range map[string]error{
		"set Spec.Kind":                     with(func(s *spec) { s.Kind = "Dice" }),
		"set Spec.Name":                     with(func(s *spec) { s.Name = " " }),
		"set Spec.Ranking":                  with(func(s *spec) { s.Ranking = "" }),
		`not "javascript:alert(1)"`:         with(func(s *spec) { s.URL = "javascript:alert(1)" }),
		`not "//example.org"`:               with(func(s *spec) { s.URL = "//example.org" }),
		"set Spec.Hard to rules that pass":  with(func(s *spec) { s.Hard = dice.Rules{} }),
		"it panics at the start: no spec":   with(func(*spec) { panic("no spec") }),
		"embeds game.Base[size]":            errorOf(game.Define(blankOf[size, size](size{}))),
		"Spec.Normal differs once":          errorOf(game.Define(blankOf[hidden, based[hidden]](hidden{1}))),
		"field size of game_test.hidden":    errorOf(game.Define(blankOf[size, forgetful](size{}))),
		"make the rules a struct":           errorOf(game.Define(blankOf[int, based[int]](1))),
		`the JSON key "rules"`:              errorOf(game.Define(blankOf[size, shadowing](size{}))),
		"(game_test.mistyped) Tick(*game_t": errorOf(game.Define(mistyped{blankOf[size, based[size]](size{})})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRulesWithoutACheckAllowOnlyTheirPresets(t *testing.T) {
	t.Parallel()
	d := game.MustDefine(blankOf[size, based[size]](size{3}))
	if err := must(d.RulesFrom(game.Easy, game.Solo, []byte(`{"Size":3}`))).Check(); err != nil {
		t.Error(err)
	}
	if err := must(d.RulesFrom(game.Easy, game.Solo, []byte(`{"Size":1000000000}`))).Check(); reasonOf(err) != "ONLY_PRESETS" {
		t.Errorf("got %v", err)
	}
}

func TestAnAddedGamesPuzzleIsCopiedAsItWasDealtEvenFromAnEarlierFormat(t *testing.T) {
	t.Parallel()
	dealt := must(rolls.Deal(rolls.Preset(game.Normal, game.Solo), game.Solo, gametest.Random(1)))
	played := begun(t, rolls)
	if err := playNote(rolls, played, "a note"); err != nil {
		t.Fatal(err)
	}
	later := game.MustDefine(respecced{edit: func(s *contract.Spec[dice.Rules]) {
		s.Upgrades = []game.Upgrade{{State: func(state map[string]any) error {
			state["goal"] = state["target"]
			return nil
		}}}
	}})
	stored := bytes.ReplaceAll(must(played.Encode()), []byte(`"goal"`), []byte(`"target"`))
	copied, insider := must(must(later.LoadState(stored)).Unplayed()), game.Viewer{Role: game.Insider}
	if got, want := must(copied.ViewJSON(insider)), must(dealt.ViewJSON(insider)); !bytes.Equal(got, want) || copied.Progress() != dealt.Progress() {
		t.Errorf("got %s with %+v, want %s", got, copied.Progress(), want)
	}
}

func TestAGameWithOnlyANormalPresetIsPlayedOnItAtEveryDifficulty(t *testing.T) {
	t.Parallel()
	d := game.MustDefine(blankOf[size, based[size]](size{3}))
	for _, difficulty := range game.Difficulties() {
		if rules := d.Preset(difficulty, game.Solo); rules != d.Preset(game.Normal, game.Solo) {
			t.Errorf("%s has the rules %s", difficulty, must(d.SaveRules(rules)))
		}
	}
	if got := d.Difficulties(); len(got) != 1 || got[0] != game.Normal {
		t.Errorf("it has the difficulties %v", got)
	}
}
