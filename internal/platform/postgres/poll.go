package postgres

import (
	"sync"
	"time"
)

// longestTurn is how long a poll may keep the others waiting.
const longestTurn = 2 * time.Millisecond

// TurnToPoll makes the polls that come on one beat run one after another. They then all use the same
// connection, whose process is awake and has their plans. A turn ends when end is called, or after
// longestTurn, so a slow poll holds up no other.
func (db *DB) TurnToPoll() (end func()) {
	db.polling.Lock()
	unlock := sync.OnceFunc(db.polling.Unlock)
	timer := time.AfterFunc(longestTurn, unlock)
	return func() {
		timer.Stop()
		unlock()
	}
}
