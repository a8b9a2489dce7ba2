package server

import (
	"context"
	"log/slog"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/server/operation"
)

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
