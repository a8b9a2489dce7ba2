package tournament

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Watch sends a tournament now and after it changes. It ends with ctx, or when the caller leaves the tournament's group.
func (s *Service) Watch(ctx context.Context, id uuid.UUID) (<-chan *Tournament, error) {
	t, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	if t.GroupID != nil {
		if ctx, err = s.groups.WhileMember(ctx, *t.GroupID); err != nil {
			return nil, err
		}
	}
	updates, err := live.Watch(ctx, s.feed, id, func(t *Tournament) *Tournament { return t })
	if errors.Is(err, live.ErrNoTopic) {
		return nil, errNoTournament
	}
	if viewer, _ := account.Viewer(ctx); viewer != uuid.Nil && err == nil {
		s.presence.Subscribed(ctx, viewer, id)
	}
	return updates, err
}

// EventID is the same for all who get the tournament from one reading.
func (t *Tournament) EventID() live.EventID { return t.eventID }

// newFeed returns a feed that is notified only of a new stage. Its poll finds the results and the
// arrivals, and so paces them to one update a second.
func (s *Service) newFeed(hub *live.Hub) *live.Feed[uuid.UUID, *Tournament] {
	return live.NewFeed(hub, live.Source[uuid.UUID, *Tournament]{
		Name:         "tournament",
		Read:         s.readAll,
		First:        s.first,
		IsFirstQuiet: true,
		Version:      func(t *Tournament) int { return t.Version },
		Versions:     s.versions,
	})
}

// first lets subscribers who arrive together share a reading, and so a result.
func (s *Service) first(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Tournament, error) {
	t, err := s.reads.Do(ctx, ids[0])
	if t == nil {
		return nil, err
	}
	return map[uuid.UUID]*Tournament{t.ID: t}, nil
}

func (s *Service) versions(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	return postgres.LookUpMap[uuid.UUID, int](ctx, s.db, `SELECT id, `+version+` FROM tournaments t WHERE id = any($1)`, ids)
}
