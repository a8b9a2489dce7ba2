package match

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// stepEach takes a step in each game that is due.
func (m *Match) stepEach(isDue func(*Game) bool, chance Chance, step func(*Game, Chance)) {
	m.together(isDue, func(g *Game) func() {
		own := chance
		if m.isSideBySide() {
			own = split(chance)
		}
		return func() { step(g, own) }
	})
}

// stopEach stops each game that passes a test.
func (m *Match) stopEach(isStopped func(*Game) bool, reason game.EndReason, at time.Time) {
	m.together(isStopped, func(g *Game) func() { return func() { g.Stop(reason, at) } })
}

func everyGame(*Game) bool { return true }

// together does the work that prepare returns for each game that passes a test. That work may
// touch only its own game.
//
// Each call of an added game's code may take a second. One after another, a race's calls could
// outlast the transaction that holds its lock. They would then be undone and repeated for ever.
func (m *Match) together(isWanted func(*Game) bool, prepare func(*Game) func()) {
	var group sync.WaitGroup
	var panicked atomic.Pointer[fault.PanicError]
	for _, g := range slices.DeleteFunc(slices.Clone(m.Games), func(g *Game) bool { return !isWanted(g) }) {
		if work := prepare(g); m.isSideBySide() {
			group.Go(func() {
				defer func() {
					if cause := recover(); cause != nil {
						panicked.Store(fault.Recovered(cause))
					}
				}()
				work()
			})
		} else {
			work()
		}
	}
	group.Wait()
	if err := panicked.Load(); err != nil {
		panic(fmt.Errorf("%w\n%s", err, err.Stack)) // The caller survives a panic only in its own goroutine.
	}
}

func (m *Match) isSideBySide() bool { return len(m.Games) > 1 && !m.Games[0].Definition.IsBuiltIn }

// splitChance has a generator of its own, so that another goroutine can draw from it.
type splitChance struct {
	Chance
	random *rand.Rand
}

func split(chance Chance) splitChance {
	var key [32]byte
	random := chance.Random()
	for part := range slices.Chunk(key[:], 8) {
		binary.LittleEndian.PutUint64(part, random.Uint64())
	}
	return splitChance{chance, rand.New(rand.NewChaCha8(key))}
}

func (c splitChance) Random() *rand.Rand { return c.random }
