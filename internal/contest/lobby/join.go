package lobby

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/contest/invitation"
	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
)

// Join seats the caller, by invite code, or in a race that is public or has invited them.
func (s *Service) Join(ctx context.Context, inviteCode *string, raceID *uuid.UUID) (*raceview.Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if (inviteCode == nil) == (raceID == nil) {
		return nil, fault.CodeOrRaceNeeded().At("inviteCode")
	}
	if raceID != nil {
		return s.joinByID(ctx, *raceID, caller.PlayerID)
	}
	id, err := s.raceWithCode(ctx, *inviteCode)
	if err != nil {
		return nil, err
	}
	if id == nil {
		return nil, fault.NoSuchInviteCode().At("inviteCode")
	}
	return s.seatCaller(ctx, *id, true)
}

// joinByID seats a player in a race that is public or has invited them.
func (s *Service) joinByID(ctx context.Context, raceID, playerID uuid.UUID) (*raceview.Race, error) {
	access, err := invitation.AccessTo(ctx, s.db, raceID, playerID, s.clock.Now())
	if err != nil {
		return nil, err
	}
	race, err := s.seatCaller(ctx, raceID, access.MayJoin)
	if err == nil && access.IsPending {
		s.leaveOtherLobbies(ctx, playerID, raceID)
	}
	return race, err
}

// leaveOtherLobbies frees the other seats of a player who has accepted an invitation, so
// that no race starts without them. Someone who hosts several lobbies, such as a teacher,
// keeps those. The new seat is already stored, so a failure here only leaves an old one taken.
func (s *Service) leaveOtherLobbies(ctx context.Context, playerID, keptID uuid.UUID) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), followUpTimeout)
	defer cancel()
	seats, _ := store.LobbySeatsOf(ctx, s.db, playerID, s.clock.Now())
	seats = slices.DeleteFunc(seats, func(seat store.LobbySeat) bool { return seat.RaceID == keptID })
	hosted := 0
	for _, seat := range seats {
		if seat.IsHost {
			hosted++
		}
	}
	for _, seat := range seats {
		if seat.IsHost && hosted > 1 {
			continue
		}
		_, _ = s.engine.Change(ctx, match.RaceRef(seat.RaceID), playerID, func(m *match.Match, now time.Time) error {
			if m.Race.Status == match.Lobby { // Leaving a race that has just started would resign.
				m.Leave(playerID, now)
			}
			return nil
		})
	}
}

// seatCaller seats the caller in a race, unless its host blocks them. A race that is not
// public takes only a caller who is expected: one with its code, an invitation, or a right
// to the rematch.
func (s *Service) seatCaller(ctx context.Context, raceID uuid.UUID, isExpected bool) (*raceview.Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	blockers, err := social.BlockersIn(ctx, s.db, raceID, caller.PlayerID)
	if err != nil {
		return nil, err
	}
	return s.change(ctx, raceID, func(m *match.Match, playerID uuid.UUID, now time.Time) error {
		switch r := m.Race; {
		case r.EntryOf(playerID) != nil:
			return nil
		case !r.IsPublic && !isExpected:
			return fault.RaceNotPublic()
		case r.HostID != nil && slices.Contains(blockers, *r.HostID) && !r.IsEarlierHost(playerID):
			return fault.CannotJoin()
		}
		return join(m, playerID, now)
	})
}

func join(m *match.Match, playerID uuid.UUID, now time.Time) error {
	return m.Race.Seat(&match.Entry{PlayerID: playerID}, now)
}

// Leave frees the caller's seat in a lobby. From the countdown on, it resigns their game instead.
func (s *Service) Leave(ctx context.Context, id uuid.UUID) (*raceview.Race, error) {
	return s.change(ctx, id, func(m *match.Match, playerID uuid.UUID, now time.Time) error {
		m.Leave(playerID, now)
		return nil
	})
}

// Preview returns the race that a code invites to, or nil.
func (s *Service) Preview(ctx context.Context, inviteCode string, ask play.Ask) (*raceview.Race, error) {
	id, err := s.raceWithCode(ctx, inviteCode)
	if err != nil || id == nil {
		return nil, err
	}
	return s.engine.Race(ctx, *id, ask)
}

// Open pages through the lobbies that anyone may join. See store.OpenRaces.
func (s *Service) Open(
	ctx context.Context, kind *game.Kind, first int, after *string, ask play.Ask,
) (*page.Page[*raceview.Race], error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	request, err := page.OpenRaces.Parse(first, after)
	if err != nil {
		return nil, err
	}
	if viewer != uuid.Nil {
		// A managed account may join none of them.
		if err := account.RefuseManaged(ctx, s.db, viewer); fault.CodeOf(err) == fault.Forbidden {
			return &page.Page[*raceview.Race]{}, nil
		} else if err != nil {
			return nil, err
		}
	}
	found, err := store.OpenRaces(ctx, s.db, s.kinds.Only(kind), request, s.clock.Now())
	if err != nil {
		return nil, err
	}
	return s.engine.RacePage(ctx, request, found, viewer, ask)
}
