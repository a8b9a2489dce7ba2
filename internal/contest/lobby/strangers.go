package lobby

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// isOpenToAll reports whether strangers can find a race. No managed account has a seat in such a one.
func isOpenToAll(r *match.Race) bool { return r.IsPublic || r.Origin.IsQueued() }

func peopleIn(r *match.Race) (ids []uuid.UUID) {
	for _, en := range r.Entries {
		if !en.IsBot() {
			ids = append(ids, en.PlayerID)
		}
	}
	return ids
}

// queueStrangerCheck refuses a seat that would let a managed account meet a stranger. The stranger
// gets the refusal of a blocked player, and so does not learn that a child is in the race.
func queueStrangerCheck(batch *pgx.Batch, r *match.Race, newcomers []uuid.UUID) {
	query, args, ofManaged := group.FirstStranger(), []any{peopleIn(r), newcomers}, fault.OutsideYourGroups()
	if isOpenToAll(r) {
		query, args, ofManaged = `SELECT id, true FROM players WHERE id = any($1) AND is_managed`, []any{newcomers}, fault.ManagedAccount()
	}
	batch.Queue(query, args...).Query(func(rows pgx.Rows) error {
		var id uuid.UUID
		var isManaged bool
		_, err := pgx.ForEachRow(rows, []any{&id, &isManaged}, func() error {
			if isManaged {
				return play.SeatRefusal{PlayerID: id, Reason: ofManaged}
			}
			return play.SeatRefusal{PlayerID: id, Reason: fault.CannotJoin()}
		})
		return err
	})
}

// checkWelcome refuses an invitation whose recipient queueStrangerCheck would turn away.
func checkWelcome(ctx context.Context, q postgres.Querier, r *match.Race, invitee *account.Player) error {
	refusal := fault.InviteeCannotJoin().At("playerId")
	if isOpenToAll(r) {
		if invitee.IsManaged {
			return refusal
		}
		return nil
	}
	found, err := postgres.LookUp(ctx, q, func(pgx.CollectableRow) (bool, error) { return true, nil },
		group.FirstStranger(), append(peopleIn(r), invitee.ID), []uuid.UUID{invitee.ID})
	if err != nil {
		return fmt.Errorf("look for strangers in a race: %w", err)
	}
	if len(found) > 0 {
		return refusal
	}
	return nil
}

// InGroups returns what a change to a group does to lobbies.
func (s *Service) InGroups() group.Dependent { return group.Dependent{AfterLeaving: s.unseatStrangers} }

// seatAmongStrangers selects a lobby's seat in which one of the players $1 sits with someone whom they may not
// meet. Ordinary accounts come first, so that one adult leaves and not a whole class.
var seatAmongStrangers = `
	SELECT seat.race_id, leaver.id FROM unnest($1::uuid[]) leaver (id), LATERAL (
		SELECT race_id FROM race_entries e WHERE player_id = leaver.id AND race_created_at > $2
			AND (SELECT status = 'LOBBY' FROM races WHERE id = e.race_id) OFFSET 0) seat
	WHERE EXISTS (
		SELECT FROM race_entries other WHERE other.race_id = seat.race_id AND other.player_id <> leaver.id
			AND NOT (SELECT is_bot FROM players WHERE id = other.player_id) AND NOT ` + group.MayMeet("leaver.id", "other.player_id") + ` OFFSET 0)
	ORDER BY ` + account.IsManaged("leaver.id") + ` LIMIT 1`

// unseatStrangers takes those who have left a group out of the lobbies in which that has made them strangers.
// A race that has started is played out.
func (s *Service) unseatStrangers(ctx context.Context, leavers []uuid.UUID) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*followUpTimeout)
	defer cancel()
	type seat struct{ RaceID, PlayerID uuid.UUID }
	for {
		found, err := postgres.LookUp(ctx, s.db, pgx.RowToStructByPos[seat], seatAmongStrangers, leavers, s.clock.Now().Add(-match.SoloLifetime))
		if len(found) == 0 {
			return err
		}
		if err := s.leaveLobby(ctx, found[0].RaceID, found[0].PlayerID); err != nil {
			return err
		}
	}
}
