// Package moderation stores players' reports, carries out and logs what moderators and the
// operator decide, and reports results that came too fast for a person.
//
// Everything that a moderator can do is a method of Desk. The API gets a Desk only for the
// server key, or after reading from the database that the caller is a moderator. So no resolver can
// forget the check.
package moderation

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/mastermind/mastermind/internal/community/chat"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/erase"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// maxText is the length in characters of a report's text, and of a note.
const maxText = 500

// Config is what a Service needs.
type Config struct {
	DB       *postgres.DB
	Clock    *clock.Clock
	Logger   *slog.Logger
	Metrics  prometheus.Registerer
	Accounts *account.Service
	Chat     *chat.Service
	Engine   *play.Engine
	Erase    *erase.Service
	Features playerdata.Features
}

// Service is one node's access to moderation. Its methods take the caller from their context.
type Service struct{ config Config }

// New returns a service.
func New(config Config) *Service {
	config.DB.RegisterCount(config.Metrics, "mastermind_open_reports", "Reports that no moderator has closed, on the whole site.",
		countOpenReports)
	return &Service{config}
}

// Chores returns the work that a server must repeat.
func (s *Service) Chores() []chore.Chore {
	isNeeded := func(ctx context.Context) (bool, error) {
		ids, err := s.config.Accounts.SanctionsDue(ctx, 1)
		return len(ids) > 0, err
	}
	return []chore.Chore{
		{Name: "end and enforce sanctions", Every: time.Second, IsShared: true, IsNeeded: isNeeded, Do: s.Settle},
		{Name: "remove old reports", Every: 10 * time.Minute, IsShared: true, Do: s.Sweep},
	}
}

// Desk acts for one moderator during one call, or for the operator.
type Desk struct {
	config Config
	// moderatorID is nil for the operator, on the command line or with the server key.
	moderatorID *uuid.UUID
	// mayActOnModerators is true only on the command line.
	mayActOnModerators bool
}

// Operator returns the desk of the command line. It checks no caller, so the API must
// never use it.
func (s *Service) Operator() *Desk { return &Desk{config: s.config, mayActOnModerators: true} }

// Desk returns the caller's desk, or nil unless they are a moderator or have the server key.
func (s *Service) Desk(ctx context.Context) (*Desk, error) {
	if account.HasServerKey(ctx) {
		return &Desk{config: s.config}, nil
	}
	id, err := account.Viewer(ctx)
	if err != nil || id == uuid.Nil {
		return nil, err
	}
	states, err := account.ModerationStates(ctx, s.config.DB, id)
	if r := states[id]; r == nil || !r.Player.IsModerator || r.Ban != nil {
		return nil, err
	}
	return &Desk{config: s.config, moderatorID: &id}, nil
}

// AsModerator calls act with the caller's desk, and refuses a caller who is not a moderator.
func AsModerator[T any](ctx context.Context, s *Service, act func(*Desk) (T, error)) (none T, err error) {
	if _, err := account.Caller(ctx); err != nil && !account.HasServerKey(ctx) {
		return none, err
	}
	desk, err := s.Desk(ctx)
	if err != nil {
		return none, err
	}
	if desk == nil {
		return none, fault.NotModerator()
	}
	return act(desk)
}

// parseText joins the lines of an optional text, and returns nil for a blank one.
func parseText(field, label string, typed *string) (*string, error) {
	if typed == nil || plaintext.IsBlank(*typed) {
		return nil, nil
	}
	text := plaintext.OneLine(*typed)
	return &text, plaintext.Check(field, label, text, maxText)
}

func parseNote(typed *string) (*string, error) { return parseText("note", "A note", typed) }

// newID cannot fail, since crypto/rand never does.
func newID() uuid.UUID { return uuid.Must(uuid.NewV7()) }
