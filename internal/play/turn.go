package play

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/game"
)

const (
	maxMoves = 10_000
	// retryWindow is how many of the latest moves a retry is recognised among.
	retryWindow = 64
)

var errGameOver = fault.New(fault.GameOver, "The game is over.")

// play applies a move to the row, unless it is a retry of one already played.
func (g *gameRow) play(move game.Move, moveNumber *int, now time.Time) error {
	if g.hasPlayed(move, moveNumber) || (g.status.Over() && g.state.Repeats(move)) {
		return nil
	}
	if err := g.checkTurn(moveNumber, g.status.Over()); err != nil {
		return err
	}
	effect, err := g.state.Play(move, game.Turn{Now: now, Number: g.moveCount + 1, Random: entropy.Rand()})
	if err != nil || effect == game.Unchanged {
		return err
	}
	if effect == game.Moved {
		g.count(move)
	}
	g.changed(now)
	return nil
}

// checkTurn says why the game cannot take a new move with this number.
func (g *gameRow) checkTurn(moveNumber *int, isOver bool) error {
	next := g.moveCount + 1
	switch {
	case moveNumber != nil && *moveNumber < 1:
		return fault.Input("moveNumber", "Moves are numbered from 1.")
	case moveNumber != nil && *moveNumber < next:
		return fault.New(fault.Conflict, "Move %d was a different move. The next is %d.", *moveNumber, next).At("moveNumber")
	case isOver:
		return errGameOver
	case g.status == game.Waiting:
		return fault.New(fault.TooEarly, "The race has not begun.")
	case moveNumber != nil && *moveNumber > next:
		return fault.New(fault.Conflict, "The next move is %d, not %d.", next, *moveNumber).At("moveNumber")
	case next > maxMoves:
		return fault.New(fault.LimitExceeded, "A game holds at most %d moves.", maxMoves)
	}
	return nil
}

// count records an accepted move.
func (g *gameRow) count(move game.Move) {
	g.moveCount++
	kept := g.recentMoves[max(0, len(g.recentMoves)-(retryWindow-1)*crc32.Size):]
	g.recentMoves = slices.Concat(kept, checksum(move))
}

// hasPlayed reports whether this very move was accepted under this number.
func (g *gameRow) hasPlayed(move game.Move, moveNumber *int) bool {
	if moveNumber == nil || *moveNumber < 1 || *moveNumber > g.moveCount {
		return false
	}
	start := len(g.recentMoves) - (g.moveCount-*moveNumber+1)*crc32.Size
	return start >= 0 && bytes.HasPrefix(g.recentMoves[start:], checksum(move))
}

// checksum need not resist forgery: a collision only answers a wrong retry with
// the game as it stands, instead of with CONFLICT.
func checksum(move game.Move) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(fmt.Appendf(nil, "%T%v", move, move)))
}
