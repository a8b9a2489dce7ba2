//go:build faults

package crashtest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/postgres/local"
	"github.com/mastermind/mastermind/internal/platform/postgres/pgtest"
	"github.com/mastermind/mastermind/internal/testing/apitest"
	"github.com/mastermind/mastermind/internal/testing/proctest"
)

var (
	faults    = flag.Int("faults", 12, "how many faults to cause")
	seed      = flag.Uint64("seed", 1, "the seed for the order of faults and the players' choices")
	failovers = flag.Bool("failovers", false, "run the database on Patroni, and mix failovers among the faults")
	weight    = flag.Int("node-weight", 1, "how many times each fault of a node comes for each of the database")
)

// crowds has a place for each test whose crowd is playing. More would starve each other's calls on two cores.
var crowds = make(chan struct{}, 2)

func awaitRoomForACrowd(t *testing.T) {
	crowds <- struct{}{}
	t.Cleanup(func() { <-crowds })
}

// cause is one kind of fault. It returns once what it broke is back.
type cause struct {
	name string
	do   func()
}

// trial is a crowd that plays on two nodes while things fail.
type trial struct {
	*crowd
	nodes                   []*proctest.Process
	db                      *postgres.DB
	random                  *rand.Rand
	auditBan, auditPresence func()
	feud                    *feud
	cheat                   *cheat
	club                    *club
	returners               *returners
	teacher                 *teacher
	owner                   *operator
}

func newTrial(t *testing.T, binary proctest.Binary, databaseURL string, flags ...string) *trial {
	owner := newOperator(apitest.NewReceiver(t))
	return newTrialOn(t, binary, databaseURL, owner, binary.ServeMany(t, 2, append(trialFlags(owner, databaseURL), flags...)...))
}

func trialFlags(owner *operator, databaseURL string) []string {
	// The players never refresh their tokens, however long the run.
	return append(owner.flags(), "--database-url", databaseURL, "--access-token-ttl", "720h")
}

func newTrialOn(t *testing.T, binary proctest.Binary, databaseURL string, owner *operator, nodes []*proctest.Process) *trial {
	// The usual time-out, since this pool too must get past a silent primary.
	db, err := postgres.Open(t.Context(), databaseURL, postgres.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	operate := func(verb, playerID string) { binary.Run(t, "player", verb, playerID, "--database-url", databaseURL) }
	auditBan := banOne(t, nodes, operate)
	c := gather(t, *seed, nodes[0].URL(), nodes[1].URL())
	owner.keepReading(c)
	c.startGhostRacers(*seed)
	c.startChallengers(*seed)
	return &trial{
		crowd: c, auditPresence: sync.OnceFunc(c.keepWaiting(db)), feud: c.startFeud(operate), returners: c.startReturners(*seed), owner: owner,
		cheat: c.startCheat(db, operate), teacher: c.startTeacher(), club: c.startClub(*seed),
		nodes: nodes, db: db, random: rand.New(rand.NewPCG(*seed, 0)), auditBan: auditBan,
	}
}

// run goes through all the causes in every round, in a random order, and then audits.
func (tr *trial) run(count int, causes ...cause) {
	pauses, began := map[string][]time.Duration{}, time.Now()
	for caused := 0; caused < count && !tr.t.Failed(); caused++ {
		if caused%len(causes) == 0 {
			tr.random.Shuffle(len(causes), func(i, j int) { causes[i], causes[j] = causes[j], causes[i] })
		}
		tr.awaitMoves(1 + tr.random.IntN(100))
		next := causes[caused%len(causes)]
		pauses[next.name] = append(pauses[next.name], tr.endure(next.do))
		if (caused+1)%100 == 0 {
			tr.t.Logf("%d faults in %v", caused+1, time.Since(began).Round(time.Second))
		}
		if time.Since(began) > idleSeconds*time.Second*3/4 {
			tr.auditPresence() // Before the idlers' races reach their time limit.
		}
	}
	for name, taken := range pauses {
		tr.t.Logf("%s, %d times: nobody moved for %v to %v", name, len(taken), slices.Min(taken), slices.Max(taken))
	}
	tr.closing.Store(true)
	tr.auditPresence()
	tr.returners.audit(tr.db)
	tr.teacher.audit(tr.db)
	tr.audit(tr.db)
	tr.auditGhosts(tr.db)
	tr.feud.audit(tr.db)
	tr.cheat.audit()
	tr.club.audit()
	tr.auditBan()
	tr.owner.audit(tr.crowd, tr.db)
}

func (tr *trial) killNode() {
	victim := tr.nodes[tr.random.IntN(len(tr.nodes))]
	victim.Stop(syscall.SIGKILL)
	tr.awaitMoves(10)
	victim.Start()
}

// freezeNode stops a node inside a transaction that holds locks, and lets it go
// on once the database has ended that.
func (tr *trial) freezeNode() {
	victim := tr.nodes[tr.random.IntN(len(tr.nodes))]
	isStuck := func() (stuck bool) {
		_ = tr.db.QueryRow(tr.t.Context(), `SELECT count(*) > 0 FROM pg_stat_activity WHERE state = 'idle in transaction'
			AND backend_xid IS NOT NULL AND state_change < now() - interval '10 milliseconds'`).Scan(&stuck)
		return stuck
	}
	apitest.Eventually(tr.t, "a node is frozen with a lock", func() bool {
		victim.Signal(syscall.SIGSTOP)
		if time.Sleep(20 * time.Millisecond); isStuck() {
			return true
		}
		victim.Signal(syscall.SIGCONT)
		return false
	})
	apitest.Eventually(tr.t, "the frozen node has lost its locks", func() bool { return !isStuck() })
	victim.Signal(syscall.SIGCONT)
}

func (tr *trial) cutListeners() {
	apitest.Eventually(tr.t, "a listening connection is cut", func() bool {
		cut, err := tr.db.Exec(tr.t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE '% listener'`)
		return err == nil && cut.RowsAffected() > 0
	})
}

func (tr *trial) killDatabase(cluster *local.Cluster) {
	crashed := cluster.PID()
	if err := syscall.Kill(crashed, syscall.SIGKILL); err != nil {
		tr.t.Fatal(err)
	}
	apitest.Eventually(tr.t, "the database is back", func() bool {
		return cluster.PID() != crashed && cluster.PID() > 0 && tr.db.Ping(tr.t.Context()) == nil
	})
}

func (tr *trial) nodeFaults() []cause {
	return slices.Repeat([]cause{{"a killed node", tr.killNode}, {"a frozen node", tr.freezeNode}, {"cut listeners", tr.cutListeners}}, *weight)
}

func (tr *trial) failovers(cluster *patroni) (planned, killed, silent cause) {
	tr.failsOver = true
	playOn := func() { tr.awaitMoves(50) }
	return cause{"a switchover", cluster.switchOver},
		cause{"a killed primary", func() { cluster.losePrimary(syscall.SIGKILL, playOn) }},
		cause{"a silent primary", func() { cluster.losePrimary(syscall.SIGSTOP, playOn) }}
}

func TestNothingIsLostWhileNodesTheDatabaseAndItsListenersFail(t *testing.T) {
	t.Parallel()
	awaitRoomForACrowd(t)
	binary := proctest.Build(t)
	if *failovers {
		cluster := startPatroni(t)
		tr := newTrial(t, binary, cluster.url)
		planned, killed, silent := tr.failovers(cluster)
		tr.run(*faults, append(tr.nodeFaults(), planned, killed, silent)...)
		auditRecount(t, binary, cluster.url)
		return
	}
	cluster := pgtest.Cluster(t)
	tr := newTrial(t, binary, cluster.URL())
	tr.run(*faults, append(tr.nodeFaults(), cause{"a killed database", func() { tr.killDatabase(cluster) }})...)
	auditRecount(t, binary, cluster.URL())
}

func TestPlayGoesThroughASwitchoverAndAKilledPrimary(t *testing.T) {
	t.Parallel()
	awaitRoomForACrowd(t)
	binary, cluster := proctest.Build(t), startPatroni(t)
	outwaitANodeThatFreezesWhileReading(t, cluster.url)
	tr := newTrial(t, binary, cluster.url)
	planned, killed, _ := tr.failovers(cluster)
	tr.run(2, planned, killed)
}
