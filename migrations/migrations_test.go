package migrations

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// released holds the SHA-256 of each migration that databases have already run.
// Add a file here when it is released.
var released = map[string]string{
	"001_accounts.sql":   "77679e5296dde2d6753079981e11cf0b609f9542ebd478595cc21cbda1f6cf97",
	"002_games.sql":      "c94bc1238eefdf8a7a6282ed27243b4923414227573c88600e031a50db22b936",
	"003_statistics.sql": "d1b4a3a4e9e72ccf3dc2ed2d1907e5fc7cf27fcd6021c799d5e66b4b68f6e51c",
	"004_chat.sql":       "d5b59ca4af626808d9b0d5ce8be116008edb251bfd94e686aa573ecc867975eb",
}

func TestReleasedMigrationsNeverChange(t *testing.T) {
	for name, want := range released {
		text, err := Files.ReadFile(name)
		if err != nil || fmt.Sprintf("%x", sha256.Sum256(text)) != want {
			t.Errorf("%s was changed or removed: restore it, and add a new migration", name)
		}
	}
}
