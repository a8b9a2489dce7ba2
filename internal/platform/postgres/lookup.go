package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// LookUp returns the rows of a query that is planned as PreferIndexes says.
func LookUp[T any](ctx context.Context, q Querier, scan pgx.RowToFunc[T], sql string, args ...any) (found []T, err error) {
	batch := &pgx.Batch{}
	batch.Queue(PreferIndexes)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, scan)
		return err
	})
	err = q.SendBatch(ctx, batch).Close()
	return found, err
}

// LookUpMap is LookUp for a query of two columns, a key and its value.
func LookUpMap[K comparable, V any](ctx context.Context, q Querier, sql string, args ...any) (map[K]V, error) {
	found := map[K]V{}
	_, err := LookUp(ctx, q, func(row pgx.CollectableRow) (key K, err error) {
		var value V
		err = row.Scan(&key, &value)
		found[key] = value
		return key, err
	}, sql, args...)
	return found, err
}

// Holds is LookUp for an SQL condition. NULL counts as false.
func Holds(ctx context.Context, q Querier, condition string, args ...any) (bool, error) {
	found, err := LookUp(ctx, q, pgx.RowTo[bool], `SELECT (`+condition+`) IS TRUE`, args...)
	return err == nil && found[0], err
}
