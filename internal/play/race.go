package play

import (
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/game"
)

// RaceStatus is a race's stage.
type RaceStatus string

// A race goes from Lobby to Cancelled, or through Countdown to Finished.
const (
	Lobby     RaceStatus = "LOBBY"
	Countdown RaceStatus = "COUNTDOWN"
	Running   RaceStatus = "RUNNING"
	Finished  RaceStatus = "FINISHED"
	Cancelled RaceStatus = "CANCELLED"
)

// Over reports whether a race with this status has ended.
func (s RaceStatus) Over() bool { return s == Finished || s == Cancelled }

// RaceSettings are what a host chooses.
type RaceSettings struct {
	Rules            game.Rules
	IsPublic         bool
	MaxPlayers       int
	TimeLimitSeconds int
	CountdownSeconds int
}

// raceRow is a row of the races table with its entries, as one call read and
// changed it.
type raceRow struct {
	RaceSettings
	id            uuid.UUID
	version       int
	kind          game.Kind
	difficulty    *game.Difficulty
	status        RaceStatus
	isRated       bool
	inviteCode    *string
	hostID        *uuid.UUID
	removed       []uuid.UUID
	rematchID     *uuid.UUID
	createdAt     time.Time
	changedAt     time.Time
	lobbyDeadline time.Time
	startsAt      time.Time
	finishedAt    time.Time
	entries       []*entry

	encodedRules []byte
	definition   *game.Definition
	// storedVersion and storedStatus describe the row in the database. A new
	// race has a storedVersion of 0.
	storedVersion int
	storedStatus  RaceStatus
	// joined and left are the changes to entries that are still to be stored.
	joined []*entry
	left   []uuid.UUID
}

type entry struct {
	raceID       uuid.UUID
	playerID     uuid.UUID
	seat         int
	botMemory    []byte
	botPaceMs    *int
	ratingChange *int
}

func (en *entry) isBot() bool { return en.botPaceMs != nil }

func (en *entry) pace() time.Duration { return time.Duration(*en.botPaceMs) * time.Millisecond }

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// newRace returns an empty lobby for settings that have been checked.
func newRace(definition *game.Definition, settings RaceSettings, now time.Time) *raceRow {
	if fixed, ok := settings.Rules.(game.FixedLength); ok {
		settings.TimeLimitSeconds = int(fixed.Length() / time.Second)
	}
	return &raceRow{
		RaceSettings: settings,
		id:           newID(),
		version:      1,
		kind:         definition.Kind,
		difficulty:   definition.DifficultyOf(settings.Rules, game.Race),
		status:       Lobby,
		removed:      []uuid.UUID{},
		createdAt:    now,
		changedAt:    now,
		definition:   definition,
	}
}

func (r *raceRow) changed(at time.Time) {
	r.version, r.changedAt = r.storedVersion+1, latest(r.changedAt, at)
}

func (r *raceRow) isDirty() bool { return r.version != r.storedVersion }

// become moves the race on from its lobby or a later stage.
func (r *raceRow) become(status RaceStatus, at time.Time) {
	r.status, r.lobbyDeadline = status, time.Time{}
	if status.Over() {
		r.finishedAt = at
	}
	r.changed(at)
}

func (r *raceRow) isUnderway() bool { return r.status == Countdown || r.status == Running }

func (r *raceRow) endsAt() time.Time {
	if r.startsAt.IsZero() {
		return time.Time{}
	}
	return r.startsAt.Add(seconds(r.TimeLimitSeconds))
}

// due returns the time of the race's own next step. Its games have theirs.
func (r *raceRow) due() time.Time {
	switch r.status {
	case Lobby:
		return r.lobbyDeadline
	case Countdown:
		return r.startsAt
	case Running:
		return r.endsAt()
	default:
		return time.Time{}
	}
}

// entryOf returns a player's entry, or nil.
func (r *raceRow) entryOf(playerID uuid.UUID) *entry {
	for _, en := range r.entries {
		if en.playerID == playerID {
			return en
		}
	}
	return nil
}
