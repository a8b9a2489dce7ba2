//go:build faults

package crashtest

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

// startCaddy runs the manual's Caddyfile, and returns its address and a client that
// trusts it. The options keep Caddy to loopback and to its own folder: it signs its
// certificate itself, and tells the system nothing of that.
func startCaddy(t *testing.T, caddy string, node *proctest.Process) (addr string, client *http.Client) {
	addr, health, dir := childtest.FreeAddr(t), childtest.FreeAddr(t), t.TempDir()
	host, _, _ := net.SplitHostPort(addr)
	config := fmt.Sprintf(`{
		admin off
		local_certs
		skip_install_trust
		auto_https disable_redirects
		default_bind %s
	}
	http://%s {
		respond 200
	}
	`, host, health) + strings.NewReplacer("game.example", addr, "127.0.0.1:8080", node.Addr).Replace(example(t, "caddyfile"))
	file := filepath.Join(dir, "Caddyfile")
	if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_DATA_HOME", dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	proctest.New(t, health, caddy, "run", "--config", file).Start()

	root, err := os.ReadFile(filepath.Join(dir, "caddy/pki/authorities/local/root.crt"))
	roots := x509.NewCertPool()
	if err != nil || !roots.AppendCertsFromPEM(root) {
		t.Fatalf("Caddy has no root certificate: %v", err)
	}
	client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	apitest.Eventually(t, "Caddy has a certificate", func() bool {
		reply, err := client.Get("https://" + addr + "/readyz")
		return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
	})
	return addr, client
}

func TestStreamsAndAPagesSocketsPassThroughTheManualsTLSProxy(t *testing.T) {
	binary, caddy := proctest.Build(t), childtest.Program(t, "caddy")
	node := binary.Serve(t, "--database-url", pgtest.EmptyURL(t), "--trusted-proxies", "127.0.0.1")
	addr, client := startCaddy(t, caddy, node)
	expectStreamsAndSockets(t, node, addr, client)
}

// expectStreamsAndSockets subscribes through a proxy, as a page that it served would.
func expectStreamsAndSockets(t *testing.T, node *proctest.Process, addr string, client *http.Client) {
	ctx, cancel := context.WithTimeout(t.Context(), apitest.Patience)
	defer cancel()
	game := apitest.NewClient(t, node.URL()).AsGuest("Ann").Do(apitest.StartMastermind, nil).String("id")
	watch, endpoint := fmt.Sprintf(`subscription { gameUpdated(gameId: %q) { moveCount } }`, game), "https://"+addr+"/graphql"

	// The stream stays open, so a proxy that held its events back would show none.
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, endpoint+"?query="+url.QueryEscape(watch), nil)
	request.Header.Set("Accept", "text/event-stream")
	stream, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	for lines := bufio.NewScanner(stream.Body); !strings.Contains(lines.Text(), `"moveCount":0`); {
		if !lines.Scan() {
			t.Fatalf("the stream ended with no result: %v", lines.Err())
		}
	}

	//nolint:bodyclose // The library owns the response's body.
	socket, _, err := websocket.Dial(ctx, endpoint, &websocket.DialOptions{
		HTTPClient: client, Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: http.Header{"Origin": {"https://" + addr}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // The test is over.
	for _, step := range []struct {
		send vars
		want string
	}{
		{vars{"type": "connection_init"}, "connection_ack"},
		{vars{"type": "subscribe", "id": "1", "payload": vars{"query": watch}}, "next"},
	} {
		var answer struct{ Type string }
		if err = wsjson.Write(ctx, socket, step.send); err == nil {
			err = wsjson.Read(ctx, socket, &answer)
		}
		if err != nil || answer.Type != step.want {
			t.Fatalf("got %q, want %q: %v", answer.Type, step.want, err)
		}
	}
}
