package operation

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

// MaxListItems is the longest that a list in an argument may be, unless it is one of text.
const MaxListItems = 200

// maxRows is the longest that a list of text may be. It may be rows that were pasted from a spreadsheet,
// most of them blank, so its field counts what is left.
const maxRows = 2000

// anyJSON names the scalar that takes any value. Its own parser holds it to its limits.
const anyJSON = "JSON"

func maxItemsOf(item *ast.Type) int {
	if item.NamedType == "String" {
		return maxRows
	}
	return MaxListItems
}

// coerceVariables applies the specification's input coercion. gqlparser's own
// quotes values in its errors, and takes "5" or 2^40 for an Int and 5 for a String.
func coerceVariables(schema *ast.Schema, plan *Plan, given map[string]any) (map[string]any, error) {
	variables := make(map[string]any, len(plan.Definition.VariableDefinitions))
	for _, definition := range plan.Definition.VariableDefinitions {
		name := definition.Variable
		value, ok := given[name]
		_, isText := value.(string)
		used := plan.uses[name]
		var wrong *mismatch
		switch {
		case ok && value == nil && used.required:
			wrong = &mismatch{problem: "must not be null"}
		case isText && used.argument != "" && !used.notPassword:
			variables[name] = value
		case ok:
			variables[name], wrong = coerce(schema, definition.Type, value)
		case definition.DefaultValue != nil:
			variables[name], _ = definition.DefaultValue.Value(nil) // Validation has read it.
		case definition.Type.NonNull:
			wrong = &mismatch{problem: "is required"}
		}
		if wrong != nil {
			field := cmp.Or(wrong.field, used.argument, name)
			if wrong.maxItems > 0 {
				return nil, fault.ListTooLong(wrong.maxItems).At(field)
			}
			return nil, fault.WrongVariable(name, wrong.path, wrong.problem).At(field)
		}
	}
	return variables, nil
}

// mismatch is what is wrong with a value, and where inside it.
type mismatch struct {
	path    string
	field   string
	problem string
	// maxItems is set for a list that has more than so many. It has no problem.
	maxItems int
}

func (m *mismatch) inside(field string) *mismatch {
	m.path, m.field = "."+field+m.path, cmp.Or(m.field, field)
	return m
}

func coerce(schema *ast.Schema, want *ast.Type, value any) (any, *mismatch) {
	if value == nil {
		if want.NonNull {
			return nil, &mismatch{problem: "must not be null"}
		}
		return nil, nil
	}
	if want.Elem != nil {
		return coerceList(schema, want.Elem, value)
	}
	if text, ok := value.(string); ok && strings.ContainsRune(text, 0) {
		return nil, &mismatch{problem: "must not contain the NUL character"}
	}
	definition := schema.Types[want.NamedType]
	if fields, ok := value.(map[string]any); ok && definition.Kind == ast.InputObject {
		return coerceObject(schema, definition, fields)
	}
	if leaf, ok := coerceLeaf(definition, value); ok {
		return leaf, nil
	}
	return nil, &mismatch{problem: "must be " + expectation(want, definition)}
}

func coerceList(schema *ast.Schema, want *ast.Type, value any) (any, *mismatch) {
	given, ok := value.([]any)
	if !ok {
		given = []any{value}
	}
	if len(given) > maxItemsOf(want) {
		return nil, &mismatch{maxItems: maxItemsOf(want)}
	}
	items := make([]any, len(given))
	for i, item := range given {
		var wrong *mismatch
		if items[i], wrong = coerce(schema, want, item); wrong != nil {
			wrong.path = "[" + strconv.Itoa(i) + "]" + wrong.path
			return nil, wrong
		}
	}
	return items, nil
}

// coerceObject leaves defaults to the generated code.
func coerceObject(schema *ast.Schema, definition *ast.Definition, given map[string]any) (any, *mismatch) {
	for name := range given {
		// Clients hand a result's rules back as input, with the __typename that their cache added.
		if name != "__typename" && definition.Fields.ForName(name) == nil {
			return nil, &mismatch{problem: "has a field that " + definition.Name + " lacks: " +
				strconv.Quote(name[:min(len(name), MaxNameLength)])}
		}
	}
	fields := make(map[string]any, len(given))
	for _, field := range definition.Fields {
		var wrong *mismatch
		if value, ok := given[field.Name]; ok {
			fields[field.Name], wrong = coerce(schema, field.Type, value)
		} else if field.Type.NonNull && field.DefaultValue == nil {
			wrong = &mismatch{problem: "is required"}
		}
		if wrong != nil {
			return nil, wrong.inside(field.Name)
		}
	}
	return fields, nil
}

func coerceLeaf(definition *ast.Definition, value any) (any, bool) {
	text, isText := value.(string)
	number, isNumber := value.(json.Number)
	if definition.Kind != ast.Scalar {
		return value, isText && definition.EnumValues.ForName(text) != nil
	}
	switch definition.Name {
	case "Int":
		// JSON has one kind of number, so 4.0 is an integer.
		n, err := number.Float64()
		return int64(n), err == nil && n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32
	case "Float":
		n, err := number.Float64()
		return n, err == nil
	case anyJSON:
		return value, true
	case "Boolean":
		_, ok := value.(bool)
		return value, ok
	case "ID":
		if isNumber {
			_, err := number.Int64()
			return number.String(), err == nil
		}
	}
	return value, isText
}

// expectation describes the values of a type, to complete "must be".
func expectation(want *ast.Type, definition *ast.Definition) string {
	switch {
	case want.Elem == nil && definition.Kind == ast.Enum:
		names := make([]string, len(definition.EnumValues))
		for i, value := range definition.EnumValues {
			names[i] = value.Name
		}
		return "one of the enum values " + strings.Join(names, ", ")
	case want.NamedType == "Int":
		return "a 32-bit integer"
	default:
		return "of type " + want.String()
	}
}
