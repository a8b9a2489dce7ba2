package invitation

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// MaxPerLobby is the most invitations that one lobby holds.
const MaxPerLobby = 100

// Send invites a player to a locked lobby. That replaces the sender's pending invitations
// of the same player to other lobbies, whose ids it returns.
func Send(ctx context.Context, tx pgx.Tx, r *match.Race, senderID, recipientID uuid.UUID, now time.Time) (replaced []uuid.UUID, err error) {
	if err := account.CheckUnmuted(ctx, tx, senderID, now); err != nil {
		return nil, err
	}
	var inLobby int
	var limitedSince *time.Time
	var checks pgx.Batch
	checks.Queue(postgres.WaitBriefly)
	// Without this lock, invitations to many lobbies at once would all pass the limit.
	checks.Queue(postgres.LockByName, "invite "+senderID.String()+recipientID.String())
	checks.Queue(`
		SELECT (SELECT count(*) FROM invitations WHERE race_id = $2), `+limitReachedAt("$3", "$4", "$1")+`,
			ARRAY(SELECT race_id FROM invitations i WHERE recipient_id = $3 AND sender_id = $4 AND `+status+` = 'PENDING')`,
		now, r.ID, recipientID, senderID).QueryRow(func(row pgx.Row) error { return row.Scan(&inLobby, &limitedSince, &replaced) })
	if err := tx.SendBatch(ctx, &checks).Close(); err != nil {
		return nil, fmt.Errorf("count invitations: %w", err)
	}
	switch {
	case inLobby >= MaxPerLobby:
		return nil, fault.TooManyInvitations(MaxPerLobby)
	case limitedSince != nil:
		wait := limitedSince.Add(UnacceptedWindow).Sub(now)
		return nil, fault.InvitedTooOften(int((wait + time.Minute - 1) / time.Minute)).At("playerId").After(wait)
	}
	// An unwanted invitation is stored as hidden and not refused, so that its sender cannot
	// tell. So is one to a player whom the host blocks, who could not join.
	_, err = tx.Exec(ctx, `
		INSERT INTO invitations (id, race_id, sender_id, recipient_id, created_at, is_accepted, is_rematch, is_hidden)
		VALUES (gen_random_uuid(), $2, $4, $3, $1, $5, false,
			`+social.Blocks.Has("$3", "$4")+` OR `+social.Blocks.Has("$6", "$3")+` OR NOT `+social.TakesInvitations("$3", "$4")+`
			OR `+keepsDeclining("$3", "$4", "$7", "$1")+` AND NOT `+social.Follows.Has("$3", "$4")+`)`,
		now, r.ID, recipientID, senderID, r.EntryOf(recipientID) != nil, r.HostID, now.Add(-declineWindow+time.Microsecond))
	if err != nil {
		return nil, fmt.Errorf("store an invitation: %w", err)
	}
	return replaced, nil
}

// SendRematch invites the other people of a finished race to the lobby that follows it,
// whatever their preferences. It never refuses. An invitation that would pester its
// recipient, or that comes from a muted player, is hidden instead.
func SendRematch(ctx context.Context, tx pgx.Tx, finished *match.Race, lobbyID, openerID uuid.UUID, now time.Time) error {
	var rivals []uuid.UUID
	for _, en := range finished.Entries {
		if !en.IsBot() && en.PlayerID != openerID {
			rivals = append(rivals, en.PlayerID)
		}
	}
	// Declines from before this race do not count, since the two have raced after all.
	declinedSince := now.Add(-declineWindow)
	if finished.FinishedAt.After(declinedSince) {
		declinedSince = finished.FinishedAt
	}
	// A rival whose row is locked goes uninvited, so that the others need not wait.
	_, err := tx.Exec(ctx, `
		INSERT INTO invitations (id, race_id, sender_id, recipient_id, created_at, is_accepted, is_rematch, is_hidden)
		SELECT gen_random_uuid(), $2, $4, p.id, $1, false, true,
			`+social.Blocks.Has("p.id", "$4")+` OR `+social.Blocks.Has("$4", "p.id")+`
			OR (`+keepsDeclining("p.id", "$4", "$5", "$1")+` OR `+limitReachedAt("p.id", "$4", "$1")+` IS NOT NULL)
				AND NOT `+social.Follows.Has("p.id", "$4")+`
			OR NOT EXISTS (SELECT FROM players p WHERE id = $4 AND `+account.MaySpeakCondition("$1")+`)
		FROM (SELECT id FROM players WHERE id = any($3) AND deleted_at IS NULL FOR KEY SHARE SKIP LOCKED) p
		ORDER BY array_position($3, p.id)`, now, lobbyID, rivals, openerID, declinedSince)
	if err != nil {
		return fmt.Errorf("invite to a rematch: %w", err)
	}
	return nil
}

// Decline declines all of a player's pending invitations to a locked lobby. That includes
// the hidden ones, or their senders could tell that they were hidden.
func Decline(ctx context.Context, tx pgx.Tx, raceID, recipientID uuid.UUID, now time.Time) error {
	_, err := tx.Exec(ctx, `UPDATE invitations i SET declined_at = $1 WHERE race_id = $2 AND recipient_id = $3 AND `+status+` = 'PENDING'`,
		now, raceID, recipientID)
	if err != nil {
		return fmt.Errorf("decline an invitation: %w", err)
	}
	return nil
}

// Withdraw takes back an invitation to a locked lobby, if it is pending. It reports whether it was.
func Withdraw(ctx context.Context, tx pgx.Tx, id uuid.UUID, now time.Time) (bool, error) {
	tag, err := tx.Exec(ctx, `UPDATE invitations i SET is_withdrawn = true WHERE id = $2 AND `+status+` = 'PENDING'`, now, id)
	if err != nil {
		return false, fmt.Errorf("withdraw an invitation: %w", err)
	}
	return tag.RowsAffected() > 0, nil
}

// QueueAccept adds to a batch the accepting of some players' invitations to a locked lobby
// in which they have just been seated. That includes those that they had declined, but not
// those that were withdrawn.
func QueueAccept(batch *pgx.Batch, raceID uuid.UUID, playerIDs []uuid.UUID) {
	batch.Queue(`
		UPDATE invitations SET is_accepted = true, declined_at = NULL
		WHERE race_id = $1 AND recipient_id = any($2) AND NOT is_accepted AND NOT is_withdrawn`, raceID, playerIDs)
}
