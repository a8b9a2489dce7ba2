// Package dump backs a database up and restores it, with PostgreSQL's own
// pg_dump and pg_restore.
package dump

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/postgres/local"
)

// Database is what to back up or restore.
type Database struct {
	URL string
	// BinDir holds pg_dump and pg_restore. If empty, they are searched for.
	BinDir string
}

// Backup writes one consistent snapshot to a new file that only its owner can
// read, while play goes on. A failed backup leaves no file.
func (d Database) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists already: choose another name", path)
	}
	state, err := d.inspect(ctx)
	if err != nil {
		return err
	}
	if state.tables == 0 {
		return errors.New("the database is empty: check --data-dir or --database-url")
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	file.Close()
	if err := d.run(ctx, state, nil, "pg_dump", "--format=custom", "--file="+file.Name()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Restore loads a backup into a database that has no tables. It loads all of it
// or nothing.
func (d Database) Restore(ctx context.Context, backup io.Reader) error {
	state, err := d.inspect(ctx)
	if err != nil {
		return err
	}
	if state.tables > 0 {
		return errors.New("the database is not empty: restore into a new --data-dir, or a new database")
	}
	err = d.run(ctx, state, backup, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges")
	if err != nil {
		return err
	}
	// A backup holds no planner statistics.
	return d.run(ctx, state, nil, "vacuumdb", "--analyze-only")
}

type state struct {
	major, tables int
	password      string
}

func (d Database) inspect(ctx context.Context) (state, error) {
	db, err := postgres.Open(ctx, d.URL, postgres.Options{})
	if err != nil {
		return state{}, err
	}
	defer db.Close()
	found := state{password: db.Config().ConnConfig.Password}
	err = db.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000, count(*)
		FROM pg_tables WHERE schemaname = current_schema()`).Scan(&found.major, &found.tables)
	return found, err
}

func (d Database) run(ctx context.Context, state state, in io.Reader, program string, args ...string) error {
	path, err := local.FindClient(ctx, d.BinDir, program, state.major)
	if err != nil {
		return err
	}
	var complaints bytes.Buffer
	args = append(args, "--no-password", "--dbname="+forCommandLine(d.URL))
	cmd := exec.CommandContext(ctx, path, args...) //nolint:gosec // The operator chooses the binaries.
	cmd.Stdin, cmd.Stderr = in, &complaints
	cmd.Env = append(os.Environ(), "PGPASSWORD="+state.password)
	if err := cmd.Run(); err != nil {
		// The lines after the first quote statements and rows.
		first, _, _ := strings.Cut(complaints.String(), "\n")
		return fmt.Errorf("%s failed (%w): %s", program, err, first)
	}
	return nil
}

var (
	urlPassword = regexp.MustCompile(`^(postgres(?:ql)?://[^:/@]*):[^/@]*@`)
	// unwanted matches the password, and the parameters that only pgx knows.
	unwanted = regexp.MustCompile(`^(password|pool_\w+|default_query_exec_mode|\w+_cache_capacity)\s*=`)
	keyword  = regexp.MustCompile(`\w+\s*=\s*('(\\.|[^\\'])*'|(\\.|\S)*)`)
)

// forCommandLine strips a connection string of its password, since any user can
// read a command line, and of what PostgreSQL's programs would refuse.
func forCommandLine(url string) string {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return strings.Join(slices.DeleteFunc(keyword.FindAllString(url, -1), unwanted.MatchString), " ")
	}
	base, query, _ := strings.Cut(urlPassword.ReplaceAllString(url, "$1@"), "?")
	query = strings.Join(slices.DeleteFunc(strings.Split(query, "&"), unwanted.MatchString), "&")
	return strings.TrimSuffix(base+"?"+query, "?")
}
