package account

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

// guessing limits one guesser's wrong guesses at a kind of code, across all nodes.
type guessing struct {
	name     string
	burst    int
	interval time.Duration
}

// Sign-up codes and join codes have looser limits, because a class behind one address mistypes them often.
var (
	signUpGuesses   = guessing{"sign-up code", 30, 10 * time.Second}
	recoveryGuesses = guessing{"recovery code", 10, time.Minute}
	joinGuesses     = guessing{"join code", 100, 2 * time.Second}
	// ownJoinGuesses is for one player, so that they cannot use up their classmates' guesses.
	ownJoinGuesses = guessing{"own join code", 10, 30 * time.Second}
)

func (s *Service) bucketOf(g guessing, guesser string) bucket {
	return bucket{key: s.throttleKey(g.name, "guessed from", guesser), burst: g.burst, interval: g.interval}
}

// judgeGuess returns the error wrong for a wrong guess, and counts it against the caller's
// address. A throttled address is refused even a right guess, so it learns nothing by going on.
func (s *Service) judgeGuess(ctx context.Context, g guessing, isRight bool, wrong error) error {
	return s.judge(ctx, isRight, wrong, s.bucketOf(g, addressOf(ctx)))
}

// JudgeJoinCode is judgeGuess for the code of a group or a tournament. It throttles the calling player too.
func (s *Service) JudgeJoinCode(ctx context.Context, isRight bool, wrong error) error {
	caller, err := Caller(ctx)
	if err != nil {
		return err
	}
	return s.judge(ctx, isRight, wrong, s.bucketOf(ownJoinGuesses, caller.PlayerID.String()), s.bucketOf(joinGuesses, addressOf(ctx)))
}

// judge charges a wrong guess to all the buckets, or to none if one of them is full. A right
// guess only reads them, so a crowd that has the code waits for no lock.
func (s *Service) judge(ctx context.Context, isRight bool, wrong error, buckets ...bucket) error {
	if isRight {
		return s.checkRoom(ctx, buckets)
	}
	err := s.transact(ctx, func(tx *transaction) error {
		for _, b := range buckets {
			emptyAt, err := b.add(ctx, tx, b.interval)
			if err := cmp.Or(err, refuseCodesFor(b.wait(emptyAt.Add(-b.interval), tx.now))); err != nil {
				return err
			}
		}
		return nil
	})
	return cmp.Or(err, wrong)
}

// checkRoom refuses a guess if one of its buckets is full.
func (s *Service) checkRoom(ctx context.Context, buckets []bucket) error {
	var wait time.Duration
	var batch pgx.Batch
	now := s.clock.Now()
	for _, b := range buckets {
		batch.Queue(`SELECT coalesce((SELECT empty_at FROM password_throttles WHERE key = $1), $2)`, b.key, now).QueryRow(func(row pgx.Row) error {
			var emptyAt time.Time
			err := row.Scan(&emptyAt)
			wait = max(wait, b.wait(emptyAt, now))
			return err
		})
	}
	if err := s.db.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("read a throttle: %w", err)
	}
	return refuseCodesFor(wait)
}

func refuseCodesFor(wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	return fault.TooManyWrongCodes(int((wait + time.Second - 1) / time.Second)).After(wait)
}
