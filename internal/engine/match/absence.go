package match

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/games/game"
)

const (
	// patience is how long the others wait for a host, or for the last racers, who are away.
	patience = 30 * time.Second
	// missingWait is how long a quick lobby puts off its start at a time, while a player is missing.
	missingWait = time.Second
)

// IsAway reports whether the seat's player has gone.
func (en *Entry) IsAway() bool { return !en.AwaySince.IsZero() }

// SetAway marks some players as away, and all others as present. A player who is away loses
// a seat in a quick lobby, and keeps any other. The caller must then call Conclude.
func (r *Race) SetAway(playerIDs []uuid.UUID, now time.Time) {
	for _, en := range slices.Clone(r.Entries) {
		switch isAway := !r.Status.Over() && slices.Contains(playerIDs, en.PlayerID); {
		case isAway == en.IsAway():
		case !isAway:
			en.AwaySince = time.Time{}
			r.Changed(now)
		case r.Origin.IsQueued() && r.Status == Lobby:
			r.unseat(en.PlayerID, now)
		default:
			en.AwaySince = now
			r.Changed(now)
		}
	}
}

// MayStandIn reports whether a seated person may start the race for a host who has gone.
func (r *Race) MayStandIn(playerID uuid.UUID, now time.Time) bool {
	if r.HostID == nil || r.EntryOf(playerID) == nil {
		return false
	}
	host := r.EntryOf(*r.HostID)
	return host.IsAway() && reached(host.AwaySince.Add(patience), now)
}

// AwaitedUntil returns when the others go on without a player who is away, or zero if
// nobody waits for that player.
func (m *Match) AwaitedUntil(playerID uuid.UUID) time.Time {
	r, en := m.Race, m.Race.EntryOf(playerID)
	if en == nil || !en.IsAway() {
		return time.Time{}
	}
	isHere := func(other *Entry) bool { return !other.IsBot() && !other.IsAway() }
	if r.Status == Lobby && r.HostID != nil && *r.HostID == playerID && slices.ContainsFunc(r.Entries, isHere) {
		return en.AwaySince.Add(patience)
	}
	if own := m.GameOf(playerID); own != nil && !own.Status.Over() {
		return r.ForfeitAt
	}
	return time.Time{}
}

func (m *Match) firstMissing() *Entry {
	for _, en := range m.Race.Entries {
		if slices.Contains(m.Missing, en.PlayerID) {
			return en
		}
	}
	return nil
}

// Queue seats a player in a quick lobby, unless the lobby has closed or is due to close. In a
// full lobby, the player takes the seat of one who is missing. If nobody is missing, the player
// gets no seat and the lobby is due to start. The caller must then call Advance.
func (m *Match) Queue(playerID uuid.UUID, now time.Time) error {
	r := m.Race
	if r.Status != Lobby || m.IsDue(now) || r.EntryOf(playerID) != nil {
		return nil
	}
	if len(r.Entries) >= r.MaxPlayers {
		missing := m.firstMissing()
		if missing == nil {
			r.LobbyDeadline = now
			return nil
		}
		r.unseat(missing.PlayerID, now)
	}
	return r.Seat(&Entry{PlayerID: playerID}, now)
}

// absenceDue returns when a forfeit or the freeing of a displaced seat is next due, or zero.
func (r *Race) absenceDue() (due time.Time) {
	switch r.Status {
	case Running:
		return r.ForfeitAt
	case Lobby:
		for _, en := range r.Entries {
			due = earliest(due, en.DisplacedAt)
		}
	default:
	}
	return due
}

// unseatDisplaced frees the seats of a quick lobby's players who have since started
// another quick race, and reports whether there were any.
func (r *Race) unseatDisplaced(at time.Time) (hadAny bool) {
	for _, en := range slices.Clone(r.Entries) {
		if !en.DisplacedAt.IsZero() {
			r.unseat(en.PlayerID, at)
			hadAny = true
		}
	}
	return hadAny
}

// isStalled reports whether some person has finished, and every person who is still playing
// is away. Bots do not count.
func (m *Match) isStalled() bool {
	r := m.Race
	if r.Status != Running || !slices.ContainsFunc(r.Entries, (*Entry).IsAway) {
		return false
	}
	isAnyoneWaiting, isAnyoneAwaited := false, false
	for _, g := range m.Games {
		switch en := r.EntryOf(g.PlayerID); {
		case en.IsBot():
		case g.Status.Over():
			isAnyoneWaiting = true
		case en.IsAway():
			isAnyoneAwaited = true
		default:
			return false
		}
	}
	return isAnyoneWaiting && isAnyoneAwaited
}

// timeForfeit sets ForfeitAt when a race stalls, and clears it when the stall ends.
func (m *Match) timeForfeit(at time.Time) {
	switch r, isStalled := m.Race, m.isStalled(); {
	case isStalled && r.ForfeitAt.IsZero():
		r.ForfeitAt = at.Add(patience)
		r.Changed(at)
	case !isStalled && !r.ForfeitAt.IsZero():
		r.ForfeitAt = time.Time{}
		r.Changed(at)
	}
}

// forfeit ends the games of those who are away, or else postpones ForfeitAt. The wait starts
// again after an outage, since nobody could come back during it. It also starts again after a
// move, which shows that its player is back.
func (m *Match) forfeit(at time.Time) {
	from := m.lastMoveOfAwaited()
	for _, o := range m.Outages {
		if !o.BeganAt.After(at) && (o.Kind == "" || o.Kind == m.Kind()) {
			from = latest(from, o.endedOr(at))
		}
	}
	if due := from.Add(patience); due.After(at) {
		m.Race.ForfeitAt = due
		m.Race.Changed(at)
		return
	}
	m.stopEach(func(g *Game) bool { return !m.Race.EntryOf(g.PlayerID).IsBot() }, game.TimedOut, at)
}

// lastMoveOfAwaited returns the time of the latest move by a person who is still playing.
// It returns zero if an ended game has changed at that time or since. That keeps a referee's
// step, which changes every game at the same instant, from being taken for a move.
func (m *Match) lastMoveOfAwaited() time.Time {
	var ofEnded, ofAwaited time.Time
	for _, g := range m.Games {
		if g.Status.Over() {
			ofEnded = latest(ofEnded, g.ChangedAt)
		} else if !m.Race.EntryOf(g.PlayerID).IsBot() {
			ofAwaited = latest(ofAwaited, g.ChangedAt)
		}
	}
	if !ofAwaited.After(ofEnded) {
		return time.Time{}
	}
	return ofAwaited
}
