package openapi_test

import (
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/openapi"
)

const searchesByPost = `{openapi: 3.0.3, paths: {
  /runs: {get: {}, post: {summary: Create a run}, delete: {}},
  /runs/filter: {post: {summary: Read runs}}, /runs/count: {post: {}}, /history: {post: {summary: Gets the history}},
  /filter: {post: {summary: Creates a filter}}, /token: {post: {summary: Get or create a token}}}}`

func TestReadOnlyNamesTheSearchesThatItHides(t *testing.T) {
	spec, err := parse(t, searchesByPost).Narrow(openapi.Filter{ReadOnly: true, Reads: []string{"/history"}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, names(spec.LikelyReads()), []string{"POST /runs/filter", "POST /runs/count"})
	for name, want := range map[string]string{
		"post /runs/filter": "add --reads 'POST /runs/filter'", "DELETE /runs": "hides it, since it writes", "POST /absent": "the nearest are",
	} {
		if _, _, err := spec.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOverrideKeepsFiltersAndLeavesTheOriginal(t *testing.T) {
	original, err := parse(t, searchesByPost).Narrow(openapi.Filter{Include: []string{"/runs/*"}, Reads: []string{"/runs/filter"}})
	if err != nil {
		t.Fatal(err)
	}
	edited, err := original.Override(openapi.Override{Operations: []string{"/runs/filter"}, Auth: "basic", Paging: map[string]string{"next": "offset"}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, names(edited.Operations()), names(original.Operations()))
	op := find(t, edited, "/runs/filter")
	equal(t, []any{op.Writes(), op.Extension("x-restgpt-paging"), op.Security()[0][0].Scheme}, []any{false, map[string]any{"next": "offset"}, "basic"})
	for _, untouched := range []*openapi.Operation{find(t, edited, "/runs/count"), find(t, original, "/runs/filter")} {
		equal(t, []any{untouched.Extension("x-restgpt-paging"), len(untouched.Security())}, []any{nil, 0})
	}
}
