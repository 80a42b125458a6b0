// Package builtin is a planner, a selector and a parser that need no model. They know only the API's
// document and general English, meet simple requests, and otherwise end the run as unable.
//
//	agent, err := restgpt.New(restgpt.Config{Stages: builtin.Stages(), APIs: apis})
//
// A plan must account for every word of the request, so a negation or a condition
// stops the engine rather than being ignored.
package builtin

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/restgpt-go/restgpt/internal/athand"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Stages returns the built-in engine. It is safe for concurrent runs, and remembers only what it
// has worked out from the documents and the latest requests.
func Stages() plan.Stages {
	e := &engine{}
	return plan.Stages{Planner: e.plan, Selector: e.choose, Parser: findList}
}

type engine struct {
	latest atomic.Pointer[[]*study]
}

func (e *engine) plan(_ context.Context, state *plan.State) (plan.Decision, error) {
	answer, err := e.solve(state, state.Steps)
	if next, ok := errors.AsType[*pending](err); ok {
		return plan.Decision{Action: plan.Next, Text: next.subtask}, nil
	}
	if stop, ok := errors.AsType[*unable](err); ok {
		return plan.Decision{Action: plan.Unable, Reason: stop.reason, Text: stop.Error()}, nil
	}
	return plan.Decision{Action: plan.Answer, Text: answer}, err
}

func (e *engine) choose(_ context.Context, state *plan.State) (plan.Selection, error) {
	if last := len(state.Steps) - 1; last >= 0 {
		_, err := e.solve(state, state.Steps[:last])
		if next, ok := errors.AsType[*pending](err); ok && next.subtask == state.Steps[last].Subtask {
			return plan.Selection{Calls: []plan.Call{next.call}}, nil
		}
	}
	return plan.Selection{Problem: "the built-in selector follows only the built-in planner's sub-tasks"}, nil
}

// solve works through the request from its start, taking the results of its calls from the steps so far.
// It always does the same things in the same order, so the first call that has no step is the next to make.
func (e *engine) solve(state *plan.State, steps []plan.Step) (string, error) {
	s := &solver{e, state, replay{request: state.Request, steps: steps, seen: map[string]*outcome{}, names: map[string]int{}}}
	text := withoutAsides(state.Request)
	for _, compound := range []func(string) (string, error){s.compare, s.answerBoth} {
		if answer, err := compound(text); answer != "" || err != nil {
			return answer, err
		}
	}
	answer, _, err := s.meet(text, true)
	return answer, err
}

// A solver is one pass through a request.
type solver struct {
	*engine
	state *plan.State
	replay
}

// meet carries out a command, or answers a question with what it found, in the first wording that fits.
func (s *solver) meet(text string, mayChange bool) (answer string, f *found, err error) {
	err = errNoReading
	asksForChange, hasRules := false, s.state.Instructions != ""
	for _, wording := range wordings(text) {
		var readings []reading
		var orders [][][]*change
		for _, api := range s.state.APIs {
			study := s.study(api.Spec, api.Name, wording)
			if readings = append(readings, study.readings...); study.clauses != nil && mayChange {
				orders = append(orders, study.clauses)
			}
			asksForChange, hasRules = asksForChange || study.isCommand(), hasRules || api.Instructions != ""
		}
		switch {
		case len(orders) > 0 && hasRules:
			err = needsModel("cannot read house rules, so it changes nothing where there are some")
		case len(orders) == 1:
			answer, err = s.carryOut(orders[0])
		case len(orders) > 1 || asksForChange:
			err = errNoChange
		case len(readings) > 0:
			if f, err = s.answer(readings); err == nil {
				answer = f.sentence()
			}
		}
		if !slices.Contains([]error{errNoReading, errNoFit, errNoChange, errNoObject}, err) {
			break
		}
	}
	return answer, f, err
}

// A study holds the ways to read a wording on one API. It does not change once made.
type study struct {
	*reader
	readings []reading
	clauses  [][]*change
}

// maxStudies is enough for the wordings of one request on a few APIs.
const maxStudies = 24

// study reads a wording on an API, and reuses what it can of the latest studies.
func (e *engine) study(spec *openapi.Spec, api, text string) *study {
	var latest []*study
	if stored := e.latest.Load(); stored != nil {
		latest = *stored
	}
	var c *catalog
	for _, s := range latest {
		if s.spec == spec && s.api == api && s.text == text {
			return s
		} else if s.spec == spec {
			c = s.catalog
		}
	}
	if c == nil {
		c = newCatalog(spec)
	}
	latest = append([]*study{newStudy(c, api, text)}, latest[:min(len(latest), maxStudies)]...)
	e.latest.Store(&latest)
	return latest[0]
}

func newStudy(c *catalog, api, text string) *study {
	s := &study{reader: newReader(c, api, text)}
	chains := s.chains()
	s.clauses = s.changes(chains)
	for _, h := range chains {
		if s.answers(h) {
			s.readings = append(s.readings, reading{reader: s.reader, hop: h})
		}
	}
	return s
}

// unable ends a run without an answer.
type unable struct {
	reason plan.Reason
	text   string
}

func (u *unable) Error() string { return u.text }

// After these, nothing has been changed and another wording may be tried.
var (
	errNoReading = needsModel("handles only simple requests, and cannot account for every word of this one")
	errNoFit     = needsModel("found no plan that fits the API's replies")
	errNoChange  = needsModel("is not sure which change is wanted, so it made none")
	errNoObject  = needsModel("did not find what the request names, so it changed nothing")
)

func needsModel(why string) error {
	return &unable{plan.NeedsModel, "The built-in engine " + why + ". " + athand.Advice()}
}
