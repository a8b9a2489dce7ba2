package match

import (
	"slices"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
)

// longOutage is so much lost time that a player who then runs out of time is excused.
const longOutage = time.Minute

// Outage is a time in which no node could serve.
type Outage struct {
	// EndedAt is zero until the end has been recorded.
	BeganAt, EndedAt time.Time
	// Kind is empty for the whole site. Otherwise no node that has this kind could serve.
	Kind game.Kind
}

// endedOr takes an outage whose end is not yet recorded to have lasted until at.
func (o Outage) endedOr(at time.Time) time.Time {
	if o.EndedAt.IsZero() {
		return at
	}
	return o.EndedAt
}

// Downtime returns how much of the time between two instants a kind lost to outages.
func Downtime(outages []Outage, kind game.Kind, from, until time.Time) time.Duration {
	var ofSite, ofKind time.Duration
	for _, o := range outages {
		lost := max(0, earliest(o.endedOr(until), until).Sub(latest(o.BeganAt, from)))
		switch o.Kind {
		case "":
			ofSite += lost
		case kind:
			ofKind += lost
		}
	}
	// A kind is out whenever the site is, so a sum would count that time twice.
	return max(ofSite, ofKind)
}

// isCutShort reports whether a step at this time would take away the player's chance to
// move, although an outage kept them from using that chance. That is so in two cases:
//
//   - The server was down in the critical time just before the step.
//   - Outages took a minute, or half, of the time that the player had. That time runs from
//     their last move, or from the start if the step is a race's or a round's time limit.
func (m *Match) isCutShort(g *Game, at time.Time) bool {
	if g.Status != game.Active {
		return false
	}
	progress, hadTimeFrom := g.State.Progress(), g.ChangedAt
	var criticalFrom time.Time
	switch {
	case reached(progress.Due, at):
		criticalFrom = progress.NeedsServerFrom
	case reached(g.ClosesAt, at):
		criticalFrom = at.Add(-game.ReconnectTime)
		if m.hasTimeLimit() {
			hadTimeFrom = g.OpensAt
		}
	}
	if criticalFrom.IsZero() {
		return false
	}
	lost := Downtime(m.Outages, g.Kind, hadTimeFrom, at)
	return Downtime(m.Outages, g.Kind, latest(criticalFrom, g.OpensAt), at) > 0 ||
		(lost > 0 && lost >= min(longOutage, at.Sub(hadTimeFrom)/2))
}

// interrupt ends the games that a step at this time would cut short, and reports whether
// there were any. Where players are scored against each other, it ends all of their games.
// Otherwise the rest would play on for no winner, and the referee would take the interrupted
// ones to have walked out of the round.
func (m *Match) interrupt(at time.Time) (hadAny bool) {
	isCutShort := func(g *Game) bool { return m.isCutShort(g, at) }
	if len(m.Outages) == 0 || !slices.ContainsFunc(m.Games, isCutShort) {
		return false
	}
	m.stopEach(func(g *Game) bool { return g.Definition.HasReferee || isCutShort(g) }, game.Interrupted, at)
	return true
}

// WasInterrupted reports whether an outage, or a failure of its rules, ended the game.
func (g *Game) WasInterrupted() bool {
	return g.Status == game.Abandoned && g.State.Progress().End == game.Interrupted
}

// IsVoid reports whether an outage has left a race without a winner. Such a race counts in nothing.
func (m *Match) IsVoid() bool {
	if !slices.ContainsFunc(m.Games, (*Game).WasInterrupted) {
		return false
	}
	for _, placing := range m.Placings() {
		if placing.IsWinner {
			return false
		}
	}
	return true
}

// mightHavePassed reports whether an interrupted game could have beaten a leader, had it
// been played to its end. Nobody can solve a puzzle sooner than someone who already has.
// An interrupted leader is safe only if nobody is level with them.
func (m *Match) mightHavePassed(leader *Game) bool {
	return leader.Status != game.Won && slices.ContainsFunc(m.Games, func(rival *Game) bool {
		return rival != leader && (rival.WasInterrupted() || (leader.WasInterrupted() && rival.merit() == leader.merit()))
	})
}
