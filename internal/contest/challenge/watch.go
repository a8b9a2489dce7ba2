package challenge

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// oncePerSecond paces every watcher.
var oncePerSecond = &live.Pace[*Link]{Gap: func(*Link, int) time.Duration { return time.Second }, IsSteady: true}

// Watch sends a link as it stands, and then again after each second in which it changed, until ctx ends
// or the caller leaves its group.
func (s *Service) Watch(ctx context.Context, id uuid.UUID) (<-chan *Link, error) {
	c, err := s.findLink(ctx, s.db, id)
	if err == nil && c.isHomework() {
		ctx, err = s.groups.WhileMember(ctx, *c.GroupID)
	}
	if err != nil {
		return nil, err
	}
	links, err := live.WatchAt(ctx, s.feed, id, oncePerSecond, func(l *Link) *Link { return l })
	if errors.Is(err, live.ErrNoTopic) {
		return nil, fault.NoSuchChallenge().At("challengeId")
	}
	return links, err
}

// EventID is the same for all who get the link from one reading.
func (l *Link) EventID() live.EventID { return l.eventID }

// newFeed returns a feed that no attempt notifies. Its poll, once a second, finds those changes.
func (s *Service) newFeed(hub *live.Hub) *live.Feed[uuid.UUID, *Link] {
	return live.NewFeed(hub, live.Source[uuid.UUID, *Link]{
		Name: "challenge",
		Read: func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Link, error) {
			return s.readLinks(ctx, ids, isLink)
		},
		Version:  func(l *Link) int { return l.Version },
		Versions: s.versions,
	})
}

func (s *Service) versions(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	return postgres.LookUpMap[uuid.UUID, int](ctx, s.db, `
		SELECT id, version + (SELECT count(*) FROM attempt_changes WHERE challenge_id = c.id) + (closes_at <= $2)::integer
		FROM challenges c WHERE id = any($1)`, ids, s.clock.Now())
}
