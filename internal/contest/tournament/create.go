package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/joincode"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	maxName            = 80
	maxRounds          = 20
	maxRoundSeconds    = 3600
	minBreak, maxBreak = 3, 600
	maxDaysAhead       = 30
	codeLength         = 6
)

// errTaken means that another tournament has the new one's join code or client id.
var errTaken = errors.New("a tournament's code or client id is taken")

// Input is the schema's TournamentInput.
type Input struct {
	Name         string
	Rounds       []RoundInput
	GroupID      *uuid.UUID
	StartsAt     *time.Time
	BreakSeconds *int
	ClientID     *string
}

// RoundInput is the schema's type of that name.
type RoundInput struct {
	Kind       game.Kind
	Difficulty game.Difficulty
	Rules      json.RawMessage
	Seconds    int
}

// Create stores a tournament that the caller hosts. It returns an earlier one instead if that has the same ClientID.
func (s *Service) Create(ctx context.Context, in Input) (*Tournament, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if err := plaintext.CheckClientID(in.ClientID); err != nil {
		return nil, err
	}
	for {
		// A retry is recognised first, because its input may no longer pass: its start may have come.
		earlier, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID],
			`SELECT id FROM tournaments WHERE client_id = $1 AND (host_id = $2) IS TRUE`, in.ClientID, caller.PlayerID)
		if err != nil {
			return nil, fmt.Errorf("look for an earlier tournament: %w", err)
		}
		if len(earlier) > 0 {
			return s.find(ctx, earlier[0])
		}
		t, err := s.draft(caller.PlayerID, in)
		if err == nil {
			err = s.db.Tx(ctx, func(tx pgx.Tx) error { return insert(ctx, tx, t, in.ClientID) })
		}
		if err == nil {
			return s.find(ctx, t.ID)
		}
		if !errors.Is(err, errTaken) {
			return nil, err
		}
	}
}

// draft checks an input, and returns the tournament that it asks for.
func (s *Service) draft(hostID uuid.UUID, in Input) (*Tournament, error) {
	name, err := plaintext.Name("name", "A tournament's name", plaintext.OneLine(in.Name), maxName)
	if err != nil {
		return nil, err
	}
	if err := fault.Range("rounds", "The number of rounds", len(in.Rounds), 1, maxRounds); err != nil {
		return nil, err
	}
	if in.BreakSeconds != nil {
		if err := fault.Range("breakSeconds", "A break's seconds", *in.BreakSeconds, minBreak, maxBreak); err != nil {
			return nil, err
		}
	}
	now := s.clock.Now()
	t := &Tournament{
		ID: uuid.Must(uuid.NewV7()), Name: name, HostID: hostID, GroupID: in.GroupID, CreatedAt: now,
		BreakSeconds: in.BreakSeconds, joinCode: joincode.New(codeLength),
	}
	for _, round := range in.Rounds {
		r, err := s.draftRound(round)
		if err != nil {
			return nil, err
		}
		t.Rounds = append(t.Rounds, r)
	}
	if in.StartsAt == nil {
		t.waitForHost(now)
		return t, nil
	}
	t.StartsAt = new(in.StartsAt.Truncate(time.Millisecond))
	if !t.StartsAt.After(now) || t.StartsAt.Sub(now) > maxDaysAhead*24*time.Hour {
		return nil, fault.StartOutOfRange(maxDaysAhead).At("startsAt")
	}
	t.plan(t.Rounds[0], *t.StartsAt)
	return t, nil
}

func (s *Service) draftRound(in RoundInput) (*Round, error) {
	if err := fault.Range("seconds", "A round's seconds", in.Seconds, 1, maxRoundSeconds); err != nil {
		return nil, err
	}
	definition, err := s.kinds.Find(in.Kind)
	if err != nil {
		return nil, err
	}
	rules, err := definition.RulesFrom(in.Difficulty, game.Solo, in.Rules)
	if err != nil {
		return nil, err
	}
	if _, err := s.kinds.Accept(rules); err != nil {
		return nil, err
	}
	encoded, err := definition.SaveRules(rules)
	return &Round{Kind: in.Kind, Seconds: in.Seconds, encodedRules: encoded}, err
}

// insert stores a new tournament, if its host may have it.
func insert(ctx context.Context, tx pgx.Tx, t *Tournament, clientID *string) (err error) {
	if t.GroupID != nil {
		err = group.RequireLeader(ctx, tx, *t.GroupID, t.HostID)
	} else {
		err = account.RefuseManaged(ctx, tx, t.HostID)
	}
	if err != nil {
		return err
	}
	if err := account.CheckUnmuted(ctx, tx, t.HostID, t.CreatedAt); err != nil {
		return err
	}
	var kinds []game.Kind
	var writes pgx.Batch
	for i, r := range t.Rounds {
		kinds = append(kinds, r.Kind)
		writes.Queue(`INSERT INTO tournament_rounds (tournament_id, number, seconds, kind, rules) VALUES ($1, $2, $3, $4, $5)`,
			t.ID, i+1, r.Seconds, r.Kind, r.encodedRules)
	}
	if t.GroupID != nil {
		group.QueueNews(&writes, *t.GroupID)
	}
	stored, err := tx.Exec(ctx, `
		INSERT INTO tournaments (id, host_id, group_id, created_at, starts_at, next_opens_at, next_round, due_at, break_seconds, name, join_code, client_id, kinds)
		VALUES ($1, $2, $3, $4, $5, $5, CASE WHEN $5::timestamptz IS NOT NULL THEN 1 END, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING`,
		t.ID, t.HostID, t.GroupID, t.CreatedAt, t.StartsAt, t.dueAt, t.BreakSeconds, t.Name, t.joinCode, clientID, kinds)
	if err != nil {
		return fmt.Errorf("store a tournament: %w", err)
	}
	if stored.RowsAffected() == 0 {
		return errTaken
	}
	return tx.SendBatch(ctx, &writes).Close()
}
