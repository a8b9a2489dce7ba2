package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/joincode"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// MaxPlayers is how many a tournament holds.
const MaxPlayers = 1000

// state is that of a row of entrants. It is empty for a player who has none.
type state string

const (
	joined  state = "IN"
	left    state = "LEFT"
	removed state = "REMOVED"
)

func stateOf(ctx context.Context, q postgres.Querier, id, playerID uuid.UUID) (state, error) {
	states, err := postgres.LookUp(ctx, q, pgx.RowTo[state], `SELECT state FROM entrants WHERE tournament_id = $1 AND player_id = $2`, id, playerID)
	if len(states) == 0 {
		return "", err
	}
	return states[0], nil
}

// WasRemoved reports whether a host removed the caller.
func (t *Tournament) WasRemoved(ctx context.Context) (bool, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil || viewer == uuid.Nil {
		return false, err
	}
	own, err := stateOf(ctx, t.service.db, t.ID, viewer)
	return own == removed, err
}

// Join enters the caller in the tournament that has a code, or an id.
func (s *Service) Join(ctx context.Context, code *string, id *uuid.UUID) (*Tournament, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if (code == nil) == (id == nil) {
		return nil, fault.CodeOrTournamentNeeded().At("joinCode")
	}
	if code != nil {
		if id, err = s.withCode(ctx, caller.PlayerID, *code); err != nil {
			return nil, err
		}
	}
	t, err := s.find(ctx, *id)
	if err != nil {
		return nil, err
	}
	// An id is given to spectators, so it admits only those who belong there already.
	needsCode := code == nil && t.GroupID == nil && !t.IsHost(ctx)
	if err := s.transact(ctx, t.ID, func(tx pgx.Tx) error { return s.enter(ctx, tx, t, caller.PlayerID, needsCode) }); err != nil {
		return nil, err
	}
	return s.find(ctx, t.ID)
}

// withCode returns the id of the tournament that a code names. To anyone outside a group, the codes of
// its tournaments are wrong.
func (s *Service) withCode(ctx context.Context, playerID uuid.UUID, typed string) (*uuid.UUID, error) {
	var ids []uuid.UUID
	if code, isCode := joincode.Parse(typed, codeLength); isCode {
		var err error
		if ids, err = postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], `
			SELECT id FROM tournaments t WHERE join_code = $1 AND `+isVisibleTo("$2"), code, playerID,
		); err != nil {
			return nil, fmt.Errorf("look up a tournament's code: %w", err)
		}
	}
	if err := s.accounts.JudgeJoinCode(ctx, len(ids) > 0, fault.WrongTournamentCode().At("joinCode")); err != nil {
		return nil, err
	}
	return &ids[0], nil
}

func (s *Service) enter(ctx context.Context, tx pgx.Tx, t *Tournament, playerID uuid.UUID, needsCode bool) (err error) {
	if t.GroupID != nil {
		err = group.RequireMember(ctx, tx, *t.GroupID, playerID)
	} else {
		err = account.RefuseManaged(ctx, tx, playerID)
	}
	if err != nil {
		return err
	}
	var own state
	var players int
	var isOver, isRefused bool
	var reads pgx.Batch
	reads.Queue(postgres.PreferIndexes)
	// A ban or a deletion then comes wholly before the entry or wholly after.
	reads.Queue(`SELECT FROM players WHERE id = $1 FOR SHARE NOWAIT`, playerID)
	reads.Queue(`SELECT FROM tournaments WHERE id = $1 FOR NO KEY UPDATE`, t.ID)
	reads.Queue(`
		SELECT coalesce((SELECT state FROM entrants WHERE tournament_id = $1 AND player_id = $2), ''),
			(SELECT count(*) FROM entrants WHERE tournament_id = $1 AND state IN ('IN', 'BANNED')), t.due_at IS NULL OR t.is_ending,
			NOT EXISTS (SELECT FROM players WHERE id = $2 AND banned_at IS NULL AND deleted_at IS NULL)
				OR t.group_id IS NULL AND `+social.Blocks.Has("t.host_id", "$2")+`
		FROM tournaments t WHERE id = $1`, t.ID, playerID,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&own, &players, &isOver, &isRefused) })
	switch err := tx.SendBatch(ctx, &reads).Close(); {
	case err != nil:
		return fmt.Errorf("read a tournament's entrants: %w", err)
	case own == joined:
		return nil
	case own == removed || isRefused:
		return fault.CannotJoinTournament()
	case needsCode && own != left:
		return fault.TournamentNeedsCode().At("joinCode")
	case isOver:
		return fault.TournamentOver()
	case players >= MaxPlayers:
		return fault.TournamentFull(MaxPlayers)
	}
	var writes pgx.Batch
	writes.Queue(postgres.PreferIndexes)
	writes.Queue(touch(`id = $1`, `, needs_scoring = needs_scoring OR $2`), t.ID, own == left)
	writes.Queue(`
		INSERT INTO entrants (tournament_id, player_id, arrival) SELECT id, $2, roster_version FROM tournaments WHERE id = $1
		ON CONFLICT (tournament_id, player_id) DO UPDATE SET state = 'IN', joined_at = now(), arrival = excluded.arrival`, t.ID, playerID)
	if own == left {
		queueReview(&writes, t.ID, playerID)
	}
	return tx.SendBatch(ctx, &writes).Close()
}

// Remove takes a player out of a tournament, for its host or for that player.
func (s *Service) Remove(ctx context.Context, id, playerID uuid.UUID) (*Tournament, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	next := left
	if playerID != caller.PlayerID {
		if next = removed; !t.IsHost(ctx) {
			return nil, fault.NotTournamentHost()
		}
	}
	// Someone who only watches takes no lock, so that they cannot keep the row busy.
	if own, err := stateOf(ctx, s.db, id, playerID); err != nil || own == "" || own == next || own == removed {
		return t, err
	}
	if err := s.change(ctx, id, func(tx pgx.Tx, t *Tournament) (bool, error) {
		if next == removed && !slices.Contains(t.hostIDs, caller.PlayerID) {
			return false, fault.NotTournamentHost()
		}
		var writes pgx.Batch
		writes.Queue(postgres.PreferIndexes)
		queueExit(&writes, id, next, false, playerID)
		// The others' points in a finished tournament stay as they were announced, unless its host removes someone.
		t.needsScoring = t.needsScoring || next == removed || !t.isOver()
		t.rosterVersion++
		return true, tx.SendBatch(ctx, &writes).Close()
	}); err != nil {
		return nil, err
	}
	return s.find(ctx, id)
}

// queueExit takes players out of a locked tournament. Leaving does not undo a removal.
func queueExit(writes *pgx.Batch, id uuid.UUID, next state, isWithGroup bool, playerIDs ...uuid.UUID) {
	// This waits for a game that is being stored, so that its attempt is withdrawn too. See mayPlay.
	writes.Queue(`SELECT FROM entrants WHERE tournament_id = $1 AND player_id = any($2) FOR UPDATE`, id, playerIDs)
	writes.Queue(`
		UPDATE entrants SET state = $3, left_with_group = $4 AND state <> 'LEFT'
		WHERE tournament_id = $1 AND player_id = any($2) AND state <> 'REMOVED'`, id, playerIDs, next, isWithGroup)
	queueReview(writes, id, playerIDs...)
}

// queueReview withdraws the attempts of those among some entrants who are out, and their fouls. It restores the rest.
func queueReview(writes *pgx.Batch, id uuid.UUID, playerIDs ...uuid.UUID) {
	challenge.QueueWithdrawal(writes, playerIDs, `SELECT challenge_id FROM tournament_challenges WHERE tournament_id = $2`, `(
		SELECT state IN ('LEFT', 'REMOVED') OR a.challenge_id = any(fouls) FROM entrants WHERE tournament_id = $2 AND player_id = a.player_id)`, id)
}
