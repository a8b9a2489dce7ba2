package lobby

import (
	"context"
	"fmt"
	"slices"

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

// strangerPairs selects each two people in the lobby $1 who may not meet, both ways round. Of the first ones,
// ordinary accounts come first, and then later seats.
var strangerPairs = `
	WITH person AS MATERIALIZED (
		SELECT player_id AS id, seat, ` + account.IsManaged("player_id") + ` AS is_managed FROM race_entries
		WHERE race_id = $1 AND NOT (SELECT is_bot FROM players WHERE id = player_id)
			AND (SELECT status = 'LOBBY' FROM races WHERE id = $1))
	SELECT a.id, b.id FROM person a, person b
	WHERE ` + group.AreStrangers("a", "b") + `
	ORDER BY a.is_managed, a.seat DESC`

type pair struct{ A, B uuid.UUID }

// strangersIn returns who must leave a lobby, because a group has changed since its seats were given. Whoever
// is a stranger to the most others goes first, so that one adult leaves and not a whole class.
func strangersIn(ctx context.Context, q postgres.Querier, raceID uuid.UUID) (leavers []uuid.UUID, _ error) {
	pairs, err := postgres.LookUp(ctx, q, pgx.RowToStructByPos[pair], strangerPairs, raceID)
	if err != nil {
		return nil, fmt.Errorf("look for strangers in a lobby: %w", err)
	}
	for len(pairs) > 0 {
		strangers := map[uuid.UUID]int{}
		for _, p := range pairs {
			strangers[p.A]++
		}
		leaver := slices.MaxFunc(pairs, func(p, q pair) int { return strangers[p.A] - strangers[q.A] }).A
		leavers = append(leavers, leaver)
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.A == leaver || p.B == leaver })
	}
	return leavers, nil
}
