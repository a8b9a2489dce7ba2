//go:build faults

package crashtest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

// example returns the first block in a language of the manual's page on operations.
func example(t *testing.T, language string) string {
	manual, err := os.ReadFile("../../../docs/operations.md")
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(manual)
	if block == nil {
		t.Fatalf("the manual has no %s example", language)
	}
	return string(block[1])
}

// startProxy runs the manual's HAProxy configuration, with the test's addresses
// in place of the manual's.
func startProxy(t *testing.T, haproxy string, nodes []*proctest.Process) *proctest.Process {
	addr := childtest.FreeAddr(t)
	replacements := []string{"127.0.0.1:8080", addr}
	for i, node := range nodes {
		replacements = append(replacements, fmt.Sprint("127.0.0.1:", 8081+i), node.Addr)
	}
	file := filepath.Join(t.TempDir(), "haproxy.cfg")
	if err := os.WriteFile(file, []byte(strings.NewReplacer(replacements...).Replace(example(t, "haproxy"))), 0o600); err != nil {
		t.Fatal(err)
	}
	proxy := proctest.New(t, addr, haproxy, "-db", "-f", file)
	proxy.Start()
	return proxy
}

func TestARestartRollsThroughThreeNodesBehindAProxyAndAPooler(t *testing.T) {
	t.Parallel()
	awaitRoomForACrowd(t)
	binary := proctest.Build(t)
	haproxy := childtest.Program(t, "haproxy")
	direct := pgtest.EmptyURL(t)
	owner := newOperator(apitest.NewReceiver(t))
	nodes := binary.ServeMany(t, 3, append(owner.flags(), "--database-url", pgtest.PgBouncer(t, direct, 10), "--listen-url", direct,
		"--trusted-proxies", "127.0.0.0/8", "--drain-delay", "3s")...)
	c := gather(t, *seed, startProxy(t, haproxy, nodes).URL())
	owner.keepReading(c)
	for _, node := range nodes {
		c.awaitMoves(100)
		node.Stop(syscall.SIGTERM)
		node.Start()
	}
	c.awaitMoves(100)
	db := pgtest.Open(t, direct)
	c.audit(db)
	owner.audit(c, db)
}

func TestTheManualsDatabaseIsMadeByAnAdministratorWhoIsNoSuperuser(t *testing.T) {
	t.Parallel()
	conn, err := pgtest.Open(t, pgtest.Cluster(t).URL()).Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	// The embedded cluster has taken the manual's name.
	script := "CREATE ROLE admin CREATEDB CREATEROLE; SET ROLE admin\n" + strings.ReplaceAll(example(t, "sql"), "mastermind", "games")
	for statement := range strings.Lines(script) {
		if _, err := conn.Exec(t.Context(), statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
}
