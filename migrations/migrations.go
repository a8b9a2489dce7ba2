// Package migrations holds the database's schema as numbered goose SQL files.
//
// A released file never changes. A new one must leave the schema usable by the
// release before it, because old and new nodes run side by side in an upgrade.
package migrations

import "embed"

// Files holds the migrations.
//
//go:embed *.sql
var Files embed.FS
