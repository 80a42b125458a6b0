package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// depot holds the paths of one service, which keeps the given kind of thing and has some routine reads.
func depot(mount, thing string) string {
	var paths strings.Builder
	fmt.Fprintf(&paths, `
  %[1]s/v1/%[2]s:
    get: {tags: [%[3]s], summary: List the %[2]s}
    post:
      tags: [%[3]s]
      description: "Create one of the %[2]s. It is numbered. Beware: the clerk is told at once."
      requestBody: {description: "{rows: [[cell]], label (required)}", content: {application/json: {schema: {type: object}}}}
      responses: {'200': {description: "{number, label}"}}
  %[1]s/v1/%[2]s/{id}: {get: {tags: [%[3]s]}, delete: {tags: [%[3]s]}}
  %[1]s/v1/%[2]s/{id}/archive: {post: {tags: [%[3]s]}}
`, mount, thing, "t"+strings.TrimPrefix(mount, "/"))
	for part := range strings.FieldsSeq("owners notes sizes colours prices marks dents seals tickets stamps") {
		fmt.Fprintf(&paths, "  %s/v1/%s/{id}/%s: {get: {}}\n", mount, thing, part)
	}
	return paths.String()
}

// towns returns 47 services twice: in one document, and as 47 APIs. The last keeps barrels, and the others crates.
func towns(t *testing.T) map[string][]plan.API {
	t.Helper()
	var paths strings.Builder
	var apis []plan.API
	for i := range 47 {
		name, thing := fmt.Sprintf("town_%c%c", 'a'+i/26, 'a'+i%26), "crates"
		if i == 46 {
			name, thing = "old_harbour", "barrels"
		}
		paths.WriteString(depot("/"+name, thing))
		apis = append(apis, mill(t, name, depot("", thing), 0))
	}
	return map[string][]plan.API{"gateway": {mill(t, "", paths.String()+"tags: [{name: told_harbour, description: Weights are in stone.}]\n", 0)}, "separate": apis}
}

func harbour(layout, method, path string) string {
	if layout == "gateway" {
		return method + " /old_harbour" + path
	}
	return "old_harbour " + method + " " + path
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestServiceOf(t *testing.T) {
	const schemes = "components: {securitySchemes: {k: {type: http, scheme: bearer}, l: {type: http, scheme: basic}}}\n"
	for name, test := range map[string]struct{ paths, operation, want string }{
		"collections":      {"\n  /pets: {get: {}}\n  /pets/{id}/toys: {get: {}}\n  /shops/{id}: {get: {}}\n", "GET /pets", ""},
		"mounts":           {"\n  /v1/mail/drafts: {get: {}}\n  /v1/chat/rooms: {get: {}}\n", "GET /v1/chat/rooms", "chat"},
		"hosts":            {"\n  /a: {get: {servers: [{url: 'https://a.test/v1'}]}}\n  /b: {get: {servers: [{url: 'https://b.test'}]}}\n", "GET /a", "a.test"},
		"own credentials":  {"\n  /a: {get: {tags: [mail], security: [k: []]}}\n  /b: {get: {tags: [chat], security: [l: []]}}\n" + schemes, "GET /b", "chat"},
		"same credentials": {"\n  /a: {get: {tags: [mail], security: [k: []]}}\n  /b: {get: {tags: [chat], security: [k: []]}}\n" + schemes, "GET /b", ""},
		"unknown":          {"\n  /v1/mail/drafts: {get: {}}\n  /v1/chat/rooms: {get: {}}\n", "GET /nothing", ""},
	} {
		if got := catalog.ServiceOf([]plan.API{mill(t, "only", test.paths, 0)}, "", test.operation); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
	if got := catalog.ServiceOf([]plan.API{mill(t, "north", looms, 0), mill(t, "south", looms, 0)}, "south", "GET /looms"); got != "south" {
		t.Errorf("of two APIs, got %q", got)
	}
}

func TestOverviewNamesEveryService(t *testing.T) {
	for layout, apis := range towns(t) {
		text := catalog.Overview(apis)
		wantParts(t, text, "town_aa: read crates", "\nold_harbour: read barrels", "; archive/create/delete barrels")
		if named := strings.Count(text, ": read "); named != 47 || len(text) > 6000 {
			t.Errorf("%s: %d services in %d bytes", layout, named, len(text))
		}
	}
}

func TestListingOfManyServices(t *testing.T) {
	for layout, apis := range towns(t) {
		t.Run(layout, func(t *testing.T) {
			create, seals := harbour(layout, "POST", "/v1/barrels"), harbour(layout, "GET", "/v1/barrels/{id}/seals")
			first, _, _ := strings.Cut(catalog.For(apis, catalog.Topic{Subtask: "Create a barrel"}).Ranked, "\n\n")
			wantParts(t, first, create+" # ", "Beware: the clerk is told at once.", "{rows: [[cell]], label (required)}", "→ {number, label}")

			topic := catalog.Topic{Subtask: "Delete crate 4 in Town AC"}
			text := catalog.For(apis, topic).Ranked
			if own, all := strings.Count(text, "town_ac"), strings.Count(text, "town_"); 2*own < all {
				t.Errorf("%d of %d operations are of the service that was named:\n%s", own, all, text)
			}
			wantNone(t, text, seals)
			topic.Keep = []string{seals}
			wantParts(t, catalog.For(apis, topic).Ranked, seals)

			topic.Without = []string{"town_ac", seals}
			text = catalog.For(apis, topic).Ranked
			wantParts(t, text, "DELETE ")
			wantNone(t, text, "town_ac", seals)

			topic.Show = []string{create, "GET /nothing"}
			wantParts(t, catalog.For(apis, topic).Ranked, "As asked for:\n"+create, "Beware", "No operation is named GET /nothing")
		})
	}
}

func TestDocumentGivesAServicesNotesOnce(t *testing.T) {
	text := catalog.Document(towns(t)["gateway"], []string{"GET /old_harbour/v1/barrels", "POST /old_harbour/v1/barrels"}, "")
	if strings.Count(text, "Weights are in stone.") != 1 || strings.Count(text, " /old_harbour/v1/barrels") != 2 {
		t.Error(text)
	}
}

func TestListingKeepsToItsBudget(t *testing.T) {
	layouts := towns(t)
	layouts["small"], layouts["medium"] = []plan.API{mill(t, "", depot("", "crates"), 0)}, []plan.API{mill(t, "", depot("", "crates"), 100)}
	for layout, apis := range layouts {
		for _, budget := range []int{600, 1500, 4000} {
			listing := catalog.For(apis, catalog.Topic{Subtask: "Create a crate", Bytes: budget})
			text := listing.Fixed + listing.Ranked
			if wantParts(t, text, "POST /"); len(text) > budget {
				t.Errorf("%s: %d bytes, for a budget of %d", layout, len(text), budget)
			}
		}
	}
}

func TestASmallAPIKeepsItsProseAndWarnings(t *testing.T) {
	text := catalog.For([]plan.API{mill(t, "", depot("", "crates"), 0)}, catalog.Topic{}).Fixed
	wantParts(t, text, "body: {rows: [[cell]], label (required)} → {number, label}", "Beware: the clerk is told at once.")
}

func TestLongProseKeepsTheParagraphThatSuits(t *testing.T) {
	prose := "Runs a command." + strings.Repeat(`\n\nOne command oils the gears of the wheel.`, 200) + `\n\nThe shuttle must be stopped first.`
	op := mill(t, "", "\n  /commands: {post: {description: \""+prose+"\"}}\n", 0).Spec.Operations()[0]
	wantParts(t, catalog.Documentation(op, "change the shuttle"), "Runs a command. The shuttle must be stopped first.")
	wantNone(t, catalog.Documentation(op, "oil the gears"), "shuttle")
}

func TestACatchAllParameterIsAlwaysExplained(t *testing.T) {
	const told = "Any field filters. Put min_ before a field for a lower bound."
	api := mill(t, "", looms, 0)
	spec, err := api.Spec.Override(openapi.Override{Operations: []string{"GET /looms"}, OtherQuery: told})
	if err != nil {
		t.Fatal(err)
	}
	apis := []plan.API{{Spec: spec}}
	wantParts(t, catalog.For(apis, catalog.Topic{}).Fixed, told)
	wantParts(t, catalog.Document(apis, []string{"GET /looms"}, ""), told)
}

func TestNamingOneServiceDoesNotHideAnother(t *testing.T) {
	for layout, apis := range towns(t) {
		text := catalog.For(apis, catalog.Topic{Subtask: "List the crates in Town AC, then create a barrel"}).Ranked
		wantParts(t, text, harbour(layout, "POST", "/v1/barrels # "))
	}
}
