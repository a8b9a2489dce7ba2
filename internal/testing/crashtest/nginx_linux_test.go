//go:build faults

package crashtest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/child/childtest"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

// startNginx runs the manual's configuration at addr, and returns a client that trusts it.
// It borrows httptest's certificate, and keeps all of nginx's files in one folder.
func startNginx(t *testing.T, nginx, addr string, node *proctest.Process) *http.Client {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	health, dir := childtest.FreeAddr(t), t.TempDir()
	site := strings.NewReplacer("listen 443", "listen "+addr, "127.0.0.1:8080", node.Addr, "/etc/ssl/game.example", dir).Replace(example(t, "nginx"))
	for name, content := range map[string][]byte{
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		"privkey.pem":   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"nginx.conf": fmt.Appendf(nil, `daemon off; master_process off; pid nginx.pid; events {}
			http {
				access_log off;
				client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
				server { listen %s; return 200; }
				%s
			}`, health, site),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	proctest.New(t, health, nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr").Start()

	roots := x509.NewCertPool()
	roots.AddCert(lender.Certificate())
	trust := &tls.Config{RootCAs: roots, ServerName: lender.Certificate().DNSNames[0]}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}}
}

func TestStreamsAndAPagesSocketsPassThroughTheManualsNginx(t *testing.T) {
	t.Parallel()
	binary, nginx, addr := proctest.Build(t), childtest.Program(t, "nginx"), childtest.FreeAddr(t)
	node := binary.Serve(t, "--database-url", pgtest.EmptyURL(t), "--trusted-proxies", "127.0.0.1", "--public-url", "https://"+addr)
	expectStreamsAndSockets(t, node, addr, startNginx(t, nginx, addr, node))
}
