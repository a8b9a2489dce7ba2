package match

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/movelog"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// Never is the SweepAt of an attempt that waits only for its challenge to close.
var Never = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// SweepAt is when the sweeper should take the game's next step, or zero. It leaves out an attempt's
// closing time, which may move, and at which the attempt's challenge expires it.
func (g *Game) SweepAt() time.Time {
	if g.Origin.IsAttempt() && g.Status == game.Active {
		return earliest(g.State.Progress().Due, Never)
	}
	return g.Due()
}

// Share returns the puzzle of an ended solo game for a challenge, and a copy of the game that is its
// player's attempt. Both have a fresh salt, since the commitment would lead back to this game.
// entries is this game's whole log, or nil.
func (g *Game) Share(entries []movelog.Entry, now time.Time, chance Chance) (Puzzle, *Game, error) {
	if g.Origin != result.Solo || !g.Status.Over() || g.WasInterrupted() {
		return Puzzle{}, nil, fault.GameCannotBeShared().At("gameId")
	}
	puzzle, err := g.Puzzle(now)
	if err != nil {
		return Puzzle{}, nil, err
	}
	copied := g.Copy()
	copied.ID, copied.Origin, copied.Version, copied.Stored, copied.Log = chance.NewID(), result.Copy, 1, StoredGame{}, movelog.Log{}
	copied.State.GameID = copied.ID
	if entries != nil {
		copied.Log = movelog.New()
	}
	for _, entry := range entries {
		copied.Log.Append(entry)
	}
	salt := newSalt(chance.Random())
	return puzzle, copied, cmp.Or(puzzle.State.SetSalt(salt), copied.State.SetSalt(salt))
}

func newSalt(random *rand.Rand) string {
	return fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
}

// Solution shows a challenge's puzzle as a disclosed game of its creator's, which began at a time and
// had no move. A game of fixed length runs through all its rounds. The view is the same at every call.
func (p Puzzle) Solution(creatorID, viewer uuid.UUID, at time.Time) (game.View, error) {
	chance := seededChance{uuid.NewSHA1(*p.ChallengeID, []byte("solution"))}
	endsAt := at.Add(p.Definition.LengthOf(p.State.Rules()))
	g := p.begin(result.Solo, creatorID, at, endsAt, chance)
	if err := Of(g).Advance(endsAt, chance); err != nil {
		return nil, err
	}
	view := g.View(viewer, endsAt)
	view.Head().IsReplayStep = true
	return view, nil
}

// seededChance gives the same id and the same numbers every time.
type seededChance struct{ id uuid.UUID }

func (c seededChance) NewID() uuid.UUID { return c.id }

func (c seededChance) Random() *rand.Rand {
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(c.id[:8]), binary.BigEndian.Uint64(c.id[8:])))
}
