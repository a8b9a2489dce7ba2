package apitest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/graph"
	"github.com/mastermind/mastermind/internal/api/operation"
)

// queryStep is one field on the way from the root to a leaf, asked for under so many aliases.
type queryStep struct {
	on, field string
	aliases   int
	variables []queryVariable
}

// queryVariable is a list or a text that repeats one item.
type queryVariable struct {
	name   string
	of     *ast.Type
	item   any
	length int
}

// costlyQuery asks for one leaf, as often as it can. It is a query or a subscription.
type costlyQuery []queryStep

func (q costlyQuery) isSubscription() bool { return q[0].on == servedSchema().Subscription.Name }

func (q costlyQuery) variables() (all []*queryVariable) {
	for _, step := range q {
		for i := range step.variables {
			all = append(all, &step.variables[i])
		}
	}
	return all
}

// values makes no variable longer than longest.
func (q costlyQuery) values(longest int) Vars {
	values := Vars{}
	for _, v := range q.variables() {
		if length := min(v.length, longest); v.of.Elem == nil {
			values[v.name] = strings.Repeat(v.item.(string), length)
		} else {
			values[v.name] = slices.Repeat([]any{v.item}, length)
		}
	}
	return values
}

// leafAlias begins the aliases of a query's last step.
const leafAlias = "z"

// text gives each step a fragment, so that the aliases multiply.
func (q costlyQuery) text() string {
	var text strings.Builder
	text.WriteString(strings.ToLower(q[0].on))
	var definitions []string
	for _, v := range q.variables() {
		definitions = append(definitions, "$"+v.name+": "+v.of.String())
	}
	if definitions != nil {
		text.WriteString("(" + strings.Join(definitions, ", ") + ")")
	}
	text.WriteString(" { ...F0 }")
	for i, step := range q {
		alias, inner := leafAlias, ""
		if i < len(q)-1 {
			alias, inner = "a", fmt.Sprintf(" { ...F%d }", i+1)
		}
		fmt.Fprintf(&text, " fragment F%d on %s {", i, step.on)
		for n := range step.aliases {
			fmt.Fprintf(&text, " %s%d: %s%s", alias, n, step.field, inner)
		}
		text.WriteString(" }")
	}
	return text.String()
}

func (q costlyQuery) String() string {
	var steps []string
	for _, step := range q {
		steps = append(steps, fmt.Sprintf("%d×%s", step.aliases, step.field))
	}
	for _, v := range q.variables() {
		steps = append(steps, fmt.Sprintf("$%s=%d×%v", v.name, v.length, v.item))
	}
	return strings.Join(steps, " ")
}

// queryMaker makes legal queries from the served schema, so it covers a new field unasked.
type queryMaker struct {
	data     largestData
	random   *rand.Rand
	preparer *operation.Preparer
	// links holds, for each type of object, the fields that can return one.
	links  map[string][]fieldOn
	leaves []fieldOn
}

type fieldOn struct {
	on    string
	field *ast.FieldDefinition
}

// longestPath is how many fields a query nests at most.
const longestPath = 7

func newQueryMaker(data largestData, seed uint64) *queryMaker {
	m := &queryMaker{
		data: data, random: rand.New(rand.NewPCG(seed, 0)),
		preparer: operation.NewPreparer(graph.Directives()), links: map[string][]fieldOn{},
	}
	schema := servedSchema()
	for _, name := range slices.Sorted(maps.Keys(schema.Types)) {
		on := schema.Types[name]
		if on.Kind != ast.Object || on.BuiltIn || on == schema.Mutation {
			continue
		}
		for _, field := range on.Fields {
			result := schema.Types[field.Type.Name()]
			if result.IsLeafType() {
				m.leaves = append(m.leaves, fieldOn{name, field})
				continue
			}
			for _, member := range schema.GetPossibleTypes(result) {
				m.links[member.Name] = append(m.links[member.Name], fieldOn{name, field})
			}
		}
	}
	m.random.Shuffle(len(m.leaves), reflect.Swapper(m.leaves))
	return m
}

// queries yields one wanted query for each leaf that such a query can reach, round after
// round, with its cost.
func (m *queryMaker) queries(isWanted func(costlyQuery) bool) iter.Seq2[costlyQuery, int] {
	return func(yield func(costlyQuery, int) bool) {
		for i := 0; ; i++ {
			if q := m.dearestPathTo(m.leaves[i%len(m.leaves)], isWanted); q != nil {
				m.inflate(q)
				if cost, _ := m.cost(q); !yield(q, cost) {
					return
				}
			}
		}
	}
}

// dearestPathTo compares a few legal paths, since most pass through no long list. It
// returns nil if it finds none.
func (m *queryMaker) dearestPathTo(leaf fieldOn, isWanted func(costlyQuery) bool) (dearest costlyQuery) {
	highest, wanted := 0, 1+m.random.IntN(8)
	for tries := 0; tries < 500 && wanted > 0; tries++ {
		q := m.pathTo(leaf)
		if q == nil || !isWanted(q) {
			continue
		}
		if cost, isLegal := m.cost(q); isLegal {
			if wanted--; cost > highest {
				dearest, highest = q, cost
			}
		}
	}
	return dearest
}

var contestTypes = regexp.MustCompile(`^(Challenge|Duel|Tournament|Group)`)

// pathTo walks at random from a leaf up to the root. It returns nil if it does not get
// there, or takes a way on which the data has nothing: through two kinds of game, or from a race to a contest.
func (m *queryMaker) pathTo(leaf fieldOn) (q costlyQuery) {
	path := []fieldOn{leaf}
	for path[0].on != servedSchema().Query.Name && path[0].on != servedSchema().Subscription.Name {
		links := m.links[path[0].on]
		if len(links) == 0 || len(path) == longestPath {
			return nil
		}
		path = slices.Insert(path, 0, links[m.random.IntN(len(links))])
	}
	kinds := slices.Sorted(maps.Keys(m.data.races))
	kind := kinds[m.random.IntN(len(kinds))]
	isInRace := false
	if slices.ContainsFunc(path, func(step fieldOn) bool { return contestTypes.MatchString(step.field.Type.Name()) }) {
		kind = "mastermind"
	}
	for i, step := range path {
		if isInRace = isInRace || strings.HasPrefix(step.on, "Race"); isInRace && contestTypes.MatchString(step.field.Type.Name()) {
			return nil
		}
		isOfOther := func(other string) bool { return other != kind && strings.HasPrefix(strings.ToLower(step.on), other) }
		if slices.ContainsFunc(kinds, isOfOther) {
			return nil
		}
		q = append(q, m.step(kind, step, path[min(i+1, len(path)-1)], i))
	}
	return q
}

// step asks a field for its largest page, and for an object that has the next field: from the race of
// one kind of game, or from a contest. It sets half of the filters, at random, and passes lists and texts as variables.
func (m *queryMaker) step(kind string, at, next fieldOn, number int) queryStep {
	race, c := m.data.races[kind], m.data.contests
	byName := map[string]string{
		"first": "100", "last": "100", "metric": "WINS",
		"roomId": strconv.Quote(siteRoom), "inviteCode": strconv.Quote(race.InviteCode), "externalId": `"1"`,
	}
	byType := map[string]string{"GameKind": strings.ToUpper(kind), "Int": "1"}
	id := map[string]string{
		"Challenge": []string{c.large, c.homework}[m.random.IntN(2)], "Duel": c.duel, "Tournament": c.tournament, "Group": c.class,
	}[next.on]
	if strings.HasPrefix(next.on, "Race") {
		id = race.ID
	} else if strings.HasSuffix(next.on, "Game") {
		inContest := map[string]string{"challenge": c.gameInChallenge, "duel": c.gameInDuel, "tournament": c.gameInTournament}
		id = cmp.Or(inContest[next.field.Name], race.Games[0])
	}
	byType["ID"] = strconv.Quote(cmp.Or(id, m.data.host.ID))
	if at.field.Name == "chatMessages" {
		byName["after"] = "0" // Without it, there is no result until somebody speaks.
	}
	step := queryStep{on: at.on, field: at.field.Name, aliases: 1}
	var given []string
	for _, argument := range at.field.Arguments {
		of := servedSchema().Types[argument.Type.Name()]
		isRequired := argument.Type.NonNull && argument.DefaultValue == nil || argument.Name == "id"
		isFilter := !argument.Type.NonNull && (of.Kind == ast.Enum || of.Name == "Boolean")
		value := byName[argument.Name]
		switch item := m.anyItemOf(of); {
		case value != "" || !isRequired && (!isFilter || m.random.IntN(2) == 0):
		case item != nil && (argument.Type.Elem != nil || of.Name == "String"):
			v := queryVariable{fmt.Sprint(argument.Name, number), argument.Type, item, 1}
			value, step.variables = "$"+v.name, append(step.variables, v)
		case isFilter:
			value = fmt.Sprint(item)
		default:
			value = cmp.Or(byType[of.Name], anyValueOf(argument.Type))
		}
		if value != "" {
			given = append(given, argument.Name+": "+value)
		}
	}
	if len(given) > 0 {
		step.field += "(" + strings.Join(given, ", ") + ")"
	}
	return step
}

// anyItemOf returns a value for a variable, or nil if it knows none of that type.
func (m *queryMaker) anyItemOf(of *ast.Definition) any {
	if values := of.EnumValues; len(values) > 0 {
		return values[m.random.IntN(len(values))].Name
	}
	return map[string]any{"String": "a", "Int": json.Number("1"), "Boolean": m.random.IntN(2) == 0}[of.Name]
}

// anyValueOf may be wrong for an input object, whose query is then passed over as illegal.
func anyValueOf(t *ast.Type) string {
	switch values := servedSchema().Types[t.Name()].EnumValues; {
	case t.Elem != nil:
		return "[]"
	case len(values) > 0:
		return values[0].Name
	default:
		return "{}"
	}
}

func (m *queryMaker) cost(q costlyQuery) (cost int, isLegal bool) {
	request := operation.Request{Query: q.text(), Variables: q.values(math.MaxInt)}
	if body, _ := json.Marshal(request); len(body) > operation.MaxRequestBytes {
		return 0, false
	}
	op, err := m.preparer.Prepare(request)
	if err != nil {
		return 0, false
	}
	return op.HighestCost, true
}

// inflate doubles the aliases of random steps for as long as the query stays legal: at
// first a few times each, and then as often as there is room. Then it does that to the variables.
func (m *queryMaker) inflate(q costlyQuery) {
	for n, i := range append(m.random.Perm(len(q)), m.random.Perm(len(q))...) {
		for range m.random.IntN(8) + n/len(q)*10 {
			q[i].aliases *= 2
			if _, isLegal := m.cost(q); !isLegal {
				q[i].aliases /= 2
				break
			}
		}
	}
	for _, v := range q.variables() {
		for isLegal := true; isLegal; _, isLegal = m.cost(q) {
			v.length *= 2
		}
		v.length /= 2
	}
}
