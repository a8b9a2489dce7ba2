package apitest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	myGroups     = `{ me { version isManaged groups { id name me { name } } } }`
	updateMember = `mutation($group: ID!, $who: ID!, $name: String, $isLeader: Boolean) {
		updateMember(groupId: $group, playerId: $who, name: $name, isLeader: $isLeader) ` + MemberFields + ` }`
	addMember   = `mutation($group: ID!, $who: ID!) { addMember(groupId: $group, playerId: $who) ` + MemberFields + ` }`
	moveMembers = `mutation($from: ID!, $to: ID!, $who: [ID!]) { moveMembers(fromGroupId: $from, toGroupId: $to, playerIds: $who) ` + GroupFields + ` }`
)

func wantMembers(class Class, names ...string) {
	class.Leader.t.Helper()
	class.Leader.Do(GetGroup, Vars{"group": class.ID}).Want(Is{"members.nodes.*.name": names, "members.totalCount": len(names)})
}

// secondLeader signs an account up, and makes it a leader of a class.
func secondLeader(app *App, class Class, username string) *Client {
	app.t.Helper()
	leader := class.Admit(signedUp(app.Node, username), username)
	class.Leader.Do(updateMember, Vars{"group": class.ID, "who": leader.ID, "isLeader": true})
	return leader
}

func TestAGroupIsMadeOnceAndJoinedWithItsCodeAsTyped(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher, ada := signedUp(app.Node, "teacher"), app.Guest("Ada")
	wantReason(ada, "CANNOT_LEAD", CreateGroup, Vars{"name": "Mine"})
	made := AtOnce(3, func(int) Response { return teacher.Try(CreateGroup, Vars{"name": " Year\t7  ", "clientId": "once"}) })
	id := made[0].String("id")
	for _, reply := range made {
		reply.Want(Is{"id": id, "name": "Year 7", "isLeader": true, "joinCode": nil, "members.totalCount": 1})
	}

	code := teacher.Do(UpdateGroup, Vars{"group": id, "hasCode": true}).String("joinCode")
	account := ada.Subscribe(`subscription { accountUpdated { groups { name } } }`, nil)
	account.Next()
	typed := " " + strings.ToLower(code[:5]+"-"+code[5:]) + "\n"
	ada.Do(JoinGroup, Vars{"code": typed, "name": " "}).Want(Is{"id": id, "me.name": "Ada", "isLeader": false, "joinCode": nil})
	ada.Do(JoinGroup, Vars{"code": code, "name": "Other"}).Want(Is{"me.name": "Ada", "members.totalCount": 2})
	account.Until("groups.*.name", []string{"Year 7"})

	teacher.Do(UpdateGroup, Vars{"group": id, "name": "Year 8"}).Want(Is{"joinCode": code})
	account.Until("groups.*.name", []string{"Year 8"})
	newCode := teacher.Do(UpdateGroup, Vars{"group": id, "hasCode": true}).String("joinCode")
	teacher.Do(UpdateGroup, Vars{"group": id, "hasCode": false}).Want(Is{"joinCode": nil, "name": "Year 8"})
	for _, old := range []string{code, newCode} {
		wantReason(app.Guest("Late"), "NO_SUCH_JOIN_CODE", JoinGroup, Vars{"code": old})
	}

	for range 2 {
		ada.Do(RemoveMember, Vars{"group": id, "who": ada.ID})
	}
	account.Until("groups", []string{})
	ada.Do(GetGroup, Vars{"group": id}).Want(Is{"": nil})
}

func TestWrongJoinCodesAreThrottledOnEveryNodeWithoutShuttingOutClassmates(t *testing.T) {
	t.Parallel()
	app := New(t)
	class, clumsy := signedUp(app.Node, "teacher").NewClass("Chess"), app.Guest("Clumsy")
	for range 10 {
		wantReason(clumsy, "NO_SUCH_JOIN_CODE", JoinGroup, Vars{"code": "ABCDEFGHJK"})
	}
	refusal := clumsy.On(app.AddNode()).Fail(fault.RateLimited, JoinGroup, Vars{"code": class.JoinCode})
	class.Admit(app.Guest("Careful"), "Careful")
	app.Clock.Advance(time.Duration(refusal.Extensions.RetryAfterMs) * time.Millisecond)
	class.Admit(clumsy, "Clumsy")

	// A new guest for every few guesses meets the address's limit.
	app.Clock.Advance(time.Hour)
	for range 10 {
		guest := app.Guest("Guesser")
		for range 10 {
			wantReason(guest, "NO_SUCH_JOIN_CODE", JoinGroup, Vars{"code": "ABCDEFGHJK"})
		}
	}
	app.Guest("Guesser").Fail(fault.RateLimited, JoinGroup, Vars{"code": class.JoinCode})
}

func TestMembersArePagedByNameWhileTheyChange(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "eva", "Pupil 10", "Émile", "Pupil 9", "Eli", "Eli", "李明")
	const page = `query($group: ID!, $after: String) {
		group(id: $group) { members(first: 2, after: $after) { nodes { name player { id } } pageInfo { hasNextPage endCursor } } } }`
	var names []string
	for vars := (Vars{"group": class.ID}); ; {
		found := class.Leader.Do(page, vars).Get("members")
		if names = append(names, found.Strings("nodes.*.name")...); !found.Bool("pageInfo.hasNextPage") {
			break
		}
		if vars["after"] = found.String("pageInfo.endCursor"); len(names) == 4 { // The cursor's own member goes.
			class.Leader.Do(RemoveMember, Vars{"group": class.ID, "who": found.String("nodes.1.player.id"), "fate": "ERASE"})
		}
	}
	if want := []string{"Eli", "Eli", "Émile", "eva", "Pupil 9", "Pupil 10", "teacher", "李明"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAGroupKeepsALeaderWhateverItsLeadersDoAtOnce(t *testing.T) {
	t.Parallel()
	app := New(t)
	exits := map[string]func(*Client, string) Response{
		"stepdown": func(c *Client, id string) Response {
			return c.Try(updateMember, Vars{"group": id, "who": c.ID, "isLeader": false})
		},
		"leave":  func(c *Client, id string) Response { return c.Try(RemoveMember, Vars{"group": id, "who": c.ID}) },
		"delete": func(c *Client, _ string) Response { return c.Try(eraseAccount, Vars{"password": accountPassword}) },
	}
	for name, exit := range exits {
		class := signedUp(app.Node, "first"+name).NewClass("7B")
		leaders := []*Client{class.Leader, secondLeader(app, class, "second"+name)}
		wantCodes(t, AtOnce(2, func(i int) Response { return exit(leaders[i], class.ID) }), map[fault.Code]int{"": 1, fault.Forbidden: 1})
	}

	class := signedUp(app.Node, "teacher").NewClass("7B", "Pupil")
	for _, member := range []*Client{class.Pupils[0], class.Admit(app.Guest("Guest"), "Guest")} {
		wantReason(class.Leader, "CANNOT_LEAD", updateMember, Vars{"group": class.ID, "who": member.ID, "isLeader": true})
	}
}

func TestPupilsMoveUpAClassAllOrNone(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	seven, eight, club := teacher.NewClass("7B", "Ada", "Bob", "Cyd"), teacher.NewClass("8B"), teacher.NewClass("Club")
	helper := seven.Admit(app.Guest("Helper"), "Helper")
	ada, bob := seven.Pupils[0], seven.Pupils[1]

	for range 2 {
		teacher.Do(addMember, Vars{"group": club.ID, "who": ada.ID}).Want(Is{"name": "Ada", "isManaged": true})
	}
	teacher.Do(updateMember, Vars{"group": club.ID, "who": ada.ID, "name": "Ada L."})
	wantReason(teacher, "NOT_MANAGED", moveMembers, Vars{"from": seven.ID, "to": eight.ID, "who": []string{bob.ID, helper.ID}})
	teacher.Do(moveMembers, Vars{"from": seven.ID, "to": eight.ID, "who": []string{}})
	wantMembers(eight, "teacher")
	for range 2 {
		teacher.Do(moveMembers, Vars{"from": seven.ID, "to": eight.ID, "who": []string{bob.ID, bob.ID}})
		wantMembers(eight, "Bob", "teacher")
	}
	teacher.Do(moveMembers, Vars{"from": seven.ID, "to": eight.ID})
	wantMembers(seven, "Helper", "teacher")
	wantMembers(eight, "Ada", "Bob", "Cyd", "teacher")
	wantMembers(club, "Ada L.", "teacher")
}

func TestAMemberWhoIsRemovedCannotComeBackWithTheCode(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	teacher, leaver := class.Leader, class.Admit(app.Guest("Leaver"), "Leaver")
	leaver.Do(RemoveMember, Vars{"group": class.ID, "who": leaver.ID})
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": class.Pupils[0].ID, "fate": "ERASE"})

	intruder := class.Admit(app.Guest("Intruder"), "Intruder")
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": intruder.ID})
	wantReason(intruder, "NO_SUCH_JOIN_CODE", JoinGroup, Vars{"code": class.JoinCode})

	// A retry leaves the new code alone, and a group that had none gets none.
	class.JoinCode = teacher.Do(UpdateGroup, Vars{"group": class.ID}).String("joinCode")
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": intruder.ID})
	class.Admit(leaver, "Leaver")
	teacher.Do(UpdateGroup, Vars{"group": class.ID, "hasCode": false})
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": leaver.ID})
	teacher.Do(UpdateGroup, Vars{"group": class.ID}).Want(Is{"joinCode": nil})
}

func TestTheYearEndsInOneStepThatSparesPupilsOfOtherGroups(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	class, club := teacher.NewClass("7B", "Ada", "Bob", "Cyd"), teacher.NewClass("Club")
	ada, bob, cyd, adult := class.Pupils[0], class.Pupils[1], class.Pupils[2], class.Admit(signedUp(app.Node, "adult"), "Adult")
	teacher.Do(addMember, Vars{"group": club.ID, "who": ada.ID})
	bob.Do(StartMastermind, nil)
	won := winAfter(app, cyd, nil, time.Minute, 2)

	wantReason(teacher, "FATE_NEEDED", RemoveMember, Vars{"group": class.ID, "who": cyd.ID})
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": cyd.ID, "fate": "RELEASE"})
	cyd.Do(`{ me { isManaged groups { id } games { nodes { id } } preferences { showOnBoards } } }`, nil).
		Want(Is{"isManaged": false, "groups": []string{}, "games.nodes.*.id": []string{won}, "preferences.showOnBoards": false})
	cyd.Do(accountRename, Vars{"name": "Cyd"})

	// The teacher knows the slip's password, so its owner is asked for another until they have chosen one.
	ada.Do(`{ me { shouldChangePassword } }`, nil).Want(Is{"shouldChangePassword": false})
	asked := cyd.Subscribe(`subscription { accountUpdated { shouldChangePassword } }`, nil)
	asked.Next().Want(Is{"shouldChangePassword": true})
	withSlip := teacher.WithSlip(class.Slips[2])
	cyd.Do(`mutation($old: String!) { changePassword(currentPassword: $old, newPassword: "only Cyd knows it") { accessToken } }`,
		Vars{"old": class.Slips[2].String("password")})
	asked.Until("shouldChangePassword", false)
	wantEnded(withSlip)

	if refusal := teacher.Fail(fault.BadUserInput, DeleteGroup, Vars{"group": class.ID}); refusal.Extensions.Params["count"] != 1.0 {
		t.Errorf("got %+v, want a count of 1", refusal)
	}
	teacher.Do(DeleteGroup, Vars{"group": class.ID, "fate": "ERASE"})
	wantEnded(bob)
	wantErased(app, bob.ID)
	ada.Do(myGroups, nil).Want(Is{"isManaged": true, "groups.*.name": []string{"Club"}})
	adult.Do(myGroups, nil).Want(Is{"groups": []string{}})
	if left := countRows(app, `memberships WHERE group_id = $1`, class.ID) + countRows(app, `closed_accounts`); left > 0 {
		t.Errorf("%d rows are left", left)
	}
}

func TestAChoreDeletesTheClosedAccountsThatACallDidNotReach(t *testing.T) {
	t.Parallel()
	app := New(t)
	pupil := signedUp(app.Node, "teacher").NewClass("7B", "Ada").Pupils[0]
	mustExec(app, `WITH gone AS (DELETE FROM memberships WHERE player_id = $1) INSERT INTO closed_accounts VALUES ($1)`, pupil.ID)
	runChore(app, "delete closed accounts")
	wantErased(app, pupil.ID)
}

func TestAPupilWhomTwoGroupsDropAtOnceIsNeverLeftInNone(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	for range 5 {
		groups := []Class{teacher.NewClass("7B", "Ada"), teacher.NewClass("Club")}
		ada := groups[0].Pupils[0]
		teacher.Do(addMember, Vars{"group": groups[1].ID, "who": ada.ID})
		wantCodes(t, AtOnce(2, func(i int) Response { return teacher.Try(RemoveMember, Vars{"group": groups[i].ID, "who": ada.ID}) }),
			map[fault.Code]int{"": 1, fault.BadUserInput: 1})
	}
}

func TestAGroupAndAnAccountHaveTheirLimits(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	class := teacher.NewClass("School")
	mustExec(app, `
		WITH made AS (
			INSERT INTO players (id, display_name, created_at) SELECT gen_random_uuid(), 'Filler', now() FROM generate_series(3, $2) RETURNING id)
		INSERT INTO memberships (group_id, player_id, joined_at, name, sort_key) SELECT $1, id, now(), 'Filler', '00000000' FROM made`,
		class.ID, group.MaxMembers)
	wantReason(teacher, "GROUP_FULL", AddManagedMembers, Vars{"group": class.ID, "names": []string{"Ada", "Bob"}})
	late := []*Client{app.Guest("Ada"), app.Guest("Bob"), app.Guest("Cyd")}
	wantCodes(t, AtOnce(3, func(i int) Response { return late[i].Try(JoinGroup, Vars{"code": class.JoinCode}) }),
		map[fault.Code]int{"": 1, fault.LimitExceeded: 2})

	for i := range group.MaxGroups - 1 {
		teacher.Do(`mutation($name: String!) { createGroup(name: $name) { id } }`, Vars{"name": fmt.Sprint("Group ", i)})
	}
	wantReason(teacher, "TOO_MANY_GROUPS", CreateGroup, Vars{"name": "One more"})
}

func TestMembershipsAreExportedMergedAndErased(t *testing.T) {
	t.Parallel()
	app := New(t)
	teacher := signedUp(app.Node, "teacher")
	chess, maths := teacher.NewClass("Chess", "Zoë Pupil"), teacher.NewClass("Maths")
	heir, guest := maths.Admit(signedUp(app.Node, "heir"), "As heir"), app.Guest("Guest")
	chess.Admit(guest, "As guest")
	maths.Admit(guest, "As guest")

	mergeInto(heir, guest)
	settleMerges(app)
	wantMembers(chess, "As guest", "teacher", "Zoë Pupil")
	wantMembers(maths, "As heir", "teacher")
	wantNothingLeftOf(app, guest)

	data, _ := exportOf(heir)
	data.Want(Is{"groups.*.name": []string{"Chess", "Maths"}, "groups.*.memberName": []string{"As guest", "As heir"}})
	if _, raw := exportOf(teacher); strings.Contains(raw, "Zoë") {
		t.Errorf("a leader's export names a pupil: %s", raw)
	}

	heir.Do(eraseAccount, Vars{"password": accountPassword})
	wantMembers(chess, "teacher", "Zoë Pupil")
	// The operator can delete a last leader. A group with members then waits for a new one.
	if err := app.Erase.Delete(t.Context(), uuid.MustParse(teacher.ID)); err != nil {
		t.Fatal(err)
	}
	chess.Pupils[0].Do(GetGroup, Vars{"group": chess.ID}).Want(Is{"members.nodes.*.name": []string{"Zoë Pupil"}})
	if n := countRows(app, `groups`); n != 1 {
		t.Errorf("%d groups are left, want 1", n)
	}
}
