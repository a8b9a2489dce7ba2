package postgres

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// OldestVersion is the oldest major version of PostgreSQL that is supported.
const OldestVersion = 15

// parseURL reads a connection string. Its error leaves out pgx's, which quotes
// the string and cannot always find the password in a malformed one.
func parseURL(name, url string, timeout time.Duration) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil || strings.TrimSpace(url) == "" || misread(config.ConnConfig) {
		return nil, fmt.Errorf("the %s is not valid: write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, "+
			"percent-encode any punctuation in the password, and check its parameters", name)
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = timeout
	}
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "mastermind"
	}
	return config, nil
}

// misread reports whether punctuation in the password has pushed part of it
// into another field, which an error message would then show.
func misread(config *pgx.ConnConfig) bool {
	hosts := []string{config.Host}
	for _, fallback := range config.Fallbacks {
		hosts = append(hosts, fallback.Host)
	}
	for _, host := range hosts {
		if strings.Contains(host, "@") && !strings.HasPrefix(host, "/") {
			return true
		}
	}
	for name := range config.RuntimeParams {
		if strings.ContainsAny(name, ":@/") {
			return true
		}
	}
	return strings.Contains(config.Database, "@") && strings.Contains(config.ConnString(), config.Database)
}

// inspect refuses a database that cannot serve, and fits config to a pooler if
// it finds one.
func (db *DB) inspect(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout)
	defer cancel()
	defer conn.Close(ctx)

	var (
		version  int
		encoding string
		backend  uint32
	)
	err = conn.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'), pg_backend_pid()`,
		pgx.QueryExecModeExec).Scan(&version, &encoding, &backend)
	switch {
	case err != nil:
		return fmt.Errorf("open the database: %w", err)
	case version < OldestVersion:
		return fmt.Errorf("the database is PostgreSQL %d, and %d or later is needed", version, OldestVersion)
	case encoding != "UTF8":
		return fmt.Errorf("the database's encoding is %s, and UTF8 is needed", encoding)
	}

	// A pooler makes up the process id that it gives at login. It may run each
	// transaction on another backend, which lacks our named prepared statements.
	pooled := backend != conn.PgConn().PID()
	if pooled && !strings.Contains(config.ConnString(), "default_query_exec_mode") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
		db.logger.Info("the database is behind a pooler, so statements are not prepared")
	}
	return nil
}
