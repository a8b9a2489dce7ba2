package apitest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/longtest"
)

// ninetyPages is about as many pages of games as the limit on cost allows.
func ninetyPages() string {
	var pages strings.Builder
	for i := range 90 {
		fmt.Fprintf(&pages, " a%d: games(first: 1) { nodes { id } }", i)
	}
	return pages.String()
}

// passing counts the calls that succeed before one is rate limited, and returns that refusal.
func passing(t *testing.T, call func(i int) Response) (int, Error) {
	t.Helper()
	for i := range 2000 {
		if response := call(i); response.Code() == fault.RateLimited {
			return i, response.Errors[0]
		} else if response.Code() != "" {
			t.Fatal(response.Raw)
		}
	}
	t.Fatal("no call was rate limited")
	return 0, Error{}
}

func TestACallPaysForItsDatabaseReadsAndMovesGoOnMeanwhile(t *testing.T) {
	t.Parallel()
	for name, query := range map[string]string{
		"a query":    `{ me {` + ninetyPages() + ` } }`,
		"a mutation": `mutation { updateProfile(displayName: "Ann") {` + ninetyPages() + ` } }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := New(t, withRateLimits)
			ann := app.Guest("Ann")
			game := ann.Do(StartMastermind, nil).String("id")
			// The clock stands still, so there are 1,000 reads to spend.
			passed, refusal := passing(t, func(int) Response { return ann.Try(query, nil) })
			if passed < 3 || passed > 11 || !strings.Contains(refusal.Message, "database reads") {
				t.Errorf("%d passed, and then: %s", passed, refusal.Message)
			}
			app.Miss(ann, game)
			app.Guest("Bob").Do(query, nil)
			app.Clock.Advance(time.Duration(refusal.Extensions.RetryAfterMs) * time.Millisecond)
			ann.Do(query, nil)
		})
	}
}

func TestCostlyCallsSentTogetherDoNotAllBegin(t *testing.T) {
	t.Parallel()
	ann, passed := New(t, withRateLimits).Guest("Ann"), 0
	for _, response := range AtOnce(60, func(int) Response { return ann.Try(`{ me {`+ninetyPages()+` } }`, nil) }) {
		if response.Code() == "" {
			passed++
		}
	}
	if passed == 0 || passed > 11 {
		t.Errorf("%d passed", passed)
	}
}

func TestCostlyEventsWaitForTheRateOfReadsAndStillArrive(t *testing.T) {
	t.Parallel()
	app := New(t, withRateLimits)
	ann, bob := app.Guest("Ann"), app.Guest("Bob")
	watch := `subscription { accountUpdated { player { displayName }` + ninetyPages() + ` } }`
	first := ann.Subscribe(watch, nil)
	first.Next()
	var others []*Subscription
	for range 80 {
		others = append(others, ann.Subscribe(watch, nil))
	}
	Eventually(t, "the reads are spent", func() bool { return ann.Try(`{ now }`, nil).Code() == fault.RateLimited })
	bob.Subscribe(watch, nil).Next()
	// A few more get their turn each second, however slow this machine is.
	if rendered := app.total("subscription_results_rendered_total"); rendered > 60 {
		t.Errorf("%d results were rendered at once", rendered)
	}

	for _, other := range others {
		other.Close()
	}
	app.Clock.Advance(time.Minute)
	ann.Do(`mutation { updateProfile(displayName: "Anna") { id } }`, nil)
	first.Until("player.displayName", "Anna")
}

func TestAMutationPaysInCallsForItsStatements(t *testing.T) {
	t.Parallel()
	app := New(t, withRateLimits)
	race, bob := app.Lobby(nil, app.Guest("Ann")), app.Guest("Bob")
	passed, _ := passing(t, func(i int) Response {
		if i%2 == 0 {
			return bob.Try(`mutation($code: String) { joinRace(inviteCode: $code) { id } }`, Vars{"code": race.InviteCode})
		}
		return bob.Try(`mutation($id: ID!) { leaveRace(raceId: $id) { id } }`, Vars{"id": race.ID})
	})
	if passed < 20 || passed >= 200 {
		t.Errorf("%d passed, of 200 calls", passed)
	}
}

func TestARenameCostsNoMoreForManyLobbiesThanForOne(t *testing.T) {
	t.Parallel()
	app := New(t, withRateLimits)
	renamesWith := func(lobbies int) int {
		ann := app.Guest("Ann")
		for range lobbies {
			app.Lobby(nil, ann)
		}
		app.Clock.Advance(time.Minute)
		passed, _ := passing(t, func(i int) Response {
			return ann.Try(`mutation($name: String!) { updateProfile(displayName: $name) { id } }`, Vars{"name": fmt.Sprint("Ann ", i)})
		})
		return passed
	}
	// A slow moment can add a call's worth for parsing.
	if one, ten := renamesWith(1), renamesWith(10); ten < one-10 || ten >= 200 {
		t.Errorf("of 200 calls, %d passed with one lobby and %d with ten", one, ten)
	}
}

func TestGuestsDoNotMultiplyTheRateOfGames(t *testing.T) {
	t.Parallel()
	app := New(t, withRateLimits)
	starts := "mutation {"
	for i := range 40 {
		starts += fmt.Sprintf(" a%d: startMastermind { id }", i)
	}
	guests, refusal := passing(t, func(int) Response { return app.Guest("Ann").Try(starts+" }", nil) })
	if guests*40 != 720 || !strings.Contains(refusal.Message, "games and races from this address") {
		t.Errorf("%d games began, and then: %s", guests*40, refusal.Message)
	}
}

func TestASchoolOf600GuestsBehindOneAddressArrivesAtOnce(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	app := New(t, withRateLimits)
	// The clock stands still, so all of this comes out of the bursts.
	for _, err := range AtOnce(20, func(int) (err error) {
		for i := 0; i < 30 && err == nil; i++ {
			err = arrive(t, app.Anonymous())
		}
		return err
	}) {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// arrive looks at the site, starts a game as a guest, and keeps two tabs open until the test ends.
func arrive(t *testing.T, visitor *Client) error {
	home := visitor.Try(`{ site { name } now daily(kind: MASTERMIND) { id }
		leaderboard(kind: MASTERMIND, metric: WINS) { entries { nodes { rank } } } }`, nil)
	session := visitor.Try(`mutation { signInAsGuest `+SessionFields+` }`, nil)
	if home.Errors != nil || session.Errors != nil {
		return errors.New(home.Raw + session.Raw)
	}
	pupil := visitor.With(session.Value)
	game := pupil.Try(`mutation { startMastermind { id } }`, nil)
	if game.Errors != nil {
		return errors.New(game.Raw)
	}
	for _, query := range []string{
		`subscription { accountUpdated { invitations { id } races(first: 5) { nodes { id } } } }`,
		fmt.Sprintf(`subscription { gameUpdated(gameId: %q) { moveCount } }`, game.String("id")),
	} {
		tab, err := pupil.Dial(query, nil)
		if err != nil {
			return err
		}
		t.Cleanup(tab.Close)
		if first, err := tab.Read(t.Context()); err != nil || first.Errors != nil {
			return errors.Join(err, errors.New(first.Raw))
		}
	}
	return nil
}
