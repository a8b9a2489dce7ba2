package challenge

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	defaultLifetime = 7 * 24 * time.Hour
	maxDays         = 90
)

// Input is the schema's ChallengeInput.
type Input struct {
	Kind       *game.Kind
	Difficulty game.Difficulty
	Rules      json.RawMessage
	Code       []int
	GameID     *uuid.UUID
	Title      *string
	ClosesAt   *time.Time
	ClientID   *string
	GroupID    *uuid.UUID
}

// Create stores a link of the caller's. It returns an earlier one instead if that has the same
// ClientID, or is open and was made from the same game for the same group.
func (s *Service) Create(ctx context.Context, in Input) (*Link, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if err := plaintext.CheckClientID(in.ClientID); err != nil {
		return nil, err
	}
	// A retry is recognised first, because its input may no longer pass: its closing time may have come.
	id, err := s.findEarlier(ctx, s.db, caller.PlayerID, in)
	if id == nil && err == nil {
		id, err = s.create(ctx, caller.PlayerID, in)
	}
	if err != nil {
		return nil, err
	}
	link, err := s.Link(ctx, *id)
	if link == nil {
		return nil, cmp.Or[error](err, fault.NoSuchChallenge())
	}
	return link, nil
}

func (s *Service) findEarlier(ctx context.Context, q postgres.Querier, creatorID uuid.UUID, in Input) (*uuid.UUID, error) {
	if in.ClientID == nil && in.GameID == nil {
		return nil, nil
	}
	// IS TRUE keeps the planner from walking an index of all the creator's challenges.
	ids, err := postgres.LookUp(ctx, q, pgx.RowTo[uuid.UUID], `
		SELECT id FROM challenges WHERE client_id = $2 AND (creator_id = $1) IS TRUE UNION ALL
		SELECT id FROM challenges WHERE source_id = $3 AND closes_at > $4 AND (creator_id = $1 AND group_id IS NOT DISTINCT FROM $5) IS TRUE`,
		creatorID, in.ClientID, in.GameID, s.clock.Now(), in.GroupID)
	if len(ids) == 0 {
		return nil, err
	}
	return &ids[0], nil
}

func (s *Service) create(ctx context.Context, creatorID uuid.UUID, in Input) (id *uuid.UUID, err error) {
	if in.GroupID != nil { // The transaction checks again. This spares it the dealing.
		if err := group.RequireLeader(ctx, s.db, *in.GroupID, creatorID); err != nil {
			return nil, err
		}
	}
	now := s.clock.Now()
	closesAt := cmp.Or(in.ClosesAt, new(now.Add(defaultLifetime))).Truncate(time.Millisecond)
	if !closesAt.After(now) || isTooFar(closesAt, now) {
		return nil, fault.ClosingOutOfRange(maxDays).At("closesAt")
	}
	title, err := parseTitle(in.Title)
	if title != nil && err == nil {
		err = account.CheckUnmuted(ctx, s.db, creatorID, now)
	}
	if err != nil {
		return nil, err
	}
	d, ownAttempt, err := s.draftFor(ctx, creatorID, in)
	if err != nil {
		return nil, err
	}
	d.Origin, d.CreatorID, d.ClosesAt, d.title, d.clientID = result.Challenge, &creatorID, closesAt, title, in.ClientID
	if d.GroupID = in.GroupID; d.GroupID != nil {
		ownAttempt = nil // A leader makes none.
	}

	_, err = s.engine.CommitWithRetry(ctx, creatorID, func(tx pgx.Tx) (m *match.Match, err error) {
		// One player's calls take turns, so that the second of a double click finds the first.
		if _, err := tx.Exec(ctx, postgres.LockByName, "challenges "+creatorID.String()); err != nil {
			return nil, err
		}
		if id, err = s.findEarlier(ctx, tx, creatorID, in); id != nil || err != nil {
			return nil, err
		}
		var writes pgx.Batch
		if d.GroupID != nil {
			if err := setHomework(ctx, tx, &d, &writes); err != nil {
				return nil, err
			}
		}
		if err := d.Queue(&writes); err != nil {
			return nil, err
		}
		if id = &d.ID; ownAttempt != nil {
			ownAttempt.ChallengeID, ownAttempt.ClosesAt = id, closesAt
			attemptOf(ownAttempt.Definition.Ranking, play.ResultOf(ownAttempt)).queueSave(&writes)
			m = match.Of(ownAttempt)
		}
		return m, tx.SendBatch(ctx, &writes).Close()
	})
	return id, err
}

func isTooFar(closesAt, now time.Time) bool { return closesAt.Sub(now) > maxDays*24*time.Hour }

// draftFor returns the puzzle that an input asks for. If that is a finished game's, it also returns
// the copy of that game which becomes the creator's attempt.
func (s *Service) draftFor(ctx context.Context, creatorID uuid.UUID, in Input) (d Draft, ownAttempt *match.Game, err error) {
	switch {
	case (in.Kind == nil) == (in.GameID == nil), in.GameID != nil && (in.Rules != nil || in.Code != nil):
		return d, nil, fault.KindOrGameNeeded().At("gameId")
	case in.GameID != nil:
		puzzle, copied, err := s.engine.Share(ctx, creatorID, *in.GameID)
		return s.draftOf(puzzle), copied, err
	}
	definition, err := s.kinds.Find(*in.Kind)
	if err != nil {
		return d, nil, err
	}
	rules, err := definition.RulesFrom(in.Difficulty, game.Solo, in.Rules)
	if err == nil {
		d, err = s.Deal(rules, in.Code)
	}
	return d, nil, err
}
