package graph

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
)

func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../README.md", "../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func TestEveryExampleInTheManualFitsTheSchema(t *testing.T) {
	schema := new(Resolver).Schema().Schema()
	// An example is a fenced block, or the query in a command's JSON.
	example := regexp.MustCompile("(?s)```graphql\n(.*?)```|\"query\": ?\"((?:[^\"\\\\]|\\\\.)*)\"")
	shell := strings.NewReplacer(`\"`, `"`)
	found := 0
	for path, text := range manual(t) {
		for _, match := range example.FindAllStringSubmatch(text, -1) {
			found++
			operation := match[1] + shell.Replace(match[2])
			if _, errs := gqlparser.LoadQueryWithRules(schema, operation, nil); errs != nil {
				t.Errorf("%s: %v in\n%s", path, errs, operation)
			}
		}
	}
	if found < 10 {
		t.Errorf("only %d examples were found", found)
	}
}

func TestTheManualExplainsEveryErrorCode(t *testing.T) {
	page := manual(t)["../docs/api.md"]
	for _, code := range new(Resolver).Schema().Schema().Types["ErrorCode"].EnumValues {
		if !strings.Contains(page, "`"+code.Name+"`") {
			t.Errorf("docs/api.md does not mention %s", code.Name)
		}
	}
}

func TestTheManualLinksOnlyToFilesAndHeadingsThatExist(t *testing.T) {
	link := regexp.MustCompile(`(?:\]\(|<img src=")([^):#"]*)(?:#([^)]*))?[)"]`)
	pages := manual(t)
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := filepath.Join(filepath.Dir(path), cmp.Or(match[1], filepath.Base(path))), match[2]
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			if page, isPage := pages[target]; isPage && anchor != "" && !slices.Contains(anchorsOf(page), anchor) {
				t.Errorf("%s: %s has no heading for #%s", path, target, anchor)
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
