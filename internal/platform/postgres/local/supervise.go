package local

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
)

const (
	firstRestartDelay = 100 * time.Millisecond
	lastRestartDelay  = 10 * time.Second
)

// run starts the cluster, and a goroutine that keeps it running until Close.
func (c *Cluster) run(ctx context.Context) error {
	major, err := c.storedVersion()
	if err != nil {
		return err
	}
	if c.binaries, err = c.findBinaries(ctx, major, searchPath()); err != nil {
		return err
	}
	if major == 0 {
		if err := c.create(ctx); err != nil {
			return err
		}
	}
	postgres, err := c.startPostgres(ctx)
	if err != nil {
		return err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.stopped.Go(func() { c.supervise(ctx, postgres) })
	return nil
}

func (c *Cluster) supervise(ctx context.Context, postgres *process) {
	for postgres != nil {
		select {
		case <-ctx.Done():
			if c.Disposable {
				postgres.halt(immediateShutdown)
			} else {
				postgres.halt(fastShutdown)
			}
			return
		case <-postgres.Exited:
			c.Logger.Error("the embedded database stopped, and will be restarted", "error", postgres.Err, "log", c.path(logName))
			postgres = c.restart(ctx)
		}
	}
}

// restart tries until the cluster runs. It returns nil if ctx ends first.
func (c *Cluster) restart(ctx context.Context) *process {
	for delay := firstRestartDelay; clock.Sleep(ctx, delay); delay = min(2*delay, lastRestartDelay) {
		postgres, err := c.startPostgres(ctx)
		if err == nil {
			c.Logger.Info("the embedded database is back")
			return postgres
		}
		if ctx.Err() == nil {
			c.Logger.Error("the embedded database did not restart", "error", err)
		}
	}
	return nil
}

func (c *Cluster) startPostgres(ctx context.Context) (*process, error) {
	if err := c.makeSocketDir(); err != nil {
		return nil, err
	}
	args := []string{
		"-c", "listen_addresses=",
		"-c", "port=" + port,
		"-c", `unix_socket_directories="` + c.socket + `"`,
		// A failed statement's text, and the row that it quotes, may hold secrets.
		"-c", "log_min_error_statement=panic",
		"-c", "log_error_verbosity=terse",
		"-c", "log_checkpoints=off",
	}
	if c.Disposable {
		args = append(args, "-c", "fsync=off", "-c", "full_page_writes=off", "-c", "max_connections=800", "-c", "autovacuum=off")
	} else {
		args = append(args, "-c", "fsync=on")
	}
	postgres, err := c.launch(ctx, "postgres", clusterName, args...)
	if err != nil {
		return nil, err
	}
	if err := c.awaitReady(ctx, postgres); err != nil {
		postgres.halt(fastShutdown)
		return nil, err
	}
	c.pid.Store(int64(postgres.Pid))
	return postgres, nil
}

// clearSurvivors waits until no process of an earlier run is left, and returns
// the lock for the next run's processes to inherit. A lock is used because a process
// id could belong to a zombie, or to an unrelated process after a reboot.
func (c *Cluster) clearSurvivors(ctx context.Context) (*os.File, error) {
	lock, err := os.OpenFile(c.path("postgres.lock"), os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	pid, socket := c.readPIDFile()
	for asked := false; ; asked = true {
		locked, err := tryLock(lock)
		if locked {
			break
		}
		if err == nil {
			if !asked {
				interruptLeader(pid)
			}
			if !clock.Sleep(ctx, pollInterval) {
				err = ctx.Err()
			}
		}
		if err != nil {
			lock.Close()
			return nil, err
		}
	}
	// PostgreSQL would trust the stale process id in these files, so they are removed. They
	// stay if someone has started the cluster by hand, so that it refuses to start twice.
	if socket != "" && socket == c.socket && !listening(filepath.Join(socket, socketName)) {
		_ = os.Remove(c.pidFile())
		_ = os.Remove(filepath.Join(socket, socketName+".lock"))
	}
	return lock, nil
}

func listening(socket string) bool {
	conn, err := net.Dial("unix", socket)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
