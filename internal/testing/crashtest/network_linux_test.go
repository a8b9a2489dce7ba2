//go:build faults

package crashtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/local"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

// cutTime outlasts a statement's time-out, a node's lease and NATS's pings.
const cutTime = 8 * time.Second

// network is the hosts of scripts/network, as a test that runs inside it sees them.
type network struct {
	t       *testing.T
	ip      string
	address map[string]string
}

// enterNetwork returns nil after it has run the test again, in another process on a network of its own.
func enterNetwork(t *testing.T) *network {
	ip := childtest.Program(t, "ip")
	if hosts := os.Getenv("NETWORK"); strings.Contains(hosts, "players=") {
		n := &network{t: t, ip: ip, address: map[string]string{}}
		for entry := range strings.FieldsSeq(hosts) {
			host, address, _ := strings.Cut(entry, "=")
			n.address[host] = address
		}
		return n
	}
	proctest.Build(t) // The network has no way out, so what the build needs is fetched here.
	cmd := exec.Command("../../../scripts/network", "1", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$", "-seed", fmt.Sprint(*seed))
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 77 {
		t.Skip("there are no network namespaces")
	} else if err != nil {
		t.Fatal(err)
	}
	return nil
}

func (n *network) prepare(host, port string, command ...string) *proctest.Process {
	return proctest.New(n.t, net.JoinHostPort(n.address[host], port), append([]string{n.ip, "netns", "exec", host}, command...)...)
}

func (n *network) startDatabase() (url string) {
	t, dir := n.t, pgtest.DataDir(n.t)
	tool, err := local.FindClient(t.Context(), os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"), "pg_controldata", postgres.OldestVersion)
	if err != nil {
		t.Fatal(err)
	}
	owner, data := ownerFor(t, dir), filepath.Join(dir, "data")
	asOwner := func(program string, args ...string) []string {
		return append([]string{
			"setpriv", "--reuid", fmt.Sprint(owner.Uid), "--regid", fmt.Sprint(owner.Gid), "--clear-groups", "--pdeathsig", "KILL",
			filepath.Join(filepath.Dir(tool), program), "-D", data,
		}, args...)
	}
	initdb := asOwner("initdb", "-U", "mastermind", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	proctest.Run(t, "/", initdb[0], initdb[1:]...)
	if err := os.WriteFile(filepath.Join(data, "pg_hba.conf"), []byte("host all all samenet trust\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := n.prepare("database", "5432", asOwner("postgres", "-h", n.address["database"], "-k", "")...)
	server.Launch()
	url = "postgres://mastermind@" + server.Addr + "/postgres?sslmode=disable"
	apitest.Eventually(t, "the database is up", func() bool {
		conn, err := pgconn.Connect(t.Context(), url)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return url
}

// cut loses every packet between two hosts for cutTime, or until meanwhile has returned if that is later.
// Each is given a wrong hardware address for the other, so neither gets an error.
func (n *network) cut(a, b string, meanwhile func()) {
	ends := map[string]string{a: n.address[b], b: n.address[a]}
	for host, other := range ends {
		proctest.Run(n.t, "", n.ip, "-n", host, "neighbour", "replace", other, "dev", "eth0", "lladdr", "02:00:00:00:00:01", "nud", "permanent")
	}
	mended := time.After(cutTime)
	meanwhile()
	<-mended
	for host, other := range ends {
		proctest.Run(n.t, "", n.ip, "-n", host, "neighbour", "delete", other, "dev", "eth0")
	}
}

func TestNothingIsLostWhileANodeIsCutOffFromEachOtherHost(t *testing.T) {
	t.Parallel()
	awaitRoomForACrowd(t)
	n := enterNetwork(t)
	if n == nil {
		return
	}
	binary, url, owner := proctest.Build(t), n.startDatabase(), newOperator(apitest.NewReceiverOn(t, n.address["players"]))
	nats := n.prepare("nats", "8222", childtest.Program(t, "nats-server"), "--addr", n.address["nats"], "--http_port", "8222")
	nats.ReadyPath = "/varz"
	nats.Start()
	var nodes []*proctest.Process
	for _, host := range []string{"node1", "node2"} {
		flags := append(trialFlags(owner, url), "--nats-url", n.address["nats"])
		nodes = append(nodes, n.prepare(host, "8080", binary.ServeCommand(n.address[host]+":8080", flags...)...))
	}
	proctest.StartAll(nodes...)

	tr := newTrialOn(t, binary, url, owner, nodes)
	cutFrom := func(host string, meanwhile func()) cause {
		return cause{"a cut from " + host, func() { n.cut("node1", host, meanwhile) }}
	}
	// The crowd soon waits for the node that is cut off, so a newcomer shows that the other one serves.
	playOnNode2 := func() {
		time.Sleep(cutTime / 2)
		player := apitest.NewClient(t, nodes[1].URL()).AsGuest("Newcomer")
		game := player.Do(apitest.StartMastermind, nil).String("id")
		player.Do(apitest.Guess, vars{"id": game, "code": make([]int, 4)})
		player.Try(apitest.Resign, vars{"id": game}) // The guess may have won.
	}
	tr.run(4,
		cutFrom("database", playOnNode2),
		cutFrom("players", playOnNode2),
		cutFrom("nats", func() { tr.watchAcrossNodes("a node cut off from NATS") }),
		cutFrom("node2", func() { tr.watchAcrossNodes("the nodes cut off from each other") }))
	auditRecount(t, binary, url)
}
