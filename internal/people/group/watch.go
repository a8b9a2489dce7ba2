package group

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// departureGap spaces out the checks, because after each departure every watcher checks their own membership.
	departureGap = 250 * time.Millisecond
	checkRetry   = time.Second
)

// WhileMember refuses a caller who is not in a group. Otherwise it returns a context for a subscription to
// something in that group. The context ends when they are no longer in it, which live.Ending then reports.
func (s *Service) WhileMember(ctx context.Context, groupID uuid.UUID) (context.Context, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	key := Key{groupID, viewer}
	inside, stop := context.WithCancel(ctx)
	// Watching before the first check leaves no gap for a departure to fall in.
	departures, err := live.Watch(inside, s.departures, groupID, func(int) struct{} { return struct{}{} })
	if err == nil {
		<-departures
		err = s.checkMember(inside, key)
	}
	if err != nil {
		stop()
		return nil, err
	}
	go func() {
		defer stop()
		for range departures {
			err := s.checkMember(inside, key)
			for postgres.Unreachable(err) && clock.Sleep(inside, checkRetry) {
				err = s.checkMember(inside, key)
			}
			if err != nil && inside.Err() == nil {
				live.End(ctx, err)
				return
			}
		}
	}()
	return inside, nil
}

// checkMember shares a query with concurrent calls.
func (s *Service) checkMember(ctx context.Context, key Key) error {
	role, err := s.roles.Do(ctx, key)
	if err == nil && role == Stranger {
		return fault.NoSuchGroup()
	}
	return err
}

func (s *Service) readRoles(ctx context.Context, keys []Key) ([]Role, error) {
	groupIDs, playerIDs := split(keys)
	roles, err := postgres.LookUp(ctx, s.db, pgx.RowTo[Role], `
		SELECT `+roleIn("wanted.group_id", "wanted.player_id")+`
		FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY wanted (group_id, player_id, n) ORDER BY n`, groupIDs, playerIDs)
	if err != nil {
		return nil, fmt.Errorf("read roles in groups: %w", err)
	}
	return roles, nil
}

// newFeed returns a feed of each group's count of departures.
func (s *Service) newFeed(hub *live.Hub) *live.Feed[uuid.UUID, int] {
	return live.NewFeed(hub, live.Source[uuid.UUID, int]{
		Name:     "group",
		Read:     s.readDepartures,
		Version:  func(departures int) int { return departures },
		Versions: s.readDepartures,
		Gap:      func(int, int) time.Duration { return departureGap },
	})
}

// readDepartures gives a group that does not exist the highest count, so that its watchers hear of its deletion.
func (s *Service) readDepartures(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	counts, err := postgres.LookUpMap[uuid.UUID, int](ctx, s.db,
		`SELECT wanted.id, coalesce((SELECT departures FROM groups WHERE id = wanted.id), $2::bigint) FROM unnest($1::uuid[]) wanted (id)`, ids, math.MaxInt)
	if err != nil {
		return nil, fmt.Errorf("read groups' departures: %w", err)
	}
	return counts, nil
}
