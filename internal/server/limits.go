package server

import (
	"cmp"
	"time"

	"github.com/mastermind/mastermind/internal/server/limit"
	"github.com/mastermind/mastermind/internal/server/operation"
)

const (
	// MaxSocketOperations is how many operations one socket may have running.
	MaxSocketOperations = 100

	// passwordTimeout allows for the queue in front of bcrypt.
	passwordTimeout = 30 * time.Second
	// A result counts as one more call for each bytesPerCall that it holds.
	bytesPerCall = 32 << 10
	// A subscription's result counts once more for each bytesPerEvent.
	bytesPerEvent = 4 << 10
	// A subscription keeps its document, so it takes one more place in its quotas
	// for each bytesPerPlace of that.
	bytesPerPlace = 64 << 10
)

// Limits are what a node takes on at once, and how long it waits. A zero takes
// the default.
type Limits struct {
	// Connections counts WebSockets and event streams together.
	Connections, ConnectionsPerAddress     int
	Subscriptions, SubscriptionsPerAddress int
	// InFlight counts running queries and mutations. More are refused, not queued.
	InFlight int
	// CallTimeout bounds a query, a mutation, or one result of a subscription.
	CallTimeout time.Duration
	// PeerTimeout is how long a client has to send its headers or its
	// connection_init, to take a message, or to answer a ping.
	PeerTimeout time.Duration
	// Heartbeat is the time between pings on a socket, and comments on a stream.
	Heartbeat time.Duration
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Connections:             cmp.Or(l.Connections, 20_000),
		ConnectionsPerAddress:   cmp.Or(l.ConnectionsPerAddress, 256),
		Subscriptions:           cmp.Or(l.Subscriptions, 100_000),
		SubscriptionsPerAddress: cmp.Or(l.SubscriptionsPerAddress, 2000),
		InFlight:                cmp.Or(l.InFlight, 1024),
		CallTimeout:             cmp.Or(l.CallTimeout, 5*time.Second),
		PeerTimeout:             cmp.Or(l.PeerTimeout, 10*time.Second),
		Heartbeat:               cmp.Or(l.Heartbeat, 30*time.Second),
	}
}

// The rates. Those by address leave room for a classroom of 40 that starts at
// once as guests and then signs up.
var (
	accountCalls   = &limit.Rule{What: "calls", Burst: 200, Every: 20 * time.Millisecond}
	anonymousCalls = &limit.Rule{What: "calls without a token", Burst: 600, Every: 10 * time.Millisecond}
	newAccounts    = &limit.Rule{What: "new accounts", Burst: 120, Every: 5 * time.Second, ByAddress: true}
	passwords      = &limit.Rule{What: "password checks", Burst: 100, Every: 2 * time.Second, ByAddress: true}
	newGames       = &limit.Rule{What: "new games and races", Burst: 40, Every: 500 * time.Millisecond}
	chatMessages   = &limit.Rule{What: "chat messages", Burst: 10, Every: time.Second}
	solverCalls    = &limit.Rule{What: "solver calls", Burst: 60, Every: 200 * time.Millisecond}
	events         = &limit.Rule{Burst: 4000, Every: 500 * time.Microsecond, ByAddress: true}
)

// fieldRules names the root fields that spend from a bucket of their own,
// beside counting as a call.
var fieldRules = map[string]*limit.Rule{
	"signInAsGuest":    newAccounts,
	"signUp":           newAccounts,
	"startMastermind":  newGames,
	"startMinesweeper": newGames,
	"startBoggle":      newGames,
	"startSimon":       newGames,
	"restartGame":      newGames,
	"createRace":       newGames,
	"quickRace":        newGames,
	"rematch":          newGames,
	"sendChatMessage":  chatMessages,
}

// spend charges an operation to its caller, beyond the one call that any
// request costs.
func (s *Server) spend(c *client, plan *operation.Plan) error {
	if s.rates == nil {
		return nil
	}
	counts := map[*limit.Rule]int{c.callRule(): len(plan.Fields) - 1, solverCalls: plan.SolverFields}
	if plan.HasPassword {
		counts[passwords] = 1
	}
	for _, field := range plan.Fields {
		if rule := fieldRules[field]; rule != nil {
			counts[rule]++
		}
	}
	// The scarcest come last, so that another's refusal wastes none of them.
	for _, rule := range []*limit.Rule{c.callRule(), solverCalls, newGames, chatMessages, passwords, newAccounts} {
		if err := s.rates.Take(rule, c.caller(), counts[rule]); err != nil {
			return err
		}
	}
	return nil
}
