// Package journal updates expensive figures a second after a game ends, outside the
// game's transaction.
//
// That transaction only appends the id of the game or race to the table journal. A chore
// then folds the table: in one transaction, it deletes the ids and hands their results to
// each Projection, and the ids to each Listener. So each result is counted exactly once.
package journal

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

const interval = time.Second

// QueueLock adds to a batch the taking of the journal's lock. Whoever writes a projection's
// figures takes it first, so projections need no locks of their own.
func QueueLock(batch *pgx.Batch) { batch.Queue(postgres.LockByName, "mastermind journal") }

// Projection keeps figures that are derived from results. Its methods run under the journal's lock.
// They read through tx, and add their writes to the batch.
type Projection interface {
	// Fold adds results that have just ended.
	Fold(ctx context.Context, tx pgx.Tx, ended ResultSet, writes *pgx.Batch) error
	// Relist shows, hides or removes a player's figures, as their eligibility says. It
	// must not read the player's games, of which there may be any number.
	Relist(ctx context.Context, tx pgx.Tx, playerID uuid.UUID, player Eligibility, writes *pgx.Batch) error
}

// Listener is told the ids of games and races that have ended, even those that change no figure.
// It adds its writes to the batch, after those of the projections.
type Listener func(writes *pgx.Batch, gameIDs, raceIDs []uuid.UUID)

// Config is what a Journal needs.
type Config struct {
	DB          *postgres.DB
	Lookup      result.Lookup
	Projections []Projection
	Listeners   []Listener
	// Kinds are those whose results Lookup can read. Any other waits for a node that has its kind.
	Kinds []string
}

// Journal is one node's access to the journal. It is safe for concurrent use.
type Journal struct{ config Config }

// New returns a Journal. A server must also run its Chores, and give the engine a Sink.
func New(config Config) *Journal { return &Journal{config} }

// PlayerData carries out bans and deletions for all the projections.
func (j *Journal) PlayerData() playerdata.Feature {
	return playerdata.Feature{Tables: []string{"journal"}, Erase: j.relist, Relist: j.relist}
}

// Chores returns the work that a server must repeat.
func (j *Journal) Chores() []chore.Chore {
	hasRows := func(ctx context.Context) (found bool, err error) {
		err = j.config.DB.QueryRow(ctx, `SELECT EXISTS (SELECT FROM journal WHERE `+isReadable+`)`, j.config.Kinds).Scan(&found)
		return found, err
	}
	return []chore.Chore{{Name: "fold the journal", Every: interval, IsShared: true, IsNeeded: hasRows, Do: j.Fold}}
}
