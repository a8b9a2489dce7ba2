package apitest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/app/node"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

const resetMemberPassword = `mutation($group: ID!, $who: ID!) { resetMemberPassword(groupId: $group, playerId: $who) ` + CredentialsFields + ` }`

func slipVars(slip Value) Vars {
	return Vars{"username": slip.String("username"), "password": slip.String("password")}
}

func TestPastedNamesOfAnyScriptBecomeAccountsWithMadeUpCredentials(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	kept := []string{
		"O'Brien, Seán", "李", "محمد بن عبد الله", "علی\u200cرضا", "Nguyễn Thị Minh Khai", "प्रिया शर्मा", "Dick Cockburn", "Admin",
		"=SUM(A1:A9)", "Sam", "Sam", "Иван Smith", strings.Repeat("ß", 80),
	}
	rows := append([]string{"\ufeffLovelace\tAda\t\r", "", " \t ", "\u200b", "Zoe\u0308\u00a0B."}, kept...)
	slips := class.Leader.Do(AddManagedMembers, Vars{"group": class.ID, "names": rows}).
		Want(Is{"*.member.name": append([]string{"Lovelace Ada", "Zoë B."}, kept...)}).List("")

	form := regexp.MustCompile(`^[a-z]+\d{5} \w{3}-\w{3}-\w{3} [A-Z][a-z]+ [A-Z][a-z]+ \d\d$`)
	for _, slip := range slips {
		if made := slip.String("username") + " " + slip.String("password") + " " + slip.String("member.player.displayName"); !form.MatchString(made) {
			t.Errorf("got %q", made)
		}
	}
	username, password := slips[0].String("username"), slips[0].String("password")
	for _, typed := range []string{password, strings.ToUpper(password) + " ", strings.ReplaceAll(password, "-", "")} {
		app.Anonymous().Do(accountSignIn, Vars{"username": " " + strings.ToUpper(username), "password": typed})
	}
	app.Anonymous().Fail(fault.InvalidCredentials, accountSignIn, Vars{"username": username, "password": slips[1].String("password")})
}

func TestABadListOfNamesMakesNoAccount(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	wantReason(class.Leader, "NO_NAMES", AddManagedMembers, Vars{"group": class.ID, "names": []string{"", "\t"}})
	wantReason(class.Leader, "LIST_TOO_LONG", AddManagedMembers, Vars{"group": class.ID, "names": slices.Repeat([]string{"Sam"}, 201)})
	wantReason(class.Leader, "LIST_TOO_LONG", AddManagedMembers, Vars{"group": class.ID, "names": make([]string, 2001)})
	for _, bad := range []string{strings.Repeat("x", 81), "A\x1b[2JB"} {
		refusal := class.Leader.Fail(fault.BadUserInput, AddManagedMembers, Vars{"group": class.ID, "names": []string{"Ada", "", bad}})
		if refusal.Extensions.Params["index"] != 2.0 || strings.Contains(refusal.Message, bad) {
			t.Errorf("got %+v, want the row's index and not its text", refusal)
		}
	}
	if n := countRows(app, `players WHERE is_managed`); n > 0 {
		t.Errorf("%d accounts were made", n)
	}
	most := class.Leader.Do(AddManagedMembers, Vars{"group": class.ID, "names": slices.Repeat([]string{"Sam", "", "\t"}, 200)})
	if names := slices.Compact(slices.Sorted(slices.Values(most.Strings("*.member.player.displayName")))); len(names) != 200 {
		t.Errorf("the longest list gave %d public names", len(names))
	}
}

func TestARetriedEnrolmentMakesNoSecondSetAndReachesNobodyWhoHasLeft(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	teacher, call := class.Leader, Vars{"group": class.ID, "names": []string{"Ada", "Bob"}, "clientId": "paste"}
	both := AtOnce(2, func(int) Response { return teacher.Try(AddManagedMembers, call) })
	ids := both[0].Strings("*.member.player.id")
	both[1].Want(Is{"*.member.player.id": ids})

	latest := teacher.Do(AddManagedMembers, call).List("")
	app.Anonymous().Fail(fault.InvalidCredentials, accountSignIn, slipVars(both[0].Get("0")))
	ada := teacher.WithSlip(latest[0])
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": ada.ID, "fate": "RELEASE"})
	teacher.WithSlip(teacher.Do(AddManagedMembers, call).Want(Is{"*.member.player.id": ids[1:]}).Get("0"))
	ada.Do(accountMe, nil)
	for _, others := range [][]string{{"Cyd"}, {"Cyd", "Dan"}} {
		wantReason(teacher, "CLIENT_ID_IN_USE", AddManagedMembers, Vars{"group": class.ID, "names": others, "clientId": "paste"})
	}

	// As if a retry on another node had overtaken this call.
	mustExec(app, `UPDATE enrolments SET called_at = called_at + interval '1 second'`)
	wantReason(teacher, "CLIENT_ID_IN_USE", AddManagedMembers, call)

	app.Clock.Advance(11 * time.Minute)
	teacher.Do(AddManagedMembers, call)
	wantMembers(class, "Ada", "Bob", "Bob", "teacher")
}

func TestEachNewManagedAccountSpendsTheAddressesRate(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	// The address may make ten accounts.
	teacher := class.Leader.On(app.AddNode(withRateLimits, func(c *node.Config) { c.Server.Limits.AddressScale = 0.01 }))
	six := Vars{"group": class.ID, "names": slices.Repeat([]string{"Sam"}, 6)}
	teacher.Do(AddManagedMembers, six)
	teacher.Fail(fault.RateLimited, AddManagedMembers, six)
	if n := countRows(app, `players WHERE is_managed`); n != 6 {
		t.Errorf("%d accounts were made, want 6", n)
	}
}

func TestAResetEndsAPupilsSessionsAndLetsThemInAfterWrongGuesses(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	ada, forgotten := class.Pupils[0], Vars{"username": class.Slips[0].String("username"), "password": "bbb-bbb-bbb"}
	ada = ada.With(ada.Do(accountChangePassword, Vars{"current": class.Slips[0].String("password"), "new": accountPassword}))
	socket := openSocket(ada)
	Eventually(t, "guesses are throttled", func() bool { return app.Anonymous().Try(accountSignIn, forgotten).Code() == fault.RateLimited })

	slip := class.Leader.Do(resetMemberPassword, Vars{"group": class.ID, "who": ada.ID})
	wantEnded(ada)
	wantShutOut(socket)
	ada.WithSlip(slip).Do(myGroups, nil).Want(Is{"groups.*.me.name": []string{"Ada"}})
}

func TestAManagedAccountCannotSlipItsLeadersCare(t *testing.T) {
	t.Parallel()
	provider := newProvider(t)
	app := New(t, provider.option)
	class, other := signedUp(app.Node, "teacher").NewClass("7B", "Ada"), signedUp(app.Node, "other").NewClass("Club")
	ada, password := class.Pupils[0], Vars{"password": class.Slips[0].String("password")}
	for query, vars := range map[string]Vars{
		CreateGroup: {"name": "Mine"}, JoinGroup: {"code": other.JoinCode}, RemoveMember: {"group": class.ID, "who": ada.ID, "fate": "RELEASE"},
		accountRename: {"name": "Ada Lovelace"}, createRecoveryCode: password, eraseAccount: password,
		mergeGuest: {"token": app.Guest("Guest").RefreshToken}, setPreferences: {"input": Vars{"showOnBoards": true}},
		linkIDToken: {"token": provider.idToken("ada", nil), "password": password["password"]},
	} {
		wantReason(ada, "MANAGED_ACCOUNT", query, vars)
	}
	ada.Try(accountSignUp, Vars{"username": "adalovelace", "password": accountPassword})
	ada.Do(accountMe, nil).Want(Is{"player.username": class.Slips[0].String("username")})
	if _, err := app.Moderation.Operator().Moderate(t.Context(), uuid.MustParse(ada.ID), moderation.Order{Action: moderation.Promote}); fault.CodeOf(err) != fault.Forbidden {
		t.Errorf("promoting gave %v", err)
	}
}

func TestALeaderHasNoPowerOverAnOrdinaryAccountOrAnothersPupil(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	class, club, other := teacher.NewClass("7B"), teacher.NewClass("Club"), signedUp(app.Node, "other").NewClass("8A", "Bob")
	other.Admit(teacher, "Only a member")
	adult, bob := class.Admit(signedUp(app.Node, "adult"), "Adult"), other.Pupils[0]

	wantReason(teacher, "NOT_MANAGED", resetMemberPassword, Vars{"group": class.ID, "who": adult.ID})
	wantReason(teacher, "NO_SUCH_MEMBER", resetMemberPassword, Vars{"group": class.ID, "who": bob.ID})
	wantReason(teacher, "NOT_LEADER", resetMemberPassword, Vars{"group": other.ID, "who": bob.ID})
	wantReason(teacher, "NOT_LEADER", moveMembers, Vars{"from": other.ID, "to": class.ID})
	for _, player := range []*Client{adult, bob} {
		wantReason(teacher, "NOT_MANAGED", addMember, Vars{"group": club.ID, "who": player.ID})
		wantReason(teacher, "NOT_MANAGED", moveMembers, Vars{"from": class.ID, "to": club.ID, "who": []string{player.ID}})
		teacher.Do(RemoveMember, Vars{"group": class.ID, "who": player.ID, "fate": "ERASE"})
	}
	adult.Do(myGroups, nil).Want(Is{"groups": []string{}})
	bob.Do(myGroups, nil).Want(Is{"isManaged": true, "groups.*.name": []string{"8A"}})
}

func TestSanctionsHoldInGroups(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	teacher, ada := class.Leader, class.Pupils[0]
	asOperator(app, teacher, moderation.Mute)
	for query, vars := range map[string]Vars{
		CreateGroup: {"name": "Loud"}, UpdateGroup: {"group": class.ID, "name": "Loud"}, JoinGroup: {"code": class.JoinCode, "name": "Loud"},
		updateMember: {"group": class.ID, "who": ada.ID, "name": "Loud"}, AddManagedMembers: {"group": class.ID, "names": []string{"Loud"}},
	} {
		wantReason(teacher, "MUTED", query, vars)
	}

	// A new slip works after a moderator has replaced the username.
	asOperator(app, ada, moderation.ResetUsername)
	teacher.WithSlip(teacher.Do(resetMemberPassword, Vars{"group": class.ID, "who": ada.ID}))
}
