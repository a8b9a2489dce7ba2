package raceview

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/boggle"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest"
	"github.com/mastermind/mastermind/internal/games/gametest/dice"
	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/games/minesweeper"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/platform/entropy"
)

var (
	now   = gametest.Start
	zeros = mastermind.Definition(func(int) int { return 0 })
	miss  = mastermind.Try{Code: []int{1, 1, 1, 1}}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// running returns a stored race of two that has just begun.
func running(t testing.TB, d *game.Definition) *match.Match {
	var chance entropy.Chance
	settings := match.Settings{Rules: d.Preset(game.Normal, game.Race), MaxPlayers: 2, TimeLimitSeconds: 600}
	m := &match.Match{Race: match.NewRace(result.Hosted, d, settings, now, chance)}
	for range 2 {
		must(t, m.Race.Seat(&match.Entry{PlayerID: uuid.New()}, now))
	}
	must(t, m.CountDown(now, chance))
	must(t, m.Advance(now, chance))
	for _, g := range m.Games {
		g.MarkStored()
	}
	return m
}

// played returns a game after a move, ready to be sent.
func played(t *testing.T, before *match.Game, move game.Move) *match.Game {
	g := before.Copy()
	must(t, g.Play(move, nil, now, entropy.Chance{}))
	g.MarkStored()
	g.State.PreparePublic()
	return g
}

func TestAMessageIsTakenOnlyIfNothingElseIsMissing(t *testing.T) {
	m := running(t, zeros)
	start := NewSnapshot(m, nil, now)
	v := start.Version()
	first, second := []*match.Game{played(t, m.Games[0], miss)}, []*match.Game{played(t, m.Games[1], miss)}
	afterFirst, _ := start.Hearing(Message(first, v+1), now)
	afterBoth, _ := afterFirst.Hearing(Message(second, v+2), now)

	for name, test := range map[string]struct {
		last    *Snapshot
		message []byte
		at      time.Time
		// want is 0 if the race must be read.
		want int
	}{
		"the next change":             {start, Message(first, v+1), now, v + 1},
		"the one after it":            {afterFirst, Message(second, v+2), now, v + 2},
		"two games in one commit":     {start, Message(slices.Concat(first, second), v+2), now, v + 2},
		"a change that came late":     {afterBoth, Message(first, v+1), now, v + 2},
		"a change that overtook one":  {start, Message(second, v+2), now, 0},
		"a later version was read":    {afterFirst, Message(first, v+2), now, 0},
		"no version was read":         {start, Message(first, 0), now, 0},
		"a view that was not built":   {start, Message(m.Games, v), now, 0},
		"a game of another race":      {NewSnapshot(running(t, zeros), nil, now), Message(first, v+1), now, 0},
		"a deadline that has passed":  {start, Message(first, v+1), now.Add(time.Hour), 0},
		"the format of another build": {start, []byte(`{"format":0,"raceVersion":1}`), now, 0},
	} {
		got := 0
		if next, ok := test.last.Hearing(test.message, test.at); ok {
			got = next.Version()
		}
		if got != test.want {
			t.Errorf("%s: got version %d, want %d", name, got, test.want)
		}
	}
	if _, err := afterFirst.Match().Games[0].State.Encode(); err == nil {
		t.Error("a game from a message can be stored")
	}
}

// If this fails, check that strangers may see the new value, and raise messageFormat.
func TestAMessageHoldsOnlyWhatStrangersSee(t *testing.T) {
	const common = "changedAt format games id moveCount progress raceVersion startedAt status version view "
	for _, test := range []struct {
		definition *game.Definition
		move       game.Move
		want       string
	}{
		{zeros, miss, `guesses Rules allowRepeats codeLength colors hintAfter maxGuesses
			Commitment GuessesLeft HintAvailable Guesses Move Number Black White ElapsedMs`},
		{minesweeper.Definition(), nil, `Rules columns mines noGuessing rows CellsLeft FlagChecksLeft MinesLeft`},
		{boggle.Definition(), nil, `deadline due Rules breakSeconds roundSeconds rounds Score Rounds Number Board StartsAt EndsAt WordCount`},
		{simon.Definition(), nil, `deadline due Rules flashMs pressLimitMs startLength Score Round Pressed PlaybackStartsAt InputOpensAt`},
	} {
		g := running(t, test.definition).Games[0]
		if g.State.PreparePublic(); test.move != nil {
			g = played(t, g, test.move)
		}
		var message any
		must(t, json.Unmarshal(Message([]*match.Game{g}, 1), &message))
		keys := map[string]bool{}
		addKeys(keys, message)
		got, want := slices.Sorted(maps.Keys(keys)), slices.Sorted(strings.FieldsSeq(common+test.want))
		if !slices.Equal(got, want) {
			t.Errorf("%s has values for\n%s\nand should for\n%s", g.Kind, got, want)
		}
	}
}

// addKeys notes the keys, at any depth, whose values are not null.
func addKeys(keys map[string]bool, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			addKeys(keys, item)
		}
	case map[string]any:
		for key, item := range value {
			if item != nil {
				keys[key] = true
				addKeys(keys, item)
			}
		}
	}
}

func FuzzAMessageIsRefusedOrCanBeShown(f *testing.F) {
	var starts []*Snapshot
	for i, d := range []*game.Definition{zeros, minesweeper.Definition(), boggle.Definition(), simon.Definition(), game.MustDefine(dice.Game{})} {
		m := running(f, d)
		for seat, g := range m.Games {
			g.ID = uuid.UUID{byte(seat)} // Each process of the fuzzer must have the ids of the seeds.
		}
		starts = append(starts, NewSnapshot(m, nil, now))
		g := m.Games[0].Copy()
		g.Version++
		g.State.PreparePublic()
		message := Message([]*match.Game{g}, m.Version()+1)
		f.Add(uint8(i), message)
		f.Add(uint8(i), regexp.MustCompile(`"view":.*,"id"`).ReplaceAll(message, []byte(`"view":null,"id"`)))
	}
	f.Fuzz(func(t *testing.T, which uint8, message []byte) {
		start := starts[int(which)%len(starts)]
		next, ok := start.Hearing(message, now)
		if !ok {
			return
		}
		if next.Version() < start.Version() {
			t.Fatalf("version %d follows %d", next.Version(), start.Version())
		}
		for _, entry := range next.Since(start, uuid.Nil).Entries() {
			if head := entry.Game().Head(); head.Kind != start.match.Kind() || head.IsDisclosed {
				t.Errorf("a message led to %+v", head)
			}
		}
	})
}
