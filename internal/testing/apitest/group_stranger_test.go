package apitest

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

// playground has a class of two pupils and an adult, a pupil of the same teacher's other class, and a stranger.
type playground struct {
	*App
	class                                      Class
	teacher, ada, bob, adult, cousin, stranger *Client
}

func newPlayground(t *testing.T) playground {
	p := playground{App: New(t)}
	p.teacher, p.stranger = signedUp(p.Node, "teacher"), p.Guest("Stranger")
	p.class = p.teacher.NewClass("7B", "Ada", "Bob")
	p.ada, p.bob, p.adult = p.class.Pupils[0], p.class.Pupils[1], p.class.Admit(p.Guest("Adult"), "Adult")
	p.cousin = p.teacher.NewClass("8A", "Cousin").Pupils[0]
	return p
}

func (p playground) dismiss(member *Client) {
	p.teacher.Do(RemoveMember, Vars{"group": p.class.ID, "who": member.ID})
}

// wantAsIfUnknown checks that a call about a player, given as $who or $id, is answered like one about nobody.
func wantAsIfUnknown(caller, player *Client, query string, vars Vars) {
	caller.t.Helper()
	about := func(id string) string {
		all := Vars{"who": id, "id": id}
		maps.Copy(all, vars)
		return strings.ReplaceAll(caller.Try(query, all).Raw, id, "ID")
	}
	if got, want := about(player.ID), about(uuid.NewString()); got != want {
		caller.t.Errorf("%s: got %s, want %s", query, got, want)
	}
}

func TestAManagedAccountRacesOnlyThoseInItsGroups(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	own := p.Lobby(nil, p.ada, p.bob, p.adult, p.teacher)
	wantReason(p.stranger, "CANNOT_JOIN", JoinRace, Vars{"code": own.InviteCode})
	wantReason(p.cousin, "OUTSIDE_YOUR_GROUPS", JoinRace, Vars{"code": own.InviteCode})
	p.ada.Do(`mutation($id: ID!) { addBot(raceId: $id) { id } }`, Vars{"id": own.ID})

	mixed := p.Lobby(nil, p.teacher, p.stranger)
	wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", JoinRace, Vars{"code": mixed.InviteCode})
	wantReason(p.teacher, "INVITEE_CANNOT_JOIN", invitePlayer, Vars{"race": mixed.ID, "who": p.ada.ID})
	wantReason(p.teacher, "INVITEE_CANNOT_JOIN", invitePlayer, Vars{"race": own.ID, "who": p.stranger.ID})

	public := Vars{"kind": "MASTERMIND", "isPublic": true}
	open := p.Lobby(public, p.teacher)
	wantReason(p.ada, "MANAGED_ACCOUNT", JoinRace, Vars{"id": open.ID})
	wantReason(p.ada, "MANAGED_ACCOUNT", CreateRace, Vars{"input": public})
	const openRaces = `{ openRaces { nodes { id } edges { cursor } pageInfo { hasNextPage } } }`
	p.ada.Do(openRaces, nil).Want(Is{"nodes": []string{}})
	p.stranger.Do(openRaces, nil).Want(Is{"nodes.*.id": []string{open.ID}})

	wantReason(p.ada, "MANAGED_ACCOUNT", askQuickRace, nil)
	p.stranger.Do(askQuickRace, nil)
	wantReason(p.ada, "MANAGED_ACCOUNT", askQuickRace, nil)
}

func TestAPupilAndAStrangerWhoJoinAtOnceNeverBothGetASeat(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	rivals := []*Client{p.ada, p.stranger.On(p.AddNode())}
	for range 4 {
		race := p.Lobby(nil, p.teacher)
		wantCodes(t, AtOnce(2, func(i int) Response { return rivals[i].Try(JoinRace, Vars{"code": race.InviteCode}) }),
			map[fault.Code]int{"": 1, fault.Forbidden: 1})
	}
}

func TestAStrangerCannotFindFollowOrInviteAManagedAccount(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	const find = `query($id: ID!) { player(id: $id) { id } node(id: $id) { id } }`
	race, username := p.Lobby(nil, p.stranger), Vars{"username": p.class.Slips[0].String("username")}
	for _, query := range []string{find, followPlayer, blockPlayer, invitePlayer} {
		wantAsIfUnknown(p.stranger, p.ada, query, Vars{"race": race.ID})
	}
	for _, outsider := range []*Client{p.stranger, p.cousin, p.Anonymous()} {
		outsider.Do(accountByUsername, username).Want(Is{"": nil})
	}
	for _, insider := range []*Client{p.ada, p.bob, p.adult, newModerator(p.App, p.Node)} {
		insider.Do(accountByUsername, username).Want(Is{"id": p.ada.ID})
	}

	own := p.Lobby(nil, p.ada)
	wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", followPlayer, Vars{"id": p.stranger.ID})
	wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", invitePlayer, Vars{"race": own.ID, "who": p.stranger.ID})
	p.ada.Do(blockPlayer, Vars{"id": p.stranger.ID})
	invite(p.ada, own, p.bob)
	wantInvitedTo(p.bob, own)
}

func TestWhoeverLeavesAGroupLosesEveryWayToItsPupils(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	past := raceToTheEnd(p.App, p.ada, p.adult)
	say(p.adult, past.ID, "Well played")
	p.adult.Do(followPlayer, Vars{"id": p.ada.ID})
	p.ada.Do(followPlayer, Vars{"id": p.adult.ID})
	lobby := p.Lobby(nil, p.adult)
	invite(p.adult, lobby, p.ada)
	wantInvitedTo(p.ada, lobby)

	p.dismiss(p.adult)
	p.adult.Do(askRematch, Vars{"id": past.ID})
	wantInvitedTo(p.ada)
	wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", JoinRace, Vars{"code": lobby.InviteCode})
	wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", askRematch, Vars{"id": past.ID})
	for _, player := range []*Client{p.ada, p.adult} {
		wantReason(player, "CHAT_HAS_STRANGER", chatSend, Vars{"room": past.ID, "text": "Still there?"})
		player.Do(myPeople, nil).Want(Is{"following.nodes": []string{}, "recentRivals": []string{}})
	}
}

func TestNoRaceStartsWithAPupilAndSomeoneWhoHasBecomeAStranger(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	wantStarted := func(race Race, players ...*Client) {
		t.Helper()
		ids := make([]string, len(players))
		for i, player := range players {
			ids[i] = player.ID
		}
		players[0].Do(StartRace, Vars{"id": race.ID}).Want(Is{"status": "COUNTDOWN", "entries.*.player.id": ids})
	}
	parent := p.class.Admit(p.Guest("Parent"), "Parent")
	ofClass, ofAdults := p.Lobby(nil, p.teacher, p.adult, p.ada, p.bob), p.Lobby(nil, p.teacher, p.adult)
	ofStranger, ofTwo := p.Lobby(nil, p.adult, p.ada, p.bob), p.Lobby(nil, p.ada, p.adult)
	withParent, withReleased := p.Lobby(nil, p.ada, parent, p.bob), p.Lobby(nil, p.teacher, p.ada, p.bob)

	p.dismiss(p.adult)
	wantStarted(ofClass, p.teacher, p.ada, p.bob)
	wantStarted(ofAdults, p.teacher, p.adult)
	wantReason(p.adult, "LOBBY_HAS_STRANGER", StartRace, Vars{"id": ofStranger.ID})
	wantReason(p.ada, "LOBBY_HAS_STRANGER", StartRace, Vars{"id": ofTwo.ID})
	p.ada.Do(GetRace, Vars{"id": ofTwo.ID}).Want(Is{"status": "LOBBY", "entries.*.player.id": []string{p.ada.ID, p.adult.ID}})

	// The pupils leave the parent's group, and not the other way round.
	next := p.teacher.NewClass("8B")
	p.teacher.Do(moveMembers, Vars{"from": p.class.ID, "to": next.ID})
	wantStarted(withParent, p.ada, p.bob)

	p.teacher.Do(RemoveMember, Vars{"group": next.ID, "who": p.bob.ID, "fate": "RELEASE"})
	wantStarted(withReleased, p.teacher, p.ada)
}

func TestAManagedAccountHasNoSiteChatBoardOrStrangersGhost(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	room := Vars{"room": siteRoom, "text": "Hello"}
	wantReason(p.ada, "MANAGED_ACCOUNT", chatSend, room)
	wantReason(p.ada, "MANAGED_ACCOUNT", chatRead, room)
	wantStreamRefused(p.ada.Subscribe(chatWatch, room), fault.Forbidden)
	wantStreamRefused(p.ada.Subscribe(watchRevisions, room), fault.Forbidden)

	adas, strangers := winAfter(p.App, p.ada, nil, time.Minute, 3), winAfter(p.App, p.stranger, nil, time.Minute, 3)
	catchUp(p.App)
	wantOnWinsBoard(p.ada, p.stranger.ID)

	p.stranger.Fail(fault.Forbidden, raceGhost, Vars{"game": adas})
	p.ada.Fail(fault.Forbidden, raceGhost, Vars{"game": strangers})
	if picked := p.bob.Try(raceGhost, Vars{"kind": "MASTERMIND", "difficulty": "NORMAL"}); strings.Contains(picked.Raw, p.stranger.ID) {
		t.Errorf("a pupil was given a stranger's ghost: %s", picked.Raw)
	}
	p.ada.Do(raceGhost, Vars{"game": adas})
}

func TestAManagedAccountMeetsNoStrangerInAChallenge(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	titled := Vars{"kind": "MASTERMIND", "title": "Beat this"}
	shutOut := Is{"title": nil, "canStart": false}
	for _, creator := range []*Client{p.stranger, p.teacher} {
		open := challengeFrom(creator, titled)
		challengeSeenBy(p.ada, open).Want(shutOut)
		wantReason(p.ada, "OUTSIDE_YOUR_GROUPS", startChallenge, Vars{"id": open})
	}

	own := challengeFrom(p.ada, titled)
	challengeSeenBy(p.stranger, own).Want(shutOut)
	challengeSeenBy(p.Anonymous(), own).Want(Is{"title": nil})
	wantReason(p.stranger, "CANNOT_ATTEMPT", startChallenge, Vars{"id": own})
	for _, player := range []*Client{p.ada, p.bob, p.adult} {
		challengeSeenBy(player, own).Want(Is{"title": "Beat this", "canStart": true})
		attemptAt(player, own)
	}

	// Both are in a group with Ada, but not with each other.
	club := p.teacher.NewClass("Club")
	p.teacher.Do(addMember, Vars{"group": club.ID, "who": p.ada.ID})
	rivals, next := []*Client{p.bob, club.Admit(p.stranger, "In the club")}, challengeFrom(p.ada, titled)
	wantCodes(t, AtOnce(2, func(i int) Response { return rivals[i].Try(startChallenge, Vars{"id": next}) }),
		map[fault.Code]int{"": 1, fault.Forbidden: 1})
}

func TestAPupilsChallengeStaysClosedToStrangersAfterThePupilHasGone(t *testing.T) {
	t.Parallel()
	p := newPlayground(t)
	for fate, creator := range map[string]*Client{"RELEASE": p.ada, "ERASE": p.bob} {
		id := challengeFrom(creator, Vars{"kind": "MASTERMIND", "title": "Beat Bob Quartz"})
		p.teacher.Do(RemoveMember, Vars{"group": p.class.ID, "who": creator.ID, "fate": fate})
		challengeSeenBy(p.stranger, id).Want(Is{"title": nil, "canStart": false})
		challengeSeenBy(p.Anonymous(), id).Want(Is{"title": nil})
		wantReason(p.stranger, "CANNOT_ATTEMPT", startChallenge, Vars{"id": id})
	}
	attemptAt(p.stranger, challengeFrom(p.ada, Vars{"kind": "MASTERMIND"}))
}
