//go:build faults

package crashtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/local"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

// patroni is the manual's cluster of three, with the test's addresses and folders.
type patroni struct {
	t       *testing.T
	members []*member
	// url names all members.
	url string
}

// member is one Patroni and the PostgreSQL that it runs.
type member struct {
	*proctest.Process
	name, dir string
}

var patroniClient = &http.Client{Timeout: apitest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}

func startPatroni(t *testing.T) *patroni {
	program, etcd := childtest.Program(t, "patroni"), startEtcd(t)
	tool, err := local.FindClient(t.Context(), os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"), "pg_controldata", postgres.OldestVersion)
	if err != nil {
		t.Fatal(err)
	}
	p := &patroni{t: t}
	var hosts []string
	var processes []*proctest.Process
	for _, name := range []string{"db1", "db2", "db3"} {
		m, api, host := &member{name: name, dir: pgtest.DataDir(t)}, childtest.FreeAddr(t), childtest.FreeAddr(t)
		file := filepath.Join(m.dir, "patroni.yml")
		config := strings.NewReplacer("name: db1", "name: "+name, "127.0.0.1:2379", etcd.Addr, "127.0.0.1:8011", api,
			"127.0.0.1:5441", host, "/var/lib/postgresql/db1", m.dir, "/usr/lib/postgresql/15/bin", filepath.Dir(tool),
		).Replace(example(t, "yaml"))
		if err := os.WriteFile(file, []byte(config), 0o644); err != nil {
			t.Fatal(err)
		}
		m.Process = proctest.New(t, api, program, file)
		m.ReadyPath, m.User = "/health", ownerFor(t, m.dir)
		p.members, processes, hosts = append(p.members, m), append(processes, m.Process), append(hosts, host)
	}
	proctest.StartAll(processes...)
	p.awaitWhole()

	admin := pgtest.Open(t, "postgres://postgres:choose-one@"+strings.Join(hosts, ",")+"/postgres")
	defer admin.Close()
	for statement := range strings.Lines(example(t, "sql")) {
		if _, err := admin.Exec(t.Context(), statement); err != nil {
			t.Fatal(err)
		}
	}
	urlOf := func(hosts string) string { return "postgres://mastermind:choose%20one@" + hosts + "/mastermind" }
	// A standby that has yet to replay those statements refuses the role or the database, which is final.
	for _, host := range hosts {
		apitest.Eventually(t, "every member has the database", func() bool {
			conn, err := pgconn.Connect(t.Context(), urlOf(host))
			return err == nil && conn.Close(t.Context()) == nil
		})
	}
	p.url = urlOf(strings.Join(hosts, ","))
	return p
}

func startEtcd(t *testing.T) *proctest.Process {
	addr, peer := childtest.FreeAddr(t), "http://"+childtest.FreeAddr(t)
	etcd := proctest.New(t, addr, childtest.Program(t, "etcd"), "--data-dir", filepath.Join(pgtest.DataDir(t), "etcd"),
		"--listen-client-urls", "http://"+addr, "--advertise-client-urls", "http://"+addr,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	etcd.ReadyPath = "/health"
	etcd.Start()
	return etcd
}

// ownerFor gives root's folder to the user postgres, since PostgreSQL refuses
// root. It returns nil for anyone else.
func ownerFor(t *testing.T, dir string) *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		t.Fatal(err)
	}
	uid, _ := strconv.Atoi(account.Uid)
	gid, _ := strconv.Atoi(account.Gid)
	if err := os.Chown(dir, uid, gid); err != nil {
		t.Fatal(err)
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

// is asks one of Patroni's health checks, such as /primary.
func (m *member) is(path string) bool {
	reply, err := patroniClient.Get(m.URL() + path)
	return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
}

// awaitWhole waits until both standbys stream from the primary, one synchronously.
func (p *patroni) awaitWhole() (primary, synchronous *member) {
	apitest.Eventually(p.t, "the cluster is whole", func() bool {
		primary, synchronous = nil, nil
		for _, m := range p.members {
			switch {
			case m.is("/primary"):
				primary = m
			case m.is("/synchronous"):
				synchronous = m
			}
		}
		if primary == nil || synchronous == nil {
			return false
		}
		reply, err := patroniClient.Get(primary.URL() + "/patroni")
		if err != nil {
			return false
		}
		defer reply.Body.Close()
		var status struct{ Replication []struct{ State string } }
		_ = json.NewDecoder(reply.Body).Decode(&status)
		return len(status.Replication) == 2 && status.Replication[0].State == "streaming" && status.Replication[1].State == "streaming"
	})
	return primary, synchronous
}

func (p *patroni) awaitSuccessor(lost *member) {
	apitest.Eventually(p.t, "another member is the primary", func() bool {
		for _, m := range p.members {
			if m != lost && m.is("/primary") {
				return true
			}
		}
		return false
	})
}

// switchOver is what patronictl switchover asks for.
func (p *patroni) switchOver() {
	primary, synchronous := p.awaitWhole()
	reply, err := patroniClient.Post(primary.URL()+"/switchover", "application/json",
		strings.NewReader(fmt.Sprintf(`{"leader": %q, "candidate": %q}`, primary.name, synchronous.name)))
	if err != nil {
		p.t.Fatal(err)
	}
	defer reply.Body.Close()
	if text, _ := io.ReadAll(reply.Body); reply.StatusCode == http.StatusPreconditionFailed {
		p.t.Fatalf("the switchover was refused: %s", text)
	}
	p.awaitSuccessor(primary)
}

// losePrimary takes the primary's Patroni and all of its PostgreSQL away until
// another member has taken over and meanwhile has run. SIGKILL closes their
// connections, and SIGSTOP leaves them silent, as a lost machine does.
func (p *patroni) losePrimary(signal syscall.Signal, meanwhile func()) {
	primary, _ := p.awaitWhole()
	primary.Signal(syscall.SIGSTOP)
	pids := primary.freezePostgres(p.t)
	kill := sync.OnceFunc(func() {
		primary.Stop(syscall.SIGKILL)
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	})
	defer kill()
	if signal == syscall.SIGKILL {
		kill()
	}
	p.awaitSuccessor(primary)
	meanwhile()
	kill()
	primary.Start()
}

// freezePostgres returns the processes that it has stopped.
func (m *member) freezePostgres(t *testing.T) []int {
	text, _ := os.ReadFile(filepath.Join(m.dir, "postgres", "postmaster.pid"))
	line, _, _ := strings.Cut(string(text), "\n")
	postmaster, err := strconv.Atoi(line)
	if err != nil || postmaster <= 0 {
		t.Fatalf("the primary has no process id: %q", line)
	}
	_ = syscall.Kill(postmaster, syscall.SIGSTOP)
	pids := []int{postmaster}
	children, err := exec.Command("ps", "-o", "pid=", "--ppid", line).Output()
	if err != nil {
		t.Error(err)
	}
	for child := range strings.FieldsSeq(string(children)) {
		if pid, err := strconv.Atoi(child); err == nil {
			_ = syscall.Kill(pid, syscall.SIGSTOP)
			pids = append(pids, pid)
		}
	}
	return pids
}
