package restgpt_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// naming returns stages that make the calls, and then answer with each result in turn, and with the last again.
func naming(calls []plan.Call, results ...string) plan.Stages {
	return plan.Stages{
		Planner: func(_ context.Context, state *plan.State) (plan.Decision, error) {
			if len(state.Steps) == 0 {
				return plan.Decision{Action: plan.Next, Text: "Look"}, nil
			}
			return plan.Decision{Action: plan.Answer, Text: "Here.", Result: results[min(len(state.Steps), len(results))-1]}, nil
		},
		Selector: func(context.Context, *plan.State) (plan.Selection, error) { return plan.Selection{Calls: calls}, nil },
	}
}

var dogs = plan.Call{Operation: "GET /pets", Args: `{kind:"dog"}`, Program: "[.results[]|{name,id,age}]", Name: "dogs"}

func agentNaming(t *testing.T, calls []plan.Call, results ...string) *restgpt.Agent {
	config := newShelter().config(nil)
	config.Stages = naming(calls, results...)
	return newAgent(t, config)
}

func TestTheResultKeepsTheOrderOfItsColumns(t *testing.T) {
	for program, want := range map[string]string{
		"":                              "name,id,age\nRex Junior,7,1\nRex,9007199254740993123,9\n",
		"$dogs|sort_by(-.age)|.[:1]":    "name,id,age\nRex,9007199254740993123,9\n",
		"$dogs|map({id,called:.name})":  "id,called\n7,Rex Junior\n9007199254740993123,Rex\n",
		"$dogs[0]+{big:false}":          "name,id,age,big\nRex Junior,7,1,false\n",
		"$dogs[0]|del(.id)|.b=[1]|.a=2": "name,age,b,a\nRex Junior,1,[1],2\n",
		"[$dogs[:1],[]]|add":            "name,id,age\nRex Junior,7,1\n",
		"{n:2,rows:($dogs|map({z:.age,n:1}))}|.rows": "z,n\n1,1\n9,1\n",
		"$dogs|map(select(.age>50)|{name,age})":      "name,age\n",
		"$dogs|map(.name)":                           "value\nRex Junior\nRex\n",
		"$dogs|length":                               "value\n2\n",
		"[$dogs[0].name,null]":                       "value\nRex Junior\n\"\"\n",
		`$dogs[0]|{"=a":"=1+1",b:" @x",c:-3,d:"-2.5",e:"-2+3",f:"a=b"}`: "'=a,b,c,d,e,f\n'=1+1,' @x,-3,-2.5,'-2+3,a=b\n",
	} {
		run, err := agentNaming(t, []plan.Call{dogs}, program).Run(t.Context(), "List the dogs", nil)
		var got strings.Builder
		if err = errors.Join(err, run.WriteCSV(&got)); err != nil || got.String() != want || run.ResultProgram != program {
			t.Errorf("%s: got %q (%s), %v; want %q", program, got.String(), run, err, want)
		}
	}
}

func TestABadResultGoesBackToThePlanner(t *testing.T) {
	const good, schema = "$dogs|map({name,age})", `{"type":"array","items":{"required":["age"],"properties":{"age":{"type":"integer"}}}}`
	for program, told := range map[string]string{
		"$dogs|map({name,age:.years})":   "no field years",
		"$dogs|map(select(.kind==1))":    "no field kind",
		"$cats":                          "$cats",
		"$dogs.name":                     "failed",
		`[{name:"Rex",age:9}]`:           "uses no fact",
		"$dogs|map({age:.age|tostring})": `want "integer"`,
	} {
		opts := &restgpt.RunOptions{ResultSchema: schema}
		run, _ := agentNaming(t, []plan.Call{dogs}, program, good).Run(t.Context(), "List the dogs", opts)
		if want := `[{"name":"Rex Junior","age":1},{"name":"Rex","age":9}]`; string(run.Result) != want || len(run.Steps) != 2 || !strings.Contains(run.Steps[1].Problem, told) {
			t.Errorf("%s: got %s after %+v", program, run.Result, run.Steps[1:])
		}
		run, _ = agentNaming(t, []plan.Call{dogs}, program).Run(t.Context(), "List the dogs", opts)
		if run.Status != trace.Failed || run.Result != nil || len(run.Steps) != 3 || !strings.Contains(run.Answer, told) {
			t.Errorf("%s, never mended: got %s with %s in %d steps", program, run, run.Result, len(run.Steps))
		}
	}
}

func TestOneOfSeveralFactsIsNoResult(t *testing.T) {
	agent := agentNaming(t, []plan.Call{dogs, {Operation: "GET /pets", Program: ".total_results", Name: "n"}}, "")
	if run, _ := agent.Run(t.Context(), "Dogs, and how many pets", nil); run.Status != trace.Answered || run.Result != nil {
		t.Errorf("got %s with %s", run, run.Result)
	}
	if run, _ := agent.Run(t.Context(), "Dogs, and how many pets", &restgpt.RunOptions{ResultSchema: "{}"}); run.Status != trace.Failed {
		t.Errorf("where a result is wanted: got %s", run)
	}
}

func TestAskFillsAType(t *testing.T) {
	type dog struct {
		ID   int64  `json:"id"`
		Name string `json:"name"`
	}
	got, _, err := restgpt.Ask[[]dog](t.Context(), agentNaming(t, []plan.Call{dogs}, "$dogs", "$dogs|map({id,name})"), "Dogs", nil)
	if want := []dog{{7, "Rex Junior"}, {rexID, "Rex"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, misfit := range []string{"$dogs|map({id})", "$dogs[5]", "$dogs|map({id,name:null})"} {
		if got, _, err = restgpt.Ask[[]dog](t.Context(), agentNaming(t, []plan.Call{dogs}, misfit), "Dogs", nil); got != nil || !errors.Is(err, restgpt.ErrNotAnswered) {
			t.Errorf("%s: got %v, %v", misfit, got, err)
		}
	}
	// The list is read again whole, but the result is of the first reading.
	page := plan.Call{Operation: "GET /pets", Program: "[.results[].id]", Name: "page"}
	all := page
	all.AllPages, all.Name = true, "all"
	for program, want := range map[string]error{"$page|length": restgpt.ErrPartial, "$all|length": nil} {
		if n, run, err := restgpt.Ask[int](t.Context(), agentNaming(t, []plan.Call{page, all}, program), "Count", nil); n == 0 || !errors.Is(err, want) || run.Partial != (want != nil) {
			t.Errorf("%s: got %d, %v", program, n, err)
		}
	}
}

func TestExecuteTakesGivenFactsAndAResult(t *testing.T) {
	agent := agentNaming(t, nil, "")
	opts := &restgpt.RunOptions{Given: []plan.Fact{{Name: "ages", Value: []int{9}}}, Result: "$dogs|map(select(.age|IN($ages[])).name)"}
	if run, err := agent.Execute(t.Context(), []plan.Call{dogs}, opts); err != nil || string(run.Result) != `["Rex"]` {
		t.Errorf("got %s, %v", run, err)
	}
	for _, bad := range []*restgpt.RunOptions{{Given: []plan.Fact{{Name: "my ages"}}}, {ResultSchema: "{"}} {
		if run, err := agent.Execute(t.Context(), []plan.Call{dogs}, bad); err == nil || len(run.Calls) > 0 {
			t.Errorf("%+v: got %s", bad, run)
		}
	}
}

// BenchmarkResult measures a whole run that reads a list at 100 records a page, and writes its result as CSV.
func BenchmarkResult(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		pages := make([][]byte, count/100)
		for page := range pages {
			var records []string
			for id := page * 100; id < page*100+100; id++ {
				records = append(records, fmt.Sprintf(`{"id":%d,"name":"Pet %[1]d","kind":"cat","age":%d,"note":"Purrs a lot."}`, id, id%17))
			}
			pages[page] = fmt.Appendf(nil, `{"page":%d,"total_pages":%d,"total_results":%d,"results":[%s]}`, page+1, len(pages), count, strings.Join(records, ","))
		}
		config := newShelter().config(llm.Func(func(_ context.Context, request *llm.Request) (*llm.Response, error) {
			reply := plans("next", "List the pets").reply
			if request.Stage == "selector" {
				reply = selects(call{"op": "GET /pets", "all": true, "jq": "[.results[]|{id,name,age}]", "as": "listed"}).reply
			} else if strings.Contains(promptOf(request), "$listed") {
				reply = `{"action":"answer","text":"Here.","result":"$listed|sort_by(.age)|map({name,id,age})"}`
			}
			return &llm.Response{Text: reply}, nil
		}))
		config.APIs[0].HTTPClient = inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.URL.Query().Get("page"))
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(pages[max(page, 1)-1])
		}))
		agent := newAgent(b, config)
		b.Run(fmt.Sprint(count, " rows"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run, err := agent.Run(b.Context(), "List the pets by age", nil)
				var out strings.Builder
				if err := errors.Join(err, run.WriteCSV(&out)); err != nil || strings.Count(out.String(), "\n") != count+1 || run.ResultProgram == "" {
					b.Fatal(run, err)
				}
				b.ReportMetric(float64(run.Usage.PromptBytes), "prompt-B")
			}
		})
	}
}
