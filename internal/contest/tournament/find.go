package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// mostOpen is the longest list of open tournaments.
const mostOpen = 20

var errNoTournament = fault.NoSuchTournament().At("tournamentId")

// Tournament returns the one with an id, or nil if there is none that the caller may see.
func (s *Service) Tournament(ctx context.Context, id uuid.UUID) (*Tournament, error) {
	began := time.Now()
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.current(ctx, id)
	if t == nil {
		return nil, err
	}
	if t.GroupID != nil {
		if isMember, err := s.members.Do(ctx, group.Key{GroupID: *t.GroupID, PlayerID: viewer}); !isMember {
			return nil, err
		}
	}
	if viewer != uuid.Nil {
		s.presence.CalledIn(viewer, id, began)
	}
	return t, nil
}

// find is Tournament for a call that needs one.
func (s *Service) find(ctx context.Context, id uuid.UUID) (*Tournament, error) {
	t, err := s.Tournament(ctx, id)
	if t == nil {
		return nil, cmp.Or[error](err, errNoTournament)
	}
	return t, nil
}

// isVisibleTo returns the SQL condition that a player may see the tournament t.
func isVisibleTo(playerID string) string {
	return `(t.group_id IS NULL OR ` + group.Has("t.group_id", playerID) + `)`
}

// areMembers lets a group's crowd share a query.
func (s *Service) areMembers(ctx context.Context, keys []group.Key) ([]bool, error) {
	names, err := group.Names(ctx, s.db, keys)
	found := make([]bool, len(keys))
	for i, key := range keys {
		_, found[i] = names[key]
	}
	return found, err
}

// visible returns those among ids that the caller may see. They may be up to a second behind the clock.
func (s *Service) visible(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Tournament, error) {
	viewer, err := account.Viewer(ctx)
	if len(ids) == 0 || err != nil {
		return nil, err
	}
	return s.readWhere(ctx, s.db, ids, isVisibleTo("$3"), viewer)
}

// ByChallenge returns the tournament that dealt each challenge, or nil where the caller may not see it.
func (s *Service) ByChallenge(ctx context.Context, challengeIDs []uuid.UUID) (map[uuid.UUID]*Tournament, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	dealers, err := s.dealers.Do(ctx, challengeIDs)
	if err != nil {
		return nil, err
	}
	var keys []group.Key
	for _, challengeID := range challengeIDs {
		if t := dealers[challengeID]; t != nil && t.GroupID != nil {
			keys = append(keys, group.Key{GroupID: *t.GroupID, PlayerID: viewer})
		}
	}
	var names map[group.Key]string
	if len(keys) > 0 {
		names, err = group.Names(ctx, s.db, keys)
	}
	found := make(map[uuid.UUID]*Tournament, len(challengeIDs))
	for _, challengeID := range challengeIDs {
		t := dealers[challengeID]
		if t != nil && t.GroupID != nil {
			if _, isMember := names[group.Key{GroupID: *t.GroupID, PlayerID: viewer}]; !isMember {
				t = nil
			}
		}
		found[challengeID] = t
	}
	return found, err
}

// readDealers lets a crowd whose games link to one tournament share a reading of it. Every caller gets the
// same map, from challenges to the tournaments that dealt them. It checks no caller.
func (s *Service) readDealers(ctx context.Context, challengeIDs [][]uuid.UUID) ([]map[uuid.UUID]*Tournament, error) {
	type dealt struct{ ChallengeID, TournamentID uuid.UUID }
	rows, err := postgres.LookUp(ctx, s.db, pgx.RowToStructByPos[dealt],
		`SELECT challenge_id, tournament_id FROM tournament_challenges WHERE challenge_id = any($1)`, slices.Concat(challengeIDs...))
	if err != nil {
		return nil, fmt.Errorf("look for rounds: %w", err)
	}
	ids := make([]uuid.UUID, len(rows))
	for i, row := range rows {
		ids[i] = row.TournamentID
	}
	tournaments, err := s.read(ctx, s.db, ids...)
	dealers := make(map[uuid.UUID]*Tournament, len(rows))
	for _, row := range rows {
		dealers[row.ChallengeID] = tournaments[row.TournamentID]
	}
	return slices.Repeat([]map[uuid.UUID]*Tournament{dealers}, len(challengeIDs)), err
}

// OfAccount pages through the tournaments that an account hosts or has joined, newest first.
func (s *Service) OfAccount(ctx context.Context, owner *account.Account, first int, after *string) (*page.Page[*Tournament], error) {
	return s.list(ctx, `
		(SELECT id FROM tournaments WHERE host_id = $1 AND group_id IS NULL AND id < $2 ORDER BY id DESC LIMIT $3)
		UNION (SELECT tournament_id FROM entrants WHERE player_id = $1 AND state = 'IN' AND tournament_id < $2 ORDER BY 1 DESC LIMIT $3)
		UNION SELECT led.id FROM memberships m, LATERAL (
			SELECT id FROM tournaments WHERE group_id = m.group_id AND id < $2 ORDER BY id DESC LIMIT $3) led
		WHERE m.player_id = $1 AND m.is_leader`, owner.ID, first, after)
}

// OpenTo returns the newest unfinished tournaments of an account's groups, but for those that it was removed from.
func (s *Service) OpenTo(ctx context.Context, owner *account.Account) (open []Tournament, err error) {
	listed, err := s.list(ctx, `
		SELECT open.id FROM memberships m, LATERAL (
			SELECT id FROM tournaments WHERE group_id = m.group_id AND due_at IS NOT NULL AND id < $2 ORDER BY id DESC LIMIT $3) open
		WHERE m.player_id = $1 AND (SELECT state FROM entrants WHERE tournament_id = open.id AND player_id = $1) IS DISTINCT FROM 'REMOVED'`, owner.ID, mostOpen, nil)
	if err != nil {
		return nil, err
	}
	for _, t := range listed.Nodes {
		open = append(open, *t)
	}
	return open, nil
}

// OfGroup pages through a group's tournaments, newest first.
func (s *Service) OfGroup(ctx context.Context, groupID uuid.UUID, first int, after *string) (*page.Page[*Tournament], error) {
	return s.list(ctx, `SELECT id FROM tournaments WHERE group_id = $1 AND id < $2`, groupID, first, after)
}

// list takes a query for the ids of the owner $1 that are below $2. It needs the highest $3 of them.
func (s *Service) list(ctx context.Context, query string, ownerID uuid.UUID, first int, after *string) (*page.Page[*Tournament], error) {
	request, err := page.Tournaments.Parse(first, after)
	if err != nil {
		return nil, err
	}
	below := cmp.Or(request.After, &page.Key{ID: uuid.Max}).ID
	ids, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], query+` ORDER BY 1 DESC LIMIT $3`, ownerID, below, request.Limit())
	if err != nil {
		return nil, fmt.Errorf("list tournaments: %w", err)
	}
	listed := page.Of(request, ids, func(id uuid.UUID) page.Key { return page.Key{ID: id} })
	found, err := s.visible(ctx, listed.Nodes)
	return page.Convert(listed, func(id uuid.UUID) (*Tournament, bool) { return found[id], found[id] != nil }), err
}
