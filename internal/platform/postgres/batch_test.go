package postgres

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5/pgconn"
)

// runBatches sends 0, holds its batch while 1, 2 and 3 arrive, and fails every
// batch that holds 2. It returns the batches that ran and each call's error.
func runBatches(t *testing.T, fail func() error) (batches [][]int, errs []error) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		batcher := NewBatcher(func(_ context.Context, ins []int) ([]int, error) {
			<-release
			if batches = append(batches, ins); slices.Contains(ins, 2) {
				return ins, fail()
			}
			return ins, nil
		})
		errs = make([]error, 4)
		var callers sync.WaitGroup
		for in := range errs {
			callers.Go(func() {
				var out int
				if out, errs[in] = batcher.Do(t.Context(), in); errs[in] == nil && out != in {
					t.Errorf("%d got the answer %d", in, out)
				}
			})
			synctest.Wait()
		}
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := batcher.Do(gone, 4); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled call gives %v", err)
		}
		close(release)
		callers.Wait()
	})
	return batches, errs
}

func TestBatchesShareWorkAndRetryOnlyWhatIsKnownToHaveFailed(t *testing.T) {
	t.Parallel()
	together := [][]int{{0}, {1, 2, 3}}
	for name, c := range map[string]struct {
		fail    func() error
		batches [][]int
		failed  []bool
	}{
		"success":         {func() error { return nil }, together, []bool{false, false, false, false}},
		"lost connection": {func() error { return io.ErrUnexpectedEOF }, together, []bool{false, true, true, true}},
		"panic":           {func() error { panic("broken") }, together, []bool{false, true, true, true}},
		"shutdown":        {func() error { return &pgconn.PgError{Code: "57P01"} }, together, []bool{false, true, true, true}},
		"refusal": {
			func() error { return &pgconn.PgError{Code: "23503"} },
			[][]int{{0}, {1, 2, 3}, {1}, {2, 3}, {2}, {3}},
			[]bool{false, false, true, false},
		},
	} {
		batches, errs := runBatches(t, c.fail)
		if diff := cmp.Diff(c.batches, batches); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		for i, err := range errs {
			if (err != nil) != c.failed[i] {
				t.Errorf("%s: call %d gives %v", name, i, err)
			}
		}
	}
}

func TestOnlyABusyBatchIsFollowedByARest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		batcher := NewBatcher(func(_ context.Context, ins []int) ([]int, error) {
			time.Sleep(time.Second)
			return ins, nil
		})
		batcher.Rest = time.Minute
		for callers, want := range map[int]time.Duration{busyBatch - 1: time.Second, busyBatch: time.Minute + time.Second} {
			var group sync.WaitGroup
			for range 1 + callers { // The others gather behind the first.
				group.Go(func() { _, _ = batcher.Do(t.Context(), 0) })
				synctest.Wait()
			}
			group.Wait()
			began := time.Now()
			if _, err := batcher.Do(t.Context(), 0); err != nil || time.Since(began) != want {
				t.Errorf("after a batch of %d, a call took %v: %v", callers, time.Since(began), err)
			}
		}
	})
}
