package live

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nkeys"

	"github.com/mastermind/mastermind/internal/platform/live/natstest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

const lostOthers, hearsAgain = "not hearing other nodes", "hearing other nodes again"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func natsAt(url string) *NATS { return must(ParseNATS(url, NATSFiles{})) }

func (n *testNode) awaitLog(text string, times int) {
	n.t.Helper()
	pgtest.Eventually(n.t, "the log says "+text, func() bool { return n.logged(text) >= times })
}

func TestNATSCarriesChangesInOrderOnceItIsUpAndAfterItsDeath(t *testing.T) {
	t.Parallel()
	server, db, r := natstest.New(t, "max_payload: 5710"), pgtest.New(t), newRows()
	sender, receiver := startNode(t, r, db, natsAt(server.URL())), startNode(t, r, db, natsAt(server.URL()))
	early := subscribe(t, receiver.Feed, uuid.Max)
	for outages := 1; outages <= 2; outages++ {
		receiver.awaitLog(lostOthers, outages)
		sender.change(uuid.Max, 0)
		server.Start()
		receiver.awaitLog(hearsAgain, outages)
		checkCarrier(t, sender, receiver)
		awaitValue(t, early, sender.change(uuid.Max, 0))
		if warnings := receiver.logged(lostOthers); warnings != outages {
			t.Errorf("%d warnings of %d outages", warnings, outages)
		}
		server.Kill()
	}
}

func TestNodesLeaveAFrozenOrDeadServerOfACluster(t *testing.T) {
	t.Parallel()
	cluster, db, r := natstest.StartCluster(t), pgtest.New(t), newRows()
	sender, receiver := startNode(t, r, db, natsAt(cluster[0].URL())), startNode(t, r, db, natsAt(cluster[1].URL()))
	checkCarrier(t, sender, receiver)
	pgtest.Eventually(t, "both have learnt of the other servers", func() bool {
		known := func(n *testNode) int { return len(n.hub.carrier.(*natsCarrier).session.Load().conn.Servers()) }
		return known(sender) == 3 && known(receiver) == 3
	})

	cluster[0].Signal(syscall.SIGSTOP)
	// Far more than the sockets hold. No call may wait for them.
	for range 2000 {
		sender.change(uuid.New(), 32<<10)
	}
	cluster[1].Kill()
	sender.reaches(receiver)
	receiver.reaches(sender)
}

func TestASiteDoesNotHearItsOwnCopyOnTheSameNATS(t *testing.T) {
	t.Parallel()
	// The databases are copies of one template, and the sites have a topic in common.
	nats, db, r := natsAt(natstest.Start(t).URL()), pgtest.New(t), newRows()
	copyDB, copyRows := pgtest.New(t), newRows()
	sender, receiver := startNode(t, r, db, nats), startNode(t, r, db, nats)
	copySender, copyReceiver := startNode(t, copyRows, copyDB, nats), startNode(t, copyRows, copyDB, nats)
	sender.reaches(receiver)
	copySender.reaches(copyReceiver)
	values := subscribe(t, receiver.Feed, uuid.Max)
	subscribe(t, copyReceiver.Feed, uuid.Max)
	copySender.reaches(copyReceiver)
	sender.reaches(receiver)

	awaitValue(t, values, sender.change(uuid.Max, 0))
	copySender.reaches(copyReceiver)
	if heard := copyReceiver.changesOf(uuid.Max); len(heard) > 0 {
		t.Errorf("the copy heard %v", heard)
	}
}

// Another server process is all that tells a promoted standby, or a copy of the disk, from the original.
func TestAnotherDatabaseServerResetsTheFeedsAndTheSubjectsEvenWithNATSDown(t *testing.T) {
	t.Parallel()
	server, cluster, r := natstest.Start(t), pgtest.Cluster(t), newRows()
	db := pgtest.Open(t, cluster.URL())
	sender, receiver := startNode(t, r, db, natsAt(server.URL())), startNode(t, r, db, natsAt(server.URL()))
	prefix := func() string { return receiver.hub.carrier.(*natsCarrier).session.Load().prefix }
	values := subscribe(t, receiver.Feed, uuid.Max)
	sender.reaches(receiver)
	before := prefix()

	server.Kill()
	if err := syscall.Kill(cluster.PID(), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	pgtest.Eventually(t, "both are reset", func() bool { return sender.resets.Load() == 2 && receiver.resets.Load() == 2 })
	server.Start()
	sender.reaches(receiver)
	awaitValue(t, values, sender.change(uuid.Max, 0))
	if prefix() == before {
		t.Errorf("the subjects still begin with %s", before)
	}
}

func writeFile(t *testing.T, text []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// selfSigned returns the files of a certificate that is its own authority, for a server or a client.
func selfSigned(t *testing.T) (cert, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
		IPAddresses: []net.IP{{127, 0, 0, 77}},
	}
	der := must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	return writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
}

// natsJWT returns an unlimited operator's, account's or user's token.
func natsJWT(kind string, issuer, subject nkeys.KeyPair) string {
	encode := base64.RawURLEncoding.EncodeToString
	claims := map[string]any{"type": kind, "version": 2, "subs": -1, "data": -1, "payload": -1}
	claims["limits"] = map[string]int{"subs": -1, "data": -1, "payload": -1, "conn": -1}
	body := encode([]byte(`{"typ":"JWT","alg":"ed25519-nkey"}`)) + "." + encode(must(json.Marshal(map[string]any{
		"iss": must(issuer.PublicKey()), "sub": must(subject.PublicKey()), "nats": claims,
	})))
	return body + "." + encode(must(issuer.Sign([]byte(body))))
}

func TestNATSTakesEachKindOfCredentialsAndNoneIsLogged(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	otherCert, otherKey := selfSigned(t)
	operator, account, user, stranger := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser()), must(nkeys.CreateUser())
	creds := func(issuer nkeys.KeyPair) string {
		return writeFile(t, fmt.Appendf(nil, "-----BEGIN NATS USER JWT-----\n%s\n------END NATS USER JWT------\n\n"+
			"-----BEGIN USER NKEY SEED-----\n%s\n------END USER NKEY SEED------\n", natsJWT("user", issuer, user), must(user.Seed())))
	}
	type login struct {
		start string
		files NATSFiles
	}
	tlsConfig := fmt.Sprintf(`tls { cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true, timeout: 30 }`, cert, key)
	mutual := login{"tls://", NATSFiles{CA: cert, Cert: cert, Key: key}}
	for name, c := range map[string]struct {
		config       string
		right, wrong login
	}{
		"a password": {`authorization { user: site, password: "secret,/@1" }`, login{start: "nats://site:secret%2C%2F%401@"}, login{start: "nats://site:secret2@"}},
		"a token":    {`authorization { token: secret1 }`, login{start: "nats://secret1@"}, login{start: "nats://secret2@"}},
		"an NKey": {
			fmt.Sprintf(`authorization { users: [{nkey: %s}] }`, must(user.PublicKey())),
			login{"", NATSFiles{Credentials: writeFile(t, must(user.Seed()))}}, login{"", NATSFiles{Credentials: writeFile(t, must(stranger.Seed()))}},
		},
		"a JWT": {
			fmt.Sprintf("operator: %q\nresolver: MEMORY\nresolver_preload: {%s: %q}",
				natsJWT("operator", operator, operator), must(account.PublicKey()), natsJWT("account", operator, account)),
			login{"", NATSFiles{Credentials: creds(account)}}, login{"", NATSFiles{Credentials: creds(must(nkeys.CreateAccount()))}},
		},
		"a client's certificate": {tlsConfig, mutual, login{"tls://", NATSFiles{CA: cert, Cert: otherCert, Key: otherKey}}},
		"a server's certificate": {tlsConfig, mutual, login{"tls://site:secret2@", NATSFiles{CA: otherCert, Cert: cert, Key: key}}},
		"a server without TLS":   {"", login{}, login{start: "tls://site:secret2@"}},
	} {
		t.Run(name, func(t *testing.T) {
			server, db, r := natstest.New(t, c.config), pgtest.New(t), newRows()
			server.Start()
			start := func(l login) *testNode { return startNode(t, r, db, must(ParseNATS(l.start+server.Addr, l.files))) }
			sender, refused := start(c.right), start(c.wrong)
			sender.reaches(start(c.right))
			refused.awaitLog(lostOthers, 1)
			for _, secret := range []string{"secret", string(must(user.Seed())), string(must(stranger.Seed()))} {
				if sender.logged(secret)+refused.logged(secret) > 0 {
					t.Errorf("%s is in a log", secret)
				}
			}
		})
	}
}

func TestAMissingPermissionIsReportedOnce(t *testing.T) {
	t.Parallel()
	server := natstest.New(t, `authorization { users: [{user: site, password: secret, permissions: {publish: "other.>"}}] }`)
	server.Start()
	n := startNode(t, newRows(), pgtest.New(t), natsAt(strings.Replace(server.URL(), "//", "//site:secret@", 1)))
	pgtest.Eventually(t, "the node warns", func() bool {
		for range 10 {
			n.change(uuid.New(), 0)
		}
		return n.logged("Permissions Violation") > 0
	})
	if warnings := n.logged("level=WARN"); warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}
