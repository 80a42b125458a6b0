package restgpt_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/trace"
)

// withPaths gives the shelter another document, and approves every write.
func withPaths(t *testing.T, config restgpt.Config, paths string) restgpt.Config {
	t.Helper()
	spec, err := openapi.Parse([]byte(`{openapi: 3.0.0, servers: [{url: "http://shelter.test"}], paths: {`+paths+`}}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	config.APIs[0].Spec, config.Approver = spec, restgpt.ApproveAll
	return config
}

func TestSecondSearchUsesItsOwnWords(t *testing.T) {
	paths := []string{"/zebras/stripes: {get: {summary: Count zebra stripes}}"}
	for i := range 400 {
		paths = append(paths, fmt.Sprintf("/stables/number%d/horses: {get: {summary: List the horses of a stable}}", i))
	}
	mustEnd(t, trace.Unable, withPaths(t, newShelter().config(script(t,
		plans("next", "List the horses"),
		line{stage: "selector", reply: `{"calls":[],"search":"zebra"}`},
		line{"selector", `{"calls":[],"problem":"none fits"}`, []string{"Count zebra stripes"}},
		plans("unsupported", "It cannot be done."),
	)), strings.Join(paths, ", ")), "List the horses")
}

func TestProgramThatFindsNothingIsQuestioned(t *testing.T) {
	tests := map[string]struct{ program, mended, want string }{
		"no match, mended":         {`[.results[]|select(.kind=="hound").age]`, `[.results[]|select(.kind=="dog").age]`, "[1 9]"},
		"no match, believed":       {`[.results[]|select(.kind=="hound").age]`, "", "[]"},
		"no such field, mended":    {".results[0].years", ".results[0].age", "1"},
		"no such field is no fact": {".results[0].years", "", "no fact"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			run := mustEnd(t, trace.Unable, newShelter().config(script(t,
				plans("next", "Look"), selects(call{"op": "GET /pets", "args": `{q:"rex"}`, "jq": test.program}), parses(test.mended), plans("not_found", "No."),
			)), "How old are they?")
			got := "no fact"
			if fact := run.Steps[0].Results[0].Fact; fact != nil {
				got = fmt.Sprint(fact.Value)
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestIgnoredBooleanIsNoticed(t *testing.T) {
	for _, stored := range []bool{false, true} {
		s := newShelter()
		s.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			_, _ = io.WriteString(w, fmt.Sprintf(`{"open":%v}`, stored))
			return true
		}
		run := mustEnd(t, trace.Answered, withPaths(t, s.config(script(t,
			plans("next", "Open it"), selects(call{"op": "PUT /gate", "args": "{body:{open:true}}"}), plans("answer", "Done."),
		)), "/gate: {put: {requestBody: {content: {application/json: {}}}}}"), "Open the gate")
		if noticed := strings.Contains(run.String(), "open is false"); noticed == stored {
			t.Errorf("the server stored %v, and the run says:\n%s", stored, run)
		}
	}
}

func TestWriteIsNotWidenedPastAChosenPageSize(t *testing.T) {
	const paths = `/pets: {get: {parameters: [{name: page, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]}},
		"/pets/{pet_id}": {delete: {parameters: [{name: pet_id, in: path, required: true, schema: {type: integer}}]}}`
	tests := []struct {
		args, request string
		status        trace.Status
		writes        int
	}{
		{"", "Hand over the pets", trace.Answered, 25},
		{"{limit:10}", "Hand over some pets", trace.Failed, 0},
		{"{limit:10}", "Hand over 10 pets", trace.Answered, 10},
	}
	for _, test := range tests {
		s := newShelter()
		mustEnd(t, test.status, withPaths(t, s.config(script(t,
			plans("next", "Hand them over"),
			selects(
				call{"op": "GET /pets", "args": test.args, "jq": ".results|map(.id)", "as": "ids"},
				call{"op": "DELETE /pets/{pet_id}", "each": "$ids", "args": "{pet_id:$item}"},
			),
			plans("answer", "Done."),
		)), paths), test.request)
		if got := len(s.writes()); got != test.writes {
			t.Errorf("%s: %d writes, want %d", test.request, got, test.writes)
		}
	}
}
