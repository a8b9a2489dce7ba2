// Package erase takes a player out of every feature: for good when they delete
// their account, and out of sight while they are banned.
//
// One transaction across races, chat and statistics would deadlock with a
// race's end, so deletion goes in steps that may be repeated. The first step
// closes the account, and from then on any node can finish the rest.
package erase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/chat"
	"github.com/mastermind/mastermind/internal/clock"
	"github.com/mastermind/mastermind/internal/play"
	"github.com/mastermind/mastermind/internal/postgres"
	"github.com/mastermind/mastermind/internal/stats"
)

const (
	// settleTime is how long after a deletion the player's last request may still
	// write: other nodes hear of it within two seconds, and then finish their work.
	settleTime    = time.Minute
	sweepInterval = 10 * time.Second
	sweepBatch    = 100
	removeTimeout = 10 * time.Second
)

// Config is what a Service needs.
type Config struct {
	DB       *postgres.DB
	Clock    *clock.Clock
	Logger   *slog.Logger
	Accounts *account.Service
	Chat     *chat.Service
	Stats    *stats.Service
	Engine   *play.Engine
}

// Service deletes accounts.
type Service struct{ config Config }

// New returns a service.
func New(config Config) *Service {
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	return &Service{config}
}

// DeleteAccount erases the caller's account. It succeeds once the account is
// closed, since the caller could not retry after that, and Run finishes the job.
func (s *Service) DeleteAccount(ctx context.Context, password *string) error {
	id, err := s.config.Accounts.Delete(ctx, password)
	if err != nil {
		return err
	}
	// The caller's socket is about to close, and its context with it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeTimeout)
	defer cancel()
	if err := s.removeTraces(ctx, id); err != nil {
		s.config.Logger.WarnContext(ctx, "a deletion will be finished later", "player", id, "error", err)
	}
	return nil
}

// Run calls Sweep until ctx ends.
func (s *Service) Run(ctx context.Context) {
	clock.Repeat(ctx, sweepInterval, s.config.Logger, "cannot finish deleting accounts", s.Sweep)
}

// Sweep goes over each settled deletion once more. That finishes one that a
// crash cut short, and catches a game or message that landed between its steps.
func (s *Service) Sweep(ctx context.Context) error {
	for {
		now := s.config.Clock.Now()
		// In random order, so that nodes mostly take different players.
		rows, _ := s.config.DB.Query(ctx, `
			SELECT id FROM players WHERE deleted_at <= $1 AND erased_at IS NULL ORDER BY random() LIMIT $2`,
			now.Add(-settleTime), sweepBatch)
		ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		if err != nil {
			return fmt.Errorf("list deleted players: %w", err)
		}
		for _, id := range ids {
			err = errors.Join(err, s.finish(ctx, id, now))
		}
		if err != nil || len(ids) < sweepBatch {
			return err
		}
	}
}

func (s *Service) finish(ctx context.Context, id uuid.UUID, now time.Time) error {
	if err := s.removeTraces(ctx, id); err != nil {
		return fmt.Errorf("erase player %s: %w", id, err)
	}
	_, err := s.config.DB.Exec(ctx, `UPDATE players SET erased_at = $2 WHERE id = $1`, id, now)
	return err
}

// removeTraces takes statistics last, because ending games feeds them.
func (s *Service) removeTraces(ctx context.Context, id uuid.UUID) error {
	if err := s.config.Engine.Withdraw(ctx, id); err != nil {
		return err
	}
	if err := s.config.Chat.Erase(ctx, id); err != nil {
		return err
	}
	return s.config.Stats.Erase(ctx, id)
}
