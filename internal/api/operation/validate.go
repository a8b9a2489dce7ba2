package operation

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"github.com/mastermind/mastermind/internal/api/directive"
	"github.com/mastermind/mastermind/internal/platform/fault"
)

// maxProblems is the number of validation errors at which validation stops.
const maxProblems = 10

// use is how an operation uses a variable.
type use struct {
	// argument is the name under which the schema knows the value.
	argument string
	// required is true if the variable is used where null is not allowed. Even a nullable
	// variable may be used there, if it or the argument has a default.
	required bool
	// notPassword is true if any argument but a password takes the variable.
	notPassword bool
}

// validation is one run of the specification's rules, and of those that
// gqlparser lacks.
type validation struct {
	schema   *directive.Schema
	problems gqlerror.List
	uses     map[*ast.OperationDefinition]map[string]use
	// value is the literal that the rules are looking at.
	value *ast.Value
	// variables holds every place where a variable is used.
	variables []*ast.Value
}

// enough is the panic that stops gqlparser's walk, which has no other way out.
type enough struct{}

// validate checks a document, links it to the schema, and returns how each
// operation uses its variables.
func validate(schema *directive.Schema, document *ast.QueryDocument) (map[*ast.OperationDefinition]map[string]use, error) {
	v := validation{schema: schema, uses: map[*ast.OperationDefinition]map[string]use{}}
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
	// Stop after the first definition that has errors. Every later one that spreads the same
	// fragment would find them again, and wording an error about a long string is slow.
	events.OnOperation(func(*validator.Walker, *ast.OperationDefinition) { v.stopIfInvalid() })
	events.OnFragment(func(*validator.Walker, *ast.FragmentDefinition) { v.stopIfInvalid() })
	v.walk(schema.Served, document, events)
	if len(v.problems) > 0 {
		return nil, v.problems
	}
	for _, definition := range document.Operations {
		dropDefer(definition.SelectionSet)
	}
	// gqlparser links a variable in a fragment to its definition in the last operation that
	// spreads the fragment, and would give every operation that one's default. The right
	// defaults come from coerceVariables.
	for _, variable := range v.variables {
		variable.VariableDefinition = nil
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

func (v *validation) stopIfInvalid() {
	if len(v.problems) > 0 {
		panic(enough{})
	}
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
	v.add(fault.InvalidDocument(found.Message), found.Locations)
}

func (v *validation) add(problem *fault.Error, locations []gqlerror.Location) {
	// Two checks can object to one value.
	for _, known := range v.problems {
		if known.Message == problem.Message && slices.Equal(known.Locations, locations) {
			return
		}
	}
	v.problems = append(v.problems, located(problem, locations))
	if len(v.problems) == maxProblems {
		panic(enough{})
	}
}

// checkValue refuses an Int past 32 bits, an object in place of a scalar, and a number in
// JSON that is too large to read. It notes variables that must not be null.
func (v *validation) checkValue(walker *validator.Walker, value *ast.Value) {
	v.value = value
	if value.Kind == ast.Variable {
		v.variables = append(v.variables, value)
	}
	if value.Definition == nil || value.ExpectedType == nil {
		return
	}
	wrong := false
	switch value.Kind {
	case ast.IntValue:
		_, err := strconv.ParseInt(value.Raw, 10, 32)
		wrong = err != nil && value.Definition.Name == "Int"
	case ast.ObjectValue:
		wrong = value.Definition.Kind != ast.InputObject && value.Definition.Name != anyJSON
	case ast.Variable:
		if uses := v.uses[walker.CurrentOperation]; uses != nil && value.ExpectedType.NonNull {
			known := uses[value.Raw]
			known.required = true
			uses[value.Raw] = known
		}
	}
	if value.Definition.Name == anyJSON {
		_, err := value.Value(nil)
		wrong = err != nil
	}
	if wrong {
		v.report(rules.ValuesOfCorrectTypeRule.Name, core.At(value.Position))
	}
}

func (v *validation) noteArguments(walker *validator.Walker, field *ast.Field) {
	// A fragment by itself has no variables, and is seen again wherever it is spread.
	if walker.CurrentOperation == nil {
		return
	}
	passwords := v.schema.Field(field.Definition).Passwords
	for _, argument := range field.Arguments {
		v.noteValue(v.uses[walker.CurrentOperation], argument.Name, slices.Contains(passwords, argument.Name), argument.Value)
	}
}

// noteValue notes the variables in the value of an argument or an input's field. It refuses
// a list that is too long, and text with a NUL, which PostgreSQL cannot store. A password
// may have a NUL, since it is only hashed.
func (v *validation) noteValue(uses map[string]use, name string, isPassword bool, value *ast.Value) {
	switch value.Kind {
	case ast.Variable:
		known := uses[value.Raw]
		uses[value.Raw] = use{argument: name, required: known.required, notPassword: known.notPassword || !isPassword}
		if variable := value.VariableDefinition; variable != nil && variable.DefaultValue != nil && !known.notPassword {
			v.noteValue(uses, name, isPassword, variable.DefaultValue)
		}
	case ast.StringValue, ast.BlockValue:
		if !isPassword && strings.ContainsRune(value.Raw, 0) {
			v.add(fault.NulCharacter().At(name), locationOf(value))
		}
	default:
		// A list inside JSON has no type, and only the limits of that scalar.
		isTypedList := value.ExpectedType != nil && value.ExpectedType.Elem != nil
		if isTypedList && len(value.Children) > maxItemsOf(value.ExpectedType.Elem) {
			v.add(fault.ListTooLong(maxItemsOf(value.ExpectedType.Elem)).At(name), locationOf(value))
		}
		for _, child := range value.Children {
			v.noteValue(uses, cmp.Or(child.Name, name), isPassword, child.Value)
		}
	}
}

func locationOf(value *ast.Value) []gqlerror.Location {
	return []gqlerror.Location{{Line: value.Position.Line, Column: value.Position.Column}}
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

// dropDefer removes @defer, which a server is free to ignore. Otherwise gqlgen would answer
// null for the deferred fields, and save them for a second response that this server never
// sends.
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
