package play

import (
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/game"
)

// maxSteps is far more than a game's whole life takes. It turns rules that
// never leave a due step into an error instead of a loop.
const maxSteps = 10_000

// table is everything played on one puzzle: a race and its games, or one solo
// game. Time passes for a whole table at once.
type table struct {
	race  *raceRow // nil for a solo game
	games []*gameRow
}

func soloTable(g *gameRow) *table { return &table{games: []*gameRow{g}} }

// gameOf returns a player's game, or nil.
func (t *table) gameOf(playerID uuid.UUID) *gameRow {
	for _, g := range t.games {
		if g.playerID == playerID {
			return g
		}
	}
	return nil
}

// now returns the clock's reading, or the table's last change if that is later,
// so that time never runs backwards between nodes.
func (t *table) now(reading time.Time) time.Time {
	if t.race != nil {
		reading = latest(reading, t.race.changedAt)
	}
	for _, g := range t.games {
		reading = latest(reading, g.changedAt)
	}
	return reading
}

func (t *table) due() time.Time {
	var due time.Time
	if t.race != nil {
		due = t.race.due()
	}
	for _, g := range t.games {
		due = earliest(due, g.due())
	}
	return due
}

// advance takes every step that is due by now, in order and each at its own
// time. The outcome is the same whoever notices the deadline, and however late.
func (t *table) advance(now time.Time) error {
	for range maxSteps {
		at := t.due()
		if !reached(at, now) {
			return nil
		}
		if err := t.step(at); err != nil {
			return err
		}
		t.conclude(at)
	}
	return errors.New("a game's timed steps do not end")
}

// step takes one kind of step. The rules' own come before the time limit, so a
// last round that ends with the race is completed, not timed out.
func (t *table) step(at time.Time) error {
	ticks := func(g *gameRow) bool { return reached(g.state.Progress().Due, at) }
	switch {
	case t.race != nil && t.race.status == Lobby:
		return t.closeLobby(at)
	case t.race != nil && t.race.status == Countdown:
		t.open(at)
	case !slices.ContainsFunc(t.games, ticks):
		t.runOut(at)
	case t.games[0].definition.Referee != nil:
		t.referee(at)
	default:
		for _, g := range t.games {
			if ticks(g) {
				g.state.Tick(at)
				g.changed(at)
			}
		}
	}
	return nil
}

// closeLobby is the step at a lobby's deadline.
func (t *table) closeLobby(at time.Time) error {
	if t.race.isRated && len(t.race.entries) >= minPlayers {
		return t.countDown(at)
	}
	t.race.become(Cancelled, at)
	return nil
}

// countDown deals the puzzle and gives each entry a copy of it.
func (t *table) countDown(at time.Time) error {
	r := t.race
	r.become(Countdown, at)
	r.startsAt = at.Add(seconds(r.CountdownSeconds))
	dealt, err := game.Save(r.definition.Deal(r.Rules, game.Race, entropy.Rand()))
	if err != nil {
		return err
	}
	for _, en := range r.entries {
		state, err := r.definition.LoadState(dealt)
		if err != nil {
			return err
		}
		g := newGame(r.definition, state, en.playerID, at)
		g.raceID, g.difficulty = &r.id, r.difficulty
		g.opensAt, g.closesAt = r.startsAt, r.endsAt()
		if en.isBot() {
			g.botDueAt = r.startsAt.Add(en.pace())
		}
		t.games = append(t.games, g)
	}
	return nil
}

// open ends a race's countdown.
func (t *table) open(at time.Time) {
	t.race.become(Running, at)
	for _, g := range t.games {
		if g.status == game.Waiting {
			g.begin(at)
		}
	}
}

// runOut ends the games that a race's time limit, or expiry, finds unfinished.
func (t *table) runOut(at time.Time) {
	reason := game.Expired
	if t.race != nil {
		reason = game.TimedOut
	}
	for _, g := range t.games {
		if !g.status.Over() {
			g.stop(reason, at)
		}
	}
}

// referee lets the rules score the players against each other. Every game gets
// a new version, so a move that was read before this step cannot overwrite it.
func (t *table) referee(at time.Time) {
	states := make([]game.State, len(t.games))
	for i, g := range t.games {
		states[i] = g.state
	}
	t.games[0].definition.Referee(states, at)
	for _, g := range t.games {
		g.changed(at)
	}
}

// conclude follows every change. It tells a referee of stopped games, and
// finishes a race in which nobody is left playing.
func (t *table) conclude(at time.Time) {
	stopped := false
	for _, g := range t.games {
		stopped, g.stopped = stopped || g.stopped, false
	}
	if stopped && t.games[0].definition.Referee != nil {
		t.referee(at)
	}
	playing := func(g *gameRow) bool { return !g.status.Over() }
	if t.race == nil || !t.race.isUnderway() || slices.ContainsFunc(t.games, playing) {
		return
	}
	t.race.become(Finished, at)
	for _, g := range t.games {
		g.isDisclosed = true
		g.changed(at)
	}
}
