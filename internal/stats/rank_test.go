package stats

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/game"
	"github.com/mastermind/mastermind/internal/postgres/pgtest"
)

// line is what a leaderboard says of one player.
type line struct {
	Rank, Value int
	At          time.Time
	Player      uuid.UUID
}

func lineOf(entry *Entry) line {
	return line{entry.Rank, entry.Value, entry.AchievedAt, entry.Player.ID}
}

// recount builds a board the slow, plain way, from every result so far.
func recount(b board, history []GameResult, hidden map[uuid.UUID]bool) []line {
	best := map[uuid.UUID]line{}
	for _, r := range history {
		if hidden[r.PlayerID] || r.Kind != b.kind || r.Difficulty == nil || (b.difficulty != "" && b.difficulty != *r.Difficulty) {
			continue
		}
		old, had := best[r.PlayerID]
		switch {
		case b.metric == Wins && r.Status == game.Won:
			best[r.PlayerID] = line{Value: old.Value + 1, At: r.At, Player: r.PlayerID}
		case b.metric == FastestWin && r.Status == game.Won && (!had || r.ElapsedMs < old.Value):
			best[r.PlayerID] = line{Value: r.ElapsedMs, At: r.At, Player: r.PlayerID}
		case b.metric == BestScore && !r.InRace && (!had || r.Score > old.Value):
			best[r.PlayerID] = line{Value: r.Score, At: r.At, Player: r.PlayerID}
		}
	}
	var lines []line
	for _, own := range best {
		own.Rank = 1
		for _, other := range best {
			if other.Value != own.Value && (other.Value < own.Value) == (b.metric == FastestWin) {
				own.Rank++
			}
		}
		lines = append(lines, own)
	}
	slices.SortFunc(lines, func(a, b line) int {
		return cmp.Or(a.Rank-b.Rank, a.At.Compare(b.At), bytes.Compare(a.Player[:], b.Player[:]))
	})
	return lines
}

// checkBoard compares every page, and every player's own entry, with want.
func (f fixture) checkBoard(b board, players []uuid.UUID, pageSize int, want []line) {
	f.t.Helper()
	l, err := f.leaderboard(f.t.Context(), b, players)
	f.must(err)
	var listed []line
	for _, entry := range f.walk(l, pageSize) {
		listed = append(listed, lineOf(entry))
	}
	if diff := gocmp.Diff(want, listed); diff != "" {
		f.t.Fatalf("%s in pages of %d (-want +got):\n%s", b.id(), pageSize, diff)
	}
	for _, player := range players {
		me, err := l.Me(f.t.Context(), player)
		f.must(err)
		i := slices.IndexFunc(want, func(l line) bool { return l.Player == player })
		if (me == nil) != (i < 0) || (me != nil && lineOf(me) != want[i]) {
			f.t.Fatalf("%s: me = %+v, which disagrees with place %d of the list", b.id(), me, i)
		}
	}
}

// awkwardValue often lies on the edge of a bucket, and often ties.
func awkwardValue(random *rand.Rand) int {
	const day = 24 * 60 * 60 * 1000
	if random.IntN(3) == 0 {
		return random.IntN(day + 1)
	}
	return max(0, random.IntN(5)<<(shiftStep*random.IntN(5))+random.IntN(3)-1)
}

func TestRanksAndPagesEqualAPlainRecount(t *testing.T) {
	t.Parallel()
	boards := []board{{puzzle, Wins, ""}, {puzzle, Wins, game.Easy}, {puzzle, FastestWin, game.Easy}, {memory, BestScore, game.Easy}}
	difficulties := []*game.Difficulty{easy, easy, easy, new(game.Hard), nil}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			f := newFixture(t, pgtest.New(t))
			players := f.players(260)
			anyone := func() uuid.UUID { return players[random.IntN(len(players))] }
			var history []GameResult
			hidden, deleted := map[uuid.UUID]bool{}, map[uuid.UUID]bool{}

			for step := range 12 {
				games := make([]GameResult, 200)
				for i := range games {
					at := epoch.Add(time.Duration(step*10+i/20) * time.Millisecond)
					games[i] = win(anyone(), awkwardValue(random), at)
					games[i].Difficulty, games[i].InRace = difficulties[random.IntN(len(difficulties))], random.IntN(5) == 0
					switch random.IntN(5) {
					case 0:
						games[i].Status = game.Lost
					case 1, 2:
						games[i].Kind, games[i].Status, games[i].Score = memory, game.Finished, awkwardValue(random)
					}
				}
				f.record(games, nil)
				history = append(history, games...)

				for range 6 {
					player, banned := players[random.IntN(20)], random.IntN(2) == 0
					f.must(f.setBanned(player, banned))
					hidden[player] = banned || deleted[player]
				}
				gone := anyone()
				f.must(f.deletePlayer(gone))
				hidden[gone], deleted[gone] = true, true

				// Ranks must be exact with none, some or all of the changes folded.
				_, err := f.foldSome(t.Context(), []int{0, random.IntN(300), foldSize}[random.IntN(3)])
				f.must(err)
				for _, b := range boards {
					f.checkBoard(b, players, 20+random.IntN(81), recount(b, history, hidden))
				}
			}

			f.must(f.fold(t.Context()))
			if n := f.count(`SELECT count(*) FROM leaderboard_counts WHERE entries <= 0`); n != 0 {
				t.Errorf("%d empty counts are left", n)
			}
		})
	}
}

func TestFoldingLeavesTheVersionAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, pgtest.New(t))
	version := func() int {
		l, err := f.Leaderboard(t.Context(), puzzle, FastestWin, easy)
		f.must(err)
		return l.first.version
	}
	player := f.players(1)[0]
	f.record([]GameResult{win(player, 500, epoch)}, nil)
	first := version()

	f.must(f.fold(t.Context()))
	f.record([]GameResult{win(player, 900, epoch)}, nil)
	if got := version(); got != first {
		t.Errorf("version after a fold and a slower win = %d, want %d", got, first)
	}
	f.record([]GameResult{win(player, 400, epoch)}, nil)
	if got := version(); got <= first {
		t.Errorf("version after a faster win = %d, want more than %d", got, first)
	}
}

func TestALeaderboardAgreesWithItselfWhileTheBoardMovesOn(t *testing.T) {
	t.Parallel()
	f := newFixture(t, pgtest.New(t))
	players := f.players(3)
	f.record([]GameResult{win(players[0], 500, epoch), win(players[1], 600, epoch)}, nil)
	l, err := f.Leaderboard(as(t.Context(), players[1]), puzzle, FastestWin, easy)
	f.must(err)

	f.record([]GameResult{win(players[2], 100, epoch)}, nil)
	me, err := l.Me(t.Context(), players[1])
	f.must(err)
	if listed := f.walk(l, 1); len(listed) != 2 || lineOf(listed[1]) != lineOf(me) || me.Rank != 2 {
		t.Errorf("me = %+v among %d entries, want the second of two", me, len(listed))
	}
}
