package proctest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child"
	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
)

// Process is a server that comes back at the same address after each stop.
type Process struct {
	Addr string
	// ReadyPath answers 200 once the server is ready.
	ReadyPath string
	// User, if set, is who runs it.
	User *syscall.Credential

	t       *testing.T
	command []string
	log     *os.File
	running *child.Process
}

// New prepares a server that listens at addr. It is killed when the test ends.
func New(t *testing.T, addr string, command ...string) *Process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	p := &Process{t: t, Addr: addr, ReadyPath: "/readyz", command: command, log: log}
	t.Cleanup(func() {
		p.Stop(syscall.SIGKILL)
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the end of %s's log:\n%s", addr, text[max(0, len(text)-3000):])
		}
		log.Close()
	})
	return p
}

// URL has no path.
func (p *Process) URL() string { return "http://" + p.Addr }

// Launch runs the server, and does not wait for it.
func (p *Process) Launch() {
	p.t.Helper()
	cmd := exec.Command(p.command[0], p.command[1:]...) //nolint:gosec // Tests name the program.
	cmd.Stdout, cmd.Stderr = p.log, p.log
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: p.User}
	cmd.Dir = "/"
	p.running = childtest.Start(p.t, cmd)
}

func (p *Process) awaitReady() {
	p.t.Helper()
	client := &http.Client{Timeout: apitest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	apitest.Eventually(p.t, p.Addr+" is ready", func() bool {
		reply, err := client.Get(p.URL() + p.ReadyPath)
		return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
	})
}

// Start runs the server, and waits until it is ready.
func (p *Process) Start() {
	p.t.Helper()
	p.Launch()
	p.awaitReady()
}

// StartAll starts servers together, and waits until all are ready.
func StartAll(servers ...*Process) {
	for _, p := range servers {
		p.Launch()
	}
	for _, p := range servers {
		p.awaitReady()
	}
}

// Signal sends the running server a signal, such as SIGSTOP.
func (p *Process) Signal(signal syscall.Signal) {
	p.t.Helper()
	if err := p.running.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// Stop waits for the server to exit, which it must do cleanly unless killed.
func (p *Process) Stop(signal syscall.Signal) {
	if p.running == nil {
		return
	}
	if err := p.running.Stop(signal); err != nil && signal != syscall.SIGKILL {
		p.t.Errorf("%s did not stop cleanly: %v", p.Addr, err)
	}
	p.running = nil
}
