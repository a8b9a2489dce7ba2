package match

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// MinPlayers is the fewest entries with which a race starts.
const MinPlayers = 2

// maxRemoved is how many removed people a lobby remembers and keeps out. The oldest are forgotten
// first.
const maxRemoved = 1000

// CheckLobby returns an error unless the race is still a lobby.
func (r *Race) CheckLobby() error {
	switch r.Status {
	case Lobby:
		return nil
	case Cancelled:
		return fault.RaceCancelled()
	default:
		return fault.RaceAlreadyStarted()
	}
}

// Seat adds an entry to the lobby, unless its player has one. In a full rematch, the newest
// bot gives way to the earlier host.
func (r *Race) Seat(en *Entry, now time.Time) error {
	if r.EntryOf(en.PlayerID) != nil {
		return nil
	}
	if slices.Contains(r.Removed, en.PlayerID) {
		return fault.RemovedByHost()
	}
	if err := r.CheckLobby(); err != nil {
		return err
	}
	if len(r.Entries) >= r.MaxPlayers && r.IsEarlierHost(en.PlayerID) {
		r.unseatNewestBot(now)
	}
	if len(r.Entries) >= r.MaxPlayers {
		return fault.SeatsTaken(r.MaxPlayers)
	}
	if len(r.Entries) > 0 {
		en.Seat = r.Entries[len(r.Entries)-1].Seat + 1
	}
	r.Entries = append(r.Entries, en)
	r.seatsChanged(now)
	return nil
}

// Remove frees a seat in the lobby, and keeps a person from coming back.
func (r *Race) Remove(playerID uuid.UUID, now time.Time) {
	if !r.EntryOf(playerID).IsBot() {
		r.Removed = append(r.Removed[max(0, len(r.Removed)-maxRemoved+1):], playerID)
	}
	r.unseat(playerID, now)
}

// Leave frees a player's seat in the lobby, and resigns their game after it.
func (m *Match) Leave(playerID uuid.UUID, now time.Time) {
	if g := m.GameOf(playerID); g != nil {
		g.Stop(game.Resigned, now)
	} else if m.Race != nil && m.Race.Status == Lobby && m.Race.EntryOf(playerID) != nil {
		m.Race.unseat(playerID, now)
	}
}

// IsEarlierHost reports whether the race is a rematch of one that a player hosted.
func (r *Race) IsEarlierHost(playerID uuid.UUID) bool {
	return r.EarlierHostID != nil && *r.EarlierHostID == playerID
}

// EndForHost times out the unfinished games of a race that has begun. Conclude must follow.
func (m *Match) EndForHost(now time.Time) error {
	switch r := m.Race; r.Status {
	case Lobby:
		return fault.RaceNotBegun()
	case Cancelled:
		return fault.RaceCancelled()
	case Countdown, Running:
		r.WasEndedByHost = true
		m.stopEach(everyGame, game.TimedOut, now)
	case Finished:
	}
	return nil
}

// KeepsBusy reports whether a player waits in this race's lobby or still plays.
func (m *Match) KeepsBusy(playerID uuid.UUID) bool {
	if g := m.GameOf(playerID); g != nil {
		return !g.Status.Over()
	}
	return m.Race.Status == Lobby && m.Race.EntryOf(playerID) != nil
}

func (r *Race) unseat(playerID uuid.UUID, now time.Time) {
	r.Entries = slices.DeleteFunc(r.Entries, func(en *Entry) bool { return en.PlayerID == playerID })
	r.seatsChanged(now)
}

func (r *Race) unseatNewestBot(now time.Time) {
	for _, en := range slices.Backward(r.Entries) {
		if en.IsBot() {
			r.unseat(en.PlayerID, now)
			return
		}
	}
}

// seatsChanged cancels a lobby with no person left in it. Otherwise it sets a quick race's
// timer, or chooses the host: the earlier host if they have a seat, or else the person
// seated longest.
func (r *Race) seatsChanged(now time.Time) {
	r.Changed(now)
	first := slices.IndexFunc(r.Entries, func(en *Entry) bool { return !en.IsBot() })
	switch {
	case first < 0:
		r.HostID = nil
		r.become(Cancelled, now)
	case r.Origin.IsQueued():
		r.LobbyDeadline = now.Add(r.quickWait())
	case r.EarlierHostID != nil && r.EntryOf(*r.EarlierHostID) != nil:
		r.HostID = r.EarlierHostID
	default:
		r.HostID = &r.Entries[first].PlayerID
	}
}

// quickWait is how long a quick race's lobby waits for another player.
func (r *Race) quickWait() time.Duration {
	switch {
	case len(r.Entries) >= r.MaxPlayers:
		return 0
	case len(r.Entries) >= MinPlayers:
		return 10 * time.Second
	default:
		return 2 * time.Minute
	}
}
