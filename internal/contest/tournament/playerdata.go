package tournament

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// involves is the SQL condition that the player $1 created or joined the tournament t.
	involves = `t.id = any(ARRAY(SELECT id FROM tournaments WHERE host_id = $1 UNION SELECT tournament_id FROM entrants WHERE player_id = $1))`
	// inUnlessBanned is SQL for the state of a row of entrants whose player has a place.
	inUnlessBanned = `(SELECT CASE WHEN banned_at IS NULL THEN 'IN' ELSE 'BANNED' END FROM players WHERE id = player_id)`
	// rescoreIfUnfinished is for touch. The others' points in a finished tournament stay as they were announced.
	rescoreIfUnfinished = `, needs_scoring = needs_scoring OR due_at IS NOT NULL`
)

// PlayerData returns this package's part in a player's data. Its steps must come after those of the
// challenges, since points follow from attempts.
func (s *Service) PlayerData() playerdata.Feature {
	return playerdata.Feature{
		Tables:        []string{"tournaments", "tournament_rounds", "tournament_challenges", "entrants"},
		Keeps:         playerdata.Where(`EXISTS (SELECT FROM tournaments WHERE host_id = p.id)`),
		References:    playerdata.Where(`EXISTS (SELECT FROM entrants e WHERE player_id = p.id AND state = 'IN' AND ` + isUnfinished + `)`),
		Withdraw:      s.withdraw,
		Erase:         s.erase,
		ApplySanction: s.applySanction,
		Title:         s.nameOf,
		RemoveTitles:  removeNames,
		ProfileChanged: func(ctx context.Context, playerID uuid.UUID) error {
			return s.execute(ctx, playerID, touch(involves, ""))
		},
		Merge: []playerdata.MergeStep{
			{Tables: []string{"entrants"}, Do: s.mergeEntrants},
			// The heir may have used the same client id.
			playerdata.InBatches(s.db, "tournaments", `
				WITH moved AS (
					UPDATE tournaments SET host_id = $2, client_id = NULL, version = version + 1
					WHERE id = any(ARRAY(SELECT id FROM tournaments WHERE host_id = $1 ORDER BY id LIMIT $3 FOR NO KEY UPDATE)) RETURNING id
				) SELECT count(*) FROM moved`),
		},
		Export: []playerdata.Section{
			playerdata.Rows(s.db, "hostedTournaments", "tournaments", `
				SELECT id AS key, id, name, group_id AS "groupId", status, created_at AS "createdAt", starts_at AS "startsAt",
					break_seconds AS "breakSeconds", (
						SELECT json_agg(json_build_object('kind', kind, 'rules', rules->'value', 'seconds', seconds) ORDER BY number)
						FROM tournament_rounds WHERE tournament_id = t.id) AS rounds
				FROM tournaments t WHERE host_id = $1`),
			playerdata.Rows(s.db, "joinedTournaments", "entrants", `
				SELECT tournament_id AS key, tournament_id AS "tournamentId", joined_at AS "joinedAt", state, points, round_points AS "roundPoints"
				FROM entrants WHERE player_id = $1`),
		},
	}
}

// execute runs statements on the player $1 in one transaction.
func (s *Service) execute(ctx context.Context, playerID uuid.UUID, statements ...string) error {
	var batch pgx.Batch
	batch.Queue(postgres.PreferIndexes)
	for _, statement := range statements {
		batch.Queue(statement, playerID)
	}
	if err := s.db.SendBatch(postgres.Writing(ctx), &batch).Close(); err != nil {
		return fmt.Errorf("change a player's tournaments: %w", err)
	}
	return nil
}

// withdraw ends the tournaments that cannot go on without their deleted host.
func (s *Service) withdraw(ctx context.Context, hostID uuid.UUID) error {
	ids, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], `
		SELECT id FROM tournaments WHERE host_id = $1 AND group_id IS NULL AND due_at IS NOT NULL
			AND (break_seconds IS NULL OR status = 'LOBBY' AND starts_at IS NULL)`, hostID)
	if err != nil {
		return fmt.Errorf("list a host's tournaments: %w", err)
	}
	for _, id := range ids {
		if err := s.change(ctx, id, func(_ pgx.Tx, t *Tournament) (bool, error) {
			t.end() // An open round runs to its end.
			return true, nil
		}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) erase(ctx context.Context, playerID uuid.UUID) error {
	return s.execute(ctx, playerID, touch(involves, rescoreIfUnfinished),
		`DELETE FROM entrants WHERE player_id = $1`,
		`UPDATE tournaments SET name = NULL, client_id = NULL WHERE host_id = $1`)
}

// applySanction takes a banned player out of the standings, or puts them back.
func (s *Service) applySanction(ctx context.Context, playerID uuid.UUID) error {
	return s.execute(ctx, playerID, touch(involves, rescoreIfUnfinished), `
		UPDATE entrants SET state = `+inUnlessBanned+` WHERE player_id = $1 AND state IN ('IN', 'BANNED')`, rescoreForReturned(involves))
}

// mergeEntrants gives the heir the guest's places. Where both had joined, the heir's place stays, but a
// removal of either holds.
func (s *Service) mergeEntrants(ctx context.Context, guestID, heirID uuid.UUID) error {
	ids, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], `SELECT tournament_id FROM entrants WHERE player_id = $1`, guestID)
	if err != nil {
		return fmt.Errorf("list a guest's tournaments: %w", err)
	}
	for _, id := range ids {
		if err := s.change(ctx, id, func(tx pgx.Tx, t *Tournament) (bool, error) {
			states, err := postgres.LookUp(ctx, tx, pgx.RowTo[state], `
				WITH guest AS (DELETE FROM entrants WHERE tournament_id = $1 AND player_id = $2 RETURNING *)
				INSERT INTO entrants AS heir (tournament_id, player_id, joined_at, arrival, state, fouls)
				SELECT $1, $3, joined_at, arrival, state, fouls FROM guest
				ON CONFLICT (tournament_id, player_id) DO UPDATE SET fouls = heir.fouls || excluded.fouls,
					state = CASE WHEN excluded.state = 'REMOVED' OR heir.state = 'LEFT' THEN excluded.state ELSE heir.state END
				RETURNING state`, id, guestID, heirID)
			if len(states) == 0 {
				return false, err
			}
			var writes pgx.Batch
			queueReview(&writes, id, heirID)
			t.needsScoring = true
			return true, tx.SendBatch(ctx, &writes).Close()
		}); err != nil {
			return err
		}
	}
	return nil
}
