package server

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/server/operation"
)

// maxErrors is the most errors that a result lists: one for each root field.
const maxErrors = operation.MaxRootFields

// prepare checks a request, and charges it to the client.
func (s *Server) prepare(c *client, request operation.Request) (op operation.Operation, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = recovered(context.Background(), value)
		}
	}()
	// The first call is paid before parsing, so that invalid queries are not free.
	if err := s.rates.Take(c.callRule(), c.caller(), 1); err != nil {
		return op, err
	}
	if op, err = s.preparer.Prepare(request); err != nil {
		return op, err
	}
	return op, s.spend(c, op.Plan)
}

// call runs a query or a mutation.
func (s *Server) call(ctx context.Context, c *client, op operation.Operation) result {
	began, timeout := time.Now(), s.limits.CallTimeout
	if op.HasPassword {
		// These wait in bcrypt's own bounded queue, and must not crowd out moves.
		ctx, timeout = account.WithAddress(ctx, c.address.String()), timeout+passwordTimeout
	} else {
		defer s.inFlight.Add(-1)
		if s.inFlight.Add(1) > int64(s.limits.InFlight) {
			return s.refuse(c, errOverloaded)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	r := s.execute(ctx, c, op, resolveField)
	s.rates.Charge(c.callRule(), c.caller(), len(r.data)/bytesPerCall)
	s.record(ctx, c, op, r, time.Since(began))
	return r
}

// record counts an operation that ran, or a subscription that began.
func (s *Server) record(ctx context.Context, c *client, op operation.Operation, r result, took time.Duration) {
	kind, field := string(op.Definition.Operation), op.Fields[0]
	s.metrics.operations.WithLabelValues(string(c.transport), kind, field).Inc()
	s.metrics.latency.WithLabelValues(field).Observe(took.Seconds())
	if s.logger.Enabled(ctx, slog.LevelDebug) {
		s.logger.Debug("operation", "request_id", c.id, "transport", c.transport, "address", c.address,
			"player", c.identity.PlayerID, "type", kind, "field", field, "code", r.code(), "took", took)
	}
}

// execute produces one result. root stands around a subscription's resolver.
func (s *Server) execute(ctx context.Context, c *client, op operation.Operation, root graphql.FieldMiddleware) result {
	if s.config.PerResult != nil {
		ctx = s.config.PerResult(ctx)
	}
	return s.run(ctx, c, op, root, true)
}

// run drives the generated code as gqlgen's executor would. Without finish, it
// goes only as far as a subscription's resolver.
func (s *Server) run(ctx context.Context, c *client, op operation.Operation, root graphql.FieldMiddleware, finish bool) (r result) {
	defer func() {
		if value := recover(); value != nil {
			r = s.refuse(c, recovered(ctx, value))
		}
	}()
	state := &graphql.OperationContext{
		Doc:                    op.Document,
		Operation:              op.Definition,
		OperationName:          op.Definition.Name,
		Variables:              op.Variables,
		RecoverFunc:            recovered,
		ResolverMiddleware:     root,
		RootResolverMiddleware: resolveRoot,
	}
	ctx = graphql.WithOperationContext(c.introduce(ctx), state)
	ctx = graphql.WithResponseContext(ctx, collectErrors(), recovered)

	respond := s.config.Schema.Exec(ctx)
	state.ResolverMiddleware = resolveField
	if finish && graphql.GetErrors(ctx) == nil {
		response := respond(ctx)
		if response == nil { // gqlgen saw that ctx had ended.
			return s.refuse(c, ctx.Err())
		}
		r.data = response.Data
	}
	r.errors = s.presentAll(c, graphql.GetErrors(ctx))
	return r
}

func resolveField(ctx context.Context, next graphql.Resolver) (any, error) { return next(ctx) }

func resolveRoot(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) }

// collectErrors returns the gqlgen hook that keeps the first errors of a result.
func collectErrors() graphql.ErrorPresenterFunc {
	var count atomic.Int32
	return func(ctx context.Context, err error) *gqlerror.Error {
		if count.Add(1) > maxErrors {
			return nil
		}
		found := gqlerror.WrapIfUnwrapped(err)
		field := graphql.GetPath(ctx)
		if len(found.Path) <= len(field) {
			return found
		}
		// The path goes on into an argument, which a scalar's parser has refused.
		argument, _ := found.Path[len(field)].(ast.PathName)
		known, ok := errors.AsType[*fault.Error](err)
		if !ok {
			known = fault.New(fault.BadUserInput, "%s is malformed.", argument)
		}
		if known.Field == "" {
			known = known.At(string(argument))
		}
		return gqlerror.WrapPath(field, known)
	}
}
