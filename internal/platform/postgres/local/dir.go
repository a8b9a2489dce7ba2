package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Names in the data directory.
const (
	clusterName = "postgres"
	stagingName = "postgres.new"
	logName     = "postgres.log"
)

func (c *Cluster) path(names ...string) string {
	return filepath.Join(append([]string{c.Dir}, names...)...)
}

// prepareDir makes the data directory and chooses the account for the cluster.
func (c *Cluster) prepareDir() error {
	if c.Dir == "" {
		return errors.New("no data directory is set")
	}
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// The socket's path is derived from this one, so every process must spell it the same way.
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return err
	}
	c.Dir = dir
	if c.account, err = chooseAccount(c.path(clusterName)); err != nil {
		return err
	}
	// A directory with other things in it, such as a home, keeps its permissions.
	if entries, err := os.ReadDir(c.Dir); err != nil || len(entries) > 0 {
		return err
	}
	return c.account.letThrough(c.Dir)
}

// storedVersion returns the cluster's major version, or 0 if there is none yet.
func (c *Cluster) storedVersion() (int, error) {
	if _, err := os.Stat(c.path(clusterName)); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(c.path(clusterName, "PG_VERSION"))
	if err == nil {
		var major int
		if major, err = strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			return major, nil
		}
	}
	return 0, fmt.Errorf("%s is not a PostgreSQL cluster, and has been left alone: %w", c.path(clusterName), err)
}

// create makes the cluster under another name first, so that an interrupted
// attempt is never mistaken for a cluster.
func (c *Cluster) create(ctx context.Context) error {
	c.Logger.Info("creating the embedded database", "dir", c.Dir, "postgres", c.binaries.major)
	staging := c.path(stagingName)
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := c.account.mkdir(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	// The C locale sorts the same under every C library, so indexes survive an
	// upgrade of the system.
	args := []string{"--username", role, "--auth", "trust", "--encoding", "UTF8", "--locale", "C"}
	if c.Disposable {
		args = append(args, "--no-sync")
	}
	initdb, err := c.launch(ctx, "initdb", stagingName, args...)
	if err != nil {
		return err
	}
	select {
	case <-initdb.Exited:
	case <-ctx.Done():
		initdb.halt(fastShutdown)
		return ctx.Err()
	}
	if initdb.Err != nil {
		return fmt.Errorf("initdb failed: %w%s", initdb.Err, initdb.lastWords())
	}
	if err := os.Rename(staging, c.path(clusterName)); err != nil {
		return err
	}
	return c.syncDir()
}

func (c *Cluster) syncDir() error {
	if c.Disposable {
		return nil
	}
	dir, err := os.Open(c.Dir)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
