package stats

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/page"
)

// runLength is enough for the largest page, and to learn whether another follows.
const runLength = page.MaxSize + 1

// snapshot is part of a board, read in one transaction so that all of its ranks
// agree. Nothing changes it afterwards.
type snapshot struct {
	version int
	// run is up to runLength neighbouring entries, best first.
	run []*Entry
	// own has a key for each viewer it was read for: nil if they have no entry.
	own map[uuid.UUID]*Entry
}

// place is a position in a board's one ordering.
type place struct {
	sortKey    int32
	achievedAt time.Time
	playerID   uuid.UUID
}

// readSnapshot reads the run that follows a place, or the top if after is nil,
// and the viewers' own entries.
func (s *Service) readSnapshot(ctx context.Context, b board, after *place, viewers []uuid.UUID) (*snapshot, error) {
	snap := &snapshot{own: make(map[uuid.UUID]*Entry, len(viewers))}
	err := s.db.Tx(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;`+preferIndexes); err != nil {
			return err
		}
		own, err := snap.readEntries(ctx, tx, b, after, viewers)
		if err != nil {
			return err
		}
		if err := snap.rank(ctx, tx, b, after == nil, own); err != nil {
			return err
		}
		return attachPlayers(ctx, tx, slices.Concat(snap.run, own))
	})
	if err != nil {
		return nil, fmt.Errorf("read leaderboard %s: %w", b.id(), err)
	}
	return snap, nil
}

// readEntries fills the snapshot but for ranks and players, and returns the
// viewers' entries as a list.
func (s *snapshot) readEntries(ctx context.Context, tx pgx.Tx, b board, after *place, viewers []uuid.UUID) (own []*Entry, err error) {
	const entries = `SELECT player_id, sort_key, achieved_at, game_id FROM leaderboard_entries`
	into := func(list *[]*Entry) func(pgx.Rows) error {
		return func(rows pgx.Rows) (err error) {
			*list, err = pgx.CollectRows(rows, b.scanEntry)
			return err
		}
	}
	if after == nil {
		after = &place{sortKey: math.MinInt32}
	}
	for _, viewer := range viewers {
		s.own[viewer] = nil
	}

	var batch pgx.Batch
	queueVersions(&batch, []string{b.id()}, func(_ string, version int) { s.version = version })
	batch.Queue(entries+`
		WHERE board = $1 AND (sort_key, achieved_at, player_id) > ($2, $3, $4)
		ORDER BY sort_key, achieved_at, player_id LIMIT $5`,
		b.id(), after.sortKey, after.achievedAt, after.playerID, runLength,
	).Query(into(&s.run))
	batch.Queue(entries+` WHERE `+onBoard+` AND player_id = any($2)`, b.id(), viewers).Query(into(&own))
	err = tx.SendBatch(ctx, &batch).Close()
	for _, entry := range own {
		s.own[entry.playerID] = entry
	}
	return own, err
}

func (b board) scanEntry(row pgx.CollectableRow) (*Entry, error) {
	var e Entry
	err := row.Scan(&e.playerID, &e.sortKey, &e.AchievedAt, &e.GameID)
	e.Value = b.orient(e.sortKey)
	return &e, err
}

// rank sets every entry's rank: one more than the number of better entries.
func (s *snapshot) rank(ctx context.Context, tx pgx.Tx, b board, isTop bool, own []*Entry) error {
	var keys []int
	for _, entry := range own {
		keys = append(keys, entry.sortKey)
	}
	if len(s.run) > 0 && !isTop {
		// The run may open in the middle of a tie. From the end of that tie on,
		// positions give the ranks.
		keys = append(keys, s.run[0].sortKey, s.run[0].sortKey+1)
	}
	better, err := countBetter(ctx, tx, b, keys)
	if err != nil {
		return err
	}
	for _, entry := range own {
		entry.Rank = better[entry.sortKey] + 1
	}
	ahead := 0
	for i, entry := range s.run {
		switch {
		case i == 0:
			entry.Rank = better[entry.sortKey] + 1
		case entry.sortKey == s.run[i-1].sortKey:
			entry.Rank = s.run[i-1].Rank
		default:
			if !isTop && s.run[i-1].sortKey == s.run[0].sortKey {
				ahead = better[s.run[0].sortKey+1]
			}
			entry.Rank = ahead + 1
		}
		ahead++
	}
	return nil
}

func attachPlayers(ctx context.Context, tx pgx.Tx, entries []*Entry) error {
	ids := make([]uuid.UUID, len(entries))
	for i, entry := range entries {
		ids[i] = entry.playerID
	}
	players, err := account.Players(ctx, tx, ids)
	for _, entry := range entries {
		entry.Player = players[entry.playerID]
	}
	return err
}
