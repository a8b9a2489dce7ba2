package play

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/store"
)

// load reads a game without a lock. A step may be due on it.
func (e *Engine) load(ctx context.Context, id uuid.UUID) (*match.Game, error) {
	g, err := e.reads.Do(ctx, id)
	if err != nil {
		return nil, err
	}
	if g == nil {
		return nil, store.ErrNoGame
	}
	return g, e.store.Decode(g)
}

// readBatch returns a separate copy of the game for each id, and nil for an unknown id.
func (e *Engine) readBatch(ctx context.Context, ids []uuid.UUID) ([]*match.Game, error) {
	e.metrics.readSize.Observe(float64(len(ids)))
	found, err := store.EncodedGames(ctx, e.db, ids)
	if err != nil {
		return nil, err
	}
	games := make([]*match.Game, len(ids))
	for i, id := range ids {
		if g, ok := found[id]; ok {
			games[i] = new(*g)
		}
	}
	return games, nil
}

// write stores a game in the next batch. It reports false if the row had changed or was locked, and so
// nothing was written. It never tries twice, because a try that returned an error may still have
// committed.
func (e *Engine) write(ctx context.Context, g *match.Game) (bool, error) {
	// A batch would encode the state too, but one game after another.
	if _, err := g.State.Encode(); err != nil {
		return false, err
	}
	e.prepareMessage(g)
	batcher := e.writes
	if isNewlyReported(g) {
		batcher = e.endings
	}
	return batcher.Do(ctx, g)
}

func (e *Engine) writeBatch(ctx context.Context, games []*match.Game) ([]bool, error) {
	e.metrics.writeSize.Observe(float64(len(games)))
	var watchedRaces []uuid.UUID
	for _, g := range games {
		if g.RaceID != nil && !slices.Contains(watchedRaces, *g.RaceID) && e.isVersionWanted(*g.RaceID) {
			watchedRaces = append(watchedRaces, *g.RaceID)
		}
	}
	written, raceVersions, err := store.WriteMoves(ctx, e.db, games, watchedRaces)
	if err == nil {
		e.announceGames(writtenAmong(games, written), raceVersions)
	}
	return written, err
}

func writtenAmong(games []*match.Game, written []bool) []*match.Game {
	stored := make([]*match.Game, 0, len(games))
	for i, g := range games {
		if written[i] {
			stored = append(stored, g)
		}
	}
	return stored
}

func (e *Engine) endBatch(ctx context.Context, games []*match.Game) ([]bool, error) {
	e.metrics.endingSize.Observe(float64(len(games)))
	written, err := e.saveEndings(ctx, games)
	if err == nil {
		e.announceGames(writtenAmong(games, written), nil)
	}
	return written, err
}
