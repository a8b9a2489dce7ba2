package lobby

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const (
	quickPlayers          = 3
	quickTimeLimitSeconds = 600
	quickCountdownSeconds = 3
)

// Quick seats the caller in a rated race. A caller who is already waiting or playing in
// one of this kind and difficulty gets that race again, so a retry takes no second seat.
// One who is still playing any other quick race is refused.
//
// A busy queue opens several lobbies, and the end of a rush can leave a player alone in each. With
// mayMove, such a caller joins another. Only a caller can ask for that, since it changes their race's id.
func (s *Service) Quick(ctx context.Context, kind game.Kind, difficulty game.Difficulty, mayMove bool) (*raceview.Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	definition, err := s.kinds.Playable(kind)
	if err != nil {
		return nil, err
	}
	// Presets that are equal share one queue.
	difficulty = *definition.DifficultyOf(definition.Preset(difficulty, game.Race), game.Race)
	queue := "quick race " + string(kind) + " " + string(difficulty)
	for {
		m, err := s.engine.CommitWithRetry(ctx, queue, func(tx pgx.Tx) (*match.Match, error) {
			// Without this lock, two callers would open two lobbies and both wait alone.
			if _, err := tx.Exec(ctx, postgres.LockByName, queue); err != nil {
				return nil, err
			}
			return s.tryQuick(ctx, tx, definition, difficulty, caller.PlayerID, mayMove)
		})
		switch {
		case err != nil:
			return nil, err
		case m == nil || !m.KeepsBusy(caller.PlayerID):
			continue
		case m.Race.Kind != kind || *m.Race.Difficulty != difficulty:
			return nil, fault.StillInQuickRace()
		}
		return s.engine.Show(ctx, m, caller.PlayerID)
	}
}

// tryQuick tries to seat a player in one race. If that race turns out not to suit them, it
// returns nil or a match that does not keep them busy, and Quick tries again.
func (s *Service) tryQuick(
	ctx context.Context, tx pgx.Tx, definition *game.Definition, difficulty game.Difficulty, playerID uuid.UUID, mayMove bool,
) (*match.Match, error) {
	choose := func() (choice, error) { return s.chooseRace(ctx, tx, definition.Kind, difficulty, playerID, mayMove) }
	chosen, err := choose()
	if err != nil {
		return nil, err
	}
	var m *match.Match
	var now time.Time
	if chosen.raceID != uuid.Nil {
		m, now, err = s.engine.Lock(ctx, tx, match.RaceRef(chosen.raceID))
	} else {
		err = store.LockQuickLobbies(ctx, tx)
		now = s.clock.Now()
		m = s.newQuick(definition, difficulty, now)
	}
	if err != nil {
		return nil, err
	}
	// The choice was made before the locks were taken. Since then another of the player's
	// quick races may have started, or someone in this lobby may have blocked them.
	if again, err := choose(); err != nil || again != chosen {
		return nil, err
	}
	if chosen.isToLeave {
		m.Leave(playerID, now)
	} else if err := m.Queue(playerID, now); err != nil {
		return nil, err
	}
	return m, s.engine.Advance(ctx, tx, m, now)
}

func (s *Service) newQuick(definition *game.Definition, difficulty game.Difficulty, now time.Time) *match.Match {
	return &match.Match{Race: match.NewRace(result.Quick, definition, match.Settings{
		Rules:            definition.Preset(difficulty, game.Race),
		MaxPlayers:       quickPlayers,
		TimeLimitSeconds: quickTimeLimitSeconds,
		CountdownSeconds: quickCountdownSeconds,
	}, now, s.chance)}
}
