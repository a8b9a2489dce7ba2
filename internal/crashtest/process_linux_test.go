package crashtest

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/mastermind/mastermind/internal/apitest"
	"github.com/mastermind/mastermind/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// build returns the path of the real binary.
func build(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("the race detector cannot see into other processes")
	}
	binary := filepath.Join(t.TempDir(), "mastermind")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/mastermind").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return binary
}

// process is a server that comes back at the same address after each stop.
type process struct {
	t       *testing.T
	addr    string
	command []string
	log     *os.File
	running *exec.Cmd
}

// freeAddr returns a port on a loopback address that nothing dials from, so no
// connection of another test can take it while its process is down.
func freeAddr(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.77:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func newProcess(t *testing.T, addr string, command ...string) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	p := &process{t: t, addr: addr, command: command, log: log}
	t.Cleanup(func() {
		p.stop(syscall.SIGKILL)
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the end of %s's log:\n%s", addr, text[max(0, len(text)-3000):])
		}
		log.Close()
	})
	return p
}

// startNodes starts nodes together, so that they also migrate together.
func startNodes(t *testing.T, count int, flags ...string) []*process {
	t.Helper()
	binary := build(t)
	nodes := make([]*process, count)
	for i := range nodes {
		addr := freeAddr(t)
		nodes[i] = newProcess(t, addr, append([]string{binary, "serve", "--addr", addr, "--no-rate-limit"}, flags...)...)
		nodes[i].launch()
	}
	for _, node := range nodes {
		node.awaitReady()
	}
	return nodes
}

func (p *process) url() string { return "http://" + p.addr }

func (p *process) launch() {
	p.t.Helper()
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Stdout, cmd.Stderr = p.log, p.log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.running = cmd
}

func (p *process) awaitReady() {
	p.t.Helper()
	client := &http.Client{Timeout: apitest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	apitest.Eventually(p.t, p.addr+" is ready", func() bool {
		reply, err := client.Get(p.url() + "/readyz")
		return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
	})
}

func (p *process) start() {
	p.t.Helper()
	p.launch()
	p.awaitReady()
}

func (p *process) stop(signal syscall.Signal) {
	if p.running == nil {
		return
	}
	_ = p.running.Process.Signal(signal)
	if err := p.running.Wait(); err != nil && signal != syscall.SIGKILL {
		p.t.Errorf("%s did not stop cleanly: %v", p.addr, err)
	}
	p.running = nil
}
