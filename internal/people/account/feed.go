package account

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	changesInterval = 200 * time.Millisecond
	changesTimeout  = 5 * time.Second
	// compareInterval is how often all watched versions are compared. That finds a change
	// which the frequent reads missed, such as one by a transaction longer than changeLifetime.
	compareInterval = time.Minute
	// minGap spaces out an account's updates, so that others cannot flood a player with them.
	minGap = 250 * time.Millisecond
)

// Feed sends each player their account whenever its version rises.
//
// Nearly every socket watches an account, and nearly all of them are idle. Other feeds
// compare each watched version once a second. This one reads the table of recent changes
// five times a second, at a cost that does not grow with the number of subscribers, and
// compares versions only once a minute.
type Feed struct {
	db     *postgres.DB
	logger *slog.Logger
	feed   *live.Feed[uuid.UUID, *Account]
	firsts *postgres.Batcher[uuid.UUID, *Account]
}

// NewFeed returns a feed. Its subscribers hear of changes only while Run runs.
func NewFeed(db *postgres.DB, hub *live.Hub, logger *slog.Logger) *Feed {
	s := &Feed{db: db, logger: logger}
	read := func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Account, error) {
		return Accounts(ctx, db, ids)
	}
	s.firsts = postgres.NewKeyedBatcher(read)
	s.feed = live.NewFeed(hub, live.Source[uuid.UUID, *Account]{
		Name:         "account",
		Read:         read,
		First:        s.readFirst,
		Version:      func(a *Account) int { return a.KnownVersion },
		Versions:     s.readVersions,
		IsOnlyPolled: true,
		PollEvery:    compareInterval,
		Gap:          func(*Account, int) time.Duration { return minGap },
	})
	return s
}

// Watch sends the caller's account, now and after each change.
func (s *Feed) Watch(ctx context.Context) (<-chan *Account, error) {
	caller, err := Caller(ctx)
	if err != nil {
		return nil, err
	}
	accounts, err := live.Watch(ctx, s.feed, caller.PlayerID, func(a *Account) *Account { return a })
	if errors.Is(err, live.ErrNoTopic) {
		return nil, fault.SessionEnded()
	}
	return accounts, err
}

// readFirst reads accounts for new subscribers. It batches the queries, because many reconnect at once.
func (s *Feed) readFirst(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Account, error) {
	found := map[uuid.UUID]*Account{}
	for _, id := range ids {
		a, err := s.firsts.Do(ctx, id)
		if err != nil {
			return nil, err
		}
		if a != nil && !a.Player.IsDeleted {
			found[id] = a
		}
	}
	return found, nil
}

func (s *Feed) readVersions(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int, error) {
	found, err := Accounts(ctx, s.db, ids)
	versions := make(map[uuid.UUID]int, len(found))
	for id, a := range found {
		versions[id] = a.KnownVersion
	}
	return versions, err
}

// Run reads the changes of accounts until ctx ends.
func (s *Feed) Run(ctx context.Context) {
	var seen *string
	var seenAt time.Time
	for clock.Sleep(ctx, clock.UntilBeat(time.Now(), changesInterval)) {
		if !s.feed.IsWatched() {
			continue
		}
		began := time.Now()
		news, err := s.changedSince(ctx, seen)
		if err != nil {
			s.logger.Debug("changes of accounts not read", "error", err)
			// After an outage the database may be another server, with other transaction ids.
			seen = nil
			continue
		}
		if seen == nil || time.Since(seenAt) > changeLifetime/2 {
			s.feed.Resync()
		}
		for _, id := range news.PlayerIDs {
			s.feed.Invalidate(id)
		}
		seen, seenAt = &news.Snapshot, began
	}
}

type changes struct {
	Snapshot  string
	PlayerIDs []uuid.UUID
}

// changedSince returns the current snapshot of the database, and the accounts changed by
// transactions that an earlier one did not include. Times and sequences could not say
// which those are, because transactions commit out of order.
func (s *Feed) changedSince(ctx context.Context, earlier *string) (changes, error) {
	ctx, cancel := context.WithTimeout(ctx, changesTimeout)
	defer cancel()
	found, err := postgres.LookUp(ctx, s.db, pgx.RowToStructByPos[changes], `
		SELECT pg_current_snapshot()::text, ARRAY(
			SELECT player_id FROM account_changes WHERE transaction_id >= pg_snapshot_xmax($1::text::pg_snapshot)
			UNION
			SELECT player_id FROM account_changes
			WHERE transaction_id = any(ARRAY(SELECT pg_snapshot_xip($1::text::pg_snapshot))))`, earlier)
	if err != nil {
		return changes{}, err
	}
	return found[0], nil
}
