package play

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/fault"
)

// checkLobby says why a race no longer takes changes to its lobby.
func (r *raceRow) checkLobby() error {
	switch r.status {
	case Lobby:
		return nil
	case Cancelled:
		return fault.New(fault.GameOver, "The race was cancelled.")
	default:
		return fault.New(fault.RaceStarted, "The race has already started.")
	}
}

func (r *raceRow) checkHost(playerID uuid.UUID) error {
	if r.hostID == nil || *r.hostID != playerID {
		return fault.New(fault.Forbidden, "Only the race's host may do that.")
	}
	return nil
}

// seat adds an entry to the lobby, unless its player has one.
func (r *raceRow) seat(en *entry, now time.Time) error {
	if r.entryOf(en.playerID) != nil {
		return nil
	}
	if slices.Contains(r.removed, en.playerID) {
		return fault.New(fault.Forbidden, "The host removed you from this race.")
	}
	if err := r.checkLobby(); err != nil {
		return err
	}
	if len(r.entries) >= r.MaxPlayers {
		return fault.New(fault.RaceFull, "All %d seats are taken.", r.MaxPlayers)
	}
	if len(r.entries) > 0 {
		en.seat = r.entries[len(r.entries)-1].seat + 1
	}
	r.entries, r.joined = append(r.entries, en), append(r.joined, en)
	r.seatsChanged(now)
	return nil
}

// unseat frees a seat in the lobby.
func (r *raceRow) unseat(playerID uuid.UUID, now time.Time) {
	r.entries = slices.DeleteFunc(r.entries, func(en *entry) bool { return en.playerID == playerID })
	r.left = append(r.left, playerID)
	r.seatsChanged(now)
}

// seatsChanged cancels a lobby with no person left in it. Otherwise it sets a
// quick race's timer, or makes the person seated longest the host.
func (r *raceRow) seatsChanged(now time.Time) {
	r.changed(now)
	first := slices.IndexFunc(r.entries, func(en *entry) bool { return !en.isBot() })
	switch {
	case first < 0:
		r.hostID = nil
		r.become(Cancelled, now)
	case r.isRated:
		r.lobbyDeadline = now.Add(quickWait(len(r.entries)))
	default:
		r.hostID = &r.entries[first].playerID
	}
}

// leave frees a player's seat in the lobby, and resigns their game after it.
func (t *table) leave(playerID uuid.UUID, now time.Time) error {
	if g := t.gameOf(playerID); g != nil {
		return resign(g, now)
	}
	if t.race.status == Lobby && t.race.entryOf(playerID) != nil {
		t.race.unseat(playerID, now)
	}
	return nil
}
