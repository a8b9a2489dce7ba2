package apitest

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

const (
	homeworkTable = `query($id: ID!) { challenge(id: $id) { version group { name } notStarted { name }
		attempts { totalCount nodes { name status guesses elapsedMs rank firstWeakGuess game { replay { nodes { move } } } } } } }`
	myDue         = `{ me { version due { id } } }`
	groupHomework = `query($group: ID!, $after: String) { group(id: $group) { challenges(first: 1, after: $after) { nodes { id } pageInfo { endCursor } } } }`
	setLeader     = `mutation($group: ID!, $who: ID!, $is: Boolean) { updateMember(groupId: $group, playerId: $who, isLeader: $is) { id } }`

	notStartedNames = "notStarted.*.name"
	attemptNames    = "attempts.nodes.*.name"
)

// homeworkFor sets a class the code of chosenCode.
func homeworkFor(class Class, more Vars) string {
	class.Leader.t.Helper()
	input := chosenCode()
	maps.Copy(input, more)
	input["groupId"] = class.ID
	return challengeFrom(class.Leader, input)
}

func tableSeenBy(viewer *Client, id string) Value {
	viewer.t.Helper()
	return viewer.Do(homeworkTable, Vars{"id": id})
}

// wantDue returns the version of the player's account.
func wantDue(player *Client, ids ...string) int {
	player.t.Helper()
	return player.Do(myDue, nil).Want(Is{"due.*.id": append([]string{}, ids...)}).Int("version")
}

func TestALeaderSeesWhoHasNotStartedWhoPlaysAndWhereEachWentWrong(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Zoë", "Ada", "Bob", "Cyd")
	teacher, ada, bob := class.Leader, class.Pupils[1], class.Pupils[2]
	id := homeworkFor(class, Vars{"title": "Week 1"})
	challengeSeenBy(teacher, id).Want(Is{"canStart": false, "solution.secret": []int{5, 3, 1, 4}})
	challengeSeenBy(ada, id).Want(Is{"canStart": true, "title": "Week 1", "solution": nil})
	watcher := teacher.On(app.AddNode()).Subscribe(`subscription($id: ID!) { challengeUpdated(challengeId: $id) { attempts { nodes { name } } } }`, Vars{"id": id})

	solved, playing := attemptAt(ada, id), attemptAt(bob, id)
	app.Clock.Advance(time.Minute)
	// Repeating a guess tells nothing.
	for _, code := range [][]int{{0, 1, 2, 3}, {0, 1, 2, 3}, {5, 3, 1, 4}} {
		ada.Do(Guess, Vars{"id": solved, "code": code})
	}
	bob.Do(Guess, Vars{"id": playing, "code": []int{0, 1, 2, 3}})
	tableSeenBy(teacher, id).Want(Is{
		"group.name": "7B", notStartedNames: []string{"Cyd", "Zoë"}, attemptNames: []string{"Ada", "Bob"},
		"attempts.nodes.*.status": []string{"WON", "ACTIVE"}, "attempts.nodes.*.guesses": []int{3, 1}, "attempts.nodes.*.elapsedMs": []any{60_000, nil},
		"attempts.nodes.*.firstWeakGuess": []any{2, nil}, "attempts.nodes.0.game.replay.nodes.3.move.code": []int{5, 3, 1, 4},
	})
	watcher.Until(attemptNames, []string{"Ada", "Bob"})
	hidden := Is{"notStarted": nil, "attempts.nodes.0.name": "Ada", "attempts.nodes.0.firstWeakGuess": nil, "attempts.nodes.0.game.replay": nil}
	for _, pupil := range []*Client{ada, bob} {
		tableSeenBy(pupil, id).Want(hidden)
		challengeSeenBy(pupil, id).Want(Is{"solution": nil})
	}
	foldAttempts(app)
	wantWaiting(teacher, id)

	wantReason(ada, "NOT_LEADER", rescheduleChallenge, Vars{"id": id, "at": app.Clock.Now()})
	closeChallenge(app, teacher, id)
	tableSeenBy(ada, id).Want(Is{"notStarted": nil, "attempts.nodes.0.firstWeakGuess": 2})
	challengeSeenBy(bob, id).Want(Is{"solution.secret": []int{5, 3, 1, 4}})
	breaker.statistics(ada).Want(Is{"played": 0})
	wantSound(app)
}

func TestHomeworkIsDueUntilItIsFinishedOrCloses(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada", "Bob")
	club := signedUp(app.Node, "coach").NewClass("Club")
	ada, bob, adult := class.Pupils[0], class.Pupils[1], club.Admit(class.Admit(app.Guest("Adult"), "Xenia"), "X")
	version := wantDue(ada)
	wantRaised := func(by string, ids ...string) {
		t.Helper()
		before := version
		if version = wantDue(ada, ids...); version <= before {
			t.Errorf("%s left the account's version at %d", by, version)
		}
	}
	inHours := func(n time.Duration) Vars { return Vars{"closesAt": app.Clock.Now().Add(n * time.Hour)} }
	late, soon, other := homeworkFor(class, inHours(3)), homeworkFor(class, inHours(1)), homeworkFor(club, inHours(2))
	wantRaised("new homework", soon, late)
	wantDue(adult, soon, other, late)
	wantDue(class.Leader)
	first := ada.Do(groupHomework, Vars{"group": class.ID}).Want(Is{"challenges.nodes.*.id": []string{soon}})
	ada.Do(groupHomework, Vars{"group": class.ID, "after": first.String("challenges.pageInfo.endCursor")}).Want(Is{"challenges.nodes.*.id": []string{late}})

	class.Leader.Do(rescheduleChallenge, Vars{"id": soon, "at": app.Clock.Now().Add(4 * time.Hour)})
	wantRaised("a new closing time", late, soon)
	game := attemptAt(ada, soon)
	version = wantDue(ada, late, soon)
	wantWaiting(ada)
	app.Win(ada, game)
	wantRaised("a result", late)
	app.Clock.Advance(3 * time.Hour)
	wantDue(refreshed(bob), soon)
}

func TestOnlyALeaderSetsHomeworkAndItExistsOnlyForMembers(t *testing.T) {
	t.Parallel()
	app := New(t, patientPreviews)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	teacher, ada, stranger := class.Leader, class.Pupils[0], app.Guest("Stranger")
	input := Vars{"input": Vars{"kind": "SIMON", "groupId": class.ID}}
	wantReason(ada, "NOT_LEADER", createChallenge, input)
	wantReason(stranger, "NO_SUCH_GROUP", createChallenge, input)

	// One finished game gives a link and homework of their own, and the leader has no attempt at the second.
	source := winAfter(app, teacher, nil, time.Minute, 2)
	link, fromGame := challengeFrom(teacher, Vars{"gameId": source}), Vars{"gameId": source, "groupId": class.ID, "title": "Kestrel"}
	id := challengeFrom(teacher, fromGame)
	if again := challengeFrom(teacher, fromGame); id == link || again != id {
		t.Errorf("the link is %s, and the homework %s and then %s", link, id, again)
	}
	challengeSeenBy(teacher, id).Want(Is{"myAttempt": nil, "attempts.totalCount": 0})
	wantReason(teacher, "SETTER_CANNOT_ATTEMPT", startChallenge, Vars{"id": challengeFrom(teacher, input["input"].(Vars))})

	teacher.Do(`mutation($id: ID!) { block(playerId: $id) { id } }`, Vars{"id": ada.ID})
	challengeSeenBy(ada, id).Want(Is{"canStart": true})
	game := ada.Do(startChallenge, Vars{"id": id}).Want(Is{"challenge.id": id}).String("id")
	for _, viewer := range []*Client{stranger, app.Anonymous(), newModerator(app, app.Node)} {
		viewer.Do(`query($id: ID!, $game: ID!) { challenge(id: $id) { id } node(id: $id) { id } game(id: $game) { challenge { id } } }`,
			Vars{"id": id, "game": game}).Want(Is{"challenge": nil, "node": nil, "game.challenge": nil})
		if got := viewer.Subscribe(`subscription($id: ID!) { challengeUpdated(challengeId: $id) { id } }`, Vars{"id": id}).Try(); got.Code() != fault.NotFound {
			t.Errorf("a stranger's subscription got %s", got.Raw)
		}
	}
	wantReason(stranger, "NO_SUCH_CHALLENGE", startChallenge, Vars{"id": id})
	wantReason(stranger, "NO_SUCH_CHALLENGE", rescheduleChallenge, Vars{"id": id, "at": app.Clock.Now()})
	wantReason(stranger, "NOT_THEIR_TITLE", sendReport, Vars{"input": Vars{"playerId": teacher.ID, "reason": "ABUSE", "titleOf": id}})
	reportOn(ada, teacher, "ABUSE", Vars{"titleOf": id})
	if page := previewOf(app.Node, "/challenge/"+id).Want(Is{"title": "A challenge"}).String("page"); strings.Contains(page, "Kestrel") {
		t.Error("the preview has the title")
	}
}

func TestHomeworkFollowsMembersWhoJoinLeaveReturnAndLead(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B")
	teacher, id := class.Leader, homeworkFor(class, nil)
	version := tableSeenBy(teacher, id).Want(Is{"notStarted": []any{}}).Int("version")
	wantTable := func(notStarted, attempted []string) {
		t.Helper()
		before := version
		version = tableSeenBy(teacher, id).Want(Is{notStartedNames: notStarted, attemptNames: attempted, "attempts.totalCount": len(attempted)}).Int("version")
		if version <= before {
			t.Errorf("the version is still %d", version)
		}
	}
	ada, bob, cyd := class.Admit(app.Guest("A"), "Ada"), class.Admit(signedUp(app.Node, "bob"), "Bob"), class.Admit(signedUp(app.Node, "cyd"), "Cyd")
	wantTable([]string{"Ada", "Bob", "Cyd"}, []string{})
	won := attemptAt(ada, id)
	app.Win(ada, won)

	watcher := ada.Subscribe(`subscription($id: ID!) { challengeUpdated(challengeId: $id) { id } }`, Vars{"id": id})
	watcher.Next()
	teacher.Do(RemoveMember, Vars{"group": class.ID, "who": ada.ID})
	wantTable([]string{"Bob", "Cyd"}, []string{})
	for last := watcher.Try(); last.Code() != fault.NotFound; last = watcher.Try() {
		last.Want(Is{"id": id})
	}
	ada.Do(myChallenges, nil).Want(Is{"challenges.nodes": []any{}})
	class.JoinCode = teacher.Do(UpdateGroup, Vars{"group": class.ID}).String("joinCode")
	class.Admit(ada, "Ada L").Do(startChallenge, Vars{"id": id}).Want(Is{"id": won})
	wantTable([]string{"Bob", "Cyd"}, []string{"Ada L"})

	// Whoever has led the group could see the code, so a win of theirs would mean nothing.
	playing := attemptAt(bob, id)
	for _, member := range []*Client{bob, cyd} {
		teacher.Do(setLeader, Vars{"group": class.ID, "who": member.ID, "is": true})
		member.Do(rescheduleChallenge, Vars{"id": id, "at": app.Clock.Now().Add(time.Hour)}).Want(Is{"solution.secret": []int{5, 3, 1, 4}})
		teacher.Do(setLeader, Vars{"group": class.ID, "who": member.ID, "is": false})
		challengeSeenBy(member, id).Want(Is{"canStart": false, "solution": nil})
		wantDue(member)
	}
	wantReason(cyd, "SETTER_CANNOT_ATTEMPT", startChallenge, Vars{"id": id})
	app.Win(bob, playing)
	wantTable([]string{}, []string{"Ada L"})
	wantSound(app)
}

func TestAMergeKeepsHomeworkAndDeletingItsGroupRemovesIt(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Cyd")
	teacher, id, heir := class.Leader, homeworkFor(class, Vars{"title": "Kestrel"}), app.Guest("Heir")
	for account, guest := range map[*Client]*Client{heir: class.Admit(app.Guest("A"), "Ada"), teacher: class.Admit(app.Guest("B"), "Test")} {
		app.Win(guest, attemptAt(guest, id))
		mergeInto(account, guest)
	}
	settleMerges(app)
	tableSeenBy(teacher, id).Want(Is{attemptNames: []string{"Ada"}})
	challengeSeenBy(heir, id).Want(Is{"myAttempt.rank": 1, "solution": nil})
	exported, _ := exportOf(teacher)
	exported.Want(Is{"challenges.*.groupId": []string{class.ID}, "challengeAttempts": []any{}})

	cyd := class.Pupils[0]
	playing := attemptAt(cyd, id)
	teacher.Do(DeleteGroup, Vars{"group": class.ID, "fate": "RELEASE"})
	for _, viewer := range []*Client{teacher, heir, cyd} {
		challengeSeenBy(viewer, id).Want(Is{"": nil})
		viewer.Do(myChallenges, nil).Want(Is{"challenges.nodes": []any{}})
		wantDue(viewer)
	}
	breaker.read(cyd, playing).Want(Is{"endReason": "EXPIRED", "isDisclosed": true})
	if n := countRows(app, `challenges WHERE title IS NOT NULL`); n > 0 {
		t.Error("the title outlived its group")
	}
	wantSound(app)
}

func TestHomeworkThatAnOutageInterruptsIsDueAgain(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	id := challengeFrom(class.Leader, Vars{"kind": "SIMON", "groupId": class.ID})
	first := attemptAt(class.Pupils[0], id)
	goDownOverTheDeadline(app, class.Pupils[0], first)

	teacher, ada := class.Leader.On(app.Node), class.Pupils[0].On(app.Node)
	repeater.read(ada, first).Want(interrupted)
	wantDue(ada, id)
	tableSeenBy(teacher, id).Want(Is{notStartedNames: []string{"Ada"}, "attempts.totalCount": 0})
	retake := attemptAt(ada, id)
	repeater.solve(app, ada, retake)
	repeater.read(ada, retake).Want(Is{"colors": nil})
	tableSeenBy(teacher, id).Want(Is{"notStarted": []any{}, attemptNames: []string{"Ada"}, "attempts.nodes.0.firstWeakGuess": nil})
}
