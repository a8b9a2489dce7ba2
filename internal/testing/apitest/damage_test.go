package apitest

import (
	"slices"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

var unreadableGames = map[string]string{
	"of an unknown kind":   `kind = 'CHESS'`,
	"of an unknown format": `state = '{"format":99}'`,
}

func TestGamesThatCannotBeReadStopNoDeadlineAndNoList(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for name, damage := range unreadableGames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := NewWithFullPools(t)
			ada, bob := app.Guest("Ada"), app.Guest("Bob")
			ada.Do(StartMastermind, nil)
			mustExec(app, `INSERT INTO games SELECT copy.* FROM games, generate_series(1, 600) n,
				jsonb_populate_record(games, jsonb_build_object('id', md5(n::text)::uuid)) copy`)
			mustExec(app, `UPDATE games SET due_at = created_at, `+damage)
			app.Clock.Advance(time.Second)
			sound := ada.Do(StartMastermind, nil).String("id")
			race := app.Running(Vars{"kind": "MASTERMIND", "timeLimitSeconds": 5}, bob, app.Guest("Cyd"))

			ada.Do(`{ me { games(first: 5) { nodes { id } } } }`, nil).Want(Is{"games.nodes.*.id": []string{sound}})
			app.Clock.Advance(25 * time.Hour)
			awaitStoredStatus(t, app, sound, "ABANDONED")
			awaitStoredStatus(t, app, race.Games[0], "LOST")
		})
	}
}

func TestARaceThatCannotBeReadFailsOnlyItself(t *testing.T) {
	t.Parallel()
	for damage, code := range map[string]fault.Code{`kind = 'CHESS'`: fault.BadUserInput, `rules = '{"format":99}'`: fault.Internal} {
		app := New(t)
		ada := app.Guest("Ada")
		var ids []string
		for range 3 {
			ids = append(ids, app.Lobby(Vars{"kind": "SIMON", "isPublic": true}, app.Guest("Host"), ada).ID)
			app.Clock.Advance(time.Second)
		}
		mustExec(app, `UPDATE races SET `+damage+` WHERE id = $1`, ids[1])

		ada.Fail(code, GetRace, Vars{"id": ids[1]})
		ada.Do(`{ me { races { nodes { id } } } }`, nil).Want(Is{"races.nodes.*.id": []string{ids[2], ids[0]}})
		var listed []string
		for after, hasNext := any(nil), true; hasNext; {
			found := ada.Do(`query($after: String) { openRaces(first: 1, after: $after) {
				nodes { id } pageInfo { hasNextPage endCursor } } }`, Vars{"after": after})
			listed = append(listed, found.Strings("nodes.*.id")...)
			after, hasNext = found.String("pageInfo.endCursor"), found.Bool("pageInfo.hasNextPage")
		}
		if !slices.Equal(listed, []string{ids[0], ids[2]}) {
			t.Errorf("of %v, the list has %v", ids, listed)
		}
		ada.Do(`mutation { deleteAccount }`, nil)
	}
}
