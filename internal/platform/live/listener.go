package live

import (
	"context"
	"errors"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/platform/postgres"
)

var (
	errDeaf         = errors.New("the connection does not hear its own notifications; behind a pooler, set --listen-url")
	errNotListening = errors.New("this node is not listening")
	errBorrowed     = errors.New("the listening connection is wanted")
)

// listener is a connection that has run LISTEN. One goroutine waits on it, and another may borrow it.
type listener struct {
	// turn makes the waiting goroutine queue behind a borrower, and guards interrupt.
	turn      sync.Mutex
	interrupt context.CancelCauseFunc
	// use is held by whoever uses conn, which is nil once the listener has stopped.
	use  sync.Mutex
	conn *pgx.Conn
}

func startListening(ctx context.Context, conn *pgx.Conn) (*listener, error) {
	_, err := conn.Exec(ctx, `
		LISTEN mastermind; SELECT set_config('application_name', current_setting('application_name') || ' listener', false)`)
	return &listener{conn: conn, interrupt: func(error) {}}, err
}

// next returns the payloads of the next notifications, or errDeaf after a long silence.
func (l *listener) next(ctx context.Context) ([]string, error) {
	quiet, cancel := context.WithTimeoutCause(ctx, quietLimit, errDeaf)
	defer cancel()
	for {
		if payloads, err := l.wait(quiet); !errors.Is(err, errBorrowed) {
			return payloads, err
		}
	}
}

func (l *listener) wait(ctx context.Context) (payloads []string, _ error) {
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	l.turn.Lock()
	l.use.Lock()
	defer l.use.Unlock()
	l.interrupt = interrupt
	l.turn.Unlock()
	for {
		notification, err := l.conn.WaitForNotification(ctx)
		switch {
		case notification != nil:
			// Take all that pgx has kept, or a busy borrower could make them pile up.
			payloads = append(payloads, notification.Payload)
			interrupt(nil)
		case payloads != nil:
			return payloads, nil
		case ctx.Err() != nil && !l.conn.IsClosed():
			return nil, context.Cause(ctx)
		default:
			return nil, err
		}
	}
}

// borrow interrupts the wait for a notification. pgx keeps those that arrive meanwhile.
func (l *listener) borrow(work func(postgres.Querier) error) error {
	l.turn.Lock()
	l.interrupt(errBorrowed)
	l.use.Lock()
	defer l.use.Unlock()
	l.turn.Unlock()
	if l.conn == nil {
		return errNotListening
	}
	return work(l.conn)
}

// stop returns once nobody uses the connection, or can.
func (l *listener) stop() {
	l.use.Lock()
	defer l.use.Unlock()
	l.conn = nil
}
