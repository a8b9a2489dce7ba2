package challenge

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// shownAgain bounds the work of a new name to a player's latest links, of those that they created and
// of those that they attempted. An older one shows the change with its next.
const shownAgain = 100

// PlayerData returns this package's part in a player's data. A deleted player's links stay open for
// those who have them, without their titles.
func (s *Service) PlayerData() playerdata.Feature {
	return playerdata.Feature{
		Tables:         []string{"challenges", "attempts", "attempt_counts", "attempt_changes"},
		Keeps:          playerdata.Where(`EXISTS (SELECT FROM challenges WHERE creator_id = p.id)`),
		Erase:          s.erase,
		Relist:         s.relist,
		ApplySanction:  s.showAgain,
		ProfileChanged: s.showAgain,
		Title:          s.titleOf,
		RemoveTitles:   removeTitles,
		Merge:          s.mergeSteps(),
		Export: []playerdata.Section{
			playerdata.Rows(s.db, "challenges", "challenges", `
				SELECT id AS key, id, kind, difficulty, title, is_code_chosen AS "isCodeChosen", source_id AS "gameId", group_id AS "groupId",
					created_at AS "createdAt", closes_at AS "closesAt"
				FROM challenges WHERE creator_id = $1 AND origin = 'CHALLENGE'`),
			playerdata.Rows(s.db, "challengeAttempts", "attempts", `
				SELECT challenge_id AS key, challenge_id AS "challengeId", game_id AS "gameId", status
				FROM attempts WHERE player_id = $1 AND origin = 'CHALLENGE'`),
		},
	}
}

// relist takes a player's attempts out of the counts, or puts them back. It locks the player first, so
// that of two sanctions the later one is what stays.
func (s *Service) relist(ctx context.Context, playerID uuid.UUID) error {
	err := s.db.Tx(ctx, func(tx pgx.Tx) error {
		var batch pgx.Batch
		batch.Queue(postgres.PreferIndexes)
		account.QueueLock(&batch, []uuid.UUID{playerID})
		batch.Queue(`UPDATE attempts a SET is_listed = NOT is_listed WHERE player_id = $1 AND is_listed <> `+isListed("$1", "a.origin"), playerID)
		return tx.SendBatch(ctx, &batch).Close()
	})
	if err != nil {
		return fmt.Errorf("relist a player's attempts: %w", err)
	}
	return nil
}

// showAgain gives a new version to a player's latest links, by a change that alters no count.
func (s *Service) showAgain(ctx context.Context, playerID uuid.UUID) error {
	_, err := postgres.LookUp(postgres.Writing(ctx), s.db, pgx.RowTo[uuid.UUID], `
		INSERT INTO attempt_changes (challenge_id, merit, attempts)
		SELECT id, `+inPlay+`, 0 FROM (`+createdLinks+` UNION `+playedLinks+`) links RETURNING challenge_id`, playerID, uuid.Max, shownAgain)
	if err != nil {
		return fmt.Errorf("show a player's challenges again: %w", err)
	}
	return nil
}

func (s *Service) erase(ctx context.Context, playerID uuid.UUID) error {
	if err := s.db.DeleteAll(ctx, "attempts", `player_id = $1`, playerID); err != nil {
		return fmt.Errorf("erase attempts: %w", err)
	}
	if _, err := s.db.Exec(ctx, `
		UPDATE challenges SET title = NULL, client_id = NULL, version = version + 1
		WHERE creator_id = $1 AND (title IS NOT NULL OR client_id IS NOT NULL)`, playerID); err != nil {
		return fmt.Errorf("erase titles: %w", err)
	}
	return s.showAgain(ctx, playerID)
}
