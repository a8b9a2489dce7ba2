package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	// lookAhead is the chore's interval. Each run waits for what falls due before the next.
	lookAhead = time.Second
	// parallelSteps is how many tournaments the chore advances at once. Each takes a connection.
	parallelSteps  = 2
	advanceTimeout = 10 * time.Second
	// stragglerWait is how long a round waits for a game that cannot be ended, as when its player's
	// row is locked. The round is scored again once that game has ended.
	stragglerWait = 3 * time.Second
)

// Chores returns the work that a server must repeat. Any node may do it, so no tournament depends on one.
func (s *Service) Chores() []chore.Chore {
	return []chore.Chore{{Name: "open and close rounds", Every: lookAhead, IsShared: true, Do: s.Sweep,
		IsNeeded: func(ctx context.Context) (bool, error) {
			due, err := s.listDue(ctx)
			return len(due) > 0, err
		},
	}}
}

type dueStep struct {
	ID uuid.UUID
	At time.Time
}

func (s *Service) listDue(ctx context.Context) ([]dueStep, error) {
	now := s.clock.Now()
	due, err := postgres.LookUp(ctx, s.db, pgx.RowToStructByPos[dueStep], `
		SELECT id, $1::timestamptz FROM tournaments t
		WHERE (status = 'ROUND' OR needs_scoring) AND kinds <@ $3::text[] AND (needs_scoring OR `+isDone("$1")+`)
		UNION ALL SELECT id, due_at FROM tournaments WHERE due_at <= $2 AND kinds <@ $3::text[]
		ORDER BY 2`, now, now.Add(lookAhead), s.kinds.Names())
	if err != nil {
		return nil, fmt.Errorf("list due tournaments: %w", err)
	}
	return due, nil
}

// Sweep advances the tournaments that need it now or within a second, each at its time.
func (s *Service) Sweep(ctx context.Context) error {
	began, beganOnClock := time.Now(), s.clock.Now()
	due, err := s.listDue(ctx)
	if err != nil {
		return err
	}
	var steps errgroup.Group
	steps.SetLimit(parallelSteps)
	for _, step := range due {
		// The clock counts whole milliseconds, so one more makes sure that the time has come.
		if step.At.After(s.clock.Now()) && !clock.Sleep(ctx, step.At.Sub(beganOnClock)-time.Since(began)+time.Millisecond) {
			break
		}
		steps.Go(func() error { return s.catchUp(ctx, step.ID) })
	}
	return steps.Wait()
}

// current reads a tournament, and first stores any step that is due on it. It checks no caller.
func (s *Service) current(ctx context.Context, id uuid.UUID) (*Tournament, error) {
	t, err := s.reads.Do(ctx, id)
	// A pass that was under way may have been nearly over, so there is a second.
	for passes := 0; passes < 2 && t != nil && t.isDue(s.clock.Now()); passes++ {
		// Others may wait for this pass, so it goes on if its caller gives up.
		if err := s.catchUp(context.WithoutCancel(ctx), id); err != nil {
			return nil, err
		}
		t, err = s.reads.Do(ctx, id)
	}
	return t, err
}

func (s *Service) catchUp(ctx context.Context, id uuid.UUID) error {
	_, err, _ := s.catchingUp.Do(id.String(), func() (any, error) {
		ctx, cancel := context.WithTimeout(ctx, advanceTimeout)
		defer cancel()
		return nil, s.advance(ctx, id)
	})
	return err
}

// advance takes every step that is due. Each is a transaction, so another node can go on from any of them.
func (s *Service) advance(ctx context.Context, id uuid.UUID) error {
	for isDue := true; isDue; {
		t, err := s.reads.Do(ctx, id)
		if t == nil {
			return err
		}
		// This comes before the lock, since it may be a thousand games' worth of work.
		if r := t.firstRound((*Round).isOpen); r != nil && t.isDue(s.clock.Now()) {
			if err := s.challenges.ExpireAll(ctx, *r.ChallengeID); err != nil {
				return err
			}
		}
		isDue = false
		if err := s.change(ctx, id, func(tx pgx.Tx, t *Tournament) (bool, error) {
			hasStepped, err := s.step(ctx, tx, t, s.clock.Now())
			isDue = hasStepped && t.isDue(s.clock.Now())
			return hasStepped || t.needsScoring, err
		}); err != nil {
			return fmt.Errorf("advance tournament %s: %w", id, err)
		}
	}
	return nil
}

// step takes the next step of a locked tournament, and reports whether there was one to take.
func (s *Service) step(ctx context.Context, tx pgx.Tx, t *Tournament, now time.Time) (bool, error) {
	opened, planned := t.firstRound((*Round).isOpen), t.firstRound((*Round).isPlanned)
	switch isDue := t.isDue(now); {
	case opened != nil && isDue:
		return closeRound(ctx, tx, t, opened, now)
	case opened != nil:
		if isOver, err := postgres.Holds(ctx, tx, `(SELECT `+isDone("$2")+` FROM tournaments t WHERE id = $1)`, t.ID, now); !isOver {
			return false, err
		}
		return true, s.cutShort(ctx, tx, t, opened)
	case !isDue:
		return false, nil
	case planned != nil:
		return true, s.openPlanned(ctx, tx, t, planned, now)
	default:
		t.end()
		return true, nil
	}
}

// openPlanned opens a round at its planned time, or later if an outage has cut into its countdown.
func (s *Service) openPlanned(ctx context.Context, tx pgx.Tx, t *Tournament, r *Round, now time.Time) error {
	outages, err := store.OutagesSince(ctx, tx, *t.dueAt)
	if err != nil {
		return err
	}
	at := *r.plannedAt
	if match.Downtime(outages, r.Kind, *t.dueAt, now) > 0 {
		at = now.Add(countdown)
	}
	d, err := s.deal(r)
	if err != nil {
		t.waitForHost(now)
		return nil //nolint:nilerr // The game's failure has been logged, and the round would otherwise stay due for ever.
	}
	return open(ctx, tx, t, r, d, at)
}

// closeRound closes a round whose time is up, once its games have ended.
func closeRound(ctx context.Context, tx pgx.Tx, t *Tournament, r *Round, now time.Time) (bool, error) {
	if now.Sub(*r.closesAt) < stragglerWait {
		if isInPlay, err := postgres.Holds(ctx, tx, challenge.IsInPlay("$1"), r.ChallengeID); isInPlay || err != nil {
			return false, err
		}
	}
	outages, err := store.OutagesSince(ctx, tx, *r.opensAt)
	if err != nil {
		return false, err
	}
	lost := match.Downtime(outages, r.Kind, *r.opensAt, *r.closesAt)
	isSpoiled := r.lostTooMuch(lost)
	// Without an outage, an interruption is a failure of one game's rules, which costs only its player.
	if lost > 0 && !isSpoiled {
		isSpoiled, err = postgres.Holds(ctx, tx, `EXISTS (
			SELECT FROM entrants e WHERE tournament_id = $1 AND state = 'IN' AND `+challenge.WasInterrupted("e.player_id", "$2")+`)`, t.ID, r.ChallengeID)
	}
	t.close(r, isSpoiled, now)
	return true, err
}
