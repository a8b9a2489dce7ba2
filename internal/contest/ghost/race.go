package ghost

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/engine/raceview"
	"github.com/mastermind/mastermind/internal/engine/store"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

// maxUnfinished is how many ghost races a player may be playing. Ghosts' moves share the workers that
// fire everyone's deadlines, so one player must not be able to keep many ghosts moving.
const maxUnfinished = 3

// request is a call for a ghost race. It has either a game or a preset.
type request struct {
	playerID uuid.UUID
	gameID   *uuid.UUID
	preset
}

// isAnsweredBy reports whether a race was started by the same request. A game that the server picked
// does not count as named, or a player could find out which it is by naming games.
func (r request) isAnsweredBy(race store.GhostRace) bool {
	if r.gameID != nil || race.ChosenID != nil {
		return r.gameID != nil && race.ChosenID != nil && *r.gameID == *race.ChosenID
	}
	return race.Kind == r.definition.Kind && *race.Difficulty == r.difficulty
}

// Race starts a race between the caller and the ghost of a game, or one that suits them in a kind of
// game. A caller who is still playing the race of the same request gets that one again.
func (s *Service) Race(
	ctx context.Context, gameID *uuid.UUID, kind *game.Kind, difficulty game.Difficulty, allowance *play.Allowance,
) (*raceview.Race, error) {
	caller, err := account.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if (gameID == nil) == (kind == nil) {
		return nil, fault.GameOrKindNeeded().At("gameId")
	}
	r := request{playerID: caller.PlayerID, gameID: gameID}
	if kind != nil {
		if r.definition, err = s.kinds.Playable(*kind); err != nil {
			return nil, err
		}
		// Presets that are equal share their games.
		r.difficulty = *r.definition.DifficultyOf(r.definition.Preset(difficulty, game.Solo), game.Solo)
	}
	for {
		m, err := s.tryRace(ctx, r, allowance)
		if err != nil {
			return nil, err
		}
		if m.KeepsBusy(r.playerID) {
			return s.engine.Show(ctx, m, r.playerID)
		}
	}
}

// tryRace returns a new race, or the earlier one of the same request, which may turn out to be over.
func (s *Service) tryRace(ctx context.Context, r request, allowance *play.Allowance) (*match.Match, error) {
	// A refusal waits until the lock shows that this is no repeat. The first call may have taken the last ghost.
	rival, refusal := s.findRival(ctx, r, allowance)
	var surplus []store.GhostRace
	m, err := s.engine.CommitWithRetry(ctx, r.playerID, func(tx pgx.Tx) (*match.Match, error) {
		// Without this lock, a double click would start two races.
		if _, err := tx.Exec(ctx, postgres.LockByName, "ghost races "+r.playerID.String()); err != nil {
			return nil, err
		}
		unfinished, err := store.Reader{Kinds: s.kinds}.UnfinishedGhostRaces(ctx, tx, r.playerID, s.clock.Now())
		if i := slices.IndexFunc(unfinished, r.isAnsweredBy); i >= 0 {
			m, now, err := s.engine.Lock(ctx, tx, match.RaceRef(unfinished[i].ID))
			if err != nil {
				return nil, err
			}
			return m, s.engine.Advance(ctx, tx, m, now)
		}
		if err := cmp.Or(err, refusal); err != nil {
			return nil, err
		}
		surplus = unfinished[min(len(unfinished), maxUnfinished-1):]
		return s.newRace(ctx, tx, r, rival)
	})
	for i := 0; i < len(surplus) && err == nil; i++ {
		_, err = s.engine.Change(ctx, match.RaceRef(surplus[i].ID), r.playerID, func(m *match.Match, now time.Time) error {
			m.Leave(r.playerID, now)
			return nil
		})
	}
	return m, err
}
