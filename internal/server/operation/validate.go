package operation

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"github.com/mastermind/mastermind/internal/fault"
)

// maxProblems is the number of validation errors at which validation stops.
const maxProblems = 10

// use is how an operation uses a variable.
type use struct {
	// argument is the name under which the schema knows the value.
	argument string
	// required is true if the variable stands where null is not allowed, which a
	// nullable variable may if it or the argument has a default.
	required bool
}

// validation is one run of the specification's rules, and of those that
// gqlparser lacks.
type validation struct {
	problems gqlerror.List
	uses     map[*ast.OperationDefinition]map[string]use
	// value is the literal that the rules are looking at.
	value *ast.Value
}

// enough is the panic that stops gqlparser's walk, which has no other way out.
type enough struct{}

// validate checks a document, links it to the schema, and returns how each
// operation uses its variables.
func validate(schema *ast.Schema, document *ast.QueryDocument) (map[*ast.OperationDefinition]map[string]use, error) {
	v := validation{uses: map[*ast.OperationDefinition]map[string]use{}}
	for _, definition := range document.Operations {
		v.uses[definition] = map[string]use{}
	}
	events := &validator.Events{}
	events.OnValue(v.checkValue)
	events.OnField(v.noteArguments)
	events.OnOperation(v.checkSubscription)
	standard := rules.NewDefaultRules().GetInner()
	for _, name := range slices.Sorted(maps.Keys(standard)) {
		standard[name](events, func(options ...validator.ErrorOption) { v.report(name, options...) })
	}
	v.walk(schema, document, events)
	if len(v.problems) > 0 {
		return nil, v.problems
	}
	for _, definition := range document.Operations {
		dropDefer(definition.SelectionSet)
	}
	return v.uses, nil
}

func (v *validation) walk(schema *ast.Schema, document *ast.QueryDocument, events *validator.Events) {
	defer func() {
		if cause := recover(); cause != nil && cause != (enough{}) {
			panic(cause)
		}
	}()
	validator.Walk(schema, document, events)
}

func (v *validation) report(rule string, options ...validator.ErrorOption) {
	var found gqlerror.Error
	for _, option := range options {
		option(&found)
	}
	// This rule's messages quote the value, except those about an input's fields.
	if rule == rules.ValuesOfCorrectTypeRule.Name && !strings.HasPrefix(found.Message, `Field "`) {
		found.Message = "This value must be " + expectation(v.value.ExpectedType, v.value.Definition) + "."
	}
	// A fragment is visited once by itself and once for each operation that spreads it.
	for _, known := range v.problems {
		if known.Message == found.Message && slices.Equal(known.Locations, found.Locations) {
			return
		}
	}
	v.problems = append(v.problems, located(fault.New(fault.ValidationFailed, "%s", found.Message), found.Locations))
	if len(v.problems) == maxProblems {
		panic(enough{})
	}
}

// checkValue refuses an Int past 32 bits and an object in place of a scalar, and
// notes variables that must not be null.
func (v *validation) checkValue(walker *validator.Walker, value *ast.Value) {
	v.value = value
	if value.Definition == nil || value.ExpectedType == nil {
		return
	}
	wrong := false
	switch value.Kind {
	case ast.IntValue:
		_, err := strconv.ParseInt(value.Raw, 10, 32)
		wrong = err != nil && value.Definition.Name == "Int"
	case ast.ObjectValue:
		wrong = value.Definition.Kind != ast.InputObject
	case ast.Variable:
		if uses := v.uses[walker.CurrentOperation]; uses != nil && value.ExpectedType.NonNull {
			uses[value.Raw] = use{argument: uses[value.Raw].argument, required: true}
		}
	}
	if wrong {
		v.report(rules.ValuesOfCorrectTypeRule.Name, core.At(value.Position))
	}
}

func (v *validation) noteArguments(walker *validator.Walker, field *ast.Field) {
	uses := v.uses[walker.CurrentOperation]
	for _, argument := range field.Arguments {
		if name := argument.Value.Raw; uses != nil && argument.Value.Kind == ast.Variable {
			uses[name] = use{argument: argument.Name, required: uses[name].required}
		}
	}
}

// checkSubscription makes sure that exactly one stream starts. gqlparser lets
// through two aliases of one field, and a field that is skipped.
func (v *validation) checkSubscription(_ *validator.Walker, definition *ast.OperationDefinition) {
	if definition.Operation != ast.Subscription {
		return
	}
	if !isOneField(definition.SelectionSet, new(string), map[*ast.FragmentDefinition]bool{}) {
		v.report("", core.At(definition.Position),
			core.Message("A subscription must select exactly one top level field, without directives."))
	}
}

func isOneField(selections ast.SelectionSet, alias *string, seen map[*ast.FragmentDefinition]bool) bool {
	for _, selection := range selections {
		ok := true
		switch selection := selection.(type) {
		case *ast.Field:
			ok = len(selection.Directives) == 0 && (*alias == "" || *alias == selection.Alias)
			*alias = selection.Alias
		case *ast.InlineFragment:
			ok = len(selection.Directives) == 0 && isOneField(selection.SelectionSet, alias, seen)
		case *ast.FragmentSpread:
			if fragment := selection.Definition; fragment != nil && !seen[fragment] {
				seen[fragment] = true
				ok = len(selection.Directives) == 0 && isOneField(fragment.SelectionSet, alias, seen)
			}
		}
		if !ok {
			return false
		}
	}
	return true
}

// dropDefer removes @defer, which a server is free to ignore. Left in, it makes
// gqlgen answer null for the fields, and keep them for a part that never comes.
func dropDefer(selections ast.SelectionSet) {
	isDefer := func(directive *ast.Directive) bool { return directive.Name == "defer" }
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			dropDefer(selection.SelectionSet)
		case *ast.InlineFragment:
			selection.Directives = slices.DeleteFunc(selection.Directives, isDefer)
			dropDefer(selection.SelectionSet)
		case *ast.FragmentSpread:
			selection.Directives = slices.DeleteFunc(selection.Directives, isDefer)
			dropDefer(selection.Definition.SelectionSet)
		}
	}
}
