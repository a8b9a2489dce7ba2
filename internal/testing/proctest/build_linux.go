package proctest

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
)

// Binary is the path of a mastermind executable.
type Binary string

// Build builds the working tree's binary. It skips the test under -short.
func Build(t *testing.T) Binary {
	t.Helper()
	SkipIfShort(t)
	dependOnSources(t)
	binary := filepath.Join(t.TempDir(), "mastermind")
	// Unlike go build, go run keeps what it links in the cache. This runs cp PROGRAM BINARY.
	Run(t, "", "go", "run", "-exec", "cp", "github.com/mastermind/mastermind/cmd/mastermind", binary)
	return Binary(binary)
}

// dependOnSources keeps go test from repeating a cached result after the server
// has changed. Its cache cannot see what a child process reads, but does note
// the size and time of each file in a folder that the test opens.
func dependOnSources(t *testing.T) {
	t.Helper()
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{"go.mod", "cmd", "graph", "internal", "migrations"} {
		path := filepath.Join(strings.TrimSpace(string(root)), source)
		if err := filepath.WalkDir(path, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
}

// SkipIfShort keeps a test of other processes out of the race detector's run.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("the race detector cannot see into other processes")
	}
}

// Run runs a program that must succeed, in dir or else the test's own folder, and
// returns what it printed.
func Run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...) //nolint:gosec // Tests name the program.
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", cmd, err, out)
	}
	return string(out)
}

// Run runs one of the binary's commands, which must succeed.
func (b Binary) Run(t *testing.T, args ...string) string {
	t.Helper()
	return Run(t, "", string(b), args...)
}

// Serve starts a node without rate limits, and waits until it is ready.
func (b Binary) Serve(t *testing.T, flags ...string) *Process {
	t.Helper()
	return b.ServeMany(t, 1, flags...)[0]
}

// ServeCommand is the command line that Serve runs.
func (b Binary) ServeCommand(addr string, flags ...string) []string {
	return append([]string{string(b), "serve", "--addr", addr, "--no-rate-limit", "--fair-play", "report"}, flags...)
}

// ServeMany starts nodes together, so that they also migrate together.
func (b Binary) ServeMany(t *testing.T, count int, flags ...string) []*Process {
	t.Helper()
	nodes := make([]*Process, count)
	for i := range nodes {
		addr := childtest.FreeAddr(t)
		nodes[i] = New(t, addr, b.ServeCommand(addr, flags...)...)
	}
	StartAll(nodes...)
	return nodes
}
