package bench

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// ScoreOptions configure [Score].
type ScoreOptions struct {
	// Specs are the APIs' documents, which settle which operation a filled-in path means.
	Specs []*openapi.Spec
}

// Score reports on paths that were made elsewhere. predictions is a file in RestBench's form and
// in the tasks' order, whose solutions may be empty. opts may be nil.
func Score(tasks []Task, predictions []byte, opts *ScoreOptions) (*Report, error) {
	if err := checkTasks(tasks); err != nil {
		return nil, err
	}
	predicted, err := judge.Parse(predictions)
	if err != nil {
		return nil, err
	}
	if len(predicted) != len(tasks) {
		return nil, fmt.Errorf(`it has %s for %s: give one for each, with "solution": [] where there is none`, clip.Count(len(predicted), "path"), clip.Count(len(tasks), "task"))
	}
	var gold, called []string
	places := map[string]int{}
	for i, task := range tasks {
		gold, called, places[wording(task.Request)] = append(gold, task.Gold...), append(called, predicted[i].Solution...), i
	}
	name := oppath.Namer(cmp.Or(opts, new(ScoreOptions)).Specs, gold, called)
	results, reworded := make([]Result, len(tasks)), 0
	for i, task := range tasks {
		if task.Gold == nil {
			return nil, fmt.Errorf("task %s has no solution to compare its path with: give the tasks in RestBench's form", task.ID)
		}
		if request := wording(predicted[i].Request); request != "" && request != wording(task.Request) {
			if other, known := places[request]; known {
				return nil, fmt.Errorf("task %d: its query is that of task %d: keep the paths in the tasks' order", i, other)
			}
			reworded++
		}
		results[i] = scorePath(task, predicted[i].Solution, name)
	}
	report := newReport(results, nil)
	if reworded > 0 {
		report.Notices = []string{fmt.Sprintf("The query differs from the task's in %s. They were paired by their order.", clip.Count(reworded, "path"))}
	}
	return report, nil
}

func scorePath(task Task, path []string, name func(string) string) Result {
	r := Result{Task: task, Trial: 1, Verdict: Unchecked}
	r.Gold = nil
	for _, operation := range task.Gold {
		r.Gold = append(r.Gold, name(operation))
	}
	var calls []plan.Exchange
	for _, operation := range path {
		calls = append(calls, plan.Exchange{Operation: name(operation), Status: http.StatusOK})
	}
	r.matchPath(calls)
	return r
}

func wording(request string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(request)), " "))
}
