// Package longtest keeps the exhaustive tests, and those of large crowds, out of a plain go test.
package longtest

import (
	"os"
	"testing"
)

// Mark skips a test unless TEST_LONG is set. Call it on the test's first line, where .ci/run looks for it.
func Mark(t *testing.T) {
	t.Helper()
	if os.Getenv("TEST_LONG") == "" {
		t.Skip("a long test: set TEST_LONG=1 to run it")
	}
}
