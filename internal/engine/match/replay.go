package match

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/games/game"
)

// errDrift has no detail, since a refusal's message could quote a move.
var errDrift = errors.New("its rules do not play it as they did")

// Step is one step of a game's log.
type Step struct {
	// Number counts from 0, which is the start of play.
	Number int
	Action movelog.Action
	// At is the time since play opened.
	At time.Duration
	// Move is set if the action is movelog.Move, and Reason if it is movelog.Stop.
	Move   game.Move
	Reason game.EndReason
	// Draws holds what the rules drew. It may be secret.
	Draws [][]byte
}

// StepOf returns what one of the game's entries says.
func (g *Game) StepOf(number int, entry movelog.Entry) (step Step, err error) {
	step = Step{Number: number, Action: entry.Action, At: time.Duration(max(entry.AtMs, 0)) * time.Millisecond, Draws: entry.Draws}
	switch entry.Action {
	case movelog.Move:
		step.Move, err = g.Definition.UnpackMove(entry.Data)
	case movelog.Stop:
		step.Reason = game.EndReason(entry.Data)
	default:
	}
	return step, err
}

// ShowsReplayTo reports whether a player, or uuid.Nil for anyone, may see the game step by step.
func (g *Game) ShowsReplayTo(viewer uuid.UUID, now time.Time) bool {
	return g.viewerFor(viewer, now).SeesSolution() && g.Log.IsComplete()
}

// ReplayStart returns the step from which a replay must run to reach a given one.
func ReplayStart(step int) int { return step - step%movelog.StateEvery }

// Replay runs a game's log through its rules.
type Replay struct {
	original *Game
	// past is the game after the steps so far. Its State is nil before the first.
	past Game
	next int
}

// Replay returns a replay whose first step is from, which must come from ReplayStart.
func (g *Game) Replay(from int) *Replay {
	r := &Replay{original: g, past: *g, next: from}
	r.past.State, r.past.Status, r.past.MoveCount, r.past.FinishedAt = nil, game.Active, 0, time.Time{}
	return r
}

// Take takes the next step, whose entry it is given. After an error the replay must be dropped.
func (r *Replay) Take(entry movelog.Entry) (Step, error) {
	g, at := &r.past, r.past.OpensAt.Add(time.Duration(entry.AtMs)*time.Millisecond)
	step, err := g.StepOf(r.next, entry)
	if err == nil && entry.State != nil {
		g.State, err = g.Definition.LoadState(entry.State)
		g.MoveCount = entry.MoveCount
	} else if err == nil {
		err = r.repeat(step, at)
	}
	if err != nil {
		return step, fmt.Errorf("replay step %d of game %s: %w", r.next, g.ID, err)
	}
	r.next++
	g.State.GameID, g.ChangedAt = g.ID, at
	if end := g.State.Progress().End; end == "" {
		g.Status, g.FinishedAt = game.Active, time.Time{}
	} else if !g.Status.Over() {
		// A replay that starts after the game's end, at one of a referee's later steps, has missed that time.
		g.Status, g.FinishedAt = g.Definition.StatusAfter(end), earliest(r.original.FinishedAt, at)
	}
	if r.isAtEnd() && !r.endsAsStored() {
		return step, fmt.Errorf("replay game %s: %w", g.ID, errDrift)
	}
	return step, nil
}

func (r *Replay) repeat(step Step, at time.Time) (err error) {
	g := &r.past
	if g.State == nil {
		if step.Number > 0 {
			return movelog.ErrDamaged
		}
		if g.State, err = r.original.State.Rewound(); err != nil {
			return err
		}
	}
	return g.repeat(step, at)
}

// repeat takes a recorded step with its recorded draws. It changes only the state and the count of moves.
func (g *Game) repeat(step Step, at time.Time) (err error) {
	turn := game.Turn{Now: at, Number: g.MoveCount + 1, Chance: &game.Draws{Outcomes: step.Draws}}
	switch step.Action {
	case movelog.Begin:
		err = g.State.Begin(turn)
	case movelog.Move:
		err = g.State.Play(step.Move, turn)
	case movelog.Hint:
		err = g.State.Hint(turn)
	case movelog.Undo:
		err = g.State.Undo(at)
	case movelog.Stop:
		g.State.Stop(step.Reason, at)
	case movelog.Tick:
		err = g.State.Tick(turn)
	case movelog.Set:
		return movelog.ErrDamaged
	}
	if _, isFailure := errors.AsType[*game.Failure](err); err != nil && !isFailure {
		return errDrift
	}
	if err == nil && (step.Action == movelog.Move || step.Action == movelog.Undo) {
		g.MoveCount++
	}
	return err
}

func (r *Replay) isAtEnd() bool { return r.next == r.original.Log.Steps() }

// endsAsStored catches rules that have changed since the game was played.
func (r *Replay) endsAsStored() bool {
	got, want := r.past.State.Progress(), r.original.State.Progress()
	return got.End == want.End && got.Score == want.Score && got.Guesses == want.Guesses && r.past.MoveCount == r.original.MoveCount
}

// Game returns a copy of the game as the latest step left it.
func (r *Replay) Game() *Game { return r.past.Copy() }

// ViewAfter shows past, which is this game after a step of its replay, as its owner saw it then. The
// last step shows the game as the viewer sees it now, and so with its solution. The caller must have
// checked ShowsReplayTo.
func (g *Game) ViewAfter(step int, past *Game, viewer uuid.UUID, now time.Time) game.View {
	seen := *past
	seen.ID = uuid.NewSHA1(g.ID, binary.BigEndian.AppendUint32(nil, uint32(step)))
	seenBy := viewer
	if step < g.Log.Steps()-1 {
		seenBy, now = g.PlayerID, past.ChangedAt
		seen.Version, seen.IsDisclosed = 1, g.RaceID == nil && past.Status.Over()
	}
	view := seen.View(seenBy, now)
	view.Head().ViewerID, view.Head().IsReplayStep = viewer, true
	return view
}
