// Package play runs matches and stores them. Each change, whether by a player, a bot or time, is
// committed once before anyone hears of it. It knows no game by name.
//
// A move starts in move.go. change.go gets its game, has package match play it, and stores it through
// batch.go. Whatever concerns a whole race goes through lock.go.
package play

import (
	"log/slog"
	"runtime"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/mastermind/mastermind/internal/engine/bots"
	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Config is what an Engine runs on.
type Config struct {
	DB      *postgres.DB
	Clock   *clock.Clock
	Logger  *slog.Logger
	Metrics prometheus.Registerer
	Hub     *live.Hub
	Kinds   game.Catalog
	Brains  bots.Brains
	// Sinks are given each ended game and race, in this order.
	Sinks []result.Sink
	// Admission has a say in every seat that a person takes.
	Admission Admission
	// Insiders decides who sees the attempts at an open challenge whole.
	Insiders Insiders
	// AttemptChanged is called after each commit that changes an attempt. It must not block.
	AttemptChanged func(*match.Game)
	// Presence is told who subscribes to a race, or makes calls about one.
	Presence *presence.Tracker
}

// Engine runs games and races. Its methods take the caller from the context.
type Engine struct {
	db       *postgres.DB
	clock    *clock.Clock
	logger   *slog.Logger
	metrics  metrics
	store    store.Reader
	chance   entropy.Chance
	brains   bots.Brains
	sinks    result.Sinks
	presence *presence.Tracker

	admission Admission
	insiders  Insiders

	attemptChanged func(*match.Game)

	reads   *postgres.Batcher[uuid.UUID, *match.Game]
	outages *postgres.Batcher[time.Time, []match.Outage]
	// Endings have a batcher of their own, because counting them takes more
	// round trips, which ordinary moves should not wait for.
	writes, endings *postgres.Batcher[*match.Game, bool]

	cache         gameCache
	scripts       *scriptCache
	damageReports rate.Sometimes

	changes    perKey[match.Ref, *postgres.Batcher[request, outcome]]
	lockQueues perKey[any, chan struct{}]

	largeReadSlots                    *semaphore.Weighted
	deadlines                         deadlineSweepers
	bots, absences                    *sweeper
	raceSlots, botSlots, absenceSlots *semaphore.Weighted
	thinkingSlots                     map[game.Kind]*semaphore.Weighted
	playOuts                          singleflight.Group

	hub         *live.Hub
	gameFeed    *live.Feed[uuid.UUID, *match.Game]
	insiderFeed *live.Feed[Onlooker, bool]
	// A race's subscribers are on the second feed if they select a field that depends on the viewer.
	sharedRaceFeed, privateRaceFeed *live.Feed[uuid.UUID, *raceview.Snapshot]
}

// New returns an engine. Its deadlines fire on time only while Run runs on some
// node.
func New(config Config) *Engine {
	e := &Engine{
		db:       config.DB,
		clock:    config.Clock,
		logger:   config.Logger,
		metrics:  newMetrics(config.Metrics, config.DB, config.Kinds),
		store:    store.Reader{Kinds: config.Kinds},
		brains:   config.Brains,
		sinks:    config.Sinks,
		cache:    newGameCache(),
		scripts:  newScriptCache(),
		presence: config.Presence,
		hub:      config.Hub,

		admission: config.Admission,
		insiders:  config.Insiders,

		attemptChanged: config.AttemptChanged,
	}
	e.damageReports.Interval = 30 * time.Second
	e.reads = postgres.NewBatcher(e.readBatch)
	e.outages = postgres.NewBatcher(e.readOutages)
	e.writes = postgres.NewBatcher(e.writeBatch)
	e.endings = postgres.NewBatcher(e.endBatch)
	e.endings.Rest = 4 * time.Millisecond
	e.deadlines = e.newDeadlineSweepers(config.Kinds)
	e.bots = &sweeper{name: "bots", db: e.db, clock: e.clock, logger: e.logger, list: e.dueBots, take: e.moveBots}
	e.raceSlots, e.botSlots = semaphore.NewWeighted(raceWorkers), semaphore.NewWeighted(botWorkers)
	e.thinkingSlots = newThinkingSlots(config.Kinds)
	e.largeReadSlots = semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))
	e.absences = &sweeper{name: "absences", db: e.db, clock: e.clock, logger: e.logger, list: e.dueAbsences, take: e.applyAbsences}
	e.absenceSlots = semaphore.NewWeighted(absenceWorkers)
	e.gameFeed = live.NewFeed(config.Hub, e.gameSource())
	e.insiderFeed = live.NewFeed(config.Hub, e.insiderSource())
	e.sharedRaceFeed = live.NewFeed(config.Hub, e.sharedRaceSource())
	e.privateRaceFeed = live.NewFeed(config.Hub, e.privateRaceSource())
	return e
}

// Preset returns the rules behind a difficulty, in a race or in solo play.
func (e *Engine) Preset(kind game.Kind, difficulty game.Difficulty, isRace bool) (game.Rules, error) {
	definition, err := e.store.Kinds.Find(kind)
	if err != nil {
		return nil, err
	}
	if isRace {
		return definition.Preset(difficulty, game.Race), nil
	}
	return definition.Preset(difficulty, game.Solo), nil
}
