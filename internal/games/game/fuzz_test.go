package game_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/mastermind/mastermind/internal/games/boggle"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/gametest/dice"
	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/games/minesweeper"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

var fuzzed = []*game.Definition{
	mastermind.Definition(func(int) int { return 0 }), minesweeper.Definition(), boggle.Definition(), simon.Definition(), game.MustDefine(dice.Game{}),
}

// someMoves has one for each of fuzzed.
var someMoves = []string{
	`{"code":[0,0,1,2]}`, `{"clicks":[{"action":"REVEAL","row":1,"column":2}]}`, `{"round":1,"word":"tea"}`,
	`{"round":1,"colors":[2,0]}`, `{"sides":6,"note":"<é>"}`,
}

func pick(which uint8) *game.Definition { return fuzzed[int(which)%len(fuzzed)] }

// wantNoFailure allows a refusal, but no panic of the rules and no error without a code.
func wantNoFailure(t *testing.T, err error) {
	t.Helper()
	if _, hasFailed := errors.AsType[*game.Failure](err); hasFailed || (err != nil && !errors.Is(err, game.ErrNoChange) && fault.CodeOf(err) == fault.Internal) {
		t.Fatal(err)
	}
}

func FuzzAMoveInJSONIsRefusedOrSurvivesTheLog(f *testing.F) {
	for i, move := range someMoves {
		f.Add(uint8(i), []byte(move))
	}
	f.Add(uint8(1), []byte(`{"action":"FLAG","row":0,"column":2}`))
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		d := pick(which)
		move, err := d.DecodeMove(text)
		if err == nil {
			err = begun(t, d).Play(move, turnAt(2))
		}
		if wantNoFailure(t, err); err != nil {
			return
		}
		logged, err := d.UnpackMove(d.PackMove(move))
		if err == nil {
			logged, err = d.DecodeMove(d.EncodeMove(logged))
		}
		if err != nil || logged.Identity() != move.Identity() {
			t.Errorf("%s comes back as %v, %v", text, logged, err)
		}
	})
}

func FuzzAPackedMoveIsRefusedOrSafeToPlay(f *testing.F) {
	for i, move := range someMoves {
		f.Add(uint8(i), fuzzed[i].PackMove(must(fuzzed[i].DecodeMove([]byte(move)))))
		f.Add(uint8(i), []byte{})
	}
	f.Fuzz(func(t *testing.T, which uint8, packed []byte) {
		d := pick(which)
		move, err := d.UnpackMove(packed)
		if _, hasFailed := errors.AsType[*game.Failure](err); hasFailed {
			t.Fatal(err)
		}
		if err != nil {
			return
		}
		if failure, ok := errors.AsType[*game.Failure](begun(t, d).Play(move, turnAt(2))); ok && failure.Stack != "" {
			t.Fatalf("%v\n%s", failure, failure.Stack)
		}
	})
}

func FuzzRulesInJSONAreRefusedOrCanBeStoredAndDealt(f *testing.F) {
	for i, rules := range []string{
		`{"codeLength":5,"allowRepeats":false}`, `{"rows":12,"mines":26,"noGuessing":false}`, `{"rounds":2}`, `{"startLength":3}`, `{"idleSeconds":7}`,
	} {
		f.Add(uint8(i), []byte(rules))
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		d := pick(which)
		rules, err := d.RulesFrom(game.Normal, game.Solo, text)
		if err == nil {
			err = rules.Check()
		}
		if wantNoFailure(t, err); err != nil {
			return
		}
		if loaded, err := d.LoadRules(must(d.SaveRules(rules))); err != nil || loaded != rules {
			t.Fatalf("%s comes back as %v, %v", text, loaded, err)
		}
		if _, err := d.Deal(rules, game.Solo, gametest.Random(1)); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzAnAddedGamesStoredStateIsRefusedOrStoredAgain(f *testing.F) {
	d := fuzzed[len(fuzzed)-1]
	f.Add(must(begun(f, d).Encode()))
	f.Add([]byte(`{"format":1,"value":{},"summary":{},"dealt":{}}`))
	f.Fuzz(func(t *testing.T, stored []byte) {
		s, err := d.LoadState(stored)
		if err != nil {
			return
		}
		s.Stop(game.Resigned, gametest.Start)
		encoded := must(s.Encode())
		if again, err := d.LoadState(encoded); err != nil || !bytes.Equal(must(again.Encode()), encoded) || again.Progress().End == "" {
			t.Errorf("%s does not come back as an ended game: %v", encoded, err)
		}
	})
}
