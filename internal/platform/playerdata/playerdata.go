// Package playerdata lets code that knows no feature act on what every feature
// stores about a player.
package playerdata

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Feature is one package's part in a player's data. Any function may be nil.
// Each Step must be safe to repeat, and to run on several nodes at once.
type Feature struct {
	// Tables are those that the package owns. No other package writes them.
	Tables []string

	// Keeps finds the players whose rows the feature needs for ever.
	Keeps Finder
	// References finds the players whose rows it needs for now. A guest or bot is
	// removed once no feature keeps or references them.
	References Finder

	// CheckDeletion may refuse a player who is deleting their own account. Their row is locked.
	CheckDeletion func(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error
	// BeforeDeletion runs once, in the transaction that deletes a player. Their row is
	// locked, and still has their names.
	BeforeDeletion func(ctx context.Context, tx pgx.Tx, playerID uuid.UUID, now time.Time) error
	// Withdraw ends whatever a deleted player is still taking part in.
	Withdraw Step
	// Erase removes what is stored about a deleted player.
	Erase Step
	// Relist takes a player off the leaderboards or puts them back, as account.IsListed says.
	Relist Step
	// ApplySanction hides or shows the rest of what a player has done, as their ban says.
	ApplySanction Step
	// ProfileChanged tells those who are looking at a player that its fields have changed.
	ProfileChanged Step

	// Title returns the title that a player gave to the thing with an id, even if they are banned. It returns
	// nil if they made no such thing that the caller may see, or it has no title.
	Title func(ctx context.Context, playerID, id uuid.UUID) (*string, error)
	// RemoveTitles removes all of a player's titles, in the transaction that resets their name.
	RemoveTitles func(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error

	// Merge gives a guest's rows to their heir. The steps run in the order of the features.
	Merge []MergeStep
	// Unmerged gives the reason for each table that names players but has no step in Merge.
	Unmerged map[string]string
	// Recount rebuilds a player's figures from their games. It is the last step of a merge.
	Recount Step

	// Export is the feature's part of what a player downloads.
	Export []Section
	// Unexported gives the reason for each table that names players but is left out of Export.
	Unexported map[string]string
}

// Finder picks out some of the given players, whose rows the transaction has
// locked against new references. It may name a player more than once.
type Finder func(ctx context.Context, tx pgx.Tx, playerIDs []uuid.UUID) ([]uuid.UUID, error)

// Step acts on one player, in transactions of its own.
type Step func(ctx context.Context, playerID uuid.UUID) error

// Where returns a Finder for an SQL condition on p.id, the id of a player.
func Where(condition string) Finder {
	return func(ctx context.Context, tx pgx.Tx, playerIDs []uuid.UUID) ([]uuid.UUID, error) {
		// OFFSET 0 keeps the condition a look-up for each player, whatever the table's size.
		rows, _ := tx.Query(ctx, `
			SELECT p.id FROM unnest($1::uuid[]) p (id), LATERAL (SELECT WHERE `+condition+` OFFSET 0) found`, playerIDs)
		return pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	}
}

// Features is every feature of a node.
type Features []Feature

// Needed picks out the players whom some feature keeps for ever, and those whom some
// feature references for now.
func (all Features) Needed(ctx context.Context, tx pgx.Tx, playerIDs []uuid.UUID) (kept, referenced []uuid.UUID, err error) {
	if kept, err = all.find(ctx, tx, playerIDs, func(f Feature) Finder { return f.Keeps }); err != nil {
		return nil, nil, err
	}
	referenced, err = all.find(ctx, tx, playerIDs, func(f Feature) Finder { return f.References })
	return kept, referenced, err
}

// CheckDeletion returns the first refusal of a player's deletion of their own account.
func (all Features) CheckDeletion(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error {
	for _, feature := range all {
		if feature.CheckDeletion != nil {
			if err := feature.CheckDeletion(ctx, tx, playerID); err != nil {
				return err
			}
		}
	}
	return nil
}

// BeforeDeletion tells every feature that the transaction is about to delete a player.
func (all Features) BeforeDeletion(ctx context.Context, tx pgx.Tx, playerID uuid.UUID, now time.Time) error {
	for _, feature := range all {
		if feature.BeforeDeletion != nil {
			if err := feature.BeforeDeletion(ctx, tx, playerID, now); err != nil {
				return err
			}
		}
	}
	return nil
}

// Remove takes a deleted player out of every feature. Every Withdraw runs before any
// Erase, because a game that one feature ends is a result that another stores.
func (all Features) Remove(ctx context.Context, playerID uuid.UUID) error {
	if err := all.take(ctx, playerID, func(f Feature) Step { return f.Withdraw }); err != nil {
		return err
	}
	return all.take(ctx, playerID, func(f Feature) Step { return f.Erase })
}

// Relist tells every feature that a player's listing may have changed.
func (all Features) Relist(ctx context.Context, playerID uuid.UUID) error {
	return all.take(ctx, playerID, func(f Feature) Step { return f.Relist })
}

// ApplySanction tells every feature that a player's ban or listing may have changed.
func (all Features) ApplySanction(ctx context.Context, playerID uuid.UUID) error {
	if err := all.Relist(ctx, playerID); err != nil {
		return err
	}
	return all.take(ctx, playerID, func(f Feature) Step { return f.ApplySanction })
}

// ProfileChanged tells every feature that a player's name or role has changed.
func (all Features) ProfileChanged(ctx context.Context, playerID uuid.UUID) error {
	return all.take(ctx, playerID, func(f Feature) Step { return f.ProfileChanged })
}

// Title returns the title that some feature has for an id, or nil.
func (all Features) Title(ctx context.Context, playerID, id uuid.UUID) (*string, error) {
	for _, feature := range all {
		if feature.Title != nil {
			if title, err := feature.Title(ctx, playerID, id); title != nil || err != nil {
				return title, err
			}
		}
	}
	return nil, nil
}

// RemoveTitles has every feature remove a player's titles.
func (all Features) RemoveTitles(ctx context.Context, tx pgx.Tx, playerID uuid.UUID) error {
	for _, feature := range all {
		if feature.RemoveTitles != nil {
			if err := feature.RemoveTitles(ctx, tx, playerID); err != nil {
				return err
			}
		}
	}
	return nil
}

// find never returns nil without an error, because SQL would take that for NULL.
func (all Features) find(ctx context.Context, tx pgx.Tx, playerIDs []uuid.UUID, finderOf func(Feature) Finder) ([]uuid.UUID, error) {
	found := []uuid.UUID{}
	for _, feature := range all {
		if find := finderOf(feature); find != nil {
			ids, err := find(ctx, tx, playerIDs)
			if err != nil {
				return nil, fmt.Errorf("look for players in %v: %w", feature.Tables, err)
			}
			found = append(found, ids...)
		}
	}
	return found, nil
}

func (all Features) take(ctx context.Context, playerID uuid.UUID, stepOf func(Feature) Step) error {
	for _, feature := range all {
		if step := stepOf(feature); step != nil {
			if err := step(ctx, playerID); err != nil {
				return err
			}
		}
	}
	return nil
}
