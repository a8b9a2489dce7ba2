package play

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
)

const (
	// replayPageBytes ends a page early once its states are this large, so that the largest game's
	// page stays far below the limit on a result.
	replayPageBytes = 512 << 10
	// logWeight is how many bytes of state a byte of a log counts as. It must be played, not only decoded.
	logWeight = 16
)

// ReplayPage is the schema's ReplayConnection.
type ReplayPage struct {
	*page.Page[*ReplayStep]
	TotalCount int
}

// ReplayStep is the schema's ReplayStep.
type ReplayStep struct {
	Number, AtMs int
	Move         json.RawMessage
	Game         game.View
}

// Replay returns a page of a game's steps, or nil if the view's viewer may not see them or they were
// not recorded.
func (e *Engine) Replay(ctx context.Context, shown *game.Header, first int, after *string, allowance *Allowance) (*ReplayPage, error) {
	request, err := page.ReplaySteps.Parse(first, after)
	if err != nil || shown.IsReplayStep || !shown.Status.Over() {
		return nil, err
	}
	if request.After != nil && (request.After.ID != shown.ID || request.After.Value < 0) {
		return nil, fault.WrongCursor().At("after")
	}
	g, err := e.paidGame(ctx, shown.ID, allowance)
	if err != nil {
		return nil, err
	}
	seen := map[uuid.UUID]*match.Game{g.ID: g}
	err = e.markInsiders(ctx, shown.ViewerID, seen)
	g, now := seen[g.ID], e.clock.Now()
	if err != nil || !g.ShowsReplayTo(shown.ViewerID, now) {
		return nil, err
	}
	total, from := g.Log.Steps(), 0
	if request.After != nil {
		from = int(min(request.After.Value, int64(total-1))) + 1
	}
	var steps []*ReplayStep
	err = e.replay(ctx, g, from, min(from+first, total), allowance, func(step match.Step, past *match.Game) {
		shownStep := &ReplayStep{Number: step.Number, AtMs: game.Milliseconds(step.At), Game: g.ViewAfter(step.Number, past, shown.ViewerID, now)}
		if step.Move != nil {
			shownStep.Move = g.Definition.EncodeMove(step.Move)
		}
		steps = append(steps, shownStep)
	})
	if err != nil {
		return nil, err
	}
	paged := page.Of(request, steps, func(step *ReplayStep) page.Key { return page.Key{Value: int64(step.Number), ID: g.ID} })
	paged.PageInfo.HasNextPage = from+len(steps) < total
	return &ReplayPage{Page: paged, TotalCount: total}, nil
}

// PuzzleOf returns a copy of a disclosed game's puzzle: unplayed, or as a step of its replay left it.
func (e *Engine) PuzzleOf(ctx context.Context, id uuid.UUID, fromStep *int, allowance *Allowance) (match.Puzzle, error) {
	games, err := e.currentGames(ctx, []uuid.UUID{id})
	g, now := games[id], e.clock.Now()
	if g == nil {
		return match.Puzzle{}, cmp.Or[error](err, store.ErrNoGame)
	}
	if fromStep == nil {
		return g.Puzzle(now)
	}
	step := *fromStep
	if err := g.CheckResumable(step, now); err != nil {
		return match.Puzzle{}, err
	}
	var past *match.Game
	if err := e.replay(ctx, g, step, step+1, allowance, func(_ match.Step, after *match.Game) { past = after }); err != nil {
		return match.Puzzle{}, err
	}
	return g.PuzzleAt(step, past, now)
}

func (e *Engine) paidGame(ctx context.Context, id uuid.UUID, allowance *Allowance) (g *match.Game, err error) {
	refusal := e.spend(ctx, allowance, paidRead{read: func(w *weight) {
		if g, err = e.load(ctx, id); err == nil {
			w.addGames(g)
		}
	}})
	return g, cmp.Or(refusal, err)
}

// replay calls visit with the game after each step from one up to, but not including, another. It
// stops early once it has handed out replayPageBytes of states.
func (e *Engine) replay(
	ctx context.Context, g *match.Game, from, until int, allowance *Allowance, visit func(match.Step, *match.Game),
) (err error) {
	if from >= until {
		return nil
	}
	start := match.ReplayStart(from)
	var entries []movelog.Entry
	refusal := e.spend(ctx, allowance, paidRead{read: func(w *weight) {
		var bytes int
		entries, bytes, err = store.LogEntries(ctx, e.db, g, start, until)
		w.bytes += bytes*logWeight + min((until-from)*len(g.Encoded), replayPageBytes)
		w.rows += len(entries)
	}})
	if err := cmp.Or(refusal, err); err != nil {
		return err
	}
	replay, handedOut := g.Replay(start), 0
	for _, entry := range entries {
		step, err := replay.Take(entry)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if step.Number < from {
			continue
		}
		past := replay.Game()
		encoded, err := past.State.Encode()
		if err != nil {
			return err
		}
		visit(step, past)
		if handedOut += len(encoded); handedOut >= replayPageBytes {
			break
		}
	}
	return nil
}
