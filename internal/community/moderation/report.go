package moderation

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// Reason is the schema's ReportReason.
type Reason string

// The reasons that the server itself acts on.
const (
	BadName  Reason = "NAME"
	Cheating Reason = "CHEATING"
)

// ReportInput is the schema's type of the same name.
type ReportInput struct {
	PlayerID                   uuid.UUID
	Reason                     Reason
	MessageID, GameID, TitleOf *uuid.UUID
	Text                       *string
}

// Report opens a report from the caller, unless it repeats one of theirs in every detail,
// as a retry does.
func (s *Service) Report(ctx context.Context, in ReportInput) error {
	caller, err := account.Caller(ctx)
	if err != nil {
		return err
	}
	if in.Text, err = parseText("text", "A report", in.Text); err != nil {
		return err
	}
	subject, err := s.config.Accounts.Player(ctx, in.PlayerID)
	if err != nil {
		return err
	}
	if err := social.CheckOther(caller.PlayerID, subject); err != nil {
		return err
	}
	quote, err := s.evidence(ctx, in, subject)
	if err != nil {
		return err
	}
	_, err = s.config.DB.Exec(ctx, `
		INSERT INTO reports (id, reporter_id, subject_id, reason, text, quote, message_id, game_id, created_at, topic)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, report_topic($4, $5, $6, $7, $8)) ON CONFLICT DO NOTHING`,
		newID(), caller.PlayerID, subject.ID, in.Reason, in.Text, quote, in.MessageID, in.GameID, s.config.Clock.Now())
	if err != nil {
		return fmt.Errorf("open a report: %w", err)
	}
	return nil
}

// evidence checks the game, the message and the title that a report points at. It returns the words to
// keep in case they are changed or removed: any of the reported names, the title and the message, or nil.
func (s *Service) evidence(ctx context.Context, in ReportInput, subject *account.Player) (*string, error) {
	var words []string
	if in.Reason == BadName {
		words = append(words, namesOf(subject))
	}
	if in.GameID != nil {
		played, err := s.config.Engine.Game(ctx, *in.GameID, new(play.Allowance))
		if err != nil {
			return nil, err
		}
		if played == nil || played.Head().PlayerID != subject.ID {
			return nil, fault.NotTheirGame().At("gameId")
		}
	}
	if in.TitleOf != nil {
		title, err := s.config.Features.Title(ctx, subject.ID, *in.TitleOf)
		if title == nil {
			return nil, cmp.Or[error](err, fault.NotTheirTitle().At("titleOf"))
		}
		words = append(words, *title)
	}
	if in.MessageID != nil {
		message, err := s.config.Chat.Message(ctx, *in.MessageID)
		if err != nil {
			return nil, err
		}
		if message == nil || message.Author.ID != subject.ID {
			return nil, fault.NoSuchMessage().At("messageId")
		}
		words = append(words, message.Text)
	}
	if len(words) == 0 {
		return nil, nil
	}
	return new(strings.Join(words, ": ")), nil
}

// namesOf returns a player's display name, and their username in brackets if it differs.
func namesOf(p *account.Player) string {
	if p.Username == nil || *p.Username == p.DisplayName {
		return p.DisplayName
	}
	return p.DisplayName + " (" + *p.Username + ")"
}
