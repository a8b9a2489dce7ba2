package identity

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/playername"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// ownSite is the issuer of external ids, which are the operator's ids for their own site's users.
	ownSite = ""
	// maxExternalID is a length in characters.
	maxExternalID = 255
)

// parseExternalID neither trims nor folds, since two ids that differ at all may be two people.
func parseExternalID(id string) (identity, error) {
	const label = "An external id"
	switch length := utf8.RuneCountInString(id); {
	case length == 0:
		return identity{}, fault.TextBlank(label).At("externalId")
	case length > maxExternalID:
		return identity{}, fault.TextTooLong(label, maxExternalID, length).At("externalId")
	}
	return identity{ownSite, id}, nil
}

// SignInExternal gives the operator's server a session for one of its users. It needs no
// sign-up code, because the operator vouches for them.
func (s *Service) SignInExternal(ctx context.Context, externalID string, displayName *string) (*account.Session, error) {
	if err := account.RequireServerKey(ctx); err != nil {
		return nil, err
	}
	who, err := parseExternalID(externalID)
	if err != nil {
		return nil, err
	}
	name, err := playername.ParseOutsideName(displayName)
	if err != nil {
		return nil, err
	}
	return s.signIn(ctx, who, name, func() error { return nil })
}

// ServerAccess is the schema's type of the same name. Only a call with the server key gets one,
// so its fields need no check of their own.
type ServerAccess struct{ service *Service }

// ServerAccess returns nil unless the call carries the server key. A bad token is an error.
func (s *Service) ServerAccess(ctx context.Context) (*ServerAccess, error) {
	if _, err := account.Viewer(ctx); !account.HasServerKey(ctx) {
		return nil, err
	}
	return &ServerAccess{s}, nil
}

// PlayerByExternalID returns the player with an external id, or nil.
func (a *ServerAccess) PlayerByExternalID(ctx context.Context, externalID string) (*account.Player, error) {
	who, err := parseExternalID(externalID)
	if err != nil {
		return nil, err
	}
	id, err := who.owner(ctx, a.service.db)
	if err != nil || id == uuid.Nil {
		return nil, err
	}
	return a.service.accounts.Player(ctx, id)
}

// ExternalIDs returns the external ids of those players who have one. No player may be shown them.
// A player's id can still be read in the transaction that deletes them, and is erased after it.
func ExternalIDs(ctx context.Context, q postgres.Querier, playerIDs []uuid.UUID) (map[uuid.UUID]string, error) {
	rows, _ := q.Query(ctx, `SELECT player_id, subject FROM identities WHERE player_id = any($1) AND issuer = $2`, playerIDs, ownSite)
	found := map[uuid.UUID]string{}
	var playerID uuid.UUID
	var externalID string
	if _, err := pgx.ForEachRow(rows, []any{&playerID, &externalID}, func() error { found[playerID] = externalID; return nil }); err != nil {
		return nil, fmt.Errorf("read external ids: %w", err)
	}
	return found, nil
}
