package bench_test

import (
	"context"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/plan"
)

func TestTasksOfResultsAndFiles(t *testing.T) {
	const list, rename = `reference: {operation: GET /pets, name: pets}, `, `reference: {operation: 'PUT /pets/{id}', each: $names, args: '{id: ($item.id|tonumber), body: {name: {"$file_text": "a.txt"}}}'}, `
	pets := plan.Call{Operation: "GET /pets", Name: "pets"}
	for task, solutions := range map[string]map[plan.Call]bool{
		list + `rows: '$pets|map([.name, .age])'`: {
			{Program: "$pets|reverse|map({pet: .name, age})"}: true,
			{Program: "$pets|map({age, name})"}:               false,
			{Program: "$pets[1:]|map({name, age})"}:           false,
		},
		list + `rows: '$pets|map(.name)', ordered: true`: {{Program: "$pets|map({name})"}: true, {Program: "$pets|map(.name)|sort"}: false},
		list + `result: '{mean: 6.6666667}', schema: {type: object}`: {
			{Program: "{mean: ($pets|map(.age)|add/3)}"}: true, {Program: "{avg: ($pets|map(.age)|add/3)}"}: false, {Program: `{mean: ($pets|map(.age)|add/3|tostring)}`}: false,
		},
		`reference: {operation: GET /pets/1, save: '"rex.json"'}, assert: '$saved|has("rex.json")'`: {
			{Operation: "GET /pets/1", Save: `"rex.json"`}: true,
			{Operation: "GET /pets/2", Save: `"rex.json"`}: false,
			{Operation: "GET /pets/1", Save: `"tom.json"`}: false,
		},
		rename + `given: {names.csv: "id,why\n2,new"}, files: {a.txt: Max}`: {
			{Operation: "PUT /pets/{id}", Args: `{id: ($names[0].id|tonumber), body: {name: {"$file_text": "a.txt"}}}`}: true,
			{Operation: "PUT /pets/2", Args: `{body: {name: "a.txt"}}`}:                                                 false,
		},
	} {
		suite := shopSuite(t)
		suite.Tasks = must(bench.ParseTasks([]byte("version: 1\nreset: {operation: POST /reset}\nsnapshot: {operation: GET /pets, name: pets}\ntasks: [{request: do it to pet 1 or 2, " + task + "}]")))
		if err := bench.Verify(t.Context(), suite, nil); err != nil {
			t.Errorf("%s: %v", task, err)
		}
		for last, right := range solutions {
			last.Name = "last"
			solver := bench.Agent("calls", restgpt.Config{Stages: plan.Stages{
				Planner: func(_ context.Context, state *plan.State) (plan.Decision, error) {
					if len(state.Steps) == 0 {
						return plan.Decision{Action: plan.Next}, nil
					}
					return plan.Decision{Action: plan.Answer, Text: "Done.", Result: "$last"}, nil
				},
				Selector: func(context.Context, *plan.State) (plan.Selection, error) {
					return plan.Selection{Calls: []plan.Call{pets, last}}, nil
				},
			}})
			report := must(bench.Run(t.Context(), suite, solver, nil))
			if got := report.Results[0]; (got.Why == "") != right || got.Answer != "Done." {
				t.Errorf("%s, solved by %+v: %+v", task, last, got)
			}
		}
	}
}
