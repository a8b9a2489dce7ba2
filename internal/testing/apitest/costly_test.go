package apitest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/games/boggle"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

var (
	costlyQueries = flag.Int("costly", 0, "try so many generated queries on the largest data, and list the dearest")
	costlySeed    = flag.Uint64("costly-seed", 1, "the seed for -costly")
	costlyThrough = flag.String("costly-through", "", "for -costly, a regular expression that a type or a field of each query must match")
)

const (
	// memoryCap is the most that one query may hold at a time.
	memoryCap = 256 << 20
	// A query may allocate allocatedByReads for the games that it reads, plus allocatedPerCost
	// for each unit of its cost. Allocation stands in for time, which a busy machine distorts.
	allocatedByReads, allocatedPerCost = 320 << 20, 4 << 10
	// With long variables, a query may allocate allocatedByVariables more than with short ones,
	// plus allocatedPerByte for each of their bytes, however many fields take them.
	allocatedByVariables, allocatedPerByte = 16 << 20, 256
	// A query may scan rowsByReads rows, plus one for each unit of its cost.
	// That is twice the games and seats that a result may read, since each row's size is read before the row is.
	rowsByReads = 50_000
)

// expense is what one query took. The node runs in this process, so nothing else may.
type expense struct {
	query                  costlyQuery
	cost                   int
	took                   time.Duration
	bytes, allocated, held int
	rows                   int
	// start is how the result begins, which is where its errors are.
	start string
	// hasLeaf is false if the query met a null or an empty list on its way.
	hasLeaf bool
}

func readMetric(name string) int {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func heldBytes() int {
	return readMetric("/gc/heap/live:bytes") + readMetric("/memory/classes/heap/stacks:bytes")
}

// ask sends a query, and keeps almost none of its result. Of a subscription it takes the first.
func (d largestData) ask(t testing.TB, query string, vars Vars) (e expense) {
	body, _ := json.Marshal(Vars{"query": query, "variables": vars})
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, d.node.URL+"/graphql", strings.NewReader(string(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+d.host.Token)
	if strings.Contains(query, " a0: server ") {
		request.Header.Set("Authorization", "Bearer "+ServerKey)
	}
	isSubscription := strings.HasPrefix(query, "subscription")
	if isSubscription {
		request.Header.Set("Accept", "text/event-stream")
	}

	rowsBefore := workSoFar(d.app, d.node, rowsScanned, "%")
	defer func() { e.rows = workSoFar(d.app, d.node, rowsScanned, "%") - rowsBefore }()
	runtime.GC()
	heldBefore, allocatedBefore, began := heldBytes(), readMetric("/gc/heap/allocs:bytes"), time.Now()
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(heldBefore + 2*memoryCap)))
	var sampler sync.WaitGroup
	done, held := make(chan struct{}), 0
	sampler.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(2 * time.Millisecond):
				held = max(held, heldBytes()-heldBefore)
			}
		}
	})
	defer func() {
		close(done)
		sampler.Wait()
		e.held = held
	}()

	reply, err := httpClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	// A result is one line, after the lines that open a stream.
	lines := bufio.NewReader(reply.Body)
	line, isPart, err := lines.ReadLine()
	for isSubscription && err == nil && !bytes.HasPrefix(line, []byte("data:")) {
		line, isPart, err = lines.ReadLine()
	}
	leaf := []byte(`"` + leafAlias + `0":`)
	e.start, e.bytes, e.hasLeaf = string(line), len(line), bytes.Contains(line, leaf)
	for isPart && err == nil {
		line, isPart, err = lines.ReadLine()
		e.bytes, e.hasLeaf = e.bytes+len(line), e.hasLeaf || bytes.Contains(line, leaf)
	}
	if err != nil {
		t.Fatalf("%.300s: %v", query, err)
	}
	e.took, e.allocated = time.Since(began), readMetric("/gc/heap/allocs:bytes")-allocatedBefore
	return e
}

func (e expense) code() fault.Code {
	_, rest, _ := strings.Cut(e.start, `"code":"`)
	code, _, _ := strings.Cut(rest, `"`)
	return fault.Code(code)
}

func (e expense) String() string {
	return fmt.Sprintf("%5d ms, cost %6d, %5d KB sent, %4d MB allocated, %3d MB held, %6d rows, %s: %s",
		e.took.Milliseconds(), e.cost, e.bytes>>10, e.allocated>>20, e.held>>20, e.rows, cmp.Or(e.code(), "OK"), e.query)
}

func anyQuery(costlyQuery) bool { return true }

// search tries generated queries of the wanted sort, and lists those that took longest.
// It returns how many had data behind them.
func (d largestData) search(t *testing.T, count int, isWanted func(costlyQuery) bool) (reached int) {
	var expenses []expense
	for q, cost := range newQueryMaker(d, *costlySeed).queries(isWanted) {
		short, values := d.ask(t, q.text(), q.values(1)), q.values(math.MaxInt)
		e := short
		if len(values) > 0 {
			e = d.ask(t, q.text(), values)
		}
		e.query, e.cost = q, cost
		if short.hasLeaf {
			reached++
		} else if *costlyQueries > 0 {
			t.Logf("no data behind %s: %.100s", q, short.start)
		}
		if max(e.held, short.held) > memoryCap || max(e.allocated, short.allocated) > allocatedByReads+cost*allocatedPerCost ||
			e.rows > rowsByReads+cost || e.code() == fault.Internal {
			t.Errorf("%s: %.200s", e, e.start)
		}
		if sent, _ := json.Marshal(values); e.allocated > short.allocated*5/4+allocatedByVariables+len(sent)*allocatedPerByte {
			t.Errorf("%s: with short variables it allocates %d MB", e, short.allocated>>20)
		}
		if expenses = append(expenses, e); len(expenses) == count {
			break
		}
	}
	slices.SortFunc(expenses, func(a, b expense) int { return cmp.Compare(b.took, a.took) })
	for _, e := range expenses[:min(count, 25)] {
		t.Log(e)
	}
	t.Logf("%d had data behind them, the median took %v, and the most held was %d MB", reached, expenses[count/2].took,
		slices.MaxFunc(expenses, func(a, b expense) int { return cmp.Compare(a.held, b.held) }).held>>20)
	return reached
}

func TestSearchForCostlyQueries(t *testing.T) {
	if *costlyQueries == 0 {
		t.Skip("this takes minutes: ask for it with -costly")
	}
	size := contestSizes{crowd: 10_000, members: 1000, tasks: 100, history: 100}
	data := newLargestData(t, boggle.MaxWords, size)
	for _, race := range data.races {
		data.app.copyRace(race.ID, 24)
	}
	mustExec(data.app, `ANALYZE`)
	through := regexp.MustCompile(*costlyThrough)
	data.search(t, *costlyQueries, func(q costlyQuery) bool {
		return slices.ContainsFunc(q, func(step queryStep) bool { return through.MatchString(step.on + "." + step.field) })
	})
}

func TestTheLargestRacesCostWhatTheyShould(t *testing.T) {
	longtest.Mark(t)
	if testing.Short() {
		t.Skip("the race detector multiplies time and memory")
	}
	// A hundred words in every round is more than a person types.
	data := newLargestData(t, 100, contestSizes{crowd: 100, members: 100, tasks: 5, history: 10})
	words := Vars{"id": data.races["boggle"].ID}

	t.Run("every field of a race's screen passes", func(t *testing.T) {
		screen, err := os.ReadFile("../../api/operation/testdata/race.graphql")
		if err != nil {
			t.Fatal(err)
		}
		for kind, race := range data.races {
			e := data.ask(t, string(screen), Vars{"id": race.ID})
			if t.Log(e, kind); !strings.HasPrefix(e.start, `{"data":{"now"`) || e.bytes < 50<<10 {
				t.Errorf("%s: %s", kind, e.start)
			}
		}
	})
	t.Run("aliases that would return 100 MB are refused", func(t *testing.T) {
		var aliases strings.Builder
		for i := range 9 {
			fmt.Fprintf(&aliases, " %s%d: text", strings.Repeat("x", 98), i)
		}
		query := `query($id: ID!) { race(id: $id) { entries { game { ... on BoggleGame { rounds { words {` + aliases.String() + ` } } } } } } }`
		if e := data.ask(t, query, words); !strings.Contains(e.start, "A result holds at most") || e.held > memoryCap {
			t.Errorf("%s: %s", e, e.start)
		}
	})
	t.Run("aliases of a board's figure count it once", func(t *testing.T) {
		q := costlyQuery{
			{"Query", fmt.Sprintf("race(id: %q)", data.races["minesweeper"].ID), 1, nil},
			{"Race", "entries", 1, nil}, {"RaceEntry", "game", 1, nil}, {"MinesweeperGame", "minimumClicks", 640, nil},
		}
		e := data.ask(t, q.text(), nil)
		if t.Log(e); e.code() != "" || e.allocated > 64<<20 {
			t.Errorf("%s: %s", e, e.start)
		}
	})
	t.Run("generated queries", func(t *testing.T) { data.search(t, 20, anyQuery) })
	t.Run("generated subscriptions", func(t *testing.T) {
		if data.search(t, 4, costlyQuery.isSubscription) == 0 {
			t.Error("none has data behind it")
		}
	})
	t.Run("generated queries with variables", func(t *testing.T) {
		data.search(t, 4, func(q costlyQuery) bool { return len(q.variables()) > 0 })
	})
	t.Run("generated queries of a long history", func(t *testing.T) {
		data.search(t, 8, func(q costlyQuery) bool {
			return len(q) <= 4 && slices.ContainsFunc(q, func(step queryStep) bool { return strings.HasPrefix(step.field, "games(") })
		})
	})

	// The race's games are stored in about 1 MiB.
	data.app.copyRace(data.races["boggle"].ID, 36)
	t.Run("a page of races is refused before its games are read", func(t *testing.T) {
		e := data.ask(t, `{ me { races(first: 100) { nodes { entries { rank } } } } }`, nil)
		if !strings.Contains(e.start, "One result reads at most") || e.allocated > 16<<20 {
			t.Errorf("%s: %s", e, e.start)
		}
	})
	t.Run("the rate pays for what is read", func(t *testing.T) {
		// The clock stands still, so there are 200 calls to spend, and each of these costs about five.
		client, calls := data.host.On(data.app.AddNode(withRateLimits)), 0
		for client.Try(`query($id: ID!) { race(id: $id) { entries { rank } } }`, words).Code() == "" && calls < 200 {
			calls++
		}
		if calls < 30 || calls > 50 {
			t.Errorf("%d calls passed", calls)
		}
	})
}
