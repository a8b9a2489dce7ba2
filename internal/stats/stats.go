// Package stats counts results as games and races end, and keeps the ratings
// and leaderboards that follow from them. It knows a game only by the traits in
// its game.Definition.
//
// A player's totals are the truth. Leaderboard entries are derived from them in
// the same transaction, and ranks from counts of the entries.
package stats

import (
	"log/slog"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/live"
	"github.com/mastermind/mastermind/internal/postgres"
)

// Config is what a Service needs.
type Config struct {
	DB     *postgres.DB
	Logger *slog.Logger
	// Hub may be nil if nothing will call Watch.
	Hub   *live.Hub
	Games []*game.Definition
}

// Service is one node's access to statistics. It is safe for concurrent use.
type Service struct {
	db     *postgres.DB
	logger *slog.Logger
	games  map[game.Kind]*game.Definition
	feed   *live.Feed[watch, *Leaderboard]
}

// New returns a Service. A server must also start its Run.
func New(config Config) *Service {
	s := &Service{db: config.DB, logger: config.Logger, games: map[game.Kind]*game.Definition{}}
	for _, definition := range config.Games {
		s.games[definition.Kind] = definition
	}
	if config.Hub != nil {
		s.feed = s.newFeed(config.Hub)
	}
	return s
}

func (s *Service) definition(kind game.Kind) (*game.Definition, error) {
	definition, ok := s.games[kind]
	if !ok {
		return nil, fault.Input("kind", "This server has no such kind of game.")
	}
	return definition, nil
}
