//go:build faults

package crashtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

func TestTheManualsProxyEndsCallsOnAFrozenNodeAndLetsADrainingOneFinish(t *testing.T) {
	t.Parallel()
	haproxy := childtest.Program(t, "haproxy")
	var isTroubled atomic.Bool
	arrived, release := make(chan struct{}, 3), make(chan struct{})
	var nodes []*proctest.Process
	for _, name := range []string{"frozen", "draining", "healthy"} {
		node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/slow" {
				arrived <- struct{}{}
				select {
				case <-release:
				case <-t.Context().Done():
				}
			}
			switch {
			case isTroubled.Load() && name == "frozen":
				<-t.Context().Done()
			case isTroubled.Load() && name == "draining" && r.URL.Path == "/readyz":
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			_, _ = io.WriteString(w, name)
		}))
		t.Cleanup(node.Close)
		nodes = append(nodes, &proctest.Process{Addr: node.Listener.Addr().String()})
	}
	proxy := startProxy(t, haproxy, nodes)
	client := &http.Client{Timeout: apitest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	// call returns the name of the node that answered, or "ended" if the proxy ended the call.
	call := func(path string) string {
		reply, err := client.Get(proxy.URL() + path)
		if err != nil {
			if os.IsTimeout(err) {
				return "stuck"
			}
			return "ended"
		}
		defer reply.Body.Close()
		if name, _ := io.ReadAll(reply.Body); reply.StatusCode == http.StatusOK {
			return string(name)
		}
		return "ended"
	}

	outcomes := make(chan string, len(nodes))
	for range nodes { // The proxy gives one to each node.
		go func() { outcomes <- call("/slow") }()
		<-arrived
	}
	isTroubled.Store(true)
	if first := <-outcomes; first != "ended" {
		t.Fatalf("the call on the frozen node is %s", first)
	}
	for range nodes {
		if name := call("/"); name != "healthy" {
			t.Errorf("a new call got %q", name)
		}
	}
	close(release)
	if both := <-outcomes + " " + <-outcomes; both != "draining healthy" && both != "healthy draining" {
		t.Errorf("the other two calls got %q", both)
	}
}
