package moderation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// Action is something done to a player.
type Action string

// The schema's PlayerAction describes all but the last two, which only the operator has.
const (
	Ban           Action = "BAN"
	Unban         Action = "UNBAN"
	Mute          Action = "MUTE"
	Unmute        Action = "UNMUTE"
	Unlist        Action = "UNLIST"
	Relist        Action = "RELIST"
	ResetName     Action = "RESET_NAME"
	ResetUsername Action = "RESET_USERNAME"
	Promote       Action = "PROMOTE"
	Demote        Action = "DEMOTE"
)

const (
	maxMinutes    = 365 * 24 * 60
	settleBatch   = 100
	settleWorkers = 4
	// applyTimeout bounds ApplySanction within a call, which must still answer in time.
	// settleTimeout bounds it in the background, where a long history may take longer.
	applyTimeout  = 3 * time.Second
	settleTimeout = time.Minute

	unlistedSummary = "Unlisted from the leaderboards"
)

// Order is an action with its details, which may be nil.
type Order struct {
	Action  Action
	Minutes *int
	Note    *string
	// IsForCheating says whether a ban or an unlisting gives back rating. See isForCheating for its default.
	IsForCheating *bool
}

// Moderate carries out an order, and logs it unless it changes nothing. It succeeds once
// the player's state is stored. If another feature fails to apply it, Settle tries again.
func (d *Desk) Moderate(ctx context.Context, playerID uuid.UUID, order Order) (_ *PlayerRecord, err error) {
	if order.Note, err = parseNote(order.Note); err != nil {
		return nil, err
	}
	if err := order.checkMinutes(); err != nil {
		return nil, err
	}
	if err := order.checkCheating(); err != nil {
		return nil, err
	}
	hasChanged := false
	r, err := d.config.Accounts.ChangeModerationState(ctx, playerID, func(tx pgx.Tx, r *account.ModerationState, now time.Time) error {
		switch {
		case r.Player.IsDeleted:
			return d.catchDeleted(ctx, tx, playerID, order, now)
		case r.Player.IsModerator && !d.mayActOnModerators:
			return fault.TargetIsModerator().At("playerId")
		}
		e, err := order.apply(r, now)
		if err != nil {
			return err
		}
		if order.Action == ResetName {
			if err := d.config.Features.RemoveTitles(ctx, tx, playerID); err != nil {
				return err
			}
		}
		e.summary, err = order.noteCheating(ctx, tx, r, now, e.summary)
		if hasChanged = e.summary != ""; !hasChanged || err != nil {
			return err
		}
		e.playerID, e.note = playerID, order.Note
		return d.write(ctx, tx, e)
	})
	if err != nil {
		return nil, err
	}
	if hasChanged {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), applyTimeout)
		defer cancel()
		if err := d.config.Accounts.ApplySanction(ctx, r); err != nil {
			d.config.Logger.WarnContext(ctx, "a server will finish enforcing a sanction", "player", playerID, "error", err)
		}
	}
	record := d.show(r)
	record.HasChanged = hasChanged
	return record, nil
}

func (o Order) checkMinutes() error {
	switch {
	case o.Minutes == nil:
		return nil
	case o.Action != Ban && o.Action != Mute:
		return fault.MinutesNotTaken().At("minutes")
	}
	return fault.Range("minutes", "The number of minutes", *o.Minutes, 1, maxMinutes)
}

// apply changes a player's state, and returns what to log. The summary is empty if nothing changed.
func (o Order) apply(r *account.ModerationState, now time.Time) (entry, error) {
	imposed, span := &account.Sanction{Note: o.Note}, ""
	if o.Minutes != nil {
		imposed.Until, span = new(now.Add(time.Duration(*o.Minutes)*time.Minute)), " for "+spanOf(*o.Minutes)
	}
	switch o.Action {
	case Ban:
		return impose(&r.Ban, imposed, now, "Banned"+span, fault.BanIsLonger())
	case Unban:
		return set(&r.Ban, nil, "Lifted the ban"), nil
	case Mute:
		return impose(&r.Mute, imposed, now, "Muted"+span, fault.MuteIsLonger())
	case Unmute:
		return set(&r.Mute, nil, "Lifted the mute"), nil
	case Unlist:
		return set(&r.IsUnlisted, true, unlistedSummary), nil
	case Relist:
		return set(&r.IsUnlisted, false, "Relisted on the leaderboards"), nil
	case Promote:
		if r.Player.IsManaged {
			return entry{}, fault.ManagedAccount()
		}
		return set(&r.Player.IsModerator, true, "Promoted to moderator"), nil
	case Demote:
		return set(&r.Player.IsModerator, false, "Demoted from moderator"), nil
	case ResetName:
		former := r.Player.DisplayName
		r.ResetName()
		return entry{summary: "Reset the name", quote: &former}, nil
	case ResetUsername:
		if r.Player.Username == nil {
			return entry{}, fault.NoUsernameToReset().At("action")
		}
		if r.UsernameResetAt != nil {
			return entry{}, nil
		}
		former := namesOf(r.Player)
		r.ResetUsername(now)
		return entry{summary: "Reset the username", quote: &former}, nil
	}
	return entry{}, fault.MalformedArgument("action").At("action")
}

// impose sets a ban or a mute. It never shortens one that is in force: it returns the error
// isLonger instead. The note of the one in force stays unless the order has a note.
func impose(current **account.Sanction, next *account.Sanction, now time.Time, summary string, isLonger *fault.Error) (entry, error) {
	if old := *current; old != nil && !old.IsOver(now) {
		next.Note = cmp.Or(next.Note, old.Note)
		if next.Until != nil && (old.Until == nil || old.Until.Sub(*next.Until) >= time.Minute) {
			return entry{}, isLonger.At("minutes")
		}
		// Two copies of one order, as from a double click, can take the lock in either order.
		if next.Until != nil && !next.Until.After(*old.Until) {
			next.Until = old.Until
		}
	}
	return set(current, next, summary), nil
}

func set[T any](field *T, value T, summary string) entry {
	if reflect.DeepEqual(*field, value) {
		return entry{}
	}
	*field = value
	return entry{summary: summary}
}

// spanOf returns "90 minutes", "1 hour" or "7 days".
func spanOf(minutes int) string {
	count, unit := minutes, "minute"
	if minutes%(24*60) == 0 {
		count, unit = minutes/(24*60), "day"
	} else if minutes%60 == 0 {
		count, unit = minutes/60, "hour"
	}
	return counted(count, unit)
}

// counted returns "1 hour" or "2 hours".
func counted(count int, unit string) string {
	if count != 1 {
		unit += "s"
	}
	return fmt.Sprintf("%d %s", count, unit)
}

// Settle lifts the sanctions whose end has come, and has the other features apply any
// change that they may have missed.
func (s *Service) Settle(ctx context.Context) error {
	for {
		ids, err := s.config.Accounts.SanctionsDue(ctx, settleBatch)
		var group errgroup.Group
		group.SetLimit(settleWorkers)
		for _, id := range ids {
			group.Go(func() error { return s.Operator().settle(ctx, id) })
		}
		if err = errors.Join(err, group.Wait()); err != nil || len(ids) < settleBatch {
			return err
		}
	}
}

func (d *Desk) settle(ctx context.Context, playerID uuid.UUID) error {
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	r, err := d.config.Accounts.ChangeModerationState(ctx, playerID, func(tx pgx.Tx, r *account.ModerationState, now time.Time) (err error) {
		if r.Ban.IsOver(now) {
			r.Ban, err = nil, d.write(ctx, tx, entry{playerID: playerID, summary: "The ban ended"})
		}
		if r.Mute.IsOver(now) && err == nil {
			r.Mute, err = nil, d.write(ctx, tx, entry{playerID: playerID, summary: "The mute ended"})
		}
		if err != nil {
			return err
		}
		return clearIfLifted(ctx, tx, r, now)
	})
	if err != nil {
		return err
	}
	return d.config.Accounts.ApplySanction(ctx, r)
}
