package web

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

const operationsDir = "static/assets/js/api/operations"

// declaration matches the tagged templates of api/operation.js.
var declaration = regexp.MustCompile("\\b(fragment|repeatable|once)`([^`]*)`")

func loadSchema(t *testing.T) *ast.Schema {
	t.Helper()
	names, err := filepath.Glob("../../graph/schema/*.graphqls")
	if err != nil {
		t.Fatal(err)
	}
	var parts []*ast.Source
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, &ast.Source{Name: name, Input: string(text)})
	}
	schema, err := gqlparser.LoadSchema(parts...)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestEveryOperationIsValidAgainstTheSchema(t *testing.T) {
	var document strings.Builder
	exported := 0
	for _, text := range sources(t, operationsDir) {
		exported += strings.Count(text, "export const ")
		for _, match := range declaration.FindAllStringSubmatch(text, -1) {
			document.WriteString(match[2] + "\n")
		}
	}

	parsed, problems := gqlparser.LoadQueryWithRules(loadSchema(t), document.String(), nil)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if len(parsed.Operations) != exported {
		t.Errorf("validated %d operations, but the modules export %d", len(parsed.Operations), exported)
	}
	for _, operation := range parsed.Operations {
		if len(operation.SelectionSet) != 1 {
			t.Errorf("%s has several root fields, and the client reads only the first", operation.Name)
		}
	}
}

func TestNoOperationIsDeclaredWhereValidationWouldMissIt(t *testing.T) {
	for name, text := range sources(t, "static/assets/js") {
		if !strings.HasPrefix(name, operationsDir) && declaration.MatchString(text) {
			t.Errorf("%s declares an operation outside %s", name, operationsDir)
		}
	}
}
