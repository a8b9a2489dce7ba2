// Package play is games and races in motion: ownership, move numbers, time,
// storage, lobbies and results. It knows no game by name, and keeps no state
// between calls, so any node can serve any call.
//
// A move starts in move.go. Then change.go has game_read.go read its row, turn.go
// play it and game_write.go store it. Whatever concerns a whole race goes through
// lock.go, and time passes in table.go.
package play

import (
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/mastermind/mastermind/internal/clock"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/live"
	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/stats"
)

// Config is what an Engine runs on.
type Config struct {
	DB      *postgres.DB
	Clock   *clock.Clock
	Logger  *slog.Logger
	Metrics prometheus.Registerer
	Hub     *live.Hub
	Stats   *stats.Service
	Games   []*game.Definition
	// Brains holds the kinds of game that bots can play.
	Brains map[game.Kind]game.Brain
}

// Engine runs games and races. Its methods take the caller from the context.
type Engine struct {
	db      *postgres.DB
	clock   *clock.Clock
	logger  *slog.Logger
	metrics metrics
	stats   *stats.Service
	kinds   map[game.Kind]*game.Definition
	brains  map[game.Kind]game.Brain

	reads *postgres.Batcher[uuid.UUID, *gameRow]
	// Endings have a batcher of their own, because counting them takes more
	// round trips, which ordinary moves should not wait for.
	writes, endings *postgres.Batcher[*gameRow, bool]

	lines lines

	gameFeed *live.Feed[uuid.UUID, *gameRow]
	raceFeed *live.Feed[uuid.UUID, *snapshot]
}

// New returns an engine. Its deadlines fire on time only while Run runs on some
// node.
func New(config Config) *Engine {
	e := &Engine{
		db:      config.DB,
		clock:   config.Clock,
		logger:  config.Logger,
		metrics: newMetrics(config.Metrics),
		stats:   config.Stats,
		kinds:   map[game.Kind]*game.Definition{},
		brains:  config.Brains,
		lines:   lines{byKey: map[any]*line{}},
	}
	for _, definition := range config.Games {
		e.kinds[definition.Kind] = definition
	}
	e.reads = postgres.NewBatcher(e.readBatch)
	e.writes = postgres.NewBatcher(e.writeBatch)
	e.endings = postgres.NewBatcher(e.endBatch)
	e.gameFeed = live.NewFeed(config.Hub, e.gameSource())
	e.raceFeed = live.NewFeed(config.Hub, e.raceSource())
	return e
}

// Preset returns the rules behind a difficulty in solo play.
func (e *Engine) Preset(kind game.Kind, difficulty game.Difficulty) (game.Rules, error) {
	definition, err := e.definition(kind)
	if err != nil {
		return nil, err
	}
	return definition.Preset(difficulty, game.Solo), nil
}

func (e *Engine) definition(kind game.Kind) (*game.Definition, error) {
	definition, ok := e.kinds[kind]
	if !ok {
		return nil, fault.Input("kind", "This server does not have the game %s.", kind)
	}
	return definition, nil
}

func newID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// earliest returns the earlier of two times, of which a zero one is never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// reached reports whether due is set and has come by now.
func reached(due, now time.Time) bool { return !due.IsZero() && !due.After(now) }
