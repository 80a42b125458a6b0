package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const looms = `
  /looms:
    get:
      summary: Search the weaving looms
      parameters:
        - {name: frame, in: query, required: true, schema: {type: string, enum: [oak, steel]}}
        - {name: width, in: query, description: In centimetres., schema: {type: integer, minimum: 30, default: 90}}
        - {name: offset, in: query, schema: {type: integer}}
  /spindles: {get: {deprecated: true}}
`

// mill is an API of these paths, and of that many reads that have nothing to do with them.
func mill(t *testing.T, name, paths string, others int) plan.API {
	t.Helper()
	var document strings.Builder
	document.WriteString("openapi: 3.0.3\ninfo: {title: Mill, version: '1'}\npaths:" + paths)
	for i := range others {
		fmt.Fprintf(&document, "  /ledger%d: {get: {summary: Read the accounts that the clerk keeps}}\n", i)
	}
	spec, err := openapi.Parse([]byte(document.String()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan.API{Name: name, Spec: spec}
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestListingShrinksToFit(t *testing.T) {
	const room = 8300
	for _, test := range []struct {
		others           int
		complete, ranked bool
	}{{0, true, false}, {100, true, true}, {2000, false, true}} {
		apis := []plan.API{mill(t, "", looms, test.others)}
		listing := catalog.For(apis, catalog.Topic{Subtask: "Search for oak looms"})
		text := listing.Fixed + listing.Ranked
		if listing.Complete != test.complete || (listing.Ranked != "") != test.ranked || len(text) > room {
			t.Errorf("%d others: complete = %v, with %d fixed and %d ranked bytes", test.others, listing.Complete, len(listing.Fixed), len(listing.Ranked))
		}
		wantParts(t, text, "GET /looms ", "oak|steel")
		if listed := strings.Count(listing.Fixed, "GET /"); listing.Complete && listed != test.others+2 {
			t.Errorf("a complete listing has %d of %d operations", listed, test.others+2)
		}
		if other := catalog.For(apis, catalog.Topic{Subtask: "Read the accounts"}); other.Fixed != listing.Fixed {
			t.Errorf("%d others: the part that providers cache changed with the topic", test.others)
		}
	}
}

func TestListingHidesPagingAndMarksDeprecation(t *testing.T) {
	text := catalog.For([]plan.API{mill(t, "", looms, 0)}, catalog.Topic{}).Fixed
	wantParts(t, text, "GET /spindles (deprecated: avoid)")
	if strings.Contains(text, "offset") {
		t.Errorf("paging is shown:\n%s", text)
	}
}

func TestAPIsAreNamedOnlyAmongSeveral(t *testing.T) {
	north, south := mill(t, "north", looms, 0), mill(t, "south", looms, 0)
	wantParts(t, catalog.For([]plan.API{north}, catalog.Topic{}).Fixed, "\nGET /looms")
	wantParts(t, catalog.For([]plan.API{north, south}, catalog.Topic{}).Fixed, "\nnorth GET /looms", "\nsouth GET /looms")
	wantParts(t, catalog.Overview([]plan.API{north, south}), "API north: Mill", "API south: Mill")
}

func TestOverviewTellsReadsFromChanges(t *testing.T) {
	reads := []plan.API{mill(t, "", looms, 0)}
	writes := []plan.API{mill(t, "", looms+"  /orders/{id}: {delete: {}}\n", 0)}
	wantParts(t, catalog.Overview(reads), "Reads: looms spindles\nChanges: none are possible")
	wantParts(t, catalog.Overview(writes), "Reads: looms spindles\nChanges: delete orders")
	if catalog.HasWrites(reads) || !catalog.HasWrites(writes) {
		t.Error("HasWrites is mistaken")
	}
	if long := catalog.Overview([]plan.API{mill(t, "", looms, 500)}); len(long) > 1300 || !strings.Contains(long, " and more\n") {
		t.Errorf("the overview of a large API is:\n%s", long)
	}
}

func TestDocumentationKeepsTheInputThatSuits(t *testing.T) {
	var paths strings.Builder
	paths.WriteString(strings.TrimSuffix(looms, "  /spindles: {get: {deprecated: true}}\n"))
	for i := range 100 {
		fmt.Fprintf(&paths, "        - {name: knob%d, in: query, description: %s}\n", i, strings.Repeat("Turns. ", 40))
	}
	text := catalog.Documentation(mill(t, "", paths.String(), 0).Spec.Operations()[0], "looms by width")
	wantParts(t, text, "- frame in query: string, required, one of oak|steel", "- width in query: integer, min 30, default 90. In centimetres.", "- knob99 in query")
	if len(text) > 7000 {
		t.Errorf("the documentation takes %d bytes", len(text))
	}
}
