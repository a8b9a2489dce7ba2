// Package chore runs the periodic work of every feature.
package chore

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/mastermind/mastermind/internal/platform/clock"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// Table records when each shared chore last started, on any node.
const Table = "chores"

const (
	// startGap staggers the chores. If they ran together they would take the whole pool, at the
	// start and whenever the rare ones' intervals coincide.
	startGap = 35 * time.Millisecond
	// rare is the shortest interval that keeps its stagger. More frequent chores run on the beat.
	rare = time.Minute
)

// Chore is work that a node repeats for as long as it serves.
type Chore struct {
	// Name completes the warning "cannot ...". It is also the key by which nodes
	// share the chore, so no two chores may have the same.
	Name string
	// Every is the interval. It is in real time, whatever a test's clock shows.
	Every time.Duration
	// IsShared makes one node run the chore in each interval, for the whole cluster.
	// It is not a lock: a slow run, or one on a node that froze and woke, may overlap
	// the next.
	IsShared bool
	// IsNeeded may be nil. It is a cheap read that says whether there is work to do.
	// Claiming a shared run is a write, and an idle site should not make one each second.
	IsNeeded func(context.Context) (bool, error)
	Do       func(context.Context) error
}

// Runner is one node's runner of chores.
type Runner struct {
	DB     *postgres.DB
	Logger *slog.Logger
	Chores []Chore
	// PollInterval, if set, replaces the interval of the chores that look for work each second.
	PollInterval time.Duration
}

// Run starts the chores, the most frequent first, and repeats each at its interval
// until ctx ends. No chore waits for another's work.
func (r Runner) Run(ctx context.Context) {
	var group sync.WaitGroup
	byInterval := func(a, b Chore) int { return cmp.Compare(a.Every, b.Every) }
	for _, c := range slices.SortedStableFunc(slices.Values(r.Chores), byInterval) {
		if c.IsNeeded != nil && c.Every == time.Second {
			c.Every = cmp.Or(r.PollInterval, c.Every)
		}
		group.Go(func() { r.repeat(ctx, c) })
		if !clock.Sleep(ctx, startGap) {
			break
		}
	}
	group.Wait()
}

// repeat runs a chore at its interval. It warns of the first failure in a row only.
func (r Runner) repeat(ctx context.Context, c Chore) {
	for wasFailing := false; ; {
		began := time.Now()
		err := r.try(ctx, c)
		if ctx.Err() != nil {
			return
		}
		if err != nil && !wasFailing {
			r.Logger.Warn("cannot "+c.Name, "error", err)
		}
		wasFailing = err != nil
		rest := c.Every - time.Since(began)
		if c.Every < rare {
			rest = clock.UntilBeat(began, c.Every)
		}
		if !clock.Sleep(ctx, rest) {
			return
		}
	}
}

func (r Runner) try(ctx context.Context, c Chore) (err error) {
	defer func() {
		// The value could hold a secret or a player's text, so only the stack is reported.
		if value := recover(); value != nil {
			err = fmt.Errorf("panic\n%s", fault.Recovered(value).Stack)
		}
	}()
	endTurn := r.DB.TurnToPoll()
	defer endTurn()
	if c.IsNeeded != nil {
		isNeeded, err := c.IsNeeded(ctx)
		if endTurn(); err != nil || !isNeeded {
			return err
		}
	}
	if c.IsShared {
		if isMine, err := r.claim(ctx, c); err != nil || !isMine {
			return err
		}
	}
	return c.Do(ctx)
}

// claim reports whether this node is the first to ask in this interval. It is a
// single statement that keeps no lock, so it works through a pooler, and a
// node that dies or freezes costs the cluster only the run that it had claimed.
func (r Runner) claim(ctx context.Context, c Chore) (bool, error) {
	// A little under the interval, or a tick that came early would miss its run.
	rest := c.Every * 9 / 10
	// A start far in the future means that the database's clock was set back.
	tag, err := r.DB.Exec(ctx, `
		INSERT INTO chores AS c (name, started_at) VALUES ($1, now())
		ON CONFLICT (name) DO UPDATE SET started_at = now()
		WHERE c.started_at NOT BETWEEN now() - $2::interval AND now() + $2::interval`, c.Name, rest)
	if err != nil {
		return false, fmt.Errorf("claim the chore: %w", err)
	}
	return tag.RowsAffected() > 0, nil
}
