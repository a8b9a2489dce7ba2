package natstest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child"
	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

// Server is a nats-server that comes back at the same address after each kill.
type Server struct {
	Addr string

	t       testing.TB
	dir     string
	running *child.Process
}

// New prepares a server, with more lines for its configuration file. It is killed when the test ends.
func New(t testing.TB, config string) *Server {
	t.Helper()
	s := &Server{Addr: childtest.FreeAddr(t), t: t, dir: t.TempDir()}
	if err := os.WriteFile(filepath.Join(s.dir, "conf"), fmt.Appendf(nil, "listen: %q\n%s\n", s.Addr, config), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	return s
}

// Start returns a running server that asks for no credentials.
func Start(t testing.TB) *Server {
	t.Helper()
	s := New(t, "")
	s.Start()
	return s
}

// StartCluster returns three running servers, which may not have found each other yet.
func StartCluster(t testing.TB) []*Server {
	t.Helper()
	routes := []string{childtest.FreeAddr(t), childtest.FreeAddr(t), childtest.FreeAddr(t)}
	servers := make([]*Server, len(routes))
	for i, route := range routes {
		servers[i] = New(t, fmt.Sprintf(`cluster { name: test, listen: %q, routes: ["nats://%s"] }`, route, strings.Join(routes, `", "nats://`)))
		servers[i].Start()
	}
	return servers
}

// URL has no credentials.
func (s *Server) URL() string { return "nats://" + s.Addr }

// Start runs the server and waits until it is ready. Without nats-server installed it skips the
// test, unless CI is set.
func (s *Server) Start() {
	s.t.Helper()
	path := childtest.Program(s.t, "nats-server")
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close()
	cmd := exec.Command(path, "--config", filepath.Join(s.dir, "conf")) //nolint:gosec // The test made the file.
	cmd.Stderr = log
	s.running = childtest.Start(s.t, cmd)
	pgtest.Eventually(s.t, "nats-server is ready", func() bool {
		text, _ := os.ReadFile(log.Name())
		if strings.Contains(string(text), "[FTL]") || strings.HasPrefix(string(text), "nats-server:") {
			s.t.Fatalf("%s", text)
		}
		return strings.Contains(string(text), "Server is ready")
	})
}

// Signal sends the running server a signal, such as SIGSTOP.
func (s *Server) Signal(signal syscall.Signal) {
	s.t.Helper()
	if err := s.running.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
}

// Kill ends the server, if it runs.
func (s *Server) Kill() {
	if s.running != nil {
		_ = s.running.Stop(os.Kill)
		s.running = nil
	}
}
