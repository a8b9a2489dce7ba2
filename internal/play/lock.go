package play

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// place names a table: a race, or a solo game.
type place struct {
	id     uuid.UUID
	isRace bool
}

func racePlace(id uuid.UUID) place { return place{id: id, isRace: true} }

func (g *gameRow) place() place {
	if g.raceID != nil {
		return racePlace(*g.raceID)
	}
	return place{id: g.id}
}

func scanPlace(row pgx.CollectableRow) (place, error) {
	var at place
	err := row.Scan(&at.id, &at.isRace)
	return at, err
}

// locked applies an action to a table that it has locked and brought up to date,
// and returns the table as stored.
func (e *Engine) locked(ctx context.Context, at place, act func(pgx.Tx, *table, time.Time) error) (*table, error) {
	for {
		acted := false
		t, err := e.commitInLine(ctx, at, func(tx pgx.Tx) (*table, error) {
			t, now, err := e.lock(ctx, tx, at)
			if err != nil {
				return nil, err
			}
			// Steps that were due commit by themselves first, so that they stand
			// even if the action is refused because of them.
			if acted = !reached(t.due(), now); acted {
				if err := act(tx, t, now); err != nil {
					return nil, err
				}
				t.conclude(now)
			}
			return t, t.advance(now)
		})
		if acted || err != nil {
			return t, err
		}
	}
}

// catchUp stores the steps that are due on a table, and returns it.
func (e *Engine) catchUp(ctx context.Context, at place) (*table, error) {
	return e.commitInLine(ctx, at, func(tx pgx.Tx) (*table, error) { return e.advanced(ctx, tx, at) })
}

// advanced locks a table and takes the steps that are due on it.
func (e *Engine) advanced(ctx context.Context, tx pgx.Tx, at place) (*table, error) {
	t, now, err := e.lock(ctx, tx, at)
	if err != nil {
		return nil, err
	}
	return t, t.advance(now)
}

// lock takes a table's locks: the race, then its games by id. It reads the time
// after them, so results are stored in the order of their times, and a rank
// never changes once shown.
func (e *Engine) lock(ctx context.Context, tx pgx.Tx, at place) (*table, time.Time, error) {
	read := e.lockGame
	if at.isRace {
		read = e.lockRace
	}
	t, err := read(ctx, tx, at.id)
	if err != nil {
		return nil, time.Time{}, err
	}
	return t, t.now(e.clock.Now()), nil
}

func (e *Engine) lockGame(ctx context.Context, tx pgx.Tx, id uuid.UUID) (*table, error) {
	games, err := queryRows(ctx, tx, scanGame, selectGames+`WHERE id = $1 FOR NO KEY UPDATE`, id)
	if err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return nil, errNoGame
	}
	return soloTable(games[0]), e.decode(games[0])
}
