package duel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/games/mastermind"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	maxDays = 14
	// maxUnaccepted is how many of one player's offers to another may go unaccepted. An offer counts for as
	// long as it is open, and for at least unacceptedWindow, so that taking it back does not allow another.
	maxUnaccepted    = 5
	unacceptedWindow = time.Hour
)

// Offer is the arguments of createDuel.
type Offer struct {
	Code       []int
	OpponentID *uuid.UUID
	Rules      mastermind.Rules
	Days       int
	ClientID   *string
}

// Create offers a duel. If the caller has already offered one under the same ClientID, it returns that one.
func (s *Service) Create(ctx context.Context, offer Offer) (*Duel, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if err := plaintext.CheckClientID(offer.ClientID); err != nil {
		return nil, err
	}
	var id uuid.UUID
	err = s.db.Tx(ctx, func(tx pgx.Tx) (err error) {
		if err := lockOffersOf(ctx, tx, caller.PlayerID); err != nil {
			return err
		}
		err = tx.QueryRow(ctx, `SELECT duel_id FROM duel_sides WHERE player_id = $1 AND client_id = $2`, caller.PlayerID, offer.ClientID).Scan(&id)
		if !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		id = newID()
		return s.storeOffer(ctx, tx, id, caller.PlayerID, offer, false)
	})
	if err != nil {
		return nil, err
	}
	return s.require(ctx, id)
}

// lockOffersOf makes one player's offers take turns. Otherwise several at once would all pass the limit,
// and a retry could miss the offer that it repeats.
func lockOffersOf(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error {
	_, err := tx.Exec(ctx, postgres.LockByName, "duel "+playerID.String())
	return err
}

// storeOffer checks and stores an offer, after lockOffersOf. With ignoresPreference, the opponent sees it even if
// they take no invitations from its creator.
func (s *Service) storeOffer(ctx context.Context, tx pgx.Tx, id, creatorID uuid.UUID, offer Offer, ignoresPreference bool) error {
	_, err := s.deal(offer.Rules, offer.Code)
	if err := cmp.Or(err, fault.Range("days", "The number of days", offer.Days, 1, maxDays)); err != nil {
		return err
	}
	now := s.clock.Now()
	d := &Duel{
		ID: id, storedVersion: 1, Status: Offered, Rules: offer.Rules, Days: offer.Days, CreatedAt: now,
		Sides: []Side{{PlayerID: creatorID, code: offer.Code, clientID: offer.ClientID}},
	}
	d.restartDeadline(now)
	if offer.OpponentID != nil {
		side, err := invite(ctx, tx, creatorID, *offer.OpponentID, ignoresPreference, now)
		if err != nil {
			return err
		}
		d.Sides = append(d.Sides, side)
	}
	return s.insert(ctx, tx, d)
}

func (d *Duel) restartDeadline(now time.Time) { d.Deadline = new(now.Add(time.Duration(d.Days) * day)) }

// invite returns the side of an opponent whom an offer names. An unwanted offer is hidden and not refused,
// so that its creator cannot tell.
func invite(ctx context.Context, tx pgx.Tx, creatorID, opponentID uuid.UUID, ignoresPreference bool, now time.Time) (Side, error) {
	players, err := account.Players(ctx, tx, []uuid.UUID{opponentID})
	if err != nil {
		return Side{}, err
	}
	err = cmp.Or(social.CheckOther(creatorID, players[opponentID]), group.CheckMeeting(ctx, tx, creatorID, opponentID))
	if refusal, isRefused := errors.AsType[*fault.Error](err); isRefused {
		return Side{}, refusal.At("opponentId")
	} else if err != nil {
		return Side{}, err
	}
	if err := account.CheckUnmuted(ctx, tx, creatorID, now); err != nil {
		return Side{}, err
	}
	side := Side{PlayerID: opponentID, IsAwaited: true}
	var unaccepted int
	// The creator of an unaccepted offer is never awaited. Saying so lets the index skip their old duels.
	err = tx.QueryRow(ctx, `
		SELECT `+social.Blocks.Has("$2", "$1")+` OR NOT ($3 OR `+social.TakesInvitations("$2", "$1")+`), count(*)
		FROM duel_sides own, LATERAL (SELECT * FROM duel_sides WHERE duel_id = own.duel_id AND seat = 1 OFFSET 0) invited
		WHERE own.player_id = $1 AND NOT own.is_awaited AND own.created_at > $4 AND own.seat = 0
			AND invited.player_id = $2 AND invited.code IS NULL AND (invited.is_awaited OR own.created_at > $5)`,
		creatorID, opponentID, ignoresPreference, now.Add(-maxDays*day), now.Add(-unacceptedWindow)).Scan(&side.isHidden, &unaccepted)
	if err != nil {
		return Side{}, fmt.Errorf("count offers: %w", err)
	}
	if unaccepted >= maxUnaccepted {
		return Side{}, fault.TooManyOffers(maxUnaccepted).At("opponentId")
	}
	return side, nil
}

// Rematch offers the other side of a finished duel the next one, or accepts it if they have offered it.
func (s *Service) Rematch(ctx context.Context, id uuid.UUID, code []int) (*Duel, error) {
	return untilFresh(func() (*Duel, error) {
		finished, seat, err := s.requireOwn(ctx, id)
		if err != nil {
			return nil, err
		}
		if finished.Status != Finished {
			return nil, fault.DuelNotFinished().At("duelId")
		}
		callerID, earlierID := finished.Sides[seat].PlayerID, finished.rematchID
		if earlierID != nil {
			// Even a hidden offer is accepted, because the caller has just asked for the same duel.
			found, err := s.current(ctx, []uuid.UUID{*earlierID})
			if err != nil {
				return nil, err
			}
			switch next := found[*earlierID]; {
			case next.Status == Offered && next.Sides[creator].PlayerID != callerID:
				return next, s.accept(ctx, next, callerID, code)
			case next.Status == Offered || next.WasAccepted():
				return next, nil
			}
		}
		nextID := newID()
		offer := Offer{Code: code, OpponentID: &finished.Sides[otherSeat(seat)].PlayerID, Rules: finished.Rules, Days: finished.Days}
		finished.rematchID, finished.Sides[seat].hasNewResult = &nextID, false
		// As with a race, the preference does not keep out a rematch. It does keep out one that is offered again.
		if err := s.commit(ctx, finished, func(tx pgx.Tx) error {
			if err := lockOffersOf(ctx, tx, callerID); err != nil {
				return err
			}
			return s.storeOffer(ctx, tx, nextID, callerID, offer, earlierID == nil)
		}); err != nil {
			return nil, err
		}
		return s.require(ctx, nextID)
	})
}
