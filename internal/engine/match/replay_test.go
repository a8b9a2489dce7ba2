package match

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/games/boggle"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest/anymove"
	"github.com/mastermind/mastermind/internal/games/gametest/dice"
	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/games/minesweeper"
	"github.com/mastermind/mastermind/internal/games/simon"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// recordedKinds have rules under which random play meets hints, rounds and timed steps.
var recordedKinds = map[*game.Definition]string{
	mastermind.Definition(nil):   `{"codeLength": 3, "colors": 4, "maxGuesses": 6, "hintAfter": 1}`,
	minesweeper.Definition():     `{"rows": 6, "columns": 6, "mines": 4}`,
	boggle.Definition():          `{"rounds": 2, "roundSeconds": 15, "breakSeconds": 5}`,
	simon.Definition():           `{"startLength": 1, "flashMs": 50}`,
	game.MustDefine(dice.Game{}): `{"idleSeconds": 3}`,
}

// witness plays a match as the engine would, and notes each game as it stood after each step.
type witness struct {
	t      *testing.T
	m      *Match
	chance seeded
	seen   map[uuid.UUID][]string
	parts  map[uuid.UUID][]movelog.Part
}

func newWitness(t *testing.T, m *Match, chance seeded) *witness {
	w := &witness{t: t, m: m, chance: chance, seen: map[uuid.UUID][]string{}, parts: map[uuid.UUID][]movelog.Part{}}
	w.look()
	return w
}

// describe gives all that a view is made from, except who may see what.
func describe(t *testing.T, g *Game) string {
	encoded, err := g.State.Encode()
	must(t, err)
	return fmt.Sprintf("%s after %d moves, finished at %v: %s", g.Status, g.MoveCount, g.FinishedAt, encoded)
}

func (w *witness) look() {
	for _, g := range w.m.Games {
		seen, now := w.seen[g.ID], describe(w.t, g)
		switch g.Log.Steps() - len(seen) {
		case 1:
			w.seen[g.ID] = append(seen, now)
		case 0:
			if len(seen) > 0 && seen[len(seen)-1] != now {
				w.t.Fatalf("no step was recorded from\n%s\nto\n%s", seen[len(seen)-1], now)
			}
		default:
			w.t.Fatalf("one change recorded %d steps", g.Log.Steps()-len(seen))
		}
		w.parts[g.ID] = append(w.parts[g.ID], g.Log.Unstored...)
	}
	store(w.t, w.m)
}

// waitUntil takes the steps that fall due one at a time.
func (w *witness) waitUntil(now time.Time) {
	for w.m.IsDue(now) {
		at := w.m.Due()
		w.m.step(at, at, w.chance)
		w.m.Conclude(at)
		w.look()
	}
}

func (w *witness) act(seat int, now time.Time, act Action) {
	w.waitUntil(now)
	_ = w.m.Apply(w.m.Games[seat].PlayerID, act, now) // Many actions are refused.
	w.m.Conclude(now)
	w.look()
}

func (w *witness) playAtRandom(turns int) {
	random, now := w.chance.random, start
	for range turns {
		now = now.Add(time.Duration(random.IntN(2500)) * time.Millisecond)
		w.act(random.IntN(len(w.m.Games)), now, func(g *Game, now time.Time) error {
			switch choice := random.IntN(60); {
			case choice == 0:
				return g.Resign(now)
			case choice < 12:
				return g.Undo(g.MoveCount+1, now)
			case choice < 25 && g.Kind == mastermind.Kind:
				return g.Hint(now, w.chance)
			default:
				return g.Play(anyMove(g, now, random), nil, now, w.chance)
			}
		})
	}
	w.waitUntil(start.Add(2 * SoloLifetime))
}

func anyMove(g *Game, now time.Time, random *rand.Rand) game.Move {
	if g.Definition.IsBuiltIn {
		return anymove.For(g.View(g.PlayerID, now), random)
	}
	move, _ := g.Definition.DecodeMove(fmt.Appendf(nil, `{"sides": %d}`, random.IntN(12)-1))
	return move
}

// replayed returns a game after each of its steps from one on, with those steps.
func replayed(t *testing.T, g *Game, parts []movelog.Part, from int) (games []*Game, steps []Step) {
	t.Helper()
	entries, err := g.Log.Read(parts, ReplayStart(from), g.Log.Steps())
	must(t, err)
	replay := g.Replay(ReplayStart(from))
	for _, entry := range entries {
		step, err := replay.Take(entry)
		must(t, err)
		if step.Number >= from {
			games, steps = append(games, replay.Game()), append(steps, step)
		}
	}
	return games, steps
}

func (w *witness) wantReplay(g *Game, from int) []Step {
	games, steps := replayed(w.t, g, w.parts[g.ID], from)
	for i, past := range games {
		if got, want := describe(w.t, past), w.seen[g.ID][from+i]; got != want {
			w.t.Fatalf("step %d replays as\n%s\nbut was\n%s", from+i, got, want)
		}
	}
	if got, want := describe(w.t, games[len(games)-1]), describe(w.t, g); got != want {
		w.t.Fatalf("the replay ends as\n%s\nbut the game as\n%s", got, want)
	}
	return steps
}

// playedAtRandom plays a solo game, a practice game or a race of three, as the seed says.
func playedAtRandom(t *testing.T, definition *game.Definition, seed int) *witness {
	rules, err := definition.RulesFrom(game.Normal, game.Solo, []byte(recordedKinds[definition]))
	must(t, err)
	var m *Match
	chance := chanceOf(seed)
	if seed%3 == 0 {
		m = lobbyOf(t, definition, rules, 3, chance)
		must(t, m.CountDown(start, chance))
	} else {
		g, err := NewSolo(definition, rules, seed%3 == 1, chance.NewID(), start, chance)
		must(t, err)
		m = Of(g)
	}
	w := newWitness(t, m, chance)
	w.playAtRandom(40)
	return w
}

func TestAReplayPassesThroughEveryStateOfItsGameAndEndsInTheStoredOne(t *testing.T) {
	t.Parallel()
	wantedActions := map[game.Kind][]movelog.Action{
		mastermind.Kind: {movelog.Hint, movelog.Undo}, minesweeper.Kind: {movelog.Undo}, boggle.Kind: {movelog.Set},
		simon.Kind: {movelog.Tick}, "DICE": {movelog.Tick, movelog.Undo},
	}
	for definition := range recordedKinds {
		t.Run(string(definition.Kind), func(t *testing.T) {
			t.Parallel()
			missing := append(slices.Clone(wantedActions[definition.Kind]), movelog.Begin, movelog.Move, movelog.Stop)
			for seed := range 45 {
				w := playedAtRandom(t, definition, seed)
				for _, g := range w.m.Games {
					for _, step := range w.wantReplay(g, 0) {
						missing = slices.DeleteFunc(missing, func(action movelog.Action) bool { return action == step.Action })
					}
				}
			}
			if len(missing) > 0 {
				t.Errorf("no game had the actions %v", missing)
			}
		})
	}
}

func TestAReplayOfALongGameStartsFromAStateThatItsLogHolds(t *testing.T) {
	t.Parallel()
	chance := chanceOf(1)
	g, err := NewSolo(zeros, zeros.Preset(game.Normal, game.Solo), true, chance.NewID(), start, chance)
	must(t, err)
	w := newWitness(t, Of(g), chance)
	for move := range 520 {
		w.act(0, start.Add(time.Duration(move)*time.Second), func(g *Game, now time.Time) error {
			if move%2 == 1 {
				return g.Undo(move+1, now)
			}
			return g.Play(wrong, nil, now, chance)
		})
	}
	for _, from := range []int{0, 249, 250, 251, 520} {
		w.wantReplay(w.m.Games[0], from)
	}
}

func TestAGameWhoseRulesFailedInATimedStepStillReplays(t *testing.T) {
	t.Parallel()
	definition := meddledWith("Tick", func(*dice.State) { panic("broken") })
	w := newWitness(t, Of(soloOf(t, definition, definition.Preset(game.Normal, game.Solo), start)), chanceOf(1))
	w.waitUntil(start.Add(time.Hour))
	if steps := w.wantReplay(w.m.Games[0], 0); len(steps) != 2 {
		t.Errorf("got %+v", steps)
	}
}

func TestAReplayUnderRulesThatHaveChangedFailsInsteadOfShowingAnotherGame(t *testing.T) {
	t.Parallel()
	isChanged, chance := false, chanceOf(1)
	definition := meddledWith("Play", func(s *dice.State) {
		if isChanged {
			s.Goal = 1
		}
	})
	g := soloOf(t, definition, definition.Preset(game.Normal, game.Solo), start)
	move, err := definition.DecodeMove([]byte(`{"sides": 1}`))
	for must(t, err); !g.Status.Over(); {
		must(t, g.Play(move, nil, start, chance))
	}
	entries, err := g.Log.Read(nil, 0, g.Log.Steps())
	must(t, err)
	isChanged = true
	replay := g.Replay(0)
	if !slices.ContainsFunc(entries, func(entry movelog.Entry) bool { _, err := replay.Take(entry); return err != nil }) {
		t.Error("a lost game was replayed as a win")
	}
}

func TestAGameWhoseLogIsFullPlaysOnAndHasNoReplay(t *testing.T) {
	t.Parallel()
	g := soloOf(t, zeros, zeros.Preset(game.Normal, game.Solo), start)
	g.Log.Append(movelog.Entry{Action: movelog.Set, State: make([]byte, movelog.MaxBytes)})
	must(t, g.Play(right, nil, start, chanceOf(1)))
	if g.Status != game.Won || g.ShowsReplayTo(g.PlayerID, start) {
		t.Errorf("the game is %s, and has a replay: %v", g.Status, g.ShowsReplayTo(g.PlayerID, start))
	}
	wantCode(t, g.CheckResumable(0, start), fault.LimitExceeded)
}
