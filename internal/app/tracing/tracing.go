// Package tracing sets up OpenTelemetry's SDK from the standard OTEL_ variables.
//
// Only the command imports it, because the exporters bring gRPC with them and would slow the linking
// of every test. Other packages use OpenTelemetry's small API.
package tracing

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"
)

// flushTimeout bounds how long a collector that is down can delay the exit.
const flushTimeout = 5 * time.Second

// Start returns a provider, or nil if the variables ask for no traces. Call stop in either case: it
// sends the spans that are still waiting.
//
// A setting that cannot be used is a warning, and turns tracing off. A platform may set these
// variables for all of its programs, and that must not keep this one from serving.
func Start(ctx context.Context, logger *slog.Logger) (provider trace.TracerProvider, stop func()) {
	protocol, err := protocolAskedFor(os.Getenv)
	var sdk *sdktrace.TracerProvider
	if protocol != "" {
		sdk, err = newProvider(ctx, protocol, logger)
	}
	if err != nil {
		logger.Warn("sending no traces", "error", err)
	}
	if sdk == nil {
		return nil, func() {}
	}
	logger.Info("sending traces")
	return sdk, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := sdk.Shutdown(ctx); err != nil {
			logger.Warn("cannot send the last traces", "error", err)
		}
	}
}

func newProvider(ctx context.Context, protocol string, logger *slog.Logger) (*sdktrace.TracerProvider, error) {
	otel.SetLogger(logr.FromSlogHandler(withoutValues{logger.Handler()}))
	sometimes := &rate.Sometimes{Interval: time.Minute}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		sometimes.Do(func() { logger.Warn("cannot send traces", "error", err) })
	}))
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "mastermind")), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	var exporter sdktrace.SpanExporter
	switch protocol {
	case "grpc":
		exporter, err = otlptracegrpc.New(ctx)
	case "http/json": // The exporter would take the variable only in lower case, and the specification takes any.
		exporter, err = otlptracehttp.New(ctx, otlptracehttp.WithEncoding(otlptracehttp.EncodingJSON))
	default:
		exporter, err = otlptracehttp.New(ctx)
	}
	if err != nil {
		return nil, err
	}
	return sdktrace.NewTracerProvider(sdktrace.WithResource(service), sdktrace.WithBatcher(exporter)), nil
}

// withoutValues logs only the SDK's messages. Their attributes quote a malformed variable, which
// may hold the collector's password.
type withoutValues struct{ slog.Handler }

func (h withoutValues) Handle(ctx context.Context, r slog.Record) error {
	return h.Handler.Handle(ctx, slog.NewRecord(r.Time, r.Level, "OpenTelemetry: "+r.Message, r.PC))
}
