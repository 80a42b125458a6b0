package recipe_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

func sample(t *testing.T) *recipe.Recipe {
	t.Helper()
	saved, err := recipe.Load("testdata/plan-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestSavedRunMatchesTheSample(t *testing.T) {
	run, err := newShop().agent().Run(t.Context(), "Who wrote the best-selling book?", nil)
	if err != nil {
		t.Fatal(err)
	}
	made, err := recipe.From(run)
	if err != nil {
		t.Fatal(err)
	}
	made.Name, made.Source.Spec = "plan-v1", "https://shop.example/openapi.yaml"
	path := filepath.Join(t.TempDir(), "plan-v1.json")
	if err := made.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := recipe.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sample(t), loaded); diff != "" {
		t.Error(diff)
	}
}

func TestLoadSaysWhatIsWrong(t *testing.T) {
	for content, want := range map[string]string{
		``:                               "is not a recipe",
		`[]`:                             "is not a recipe",
		`{"version": 1}`:                 "needs a version and steps",
		`{"version": 9, "steps": "new"}`: "upgrade restgpt",
		`{"version": 1, "steps": [{"subtask": "a trace"}]}`: "step 1 has no call",
	} {
		path := filepath.Join(t.TempDir(), "plan-v1.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := recipe.Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

func TestRunStopsWhereItNoLongerFits(t *testing.T) {
	for _, test := range []struct {
		path, reply, want string
		requests          int
	}{
		{"/bestsellers", `{"books": []}`, "call 1 (GET /bestsellers): there is no longer a value for $top", 1},
		{"/bestsellers", `{"titles": [{"id": 101}]}`, "the reply has no field books", 1},
		{"/bestsellers", `{"books": [{"id": "101", "title": "Tides"}]}`, "$top.id was of type number, and is now of type string", 1},
		{"/bestsellers", `{"books": [{"isbn": 101, "title": "Tides"}]}`, "call 2 (GET /books/{id})", 1},
		{"/bestsellers", `{"books": [{"id": 999, "title": "Lost"}]}`, "404", 2},
		{"/books/101", `{"author": null}`, "call 2 (GET /books/{id}): there is no longer a value for $author", 2},
	} {
		shop := newShop()
		shop.replies[test.path] = test.reply
		run, err := sample(t).Run(t.Context(), shop.agent(), nil)
		if !errors.Is(err, recipe.ErrMisfit) || run.Status != trace.Failed || !strings.Contains(run.Answer, test.want) {
			t.Errorf("%s: %s, %v; want a misfit with %q", test.reply, run.Status, err, test.want)
		}
		if len(shop.requests) != test.requests {
			t.Errorf("%s: sent %q, want %d requests", test.reply, shop.requests, test.requests)
		}
	}
}

func TestRunNotesAFieldThatWentNull(t *testing.T) {
	shop := newShop()
	shop.replies["/bestsellers"] = `{"books": [{"id": 102, "title": null}]}`
	run, err := sample(t).Run(t.Context(), shop.agent(), nil)
	want := []string{"In call 1 (GET /bestsellers), there is no longer a value for $top.title."}
	if err != nil || run.Answer != `"Tom Okafor"` || !slices.Equal(run.Notices, want) {
		t.Errorf("got %s, %q, %v", run.Answer, run.Notices, err)
	}
}

func TestRunStopsWhenAListOutgrowsItsPage(t *testing.T) {
	shop := newShop()
	agent := shop.agent()
	run, err := agent.Execute(t.Context(), []plan.Call{{Operation: "GET /bestsellers", Program: ".books | length"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	counting, err := recipe.From(run)
	if err != nil {
		t.Fatal(err)
	}
	shop.replies["/bestsellers"] = `{"books": [{"id": 101}, {"id": 102}], "next": "http://shop.example/bestsellers?page=2"}`
	if _, err := counting.Run(t.Context(), agent, nil); !errors.Is(err, recipe.ErrMisfit) || !strings.Contains(err.Error(), "outgrown") {
		t.Errorf("got %v", err)
	}
}

func TestRunNeverWrites(t *testing.T) {
	shop, edited := newShop(), sample(t)
	edited.Steps[1].Call.Operation = "DELETE /books/{id}"
	_, err := edited.Run(t.Context(), shop.agent(), nil) // this agent approves everything
	if !errors.Is(err, recipe.ErrWrites) || !slices.Equal(shop.requests, []string{"GET /bestsellers"}) {
		t.Errorf("got %v after %q", err, shop.requests)
	}
}

func TestFromRefuses(t *testing.T) {
	fact := &plan.Fact{Name: "book"}
	for want, test := range map[string]struct {
		status trace.Status
		result plan.Result
	}{
		"only reads":      {trace.Answered, plan.Result{Write: true, Fact: fact}},
		"has a write":     {trace.Refused, plan.Result{Write: true, Refused: true}},
		"an answered run": {trace.Unable, plan.Result{Fact: fact}},
		"earlier turn":    {trace.Answered, plan.Result{Call: plan.Call{Args: "{id: $before.id}"}, Fact: fact}},
		"no call":         {trace.Answered, plan.Result{Error: "404"}},
	} {
		_, err := recipe.From(&trace.Run{Status: test.status, Steps: []plan.Step{{Results: []plan.Result{test.result}}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	const books = `[{"id": 101, "title": "Tides"}, {"id": 102, "title": "Embers"}, {"id": 103, "title": "Salt"}]`
	for _, test := range []struct {
		name, request, fact string
		call                plan.Call
		want                string // the one expression of the call, afterwards
		fixed               string
	}{
		{name: "field", fact: `{"id": 9007199254740993}`, call: plan.Call{Args: `{id: 9007199254740993}`}, want: `{ id: $f.id }`},
		{name: "scalar", fact: `"Ines Varga"`, call: plan.Call{Args: `{q: "Ines Varga"}`}, want: `{ q: $f }`},
		{name: "odd key", fact: `{"book-id": 101}`, call: plan.Call{Args: `{id: 101}`}, want: `{ id: $f["book-id"] }`},
		{name: "type", fact: `{"id": "101"}`, call: plan.Call{Args: `{id: 101}`}, want: `{ id: ($f.id | tonumber) }`},
		{name: "first", fact: books, call: plan.Call{Args: `{id: 101}`}, want: `{ id: $f[0].id }`},
		{name: "by name", request: "who wrote embers?", fact: books, call: plan.Call{Args: `{id: 102}`}, want: `{ id: [$f[] | select(.title == "Embers")][0].id }`},
		{name: "judged", fact: books, call: plan.Call{Args: `{id: 102}`}, fixed: "chose it from among $f[].id"},
		{name: "second namesake", request: "salt", fact: `[{"id": 101, "title": "Salt"}, {"id": 102, "title": "Salt"}]`, call: plan.Call{Args: `{id: 102}`}, fixed: "chose it"},
		{name: "list", fact: books, call: plan.Call{Each: `[101, 102, 103]`}, want: `[$f[].id]`},
		{name: "top two", request: "the top two", fact: books, call: plan.Call{Each: `[101, 102]`}, want: `[$f[].id][:2]`},
		{name: "commas", fact: `["a1", "b2"]`, call: plan.Call{Args: `{ids: "a1,b2"}`}, want: `{ ids: ([$f[]] | join(",")) }`},
		{name: "in a program", fact: `{"id": 101}`, call: plan.Call{Program: `.books[0] | select(.id == 101)`}, want: `.books[0] | select(.id == $f.id)`},
		{name: "small id", fact: `{"number": 3}`, call: plan.Call{Args: `{index: 3, limit: 3}`}, want: `{ index: $f.number, limit: 3 }`},
		{name: "small id twice", fact: `{"id": 3, "number": 3}`, call: plan.Call{Args: `{index: 3}`}, fixed: "could have come from"},
		{name: "vocabulary", fact: `{"job": "Director"}`, call: plan.Call{Program: `select(.job == "Director")`}},
		{name: "from the user", request: "book 101", fact: books, call: plan.Call{Args: `{id: 101, sort: "new", order: "DESC"}`}},
		{name: "date", fact: `{}`, call: plan.Call{Args: `{since: "2026-12-18T00:00:00Z"}`}, fixed: "a date"},
		{name: "year", fact: `{}`, call: plan.Call{Program: `select(.year == 2026)`}, fixed: "a date"},
		{name: "built", fact: `{"id": "x9k2"}`, call: plan.Call{Args: `{uri: "shop:book:x9k2"}`}, fixed: "built from $f.id"},
		{name: "known to the model", fact: `{}`, call: plan.Call{Args: `{q: "Lady Gaga"}`}, fixed: "neither the request nor a fact"},
		{name: "filled path", fact: books, call: plan.Call{Operation: "GET /books/101"}, fixed: "written into the path"},
	} {
		t.Run(test.name, func(t *testing.T) {
			first := &plan.Fact{Name: "f"}
			decoder := json.NewDecoder(strings.NewReader(test.fact))
			decoder.UseNumber()
			if err := decoder.Decode(&first.Value); err != nil {
				t.Fatal(err)
			}
			made, err := recipe.From(&trace.Run{Request: test.request, Status: trace.Answered, Steps: []plan.Step{
				{Results: []plan.Result{{Fact: first}, {Call: test.call, Fact: &plan.Fact{Name: "g"}}}},
			}})
			if err != nil {
				t.Fatal(err)
			}
			step, want := made.Steps[1], test.want
			if want == "" {
				want = test.call.Each + test.call.Args + test.call.Program
			}
			if got := step.Call.Each + step.Call.Args + step.Call.Program; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			fixed := ""
			if i := slices.IndexFunc(step.Literals, func(l recipe.Literal) bool { return l.Fixed != "" }); i >= 0 {
				fixed = step.Literals[i].Fixed
			}
			if !strings.Contains(fixed, test.fixed) || test.fixed == "" && fixed != "" {
				t.Errorf("fixed because %q, want %q", fixed, test.fixed)
			}
		})
	}
}
