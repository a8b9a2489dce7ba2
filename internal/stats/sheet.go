package stats

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/postgres"
)

// owner is the key of a row of statistics.
type owner struct {
	playerID uuid.UUID
	kind     game.Kind
}

// standing is what a player's row in players allows.
type standing struct {
	// counts is false for a bot or a deleted player, who have no statistics.
	counts bool
	banned bool
}

// sheet is a row of statistics that a transaction has locked and may change.
type sheet struct {
	totals
	definition *game.Definition
	player     standing
	// isStored is false until the player's first result.
	isStored bool
	// listed is what the leaderboards showed when the sheet was read.
	listed map[board]mark
}

// lockSheets returns a sheet for every owner, blank where there is no row yet.
//
// The lock is on the player's row, because that exists before the first result
// does, and because a ban or a deletion updates it: either comes wholly before
// this transaction or wholly after.
func (s *Service) lockSheets(ctx context.Context, tx pgx.Tx, owners []owner) (map[owner]*sheet, error) {
	sheets := make(map[owner]*sheet, len(owners))
	ids := make([]uuid.UUID, 0, len(owners))
	for _, o := range owners {
		definition, err := s.definition(o.kind)
		if err != nil {
			return nil, err
		}
		sheets[o] = &sheet{definition: definition}
		ids = append(ids, o.playerID)
	}

	var batch pgx.Batch
	batch.Queue(postgres.PreferIndexes)
	standings := make(map[uuid.UUID]standing, len(ids))
	batch.Queue(`
		SELECT id, deleted_at IS NULL AND NOT is_bot, banned_at IS NOT NULL
		FROM players WHERE id = any($1) ORDER BY id FOR NO KEY UPDATE`, ids,
	).Query(func(rows pgx.Rows) error {
		var id uuid.UUID
		var player standing
		_, err := pgx.ForEachRow(rows, []any{&id, &player.counts, &player.banned}, func() error {
			standings[id] = player
			return nil
		})
		return err
	})
	// A statement of its own, so that it sees what the locks' last holders wrote.
	queueTotals(&batch, ids, func(o owner, data []byte, isListed bool) error {
		if sheet := sheets[o]; sheet != nil {
			return sheet.load(data, isListed)
		}
		return nil
	})
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	for o, sheet := range sheets {
		sheet.player = standings[o.playerID]
	}
	return sheets, nil
}

func (s *sheet) load(data []byte, isListed bool) (err error) {
	if s.totals, err = loadTotals(data); err != nil {
		return err
	}
	s.isStored = true
	if isListed {
		s.listed = s.marks(s.definition)
	}
	return nil
}

// saveSheets stores the sheets, and brings the leaderboards into line with
// them. A player who does not count loses any row that is left.
func saveSheets(ctx context.Context, tx pgx.Tx, sheets map[owner]*sheet) error {
	var batch pgx.Batch
	var ids []uuid.UUID
	var kinds []string
	var listings []bool
	var encoded [][]byte
	var entries entryWrites
	for o, sheet := range sheets {
		isListed := sheet.player.counts && !sheet.player.banned
		var earned map[board]mark
		if isListed {
			earned = sheet.marks(sheet.definition)
		}
		entries.compare(o.playerID, sheet.listed, earned)

		if sheet.player.counts {
			data, err := sheet.save()
			if err != nil {
				return err
			}
			ids, kinds = append(ids, o.playerID), append(kinds, string(o.kind))
			listings, encoded = append(listings, isListed), append(encoded, data)
		} else if sheet.isStored {
			batch.Queue(`DELETE FROM statistics WHERE player_id = $1 AND kind = $2`, o.playerID, o.kind)
		}
	}
	batch.Queue(`
		INSERT INTO statistics (player_id, kind, is_listed, totals)
		SELECT * FROM unnest($1::uuid[], $2::text[], $3::boolean[], $4::json[])
		ON CONFLICT (player_id, kind) DO UPDATE SET is_listed = excluded.is_listed, totals = excluded.totals`,
		ids, kinds, listings, encoded)
	entries.queue(&batch)
	return tx.SendBatch(ctx, &batch).Close()
}
