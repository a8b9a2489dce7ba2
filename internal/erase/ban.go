package erase

import (
	"context"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/account"
	"github.com/mastermind/mastermind/internal/stats"
)

// Ban ends a player's sessions, which closes their sockets on every node, and
// takes them off the leaderboards. Chat hides a banned author by itself. Ban
// reports whether the ban is new. If it fails half-way, calling it again
// finishes it.
func Ban(ctx context.Context, accounts *account.Service, boards *stats.Service, id uuid.UUID) (changed bool, err error) {
	if changed, err = accounts.Ban(ctx, id); err != nil {
		return false, err
	}
	return changed, boards.Relist(ctx, id)
}

// Unban undoes Ban, except that the sessions stay ended.
func Unban(ctx context.Context, accounts *account.Service, boards *stats.Service, id uuid.UUID) (changed bool, err error) {
	if changed, err = accounts.Unban(ctx, id); err != nil {
		return false, err
	}
	return changed, boards.Relist(ctx, id)
}
