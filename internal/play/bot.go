package play

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

// botWorkers keeps one slow thinker from holding up the other bots.
const botWorkers = 4

// AddBot lets the host seat a bot that moves once in so many seconds.
func (e *Engine) AddBot(ctx context.Context, raceID uuid.UUID, strategy string, secondsPerGuess int) (*Race, error) {
	caller, err := account.Caller(ctx)
	if err := cmp.Or(err, fault.Range("secondsPerGuess", secondsPerGuess, 1, 120)); err != nil {
		return nil, err
	}
	t, err := e.locked(ctx, racePlace(raceID), func(tx pgx.Tx, t *table, now time.Time) error {
		r := t.race
		if err := cmp.Or(r.checkHost(caller.PlayerID), r.checkLobby()); err != nil {
			return err
		}
		brain, ok := e.brains[r.kind]
		if !ok {
			return fault.Input("raceId", "Bots do not play %s.", r.kind)
		}
		name, memory, err := brain.Prepare(r.Rules, strategy, entropy.Rand())
		if err != nil {
			return err
		}
		botID, err := account.CreateBot(ctx, tx, name, now)
		if err != nil {
			return err
		}
		return r.seat(&entry{playerID: botID, botMemory: memory, botPaceMs: new(secondsPerGuess * 1000)}, now)
	})
	if err != nil {
		return nil, err
	}
	return e.show(ctx, t, caller.PlayerID)
}

func (e *Engine) sweepBots(ctx context.Context) (int, error) {
	ids, err := queryRows(ctx, e.db, pgx.RowTo[uuid.UUID],
		`SELECT id FROM games WHERE bot_due_at <= $1 ORDER BY bot_due_at LIMIT $2`, e.clock.Now(), sweepSize)
	if err != nil {
		return 0, err
	}
	return sweepEach(ctx, ids, botWorkers, e.moveBot)
}

// moveBot thinks with no lock held, from the view of a person in the bot's
// seat. Several nodes may think at once, but only the first moves.
func (e *Engine) moveBot(ctx context.Context, gameID uuid.UUID) (bool, error) {
	g, err := e.load(ctx, gameID)
	if err != nil || g.status != game.Active || !reached(g.botDueAt, e.clock.Now()) {
		return false, err
	}
	seats, err := queryRows(ctx, e.db, scanEntry, selectEntries+`WHERE race_id = $1 AND player_id = $2`, g.raceID, g.playerID)
	if err != nil {
		return false, err
	}
	bot, movesSeen := seats[0], g.moveCount
	move, err := e.brains[g.kind].Think(ctx, bot.botMemory, g.view(g.playerID, e.clock.Now()))
	if err != nil {
		return false, err
	}
	_, err = e.change(ctx, g, func(g *gameRow, now time.Time) error {
		if g.moveCount != movesSeen || g.status.Over() {
			return nil
		}
		g.botDueAt = now.Add(bot.pace())
		return g.play(move, nil, now)
	})
	return err == nil, err
}
