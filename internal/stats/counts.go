package stats

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"
)

// The counts form a tree over sort keys. At each shift, a key's bucket is
// key >> shift, and 64 buckets make one at the next shift. The entries below a
// key are those in the earlier siblings of its five buckets: a few hundred rows
// at most, however many players there are.
const (
	shiftStep = 6
	topShift  = 4 * shiftStep
)

type bucket struct{ shift, number int }

func bucketsOf(key int) (path [topShift/shiftStep + 1]bucket) {
	for i := range path {
		path[i] = bucket{i * shiftStep, key >> (i * shiftStep)}
	}
	return path
}

func (b bucket) firstSibling() int {
	if b.shift == topShift {
		return math.MinInt32 >> topShift
	}
	return b.number >> shiftStep << shiftStep
}

// countBetter returns how many of a board's entries sort below each key. The
// transaction must have one snapshot, or a fold could come between its reads.
func countBetter(ctx context.Context, tx pgx.Tx, b board, keys []int) (map[int]int, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	before := map[bucket]int{}
	var shifts, firsts, numbers []int
	for _, key := range keys {
		for _, own := range bucketsOf(key) {
			if _, asked := before[own]; !asked {
				before[own] = 0
				shifts, firsts, numbers = append(shifts, own.shift), append(firsts, own.firstSibling()), append(numbers, own.number)
			}
		}
	}

	var batch pgx.Batch
	batch.Queue(`
		SELECT own.shift, own.bucket, (
			SELECT coalesce(sum(entries), 0) FROM leaderboard_counts c
			WHERE c.board = $1 AND c.shift = own.shift AND c.bucket >= own.first AND c.bucket < own.bucket)
		FROM unnest($2::integer[], $3::integer[], $4::integer[]) AS own (shift, first, bucket)`,
		b.id(), shifts, firsts, numbers,
	).Query(func(rows pgx.Rows) error {
		var own bucket
		var entries int
		_, err := pgx.ForEachRow(rows, []any{&own.shift, &own.number, &entries}, func() error {
			before[own] = entries
			return nil
		})
		return err
	})
	var left, arrived []int32
	batch.Queue(`
		SELECT array_remove(array_agg(old_key), NULL), array_remove(array_agg(new_key), NULL)
		FROM leaderboard_changes WHERE board = $1`, b.id(),
	).QueryRow(func(row pgx.Row) error { return row.Scan(&left, &arrived) })
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}

	slices.Sort(left)
	slices.Sort(arrived)
	better := make(map[int]int, len(keys))
	for _, key := range keys {
		gone, _ := slices.BinarySearch(left, int32(key))
		come, _ := slices.BinarySearch(arrived, int32(key))
		better[key] = come - gone
		for _, own := range bucketsOf(key) {
			better[key] += before[own]
		}
	}
	return better, nil
}
