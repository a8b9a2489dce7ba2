package operation

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/mastermind/mastermind/internal/fault"
)

// Limits on the fields of one operation. Each alias counts, and so does a field
// that a directive might skip.
const (
	MaxRootFields     = 50
	MaxPasswordFields = 1
	MaxSolverFields   = 6
)

var (
	passwordFields = []string{"signUp", "signIn", "changePassword", "deleteAccount"}
	solverFields   = []string{"solveMastermind", "suggestGuess", "analysis"}
)

// countFields fills in what the plan says about its fields.
func (p *Plan) countFields() {
	p.count(p.Definition.SelectionSet, &place{})
	p.HasPassword = p.passwords() > 0
}

func (p *Plan) count(selections ast.SelectionSet, at *place) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			// Fields that share a place in the result run once.
			child := at.child(selection)
			if at.depth == 0 && child.fields == 0 {
				p.Fields = append(p.Fields, selection.Name)
			}
			if child.fields++; !child.solves && slices.Contains(solverFields, selection.Name) {
				child.solves = true
				p.SolverFields++
			}
			p.count(selection.SelectionSet, child)
		case *ast.InlineFragment:
			p.count(selection.SelectionSet, at)
		case *ast.FragmentSpread:
			p.count(selection.Definition.SelectionSet, at)
		}
	}
}

func (p *Plan) passwords() int {
	count := 0
	for _, name := range p.Fields {
		if slices.Contains(passwordFields, name) {
			count++
		}
	}
	return count
}

func (p *Plan) checkFields() error {
	switch {
	case p.HasPassword && p.passwords() > MaxPasswordFields:
		return fault.New(fault.LimitExceeded, "An operation has at most one field that takes a password.")
	case p.SolverFields > MaxSolverFields:
		return fault.New(fault.LimitExceeded, "An operation has at most %d solver fields.", MaxSolverFields)
	case len(p.Fields) > MaxRootFields:
		return fault.New(fault.LimitExceeded, "An operation has at most %d top level fields.", MaxRootFields)
	}
	return nil
}
