package play

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

const (
	minPlayers    = 2
	maxPlayers    = 100
	lobbyLifetime = time.Hour
)

// raceAction changes a locked race on a player's behalf.
type raceAction func(t *table, playerID uuid.UUID, now time.Time) error

// changeRace applies an action for the caller, and shows them the outcome.
func (e *Engine) changeRace(ctx context.Context, id uuid.UUID, act raceAction) (*Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	t, err := e.locked(ctx, racePlace(id), func(_ pgx.Tx, t *table, now time.Time) error {
		return act(t, caller.PlayerID, now)
	})
	if err != nil {
		return nil, err
	}
	return e.show(ctx, t, caller.PlayerID)
}

// CreateRace opens a lobby with the caller as its host.
func (e *Engine) CreateRace(ctx context.Context, settings RaceSettings) (*Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	definition, err := e.accept(settings.Rules)
	if err := cmp.Or(
		err,
		fault.Range("maxPlayers", settings.MaxPlayers, minPlayers, maxPlayers),
		fault.Range("timeLimitSeconds", settings.TimeLimitSeconds, 1, 3600),
		fault.Range("countdownSeconds", settings.CountdownSeconds, 0, 30),
	); err != nil {
		return nil, err
	}
	t, err := e.commit(ctx, func(pgx.Tx) (*table, error) {
		r, err := hostedLobby(definition, settings, caller.PlayerID, e.clock.Now())
		return &table{race: r}, err
	})
	if err != nil {
		return nil, err
	}
	return e.show(ctx, t, caller.PlayerID)
}

func hostedLobby(definition *game.Definition, settings RaceSettings, hostID uuid.UUID, now time.Time) (*raceRow, error) {
	r := newRace(definition, settings, now)
	r.inviteCode, r.lobbyDeadline = new(newInviteCode()), now.Add(lobbyLifetime)
	return r, r.seat(&entry{playerID: hostID}, now)
}

// JoinRace seats the caller, by invitation or in a public race.
func (e *Engine) JoinRace(ctx context.Context, inviteCode *string, raceID *uuid.UUID) (*Race, error) {
	if _, err := account.Caller(ctx); err != nil {
		return nil, err
	}
	if (inviteCode == nil) == (raceID == nil) {
		return nil, fault.Input("inviteCode", "Give either inviteCode or raceId.")
	}
	if raceID != nil {
		return e.changeRace(ctx, *raceID, func(t *table, playerID uuid.UUID, now time.Time) error {
			if !t.race.IsPublic && t.race.entryOf(playerID) == nil {
				return fault.New(fault.Forbidden, "That race is not public. Join it with its invite code.")
			}
			return join(t, playerID, now)
		})
	}
	id, err := e.invitedTo(ctx, *inviteCode)
	if err != nil {
		return nil, err
	}
	if id == nil {
		return nil, fault.New(fault.NotFound, "No race has that invite code.").At("inviteCode")
	}
	return e.changeRace(ctx, *id, join)
}

func join(t *table, playerID uuid.UUID, now time.Time) error {
	return t.race.seat(&entry{playerID: playerID}, now)
}

// LeaveRace frees the caller's seat in a lobby, and resigns after that.
func (e *Engine) LeaveRace(ctx context.Context, id uuid.UUID) (*Race, error) {
	return e.changeRace(ctx, id, (*table).leave)
}

// RemovePlayer lets the host free another's seat for good.
func (e *Engine) RemovePlayer(ctx context.Context, id, targetID uuid.UUID) (*Race, error) {
	return e.changeRace(ctx, id, func(t *table, playerID uuid.UUID, now time.Time) error {
		r := t.race
		if err := cmp.Or(r.checkHost(playerID), r.checkLobby()); err != nil {
			return err
		}
		switch {
		case targetID == playerID:
			return fault.Input("playerId", "The host leaves with leaveRace.")
		case slices.Contains(r.removed, targetID):
			return nil
		case r.entryOf(targetID) == nil:
			return fault.New(fault.NotFound, "That player is not in this race.").At("playerId")
		}
		r.removed = append(r.removed, targetID)
		r.unseat(targetID, now)
		return nil
	})
}

// StartRace lets the host begin the countdown.
func (e *Engine) StartRace(ctx context.Context, id uuid.UUID) (*Race, error) {
	return e.changeRace(ctx, id, func(t *table, playerID uuid.UUID, now time.Time) error {
		r := t.race
		if err := r.checkHost(playerID); err != nil || !r.startsAt.IsZero() {
			return err
		}
		if err := r.checkLobby(); err != nil {
			return err
		}
		if len(r.entries) < minPlayers {
			return fault.Input("raceId", "A race needs at least %d entries.", minPlayers)
		}
		return t.countDown(now)
	})
}
