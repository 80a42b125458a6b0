package openapi_test

import (
	"flag"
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

var listedPath = regexp.MustCompile(`(?m)(?:^|; )([A-Z,]+) (…?)(/[^\s(,;:]*)`)

// shortlist returns the operations in the selector's catalogue, which is built from Search and Suppliers.
func shortlist(spec *openapi.Spec, request, search string) (listed []string) {
	listing := catalog.For([]plan.API{{Spec: spec}}, catalog.Topic{Subtask: request, Request: request, Search: search})
	var path string
	for _, match := range listedPath.FindAllStringSubmatch(listing.Fixed+"\n"+listing.Ranked, -1) {
		if match[2] == "" {
			path = ""
		}
		path += anyPlaceholder.ReplaceAllString(match[3], "*")
		for method := range strings.SplitSeq(match[1], ",") {
			listed = append(listed, method+" "+path)
		}
	}
	return listed
}

var requestsFile = flag.String("requests", "", "measure retrieval on this `file`, in the form of testdata/requests.txt")

// The floors are in percent, counting a further search where the file gives one. Ranking was not tuned on the blind requests.
func TestRetrievalOnLargeAPIs(t *testing.T) {
	floors := map[string]int{"testdata/requests.txt": 90, "testdata/indirect-requests.txt": 95, "testdata/blind-requests.txt": 85, "testdata/blind-requests-2.txt": 95}
	if *requestsFile != "" {
		floors = map[string]int{*requestsFile: 0}
	}
	for file, floor := range floors {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var first, further int
			requests := readRequests(t, file)
			for _, r := range requests {
				lacking := r.lacking("")
				switch {
				case lacking == nil:
					first++
				case r.search != "" && r.lacking(r.search) == nil:
					further++
				default:
					t.Logf("%q lacks %v; the top hit is %v", r.text, lacking, r.spec.Search(r.text, 1))
				}
			}
			t.Logf("the catalogue held every needed operation for %d of %d requests, and for %d counting one further search", first, len(requests), first+further)
			if len(requests) == 0 || 100*(first+further) < floor*len(requests) {
				t.Errorf("that is under %d%%", floor)
			}
		})
	}
}

type labelledRequest struct {
	spec         *openapi.Spec
	text, search string
	needs        [][]string // one of each
}

// lacking returns the needs that one catalogue does not meet. A further search replaces the first catalogue, so it must meet them all.
func (r labelledRequest) lacking(search string) (unmet [][]string) {
	listed := shortlist(r.spec, r.text, search)
	for _, choices := range r.needs {
		if !slices.ContainsFunc(choices, func(name string) bool { return slices.Contains(listed, name) }) {
			unmet = append(unmet, choices)
		}
	}
	return unmet
}

func readRequests(t *testing.T, file string) (requests []labelledRequest) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var spec *openapi.Spec
	var letter, prefix string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			name, abbreviation, _ := strings.Cut(heading, " ")
			spec = outsideSpec(t, "specs/"+name)
			letter, prefix, _ = strings.Cut(abbreviation, "=")
			continue
		}
		request, rest, ok := strings.Cut(line, " | ")
		if !ok || spec == nil {
			t.Fatalf(`%q is not "request | needs" under a heading`, line)
		}
		needs, search, _ := strings.Cut(rest, " | ")
		if letter != "" {
			needs = regexp.MustCompile(letter+`(/|$| [;o])`).ReplaceAllString(needs, prefix+"$1")
		}
		r := labelledRequest{spec: spec, text: request, search: search}
		for need := range strings.SplitSeq(needs, " ; ") {
			choices := strings.Split(anyPlaceholder.ReplaceAllString(need, "*"), " or ")
			if !slices.ContainsFunc(spec.Operations(), func(op *openapi.Operation) bool { return slices.Contains(choices, shape(op)) }) {
				t.Errorf("%q: the document has no %s", request, need)
			}
			r.needs = append(r.needs, choices)
		}
		requests = append(requests, r)
	}
	return requests
}
