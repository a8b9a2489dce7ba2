package duel

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Watch sends a duel, now and after each change.
func (s *Service) Watch(ctx context.Context, id uuid.UUID) (<-chan *Duel, error) {
	if _, err := s.require(ctx, id); err != nil {
		return nil, err
	}
	return live.Watch(ctx, s.feed, id, func(d *Duel) *Duel { return d })
}

// AttemptChanged tells a duel's subscribers, on every node, that one of its games has changed. It does not block.
func (s *Service) AttemptChanged(g *match.Game) {
	if g.Origin == result.Duel {
		s.feed.Notify(IDOf(*g.ChallengeID))
	}
}

func (s *Service) source() live.Source[uuid.UUID, *Duel] {
	return live.Source[uuid.UUID, *Duel]{
		Name: "duel",
		// One duel must not delay the rest, so a locked one is left out. The next poll reads it again.
		Read: func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Duel, error) {
			return s.current(postgres.TryingOnce(ctx), ids)
		},
		First:    s.current,
		Version:  (*Duel).Version,
		Versions: s.readVersions,
	}
}

func (s *Service) readVersions(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	versions, err := postgres.LookUpMap[uuid.UUID, int](ctx, s.db, `
		SELECT d.id, d.version + (SELECT coalesce(sum((SELECT version FROM games WHERE id = game_id)), 0) FROM duel_sides WHERE duel_id = d.id)
		FROM duels d WHERE d.id = any($1)`, ids)
	if err != nil {
		return nil, fmt.Errorf("read versions of duels: %w", err)
	}
	return versions, nil
}
