// Package directive reads what the schema's own directives say of each field.
// They are declared in graph/schema/directives.graphqls.
package directive

import (
	"maps"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
)

// Rate is a value of the schema's enum of that name.
type Rate string

// These rates have special handling in the server. The others only have a size.
const (
	// Calls is spent by every top level field, so no Field lists it.
	Calls       Rate = "CALLS"
	NewAccounts Rate = "NEW_ACCOUNTS"
	Passwords   Rate = "PASSWORDS"
	Solver      Rate = "SOLVER"
)

// Field is what the directives say of one field. The zero Field is private.
type Field struct {
	// IsPublic is true if the value is the same for every viewer.
	IsPublic bool
	// IsOpen is true if a site for members only lets anyone call the field.
	IsOpen bool
	// Items is the length that a list counts as, and ItemsInPage replaces it inside
	// a page. Each is 0 if the schema gives none.
	Items, ItemsInPage int
	// ExtraCost is the work beyond producing the values, and ExtraCostInPage replaces it inside a page.
	ExtraCost, ExtraCostInPage int
	Rates                      []Rate
	// Passwords names the arguments that are passwords.
	Passwords []string
}

// Schema is a schema as clients see it, with what its directives said.
type Schema struct {
	Served *ast.Schema
	// Rates lists every rate that a field may spend.
	Rates []Rate
	// Gaps describes each field that lacks a directive it needs, or has a wrong one.
	Gaps []string

	fields map[*ast.FieldDefinition]Field
}

// Extract reads the directives of a schema, and removes from it every trace of
// them. Nothing else may be using the schema meanwhile.
func Extract(schema *ast.Schema) *Schema {
	s := &Schema{Served: schema, fields: map[*ast.FieldDefinition]Field{}}
	for _, value := range schema.Types["Rate"].EnumValues {
		s.Rates = append(s.Rates, Rate(value.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Types)) {
		if parent := schema.Types[name]; !parent.BuiltIn && parent.IsCompositeType() {
			for _, field := range parent.Fields {
				if !isIntrospection(field.Name) {
					s.read(parent, field)
				}
			}
		}
	}
	strip(schema)
	return s
}

// Field returns what is known of a field of the served schema.
func (s *Schema) Field(definition *ast.FieldDefinition) Field { return s.fields[definition] }

// WithEnumValues returns a copy of the schema in which an enum has more values. The copy
// shares everything else with the original.
func (s *Schema) WithEnumValues(enumName string, more ast.EnumValueList) *Schema {
	extended, served, enum := *s, *s.Served, *s.Served.Types[enumName]
	enum.EnumValues = slices.Concat(enum.EnumValues, more)
	served.Types = maps.Clone(served.Types)
	served.Types[enumName], extended.Served = &enum, &served
	return &extended
}

// read merges a field's directives with those of the same field in its type's
// interfaces or implementations. Where they differ, the stricter holds.
func (s *Schema) read(parent *ast.Definition, definition *ast.FieldDefinition) {
	var (
		field Field
		found ast.DirectiveList
	)
	for _, related := range slices.Concat(s.Served.GetImplements(parent), s.Served.GetPossibleTypes(parent), ast.DefinitionList{parent}) {
		if same := related.Fields.ForName(definition.Name); same != nil {
			found = slices.Concat(found, related.Directives, same.Directives)
		}
	}
	field.IsPublic = found.ForName("public") != nil && found.ForName("private") == nil
	field.IsOpen = found.ForName("open") != nil
	for _, cost := range found.ForNames("cost") {
		field.Items = max(field.Items, number(cost, "items"))
		field.ItemsInPage = max(field.ItemsInPage, number(cost, "itemsInPage"))
		field.ExtraCost = max(field.ExtraCost, number(cost, "extra"))
		field.ExtraCostInPage = max(field.ExtraCostInPage, field.ExtraCost, number(cost, "extraInPage"))
	}
	for _, spends := range found.ForNames("spends") {
		if rate := Rate(spends.Arguments.ForName("rate").Value.Raw); rate != Calls && !slices.Contains(field.Rates, rate) {
			field.Rates = append(field.Rates, rate)
		}
	}
	for _, argument := range definition.Arguments {
		if argument.Directives.ForName("password") != nil {
			field.Passwords = append(field.Passwords, argument.Name)
		}
	}
	s.fields[definition] = field
	for _, gap := range s.gaps(parent, definition, found) {
		s.Gaps = append(s.Gaps, parent.Name+"."+definition.Name+" "+gap)
	}
}

func number(directive *ast.Directive, name string) int {
	argument := directive.Arguments.ForName(name)
	if argument == nil {
		return 0
	}
	n, _ := strconv.Atoi(argument.Value.Raw) // Anything else is as good as left out.
	return n
}

// strip removes everything that directives.graphqls declares, and every use of it. It finds
// that file as the one that declares Rate.
func strip(schema *ast.Schema) {
	file := schema.Types["Rate"].Position.Src
	maps.DeleteFunc(schema.Directives, func(_ string, d *ast.DirectiveDefinition) bool { return d.Position.Src == file })
	maps.DeleteFunc(schema.Types, func(_ string, d *ast.Definition) bool { return d.Position.Src == file })
	undeclared := func(use *ast.Directive) bool { return schema.Directives[use.Name] == nil }
	for _, definition := range schema.Types {
		definition.Directives = slices.DeleteFunc(definition.Directives, undeclared)
		for _, field := range definition.Fields {
			field.Directives = slices.DeleteFunc(field.Directives, undeclared)
			for _, argument := range field.Arguments {
				argument.Directives = slices.DeleteFunc(argument.Directives, undeclared)
			}
		}
	}
}
