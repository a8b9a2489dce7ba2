package apitest

import (
	"encoding/csv"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func resultsPath(groupID string) string { return "/groups/" + groupID + "/results.csv" }

// gradebookOf returns some columns of each row of a class's spreadsheet, joined by bars.
func gradebookOf(class Class, columns ...string) (rows []string) {
	t := class.Leader.t
	t.Helper()
	status, body := get(class.Leader, resultsPath(class.ID), "*/*")
	body, isMarked := strings.CutPrefix(body, "\ufeff")
	records, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if status != http.StatusOK || !isMarked || err != nil {
		t.Fatalf("%d, %v: %q", status, err, body)
	}
	for _, record := range records[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, record[slices.Index(records[0], column)])
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func wantRows(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got the rows\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAGroupsSpreadsheetHasARowForEachMemberAndHomework(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	ada, bob, cyd := class.Pupils[0], class.Admit(signedUp(app.Node, "bob"), "Bob"), class.Admit(app.Guest("Guest"), "Cyd")
	wantRows(t, gradebookOf(class, "Name"))
	first := homeworkFor(class, Vars{"title": "Week 1"})
	won := attemptAt(bob, first)
	ada.Do(Resign, Vars{"id": attemptAt(ada, first)})
	attemptAt(cyd, first)
	app.Miss(bob, won)
	app.Clock.Advance(61900 * time.Millisecond)
	app.Win(bob, won)
	closeChallenge(app, class.Leader, first)
	second := challengeFrom(class.Leader, Vars{"kind": "SIMON", "groupId": class.ID})
	ada.Do(Resign, Vars{"id": attemptAt(ada, second)})
	attemptAt(bob, second)
	homeworkFor(class.Leader.NewClass("Other"), nil)

	wantRows(t, gradebookOf(class, "Name", "Type", "Title", "Game", "Status", "Guesses", "Seconds", "Score", "Rank"),
		"Ada|Homework|Week 1|Mastermind|Not solved|0|0||2", "Bob|Homework|Week 1|Mastermind|Solved|2|61||1",
		"Cyd|Homework|Week 1|Mastermind|Not finished|0|61||2",
		"Ada|Homework||Simon|Finished||0|0|1", "Bob|Homework||Simon|In play||||", "Cyd|Homework||Simon|Not started||||")
	wantRows(t, gradebookOf(class, "Account", "Set", "Closes")[:3], class.Slips[0].String("username")+"|2026-01-31 09:30|2026-01-31 09:31",
		"bob|2026-01-31 09:30|2026-01-31 09:31", "Guest|2026-01-31 09:30|2026-01-31 09:31")

	for viewer, want := range map[*Client]int{ada: http.StatusForbidden, app.Guest("Stranger"): http.StatusNotFound, app.Anonymous(): http.StatusUnauthorized} {
		if status, body := get(viewer, resultsPath(class.ID), "*/*"); status != want || strings.Contains(body, "Ada") {
			t.Errorf("got %d, want %d: %s", status, want, body)
		}
	}
	if status, _ := get(class.Leader, resultsPath("nonsense"), "*/*"); status != http.StatusNotFound {
		t.Errorf("an id that is none got %d", status)
	}
}

func TestAGroupsSpreadsheetHasARowForEachMemberAndRoundOfATournament(t *testing.T) {
	t.Parallel()
	app := New(t)
	class := signedUp(app.Node, "teacher").NewClass("7B", "Ada")
	ada, bob := class.Pupils[0], class.Admit(app.Guest("Guest"), "Bob")
	class.Admit(app.Guest("Guest"), "Cyd")
	newCup(app, class.Leader, nil, bob).winInOrder(bob)
	c := newCup(app, class.Leader, Vars{"name": "=Cup", "groupId": class.ID, "rounds": roundsOfMastermind(3)}, ada, bob)
	c.winInOrder(bob, ada)
	games := c.begin(2, ada, bob)
	app.Win(ada, games[0])
	wantRows(t, gradebookOf(class, "Name", "Type", "Title", "Round", "Status", "Guesses", "Seconds", "Rank", "Points"),
		"Ada|Tournament|'=Cup|1|Solved|1|2|2|500", "Bob|Tournament|'=Cup|1|Solved|1|1|1|1000", "Cyd|Tournament|'=Cup|1|Not started||||",
		"Ada|Tournament|'=Cup|2|Solved|1|0|1|", "Bob|Tournament|'=Cup|2|In play||||", "Cyd|Tournament|'=Cup|2|Not started||||")

	goDownOverTheDeadline(app, bob, games[1])
	class.Leader = class.Leader.On(app.Node)
	class.Leader.Do(removeEntrant, Vars{"id": c.id, "who": bob.ID})
	wantRows(t, gradebookOf(class, "Type", "Status", "Points"),
		"Tournament|Solved|1000", "Tournament|Withdrawn|", "Tournament|Not started|",
		"Spoiled round|Solved|", "Spoiled round|Withdrawn|", "Spoiled round|Not started|")
}

func TestNamesAndTitlesStayTextInAGroupsSpreadsheet(t *testing.T) {
	t.Parallel()
	app := New(t)
	cells := map[string]string{
		"=SUM(A1:A9)": "'=SUM(A1:A9)", "+1": "'+1", "-Ada": "'-Ada", "@Ada": "'@Ada", "＝1+A1": "'＝1+A1", "Ada; =A1": "Ada;' =A1",
		"007": "'007", "3/4": "'3/4", "1e5": "'1e5", `O'Neil, "Al" Smith-Jones`: `O'Neil, "Al" Smith-Jones`, "李小龙": "李小龙", "محمد 2": "محمد 2",
		"June 2": "'June 2", "3-Mar": "'3-Mar", "12 pm": "'12 pm", "True": "'True", "１２３": "'１２３", "May": "May", "Sam 2": "Sam 2", "Maya 2": "Maya 2",
		"2. März": "'2. März", "Avril 2": "'Avril 2", "2 de junio": "'2 de junio", "2 Мая": "'2 Мая", "6月2日": "'6月2日", "Week 1": "Week 1",
	}
	class := signedUp(app.Node, "teacher").NewClass("7B")
	var want []string
	for name, cell := range cells {
		class.Admit(app.Guest("Guest"), name)
		want = append(want, cell+"|'=1+1")
	}
	homeworkFor(class, Vars{"title": "=1+1"})
	wantRows(t, slices.Sorted(slices.Values(gradebookOf(class, "Name", "Title"))), slices.Sorted(slices.Values(want))...)
}
