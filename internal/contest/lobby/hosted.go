package lobby

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	maxPlayers     = 100
	hostedLifetime = time.Hour
)

// Create opens a lobby with the caller as its host.
func (s *Service) Create(ctx context.Context, settings match.Settings) (*raceview.Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	definition, err := s.kinds.Accept(settings.Rules)
	if err := cmp.Or(
		err,
		fault.Range("maxPlayers", "The number of seats", settings.MaxPlayers, match.MinPlayers, maxPlayers),
		fault.Range("timeLimitSeconds", "The time limit in seconds", settings.TimeLimitSeconds, 1, 3600),
		fault.Range("countdownSeconds", "The countdown in seconds", settings.CountdownSeconds, 0, 30),
	); err != nil {
		return nil, err
	}
	m, err := s.engine.CommitWithRetry(ctx, caller.PlayerID, func(pgx.Tx) (*match.Match, error) {
		return s.newHosted(definition, settings, caller.PlayerID, s.clock.Now())
	})
	if err != nil {
		return nil, err
	}
	return s.engine.Show(ctx, m, caller.PlayerID)
}

func (s *Service) newHosted(definition *game.Definition, settings match.Settings, hostID uuid.UUID, now time.Time) (*match.Match, error) {
	m := &match.Match{Race: match.NewRace(result.Hosted, definition, settings, now, s.chance)}
	m.Race.InviteCode, m.Race.LobbyDeadline = new(newInviteCode()), now.Add(hostedLifetime)
	return m, join(m, hostID, now)
}

func checkHost(r *match.Race, playerID uuid.UUID) error {
	if r.HostID == nil || *r.HostID != playerID {
		return fault.NotHost()
	}
	return nil
}

// RemovePlayer lets the host free another player's seat, and keep them from joining again.
func (s *Service) RemovePlayer(ctx context.Context, id, targetID uuid.UUID) (*raceview.Race, error) {
	// A race keeps no list of removed bots. So removing any bot that has no seat counts as a retry.
	targets, err := account.Players(ctx, s.db, []uuid.UUID{targetID})
	if err != nil {
		return nil, err
	}
	isBot := targets[targetID] != nil && targets[targetID].IsBot
	return s.change(ctx, id, func(m *match.Match, playerID uuid.UUID, now time.Time) error {
		r := m.Race
		if err := cmp.Or(checkHost(r, playerID), r.CheckLobby()); err != nil {
			return err
		}
		switch {
		case targetID == playerID:
			return fault.HostRemovesSelf().At("playerId")
		case slices.Contains(r.Removed, targetID) || (isBot && r.EntryOf(targetID) == nil):
			return nil
		case r.EntryOf(targetID) == nil:
			return fault.PlayerNotInRace().At("playerId")
		}
		r.Remove(targetID, now)
		return nil
	})
}

// Start begins the countdown. The host may call it, and so may any seated player once the
// host has been away for long enough. Those who have become strangers lose their seats.
func (s *Service) Start(ctx context.Context, id uuid.UUID) (*raceview.Race, error) {
	if _, err := account.Caller(ctx); err != nil {
		return nil, err
	}
	strangers, err := strangersIn(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	return s.change(ctx, id, func(m *match.Match, playerID uuid.UUID, now time.Time) error {
		r := m.Race
		if err := checkHost(r, playerID); err != nil && !r.MayStandIn(playerID, now) {
			return err
		}
		if !r.StartsAt.IsZero() {
			return nil
		}
		if err := r.CheckLobby(); err != nil {
			return err
		}
		if len(r.Entries) < match.MinPlayers {
			return fault.TooFewPlayers(match.MinPlayers).At("raceId")
		}
		seated := slices.DeleteFunc(slices.Clone(strangers), func(id uuid.UUID) bool { return r.EntryOf(id) == nil })
		if slices.Contains(seated, playerID) || len(r.Entries)-len(seated) < match.MinPlayers {
			return fault.LobbyHasStranger()
		}
		for _, stranger := range seated {
			m.Leave(stranger, now)
		}
		return m.CountDown(now, s.chance)
	})
}

// End lets the host end a race that has begun. Ending a finished race changes nothing.
func (s *Service) End(ctx context.Context, id uuid.UUID) (*raceview.Race, error) {
	return s.change(ctx, id, func(m *match.Match, playerID uuid.UUID, now time.Time) error {
		if err := checkHost(m.Race, playerID); err != nil {
			return err
		}
		return m.EndForHost(m.Now(now))
	})
}
