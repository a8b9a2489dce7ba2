package model

import (
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/play"
	"github.com/mastermind/mastermind/internal/solver"
	"github.com/mastermind/mastermind/internal/stats"
)

// unmarshalEnum returns the schema's spelling of a value. The validator accepts
// an enum in a variable whatever its case, and passes it on as it was sent.
func unmarshalEnum[E ~string](value any) (E, error) {
	text, err := graphql.UnmarshalString(value)
	return E(strings.ToUpper(strings.ToLower(text))), err
}

// MarshalDifficulty writes a Difficulty.
func MarshalDifficulty(v game.Difficulty) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalDifficulty reads a Difficulty.
func UnmarshalDifficulty(v any) (game.Difficulty, error) { return unmarshalEnum[game.Difficulty](v) }

// MarshalGameKind writes a GameKind.
func MarshalGameKind(v game.Kind) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalGameKind reads a GameKind.
func UnmarshalGameKind(v any) (game.Kind, error) { return unmarshalEnum[game.Kind](v) }

// MarshalGameStatus writes a GameStatus.
func MarshalGameStatus(v game.Status) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalGameStatus reads a GameStatus.
func UnmarshalGameStatus(v any) (game.Status, error) { return unmarshalEnum[game.Status](v) }

// MarshalMetric writes a Metric.
func MarshalMetric(v stats.Metric) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalMetric reads a Metric.
func UnmarshalMetric(v any) (stats.Metric, error) { return unmarshalEnum[stats.Metric](v) }

// MarshalRaceStatus writes a RaceStatus.
func MarshalRaceStatus(v play.RaceStatus) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalRaceStatus reads a RaceStatus.
func UnmarshalRaceStatus(v any) (play.RaceStatus, error) { return unmarshalEnum[play.RaceStatus](v) }

// MarshalStrategy writes a Strategy.
func MarshalStrategy(v solver.Strategy) graphql.Marshaler { return graphql.MarshalString(string(v)) }

// UnmarshalStrategy reads a Strategy.
func UnmarshalStrategy(v any) (solver.Strategy, error) { return unmarshalEnum[solver.Strategy](v) }
