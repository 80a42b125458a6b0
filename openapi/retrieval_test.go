package openapi_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

var loaded sync.Map

// outsideSpec loads a document of the outside data, once for all tests.
func outsideSpec(t *testing.T, name string) *openapi.Spec {
	t.Helper()
	path := testcorpus.Path(t, name)
	if spec, ok := loaded.Load(path); ok {
		return spec.(*openapi.Spec)
	}
	spec, err := openapi.Load(t.Context(), path, nil)
	if err != nil {
		t.Fatal(err)
	}
	loaded.Store(path, spec)
	return spec
}

var anyPlaceholder = regexp.MustCompile(`\{[^}]*\}`)

func shape(op *openapi.Operation) string { return anyPlaceholder.ReplaceAllString(op.String(), "*") }

var listedOperation = regexp.MustCompile(`(?m)^[A-Z]+ /[^\s(,;:]*`)

// shortlist returns the operations in the selector's catalogue, which is built from Search and Suppliers.
func shortlist(spec *openapi.Spec, request string) []string {
	listing := catalog.For([]plan.API{{Spec: spec}}, catalog.Topic{Subtask: request, Request: request})
	return listedOperation.FindAllString(anyPlaceholder.ReplaceAllString(listing.Fixed+"\n"+listing.Ranked, "*"), -1)
}

// The floors are in percent. Ranking was tuned on requests.txt, and not on the blind ones.
func TestRetrievalOnLargeAPIs(t *testing.T) {
	for file, floor := range map[string]int{"requests.txt": 90, "blind-requests.txt": 85} {
		t.Run(file, func(t *testing.T) {
			met, all := measureRetrieval(t, filepath.Join("testdata", file))
			t.Logf("the catalogue held every needed operation for %d of %d requests", met, all)
			if all == 0 || 100*met < floor*all {
				t.Errorf("that is under %d%%", floor)
			}
		})
	}
}

func measureRetrieval(t *testing.T, file string) (met, all int) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var spec *openapi.Spec
	var letter, prefix string
	for line := range strings.Lines(string(text)) {
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			name, abbreviation, _ := strings.Cut(strings.TrimSpace(heading), " ")
			spec = outsideSpec(t, "specs/"+name)
			letter, prefix, _ = strings.Cut(abbreviation, "=")
		}
		request, needs, ok := strings.Cut(strings.TrimSpace(line), " | ")
		if !ok || line[0] == '#' {
			continue
		}
		if letter != "" {
			needs = regexp.MustCompile(letter+`(/|$| [;o])`).ReplaceAllString(needs, prefix+"$1")
		}
		listed, isMet := shortlist(spec, request), true
		for need := range strings.SplitSeq(needs, " ; ") {
			choices := strings.Split(anyPlaceholder.ReplaceAllString(need, "*"), " or ")
			if !slices.ContainsFunc(spec.Operations(), func(op *openapi.Operation) bool { return slices.Contains(choices, shape(op)) }) {
				t.Errorf("%q: the document has no %s", request, need)
			}
			if !slices.ContainsFunc(choices, func(name string) bool { return slices.Contains(listed, name) }) {
				t.Logf("%q lacks %s; the top hit is %v", request, need, spec.Search(request, 1))
				isMet = false
			}
		}
		if all++; isMet {
			met++
		}
	}
	return met, all
}
