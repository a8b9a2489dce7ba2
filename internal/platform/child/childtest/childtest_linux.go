package childtest

import (
	"cmp"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child"
)

// Program returns the path of an installed program. Without one it skips the test, unless CI is set.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + name)
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is not installed", name)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Start runs a command that cannot outlive the test binary. The caller stops it.
func Start(t testing.TB, cmd *exec.Cmd) *child.Process {
	t.Helper()
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	p, err := child.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// FreeAddr returns a port on a loopback address that nothing dials from, so no
// connection of another test can take it while its server is down.
func FreeAddr(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.77:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
