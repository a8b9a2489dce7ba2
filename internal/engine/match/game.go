package match

import (
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
)

// SoloLifetime is how long a solo game may stay unfinished.
const SoloLifetime = 24 * time.Hour

// Game is one player's game.
type Game struct {
	ID       uuid.UUID
	PlayerID uuid.UUID
	Origin   result.Origin
	RaceID   *uuid.UUID
	// ChallengeID is set if the puzzle is a challenge's, such as a daily's, in an attempt and in practice alike.
	// SourceID is set if the puzzle was copied from another game, as it is for both games of a ghost's race.
	ChallengeID, SourceID *uuid.UUID

	Kind       game.Kind
	Difficulty *game.Difficulty
	CreatedAt  time.Time
	// OpensAt is when play begins. ClosesAt is when expiry, or the race's time limit, ends it.
	OpensAt  time.Time
	ClosesAt time.Time
	// Reschedules is how often an attempt's challenge had moved ClosesAt when the game was read.
	Reschedules int
	Version     int
	Status      game.Status
	// IsDisclosed is what is stored. For an attempt it is set as soon as the game ends, but viewers
	// are told only at ClosesAt. See IsDisclosedAt.
	IsDisclosed bool
	MoveCount   int
	// RecentMoves holds a checksum of each of the latest moves.
	RecentMoves []byte
	Log         movelog.Log
	ChangedAt   time.Time
	FinishedAt  time.Time
	BotDueAt    time.Time

	Definition *game.Definition
	State      *game.State
	// Encoded is the stored form of State, as it was last read or written.
	Encoded []byte
	// Stored is the zero value for a game that has not been stored yet.
	Stored StoredGame

	// stopped is set by Stop, and cleared once Match.Conclude has told the referee.
	stopped bool
	// insiderID is set by SeenByInsider.
	insiderID uuid.UUID
}

// StoredGame describes the game's row as it was read, before any change.
type StoredGame struct {
	Version   int
	Status    game.Status
	ChangedAt time.Time
}

// NewSolo deals a solo game for rules that have been checked, and begins it.
func NewSolo(
	definition *game.Definition, rules game.Rules, isPractice bool, playerID uuid.UUID, now time.Time, chance Chance,
) (*Game, error) {
	mode, origin := game.Solo, result.Solo
	if isPractice {
		mode, origin = game.Practice, result.Practice
	}
	state, err := definition.Deal(rules, mode, chance.Random())
	if err != nil {
		return nil, err
	}
	g := newGame(definition, state, playerID, now, chance)
	g.Origin, g.Difficulty = origin, definition.DifficultyOf(rules, mode)
	g.OpensAt, g.ClosesAt = now, now.Add(SoloLifetime)
	return g, g.begin(now, chance)
}

// newGame returns a game that waits to begin. The caller sets its origin and its times.
func newGame(definition *game.Definition, state *game.State, playerID uuid.UUID, now time.Time, chance Chance) *Game {
	state.GameID = chance.NewID()
	return &Game{
		ID:          state.GameID,
		PlayerID:    playerID,
		Kind:        definition.Kind,
		CreatedAt:   now,
		Version:     1,
		Status:      game.Waiting,
		RecentMoves: []byte{},
		Log:         movelog.New(),
		ChangedAt:   now,
		Definition:  definition,
		State:       state,
	}
}

// MarkStored notes that the game's row now matches this value.
func (g *Game) MarkStored() {
	g.Stored = StoredGame{Version: g.Version, Status: g.Status, ChangedAt: g.ChangedAt}
	g.Log.Unstored = nil
}

// IsDirty reports whether the game differs from what is stored.
func (g *Game) IsDirty() bool { return g.Version != g.Stored.Version }

// Copy returns a game that can be changed without changing this one.
func (g *Game) Copy() *Game {
	copied := new(*g)
	copied.State = g.State.Copy()
	return copied
}

// Ref names the game's match.
func (g *Game) Ref() Ref {
	if g.RaceID != nil {
		return RaceRef(*g.RaceID)
	}
	return Ref{ID: g.ID}
}

// changed gives the game a new version after a move or a step, and updates its status from its state.
func (g *Game) changed(at time.Time) {
	g.Version, g.ChangedAt = g.Stored.Version+1, latest(g.ChangedAt, at)
	switch reason := g.State.Progress().End; {
	case reason != "" && !g.Status.Over():
		g.Status, g.FinishedAt, g.BotDueAt = g.Definition.StatusAfter(reason), at, time.Time{}
	case reason == "" && g.Status.Over(): // An undo brought it back.
		g.Status, g.FinishedAt = game.Active, time.Time{}
	}
	if g.RaceID == nil {
		g.IsDisclosed = g.Status.Over()
	}
}

// begin opens play. If the rules fail, it interrupts the game and returns their error.
func (g *Game) begin(at time.Time, chance Chance) error {
	g.Status = game.Active
	return g.takeStep(movelog.Begin, g.State.Begin, at, chance)
}

// Stop ends the game for a reason that is not in its rules, such as resigning. It does nothing to a
// game that is over.
func (g *Game) Stop(reason game.EndReason, at time.Time) {
	if g.Status.Over() {
		return
	}
	g.stopped = true
	g.State.Stop(reason, at)
	g.changed(at)
	if !g.Definition.HasReferee { // Otherwise it is one step together with the referee's answer.
		g.recordStop()
	}
}

// HasJustEnded reports whether the game is over, but its stored row is not. A copy never has.
func (g *Game) HasJustEnded() bool {
	return g.Status.Over() && (g.Stored.Version == 0 || !g.Stored.Status.Over()) && g.Origin != result.Copy
}

// ElapsedMs is the time on the game's own clock, which stops when it ends.
func (g *Game) ElapsedMs(now time.Time) int {
	startedAt := g.State.Progress().StartedAt
	if startedAt.IsZero() {
		return 0
	}
	until := g.FinishedAt
	if until.IsZero() {
		until = latest(now, g.ChangedAt)
	}
	return game.Milliseconds(until.Sub(startedAt))
}

// TooFast describes the pace of an ended game that was faster than a person can play. Otherwise it
// returns "".
func (g *Game) TooFast() string {
	return g.State.TooFast(time.Duration(g.ElapsedMs(g.FinishedAt)) * time.Millisecond)
}

// View returns the game as a player, or uuid.Nil for anyone, may see it.
func (g *Game) View(viewer uuid.UUID, now time.Time) game.View {
	progress := g.State.Progress()
	header := game.Header{
		ID:          g.ID,
		Version:     g.versionFor(viewer, now),
		Kind:        g.Kind,
		Difficulty:  g.Difficulty,
		PlayerID:    g.PlayerID,
		RaceID:      g.RaceID,
		SourceID:    g.SourceID,
		ViewerID:    viewer,
		Anyone:      g.viewerFor(uuid.Nil, now),
		Status:      g.Status,
		EndReason:   game.Optional(progress.End),
		IsDisclosed: g.IsDisclosedAt(now),
		IsPractice:  g.Origin == result.Practice,
		MoveCount:   g.MoveCount,
		CreatedAt:   g.CreatedAt,
		StartedAt:   game.Optional(progress.StartedAt),
		FinishedAt:  game.Optional(g.FinishedAt),
		ElapsedMs:   g.ElapsedMs(now),
		GuessesMade: progress.Guesses,
	}
	switch g.Origin.OfChallenge() {
	case result.Daily:
		header.DailyID = g.ChallengeID
	case result.Challenge:
		header.ChallengeID = g.ChallengeID
	case result.Duel:
		header.DuelSideID = g.ChallengeID
	case result.Round:
		header.RoundID = g.ChallengeID
	default:
	}
	if g.Origin == result.Ghost && !header.IsDisclosed { // The recorded game shows the secret.
		header.SourceID = nil
	}
	if !g.Status.Over() {
		header.Deadline = new(earliest(progress.Deadline, g.ClosesAt))
	}
	seenAs := g.viewerFor(viewer, now)
	header.IsSealed = g.Origin.IsSealed() && !seenAs.SeesSolution()
	return g.State.View(header, seenAs)
}
