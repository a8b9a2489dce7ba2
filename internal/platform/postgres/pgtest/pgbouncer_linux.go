package pgtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
)

const pgBouncerConfig = `
[databases]
pooled = host='%s' port=%d dbname=%s user=%s %s
[pgbouncer]
unix_socket_dir = %s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = %d
max_client_conn = 500
`

// PgBouncer puts a pooler in transaction mode, with size connections, in front
// of the database at url, and returns the URL that goes through it. Without
// PgBouncer installed it skips the test, unless CI is set.
func PgBouncer(t testing.TB, url string, size int) string {
	t.Helper()
	path := childtest.Program(t, "pgbouncer")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("pgtest: PgBouncer: %v", err)
		}
	}
	target, err := pgx.ParseConfig(url)
	check(err)

	dir := DataDir(t)
	file, password := filepath.Join(dir, "pgbouncer.ini"), ""
	if target.Password != "" {
		password = "password='" + target.Password + "'"
	}
	config := fmt.Sprintf(pgBouncerConfig, target.Host, target.Port, target.Database, target.User, password, dir, size)
	check(os.WriteFile(file, []byte(config), 0o600))

	cmd := exec.Command(path, "--quiet", file) //nolint:gosec // The test made the file.
	if os.Geteuid() == 0 {
		uid, err := unprivileged()
		check(err)
		check(os.Chown(dir, uid, -1))
		check(os.Chown(file, uid, -1))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	}
	pooler := childtest.Start(t, cmd)
	t.Cleanup(func() { _ = pooler.Stop(os.Kill) })

	for deadline := time.Now().Add(Timeout); ; time.Sleep(10 * time.Millisecond) {
		conn, err := net.Dial("unix", filepath.Join(dir, ".s.PGSQL.6432"))
		if err == nil {
			conn.Close()
			return fmt.Sprintf("postgres://%s@/pooled?host=%s&port=6432&sslmode=disable", target.User, dir)
		}
		if time.Now().After(deadline) {
			check(err)
		}
	}
}

// unprivileged returns the user that root's clusters run as. PgBouncer refuses
// root too, and must be able to reach their sockets.
func unprivileged() (uid int, err error) {
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(account.Uid)
}
