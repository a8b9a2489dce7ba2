package play

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/postgres"
)

var errNoRace = fault.New(fault.NotFound, "There is no such race.").At("raceId")

const selectRaces = `
	SELECT id, version, status, host_id, removed_player_ids, rematch_id, changed_at, lobby_deadline, starts_at,
		finished_at, kind, difficulty, rules, is_public, is_rated, invite_code, max_players, time_limit_seconds,
		countdown_seconds, created_at
	FROM races WHERE id = any($1) `

const selectEntries = `
	SELECT race_id, player_id, seat, bot_memory, bot_pace_ms, rating_change FROM race_entries `

const insertRace = `
	INSERT INTO races (id, version, status, host_id, removed_player_ids, rematch_id, changed_at, lobby_deadline,
		starts_at, finished_at, due_at, kind, difficulty, rules, is_public, is_rated, invite_code, max_players,
		time_limit_seconds, countdown_seconds, created_at)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)`

const updateRace = `
	UPDATE races SET version = $2, status = $3, host_id = $4, removed_player_ids = $5, rematch_id = $6,
		changed_at = $7, lobby_deadline = $8, starts_at = $9, finished_at = $10, due_at = $11
	WHERE id = $1`

func scanRace(row pgx.CollectableRow) (*raceRow, error) {
	var r raceRow
	err := row.Scan(&r.id, &r.version, &r.status, &r.hostID, &r.removed, &r.rematchID, &r.changedAt,
		(*nullTime)(&r.lobbyDeadline), (*nullTime)(&r.startsAt), (*nullTime)(&r.finishedAt), &r.kind, &r.difficulty,
		&r.encodedRules, &r.IsPublic, &r.isRated, &r.inviteCode, &r.MaxPlayers, &r.TimeLimitSeconds,
		&r.CountdownSeconds, &r.createdAt)
	r.storedVersion, r.storedStatus = r.version, r.status
	return &r, err
}

func scanEntry(row pgx.CollectableRow) (*entry, error) {
	var en entry
	return &en, row.Scan(&en.raceID, &en.playerID, &en.seat, &en.botMemory, &en.botPaceMs, &en.ratingChange)
}

// raceRows collects the three queries that make up races' tables.
type raceRows struct {
	races   []*raceRow
	entries []*entry
	games   []*gameRow
}

// queueRaces adds the reads of whole races to a batch, with a locking clause
// for the races and games.
func queueRaces(batch *pgx.Batch, ids []uuid.UUID, locking string) *raceRows {
	rows := &raceRows{}
	batch.Queue(postgres.PreferIndexes)
	queueRows(batch, &rows.races, scanRace, selectRaces+locking, ids)
	queueRows(batch, &rows.entries, scanEntry, selectEntries+`WHERE race_id = any($1) ORDER BY seat`, ids)
	queueRows(batch, &rows.games, scanGame, selectGames+`WHERE race_id = any($1) ORDER BY id `+locking, ids)
	return rows
}

// assemble returns, beside any error, the tables that are sound.
func (e *Engine) assemble(rows *raceRows) (tables map[uuid.UUID]*table, err error) {
	tables = make(map[uuid.UUID]*table, len(rows.races))
	for _, r := range rows.races {
		tables[r.id] = &table{race: r}
	}
	for _, en := range rows.entries {
		if t, ok := tables[en.raceID]; ok {
			t.race.entries = append(t.race.entries, en)
		}
	}
	for _, g := range rows.games {
		if t, ok := tables[*g.raceID]; ok {
			t.games = append(t.games, g)
		}
	}
	for id, t := range tables {
		if damage := e.decodeRace(t); damage != nil {
			err = fmt.Errorf("race %s: %w", id, damage)
			delete(tables, id)
		}
	}
	return tables, err
}

func (e *Engine) decodeRace(t *table) (err error) {
	r := t.race
	if r.definition = e.kinds[r.kind]; r.definition == nil {
		return fmt.Errorf("unknown kind %q", r.kind)
	}
	for _, g := range t.games {
		if err := e.decode(g); err != nil {
			return err
		}
	}
	r.Rules, err = r.definition.LoadRules(r.encodedRules)
	return err
}

// readRaces reads races and their games in one snapshot, without locks.
func (e *Engine) readRaces(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*table, error) {
	batch := &pgx.Batch{}
	batch.Queue(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`)
	rows := queueRaces(batch, ids, "")
	batch.Queue(`COMMIT`)
	if err := e.db.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	return e.assemble(rows)
}

// lockRace locks and reads a race. Each statement sees all that was committed
// before it, so the entries and games are those of the locked row.
func (e *Engine) lockRace(ctx context.Context, tx pgx.Tx, id uuid.UUID) (*table, error) {
	batch := &pgx.Batch{}
	rows := queueRaces(batch, []uuid.UUID{id}, `FOR NO KEY UPDATE`)
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	tables, err := e.assemble(rows)
	if err == nil && tables[id] == nil {
		err = errNoRace
	}
	return tables[id], err
}

// writeRace stores a race that is new or locked, with its entries.
func writeRace(ctx context.Context, tx pgx.Tx, r *raceRow) error {
	batch := &pgx.Batch{}
	args := []any{
		r.id, r.version, r.status, r.hostID, r.removed, r.rematchID, r.changedAt,
		nullTime(r.lobbyDeadline), nullTime(r.startsAt), nullTime(r.finishedAt), nullTime(r.due()),
	}
	if r.storedVersion > 0 {
		batch.Queue(updateRace, args...)
	} else {
		rules, err := game.Save(r.Rules)
		if err != nil {
			return err
		}
		batch.Queue(insertRace, append(args, r.kind, r.difficulty, rules, r.IsPublic, r.isRated,
			r.inviteCode, r.MaxPlayers, r.TimeLimitSeconds, r.CountdownSeconds, r.createdAt)...)
	}
	for _, playerID := range r.left {
		batch.Queue(`DELETE FROM race_entries WHERE race_id = $1 AND player_id = $2`, r.id, playerID)
	}
	for _, en := range r.joined {
		batch.Queue(`
			INSERT INTO race_entries (race_id, player_id, seat, race_created_at, bot_memory, bot_pace_ms)
			VALUES ($1, $2, $3, $4, $5, $6)`, r.id, en.playerID, en.seat, r.createdAt, en.botMemory, en.botPaceMs)
	}
	return tx.SendBatch(ctx, batch).Close()
}

func writeRatingChanges(ctx context.Context, tx pgx.Tx, r *raceRow, changes map[uuid.UUID]int) error {
	batch := &pgx.Batch{}
	for playerID, change := range changes {
		r.entryOf(playerID).ratingChange = &change
		batch.Queue(`UPDATE race_entries SET rating_change = $3 WHERE race_id = $1 AND player_id = $2`,
			r.id, playerID, change)
	}
	return tx.SendBatch(ctx, batch).Close()
}
