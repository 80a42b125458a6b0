package tmdb

import (
	"bytes"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/restgpt-go/restgpt/internal/testcorpus"
)

func load(t *testing.T, data []byte) *openapi3.T {
	t.Helper()
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// sample holds values for every placeholder, and a query that every search answers.
func sample(t *testing.T, film, show, person, kind string) *strings.Replacer {
	t.Helper()
	film, show = "{movie:"+film+"}", "{tv:"+show+"}"
	return strings.NewReplacer(
		"{movie_id}", film, "{tv_id}", show, "{person_id}", "{person:"+person+"}",
		"{collection_id}", "{collection:Quillon}", "{company_id}", "{company:Gannet Row}",
		"{network_id}", ask(t, "/tv/"+show, ".networks[0].id"), "{season_number}", "3", "{episode_number}", "10",
		"{credit_id}", strings.Trim(ask(t, "/tv/"+show+"/credits", ".cast[0].credit_id"), `"`),
		"{review_id}", strings.Trim(ask(t, "/tv/"+show+"/reviews", ".results[0].id"), `"`),
		"{media_type}", kind, "{time_window}", "day",
	)
}

// violations checks each operation's reply against the document.
func violations(t *testing.T, doc *openapi3.T, values *strings.Replacer) []string {
	t.Helper()
	var found []string
	for path, item := range doc.Paths.Map() {
		w := get(t, values.Replace(path)+"?query=s")
		if w.Code != http.StatusOK {
			t.Fatalf("%s: %d %s", path, w.Code, w.Body)
		}
		schema := item.Get.Responses.Status(200).Value.Content["application/json"].Schema.Value
		var problems openapi3.MultiError
		if errors.As(schema.VisitJSON(decode(t, w.Body.Bytes()), openapi3.MultiErrors()), &problems) {
			for _, problem := range problems {
				line, _, _ := strings.Cut(problem.Error(), "\n")
				found = append(found, path+": "+line)
			}
		}
	}
	return found
}

// forbidUnknownFields makes an undocumented field a violation.
func forbidUnknownFields(schema *openapi3.Schema) {
	if schema.Items != nil {
		forbidUnknownFields(schema.Items.Value)
	}
	for _, property := range schema.Properties {
		schema.AdditionalProperties.Has = new(false)
		forbidUnknownFields(property.Value)
	}
}

func TestRepliesFitOurDocument(t *testing.T) {
	doc := load(t, Document())
	if got, want := slices.Sorted(maps.Keys(doc.Paths.Map())), slices.Sorted(maps.Keys(routes)); !slices.Equal(got, want) {
		t.Fatalf("the document has %v, the sandbox %v", got, want)
	}
	if err := doc.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, schema := range doc.Components.Schemas {
		forbidUnknownFields(schema.Value)
	}
	for _, values := range []*strings.Replacer{
		sample(t, "The Dark Knight", "Breaking Bad", "David Lynch", "all"),
		sample(t, "Untitled Glacier", "Lamplighters", "Tobias Okonjo", "person"),
	} {
		for _, violation := range violations(t, doc, values) {
			t.Error(violation)
		}
	}
}

func TestRepliesFitRestBenchDocument(t *testing.T) {
	data := must(os.ReadFile(testcorpus.Path(t, "restbench/tmdb_oas.json")))
	// Its oneOf branches overlap, so that its own examples fail them.
	doc := load(t, bytes.ReplaceAll(data, []byte(`"oneOf"`), []byte(`"anyOf"`)))
	for _, violation := range violations(t, doc, sample(t, "The Dark Knight", "Breaking Bad", "David Lynch", "all")) {
		// It types these two operations' fractions as integers, after examples in which they were 0.
		if !strings.Contains(violation, "/latest: ") || !strings.HasSuffix(violation, "must be an integer") {
			t.Error(violation)
		}
	}
}

func TestDocumentNamesItsServer(t *testing.T) {
	if got := load(t, Document()).Servers[0].URL; got != "https://api.themoviedb.org/3" {
		t.Errorf("Document names %s", got)
	}
	w := httptest.NewRecorder()
	http.StripPrefix("/3", sandbox).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/3/openapi.json", nil))
	if got := load(t, w.Body.Bytes()).Servers[0].URL; got != "http://example.com/3" {
		t.Errorf("the served document names %s", got)
	}
}
