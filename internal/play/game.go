package play

import (
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/stats"
)

// gameRow is a row of the games table, as one call read and changed it.
type gameRow struct {
	id          uuid.UUID
	playerID    uuid.UUID
	raceID      *uuid.UUID
	kind        game.Kind
	difficulty  *game.Difficulty
	isPractice  bool
	createdAt   time.Time
	opensAt     time.Time
	closesAt    time.Time
	version     int
	status      game.Status
	isDisclosed bool
	moveCount   int
	recentMoves []byte
	changedAt   time.Time
	finishedAt  time.Time
	botDueAt    time.Time

	// encoded is the state as it was last read or written.
	encoded    []byte
	state      game.State
	definition *game.Definition

	// storedVersion and wasOver describe the row in the database. A new game
	// has a storedVersion of 0.
	storedVersion int
	wasOver       bool
	// stopped is set from a stop until the game's table has acted on it.
	stopped bool
}

// changed brings the row in line with its state after a step taken at a time.
func (g *gameRow) changed(at time.Time) {
	g.version, g.changedAt = g.storedVersion+1, latest(g.changedAt, at)
	switch reason := g.state.Progress().End; {
	case reason != "" && !g.status.Over():
		g.status, g.finishedAt, g.botDueAt = g.definition.StatusAfter(reason), at, time.Time{}
	case reason == "" && g.status.Over(): // An undo brought it back.
		g.status, g.finishedAt = game.Active, time.Time{}
	}
	if g.raceID == nil {
		g.isDisclosed = g.status.Over()
	}
}

func (g *gameRow) isDirty() bool { return g.version != g.storedVersion }

func (g *gameRow) begin(at time.Time) {
	g.status = game.Active
	g.state.Begin(at)
	g.changed(at)
}

func (g *gameRow) stop(reason game.EndReason, at time.Time) {
	g.stopped = true
	g.state.Stop(reason, at)
	g.changed(at)
}

// due returns the time of the next step that could change this game. A finished
// racer's is still set, because the race's end discloses the game.
func (g *gameRow) due() time.Time {
	switch {
	case g.isDisclosed:
		return time.Time{}
	case g.status == game.Waiting:
		return g.opensAt
	default:
		return earliest(g.state.Progress().Due, g.closesAt)
	}
}

// counts reports whether storing this row ends a game that statistics count.
func (g *gameRow) counts() bool {
	return g.status.Over() && !g.wasOver && !g.isPractice && (g.raceID != nil || g.moveCount > 0)
}

func (g *gameRow) result() stats.GameResult {
	progress := g.state.Progress()
	return stats.GameResult{
		GameID:     g.id,
		PlayerID:   g.playerID,
		Kind:       g.kind,
		Difficulty: g.difficulty,
		InRace:     g.raceID != nil,
		Status:     g.status,
		At:         g.finishedAt,
		ElapsedMs:  g.elapsedMs(progress, g.finishedAt),
		Guesses:    progress.Guesses,
		Score:      progress.Score,
	}
}

func (g *gameRow) elapsedMs(progress game.Progress, now time.Time) int {
	if progress.StartedAt.IsZero() {
		return 0
	}
	until := earliest(g.finishedAt, latest(now, g.changedAt))
	return max(0, int(until.Sub(progress.StartedAt).Milliseconds()))
}

// view returns the game as a player, or uuid.Nil for anyone, may see it.
func (g *gameRow) view(viewer uuid.UUID, now time.Time) game.View {
	progress := g.state.Progress()
	header := game.Header{
		ID:          g.id,
		Version:     g.version,
		Kind:        g.kind,
		Difficulty:  g.difficulty,
		PlayerID:    g.playerID,
		RaceID:      g.raceID,
		ViewerID:    viewer,
		Status:      g.status,
		EndReason:   game.Optional(progress.End),
		IsDisclosed: g.isDisclosed,
		IsPractice:  g.isPractice,
		MoveCount:   g.moveCount,
		CreatedAt:   g.createdAt,
		StartedAt:   game.Optional(progress.StartedAt),
		FinishedAt:  game.Optional(g.finishedAt),
		ElapsedMs:   g.elapsedMs(progress, now),
	}
	if !g.status.Over() {
		header.Deadline = new(earliest(progress.Deadline, g.closesAt))
	}
	return g.state.View(header, viewer == g.playerID)
}
