package operation

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/fault"
	"github.com/mastermind/mastermind/internal/page"
)

// MaxCost is the most that an operation may cost. A unit is about one value in
// the result.
const MaxCost = 100_000

const (
	// queryCost is added for a field that makes a query of its own.
	queryCost = 1000
	// defaultLength stands for a list of objects that lengths does not name.
	defaultLength = 10
	// One race may be full, but a page of races hardly is. Pricing it so would
	// refuse ordinary lists of lobbies and past races.
	entries        = "Race.entries"
	entriesInAPage = 20
)

var errTooCostly = fault.New(fault.LimitExceeded,
	"The operation costs more than %d. Ask for smaller pages, or nest fewer lists.", MaxCost)

// lengths holds what each unpaged list is taken to hold. A list of scalars that
// is not here counts as one value.
var lengths = map[string]int{
	entries:                     100,
	"MastermindGame.guesses":    12,
	"MastermindGame.hints":      6,
	"MastermindGame.analysis":   12,
	"MinesweeperGame.board":     16,
	"MinesweeperGame.solution":  16,
	"BoggleGame.rounds":         3,
	"BoggleRound.tiles":         16,
	"BoggleRound.words":         30,
	"BoggleRound.possibleWords": 50,

	// Few types have many fields. The product of these two is near the schema's
	// total, and the second alone is near one large type's.
	"__Schema.types":       25,
	"__Type.fields":        20,
	"__Field.args":         1,
	"__Directive.args":     1,
	"__Type.interfaces":    1,
	"__Type.possibleTypes": 4,
	"__Type.inputFields":   4,
}

// surcharges holds the work of a field beyond producing its values.
var surcharges = map[string]int{
	"Leaderboard.me":          queryCost,
	"MastermindGame.analysis": 200,
	"Player.statistics":       20,
}

// cost prices a validated operation. With nil variables, a page whose size is a
// variable counts as the largest.
func cost(schema *ast.Schema, definition *ast.OperationDefinition, variables map[string]any) int {
	p := pricing{schema: schema, variables: variables, known: map[priced]int{}}
	return p.selections(definition.SelectionSet, nil, false)
}

type pricing struct {
	schema    *ast.Schema
	variables map[string]any
	// known keeps nested interfaces from being priced once for each combination of types.
	known map[priced]int
	// steps bounds the work where each combination merges other fields.
	steps int
}

type priced struct {
	// fields holds the positions in the text of fields that merge.
	fields string
	inPage bool
}

// selections prices what applies to an object of one type, or all of it for nil.
func (p *pricing) selections(selections ast.SelectionSet, object *ast.Definition, inPage bool) int {
	byAlias := map[string][]*ast.Field{}
	p.collect(selections, object, byAlias)
	total := 0
	for _, fields := range byAlias {
		// Stopping at the budget also keeps products from overflowing.
		if total += p.field(fields, inPage); total > MaxCost {
			return MaxCost + 1
		}
	}
	return total
}

// collect groups the fields that share a place in the result. They run once,
// however many of a screen's fragments ask for them.
func (p *pricing) collect(selections ast.SelectionSet, object *ast.Definition, byAlias map[string][]*ast.Field) {
	p.steps += len(selections)
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			if !slices.Contains(byAlias[selection.Alias], selection) {
				byAlias[selection.Alias] = append(byAlias[selection.Alias], selection)
			}
		case *ast.InlineFragment:
			if p.applies(selection.TypeCondition, object) {
				p.collect(selection.SelectionSet, object, byAlias)
			}
		case *ast.FragmentSpread:
			if p.applies(selection.Definition.TypeCondition, object) {
				p.collect(selection.Definition.SelectionSet, object, byAlias)
			}
		}
	}
}

func (p *pricing) applies(condition string, object *ast.Definition) bool {
	return object == nil || condition == "" || slices.Contains(p.schema.PossibleTypes[condition], object)
}

// field prices fields that merge. Validation has given them one name and the same arguments.
func (p *pricing) field(fields []*ast.Field, inPage bool) int {
	if p.steps > maxSteps {
		return MaxCost + 1
	}
	var positions []byte
	for _, field := range fields {
		positions = binary.AppendVarint(positions, int64(field.Position.Start))
	}
	key := priced{string(positions), inPage}
	if total, ok := p.known[key]; ok {
		return total
	}
	var merged ast.SelectionSet
	for _, field := range fields {
		merged = append(merged, field.SelectionSet...)
	}
	field := fields[0]
	name := field.ObjectDefinition.Name + "." + field.Name
	total, items := surcharges[name], length(name, field)
	if size, paged := p.pageSize(field); paged {
		total, items, inPage = total+queryCost, size, true
	} else if name == entries && inPage {
		items, inPage = entriesInAPage, false
	}
	// An object has one type, so an interface or a union costs what its dearest member does.
	item := 0
	for _, object := range p.schema.PossibleTypes[field.Definition.Type.Name()] {
		item = max(item, p.selections(merged, object, inPage))
	}
	total += items * (1 + item)
	p.known[key] = total
	return total
}

func length(name string, field *ast.Field) int {
	if n, ok := lengths[name]; ok {
		return n
	}
	// A connection's lists were counted by the field that has the page's size.
	counted := field.ObjectDefinition.Fields.ForName("pageInfo") != nil
	if field.Definition.Type.Elem != nil && len(field.SelectionSet) > 0 && !counted {
		return defaultLength
	}
	return 1
}

// pageSize reads a field's first or last. A size out of range is left for the
// resolver, whose error names the argument.
func (p *pricing) pageSize(field *ast.Field) (size int, paged bool) {
	definition := cmp.Or(field.Definition.Arguments.ForName("first"), field.Definition.Arguments.ForName("last"))
	if definition == nil {
		return 0, false
	}
	argument := field.Arguments.ForName(definition.Name)
	if argument != nil && argument.Value.Kind == ast.Variable && p.variables == nil {
		return page.MaxSize, true
	}
	n, ok := field.ArgumentMap(p.variables)[definition.Name].(int64)
	if !ok {
		return page.MaxSize, true
	}
	return int(min(max(n, 1), page.MaxSize)), true
}
