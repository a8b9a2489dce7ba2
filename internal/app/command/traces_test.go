package command

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/app/tracing"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
)

// collector is an OTLP receiver.
type collector struct {
	mu    sync.Mutex
	raw   []byte
	spans []*tracepb.Span
}

// collect starts a collector, and names it in the environment.
func collect(t testing.TB) *collector {
	c := &collector{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		raw, _ := io.ReadAll(r.Body)
		var request collectorpb.ExportTraceServiceRequest
		if err := proto.Unmarshal(raw, &request); err != nil || r.URL.Path != "/v1/traces" {
			t.Errorf("a post to %s: %v", r.URL, err)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.raw = append(c.raw, raw...)
		for _, resource := range request.ResourceSpans {
			for _, scope := range resource.ScopeSpans {
				c.spans = append(c.spans, scope.Spans...)
			}
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", server.URL+"/v1/traces")
	return c
}

// callersSpan is the parent that traceparent names.
const callersSpan = "00f067aa0ba902b7"

func traceparent(n int) string { return fmt.Sprintf("00-%032x-%s-01", n, callersSpan) }

// trace returns the operation that continues traceparent(n), and how many spans it has in the database.
func (c *collector) trace(n int) (operation *tracepb.Span, statements int) {
	for _, span := range c.spans {
		if hex.EncodeToString(span.TraceId) != fmt.Sprintf("%032x", n) {
			continue
		}
		if hex.EncodeToString(span.ParentSpanId) == callersSpan {
			operation = span
		} else if attributeOf(span, "db.system.name") == "postgresql" && span.EndTimeUnixNano > span.StartTimeUnixNano {
			statements++
		}
	}
	return operation, statements
}

func attributeOf(span *tracepb.Span, key string) string {
	for _, attribute := range span.GetAttributes() {
		if attribute.Key == key {
			return attribute.Value.GetStringValue()
		}
	}
	return ""
}

// transcript is what a command has printed so far.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (p *transcript) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.Write(text)
}

func (p *transcript) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// serveInProcess runs the command serve until stop is called, which returns its log.
func serveInProcess(t *testing.T) (url string, stop func() string) {
	ctx, cancel := context.WithCancel(t.Context())
	var stdout, stderr transcript
	args := []string{"serve", "--addr=127.0.0.1:0", "--no-rate-limit", "--database-url", pgtest.URL(t)}
	status := make(chan int, 1)
	go func() { status <- run(ctx, args, &console{Stdout: &stdout, Stderr: &stderr}) }()
	stop = sync.OnceValue(func() string {
		if cancel(); <-status != 0 {
			t.Errorf("serve failed: %s", &stderr)
		}
		return stderr.String()
	})
	t.Cleanup(func() { stop() })
	apitest.Eventually(t, "the server listens", func() bool {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(stdout.String())
		return url != ""
	})
	return url, stop
}

func sendWithHeaders(t *testing.T, method, url, query string, headers ...string) http.Header {
	body, _ := json.Marshal(apitest.Vars{"query": query, "variables": apitest.Vars{"name": "Zebra"}})
	request, _ := http.NewRequest(method, url+"/graphql", bytes.NewReader(body))
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return nil
	}
	defer reply.Body.Close()
	_, _ = io.Copy(io.Discard, reply.Body)
	return reply.Header
}

// sendOnSocket waits for an operation's first result.
func sendOnSocket(t *testing.T, url string, handshake http.Header, payload apitest.Vars) {
	//nolint:bodyclose // The library owns the response's body.
	conn, _, err := websocket.Dial(t.Context(), url+"/graphql",
		&websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: handshake})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow() //nolint:errcheck // The test is done with it.
	var reply struct{ Type string }
	for _, message := range []apitest.Vars{{"type": "connection_init"}, {"type": "subscribe", "id": "1", "payload": payload}} {
		if err := wsjson.Write(t.Context(), conn, message); err != nil || wsjson.Read(t.Context(), conn, &reply) != nil {
			t.Fatalf("the socket broke: %v", err)
		}
	}
	if reply.Type != "next" {
		t.Errorf("%v was answered with %s", payload, reply.Type)
	}
}

func TestEachOperationIsASpanInItsCallersTraceWithItsStatementsAndNoArguments(t *testing.T) {
	spans := collect(t)
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "3600000") // Only the shutdown sends them.
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "Authorization: Zebra")
	url, stop := serveInProcess(t)
	ada := apitest.NewClient(t, url).AsGuest("Zebra")
	post := func(n int, query string, headers ...string) {
		sendWithHeaders(t, http.MethodPost, url, query, append(headers, "Traceparent", traceparent(n), "Authorization", "Bearer "+ada.Token)...)
	}
	var games []string
	for range 8 {
		games = append(games, ada.Do(apitest.StartMastermind, apitest.Vars{"rules": apitest.Vars{"codeLength": 10, "colors": 16}}).String("id"))
	}
	watch := `subscription { gameUpdated(gameId: "` + games[0] + `") { id } }`

	post(1, `mutation Rename($name: String!) { Zebra: updateProfile(displayName: $name) { id } }`)
	post(2, `{ playerByUsername(username: "Zebra") { id } }`, "Accept", "text/event-stream")
	post(3, `{ Zebra }`)
	post(4, `mutation { joinRace(inviteCode: "Zebra") { id } }`)
	sendOnSocket(t, url, http.Header{"Traceparent": {traceparent(99)}},
		apitest.Vars{"query": `{ game(id: "` + games[0] + `") { id } }`, "extensions": apitest.Vars{"traceparent": traceparent(5)}})
	sendOnSocket(t, url, http.Header{"Traceparent": {traceparent(6)}}, apitest.Vars{"query": watch, "extensions": apitest.Vars{"traceparent": 1}})
	// These share batches.
	apitest.AtOnce(len(games), func(i int) bool {
		post(10+i, `mutation { guess(gameId: "`+games[i]+`", code: [0,0,0,0,0,0,0,0,0,0]) { moveCount } }`)
		return true
	})
	allowed := sendWithHeaders(t, http.MethodOptions, url, "", "Origin", "http://localhost:5173",
		"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "traceparent,tracestate")
	if got := allowed.Get("Access-Control-Allow-Headers"); got != "traceparent,tracestate" {
		t.Errorf("a page may send %q", got)
	}
	log := stop()

	type expected struct {
		name, transport, code string
		readsDatabase         bool
	}
	want := map[int]expected{
		1: {"mutation updateProfile", "http", "", true},
		2: {"query playerByUsername", "sse", "", true},
		3: {"refused operation", "http", "GRAPHQL_VALIDATION_FAILED", false},
		5: {"query game", "websocket", "", true},
		6: {"subscription gameUpdated", "websocket", "", true},
	}
	for i := range games {
		want[10+i] = expected{"mutation guess", "http", "", true}
	}
	for n, wanted := range want {
		span, statements := spans.trace(n)
		got := expected{span.GetName(), attributeOf(span, "mastermind.transport"), attributeOf(span, "error.type"), statements > 0}
		if got != wanted {
			t.Errorf("trace %d is %+v, want %+v", n, got, wanted)
		}
	}
	if span, _ := spans.trace(1); attributeOf(span, "graphql.operation.name") != "Rename" {
		t.Errorf("the operation's name is missing from %v", span)
	}
	if span, _ := spans.trace(4); attributeOf(span, "error.type") == "" || span.GetStatus().GetCode() == tracepb.Status_STATUS_CODE_ERROR {
		t.Errorf("a player's mistake is %v", span)
	}
	if !bytes.Contains(spans.raw, []byte("mutation signInAsGuest")) {
		t.Error("a call without a traceparent began no trace")
	}
	for _, private := range []string{"Zebra", games[0], ada.Token, ada.ID} {
		if bytes.Contains(spans.raw, []byte(private)) || strings.Contains(log, private) {
			t.Errorf("the traces or the log hold %s:\n%s", private, log)
		}
	}
}

type grpcCollector struct {
	collectorpb.UnimplementedTraceServiceServer
	got transcript
}

func (c *grpcCollector) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	_, err := fmt.Fprint(&c.got, request)
	return &collectorpb.ExportTraceServiceResponse{}, err
}

func TestTracesGoOverGRPCIfThatIsTheProtocol(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server, spans := grpc.NewServer(), &grpcCollector{}
	collectorpb.RegisterTraceServiceServer(server, spans)
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://"+listener.Addr().String())
	t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")

	traces, flush := tracing.Start(t.Context(), slog.New(slog.DiscardHandler))
	_, span := traces.Tracer("test").Start(t.Context(), "Zebra")
	span.End()
	if flush(); !strings.Contains(spans.got.String(), "Zebra") {
		t.Errorf("the collector got %q", &spans.got)
	}
}

func TestTracesGoAsJSONIfThatIsTheProtocolInAnyCase(t *testing.T) {
	var got transcript
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(&got, r.Body) }))
	defer server.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", server.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "HTTP/JSON")

	traces, flush := tracing.Start(t.Context(), slog.New(slog.DiscardHandler))
	_, span := traces.Tracer("test").Start(t.Context(), "Zebra")
	span.End()
	if flush(); !json.Valid([]byte(got.String())) || !strings.Contains(got.String(), "Zebra") {
		t.Errorf("the collector got %q", &got)
	}
}

// BenchmarkTracedGuess times a wrong guess over HTTP, with its client.
func BenchmarkTracedGuess(b *testing.B) {
	for _, mode := range []string{"off", "unsampled", "on"} {
		b.Run(mode, func(b *testing.B) {
			collect(b)
			b.Setenv("OTEL_SDK_DISABLED", fmt.Sprint(mode == "off"))
			if mode == "unsampled" {
				b.Setenv("OTEL_TRACES_SAMPLER", "always_off")
			}
			traces, flush := tracing.Start(b.Context(), slog.New(slog.DiscardHandler))
			defer flush()
			ada := apitest.New(b, func(c *node.Config) { c.Server.Traces = traces }).Guest("Ada")
			const guess = `mutation($id: ID!) { guess(gameId: $id, code: [0,0,0,0,0,0,0,0,0,0]) { moveCount } }`
			var game apitest.Vars
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i%40 == 0 {
					rules := apitest.Vars{"codeLength": 10, "colors": 16, "maxGuesses": 50}
					game = apitest.Vars{"id": ada.Do(apitest.StartMastermind, apitest.Vars{"rules": rules}).String("id")}
				}
				ada.Do(guess, game)
			}
		})
	}
}
