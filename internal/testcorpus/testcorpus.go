// Package testcorpus finds the outside data that some tests read: RestBench and other people's API documents.
package testcorpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the named file under RESTGPT_TESTDATA, such as "restbench/tmdb.json".
// It skips the test when the variable is unset, and fails it when the file is missing.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("RESTGPT_TESTDATA")
	if root == "" {
		tb.Skipf("needs %s: set RESTGPT_TESTDATA to the folder that holds it", name)
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatalf("RESTGPT_TESTDATA is set, but: %v", err)
	}
	return path
}
