package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mastermind/mastermind/internal/platform/child"
)

// The signals that stop PostgreSQL. Neither loses a commit, but after the second
// the next start has to replay the log.
const (
	fastShutdown      = syscall.SIGINT
	immediateShutdown = syscall.SIGQUIT
)

const (
	haltTimeout = 20 * time.Second
	largestLog  = 8 << 20
)

// process is a running PostgreSQL program.
type process struct {
	*child.Process
	// Its output is in log, from the offset logFrom.
	log     string
	logFrom int64
}

// launch starts a program on the named cluster in the data directory, once all
// earlier ones have gone.
func (c *Cluster) launch(ctx context.Context, program, cluster string, args ...string) (*process, error) {
	lock, err := c.clearSurvivors(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	log, logFrom, err := c.openLog()
	if err != nil {
		return nil, err
	}
	defer log.Close()

	inherited, dir := []*os.File{lock}, c.path(cluster)
	if !c.account.reaches(c.Dir) {
		if runtime.GOOS != "linux" {
			return nil, errors.New("PostgreSQL's user cannot enter this directory or one above it: choose another")
		}
		// The cluster is under a directory such as /root. Passing it as an open file
		// avoids loosening the permissions of the directories above it.
		opened, err := os.Open(dir) //nolint:gosec // The operator chooses the directory.
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		inherited, dir = append(inherited, opened), "/proc/self/fd/4"
	}

	cmd := c.command(filepath.Join(c.binaries.dir, program), append([]string{"-D", dir}, args...)...)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = log, log, inherited
	started, err := child.Start(cmd)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	return &process{Process: started, log: log.Name(), logFrom: logFrom}, nil
}

// command runs a program as the cluster's account. It gets none of the
// variables that would redirect it, and none that hold this server's secrets.
func (c *Cluster) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...) //nolint:gosec // The operator chooses the binaries.
	cmd.Dir = "/"
	cmd.SysProcAttr = childAttributes(c.account)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "PG") || strings.HasPrefix(entry, "MASTERMIND_")
	}), "LC_ALL=C")
	return cmd
}

// openLog returns the log and its size. If the log is large, it first renames it.
func (c *Cluster) openLog() (*os.File, int64, error) {
	var size int64
	if info, err := os.Stat(c.path(logName)); err == nil {
		size = info.Size()
	}
	if size > largestLog && os.Rename(c.path(logName), c.path(logName+".1")) == nil {
		size = 0
	}
	log, err := os.OpenFile(c.path(logName), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	return log, size, err
}

// halt sends a signal, then harder ones, until the program has ended.
func (p *process) halt(signal os.Signal) {
	for _, signal := range []os.Signal{signal, immediateShutdown, os.Kill} {
		_ = p.Signal(signal)
		select {
		case <-p.Exited:
			return
		case <-time.After(haltTimeout):
		}
	}
	<-p.Exited
}

// lastWords returns the end of the program's output, to append to an error.
func (p *process) lastWords() string {
	const most = 6
	text, err := os.ReadFile(p.log)
	if err != nil || int64(len(text)) <= p.logFrom {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(text[p.logFrom:])), "\n")
	return "\n" + strings.Join(lines[max(0, len(lines)-most):], "\n")
}
