package apitest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/site"
)

func wantRefusedAs(t *testing.T, refusal Error, reason fault.Reason, field string) {
	t.Helper()
	if refusal.Extensions.Reason != reason || refusal.Extensions.Field != field {
		t.Errorf("want %s at %q, got %+v", reason, field, refusal)
	}
}

func TestAnAddedKindJoinsTheSchemaOfItsOwnNodesOnly(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames, withSite(site.Settings{Games: []game.Kind{"VAULT"}, IsMembersOnly: true}))
	const values = `{ __type(name: "GameKind") { enumValues { name } } }`
	builtIn := []string{"MASTERMIND", "MINESWEEPER", "BOGGLE", "SIMON"}
	all := slices.Concat(builtIn, []string{"VAULT", "TYPIST"})
	visitor := app.Anonymous()
	visitor.Do(values, nil).Want(Is{"enumValues.*.name": all})
	if _, text := get(visitor, "/schema.graphql", "*/*"); !strings.Contains(text, "  TYPIST\n}") {
		t.Error("/schema.graphql lacks the added kinds")
	}
	visitor.Do(`{ gameKinds { kind name rankedBy metrics difficulties hasBots url } }`, nil).Want(Is{
		"*.kind": all, "0.url": "/play/mastermind", "0.rankedBy": "GUESSES", "1.rankedBy": "TIME", "4.name": "The Vault",
		"4.difficulties": []string{"EASY", "NORMAL", "HARD"},
		"5":              Is{"kind": "TYPIST", "name": "Typist", "rankedBy": "SCORE", "metrics": []string{"BEST_SCORE", "RACES_WON", "RATING"}, "difficulties": []string{"EASY", "NORMAL"}, "hasBots": false, "url": nil},
	})
	ada := signedUp(app.Node, "ada")
	ada.Do(`mutation { startGame(kind: VAULT) { kind } }`, nil).Want(Is{"kind": "VAULT"})
	wantRefusedAs(t, ada.Fail(fault.Forbidden, startAnyKind, Vars{"kind": "TYPIST"}), "GAME_TURNED_OFF", "")

	plain := ada.On(app.AddNode(withoutTestGames, withSite(site.Settings{})))
	plain.Do(values, nil).Want(Is{"enumValues.*.name": builtIn})
	plain.Fail(fault.ValidationFailed, `mutation { startGame(kind: VAULT) { kind } }`, nil)
	plain.Fail(fault.BadUserInput, startAnyKind, Vars{"kind": "VAULT"})
}

func TestAnAddedKindRefusesWithItsOwnReasonsAndHasPractice(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames)
	ada := app.Guest("Ada")
	ada.Do(`{ preset(kind: VAULT, difficulty: HARD) { ... on CustomRules { value } } }`, nil).Want(Is{"value": Is{"tries": 3}})
	wantRefusedAs(t, ada.Fail(fault.BadUserInput, startAnyKind, Vars{"kind": "VAULT", "rules": Vars{"tries": 99}}), "ODD_VAULT", "rules")
	ada.Fail(fault.BadUserInput, startAnyKind, Vars{"kind": "TYPIST", "rules": Vars{"rounds": 99}})
	id := ada.Do(startAnyKind, Vars{"kind": "VAULT", "rules": Vars{"tries": 1}, "isPractice": true}).Want(Is{
		"difficulty": nil, "isPractice": true, "rules.value": Is{"tries": 1}, "view": Is{"triesLeft": 1},
	}).String("id")

	refusal := ada.Fail(fault.BadUserInput, playAnyMove, Vars{"id": id, "move": Vars{"word": "short"}})
	if wantRefusedAs(t, refusal, "WRONG_LENGTH", "move"); refusal.Message != "A password has 12 letters." {
		t.Errorf("the message is %q", refusal.Message)
	}
	for _, move := range []any{Vars{"word": wrongWord, "colour": 1}, Vars{}, Vars{"word": 5}, []int{1}, "text", 5} {
		ada.Fail(fault.BadUserInput, playAnyMove, Vars{"id": id, "move": move})
	}
	wrongAnswer(app, ada, id).send(ada).Want(Is{
		"status": "LOST", "endReason": "FAILED", "moveCount": 1, "guessCount": 1, "publicView.solution": app.State(id).String("password"),
	})
	ada.Do(`mutation($id: ID!) { undo(gameId: $id, moveNumber: 2) `+anyGame+` }`, Vars{"id": id}).
		Want(Is{"status": "ACTIVE", "guessCount": 0, "view": Is{"triesLeft": 1}})
	vault.solve(app, ada, id)
	vault.statistics(ada).Want(Is{"played": 0})
	ada.Do(playSamePuzzle, Vars{"game": id}).Want(Is{"isPractice": true, "status": "ACTIVE"})
}

func TestStartGameAndPlayMoveWorkForTheBuiltInKinds(t *testing.T) {
	t.Parallel()
	app := New(t)
	ada := app.Guest("Ada")
	start := func(kind string, rules any) string {
		return ada.Do(startAnyKind, Vars{"kind": kind, "difficulty": "EASY", "rules": rules}).String("id")
	}
	codes, mines := start("MASTERMIND", Vars{"maxGuesses": 3, "__typename": "MastermindRules"}), start("MINESWEEPER", nil)
	words, colors := start("BOGGLE", nil), start("SIMON", nil)
	ada.Do(GetGame, Vars{"id": codes}).Want(Is{"rules.maxGuesses": 3, "rules.colors": 7})

	// A typed call of the same move is a retry.
	ada.Do(playAnyMove, Vars{"id": codes, "move": Vars{"code": app.Wrong(codes)}}).Want(Is{"moveCount": 1})
	ada.Do(Guess, Vars{"id": codes, "code": app.Wrong(codes), "moveNumber": 1}).Want(Is{"moveCount": 1})
	ada.Do(`mutation($id: ID!, $row: Int!) { playMove(gameId: $id, moveNumber: 1, move: {action: REVEAL, row: $row, column: 4.0}) { moveCount } }`,
		Vars{"id": mines, "row": 4}).Want(Is{"moveCount": 1})
	word := nextWord(app, ada, words).vars
	ada.Do(playAnyMove, Vars{"id": words, "move": Vars{"round": 1, "word": word["word"]}}).Want(Is{"moveCount": 1})
	press := nextPress(app, ada, colors).vars
	ada.Do(playAnyMove, Vars{"id": colors, "move": Vars{"round": 1, "colors": press["colors"]}}).Want(Is{"moveCount": 1})
}

func TestARaceTakesRulesAsJSONForAnyKind(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames)
	ada, bob := app.Guest("Ada"), app.Guest("Bob")
	const create = `mutation($input: RaceInput!) { createRace(input: $input) {
		difficulty rules { ... on CustomRules { value } ... on SimonRules { startLength flashMs } } } }`
	ada.Do(create, Vars{"input": Vars{"kind": "SIMON", "rules": Vars{"startLength": 9}}}).
		Want(Is{"difficulty": nil, "rules": Is{"startLength": 9, "flashMs": 800}})
	for reason, input := range map[fault.Reason]Vars{
		"RULES_GIVEN_TWICE":     {"kind": "SIMON", "rules": Vars{}, "simon": Vars{}},
		"RULES_OF_ANOTHER_GAME": {"kind": "VAULT", "simon": Vars{}},
		"ODD_VAULT":             {"kind": "VAULT", "rules": Vars{"tries": 0}},
	} {
		if got := ada.Fail(fault.BadUserInput, create, Vars{"input": input}).Extensions.Reason; got != reason {
			t.Errorf("%v was refused as %s", input, got)
		}
	}

	race := app.Running(Vars{"kind": "VAULT", "rules": Vars{"tries": 1}}, ada, bob)
	wrongAnswer(app, bob, race.Games[1]).send(bob).Want(Is{"status": "LOST", "isDisclosed": false})
	vault.last(app, ada, race.Games[0]).send(ada)
	ada.Do(`mutation($id: ID!) { rematch(raceId: $id) { rules { ... on CustomRules { value } } } }`, Vars{"id": race.ID}).
		Want(Is{"rules.value": Is{"tries": 1}})
	bob.Do(`{ me { invitations { isRematch race { kind } } } }`, nil).Want(Is{"invitations": []Is{{"isRematch": true, "race": Is{"kind": "VAULT"}}}})
}

func TestAnAddedKindHasDailiesPreviewsAndAnExport(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames, patientPreviews)
	ada := app.Guest("Ada")
	for _, d := range addedDrivers {
		attempt := d.startDaily(ada)
		d.missTwice(app, ada, attempt)
		d.solve(app, ada, attempt)
		app.Clock.Advance(time.Second)
		catchUp(app)
		d.daily(ada, nil).Want(Is{"played": 1, "solved": 1})
		d.dailyStatistics(ada).Want(Is{"played": 1, "currentStreak": 1})
	}
	vault.dailyStatistics(ada).Want(Is{"guessDistribution": []Is{{"guesses": 3, "wins": 1}}})
	wantSound(app)

	previewOf(app.Node, "/daily/vault").Want(Is{"title": "Daily The Vault"})
	previewOf(app.Node, "/join/"+app.Lobby(Vars{"kind": "VAULT"}, ada).InviteCode).Want(Is{"title": "Ada invites you to a race of The Vault"})
	previewOf(app.Node, "/").Want(Is{"description": "Play Mastermind, Minesweeper, Boggle, Simon, The Vault and Typist, alone or in a race with friends."})

	exported, _ := exportOf(ada)
	exported.Want(Is{"games.*.kind": []string{"TYPIST", "VAULT"}, "games.0.score": 1, "games.1.rules.value.tries": 10, "games.1.view.triesLeft": 7})
}

func TestAJSONArgumentHasAtMostSixteenKiBAndSixteenLevels(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames)
	ada := app.Guest("Ada")
	id := vault.start(ada)
	nested := func(levels int) (value any) {
		for range levels {
			value = Vars{"word": value}
		}
		return value
	}
	sized := func(bytes int) Vars { return Vars{"word": strings.Repeat("<", bytes-len(`{"word":""}`))} }
	send := func(code fault.Code, move any) Error {
		return ada.Fail(code, playAnyMove, Vars{"id": id, "move": move})
	}
	// Within the limits, it is the game that refuses.
	wantRefusedAs(t, send(fault.BadUserInput, sized(16<<10)), "WRONG_LENGTH", "move")
	send(fault.BadUserInput, nested(16))
	wantRefusedAs(t, send(fault.LimitExceeded, sized(16<<10+1)), "JSON_TOO_LARGE", "move")
	wantRefusedAs(t, send(fault.LimitExceeded, nested(17)), "JSON_TOO_DEEP", "move")
	wantRefusedAs(t, send(fault.BadUserInput, Vars{"word": "elevenchars\x00"}), "NUL_CHARACTER", "move")

	literal := func(move string) string {
		return fmt.Sprintf(`mutation { playMove(gameId: %q, moveNumber: 1, move: %s) { id } }`, id, move)
	}
	ada.Fail(fault.ValidationFailed, literal(`{word: 99999999999999999999}`), nil)
	ada.Fail(fault.BadUserInput, literal(`{word: [`+strings.Repeat("1 ", 200)+`]}`), nil)
	repeated := strings.Replace(literal(`[`+strings.Repeat("$part ", 500)+`]`), "mutation", "mutation($part: JSON)", 1)
	wantRefusedAs(t, ada.Fail(fault.LimitExceeded, repeated, Vars{"part": sized(10 << 10)}), "JSON_TOO_LARGE", "move")
	vault.read(ada, id).Want(Is{"version": 1})
}

func TestJSONResultsCountTowardsTheLimitsOfSizeAndCost(t *testing.T) {
	t.Parallel()
	app := New(t, withTestGames)
	ada := app.Guest("Ada")
	id := ada.Do(startAnyKind, Vars{"kind": "VAULT", "rules": Vars{"padding": 60_000}}).String("id")
	views := func(n int) string {
		var aliases strings.Builder
		for i := range n {
			fmt.Fprintf(&aliases, "v%d: publicView ", i)
		}
		return "{ ... on CustomGame { " + aliases.String() + "} }"
	}
	wantRefusedAs(t, ada.Fail(fault.LimitExceeded, `query($id: ID!) { game(id: $id) `+views(300)+` }`, Vars{"id": id}), "RESULT_TOO_LARGE", "")
	wantRefusedAs(t, ada.Fail(fault.LimitExceeded, `query($id: ID!) { race(id: $id) { entries { game `+views(40)+` } } }`,
		Vars{"id": uuid.NewString()}), "TOO_COSTLY", "")
}
