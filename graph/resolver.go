// Package graph binds the GraphQL schema to the services. A resolver reads its
// arguments, makes one call and returns: rules and permissions lie below it.
package graph

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/mastermind/mastermind/graph/exec"
	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/chat"
	"github.com/mastermind/mastermind/internal/clock"
	"github.com/mastermind/mastermind/internal/erase"
	"github.com/mastermind/mastermind/internal/play"
	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/solver"
	"github.com/mastermind/mastermind/internal/stats"
)

//go:generate go tool gqlgen generate
//go:generate gofmt -w -r "graphql.MarshalSliceConcurrently -> marshalList" exec

// Resolver holds the services that answer the schema.
type Resolver struct {
	DB       *postgres.DB
	Clock    *clock.Clock
	Accounts *account.Service
	Chat     *chat.Service
	Engine   *play.Engine
	Erase    *erase.Service
	Solver   *solver.Solver
	Stats    *stats.Service
}

// Schema returns the executable schema. Each result needs a context from
// WithLoaders.
func (r *Resolver) Schema() graphql.ExecutableSchema {
	return exec.NewExecutableSchema(exec.Config{Resolvers: r})
}
