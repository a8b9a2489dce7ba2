package challenge

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/page"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Link is the schema's Challenge: one that a player created, and that anyone who has its id, or else its
// group, may attempt. All of its watchers on a node share one value.
type Link struct {
	*Challenge
	Version     int
	ResultCount int

	service *Service
	// title is nil while the creator is banned.
	title        *string
	isOfManaged  bool
	attemptCount int
	newResults   int
	latestGameID *uuid.UUID
	eventID      live.EventID

	// pages keeps the pages that have been read, so that watchers share one read of each.
	mu    *sync.Mutex
	pages map[pageKey]*AttemptPage
}

// IsNode marks a link as the schema's Node.
func (*Link) IsNode() {}

// waitingChanges joins a row c of challenges to the sums of its changes that are not yet folded.
const waitingChanges = `LATERAL (SELECT ` + summedChanges + ` FROM attempt_changes WHERE challenge_id = c.id) waiting`

// Links returns the links among ids that the caller may see.
func (s *Service) Links(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Link, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return s.readLinks(ctx, ids, isLink+` AND `+isVisibleTo("$3"), viewer)
}

// isLink is the SQL condition that a row c of challenges is a link.
const isLink = `c.origin = 'CHALLENGE'`

// readLinks reads the challenges among ids that meet an SQL condition on their row c. Its arguments begin at $3.
func (s *Service) readLinks(ctx context.Context, ids []uuid.UUID, condition string, args ...any) (map[uuid.UUID]*Link, error) {
	rows, err := postgres.LookUp(ctx, s.db, func(row pgx.CollectableRow) (_ *Link, err error) {
		l := &Link{service: s, eventID: live.NewEventID(), mu: new(sync.Mutex), pages: map[pageKey]*AttemptPage{}}
		l.Challenge, err = s.Scan(row, &l.Version, &l.title, &l.isOfManaged, &l.newResults, &l.latestGameID, &l.attemptCount, &l.ResultCount)
		if l.IsClosed {
			l.Version++
		}
		return l, err
	}, `
		SELECT `+Columns+`, c.version + waiting.changes, (SELECT c.title FROM players WHERE id = c.creator_id AND banned_at IS NULL),
			c.is_of_managed, c.new_results + waiting.results, coalesce(waiting.latest, c.latest_game_id), counted.*
		FROM challenges c, `+waitingChanges+`, LATERAL (
			SELECT coalesce(sum(attempts), 0), coalesce(sum(attempts) FILTER (WHERE merit > `+inPlay+`), 0)
			FROM `+Counts+` counts WHERE challenge_id = c.id) counted
		WHERE c.id = any($1) AND (`+condition+`) IS TRUE AND c.kind = any($2)`, append([]any{ids, s.kinds.Names()}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read challenges: %w", err)
	}
	links := make(map[uuid.UUID]*Link, len(rows))
	for _, l := range rows {
		links[l.ID] = l
	}
	return links, nil
}

// Link returns the link with an id, or nil.
func (s *Service) Link(ctx context.Context, id uuid.UUID) (*Link, error) {
	links, err := s.Links(ctx, []uuid.UUID{id})
	return links[id], err
}

// findLink reads a link without its counts, and refuses an id that names none that the caller may see.
func (s *Service) findLink(ctx context.Context, q postgres.Querier, id uuid.UUID) (*Challenge, error) {
	viewer, err := account.Viewer(ctx)
	if err != nil {
		return nil, err
	}
	found, err := postgres.LookUp(ctx, q, func(row pgx.CollectableRow) (*Challenge, error) { return s.Scan(row) },
		`SELECT `+Columns+` FROM challenges c WHERE id = $1 AND kind = any($2) AND (`+isLink+` AND `+isVisibleTo("$3")+`) IS TRUE`,
		id, s.kinds.Names(), viewer)
	if len(found) > 0 {
		return found[0], nil
	}
	return nil, cmp.Or[error](err, fault.NoSuchChallenge().At("challengeId"))
}

// Start returns the caller's attempt at a link. See Begin.
func (s *Service) Start(ctx context.Context, id uuid.UUID, allowance *play.Allowance) (game.View, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	c, err := s.findLink(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	return s.Begin(ctx, c, caller.PlayerID, allowance, func(tx pgx.Tx, _ *match.Game) error {
		if c.isHomework() {
			return admitToHomework(ctx, tx, c, caller.PlayerID)
		}
		isBlocked, err := postgres.Holds(ctx, tx, social.Blocks.Has("$1", "$2"), c.CreatorID, caller.PlayerID)
		if isBlocked {
			return fault.CannotAttempt()
		}
		if err != nil {
			return err
		}
		return checkAcquainted(ctx, tx, c, caller.PlayerID)
	})
}

// These select up to $3 ids of the links of the player $1, below the id $2.
var (
	createdLinks = `(SELECT id FROM challenges c
		WHERE creator_id = $1 AND origin = 'CHALLENGE' AND id < $2 AND ` + isVisibleTo("$1") + ` ORDER BY id DESC LIMIT $3)`
	playedLinks = `(SELECT challenge_id FROM attempts
		WHERE player_id = $1 AND origin = 'CHALLENGE' AND challenge_id < $2
			AND (SELECT ` + isVisibleTo("$1") + ` FROM challenges c WHERE id = challenge_id)
		ORDER BY challenge_id DESC LIMIT $3)`

	// A creator who no longer leads the group could not mark the results as seen.
	linksWithNews = `(SELECT id FROM challenges c
		WHERE creator_id = $1 AND new_results > 0 AND id < $2 AND (group_id IS NULL OR ` + group.Leads("c.group_id", "$1") + `)
		ORDER BY id DESC LIMIT $3)`
	// $4 is the time. Unfinished homework is in the list of what is due.
	unfinishedLinks = `(SELECT challenge_id FROM attempts
		WHERE player_id = $1 AND origin = 'CHALLENGE' AND merit IS NULL AND challenge_id < $2
			AND (SELECT closes_at > $4 AND group_id IS NULL FROM challenges WHERE id = challenge_id)
		ORDER BY challenge_id DESC LIMIT $3)`
)

// LinksOf pages through the links that an account created or attempted, newest first. With isWaiting, it
// takes only those with new results, and those in which the account has a game to finish.
func (s *Service) LinksOf(ctx context.Context, owner *account.Account, isWaiting bool, first int, after *string) (*page.Page[*Link], error) {
	if isWaiting {
		return s.pageOfLinks(ctx, first, after, linksWithNews+` UNION `+unfinishedLinks, owner.ID, s.clock.Now())
	}
	return s.pageOfLinks(ctx, first, after, createdLinks+` UNION `+playedLinks, owner.ID)
}

// pageOfLinks pages through the ids that a query selects, newest first. The query takes whose they are as $1, the id
// to stay below as $2, a limit as $3, and then any further arguments.
func (s *Service) pageOfLinks(ctx context.Context, first int, after *string, query string, ownerID uuid.UUID, further ...any) (*page.Page[*Link], error) {
	request, err := page.Challenges.Parse(first, after)
	if err != nil {
		return nil, err
	}
	args := append([]any{ownerID, cmp.Or(request.After, &page.Key{ID: uuid.Max}).ID, request.Limit()}, further...)
	ids, err := postgres.LookUp(ctx, s.db, pgx.RowTo[uuid.UUID], query+` ORDER BY 1 DESC LIMIT $3`, args...)
	if err != nil {
		return nil, fmt.Errorf("list challenges: %w", err)
	}
	listed := page.Of(request, ids, func(id uuid.UUID) page.Key { return page.Key{ID: id} })
	links, err := s.Links(ctx, listed.Nodes)
	return page.Convert(listed, func(id uuid.UUID) (*Link, bool) { return links[id], links[id] != nil }), err
}
