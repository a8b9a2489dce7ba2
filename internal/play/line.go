package play

import (
	"context"
	"sync"
)

// lineWidth lets one call hold a lock while the next waits for it in the database.
const lineWidth = 2

// lines makes the calls that want the same lock wait on their node. If a crowd
// waited in the database, each would hold a connection, and the pool would have
// none left for anyone else. Only the database's locks keep the data right.
type lines struct {
	mu    sync.Mutex
	byKey map[any]*line
}

type line struct {
	inside  chan struct{}
	members int
}

// enter waits for a turn at the lock that key names. Unless it fails, the caller
// must call leave.
func (ls *lines) enter(ctx context.Context, key any) (leave func(), err error) {
	ls.mu.Lock()
	l, ok := ls.byKey[key]
	if !ok {
		l = &line{inside: make(chan struct{}, lineWidth)}
		ls.byKey[key] = l
	}
	l.members++
	ls.mu.Unlock()

	forget := func() {
		ls.mu.Lock()
		defer ls.mu.Unlock()
		if l.members--; l.members == 0 {
			delete(ls.byKey, key)
		}
	}
	select {
	case l.inside <- struct{}{}:
		return func() { <-l.inside; forget() }, nil
	case <-ctx.Done():
		forget()
		return nil, ctx.Err()
	}
}
