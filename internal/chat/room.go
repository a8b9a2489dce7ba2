package chat

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/fault"
)

// SiteRoom is the room that everyone shares. Any other room has its race's id.
var SiteRoom = uuid.MustParse("00000000-0000-7000-8000-000000000001")

var (
	errNoRoom    = fault.New(fault.NotFound, "There is no such chat room.").At("roomId")
	errNotSeated = fault.New(fault.Forbidden, "Only a race's players may use its chat.").At("roomId")
)

// room is a room at one instant.
type room struct {
	id uuid.UUID
	// last is the highest sequence so far.
	last int
	// version rises with each message, and with each change of a race's seats.
	version int
	seated  []uuid.UUID
}

// The pieces of a query for the rooms whose ids are $1. $2 is SiteRoom.
const (
	roomVersion = `coalesce(c.last_sequence, 0) + coalesce(r.version, 0)`
	fromRooms   = `
		FROM unnest($1::uuid[]) wanted (id) LEFT JOIN chat_rooms c USING (id) LEFT JOIN races r USING (id)
		WHERE wanted.id = $2 OR r.id IS NOT NULL`
)

func (s *Service) readRooms(ctx context.Context, ids []uuid.UUID) ([]room, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT wanted.id, coalesce(c.last_sequence, 0), `+roomVersion+`,
			ARRAY(SELECT player_id FROM race_entries WHERE race_id = wanted.id)`+fromRooms, ids, SiteRoom)
	rooms, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (r room, err error) {
		err = row.Scan(&r.id, &r.last, &r.version, &r.seated)
		return r, err
	})
	if err != nil {
		return nil, fmt.Errorf("read chat rooms: %w", err)
	}
	return rooms, nil
}

func (s *Service) readVersions(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	var (
		id      uuid.UUID
		version int
	)
	versions := make(map[uuid.UUID]int, len(ids))
	rows, _ := s.db.Query(ctx, `SELECT wanted.id, `+roomVersion+fromRooms, ids, SiteRoom)
	_, err := pgx.ForEachRow(rows, []any{&id, &version}, func() error {
		versions[id] = version
		return nil
	})
	return versions, err
}

// enter returns a room if the caller may use it.
func (s *Service) enter(ctx context.Context, id uuid.UUID) (room, error) {
	rooms, err := s.readRooms(ctx, []uuid.UUID{id})
	if err != nil {
		return room{}, err
	}
	if len(rooms) == 0 {
		return room{}, errNoRoom
	}
	return rooms[0], rooms[0].admit(ctx)
}

func (r room) admit(ctx context.Context) error {
	if r.id == SiteRoom {
		return nil
	}
	caller, err := account.Caller(ctx)
	if err == nil && !slices.Contains(r.seated, caller.PlayerID) {
		return errNotSeated
	}
	return err
}
