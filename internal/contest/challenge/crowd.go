package challenge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Crowd begins attempts at rounds, for which a thousand players ask in the same second. Concurrent
// calls share one read of the challenge and one transaction.
type Crowd struct {
	service *Service
	insert  string
	reads   *postgres.Batcher[uuid.UUID, *Challenge]
	writes  *postgres.Batcher[*match.Game, bool]
}

// NewCrowd takes the SQL condition that wanted.player_id may attempt wanted.challenge_id. It must wait for no lock.
func (s *Service) NewCrowd(isAdmitted string) *Crowd {
	// The order keeps two nodes from deadlocking over players who have asked both.
	c := &Crowd{service: s, insert: `
		INSERT INTO attempts (player_id, challenge_id, game_id, origin, is_listed)
		SELECT wanted.*, 'ROUND', ` + isListed("wanted.player_id", "'ROUND'") + `
		FROM unnest($1::uuid[], $2::uuid[], $3::uuid[]) wanted (player_id, challenge_id, game_id)
		WHERE NOT EXISTS ` + wantedAttempt + ` AND (SELECT closes_at > $4 FROM challenges WHERE id = wanted.challenge_id)
			AND EXISTS (SELECT FROM players WHERE id = wanted.player_id AND deleted_at IS NULL FOR KEY SHARE SKIP LOCKED) AND ` + isAdmitted + `
		ORDER BY 1, 2 ON CONFLICT DO NOTHING RETURNING game_id`}
	c.reads = postgres.NewKeyedBatcher(func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Challenge, error) {
		return s.Find(ctx, s.db, ids...)
	})
	c.writes = postgres.NewBatcher(c.writeBatch)
	return c
}

// Begin returns a player's attempt, and stores one that opens at a given time if they have none. It
// returns nil if they are not admitted, the challenge has closed, or a row that it needs is locked.
func (c *Crowd) Begin(ctx context.Context, key Key, opensAt time.Time, allowance *play.Allowance) (game.View, error) {
	s := c.service
	stored, err := c.reads.Do(ctx, key.ChallengeID)
	if stored == nil {
		return nil, err
	}
	puzzle, err := stored.Puzzle()
	if err != nil {
		return nil, err
	}
	g := puzzle.Round(key.PlayerID, s.clock.Now(), opensAt, stored.ClosesAt, s.chance)
	g.Reschedules = stored.reschedules
	// A batch would encode the state too, but one game after another.
	if _, err := g.State.Encode(); err != nil {
		return nil, err
	}
	switch isNew, err := c.writes.Do(ctx, g); {
	case err != nil:
		return nil, fmt.Errorf("begin an attempt: %w", err)
	case isNew && g.IsDue(s.clock.Now()):
		return s.engine.Game(ctx, g.ID, allowance)
	case isNew:
		return g.View(key.PlayerID, g.CreatedAt), nil
	}
	attempts, err := ReadAttempts(ctx, s.db, key)
	if attempts[key] == nil {
		return nil, err
	}
	return s.engine.Game(ctx, attempts[key].GameID, allowance)
}

func (c *Crowd) writeBatch(ctx context.Context, games []*match.Game) ([]bool, error) {
	var playerIDs, challengeIDs, gameIDs []uuid.UUID
	for _, g := range games {
		playerIDs, challengeIDs, gameIDs = append(playerIDs, g.PlayerID), append(challengeIDs, *g.ChallengeID), append(gameIDs, g.ID)
	}
	areNew := make([]bool, len(games))
	return areNew, c.service.engine.StoreAdmitted(ctx, func(tx pgx.Tx) (admitted []*match.Game, err error) {
		newIDs, err := postgres.LookUp(ctx, tx, pgx.RowTo[uuid.UUID], c.insert, playerIDs, challengeIDs, gameIDs, c.service.clock.Now())
		for i, g := range games {
			if areNew[i] = slices.Contains(newIDs, g.ID); areNew[i] {
				admitted = append(admitted, g)
			}
		}
		return admitted, err
	})
}
