package apitest

import (
	"testing"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

const groupTournaments = `query($group: ID!) { group(id: $group) { tournaments { nodes { id status } } } }`

func TestAClassPlaysATournamentUnderItsOwnNames(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Zoë Ng", "李小龙")
	zoe, li, colleague := class.Pupils[0], class.Pupils[1], secondLeader(app, class, "colleague")
	page := zoe.Subscribe(`subscription { accountUpdated { openTournaments { id } } }`, nil)
	page.Next()
	c := newCup(app, class.Leader, Vars{"groupId": class.ID}, zoe)
	page.Until("openTournaments.*.id", []string{c.id})
	li.Do(joinTournament, c.vars()).Want(Is{"me.name": "李小龙", "group.name": "Year 7", "isHost": false})
	wantReason(zoe, "NOT_TOURNAMENT_HOST", openRound, c.round(1))
	colleague.Do(myTournaments, nil).Want(Is{"tournaments.nodes.*.id": []string{c.id}})

	c.host = colleague
	games := c.begin(1, zoe, li)
	app.Win(li, games[1])
	class.Leader.Do(roundAttempts, c.vars()).Get("currentRound.challenge").Want(Is{"solution": nil, "attempts.nodes.*.name": []string{"李小龙", "Zoë Ng"}})
	li.Do(roundAttempts, c.vars()).Want(Is{"currentRound.challenge.solution": nil})
	class.Leader.Do(GetGame, Vars{"id": games[1]}).Want(Is{"secret": nil, "guesses.0.code": nil})
	zoe.Do(`{ me { due { id } challenges { nodes { id } } } }`, nil).Want(Is{"due": []any{}, "challenges.nodes": []any{}})
	c.host.Do(closeRound, c.round(1)).Want(Is{standingNames: []string{"李小龙", "Zoë Ng"}})

	wall := class.Leader.Subscribe(watchTournament, c.vars())
	class.Leader.Do(updateMember, Vars{"group": class.ID, "who": zoe.ID, "name": "Zoe N."})
	wall.Until(standingNames, []string{"李小龙", "Zoe N."})
	class.Leader.Do(updateMember, Vars{"group": class.ID, "who": colleague.ID, "isLeader": false})
	wantReason(colleague, "NOT_TOURNAMENT_HOST", endTournament, c.vars())
	class.Leader.Do(removeEntrant, Vars{"id": c.id, "who": li.ID})
	li.Do(`{ me { openTournaments { id } } }`, nil).Want(Is{"openTournaments": []any{}})
	class.Leader.Do(endTournament, c.vars())
	page.Until("openTournaments", []string{})
}

func TestAManagedAccountMeetsNoStrangerInATournament(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Zoë Ng")
	pupil, open := class.Pupils[0], newCup(app, class.Leader, nil)
	wantReason(pupil, "MANAGED_ACCOUNT", joinTournament, Vars{"code": open.code})
	wantReason(pupil, "MANAGED_ACCOUNT", createTournament, Vars{"input": Vars{"name": "Mine", "rounds": roundsOfMastermind(1)}})
	wantReason(pupil, "NOT_LEADER", createTournament, Vars{"input": Vars{"name": "Mine", "rounds": roundsOfMastermind(1), "groupId": class.ID}})
}

func TestToOutsidersAGroupsTournamentDoesNotExist(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Zoë Ng")
	pupil, former := class.Pupils[0], class.Admit(app.Guest("Former"), "Former Member")
	c := newCup(app, class.Leader, Vars{"groupId": class.ID}, pupil, former)
	games := c.begin(1, pupil, former)
	app.Win(former, games[1])
	app.Win(pupil, games[0])
	roundID := c.host.Do(roundAttempts, c.vars()).String("currentRound.challenge.id")
	c.host.Do(closeRound, c.round(1))

	phone := former.Subscribe(watchTournament, c.vars())
	phone.Next()
	class.Leader.Do(RemoveMember, Vars{"group": class.ID, "who": former.ID})
	for phone.Try().Code() != fault.NotFound { //nolint:revive // It skips the results that were on their way.
	}
	c.awaitStatus("BREAK")
	c.seenBy(pupil).Want(Is{standingNames: []string{"Zoë Ng"}, standingPoints: []int{1000}})
	pupil.Do(roundAttempts, c.vars()).Want(Is{"currentRound.challenge.attempts.nodes.*.name": []string{"Zoë Ng"}})

	otherLeader := signedUp(app.Node, "other").NewClass("Year 8").Leader
	for _, outsider := range []*Client{former, otherLeader, newModerator(app, app.Node), app.Anonymous()} {
		for _, query := range []string{
			getTournament, joinTournament, removeEntrant, openRound, closeRound, endTournament, playRound, `query($id: ID!) { node(id: $id) { id } }`,
			getChallenge, startChallenge,
		} {
			unknown := outsider.Try(query, Vars{"id": uuid.NewString(), "round": 1, "who": pupil.ID}).Raw
			for _, id := range []string{c.id, roundID} {
				if got := outsider.Try(query, Vars{"id": id, "round": 1, "who": pupil.ID}).Raw; got != unknown {
					t.Errorf("an outsider gets %s, but for an unknown id %s", got, unknown)
				}
			}
		}
		if got, wrong := outsider.Try(joinTournament, Vars{"code": c.code}), outsider.Try(joinTournament, Vars{"code": "ZZZZZZ"}); got.Raw != wrong.Raw {
			t.Errorf("an outsider gets %s, but for a wrong code %s", got.Raw, wrong.Raw)
		}
		if got := outsider.Subscribe(watchTournament, c.vars()).Try(); got.Code() != fault.NotFound {
			t.Errorf("an outsider's subscription gets %s", got.Raw)
		}
		if got := outsider.Subscribe(`subscription($id: ID!) { challengeUpdated(challengeId: $id) { id } }`, Vars{"id": roundID}).Try(); got.Code() != fault.NotFound {
			t.Errorf("an outsider's subscription to the round gets %s", got.Raw)
		}
		for _, id := range games {
			outsider.Do(`query($id: ID!) { game(id: $id) { tournament { id } challenge { id } } }`, Vars{"id": id}).Want(Is{"tournament": nil, "challenge": nil})
		}
	}
	former.Do(myTournaments, nil).Want(Is{"tournaments.nodes": []any{}})
}

func TestAClassThatIsMovedByMistakeAndBackKeepsItsTournaments(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Ada", "Bob", "Cyd", "Dan")
	teacher, next, pupils := class.Leader, class.Leader.NewClass("Year 8"), class.Pupils
	running := newCup(app, teacher, Vars{"groupId": class.ID}, pupils...)
	finished := newCup(app, teacher, Vars{"groupId": class.ID, "rounds": roundsOfMastermind(1)}, pupils...)
	for _, c := range []cup{running, finished} {
		c.winInOrder(pupils...)
		pupils[2].Do(removeEntrant, Vars{"id": c.id, "who": pupils[2].ID})
		teacher.Do(removeEntrant, Vars{"id": c.id, "who": pupils[3].ID})
	}

	teacher.Do(moveMembers, Vars{"from": class.ID, "to": next.ID})
	running.awaitStatus("BREAK")
	finished.seenBy(teacher).Want(Is{standingNames: []string{}})
	teacher.Do(moveMembers, Vars{"from": next.ID, "to": class.ID, "who": []string{pupils[1].ID}})
	finished.seenBy(teacher).Want(Is{standingNames: []string{"Bob"}, standingPoints: []int{500}})
	teacher.Do(moveMembers, Vars{"from": next.ID, "to": class.ID})
	running.awaitStatus("BREAK")
	for _, c := range []cup{running, finished} {
		c.seenBy(teacher).Want(Is{standingNames: []string{"Ada", "Bob"}, standingPoints: []int{1000, 500}})
		teacher.Do(roundAttempts, c.vars()).Want(Is{"currentRound.challenge.attempts.nodes.*.name": []string{"Ada", "Bob"}})
	}
	wantSound(app)
}

func TestWhoeverIsOutAtATournamentsEndGetsTheirPointsOnReturning(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Ada", "Bob", "Cyd")
	teacher, other, pupils := class.Leader, class.Leader.NewClass("Year 8"), class.Pupils
	c := newCup(app, teacher, Vars{"groupId": class.ID}, pupils...)
	c.winInOrder(pupils...)
	teacher.Do(moveMembers, Vars{"from": class.ID, "to": other.ID, "who": []string{pupils[0].ID}})
	setBanned(app, pupils[1], true)
	teacher.Do(endTournament, c.vars())
	c.awaitStatus("FINISHED")
	c.seenBy(teacher).Want(Is{standingNames: []string{"Cyd"}, standingPoints: []int{1000}})

	teacher.Do(moveMembers, Vars{"from": other.ID, "to": class.ID})
	c.awaitStatus("FINISHED")
	c.seenBy(teacher).Want(Is{standingNames: []string{"Ada", "Cyd"}, standingPoints: []int{1000, 500}})
	setBanned(app, pupils[1], false)
	c.awaitStatus("FINISHED")
	c.seenBy(teacher).Want(Is{standingNames: []string{"Ada", "Bob", "Cyd"}, standingPoints: []int{1000, 750, 500}})
}

func TestDeletingAGroupDeletesItsTournamentsAndEndsTheirGames(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("Year 7", "Zoë Ng")
	ada := class.Admit(app.Guest("Ada"), "Ada L.")
	c := newCup(app, class.Leader, Vars{"groupId": class.ID}, ada, class.Pupils[0])
	c.winInOrder(ada, class.Pupils[0])
	playing := c.begin(2, ada, class.Pupils[0])[0]
	class.Leader.Do(groupTournaments, Vars{"group": class.ID}).Want(Is{"tournaments.nodes.*.status": []string{"ROUND"}})
	class.Leader.Do(DeleteGroup, Vars{"group": class.ID, "fate": "ERASE"})
	c.seenBy(ada).Want(Is{"": nil})
	ada.Do(GetGame, Vars{"id": playing}).Want(Is{"endReason": "TIMED_OUT"})
	if n := countRows(app, `tournaments`) + countRows(app, `entrants`) + countRows(app, `tournament_rounds`); n > 0 {
		t.Errorf("%d rows outlived their group", n)
	}
	wantSound(app)
}
