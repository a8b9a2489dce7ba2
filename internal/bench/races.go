package bench

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/mastermind/mastermind/internal/clock"
)

// watchProgress asks for what a race's screen shows of everyone.
const watchProgress = `subscription($id: ID!) { r: raceUpdated(raceId: $id) { version status entries {
	rank player { displayName } game { status moveCount ... on MastermindGame { guesses { black white } } } } } }`

// heat is one race of a group of players, in the order of their seats.
type heat struct {
	*run
	players                  []*client
	setUps, guesses, updates *measure

	id      string
	gameIDs []string
	sockets []*socket

	mu sync.Mutex
	// sent holds, for each seat, the time from which each guess is measured.
	sent [][]time.Time
}

type raceState struct {
	Version int
	Status  string
	Entries []struct {
		Game struct {
			ID        string
			MoveCount int
		}
	}
}

func (r *run) prepareRaces(ctx context.Context) (func(context.Context), error) {
	players, err := r.guests(ctx, r.Races*r.RaceSize)
	if err != nil {
		return nil, err
	}
	setUps, guesses, updates := r.tally.measure("race set-up"), r.tally.measure("guess"), r.tally.measure("rival's update")
	groups := slices.Collect(slices.Chunk(players, r.RaceSize))
	return func(ctx context.Context) {
		defer hangUp(players)
		each(len(groups), func(i int) {
			// The first races begin one after another, as later ones will.
			clock.Sleep(ctx, r.GuessEvery*time.Duration(i)/time.Duration(len(groups)))
			for ctx.Err() == nil {
				h := &heat{run: r, players: groups[i], setUps: setUps, guesses: guesses, updates: updates}
				h.play(ctx)
			}
		})
	}, nil
}

func (h *heat) play(ctx context.Context) {
	defer func() {
		for _, s := range h.sockets {
			s.close()
		}
	}()
	from := time.Now()
	err := h.start()
	if h.setUps.record(time.Since(from), err); err != nil {
		clock.Sleep(ctx, errorPause)
		return
	}
	h.sent = make([][]time.Time, len(h.players))
	watching, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	var watchers sync.WaitGroup
	for seat := range h.players {
		watchers.Go(func() { h.watch(watching, seat) })
	}
	each(len(h.players), func(seat int) { h.race(ctx, seat) })
	defer time.AfterFunc(callTimeout, giveUp).Stop()
	watchers.Wait()
}

// start seats and subscribes everyone, and starts the race.
func (h *heat) start() error {
	var lobby struct{ ID, InviteCode string }
	err := h.players[0].call(`mutation($size: Int!) { r: createRace(input:
		{ kind: MASTERMIND, maxPlayers: $size, countdownSeconds: 0, timeLimitSeconds: 3600 }) { id inviteCode } }`,
		vars{"size": len(h.players)}, &lobby)
	if err != nil {
		return err
	}
	h.id = lobby.ID
	for _, player := range h.players {
		// A socket closes when its token expires, so each race gets a fresh one.
		if err := player.refresh(); err != nil {
			return err
		}
		if err := player.call(`mutation($code: String!) { r: joinRace(inviteCode: $code) { id } }`,
			vars{"code": lobby.InviteCode}, nil); err != nil {
			return err
		}
		s, err := player.subscribe(watchProgress, vars{"id": h.id}, nil)
		if err != nil {
			return err
		}
		h.sockets = append(h.sockets, s)
	}
	var started raceState
	err = h.players[0].call(`mutation($id: ID!) { r: startRace(raceId: $id) { status entries { game { id } } } }`,
		vars{"id": h.id}, &started)
	if err == nil && (started.Status != "RUNNING" || len(started.Entries) != len(h.players)) {
		return wrongReply("the race did not start with all of its players")
	}
	for _, entry := range started.Entries {
		h.gameIDs = append(h.gameIDs, entry.Game.ID)
	}
	return err
}

// race plays a seat's game to its end, or leaves the race when time is up.
func (h *heat) race(ctx context.Context, seat int) {
	player, playing, timetable := h.players[seat], newBreaker(h.gameIDs[seat]), newPace(h.GuessEvery)
	for !playing.isOver {
		from, ok := timetable.next(ctx)
		if !ok {
			break
		}
		h.mu.Lock()
		h.sent[seat] = append(h.sent[seat], from)
		h.mu.Unlock()
		err := playing.guess(player)
		if h.guesses.record(time.Since(from), err); err != nil {
			break
		}
	}
	if !playing.isOver {
		// Hundreds of resignations at once would delay the last updates, or be shed.
		pause := min(h.GuessEvery, 2*time.Second)
		clock.Sleep(context.WithoutCancel(ctx), pause/2+rand.N(pause))
		if err := player.call(`mutation($id: ID!) { r: leaveRace(raceId: $id) { id } }`, vars{"id": h.id}, nil); err != nil {
			h.guesses.record(0, err)
		}
	}
}

// watch follows the race for one seat until it has finished.
func (h *heat) watch(ctx context.Context, seat int) {
	seen := make([]int, len(h.players))
	for version := 0; ; {
		var state raceState
		at, err := h.sockets[seat].next(ctx, &state)
		if err == nil && (state.Version <= version || len(state.Entries) > len(seen)) {
			err = wrongReply("an update is no newer than the one before, or has too many entries")
		}
		if err != nil {
			h.updates.record(0, err)
			return
		}
		version = state.Version
		h.measure(seat, state, seen, at)
		if state.Status == "FINISHED" {
			return
		}
	}
}

// measure times each rival's guess that an update is the first to show. With
// several nodes, only guesses that were sent to another one count.
func (h *heat) measure(seat int, state raceState, seen []int, at time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for rival, entry := range state.Entries {
		if rival == seat || (len(h.Endpoints) > 1 && h.players[rival].endpoint == h.players[seat].endpoint) {
			continue
		}
		shown := entry.Game.MoveCount
		if shown < seen[rival] || shown > len(h.sent[rival]) {
			h.updates.record(0, wrongReply("an update shows a wrong number of guesses"))
			continue
		}
		for _, from := range h.sent[rival][seen[rival]:shown] {
			h.updates.record(at.Sub(from), nil)
		}
		seen[rival] = shown
	}
}
