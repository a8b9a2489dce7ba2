package apitest

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/fault"
)

func randomDigits(random *rand.Rand, length, colors int) []int {
	code := make([]int, length)
	for place := range code {
		code[place] = random.IntN(colors)
	}
	return code
}

// BenchmarkSolverThroughTheAPI gives each call a new secret or a new game, so a
// warm node has only the positions near the opening cached.
func BenchmarkSolverThroughTheAPI(b *testing.B) {
	app, random := New(b), rand.New(rand.NewPCG(1, 1))
	player := app.Guest("Player")
	solve := func(client *Client, length int) {
		client.Do(solveMastermind, Vars{"secret": randomDigits(random, length, 8), "strategy": "MINIMAX", "rules": Vars{"codeLength": length}})
	}
	playedGame := func(length int) Vars {
		id := player.Do(StartMastermind, Vars{"rules": Vars{"codeLength": length}}).String("id")
		for range 6 {
			if player.Do(Guess, Vars{"id": id, "code": randomDigits(random, length, 8)}).Bool("isDisclosed") {
				return Vars{"id": id}
			}
		}
		app.Win(player, id)
		return Vars{"id": id}
	}
	for _, c := range []struct {
		name    string
		length  int
		analyze bool
		cold    bool
	}{{"warm-4x8-solve", 4, false, false}, {"warm-4x8-analysis", 4, true, false}, {"cold-5x8-solve", 5, false, true}, {"cold-5x8-analysis", 5, true, true}} {
		b.Run(c.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				client, stop := player, func() {}
				if c.cold {
					fresh := app.AddNode()
					client, stop = player.On(fresh), fresh.Stop
				}
				call := func() { solve(client, c.length) }
				if c.analyze {
					game := playedGame(c.length)
					call = func() { client.Do(analyzeGame, game) }
				}
				start := time.Now()
				call()
				times = append(times, time.Since(start))
				stop()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(solverPercentileMs(times, 50), "median-ms")
			b.ReportMetric(solverPercentileMs(times, 100), "worst-ms")
		})
	}
}

// BenchmarkMovesDuringASolverFlood times a player's guesses with and without 32
// callers whose questions are never cached. Quiet and flooded spells alternate,
// so that other load on the machine falls on both.
func BenchmarkMovesDuringASolverFlood(b *testing.B) {
	app := New(b)
	player := app.Guest("Player")
	spell := func() (times []time.Duration) {
		for range 4 {
			id := player.Do(StartMastermind, Vars{"rules": Vars{"maxGuesses": 50}}).String("id")
			guess := Vars{"id": id, "code": app.Wrong(id)}
			for range 49 {
				time.Sleep(2 * time.Millisecond)
				start := time.Now()
				player.Do(`mutation($id: ID!, $code: [Int!]!) { guess(gameId: $id, code: $code) { version } }`, guess)
				times = append(times, time.Since(start))
			}
			player.Do(Resign, Vars{"id": id})
		}
		return times
	}
	var quiet, flooded []time.Duration
	var seed atomic.Uint64
	for b.Loop() {
		quiet = append(quiet, spell()...)
		var flood sync.WaitGroup
		var over atomic.Bool
		for range 32 {
			flood.Go(func() {
				for random := rand.New(rand.NewPCG(seed.Add(1), 2)); !over.Load(); {
					history := []Vars{turnInput(1, 1, randomDigits(random, 5, 8)...)}
					reply := player.Try(suggestGuess, Vars{"history": history, "strategy": "ENTROPY", "rules": Vars{"codeLength": 5}})
					// Five equal digits cannot earn a white peg.
					if code := reply.Code(); code != "" && code != fault.BadUserInput && code != fault.RateLimited {
						b.Error(reply.Raw)
					}
				}
			})
		}
		flooded = append(flooded, spell()...)
		over.Store(true)
		flood.Wait()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(solverPercentileMs(quiet, 50), "quiet-p50-ms")
	b.ReportMetric(solverPercentileMs(flooded, 50), "flooded-p50-ms")
	b.ReportMetric(solverPercentileMs(quiet, 99), "quiet-p99-ms")
	b.ReportMetric(solverPercentileMs(flooded, 99), "flooded-p99-ms")
	b.ReportMetric(solverPercentileMs(flooded, 99)/solverPercentileMs(quiet, 99), "p99-ratio")
}

func solverPercentileMs(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return times[(len(times)-1)*percent/100].Seconds() * 1000
}
