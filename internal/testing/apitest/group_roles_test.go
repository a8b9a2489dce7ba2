package apitest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// groupFields has the least role that gets a value from each field for which isGroupField holds. Some viewer in that
// role must get one, so a feature that adds a field must also add what it shows to newClassroom.
var groupFields = map[string]group.Role{
	"Account.groups": group.Member, "Group.id": group.Member, "Group.name": group.Member, "Group.me": group.Member,
	"Group.members": group.Member, "GroupMemberConnection.nodes": group.Member, "GroupMemberEdge.node": group.Member,
	"Group.isLeader": group.Leader, "Group.joinCode": group.Leader,
	"Group.challenges": group.Member, "Challenge.group": group.Member, "Challenge.notStarted": group.Leader,
	"Group.tournaments": group.Member, "Tournament.group": group.Member,
}

// noRole is above every role.
const noRole = group.Leader + 1

// classroom is a group with something of every kind in it, and a viewer in every role.
type classroom struct {
	*App
	Class
	nameCrawl
	receiver *Receiver
	viewers  []roleViewer
	// secrets has the least role that may see each text.
	secrets map[string]group.Role
	// hidden has the ids that a stranger must not be able to tell from ones that name nothing.
	hidden []string
	// paths are the HTTP routes to try, each with the least role that gets a file from it. Any role gets a page.
	paths map[string]group.Role
	// calls are the mutations to try, in an order in which all succeed.
	calls []roleCall
}

type roleViewer struct {
	*Client
	name string
	role group.Role
	// hasOwnGroup means that the fields of groups have values for them, which are not this group's.
	hasOwnGroup bool
}

// roleCall is a mutation that its caller may make, and that is refused to every role below least.
type roleCall struct {
	least  group.Role
	caller *Client
	call   string
}

func (r *classroom) allow(least group.Role, caller *Client, format string, args ...any) {
	r.calls = append(r.calls, roleCall{least, caller, fmt.Sprintf(format, args...)})
}

// hide adds the id of something that exists only for the group's members.
func (r *classroom) hide(typeName, id string) {
	r.ids[typeName], r.hidden = append(r.ids[typeName], id), append(r.hidden, id)
}

func newClassroom(t *testing.T) *classroom {
	r := &classroom{receiver: NewReceiver(t)}
	r.App = New(t, WithServerKey, r.receiver.Option, patientPreviews)
	r.Class = signedUp(r.Node, "teacher").NewClass("Kestrel Class", "Zelda Quartz", "Yusuf Onyx")
	zelda, yusuf, other := r.Pupils[0], r.Pupils[1], signedUp(r.Node, "other").NewClass("Other", "Somebody")
	adult, former := r.Admit(signedUp(r.Node, "adult"), "Xenia Jasper"), r.Admit(r.Guest("Former"), "Walter Flint")
	r.viewers = []roleViewer{
		{r.Anonymous(), "nobody", group.Stranger, false},
		{r.Guest("Guest"), "a guest", group.Stranger, false},
		{former, "a former member", group.Stranger, false},
		{newModerator(r.App, r.Node), "a moderator", group.Stranger, false},
		{r.Operator(), "the server key", group.Stranger, false},
		{other.Leader, "another leader", group.Stranger, true},
		{other.Pupils[0], "another pupil", group.Stranger, true},
		{adult, "an ordinary member", group.Member, false},
		{zelda, "a pupil", group.Member, false},
		{r.Leader, "the leader", group.Leader, false},
	}
	r.secrets = map[string]group.Role{
		r.ID: group.Member, "Kestrel": group.Member, "Quartz": group.Member, "Onyx": group.Member, "Jasper": group.Member,
		"Flint": noRole, r.Slips[0].String("password"): noRole,
	}

	solo, race := winAfter(r.App, zelda, nil, time.Minute, 2), raceToTheEnd(r.App, zelda, yusuf, former)
	yusuf.Do(sendReport, Vars{"input": Vars{"playerId": zelda.ID, "reason": "CHEATING", "gameId": solo}})
	r.ids = map[string][]string{"Player": {zelda.ID}, "Game": {solo}, "Race": {race.ID}}
	r.hide("Group", r.ID)
	r.literals = map[string]string{
		"kind": "MASTERMIND", "metric": "WINS", "first": "5", "externalId": `"nobody"`, "opponentId": strconv.Quote(yusuf.ID),
		"username": strconv.Quote(r.Slips[0].String("username")), "inviteCode": strconv.Quote(race.InviteCode),
	}
	r.paths = map[string]group.Role{"/join/" + race.InviteCode: group.Stranger}

	r.addChallenge()
	r.addDuels()
	r.addHomework(former)
	r.addTournament(former)
	r.Leader.Do(RemoveMember, Vars{"group": r.ID, "who": former.ID})
	r.JoinCode = r.Leader.Do(UpdateGroup, Vars{"group": r.ID}).String("joinCode")
	r.secrets[r.JoinCode] = group.Leader
	r.addMembership()
	return r
}

// addChallenge adds a pupil's link. Its id is no secret, but its title is.
func (r *classroom) addChallenge() {
	zelda, yusuf := r.Pupils[0], r.Pupils[1]
	id := challengeFrom(zelda, Vars{"kind": "MASTERMIND", "title": "Beat Zelda Quartz"})
	r.ids["Challenge"], r.ids["Game"] = append(r.ids["Challenge"], id), append(r.ids["Game"], attemptAt(yusuf, id))
	r.allow(group.Member, zelda, `startChallenge(challengeId: %q)`, id)
	r.allow(group.Member, zelda, `markResultsSeen(challengeId: %q, resultCount: 0)`, id)
	r.allow(group.Member, zelda, `rescheduleChallenge(challengeId: %q, closesAt: "2026-03-01T00:00:00Z")`, id)
}

func (r *classroom) addDuels() {
	zelda, yusuf := r.Pupils[0], r.Pupils[1]
	finished, open, offered := finishedDuel(r.App, zelda, yusuf)["id"], offerDuel(zelda, nil)["id"], offerDuel(zelda, yusuf)["id"]
	r.ids["Duel"] = []string{fmt.Sprint(finished)}
	r.allow(group.Member, yusuf, `createDuel(code: [1, 2, 3, 4], opponentId: %q)`, zelda.ID)
	r.allow(group.Member, yusuf, `acceptDuel(duelId: %q, code: [1, 2, 3, 4])`, open)
	r.allow(group.Member, yusuf, `startDuelGame(duelId: %q)`, open)
	r.allow(group.Member, yusuf, `declineDuel(duelId: %q)`, offered)
	r.allow(group.Member, yusuf, `markDuelSeen(duelId: %q)`, finished)
	r.allow(group.Member, yusuf, `rematchDuel(duelId: %q, code: [1, 2, 3, 4])`, finished)
}

// addHomework adds one that has closed, whose games are disclosed, and one that is open.
func (r *classroom) addHomework(former *Client) {
	var id string
	for _, isClosed := range []bool{true, false} {
		id = homeworkFor(r.Class, Vars{"title": "For Kestrels"})
		zeldas := attemptAt(r.Pupils[0], id)
		r.Win(r.Pupils[0], zeldas)
		r.Win(former, attemptAt(former, id))
		if isClosed {
			closeChallenge(r.App, r.Leader, id)
			r.ids["Game"] = append(r.ids["Game"], zeldas)
		}
	}
	r.hide("Challenge", id)
	r.paths["/groups/"+r.ID+"/results.csv"] = group.Leader
	r.allow(group.Leader, r.Leader, `createChallenge(input: {kind: MASTERMIND, groupId: %q})`, r.ID)
	r.allow(group.Member, r.Pupils[1], `startChallenge(challengeId: %q)`, id)
	r.allow(group.Leader, r.Leader, `markResultsSeen(challengeId: %q, resultCount: 0)`, id)
	r.allow(group.Leader, r.Leader, `rescheduleChallenge(challengeId: %q, closesAt: "2026-03-01T00:00:00Z")`, id)
}

// addTournament adds one whose first round has closed, so that its games are disclosed.
func (r *classroom) addTournament(former *Client) {
	zelda, yusuf := r.Pupils[0], r.Pupils[1]
	c := newCup(r.App, r.Leader, Vars{"name": "Kestrel Cup", "groupId": r.ID}, zelda, former)
	c.winInOrder(zelda, former)
	played := zelda.Do(roundAttempts, c.vars()).Get("currentRound")
	r.ids["Game"] = append(r.ids["Game"], played.String("myGame.id"))
	r.hide("Tournament", c.id)
	r.hide("Challenge", played.String("challenge.id"))
	r.secrets[c.code] = group.Member
	r.allow(group.Leader, r.Leader, `createTournament(input: {name: "Next", rounds: [{kind: SIMON}], groupId: %q})`, r.ID)
	r.allow(group.Member, yusuf, `joinTournament(tournamentId: %q)`, c.id)
	r.allow(group.Leader, r.Leader, `openRound(tournamentId: %q, round: 2)`, c.id)
	r.allow(group.Member, yusuf, `playRound(tournamentId: %q, round: 2)`, c.id)
	r.allow(group.Leader, r.Leader, `removeFromTournament(tournamentId: %q, playerId: %q)`, c.id, yusuf.ID)
	r.allow(group.Leader, r.Leader, `closeRound(tournamentId: %q, round: 2)`, c.id)
	r.allow(group.Leader, r.Leader, `endTournament(tournamentId: %q)`, c.id)
}

// addMembership comes last, since its calls end with the group's deletion.
func (r *classroom) addMembership() {
	id, next, yusuf := r.ID, r.Leader.NewClass("Next").ID, r.Pupils[1].ID
	r.hidden = append(r.hidden, next)
	r.allow(group.Stranger, r.Guest("Newcomer"), `joinGroup(joinCode: %q)`, r.JoinCode)
	r.allow(group.Leader, r.Leader, `updateGroup(groupId: %q, hasJoinCode: true)`, id)
	r.allow(group.Leader, r.Leader, `addManagedMembers(groupId: %q, names: ["New"])`, id)
	r.allow(group.Leader, r.Leader, `updateMember(groupId: %q, playerId: %q, name: "Joe Onyx")`, id, yusuf)
	r.allow(group.Leader, r.Leader, `resetMemberPassword(groupId: %q, playerId: %q)`, id, yusuf)
	r.allow(group.Leader, r.Leader, `moveMembers(fromGroupId: %q, toGroupId: %q, playerIds: [%q])`, id, next, yusuf)
	r.allow(group.Leader, r.Leader, `addMember(groupId: %q, playerId: %q)`, id, yusuf)
	r.allow(group.Leader, r.Leader, `removeMember(groupId: %q, playerId: %q)`, id, yusuf)
	r.allow(group.Leader, r.Leader, `deleteGroup(groupId: %q, fate: ERASE)`, id)
}

func (r *classroom) scan(viewer roleViewer, route, raw string) {
	r.t.Helper()
	for text, least := range r.secrets {
		if viewer.role < least && strings.Contains(raw, text) {
			r.t.Errorf("%.200s shows %s to %s: %.1000s", route, text, viewer.name, raw)
		}
	}
}

// try asks for something as a viewer, and scans the answer. A stranger must get the same answer with made-up ids
// in place of the hidden ones.
func (r *classroom) try(viewer roleViewer, request string, ask func(request string) string) {
	r.t.Helper()
	got, madeUp := ask(request), request
	var back []string
	for _, id := range r.hidden {
		if unknown := uuid.NewString(); strings.Contains(request, id) {
			got, madeUp, back = strings.ReplaceAll(got, id, "ID"), strings.ReplaceAll(madeUp, id, unknown), append(back, unknown, "ID")
		}
	}
	r.scan(viewer, request, got)
	if viewer.role == group.Stranger && madeUp != request {
		if want := strings.NewReplacer(back...).Replace(ask(madeUp)); got != want {
			r.t.Errorf("%.200s tells %s that it exists: got %.500s, want %.500s", request, viewer.name, got, want)
		}
	}
}

// noteValues adds to shown each field that has a value in a result of the crawl.
func noteValues(result any, shown map[string]bool) {
	switch result := result.(type) {
	case []any:
		for _, item := range result {
			noteValues(item, shown)
		}
	case map[string]any:
		for alias, value := range result {
			if items, isList := value.([]any); value != nil && value != false && (!isList || len(items) > 0) {
				shown[strings.Replace(alias, "_", ".", 1)] = true
			}
			noteValues(value, shown)
		}
	}
}

func TestEveryFieldOfAGroupHasARoleThatMaySeeIt(t *testing.T) {
	schema := servedSchema()
	for _, of := range schema.Types {
		// The roots are tried whole, and credentials are only ever a mutation's answer.
		if of == schema.Query || of == schema.Mutation || of == schema.Subscription || of.Name == "Credentials" {
			continue
		}
		for _, field := range of.Fields {
			if _, isListed := groupFields[of.Name+"."+field.Name]; isGroupField(of, field) && !isListed {
				t.Errorf("add %s.%s to groupFields", of.Name, field.Name)
			}
		}
	}
}

func TestNoFieldShowsAGroupToARoleThatMayNotSeeIt(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	r := newClassroom(t)
	foldJournal(r.App)
	operations := r.operations()
	if len(r.lacks) > 0 {
		t.Fatalf("give newClassroom a value for each of %q", slices.Compact(slices.Sorted(slices.Values(r.lacks))))
	}
	// Each field and each secret must show to the least role that may see it, or this test looks for the wrong thing.
	unseen := maps.Clone(groupFields)
	maps.Copy(unseen, r.secrets)
	for _, viewer := range r.viewers {
		shown := map[string]bool{}
		for _, operation := range operations {
			r.try(viewer, operation, func(operation string) string {
				reply := firstResult(viewer.Client, operation)
				if !slices.Contains([]fault.Code{"", fault.NotFound, fault.Forbidden, fault.Unauthenticated}, reply.Code()) {
					t.Fatalf("%s got %s for %s", viewer.name, reply.Raw, operation)
				}
				noteValues(reply.JSON, shown)
				maps.DeleteFunc(unseen, func(text string, least group.Role) bool {
					return least == noRole || least == viewer.role && strings.Contains(reply.Raw, text)
				})
				return reply.Raw
			})
		}
		for field, least := range groupFields {
			if shown[field] && viewer.role < least && !viewer.hasOwnGroup {
				t.Errorf("%s has a value for %s", field, viewer.name)
			}
			if shown[field] && viewer.role == least {
				delete(unseen, field)
			}
		}
	}
	for field := range unseen {
		t.Errorf("%s never showed to the least role that may see it: add something for it to newClassroom", field)
	}
}

func firstResult(viewer *Client, operation string) Response {
	if !strings.HasPrefix(operation, "subscription") {
		return viewer.Try(operation, nil)
	}
	stream := viewer.Subscribe(operation, nil)
	defer stream.Close()
	return stream.Try()
}

func TestNoRouteEventOrLogShowsAGroupToARoleThatMayNotSeeIt(t *testing.T) {
	t.Parallel()
	r := newClassroom(t)
	// A screen's address is the name of its type and an id.
	for name, ids := range r.ids {
		for _, id := range ids {
			r.paths["/"+strings.ToLower(name)+"/"+id] = group.Stranger
		}
	}
	r.paths["/export"] = group.Stranger
	for _, viewer := range r.viewers {
		for path, least := range r.paths {
			r.try(viewer, path, func(path string) string {
				status, body := get(viewer.Client, path, "*/*")
				if least > group.Stranger && (status == http.StatusOK) != (viewer.role >= least) {
					t.Errorf("%s gives %s the status %d", path, viewer.name, status)
				}
				return fmt.Sprint(status, " ", body)
			})
		}
	}
	awaitDelivery(r.App, r.Node)
	for _, post := range r.receiver.Posts() {
		r.scan(roleViewer{name: "the operator"}, "the webhook", post.Raw)
	}
	r.scanLog()
}

// scanLog allows the group's id, which an operator needs and which names nobody.
func (r *classroom) scanLog() {
	r.scan(roleViewer{name: "the operator"}, "the log", strings.ReplaceAll(r.Log(), r.ID, ""))
}

func TestEveryMutationOfAGroupIsRefusedToEveryLowerRole(t *testing.T) {
	t.Parallel()
	r := newClassroom(t)
	mutations := servedSchema().Mutation.Fields
	for _, field := range mutations {
		if slices.ContainsFunc(field.Arguments, func(a *ast.ArgumentDefinition) bool { return reachesIntoGroups(a.Name, a.Type) }) &&
			!slices.ContainsFunc(r.calls, func(c roleCall) bool { return strings.HasPrefix(c.call, field.Name+"(") }) {
			t.Errorf("add a call of %s to newClassroom", field.Name)
		}
	}
	for _, c := range r.calls {
		name, _, _ := strings.Cut(c.call, "(")
		mutation := "mutation { " + c.call + " }"
		if result := typeOf(mutations.ForName(name)); !result.IsLeafType() {
			mutation = "mutation { " + c.call + " { __typename } }"
		}
		for _, viewer := range r.viewers {
			if viewer.role >= c.least {
				continue
			}
			r.try(viewer, mutation, func(mutation string) string {
				reply := viewer.Try(mutation, nil)
				if !slices.Contains([]fault.Code{fault.NotFound, fault.Forbidden, fault.Unauthenticated}, reply.Code()) {
					t.Errorf("%s by %s: %s", mutation, viewer.name, reply.Raw)
				}
				return reply.Raw
			})
		}
		c.caller.Do(mutation, nil)
	}
	r.scanLog()
}
