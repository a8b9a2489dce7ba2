package match

import (
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
)

// A match whose last change is ahead of the clock by more than these shows that the clock
// was set back. Less than that may be the difference between two nodes' clocks.
const (
	// LobbySlack is short, because moving a lobby's times costs nobody anything.
	LobbySlack = 3 * time.Second
	// GameSlack is long, because interrupting a game cannot be undone.
	GameSlack = time.Minute
)

// AdjustToClock keeps a match from standing still after the clock is set back. Time in a
// match never runs backwards, so it would otherwise wait until the clock had caught up.
//
// A lobby's times move back with the clock. A game's times cannot, since they are part of
// its state, so unfinished games are interrupted.
func (m *Match) AdjustToClock(reading time.Time) {
	last := m.Now(reading)
	switch ahead := last.Sub(reading); {
	case m.Race != nil && m.Race.Status == Lobby && ahead > LobbySlack:
		m.Race.moveBack(ahead)
	case ahead > GameSlack:
		m.stopEach(everyGame, game.Interrupted, last)
		m.Conclude(last)
	}
}

func (r *Race) moveBack(by time.Duration) {
	r.ChangedAt, r.LobbyDeadline = r.ChangedAt.Add(-by), r.LobbyDeadline.Add(-by)
	for _, en := range r.Entries {
		if en.IsAway() {
			en.AwaySince = en.AwaySince.Add(-by)
		}
		if !en.DisplacedAt.IsZero() {
			en.DisplacedAt = r.ChangedAt
		}
	}
	r.Changed(r.ChangedAt)
}
