package match

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/games/game"
)

// maxSteps is far more steps than any game has. If faulty rules have more than that due at once,
// Advance interrupts their games instead of going on.
const maxSteps = 10_000

// Now returns a clock's reading, or the match's last change if that is later,
// so that time never runs backwards between nodes.
func (m *Match) Now(reading time.Time) time.Time {
	if m.Race != nil {
		reading = latest(reading, m.Race.ChangedAt)
	}
	for _, g := range m.Games {
		reading = latest(reading, g.ChangedAt)
	}
	return reading
}

// NowFor is like Now, for the action of a player who may have waited for the match's lock. It ignores
// the latest moves of rivals who are still playing. Those moves decide no rank, and counting them
// would give everyone who waited the same time.
func (m *Match) NowFor(playerID uuid.UUID, reading time.Time) time.Time {
	if m.Race != nil {
		reading = latest(reading, m.Race.ChangedAt)
	}
	for _, g := range m.Games {
		if g.PlayerID == playerID || g.Status.Over() {
			reading = latest(reading, g.ChangedAt)
		}
	}
	return reading
}

// Due returns the time of the next step that could change this game, or zero. A racer's ended game
// still has one, because the end of the race discloses it.
func (g *Game) Due() time.Time {
	switch {
	case g.IsDisclosed:
		return time.Time{}
	case g.Status == game.Waiting: // A round may close during its countdown.
		return earliest(g.OpensAt, g.ClosesAt)
	case g.IsPlayedByGhost():
		return earliest(g.BotDueAt, earliest(g.State.Progress().Due, g.ClosesAt))
	default:
		return earliest(g.State.Progress().Due, g.ClosesAt)
	}
}

// Due returns when the race's stage ends, or zero. Its games and absences have steps of their own.
func (r *Race) Due() time.Time {
	switch r.Status {
	case Lobby:
		return r.LobbyDeadline
	case Countdown:
		return r.StartsAt
	case Running:
		return r.EndsAt()
	default:
		return time.Time{}
	}
}

// Due returns the time of the match's next step, or zero.
func (m *Match) Due() time.Time {
	var due time.Time
	if m.Race != nil {
		due = earliest(m.Race.Due(), m.Race.absenceDue())
	}
	for _, g := range m.Games {
		due = earliest(due, g.Due())
	}
	if m.isGhostAlone() { // It plays out at once.
		due = earliest(due, m.Now(time.Time{}))
	}
	return due
}

// IsDue reports whether a step is due by now.
func (g *Game) IsDue(now time.Time) bool { return reached(g.Due(), now) }

// IsDue reports whether a step is due by now.
func (m *Match) IsDue(now time.Time) bool { return reached(m.Due(), now) }

// IsBotDue reports whether a bot plays this game, and should move by now.
func (g *Game) IsBotDue(now time.Time) bool {
	return g.Status == game.Active && reached(g.BotDueAt, now)
}

// Advance takes every step that is due by now, in order and each at its own
// time. The outcome is the same whoever notices the deadline, and however late.
// After an error the match must be dropped.
func (m *Match) Advance(now time.Time, chance Chance) error {
	for steps := 1; steps <= 2*maxSteps; steps++ {
		at := m.Due()
		if !reached(at, now) {
			return nil
		}
		if steps == maxSteps {
			m.breakGames(at)
		} else {
			m.step(at, now, chance)
		}
		m.Conclude(at)
	}
	return errors.New("a match's timed steps do not end")
}

// step takes the first of the steps that are due at this time. A game's own steps come before the time
// limit, so a last round that ends together with its race is completed and not timed out.
func (m *Match) step(at, now time.Time, chance Chance) {
	ticks := func(g *Game) bool { return reached(g.State.Progress().Due, at) }
	switch {
	case m.Race != nil && m.Race.Status == Lobby:
		m.closeLobby(at, now, chance)
	case m.Race != nil && m.Race.Status == Countdown:
		m.open(at, chance)
	case m.isRoundOpening():
		_ = m.Games[0].begin(at, chance) // A failure interrupts the game.
	case m.Race != nil && reached(m.Race.ForfeitAt, at):
		m.forfeit(at)
	case m.isGhostAlone():
		m.playOutGhost(at, chance)
	case m.isGhostNext(at):
		m.moveGhost(at)
	case m.interrupt(at):
	case !slices.ContainsFunc(m.Games, ticks):
		m.runOut(at)
	case m.Games[0].Definition.HasReferee:
		m.referee(at)
	default:
		m.stepEach(ticks, chance, func(g *Game, chance Chance) {
			_ = g.takeStep(movelog.Tick, g.State.Tick, at, chance) // A failure interrupts only this game.
		})
	}
}

// closeLobby starts or cancels a lobby whose deadline has come. It sets a new deadline instead if it
// frees a seat, or if a player has just lost their connection and may yet come back.
func (m *Match) closeLobby(at, now time.Time, chance Chance) {
	switch r := m.Race; {
	case r.unseatDisplaced(at):
	case !r.Origin.IsQueued() || len(r.Entries) < MinPlayers:
		r.become(Cancelled, at)
	case m.firstMissing() != nil:
		r.LobbyDeadline = now.Add(missingWait)
		r.Changed(at)
	case m.CountDown(at, chance) != nil: // The rules have failed to deal, and have been logged.
		r.become(Cancelled, at)
	}
}

// CountDown closes the lobby, deals the puzzle and gives each entry a copy of it.
func (m *Match) CountDown(at time.Time, chance Chance) error {
	r := m.Race
	dealt, err := r.Definition.Deal(r.Rules, game.Race, chance.Random())
	if err != nil {
		return err
	}
	states := make([]*game.State, len(r.Entries))
	for i := range states {
		states[i] = dealt.Copy()
	}
	m.countDownOn(states, at, chance)
	return nil
}

// countDownOn is CountDown for states that are already dealt, one for each entry.
func (m *Match) countDownOn(states []*game.State, at time.Time, chance Chance) {
	r := m.Race
	r.become(Countdown, at)
	r.StartsAt = at.Add(seconds(r.CountdownSeconds))
	for i, en := range r.Entries {
		g := newGame(r.Definition, states[i], en.PlayerID, at, chance)
		g.Origin, g.RaceID, g.Difficulty = r.Origin, &r.ID, r.Difficulty
		g.OpensAt, g.ClosesAt = r.StartsAt, r.EndsAt()
		if en.IsBot() {
			g.BotDueAt = r.StartsAt.Add(en.BotPace)
		}
		m.Games = append(m.Games, g)
	}
}

// open ends a race's countdown.
func (m *Match) open(at time.Time, chance Chance) {
	m.Race.become(Running, at)
	m.stepEach(everyGame, chance, func(g *Game, chance Chance) {
		if g.IsPlayedByGhost() { // The first entry of its script begins it.
			g.Status = game.Active
		} else if g.Status == game.Waiting {
			_ = g.begin(at, chance) // A failure interrupts the game, and the race goes on without it.
		}
	})
}

// runOut ends every unfinished game, at its time limit or at a solo game's expiry.
func (m *Match) runOut(at time.Time) {
	reason := game.Expired
	if m.hasTimeLimit() {
		reason = game.TimedOut
	}
	m.stopEach(everyGame, reason, at)
}

// referee lets the rules score the players against each other. Every game gets a new version, so that
// a move which read its game before this step fails to overwrite it.
//
// The log of each game that changes gets the state that results. So a replay needs no rival's game,
// and keeps the verdicts that were given.
func (m *Match) referee(at time.Time) {
	states, before := make([]*game.State, len(m.Games)), make([][]byte, len(m.Games))
	for i, g := range m.Games {
		states[i] = g.State
		before[i], _ = g.State.Encode() // If that fails, so does the game's write.
	}
	if m.Games[0].Definition.Referee(states, at) != nil {
		m.breakGames(at)
		return
	}
	for i, g := range m.Games {
		if after, _ := g.State.Encode(); g.stopped {
			g.recordStop()
		} else if !bytes.Equal(before[i], after) {
			g.record(movelog.Entry{Action: movelog.Set}, at)
		}
		g.changed(at)
		g.wakeBot(at)
	}
}

// breakGames interrupts every game, once their rules have failed in a step that concerns them all.
func (m *Match) breakGames(at time.Time) {
	for _, g := range m.Games {
		g.breakOff(at)
	}
}

// Conclude must follow every change. It tells a referee of stopped games, times a
// forfeit, hurries the bots once no person plays, and finishes a race in which nobody does.
func (m *Match) Conclude(at time.Time) {
	if slices.ContainsFunc(m.Games, func(g *Game) bool { return g.stopped && g.Definition.HasReferee }) {
		m.referee(at)
	}
	for _, g := range m.Games {
		g.stopped = false
	}
	if m.Race == nil {
		return
	}
	m.timeForfeit(at)
	m.hurryBots(at)
	playing := func(g *Game) bool { return !g.Status.Over() }
	if !m.Race.isUnderway() || slices.ContainsFunc(m.Games, playing) {
		return
	}
	m.Race.become(Finished, at)
	for _, g := range m.Games {
		g.IsDisclosed = true
		g.changed(at)
	}
}

// earliest returns the earlier of two times. A zero time means never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// reached reports whether due is set and has come by now.
func reached(due, now time.Time) bool { return !due.IsZero() && !due.After(now) }
