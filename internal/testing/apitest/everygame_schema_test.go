package apitest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/graph"
	"github.com/mastermind/mastermind/internal/api/directive"
	"github.com/mastermind/mastermind/internal/api/operation"
	"github.com/mastermind/mastermind/internal/app/node"
)

// served is the schema of a node with the test games.
var served = sync.OnceValue(func() *directive.Schema {
	var config node.Config
	withTestGames(&config)
	return (&graph.Resolver{Kinds: config.Added.Games}).Schema().Directives
})

func servedSchema() *ast.Schema { return served().Served }

func typeOf(field *ast.FieldDefinition) *ast.Definition {
	return servedSchema().Types[field.Type.Name()]
}

func isPlay(of *ast.Definition) bool {
	return of.Name == "Game" || of.Name == "Race" || slices.Contains(of.Interfaces, "Game")
}

// isLink reports whether a game or a race can be reached through a field. A player is
// the same wherever met, so the way through one counts only from the roots that return one.
func isLink(field *ast.FieldDefinition) bool { return linkTypes()[field.Type.Name()] }

var linkTypes = sync.OnceValue(func() map[string]bool {
	links := map[string]bool{}
	for name, of := range servedSchema().Types {
		links[name] = leadsToPlay(of)
	}
	return links
})

func leadsToPlay(start *ast.Definition) bool {
	visited := map[string]bool{"Player": true}
	var search func(*ast.Definition) bool
	search = func(of *ast.Definition) bool {
		if visited[of.Name] {
			return false
		}
		visited[of.Name] = true
		return isPlay(of) || slices.ContainsFunc(servedSchema().GetPossibleTypes(of), search) ||
			slices.ContainsFunc(of.Fields, func(field *ast.FieldDefinition) bool { return search(typeOf(field)) })
	}
	return search(start)
}

func linksOf(of *ast.Definition) []*ast.FieldDefinition {
	return slices.DeleteFunc(slices.Clone(of.Fields), func(field *ast.FieldDefinition) bool { return !isLink(field) })
}

// route is an operation that leads from one root field to games or races.
type route struct {
	name, query    string
	root           *ast.FieldDefinition
	isSubscription bool
	// links are those that the query follows, as Type.field.
	links []string
}

// notYet is the value of an argument whose game or race does not exist at this stage.
const notYet = "not yet"

// crawl writes operations from the schema, so that a field added tomorrow is asked for
// too. arguments holds literals by the argument's name, or by type and name. A type's own name
// may be notYet too. It fails on a route with a required argument that it has not been told of.
func crawl(arguments map[string]string) (routes []route, err error) {
	for _, operation := range []*ast.Definition{servedSchema().Query, servedSchema().Subscription} {
		for _, root := range rootsToPlay(operation) {
			// All the ways on from a game, an account or a leaderboard together would cost too much.
			branches := []*ast.FieldDefinition{nil}
			if result := typeOf(root); result.Name != "Race" && result.Fields.ForName("pageInfo") == nil && result.Name != "RaceChange" {
				branches = linksOf(result)
			}
			for _, branch := range branches {
				c := crawler{arguments: arguments, branch: branch}
				whole := c.route(operation, root)
				switch {
				case c.lacks != "":
					return nil, fmt.Errorf("the crawl cannot follow %s: give it a value for %s", whole.name, c.lacks)
				case c.isEarly:
				case isTooCostly(whole):
					for _, c.skips = range []func(string) bool{isEntries, func(link string) bool { return !isEntries(link) }} {
						routes = append(routes, c.route(operation, root))
					}
				default:
					routes = append(routes, whole)
				}
			}
		}
	}
	return routes, nil
}

func isEntries(link string) bool { return link == "entries" }

// tooCostly has the verdict on each route by its name and type, since its arguments change no cost.
var tooCostly sync.Map

func isTooCostly(r route) bool {
	key := r.name + " " + r.root.Type.Name()
	verdict, isKnown := tooCostly.Load(key)
	if !isKnown {
		_, err := operation.NewPreparer(served()).Prepare(operation.Request{Query: r.query})
		verdict = err != nil && strings.Contains(err.Error(), "costs more")
		tooCostly.Store(key, verdict)
	}
	return verdict.(bool)
}

// crawler writes one route. It selects every field wherever its type appears, except
// the links that would make a loop, or cost more than an operation may.
type crawler struct {
	arguments, fragments map[string]string
	// branch, if set, is the one link to follow from the root's result.
	branch *ast.FieldDefinition
	// skips, if set, names the links of a race that another route follows.
	skips func(link string) bool

	links []string
	// lacks names a required argument that had no value.
	lacks   string
	isEarly bool
}

func (c *crawler) route(operation *ast.Definition, root *ast.FieldDefinition) route {
	c.fragments, c.links = map[string]string{}, nil
	r := route{name: root.Name, root: root, isSubscription: operation == servedSchema().Subscription}
	if c.branch != nil {
		r.name += "." + c.branch.Name
	}
	body := c.field(root, nil)
	r.query = fmt.Sprintf("%s { %s } %s", strings.ToLower(operation.Name), body, strings.Join(slices.Sorted(maps.Values(c.fragments)), " "))
	r.links = c.links
	return r
}

// field selects a field, below those on a path from the root.
func (c *crawler) field(field *ast.FieldDefinition, path []*ast.FieldDefinition) string {
	text, result := field.Name, typeOf(field)
	c.isEarly = c.isEarly || c.arguments[result.Name] == notYet
	var given []string
	for _, argument := range field.Arguments {
		value := cmp.Or(c.arguments[result.Name+"."+argument.Name], c.arguments[argument.Name])
		if c.isEarly = c.isEarly || value == notYet; value != "" {
			given = append(given, argument.Name+": "+value)
		} else if argument.Type.NonNull && argument.DefaultValue == nil {
			c.lacks = field.Name + "." + argument.Name
		}
	}
	if len(given) > 0 {
		text += "(" + strings.Join(given, ", ") + ")"
	}
	if result.IsLeafType() {
		return text
	}
	// A player is the same wherever met, so only the roots that return one ask for the rest.
	if result.Name == "Player" && len(path) > 0 {
		return text + " { __typename id displayName }"
	}
	selection := c.ownFields(result)
	if len(path) == 0 || isLink(field) {
		selection += c.follow(result, append(slices.Clip(path), field))
	}
	if field.Name == "node" && len(path) == 0 {
		selection = "... on " + result.Name + " { " + selection + " }"
	}
	return text + " { " + selection + " }"
}

// ownFields returns a spread of the fields that are no links. Of a player, who is in
// every list, it leaves out those that take arguments.
func (c *crawler) ownFields(of *ast.Definition) string {
	if _, written := c.fragments[of.Name]; !written {
		parts := []string{"__typename"}
		if of.IsAbstractType() {
			for _, member := range servedSchema().GetPossibleTypes(of) {
				parts = append(parts, c.ownFields(member))
			}
		} else {
			for _, field := range of.Fields {
				// A list of members in each challenge of each group would cost too much, and leads to no game.
				if !isLink(field) && field.Name != "notStarted" && (of.Name != "Player" || len(field.Arguments) == 0) {
					parts = append(parts, c.field(field, []*ast.FieldDefinition{field}))
				}
			}
		}
		c.fragments[of.Name] = fmt.Sprintf("fragment %[1]s on %[1]s { %s }", of.Name, strings.Join(parts, " "))
	}
	return "..." + of.Name
}

func (c *crawler) follow(of *ast.Definition, path []*ast.FieldDefinition) (text string) {
	// A game, a challenge, a tournament or a race has the same links wherever it is met, and every round has those of
	// the current one. A change has its entries beside its race.
	isMetAgain := len(path) > 1 && (of.Name == "Game" || of.Name == "Challenge" || of.Name == "Tournament" || path[len(path)-1].Name == "rounds")
	if isMetAgain || slices.ContainsFunc(path[:len(path)-1], func(above *ast.FieldDefinition) bool {
		isLongList := graph.Directives().Field(above).Items > 1
		return typeOf(above) == of || of.Name == "Race" && (isLongList || typeOf(above).Name == "RaceChange")
	}) {
		return ""
	}
	for _, field := range linksOf(of) {
		if of.Name == "Race" && c.skips != nil && c.skips(field.Name) {
			continue
		}
		// A page for each of fifty groups would cost too much. The route from the root field group has these.
		if path[len(path)-1].Name == "groups" && field.Name == "challenges" || field.Name == "tournaments" && len(path) > 1 {
			continue
		}
		if len(path) > 1 || c.branch == nil || field == c.branch {
			c.links = append(c.links, of.Name+"."+field.Name)
			text += " " + c.field(field, path)
		}
	}
	return text
}

// rootsToPlay returns the fields of a root type that lead to a game or a race.
// One that returns a Node comes once as each, since their fields cannot be merged.
func rootsToPlay(root *ast.Definition) (fields []*ast.FieldDefinition) {
	for _, field := range root.Fields {
		if field.Type.Name() == "Node" {
			for _, name := range []string{"Game", "Race", "Player", "Challenge", "Duel", "Group", "Tournament"} {
				narrowed := *field
				narrowed.Type = ast.NamedType(name, nil)
				fields = append(fields, &narrowed)
			}
		} else if isLink(field) || field.Type.Name() == "Player" {
			fields = append(fields, field)
		}
	}
	return fields
}

func TestTheCrawlFollowsEveryLinkAndFailsWhereItCannot(t *testing.T) {
	t.Parallel()
	w := &stakeout{driver: drivers[0], players: []*Client{{}}, viewers: []*Client{{}, {}}, race: Race{ID: "race", Games: []string{"game"}}}
	w.challenge.id, w.challenge.groupID, w.duelID, w.tournamentID = "challenge", "group", "duel", "tournament"
	arguments := w.arguments()
	routes, err := crawl(arguments)
	if err != nil {
		t.Fatal(err)
	}
	var followed []string
	for _, r := range routes {
		followed = append(followed, r.links...)
	}
	schema := servedSchema()
	for _, of := range schema.Types {
		// A session is only ever a mutation's answer, and holds just an account.
		if of == schema.Query || of == schema.Mutation || of == schema.Subscription || of.Name == "Session" {
			continue
		}
		for _, field := range linksOf(of) {
			isShared := slices.Contains(of.Interfaces, "Game") && slices.Contains(followed, "Game."+field.Name)
			if !isShared && !slices.Contains(followed, of.Name+"."+field.Name) {
				t.Errorf("no route follows %s.%s", of.Name, field.Name)
			}
		}
	}

	delete(arguments, "gameId")
	if _, err := crawl(arguments); err == nil || !strings.Contains(err.Error(), "gameUpdated.gameId") {
		t.Errorf("without a game's id, the crawl said %v", err)
	}
}
