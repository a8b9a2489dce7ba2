package invitation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const maxPending = 20

// These SQL expressions describe a row i of invitations at the time $1.
var (
	isReplaced = `EXISTS (SELECT FROM invitations later
		WHERE later.recipient_id = i.recipient_id AND later.sender_id = i.sender_id AND later.position > i.position OFFSET 0)`
	status = `CASE WHEN i.is_accepted THEN 'ACCEPTED' WHEN i.declined_at IS NOT NULL THEN 'DECLINED' WHEN i.is_withdrawn THEN 'WITHDRAWN'
		WHEN (SELECT status = 'LOBBY' AND lobby_deadline > $1 FROM races WHERE id = i.race_id) AND NOT ` + isReplaced + `
		THEN 'PENDING' ELSE 'EXPIRED' END`
	isUnwanted = `(i.is_hidden OR ` + social.Blocks.Has("i.recipient_id", "i.sender_id") + `)`
)

// selectAll leaves out what a banned or deleted player sent. OFFSET 0 makes each join an index look-up.
var selectAll = `
	SELECT i.id, i.race_id, ` + status + `, i.is_rematch, i.created_at, ` + isUnwanted + `,
		` + playerColumns("sender") + `, ` + playerColumns("recipient") + `
	FROM invitations i,
		LATERAL (SELECT * FROM players WHERE id = i.sender_id AND banned_at IS NULL AND deleted_at IS NULL OFFSET 0) sender,
		LATERAL (SELECT * FROM players WHERE id = i.recipient_id OFFSET 0) recipient
	WHERE `

func playerColumns(alias string) string {
	return strings.ReplaceAll(account.PlayerColumns, "p.", alias+".")
}

// read returns the invitations that meet a condition, whose arguments start at $2.
func read(ctx context.Context, q postgres.Querier, now time.Time, condition string, args ...any) ([]Invitation, error) {
	found, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (Invitation, error) {
		i := Invitation{Sender: new(account.Player), Recipient: new(account.Player)}
		own := []any{&i.ID, &i.RaceID, &i.Status, &i.IsRematch, &i.CreatedAt, &i.isUnwanted}
		err := row.Scan(slices.Concat(own, i.Sender.Targets(), i.Recipient.Targets())...)
		return i, err
	}, selectAll+condition, append([]any{now}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read invitations: %w", err)
	}
	return found, nil
}

// shownTo copies the invitations that a viewer may see. The result is never nil.
func shownTo(viewerID uuid.UUID, all []Invitation) []Invitation {
	shown := make([]Invitation, 0, len(all))
	for _, i := range all {
		if i.ViewerID = viewerID; !i.isUnwanted || i.Recipient.ID != viewerID {
			shown = append(shown, i)
		}
	}
	return shown
}

// Pending returns an account's latest pending invitations, one for each lobby with a free seat.
func (s *Service) Pending(ctx context.Context, owner *account.Account) ([]Invitation, error) {
	all, err := s.pending.Do(ctx, owner.ID)
	latest := []Invitation{}
	for _, i := range shownTo(owner.ID, all) {
		if len(latest) < maxPending && !slices.ContainsFunc(latest, func(other Invitation) bool { return other.RaceID == i.RaceID }) {
			latest = append(latest, i)
		}
	}
	return latest, err
}

func (s *Service) readPending(ctx context.Context, playerIDs []uuid.UUID) (map[uuid.UUID][]Invitation, error) {
	found, err := read(ctx, s.db, s.clock.Now(), `i.recipient_id = any($2) AND NOT i.is_hidden AND `+status+` = 'PENDING'
		AND (SELECT `+store.HasFreeSeat("r")+` AND r.kind = any($3) FROM races r WHERE r.id = i.race_id)
		AND `+group.MayMeet("i.recipient_id", "i.sender_id")+`
		ORDER BY i.position DESC`, playerIDs, s.kinds)
	return byKey(found, func(i Invitation) uuid.UUID { return i.Recipient.ID }), err
}

// OfRace returns a race's invitations, oldest first, or nil if its viewer has no seat.
func (s *Service) OfRace(ctx context.Context, race *raceview.Race) ([]Invitation, error) {
	if !race.IsViewerSeated() {
		return nil, nil
	}
	all, err := s.ofRace.Do(ctx, race.ID)
	return shownTo(race.ViewerID, all), err
}

func (s *Service) readOfRaces(ctx context.Context, raceIDs []uuid.UUID) (map[uuid.UUID][]Invitation, error) {
	found, err := read(ctx, s.db, s.clock.Now(), `i.race_id = any($2) ORDER BY i.position`, raceIDs)
	return byKey(found, func(i Invitation) uuid.UUID { return i.RaceID }), err
}

func byKey(all []Invitation, keyOf func(Invitation) uuid.UUID) map[uuid.UUID][]Invitation {
	ofKey := map[uuid.UUID][]Invitation{}
	for _, i := range all {
		ofKey[keyOf(i)] = append(ofKey[keyOf(i)], i)
	}
	return ofKey
}

// Find returns an invitation as a player sees it, or nil if there is none or it is hidden
// from them. The caller must check that the player has anything to do with it.
func Find(ctx context.Context, q postgres.Querier, id, viewerID uuid.UUID, now time.Time) (*Invitation, error) {
	found, err := read(ctx, q, now, `i.id = $2`, id)
	return first(shownTo(viewerID, found)), err
}

// Latest returns a sender's latest invitation of a player to a race, or nil.
func Latest(ctx context.Context, q postgres.Querier, raceID, senderID, recipientID uuid.UUID, now time.Time) (*Invitation, error) {
	found, err := read(ctx, q, now, `i.race_id = $2 AND i.sender_id = $3 AND i.recipient_id = $4 ORDER BY i.position DESC`,
		raceID, senderID, recipientID)
	return first(shownTo(senderID, found)), err
}

func first(found []Invitation) *Invitation {
	if len(found) == 0 {
		return nil
	}
	return &found[0]
}

// Access is what a player's invitations to one race allow them.
type Access struct {
	// MayJoin is true if someone invited them, and has not taken that back. It stays
	// true after they have declined, or have accepted and left.
	MayJoin bool
	// IsPending is true if joining would answer an invitation that they can see.
	IsPending bool
}

// AccessTo returns what a player's invitations to a race allow them. Hidden ones allow nothing.
func AccessTo(ctx context.Context, q postgres.Querier, raceID, playerID uuid.UUID, now time.Time) (Access, error) {
	// A withdrawal also takes back what the same sender's earlier invitations allowed.
	statuses, err := postgres.LookUp(ctx, q, pgx.RowTo[Status], `
		SELECT `+status+` FROM invitations i WHERE race_id = $2 AND recipient_id = $3 AND NOT is_hidden AND NOT EXISTS (
			SELECT FROM invitations w WHERE w.is_withdrawn AND w.race_id = i.race_id
				AND w.recipient_id = i.recipient_id AND w.sender_id = i.sender_id AND w.position >= i.position OFFSET 0)`,
		now, raceID, playerID)
	if err != nil {
		return Access{}, fmt.Errorf("look for an invitation: %w", err)
	}
	return Access{MayJoin: len(statuses) > 0, IsPending: slices.Contains(statuses, Pending)}, nil
}
