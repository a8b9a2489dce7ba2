package account

import (
	"context"
	"fmt"
	"time"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/postgres"
)

// bucket allows a burst of wrong passwords, then one for each interval. Its row
// holds the time at which it will have drained.
type bucket struct {
	key      []byte
	burst    int
	interval time.Duration
}

// throttle limits the guesses at one account's password, across all nodes.
//
// One address runs dry long before the account does, so a stranger locks out
// only those who share their address. It takes ten addresses to keep the account
// dry, and it recovers seconds after they stop.
type throttle struct{ address, account bucket }

func (s *Service) throttleFor(ctx context.Context, usernameKey string) throttle {
	// Hashed, because people type passwords into the wrong box.
	return throttle{
		address: bucket{mac(s.keys.throttle, []byte(usernameKey+" "+addressOf(ctx))), 10, time.Minute},
		account: bucket{mac(s.keys.throttle, []byte(usernameKey)), 50, 6 * time.Second},
	}
}

// check refuses if either bucket is full. It spends nothing.
func (t throttle) check(ctx context.Context, q postgres.Querier, now time.Time) error {
	var address, account time.Time
	err := q.QueryRow(ctx, `
		SELECT coalesce((SELECT empty_at FROM password_throttles WHERE key = $1), $3),
		       coalesce((SELECT empty_at FROM password_throttles WHERE key = $2), $3)`,
		t.address.key, t.account.key, now).Scan(&address, &account)
	if err != nil {
		return fmt.Errorf("read a throttle: %w", err)
	}
	return refuseFor(max(t.address.wait(address, now), t.account.wait(account, now)))
}

// charge counts a guess as wrong before it is tried, so that neither guessing
// on many nodes at once nor hanging up gains a try. On an error the transaction
// must roll back.
func (t throttle) charge(ctx context.Context, tx *transaction) error {
	var wait time.Duration
	for _, b := range []bucket{t.address, t.account} {
		var emptyAt time.Time
		err := tx.QueryRow(ctx, `
			INSERT INTO password_throttles AS t (key, empty_at) VALUES ($1, $2::timestamptz + $3::bigint * interval '1 ms')
			ON CONFLICT (key) DO UPDATE SET empty_at = greatest(t.empty_at, $2) + $3 * interval '1 ms'
			RETURNING empty_at`, b.key, tx.now, b.interval.Milliseconds()).Scan(&emptyAt)
		if err != nil {
			return fmt.Errorf("charge a throttle: %w", err)
		}
		wait = max(wait, b.wait(emptyAt.Add(-b.interval), tx.now))
	}
	return refuseFor(wait)
}

// refund follows the right password. It clears the address, but gives the
// account back only this guess, or each sign-in would grant others a new burst.
func (t throttle) refund(ctx context.Context, tx *transaction) error {
	_, err := tx.Exec(ctx, `DELETE FROM password_throttles WHERE key = $1`, t.address.key)
	if err == nil {
		_, err = tx.Exec(ctx, `UPDATE password_throttles SET empty_at = empty_at - $2::bigint * interval '1 ms' WHERE key = $1`,
			t.account.key, t.account.interval.Milliseconds())
	}
	if err != nil {
		return fmt.Errorf("refund a throttle: %w", err)
	}
	return nil
}

// wait is positive until the bucket has room for one more guess.
func (b bucket) wait(emptyAt, now time.Time) time.Duration {
	return emptyAt.Sub(now) - time.Duration(b.burst-1)*b.interval
}

func refuseFor(wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	return fault.Throttled(wait, "Too many wrong passwords. Try again in %d s.", (wait+time.Second-1)/time.Second)
}
