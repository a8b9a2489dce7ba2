package social

import (
	"context"
	"fmt"
	"math"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// MaxListed is the most players that one list holds.
const MaxListed = 500

// List is one of an account's two lists of other players.
type List struct {
	table   string
	cursors page.List
	// shown is the SQL condition that a listed player p must meet to be shown and counted.
	shown string
}

// The lists. A banned player stays among the blocked, since a ban may be lifted. An entry
// is hidden while it would link a managed account to a stranger, but a managed account keeps its blocks.
var (
	Follows = List{"follows", page.Following, `p.deleted_at IS NULL AND p.banned_at IS NULL AND ` + group.MayMeet("$1", "p.id")}
	Blocks  = List{"blocks", page.Blocked, `p.deleted_at IS NULL AND (NOT p.is_managed OR ` + group.Share("$1", "p.id") + `)`}
)

// Has returns the SQL condition that one player has another on this list. Both arguments are SQL expressions.
func (l List) Has(playerID, otherID string) string {
	return `EXISTS (SELECT FROM ` + l.table + ` listed WHERE listed.player_id = ` + playerID + ` AND listed.other_id = ` + otherID + `)`
}

// IDs returns an SQL query for the ids of those on the list of the player $1.
func (l List) IDs() string { return `SELECT l.other_id` + l.fromShown() }

// AllIDs is like IDs, but includes deleted and banned players. That saves looking each one up.
func (l List) AllIDs() string { return `SELECT other_id FROM ` + l.table + ` WHERE player_id = $1` }

// fromShown is the FROM and WHERE clauses for the list of the player $1. l is an entry, and
// p the player whom it names.
func (l List) fromShown() string {
	return ` FROM ` + l.table + ` l JOIN players p ON p.id = l.other_id WHERE l.player_id = $1 AND ` + l.shown
}

// Set puts a player on one of the caller's lists, or takes them off it.
func (s *Service) Set(ctx context.Context, l List, otherID uuid.UUID, on bool) (*account.Player, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	players, err := account.Players(ctx, s.db, []uuid.UUID{otherID})
	if err != nil {
		return nil, err
	}
	other := players[otherID]
	if on || other == nil {
		if err := CheckOther(caller.PlayerID, other); err != nil {
			return nil, err
		}
	}
	// A managed account may block any ordinary one, and stop following it.
	if other.IsManaged || on && l.table == Follows.table {
		if err := group.CheckMeeting(ctx, s.db, caller.PlayerID, otherID); err != nil {
			return nil, err
		}
	}
	err = s.db.Tx(ctx, func(tx pgx.Tx) error {
		if on {
			return l.add(ctx, tx, caller.PlayerID, otherID)
		}
		_, err := tx.Exec(ctx, `DELETE FROM `+l.table+` WHERE player_id = $1 AND other_id = $2`, caller.PlayerID, otherID)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("change %s: %w", l.table, err)
	}
	if on && l.table == Blocks.table {
		return other, s.keepApart(ctx, caller.PlayerID, otherID)
	}
	return other, nil
}

// CheckOther refuses a playerId argument that does not name another person. Pass nil
// for an id that names nobody.
func CheckOther(callerID uuid.UUID, other *account.Player) error {
	switch {
	case other == nil || other.IsDeleted:
		return fault.UnknownPlayer().At("playerId")
	case other.ID == callerID:
		return fault.TargetIsSelf().At("playerId")
	case other.IsBot:
		return fault.TargetIsBot().At("playerId")
	}
	return nil
}

// add puts a player on a list. A block also ends the blocked player's follow of the blocker,
// and they cannot follow again while it lasts.
func (l List) add(ctx context.Context, tx pgx.Tx, playerID, otherID uuid.UUID) error {
	var others int
	var isBlockedByOther bool
	var checks pgx.Batch
	l.queueLock(&checks, playerID)
	checks.Queue(`SELECT count(*), `+Blocks.Has("$2", "$1")+l.fromShown()+` AND l.other_id <> $2`, playerID, otherID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&others, &isBlockedByOther) })
	if err := tx.SendBatch(ctx, &checks).Close(); err != nil {
		return err
	}
	switch {
	case l.table == Follows.table && isBlockedByOther:
		return fault.CannotFollow().At("playerId")
	case others >= MaxListed:
		return fault.ListFull(MaxListed).At("playerId")
	}
	var writes pgx.Batch
	writes.Queue(`INSERT INTO `+l.table+` (player_id, other_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, playerID, otherID)
	if l.table == Blocks.table {
		Follows.queueLock(&writes, otherID)
		writes.Queue(`DELETE FROM follows WHERE player_id = $2 AND other_id = $1`, playerID, otherID)
	}
	return tx.SendBatch(ctx, &writes).Close()
}

// queueLock makes the changes to one player's list take turns. Otherwise two calls could
// each take its last place, or a follow could slip past a block.
func (l List) queueLock(batch *pgx.Batch, playerID uuid.UUID) {
	batch.Queue(postgres.LockByName, l.table+" "+playerID.String())
}

// Page returns a page of one of an account's lists, newest first.
func (s *Service) Page(ctx context.Context, l List, owner *account.Account, first int, after *string) (*page.Page[*account.Player], error) {
	request, err := l.cursors.Parse(first, after)
	if err != nil {
		return nil, err
	}
	before := int64(math.MaxInt64)
	if request.After != nil {
		before = request.After.Value
	}
	positions := map[uuid.UUID]int64{}
	rows, _ := s.db.Query(ctx, `SELECT `+account.PlayerColumns+`, l.position`+l.fromShown()+`
		AND l.position < $2 ORDER BY l.position DESC LIMIT $3`, owner.ID, before, request.Limit())
	players, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*account.Player, error) {
		var player account.Player
		var position int64
		err := row.Scan(append(player.Targets(), &position)...)
		positions[player.ID] = position
		return &player, err
	})
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", l.table, err)
	}
	return page.Of(request, players, func(p *account.Player) page.Key { return page.Key{Value: positions[p.ID]} }), nil
}

// Listing asks whether one player has another on their lists.
type Listing struct{ PlayerID, OtherID uuid.UUID }

// Listed answers a Listing.
type Listed struct{ IsFollowed, IsBlocked bool }

// Listed answers many listings in one query.
func (s *Service) Listed(ctx context.Context, listings []Listing) (map[Listing]Listed, error) {
	playerIDs, otherIDs := make([]uuid.UUID, len(listings)), make([]uuid.UUID, len(listings))
	for i, listing := range listings {
		playerIDs[i], otherIDs[i] = listing.PlayerID, listing.OtherID
	}
	found := make(map[Listing]Listed, len(listings))
	batch := &pgx.Batch{}
	batch.Queue(postgres.PreferIndexes) // Otherwise the query is planned again at every call.
	batch.Queue(`
		SELECT a, b, `+Follows.Has("a", "b")+`, `+Blocks.Has("a", "b")+` FROM unnest($1::uuid[], $2::uuid[]) pair (a, b)`,
		playerIDs, otherIDs).Query(func(rows pgx.Rows) error {
		var listing Listing
		var listed Listed
		_, err := pgx.ForEachRow(rows, []any{&listing.PlayerID, &listing.OtherID, &listed.IsFollowed, &listed.IsBlocked}, func() error {
			found[listing] = listed
			return nil
		})
		return err
	})
	if err := s.db.SendBatch(ctx, batch).Close(); err != nil {
		return nil, fmt.Errorf("read follows and blocks: %w", err)
	}
	return found, nil
}

// BlocksOn returns every block that anyone has on any of some players.
func BlocksOn(ctx context.Context, q postgres.Querier, otherIDs []uuid.UUID) (map[Listing]bool, error) {
	rows, _ := q.Query(ctx, `SELECT player_id, other_id FROM blocks WHERE other_id = any($1)`, otherIDs)
	found := map[Listing]bool{}
	var listing Listing
	_, err := pgx.ForEachRow(rows, []any{&listing.PlayerID, &listing.OtherID}, func() error {
		found[listing] = true
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read blocks: %w", err)
	}
	return found, nil
}

// BlockersIn returns those of a race's players who block a player.
func BlockersIn(ctx context.Context, q postgres.Querier, raceID, otherID uuid.UUID) ([]uuid.UUID, error) {
	blockers, err := postgres.LookUp(ctx, q, pgx.RowTo[uuid.UUID],
		`SELECT player_id FROM race_entries e WHERE race_id = $1 AND `+Blocks.Has("e.player_id", "$2"), raceID, otherID)
	if err != nil {
		return nil, fmt.Errorf("read blocks: %w", err)
	}
	return blockers, nil
}
