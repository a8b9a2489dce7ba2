package account

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/plaintext"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// ModerationState is a player with what moderators have decided about them. The functions in this
// file check no caller: that is package moderation's job.
type ModerationState struct {
	Player *Player
	// Ban and Mute are nil if there is none.
	Ban, Mute  *Sanction
	IsUnlisted bool
	// UsernameResetAt is nil unless ResetUsername has been called.
	UsernameResetAt *time.Time

	version int
}

// Sanction is a ban or a mute.
type Sanction struct {
	// Until is nil if it has no end.
	Until *time.Time
	Note  *string
}

// IsOver reports whether there is a sanction whose end has come.
func (s *Sanction) IsOver(now time.Time) bool {
	return s != nil && s.Until != nil && !s.Until.After(now)
}

// ResetName gives the player a made-up display name.
func (m *ModerationState) ResetName() { m.Player.DisplayName = playername.MadeUp() }

// ResetUsername gives a member a made-up username. If their display name contains the old
// username, as it does by default, that is reset too.
func (m *ModerationState) ResetUsername(now time.Time) {
	if strings.Contains(plaintext.Fold(m.Player.DisplayName), plaintext.Fold(*m.Player.Username)) {
		m.ResetName()
	}
	m.Player.Username, m.UsernameResetAt = new(playername.MadeUpUsername()), &now
}

// readModerationStates reads the players that meet an SQL condition on the alias p.
func readModerationStates(ctx context.Context, q postgres.Querier, condition string, args ...any) ([]*ModerationState, error) {
	rows, _ := q.Query(ctx, `
		SELECT `+PlayerColumns+`, p.is_unlisted, p.moderation_version, p.is_muted, p.muted_until, p.mute_note,
			p.banned_at IS NOT NULL, p.banned_until, p.ban_note, p.username_reset_at
		FROM players p WHERE `+condition, args...)
	states, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*ModerationState, error) {
		state := &ModerationState{Player: new(Player)}
		var isMuted, isBanned bool
		var mute, ban Sanction
		err := row.Scan(append(state.Player.Targets(),
			&state.IsUnlisted, &state.version, &isMuted, &mute.Until, &mute.Note, &isBanned, &ban.Until, &ban.Note, &state.UsernameResetAt)...)
		if isMuted {
			state.Mute = &mute
		}
		if isBanned {
			state.Ban = &ban
		}
		return state, err
	})
	if err != nil {
		return nil, fmt.Errorf("read moderation states: %w", err)
	}
	return states, nil
}

// ModerationStates reads many players' states in one query. Unknown ids are left out.
func ModerationStates(ctx context.Context, q postgres.Querier, ids ...uuid.UUID) (map[uuid.UUID]*ModerationState, error) {
	found, err := readModerationStates(ctx, q, `p.id = any($1)`, ids)
	states := make(map[uuid.UUID]*ModerationState, len(found))
	for _, state := range found {
		states[state.Player.ID] = state
	}
	return states, err
}

// ChangeModerationState locks a player, lets change edit their state, and returns the state as
// stored. The change may write more in the same transaction, and must be safe to repeat. A ban
// suspends the player's sessions.
//
// After a change, SanctionsDue lists the player until ApplySanction has succeeded.
func (s *Service) ChangeModerationState(ctx context.Context, id uuid.UUID, change func(pgx.Tx, *ModerationState, time.Time) error) (state *ModerationState, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		found, err := readModerationStates(ctx, tx, `p.id = $1 AND NOT p.is_bot FOR NO KEY UPDATE`, id)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fault.UnknownPlayer().At("playerId")
		}
		state = found[0]
		before := *state
		before.Player = new(*state.Player)
		if err := change(tx, state, tx.now); err != nil || reflect.DeepEqual(&before, state) {
			return err
		}
		if err := tx.writeModerationState(ctx, state); err != nil || state.Ban == before.Ban {
			return err
		}
		if state.Ban == nil {
			return tx.resumeSessions(ctx, id)
		}
		return tx.suspendSessions(ctx, id, state.Ban.Until)
	})
	return state, err
}

func (tx *transaction) writeModerationState(ctx context.Context, state *ModerationState) error {
	var ban, mute Sanction
	if state.Ban != nil {
		ban = *state.Ban
	}
	if state.Mute != nil {
		mute = *state.Mute
	}
	state.version++
	_, err := tx.Exec(ctx, `
		UPDATE players SET moderation_version = $2, moderation_due_at = $3, display_name = $4, is_moderator = $5, is_unlisted = $6,
			banned_at = CASE WHEN $7 THEN coalesce(banned_at, $3) END, banned_until = $8, ban_note = $9,
			is_muted = $10, muted_until = $11, mute_note = $12, username = $13, username_reset_at = $14
		WHERE id = $1`,
		state.Player.ID, state.version, tx.now, state.Player.DisplayName, state.Player.IsModerator, state.IsUnlisted,
		state.Ban != nil, ban.Until, ban.Note, state.Mute != nil, mute.Until, mute.Note, state.Player.Username, state.UsernameResetAt)
	if err != nil {
		return fmt.Errorf("write a moderation state: %w", err)
	}
	return nil
}

// QueueUnlist adds to a batch the unlisting of locked players. SanctionsDue then lists them.
func QueueUnlist(batch *pgx.Batch, ids []uuid.UUID, now time.Time) {
	batch.Queue(`
		UPDATE players SET is_unlisted = true, moderation_version = moderation_version + 1, moderation_due_at = $2
		WHERE id = any($1) AND NOT is_unlisted AND deleted_at IS NULL`, ids, now)
}

// ApplySanction has every feature act on a player's stored state. The player is next due when
// one of their sanctions ends. If the state has changed meanwhile, they stay due.
func (s *Service) ApplySanction(ctx context.Context, state *ModerationState) error {
	if err := s.features.ApplySanction(ctx, state.Player.ID); err != nil {
		return err
	}
	if err := s.features.ProfileChanged(ctx, state.Player.ID); err != nil {
		return err
	}
	_, err := s.db.Exec(ctx, `
		UPDATE players SET moderation_due_at = least(banned_until, muted_until)
		WHERE id = $1 AND moderation_version = $2`, state.Player.ID, state.version)
	if err != nil {
		return fmt.Errorf("mark a sanction as applied: %w", err)
	}
	return nil
}

// SanctionsDue returns up to limit players with a sanction to apply or to end. The order is
// random, so that one who keeps failing cannot block the rest.
func (s *Service) SanctionsDue(ctx context.Context, limit int) ([]uuid.UUID, error) {
	rows, _ := s.db.Query(ctx, `SELECT id FROM players WHERE moderation_due_at <= $1 ORDER BY random() LIMIT $2`, s.clock.Now(), limit)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("list due sanctions: %w", err)
	}
	return ids, nil
}

// IsUnlisted reports whether an account is kept off the leaderboards.
func (s *Service) IsUnlisted(ctx context.Context, owner *Account) (bool, error) {
	states, err := ModerationStates(ctx, s.db, owner.ID)
	state := states[owner.ID]
	return state != nil && state.IsUnlisted, err
}
