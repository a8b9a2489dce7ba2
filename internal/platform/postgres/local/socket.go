package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	role     = "mastermind"
	database = "mastermind"
	// port is only a part of the socket's file name. Nothing listens on TCP.
	port       = "5432"
	socketName = ".s.PGSQL." + port
	// longestSocket is the limit of macOS; Linux allows four bytes more.
	longestSocket = 103
	pingTimeout   = 10 * time.Second
)

// URL returns the connection string of the cluster's database.
func (c *Cluster) URL() string { return c.url(database) }

func (c *Cluster) url(name string) string {
	// PostgreSQL's own programs do not read a plus as a space.
	host := strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(c.socket))
	return fmt.Sprintf("postgres://%s@/%s?host=%s&port=%s&sslmode=disable", role, name, host, port)
}

// makeSocketDir makes the socket's folder in the data directory. It uses one under /tmp if
// that path is too long, or if PostgreSQL or a driver would read it as a list.
func (c *Cluster) makeSocketDir() error {
	dir := c.path("run")
	if len(filepath.Join(dir, socketName)) > longestSocket || strings.ContainsAny(dir, ",\"\n") || !c.account.reaches(c.Dir) {
		sum := sha256.Sum256([]byte(c.Dir))
		dir = fmt.Sprintf("/tmp/mastermind-%d-%x", c.account.uid, sum[:8])
	}
	if err := c.account.mkdir(dir); err != nil {
		return err
	}
	if c.socket != dir { // A restart finds the same folder, and must not write while URL reads.
		c.socket = dir
	}
	return nil
}

// findSocket notes the socket of a cluster that is already running, and reports whether there is one.
func (c *Cluster) findSocket() bool {
	_, c.socket = c.readPIDFile()
	return c.socket != ""
}

func (c *Cluster) pidFile() string { return c.path(clusterName, "postmaster.pid") }

// readPIDFile returns what the cluster's last main process wrote about itself,
// or zero values.
func (c *Cluster) readPIDFile() (pid int, socket string) {
	const socketLine = 4
	text, _ := os.ReadFile(c.pidFile())
	lines := strings.Split(string(text), "\n")
	pid, _ = strconv.Atoi(lines[0])
	if len(lines) > socketLine {
		socket = lines[socketLine]
	}
	return pid, socket
}

func (c *Cluster) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, c.URL())
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// awaitReady waits until the database answers, and creates it in a new cluster.
// It has no time-out, since recovery after a crash takes as long as it takes.
func (c *Cluster) awaitReady(ctx context.Context, postgres *process) error {
	const missingDatabase, startingUp = "3D000", "57P03"
	for {
		err := c.ping(ctx)
		if err == nil {
			return nil
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code != startingUp {
			if refusal.Code == missingDatabase {
				return c.createDatabase(ctx)
			}
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-postgres.Exited:
			return fmt.Errorf("PostgreSQL stopped as it started%s", postgres.lastWords())
		case <-time.After(pollInterval):
		}
	}
}

func (c *Cluster) createDatabase(ctx context.Context) error {
	conn, err := pgx.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+database)
	return err
}
