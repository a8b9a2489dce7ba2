//go:build unix && faults

package dump

import (
	"bytes"
	"os"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
)

func TestABackupComesFromThePrimaryUnlessTheURLNamesOnlyAStandby(t *testing.T) {
	t.Parallel()
	binDir, primary := os.Getenv("MASTERMIND_POSTGRES_BIN_DIR"), pgtest.DisposableCluster(t)
	mustExec(t, primary.URL(), `CREATE TABLE early ()`)
	standby := pgtest.Standby(t, primary)
	mustExec(t, primary.URL(), `CREATE TABLE late ()`)
	for url, want := range map[string]bool{pgtest.EitherURL(t, standby, primary): true, standby.URL(): false} {
		if got := bytes.Contains(backUp(t, Database{url, binDir}), []byte("CREATE TABLE public.late")); got != want {
			t.Errorf("the backup of %s has the latest table: %v", url, got)
		}
	}
}
