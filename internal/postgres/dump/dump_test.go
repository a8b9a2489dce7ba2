package dump

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestABackupRestoresWholeOrNotAtAll(t *testing.T) {
	ctx, binDir := t.Context(), os.Getenv("MASTERMIND_POSTGRES_BIN_DIR")
	source, target := Database{pgtest.URL(t), binDir}, Database{pgtest.EmptyURL(t), binDir}
	if _, err := pgtest.Open(t, source.URL).Exec(ctx, `CREATE TABLE marks AS SELECT 'größe' AS word`); err != nil {
		t.Fatal(err)
	}
	refused := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}

	dir := t.TempDir()
	path := filepath.Join(dir, "my games.dump")
	refused(target.Backup(ctx, path), "empty")
	refused(Database{source.URL, dir}.Backup(ctx, path), "no pg_dump")
	if err := source.Backup(ctx, path); err != nil {
		t.Fatal(err)
	}
	refused(source.Backup(ctx, path), "exists")
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("files = %v, want only the backup", files)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the backup is %v, %v", info, err)
	}

	backup, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	refused(source.Restore(ctx, bytes.NewReader(backup)), "not empty")
	refused(target.Restore(ctx, strings.NewReader("not a backup")), "pg_restore failed")
	refused(target.Restore(ctx, bytes.NewReader(backup[:len(backup)-40])), "pg_restore failed")
	if err := target.Restore(ctx, bytes.NewReader(backup)); err != nil {
		t.Fatal(err)
	}

	db := pgtest.Open(t, target.URL)
	var word string
	if err := db.QueryRow(ctx, `SELECT word FROM marks`).Scan(&word); err != nil || word != "größe" {
		t.Errorf("restored %q, %v", word, err)
	}
	if err := db.Migrate(ctx); err != nil {
		t.Error(err)
	}
}

func TestTheCommandLineHoldsNoPassword(t *testing.T) {
	for url, want := range map[string]string{
		"postgres://ann:s3:c%40?t@db:5432/games":                           "postgres://ann@db:5432/games",
		"postgresql://db:5432/games?password=x&sslmode=require":            "postgresql://db:5432/games?sslmode=require",
		"postgres://ann@/games?host=/a%20b&default_query_exec_mode=exec":   "postgres://ann@/games?host=/a%20b",
		`host=db password = 'a b\' c' dbname='my games' pool_max_conns=10`: "host=db dbname='my games'",
	} {
		if got := forCommandLine(url); got != want {
			t.Errorf("forCommandLine(%q) = %q, want %q", url, got, want)
		}
	}
}
