package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

// templates returns the tasks of each template that has several.
func (s *study) templates() (groups [][]bench.Task) {
	for _, task := range s.suite.Tasks {
		if last := len(groups) - 1; last >= 0 && task.Template != "" && groups[last][0].Template == task.Template {
			groups[last] = append(groups[last], task)
		} else {
			groups = append(groups, []bench.Task{task})
		}
	}
	return slices.DeleteFunc(groups, func(group []bench.Task) bool { return len(group) < 2 })
}

func (s *study) path(task bench.Task) string { return filepath.Join(s.folder, task.Template+".yaml") }

// save keeps no recipe of a run that failed its check, as nobody would.
func (s *study) save(ctx context.Context) error {
	var firsts []bench.Task
	for _, group := range s.templates() {
		firsts = append(firsts, group[0])
	}
	made, refusals := make([]*recipe.Recipe, len(firsts)), make([]error, len(firsts))
	results, err := s.solve(ctx, firsts, func(ctx context.Context, agent *restgpt.Agent, i int) *trace.Run {
		ctx, replies := recipe.Listen(ctx)
		run, _ := agent.Run(ctx, firsts[i].Request, nil)
		made[i], refusals[i] = recipe.Make(ctx, agent, run, replies)
		return run
	})
	if err = errors.Join(err, os.MkdirAll(s.folder, 0o700)); err != nil {
		return err
	}
	counts := tally{}
	for i, result := range results {
		_ = os.Remove(s.path(result.Task)) // one from an earlier study, if any
		switch {
		case result.Verdict != bench.Passed:
			counts.add("the run failed", result.Template, result.Why)
		case refusals[i] != nil:
			counts.add("refused", result.Template, refusals[i].Error())
		default:
			counts.add("saved", result.Template, made[i].Request)
			err = errors.Join(err, made[i].Save(s.path(result.Task)))
		}
	}
	fmt.Printf("== %s: %d templates: %v\n", s.suite.Name, len(firsts), counts)
	return err
}

// A trial is a recipe with the inputs for another of its template's tasks.
type trial struct {
	*recipe.Recipe
	texts map[string]string
	// unmet names the task's values that differ from the first's, and that no input carries. The task may then be another request.
	unmet []string
}

// values returns what each task fills its template with, which a suite keeps from its solvers.
func (s *study) values() (map[string]map[string]any, error) {
	text, err := os.ReadFile(filepath.Join("bench", "suites", "tasks", s.suite.Name+".yaml"))
	if err != nil {
		return nil, fmt.Errorf("%w: run this from the project's root", err)
	}
	tasks, err := judge.Parse(text)
	values := map[string]map[string]any{}
	for _, task := range tasks {
		if task.Check != nil {
			values[task.ID] = task.Check.Values
		}
	}
	return values, err
}

func (s *study) score(ctx context.Context) error {
	var tasks []bench.Task
	var trials []trial
	values, err := s.values()
	if err != nil {
		return err
	}
	for _, group := range s.templates() {
		saved, err := recipe.Load(s.path(group[0]))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		for _, task := range group[1:] {
			tasks, trials = append(tasks, task), append(trials, trialOf(saved, group[0].Request, values[group[0].ID], values[task.ID]))
		}
	}
	results, err := s.solve(ctx, tasks, func(ctx context.Context, agent *restgpt.Agent, i int) *trace.Run {
		inputs, _ := trials[i].Inputs.Parse(trials[i].texts) // the run reports a wrong one
		run, _ := trials[i].RunWith(ctx, agent, inputs, nil)
		return run
	})
	counts := tally{}
	for i, result := range results {
		outcome, detail := "stopped", result.Answer
		if result.Verdict == bench.Passed {
			outcome = "passed"
		} else if result.Status == trace.Answered {
			outcome, detail = "WRONG", result.Why
		}
		if trials[i].unmet != nil && outcome != "passed" {
			outcome, detail = outcome+", other values", fmt.Sprint(trials[i].unmet, " ", result.Request)
		}
		counts.add(outcome, result.ID, fmt.Sprint(trials[i].texts, " ", detail))
	}
	fmt.Printf("== %s: %d other values: %v\n", s.suite.Name, len(tasks), counts)
	return err
}

var placeholder = regexp.MustCompile(`\\\{(\w+)\\\}`)

// trialOf reads the inputs off the first task's request, and puts the other task's values in place of the first's.
func trialOf(saved *recipe.Recipe, request string, first, other map[string]any) trial {
	t := trial{Recipe: saved, texts: map[string]string{}}
	pattern := regexp.MustCompile("(?i)^" + placeholder.ReplaceAllString(regexp.QuoteMeta(saved.Request), "(?P<$1>.+?)") + "$")
	for i, text := range pattern.FindStringSubmatch(request) {
		t.texts[pattern.SubexpNames()[i]] = text
	}
	delete(t.texts, "")
	originals, keys := maps.Clone(t.texts), slices.Sorted(maps.Keys(first))
	slices.SortStableFunc(keys, func(a, b string) int { return len(fmt.Sprint(first[b])) - len(fmt.Sprint(first[a])) })
	for _, key := range keys {
		met := reflect.DeepEqual(first[key], other[key])
		value := regexp.MustCompile(`(?i)(^|/)` + regexp.QuoteMeta(fmt.Sprint(first[key])) + `($|/)`)
		for name, text := range originals {
			if value.MatchString(text) && !met {
				t.texts[name], met = value.ReplaceAllString(t.texts[name], "${1}"+fmt.Sprint(other[key])+"${2}"), true
				if value.FindString(text) == text {
					delete(originals, name)
				}
			}
		}
		if !met {
			t.unmet = append(t.unmet, key)
		}
	}
	return t
}
