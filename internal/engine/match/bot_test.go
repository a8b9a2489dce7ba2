package match

import (
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
)

// winsWith is a bot that takes ten seconds for a guess, and finds the code with the guess of that number.
func winsWith(guesses int) Planner {
	return func(g *Game) (Plan, error) {
		plan := Plan{Move: wrong, At: g.ChangedAt.Add(10 * time.Second)}
		if g.MoveCount+1 == guesses {
			plan.Move = right
		}
		return plan, nil
	}
}

// playedOut returns a copy of a stored game, played out from a time.
func playedOut(t *testing.T, g *Game, planner Planner, from time.Time) []*Game {
	t.Helper()
	copied := g.Copy()
	must(t, PlayOut([]*Game{copied}, planner, from, chanceOf(1)))
	return []*Game{copied}
}

// botsAlone returns a race of 60 seconds whose one person has resigned after a second. The
// others are bots that take ten seconds for a guess.
func botsAlone(t *testing.T, bots int) (m *Match, now time.Time) {
	t.Helper()
	m = zerosLobby(t, 1+bots)
	for _, en := range m.Race.Entries[1:] {
		en.BotPace = 10 * time.Second
	}
	must(t, m.CountDown(start, chanceOf(1)))
	now = m.Race.StartsAt.Add(time.Second)
	must(t, m.Advance(now, chanceOf(1)))
	store(t, m)
	must(t, m.Games[0].Resign(now))
	m.Conclude(now)
	store(t, m)
	return m, now
}

func TestABotThatHasPlayedAheadHasNoRankUntilEveryBotHas(t *testing.T) {
	t.Parallel()
	m, now := botsAlone(t, 3)
	for i, guesses := range []int{4, 2, 6} {
		bot := m.Games[1+i]
		if !bot.IsBotDue(now) || len(m.Placings()) > 0 {
			t.Fatalf("bot %d is due at %v, with placings %v", i, bot.BotDueAt, m.Placings())
		}
		must(t, m.Adopt(playedOut(t, bot, winsWith(guesses), now), now))
		m.Conclude(m.Now(now))
	}
	for i, want := range []struct {
		end             game.EndReason
		seconds, placed int
	}{{game.Resigned, 1, 3}, {game.Solved, 40, 2}, {game.Solved, 20, 1}, {game.TimedOut, 60, 3}} {
		g := m.Games[i]
		if g.State.Progress().End != want.end || g.ElapsedMs(now) != 1000*want.seconds || m.Placings()[g.PlayerID].Rank != want.placed {
			t.Errorf("game %d: %+v after %d ms, placed %+v", i, g.State.Progress(), g.ElapsedMs(now), m.Placings()[g.PlayerID])
		}
	}
	if m.Race.FinishedAt != now || m.Now(now) != now {
		t.Errorf("the race finished at %v, and its time is %v", m.Race.FinishedAt, m.Now(now))
	}
}

func TestALateBotPlaysOutFromNow(t *testing.T) {
	t.Parallel()
	m, now := botsAlone(t, 1)
	now = now.Add(25 * time.Second)
	must(t, m.Adopt(playedOut(t, m.Games[1], winsWith(2), now), now))
	if got := m.Games[1].ElapsedMs(now); got != 36_000 {
		t.Errorf("it won after %d ms", got)
	}
}

func TestAPlayOutIsDroppedIfItsGameHasChangedOrAShownRankWould(t *testing.T) {
	t.Parallel()
	m, now := botsAlone(t, 3)
	early, stale := playedOut(t, m.Games[1], winsWith(1), now), playedOut(t, m.Games[2], winsWith(5), now)
	// While those wait for the lock, another node moves one of the bots, and the third wins.
	now = now.Add(15 * time.Second)
	must(t, m.Games[2].MoveBot(winsWith(5), now, chanceOf(1)))
	must(t, m.Games[3].MoveBot(winsWith(1), now, chanceOf(1)))
	store(t, m)
	must(t, m.Adopt(early, now))
	must(t, m.Adopt(stale, now))
	if m.IsDirty() || m.Placings()[m.Games[3].PlayerID].Rank != 1 {
		t.Errorf("a play-out was adopted: the placings are %v", m.Placings())
	}
}

func TestABotIsDueWhenItsPlanSaysAndPlansFromItsLastMove(t *testing.T) {
	t.Parallel()
	m, _ := botsAlone(t, 1)
	g, began := m.Games[1], m.Race.StartsAt
	for _, want := range []struct{ at, moves, dueAt int }{{1, 0, 10}, {9, 0, 10}, {10, 1, 20}, {23, 2, 33}} {
		must(t, g.MoveBot(winsWith(5), began.Add(seconds(want.at)), chanceOf(1)))
		if g.MoveCount != want.moves || g.BotDueAt != began.Add(seconds(want.dueAt)) {
			t.Errorf("after %d seconds it has made %d moves, and is due at %v", want.at, g.MoveCount, g.BotDueAt)
		}
	}
}
