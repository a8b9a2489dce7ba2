package match

import (
	"slices"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
)

// PlayOut finishes bots' games, in a race in which no person is playing. Each move and step gets the
// time that it would have had. It takes one game, or all of a race's if its kind has a referee. No
// step may be due by now.
//
// It needs no lock: Match.Adopt takes the games afterwards. After an error they must be dropped.
func PlayOut(games []*Game, planner Planner, now time.Time, chance Chance) (err error) {
	m, plans := &Match{Games: games}, make([]Plan, len(games))
	planAll := func() {
		for i := 0; i < len(games) && err == nil; i++ {
			plans[i], err = games[i].plan(planner)
		}
	}
	isPlaying := func(g *Game) bool { return !g.Status.Over() }
	planAll()
	for steps := 0; err == nil && slices.ContainsFunc(games, isPlaying); {
		// A step comes before a move of the same instant.
		at, mover := m.Due(), -1
		for i, plan := range plans {
			if !plan.At.IsZero() && plan.At.Before(at) {
				at, mover = plan.At, i
			}
		}
		now = latest(now, at)
		if mover >= 0 {
			if err = games[mover].playPlanned(plans[mover].Move, now, chance); err == nil {
				plans[mover], err = games[mover].plan(planner)
			}
			continue
		}
		steps++
		m.stepAhead(now, steps, chance)
		planAll()
	}
	return err
}

// stepAhead is step for the games of a race without the race, whose end it must not bring about.
func (m *Match) stepAhead(at time.Time, steps int, chance Chance) {
	switch {
	case steps >= maxSteps:
		m.breakGames(at)
	case slices.ContainsFunc(m.Games, func(g *Game) bool { return reached(g.State.Progress().Due, at) }):
		m.step(at, at, chance)
	default:
		m.stopEach(everyGame, game.TimedOut, at)
	}
	m.Conclude(at)
}

// Adopt replaces some of a locked race's games with copies that bots have played on outside the
// lock. It takes none if any is out of date, or if a rank that may have been shown would change.
// The bots are then still due, and play again. Conclude must follow.
func (m *Match) Adopt(played []*Game, now time.Time) (err error) {
	games := slices.Clone(m.Games)
	for _, g := range played {
		i := slices.Index(m.Games, m.GameOf(g.PlayerID))
		if own := m.Games[i]; own.Version != g.Stored.Version || !own.ChangedAt.Equal(g.Stored.ChangedAt) || m.wouldPassAWinner(g) {
			return nil
		}
		games[i] = g.Copy()
		// The match takes its time from its games' changes, and must not run ahead with these.
		games[i].ChangedAt = latest(now, g.Stored.ChangedAt)
	}
	m.Games = games
	return nil
}

// wouldPassAWinner reports whether a game has just won sooner than one whose rank is already certain.
func (m *Match) wouldPassAWinner(g *Game) bool {
	return g.HasJustEnded() && g.Status == game.Won && slices.ContainsFunc(m.Games, func(rival *Game) bool {
		return rival.Status == game.Won && !rival.hasPlayedAhead() && rival.FinishedAt.After(g.FinishedAt)
	})
}

// hasPlayedAhead reports whether PlayOut gave the game an end that had not yet come.
func (g *Game) hasPlayedAhead() bool { return g.FinishedAt.After(g.ChangedAt) }
