package operation

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/api/directive"
	"github.com/mastermind/mastermind/internal/platform/fault"
	"github.com/mastermind/mastermind/internal/platform/page"
)

// MaxCost is the most that an operation may cost. A unit is about one value in
// the result.
const MaxCost = 100_000

// queryCost is added for a page, which takes a query of its own.
const queryCost = 1000

var errTooCostly = fault.TooCostly(MaxCost)

// introspectionItems gives the lengths that introspection's lists count as, since they can
// carry no @cost. The first two are chosen together: 25 × 20 is near the number of fields in
// the whole schema, and 20 is near the number in one large type.
var introspectionItems = map[string]int{
	"__Schema.types":       25,
	"__Type.fields":        20,
	"__Field.args":         1,
	"__Directive.args":     1,
	"__Type.interfaces":    1,
	"__Type.possibleTypes": 4,
	"__Type.inputFields":   4,
	"__Type.enumValues":    10,
	"__Schema.directives":  10,
}

// cost prices a validated operation. With nil variables, a page whose size is a
// variable counts as the largest.
func cost(schema *directive.Schema, definition *ast.OperationDefinition, variables map[string]any) int {
	p := pricing{schema: schema, variables: variables, valueCost: 1, known: map[priced]int{}}
	return p.selections(definition.SelectionSet, nil, false)
}

// declaredQueries is how many database queries an operation's cost allows for.
func declaredQueries(schema *directive.Schema, definition *ast.OperationDefinition) int {
	p := pricing{schema: schema, known: map[priced]int{}}
	return p.selections(definition.SelectionSet, nil, false) / queryCost
}

type pricing struct {
	schema    *directive.Schema
	variables map[string]any
	// valueCost is the price of one value in the result.
	valueCost int
	// known keeps nested interfaces from being priced once for each combination of types.
	known map[priced]int
	// steps bounds the work when known cannot help, because each combination of types merges
	// different fields.
	steps int
}

type priced struct {
	// fields holds the positions in the text of fields that merge.
	fields string
	inPage bool
}

// selections prices the selections that apply to an object's type. With a nil object, it
// prices them all.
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

// collect groups the fields that share a path in the result. They run once,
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
	return object == nil || condition == "" || slices.Contains(p.schema.Served.PossibleTypes[condition], object)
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
	class := p.schema.Field(field.Definition)
	total, items := class.ExtraCost, cmp.Or(class.Items, introspectionItems[field.ObjectDefinition.Name+"."+field.Name], 1)
	if inPage {
		total = class.ExtraCostInPage
	}
	if size, paged := p.pageSize(field); paged {
		total, items, inPage = total+queryCost, size, true
	} else if class.ItemsInPage > 0 && inPage {
		items, inPage = class.ItemsInPage, false
	}
	// An object has only one type, so an interface or a union costs as much as its costliest
	// member.
	item := 0
	for _, object := range p.schema.Served.PossibleTypes[field.Definition.Type.Name()] {
		item = max(item, p.selections(merged, object, inPage))
	}
	total += items * (p.valueCost + item)
	p.known[key] = total
	return total
}

// pageSize reads a field's first or last. A size out of range is left for the
// resolver, whose error names the argument.
func (p *pricing) pageSize(field *ast.Field) (size int, paged bool) {
	definition := directive.PageSize(field.Definition)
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
