package play

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	sweepInterval = 100 * time.Millisecond
	// lookAhead is how far ahead a sweeper lists work, and so how long it may go without asking the
	// database. Work can be this late only if another node sets it at shorter notice and then dies.
	lookAhead    = time.Second
	sweepTimeout = 30 * time.Second
	// sweepSize is how much work a sweeper lists, and has under way, at once.
	sweepSize = 256
	// failurePause is how long work that failed is left out, so that unreadable rows cannot fill every
	// list.
	failurePause = 10 * time.Second
	// lockedPause is how long work is left out that is this late and still cannot be stored, as when
	// its player's row is locked.
	lockedPause = time.Second
)

// sweeper does one kind of timed work. Each piece runs in a goroutine of its own, so a slow one delays
// no other.
type sweeper struct {
	name   string
	db     *postgres.DB
	clock  *clock.Clock
	logger *slog.Logger
	// list returns the work that is due by a time, soonest first, except for some ids.
	list func(ctx context.Context, by time.Time, except []uuid.UUID) ([]store.Due, error)
	// take does one piece of work, and reports whether that changed anything.
	take func(ctx context.Context, due store.Due) (bool, error)

	complaints rate.Sometimes
	// freed wakes the sweeper once no work is under way.
	freed chan struct{}

	mu sync.Mutex
	// next is when the soonest known work is due, or zero if none is known.
	next     time.Time
	listedAt time.Time
	underWay map[uuid.UUID]bool
	// pausedUntil is in real time.
	pausedUntil map[uuid.UUID]time.Time
}

// expect tells the sweeper that some work is due at a time. It ignores a zero time.
func (s *sweeper) expect(at time.Time) {
	if at.IsZero() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next.IsZero() || at.Before(s.next) {
		s.next = at
	}
}

func (s *sweeper) run(ctx context.Context) {
	s.complaints.Interval, s.freed = 30*time.Second, make(chan struct{}, 1)
	s.underWay, s.pausedUntil = map[uuid.UUID]bool{}, map[uuid.UUID]time.Time{}
	var workers sync.WaitGroup
	defer workers.Wait()
	for {
		if except, isTime := s.beginPass(); isTime {
			s.pass(ctx, except, &workers)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(clock.UntilBeat(time.Now(), sweepInterval)):
		case <-s.freed:
		}
	}
}

// beginPass reports whether it is time to list work, and which ids to leave out.
func (s *sweeper) beginPass() (except []uuid.UUID, isTime bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isDue := !s.next.IsZero() && !s.next.After(s.clock.Now())
	if (!isDue && clock.UntilBeat(s.listedAt, lookAhead) > 0) || len(s.underWay) >= sweepSize {
		return nil, false
	}
	s.next, s.listedAt = time.Time{}, time.Now()
	maps.DeleteFunc(s.pausedUntil, func(_ uuid.UUID, until time.Time) bool { return time.Now().After(until) })
	except = slices.AppendSeq([]uuid.UUID{}, maps.Keys(s.underWay))
	return slices.AppendSeq(except, maps.Keys(s.pausedUntil)), true
}

func (s *sweeper) pass(ctx context.Context, except []uuid.UUID, workers *sync.WaitGroup) {
	endTurn := s.db.TurnToPoll()
	now := s.clock.Now()
	listed, err := s.list(ctx, now.Add(lookAhead), except)
	endTurn()
	if err != nil {
		s.expect(now)
		s.complain(ctx, err)
	}
	for _, due := range listed {
		if due.At.After(now) {
			s.expect(due.At)
			return
		}
		s.mu.Lock()
		s.underWay[due.ID] = true
		s.mu.Unlock()
		workers.Go(func() { s.work(ctx, due) })
	}
}

func (s *sweeper) work(ctx context.Context, due store.Due) {
	bounded, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	isChanged, err := safely(func() (bool, error) { return s.take(postgres.TryingOnce(bounded), due) })
	if postgres.IsLocked(err) {
		err = nil // A later pass tries again.
	}
	s.complain(ctx, err)
	s.expect(due.At) // It may still be due, or more may wait behind it.

	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.underWay, due.ID)
	var pause time.Duration
	switch {
	case isChanged || postgres.Unreachable(err):
	case err != nil:
		pause = failurePause
	case s.clock.Now().Sub(due.At) > lockedPause:
		pause = lockedPause
	}
	if pause > 0 {
		s.pausedUntil[due.ID] = time.Now().Add(pause)
	}
	if (isChanged || pause > 0) && len(s.underWay) == 0 {
		select {
		case s.freed <- struct{}{}:
		default:
		}
	}
}

// safely turns a panic into an error. Every node sweeps the same rows, so one bad row could otherwise
// crash them all.
func safely(work func() (bool, error)) (isChanged bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Recovered(cause)
		}
	}()
	return work()
}

func (s *sweeper) complain(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.complaints.Do(func() { s.logger.Warn("sweep failed", "sweep", s.name, "error", err) })
	}
}
