package dump

import (
	"bytes"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mastermind/mastermind/internal/platform/longtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/local"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheServersOwnRoleBacksUpAndRestoresBesideExtensionsAndOtherSchemas(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	ctx, binDir, cluster := t.Context(), os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"), pgtest.DisposableCluster(t)
	mustExec(t, cluster.URL(), `CREATE ROLE owner LOGIN`)
	// newDatabase returns the URL of an administrator, and one that has only the manual's rights.
	newDatabase := func(name string) (admin, owner string) {
		mustExec(t, cluster.URL(), `CREATE DATABASE `+name+` OWNER owner`)
		admin = with(cluster.URL(), "dbname="+name)
		return admin, with(admin, "user=owner")
	}
	const extension = `CREATE EXTENSION pg_stat_statements;`
	// Some extensions, such as PostGIS, have a table whose rows pg_dump saves.
	const itsTable = `CREATE TABLE reference AS SELECT 1 AS n; ALTER EXTENSION pg_stat_statements ADD TABLE reference;
		UPDATE pg_extension SET extconfig = ARRAY['reference'::regclass::oid], extcondition = '{""}' WHERE extname = 'pg_stat_statements';`
	admin, source := newDatabase("source")
	must(t, pgtest.Open(t, source).Migrate(ctx))
	mustExec(t, admin, extension+`CREATE SCHEMA provider; CREATE TABLE provider.secrets (); CREATE PUBLICATION feed FOR TABLE players`)

	pgDump, err := local.FindClient(ctx, binDir, "pg_dump", 0)
	must(t, err)
	plain, err := exec.Command(pgDump, "--format=custom", admin).Output()
	must(t, err)
	mustExec(t, admin, itsTable)
	ours := backUp(t, Database{source, binDir})

	for name, c := range map[string]struct {
		backup []byte
		setUp  string
	}{"bare": {ours, ""}, "extended": {ours, extension + itsTable}, "from_plain": {plain, ""}} {
		admin, target := newDatabase(name)
		mustExec(t, admin, c.setUp+`SELECT`)
		if err := (Database{target, binDir}).Restore(ctx, bytes.NewReader(c.backup)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if tables := tablesIn(t, target); !strings.Contains(tables, "public.players") || strings.Contains(tables, "provider") {
			t.Errorf("%s has %s", name, tables)
		}
	}

	_, target := newDatabase("by_hand")
	byHand := exec.Command(filepath.Join(filepath.Dir(pgDump), "pg_restore"), "--single-transaction", "--no-owner", "--dbname="+target)
	byHand.Stdin = bytes.NewReader(ours)
	if said, err := byHand.CombinedOutput(); err != nil {
		t.Errorf("a plain pg_restore: %v: %s", err, said)
	}
}

// behindTLS returns a URL that reaches a database through a port that speaks only TLS.
func behindTLS(t *testing.T, config *tls.Config, databaseURL string) string {
	database, err := pgx.ParseConfig(databaseURL)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	relay := func(client net.Conn) {
		defer client.Close()
		network, address := pgconn.NetworkAddress(database.Host, database.Port)
		server, err := net.Dial(network, address)
		if err != nil {
			return
		}
		_, _ = io.CopyN(io.Discard, client, 8) // The client asks for TLS, and S agrees.
		_, _ = client.Write([]byte("S"))
		secured := tls.Server(client, config)
		go func() {
			_, _ = io.Copy(server, secured)
			server.Close()
		}()
		_, _ = io.Copy(secured, server)
	}
	var group sync.WaitGroup
	group.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			group.Go(func() { relay(client) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		group.Wait()
	})
	return fmt.Sprintf("postgres://%s@%s/%s", url.UserPassword(database.User, database.Password), listener.Addr(), database.Database)
}

func TestEveryURLThatVerifiesTheServerBacksUpAndRestores(t *testing.T) {
	certified := httptest.NewTLSServer(nil) // For its certificate, which names 127.0.0.1.
	certified.Close()
	config := &tls.Config{Certificates: certified.TLS.Certificates}
	roots := filepath.Join(t.TempDir(), "roots.crt")
	must(t, os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600))
	t.Setenv("SSL_CERT_FILE", roots) // Go reads the system's roots once, and no other test here needs them.

	binDir, source := os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"), pgtest.EmptyURL(t)
	mustExec(t, source, `CREATE TABLE marks ()`)
	source = behindTLS(t, config, source)
	for _, parameters := range []string{
		"sslmode=verify-full", "sslmode=verify-ca", "sslrootcert=system", "sslmode=verify-full&sslrootcert=" + roots, "sslmode=require",
	} {
		t.Run(parameters, func(t *testing.T) {
			t.Parallel()
			backup, target := backUp(t, Database{with(source, parameters), binDir}), pgtest.EmptyURL(t)
			must(t, Database{with(behindTLS(t, config, target), parameters), binDir}.Restore(t.Context(), bytes.NewReader(backup)))
			if got := tablesIn(t, target); got != "public.marks" {
				t.Errorf("restored %q", got)
			}
		})
	}

	misnamed := Database{with(strings.Replace(source, "127.0.0.1", "localhost", 1), "sslmode=verify-full"), binDir}
	if err := misnamed.Backup(t.Context(), filepath.Join(t.TempDir(), "games.dump")); err == nil {
		t.Error("a server with another's certificate was trusted")
	}
}
