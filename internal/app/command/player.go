package command

import (
	"context"
	"fmt"
	"slices"

	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/platform/postgres"
)

type playerCmd struct {
	List          listCmd          `cmd:"" help:"List the newest players, or search for some."`
	Show          showCmd          `cmd:"" help:"Print a player's status, open reports, log and latest messages."`
	Ban           banCmd           `cmd:"" help:"Shut a player out, and hide their chat and rankings."`
	Unban         unbanCmd         `cmd:"" help:"Lift a ban."`
	Unlist        unlistCmd        `cmd:"" help:"Keep a player off every leaderboard."`
	Relist        relistCmd        `cmd:"" help:"Put a player back on the leaderboards."`
	Promote       promoteCmd       `cmd:"" help:"Make a player a moderator."`
	Demote        demoteCmd        `cmd:"" help:"Take a moderator's rights away."`
	ResetPassword resetPasswordCmd `cmd:"" help:"Print a new random password for a player, and end their sessions."`
	Export        exportCmd        `cmd:"" help:"Print all that is stored about a player, as JSON."`
	Delete        deleteCmd        `cmd:"" help:"Erase a player's account. This cannot be undone."`
}

// playerArgs says which player a command works on.
type playerArgs struct {
	Name string `arg:"" help:"A username, or the id of a player who has none. Put -- before a name that starts with a hyphen."`
	databaseFlags
}

// subject is the player on whom a command acts, and the operator's means of acting.
type subject struct {
	*account.Player
	desk *moderation.Desk
	db   *postgres.DB
}

// with opens the database and finds the player for act.
func (a *playerArgs) with(ctx context.Context, out *console, bcryptCost int, act func(subject) error) error {
	services, closeAll, err := a.openServices(ctx, out, bcryptCost)
	if err != nil {
		return err
	}
	defer closeAll()
	s := subject{desk: services.Moderation.Operator(), db: services.DB}
	s.Player, err = services.Accounts.Find(ctx, a.Name)
	// Even if nobody has that username, the operator may have typed the name that a guest shows.
	a.warnOfNamesakes(ctx, out, s)
	if err != nil {
		return err
	}
	return act(s)
}

// warnOfNamesakes lists the others who show the name that the operator typed.
func (a *playerArgs) warnOfNamesakes(ctx context.Context, out *console, s subject) {
	const most = 10
	found, err := s.desk.Search(ctx, account.Search{Text: a.Name, IsWholeName: true}, most+2)
	if err != nil {
		out.Logger.WarnContext(ctx, "cannot tell whether other players show that name", "error", err)
	}
	found = slices.DeleteFunc(found, func(r *moderation.PlayerRecord) bool { return s.Player != nil && r.Player.ID == s.ID })
	if len(found) > 0 {
		fmt.Fprintf(out.Stderr, "Warning: other players show the name %q. To act on one of them, give their id:\n", a.Name)
	}
	for _, r := range found[:min(len(found), most)] {
		fmt.Fprintf(out.Stderr, "  %s\n", describe(r.Player))
	}
	if len(found) > most {
		fmt.Fprintln(out.Stderr, "  and more, whom player list finds")
	}
}

func (s subject) String() string { return describe(s.Player) }

// describe quotes names, which escapes whatever a terminal might act on.
func describe(p *account.Player) string {
	switch {
	case p.IsGuest:
		return fmt.Sprintf("the guest %q (%s)", p.DisplayName, p.ID)
	case p.Username == nil:
		return fmt.Sprintf("the player %q (%s)", p.DisplayName, p.ID)
	case *p.Username == p.DisplayName:
		return fmt.Sprintf("%q (%s)", *p.Username, p.ID)
	default:
		return fmt.Sprintf("%q (%s), shown as %q", *p.Username, p.ID, p.DisplayName)
	}
}
