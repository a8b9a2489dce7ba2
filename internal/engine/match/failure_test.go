package match

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/gametest/dice"
)

func meddledWith(method string, meddle func(*dice.State)) *game.Definition {
	return game.MustDefine(dice.Game{Meddle: func(called string, s *dice.State) {
		if called == method {
			meddle(s)
		}
	}})
}

func TestRulesThatFailInATimedStepInterruptTheirGamesAndLeaveNothingDue(t *testing.T) {
	t.Parallel()
	for name, meddle := range map[string]func(*dice.State){
		"a panic":              func(*dice.State) { panic("broken") },
		"a step that stays":    func(s *dice.State) { s.RollAt = s.StartedAt },
		"steps without an end": func(s *dice.State) { s.Rolls, s.RollAt = nil, s.RollAt.Add(time.Millisecond-30*time.Second) },
	} {
		definition := meddledWith("Tick", meddle)
		m := lobbyOf(t, definition, definition.Preset(game.Normal, game.Race), 2, chanceOf(1))
		must(t, m.CountDown(start, chanceOf(1)))
		must(t, m.Advance(start.Add(50*time.Second), chanceOf(1)))
		if m.Race.Status != Finished || !m.IsVoid() || !m.Games[0].WasInterrupted() || !m.Due().IsZero() {
			t.Errorf("%s: the race is %s, with %+v", name, m.Race.Status, m.Games[0].State.Progress())
		}
	}
}

// The database ends a transaction that is idle for two seconds.
func TestASlowStepTakesARaceNoLongerThanItTakesOneGame(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const slow = 600 * time.Millisecond
		definition := meddledWith("Progress", func(*dice.State) { time.Sleep(slow) })
		m := lobbyOf(t, definition, definition.Preset(game.Normal, game.Race), 4, chanceOf(1))
		must(t, m.CountDown(start, chanceOf(1)))
		for _, step := range []string{"the start", "a timed step", "the time limit"} {
			began := time.Now()
			if step == "the time limit" {
				m.runOut(m.Due())
			} else {
				must(t, m.Advance(m.Due(), chanceOf(1)))
			}
			if took := time.Since(began); took != slow {
				t.Errorf("%s took %v", step, took)
			}
		}
		for _, g := range m.Games {
			if p := g.State.Progress(); p.Guesses != 1 || p.End != game.TimedOut {
				t.Errorf("a game got to %+v", p)
			}
		}
	})
}

func TestAQuickLobbyWhosePuzzleCannotBeDealtIsCancelled(t *testing.T) {
	t.Parallel()
	definition := meddledWith("Deal", func(*dice.State) { panic("broken") })
	m := lobbyOf(t, definition, definition.Preset(game.Normal, game.Race), 2, chanceOf(1))
	m.Race.Origin = result.Quick
	must(t, m.Advance(start.Add(2*time.Hour), chanceOf(1)))
	if m.Race.Status != Cancelled || !m.Due().IsZero() {
		t.Errorf("the race is %s, and due at %v", m.Race.Status, m.Due())
	}
}
