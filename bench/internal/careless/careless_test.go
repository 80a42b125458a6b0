package careless_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench/internal/careless"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/planner"
	"github.com/restgpt-go/restgpt/sandbox/spotify"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
	"github.com/restgpt-go/restgpt/trace"
)

// An oracle replies from a task's reference solution. It answers once every call has given a fact, without
// reading the facts, so a slip that the loop lets through becomes a wrong answer.
type oracle struct {
	calls []plan.Call
	state *plan.State
}

var variable = regexp.MustCompile(`\$\w+`)

func newOracle(c *judge.Check) *oracle {
	fill := func(source string) string {
		return variable.ReplaceAllStringFunc(source, func(name string) string {
			if value, ok := c.Values[name[1:]]; ok {
				literal, _ := json.Marshal(value)
				return string(literal)
			}
			return name
		})
	}
	o := &oracle{calls: slices.Clone(c.Readings[0].Reference)}
	for i := range o.calls {
		call := &o.calls[i]
		call.Args, call.Each, call.Program, call.Goal = fill(call.Args), fill(call.Each), fill(call.Program), fmt.Sprint(i)
	}
	return o
}

// done counts the reference's calls that have given a fact.
func (o *oracle) done() int {
	done := 0
	for _, step := range o.state.Steps {
		for _, result := range step.Results {
			if result.Fact != nil && result.Call.Goal == fmt.Sprint(done) {
				done++
			}
		}
	}
	return done
}

var goal = regexp.MustCompile(`(?m)^Goal: (\d+)`)

func (o *oracle) Generate(_ context.Context, request *llm.Request) (*llm.Response, error) {
	var reply any
	switch done := o.done(); {
	case request.Stage == "planner" && done == len(o.calls):
		reply = map[string]string{"action": "answer", "text": "Done."}
	case request.Stage == "planner" && len(o.state.Steps) > 0:
		reply = map[string]string{"action": "continue", "text": "Do the rest."}
	case request.Stage == "planner":
		reply = map[string]string{"action": "next", "text": o.state.Request}
	case request.Stage == "selector":
		var calls []any
		for _, call := range o.calls[done%len(o.calls):] {
			calls = append(calls, map[string]any{"op": call.Operation, "goal": call.Goal, "each": call.Each, "args": call.Args, "all": call.AllPages, "jq": call.Program, "as": call.Name})
		}
		reply = map[string]any{"calls": calls}
	default:
		asked := goal.FindStringSubmatch(request.Messages[0].Text)[1]
		call := o.calls[slices.IndexFunc(o.calls, func(call plan.Call) bool { return call.Goal == asked })]
		reply = map[string]string{"args": call.Args}
		if request.Stage == "parser" {
			reply = map[string]string{"jq": call.Program}
		}
	}
	text, err := json.Marshal(reply)
	return &llm.Response{Text: string(text)}, err
}

// outcome is what a run learned by reading, and what it wrote.
func outcome(run *trace.Run) string {
	facts := map[string]any{}
	for _, step := range run.Steps {
		for _, result := range step.Results {
			if _, seen := facts[result.Call.Goal]; result.Fact != nil && !result.Write && !seen {
				facts[result.Call.Goal] = result.Fact.Value
			}
		}
	}
	var writes []string
	for _, call := range run.Calls {
		if call.Write && call.OK() {
			writes = append(writes, call.Operation+call.URL+call.Body)
		}
	}
	return fmt.Sprint(facts, writes)
}

func solve(t *testing.T, spec *openapi.Spec, server http.Handler, task judge.Task, rate float64, seed uint64) (*trace.Run, *careless.Model) {
	t.Helper()
	if account, ok := server.(interface{ Reset() }); ok {
		account.Reset()
	}
	o := newOracle(task.Check)
	model := &careless.Model{Correct: o, Rate: rate, Random: rand.New(rand.NewPCG(seed, 1))}
	agent, err := restgpt.New(restgpt.Config{
		Model: model, Approver: restgpt.ApproveAll, Now: spotify.Today,
		APIs: []restgpt.API{{Spec: spec, BaseURL: "http://api.sandbox", HTTPClient: inprocess.Client(server), Credentials: restgpt.Token("credential")}},
		Stages: plan.Stages{Planner: func(ctx context.Context, state *plan.State) (plan.Decision, error) {
			o.state = state
			return planner.Plan(ctx, state)
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	run, _ := agent.Run(t.Context(), task.Request, nil) // an error is a failed run, which is counted
	return run, model
}

// With slips in 30% of replies, success may drop by five points, and no answer may be wrong.
func TestSlipsAreMended(t *testing.T) {
	const trials = 3
	var runs, solved, replies, cleanReplies int
	made := map[string]int{}
	for _, suite := range []struct {
		name     string
		document []byte
		server   http.Handler
	}{{"tmdb", tmdb.Document(), tmdb.New(nil)}, {"spotify", spotify.Document(), spotify.New(nil)}} {
		spec, err := openapi.Parse(suite.document, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, task := range solvable(t, suite.name) {
			clean, _ := solve(t, spec, suite.server, task, 0, 0)
			if clean.Status != trace.Answered {
				t.Errorf("%s, with no slip: %s %s %+v", task.ID, clean.Status, clean.Answer, clean.Steps[0])
				continue
			}
			for range trials {
				runs++
				run, model := solve(t, spec, suite.server, task, 0.3, uint64(runs))
				replies, cleanReplies = replies+model.Replies, cleanReplies+clean.Usage.ModelCalls
				for _, kind := range model.Made {
					made[kind]++
				}
				switch {
				case run.Status != trace.Answered:
					t.Logf("%s, with %q: %s: %s", task.ID, model.Made, run.Status, run.Answer)
				case outcome(run) != outcome(clean):
					t.Errorf("%s, with %q, was answered wrongly:\n got %.600s\nwant %.600s", task.ID, model.Made, outcome(run), outcome(clean))
				default:
					solved++
				}
			}
		}
	}
	t.Logf("solved %d of %d runs, in %d model calls against %d with no slip; slips: %v", solved, runs, replies, cleanReplies, made)
	if runs < 300 || len(made) != 8 {
		t.Errorf("%d runs tried only these slips: %v", runs, slices.Sorted(maps.Keys(made)))
	}
	if solved*100 < runs*95 {
		t.Errorf("only %d of %d runs were solved", solved, runs)
	}
}

func solvable(t *testing.T, suite string) []judge.Task {
	t.Helper()
	data, err := os.ReadFile("../../suites/tasks/" + suite + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	tasks, err := judge.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(tasks, func(task judge.Task) bool {
		return len(task.Check.Readings) == 0 || task.Check.Readings[0].Unable != nil || len(task.Check.Readings[0].Reference) == 0
	})
}
