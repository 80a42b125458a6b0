package recipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// Make returns the version-2 recipe of an answered run of the agent, or the reason why no recipe would be right.
// The replies come from [Listen].
//
// Values from the request become inputs, and those that were retyped from a fact become references to it. If the agent has
// a model, it is asked to turn what it judged by eye into rules, and to word the answer. Before the recipe is returned,
// it is run against the replies: it must send the same requests and give the same values. Nothing reaches the APIs.
func Make(ctx context.Context, agent *restgpt.Agent, run *trace.Run, replies *Replies) (*Recipe, error) {
	m := &maker{agent: agent, run: run, replies: replies}
	if err := m.gather(); err != nil {
		return nil, err
	}
	if run.Usage.ModelCalls == 0 || modelOf(agent) == nil {
		return m.buildUnaided(ctx)
	}
	made, err := m.askModel(ctx)
	if _, refused := errors.AsType[refusal](err); err == nil || refused || ctx.Err() != nil || m.lookedBeforeWriting() {
		return made, err
	}
	if made, unaided := m.buildUnaided(ctx); unaided == nil {
		return made, nil
	}
	return nil, err
}

// A maker turns one run into a recipe.
type maker struct {
	agent   *restgpt.Agent
	run     *trace.Run
	replies *Replies
	// done are the calls that gave a fact.
	done []done
}

type done struct {
	plan.Result
	op   operation
	step int
}

// An outline is what it takes judgement to say of a run.
type outline struct {
	// Refusal says why no recipe would be right.
	Refusal string   `json:"refusal"`
	Request string   `json:"request"`
	Inputs  []sample `json:"inputs"`
	// Calls are those that change. They and the lists of numbers count from 1.
	Calls      []edit   `json:"calls"`
	Unneeded   []int    `json:"unneeded"`
	MayBeEmpty []int    `json:"may_be_empty"`
	FirstPage  []int    `json:"first_page"`
	Constants  []string `json:"constants"`
	Result     string   `json:"result"`
	Answer     string   `json:"answer"`

	// unaided says that no model made it. Its answer is then taken from the run's, and leaves out what led up to it.
	unaided bool
}

// A sample is an input, with its value in the run.
type sample struct {
	Name        string   `json:"name"`
	Type        string   `json:"type"`
	Description string   `json:"description"`
	Choices     []string `json:"choices"`
	Value       string   `json:"value"`
}

// An edit replaces those of a call's expressions that it gives.
type edit struct {
	Number  int    `json:"number"`
	When    string `json:"when"`
	Each    string `json:"each"`
	Args    string `json:"args"`
	Program string `json:"program"`
}

func (m *maker) gather() error {
	switch {
	case m.run.Status != trace.Answered:
		return fmt.Errorf("only an answered run can be repeated, and this one ended as %q", m.run.Status)
	case m.run.Recipe != "":
		return fmt.Errorf("the recipe %s did it already", m.run.Recipe)
	case m.replies == nil:
		return errors.New("the run's replies were not kept: make the run in the context that Listen returns")
	}
	for number, step := range m.run.Steps {
		if step.Question != "" {
			return errors.New("the run rests on your reply to a question: ask again, and say it all in the request")
		}
		for _, result := range step.Results {
			if result.Fact == nil {
				continue
			}
			d := done{Result: result, step: number}
			d.Call.Name, d.Call.Goal = result.Fact.Name, cmp.Or(d.Call.Goal, step.Subtask)
			if err := m.locate(&d); err != nil {
				return err
			}
			m.done = append(m.done, d)
		}
	}
	if !slices.ContainsFunc(m.done, func(d done) bool { return d.Call.Operation != "" }) {
		return errors.New("the run has no call to repeat")
	}
	return nil
}

// locate names the operation as its document does, and moves any values from its path to the arguments.
func (m *maker) locate(d *done) (err error) {
	if d.Call.Operation == "" {
		return nil
	}
	apis := m.agent.APIs()
	if d.op, err = locate(apis, d.Call); err != nil {
		return err
	}
	if d.Call.Operation = d.op.String(); len(apis) == 1 {
		d.Call.API = ""
	}
	if api := apis[slices.IndexFunc(apis, func(api plan.API) bool { return api.Name == d.op.api })]; api.Stateful {
		return errors.New("it used a web site, where each action was chosen by looking at the page")
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(d.op.filled)) {
		fields = append(fields, quote("path."+name)+": "+quote(d.op.filled[name]))
	}
	if fields != nil {
		d.Call.Args = strings.TrimSuffix("{"+strings.Join(fields, ", ")+"} + ("+d.Call.Args+")", " + ()")
	}
	return nil
}

// lookedBeforeWriting reports whether the planner saw a fact and only then ordered a write.
func (m *maker) lookedBeforeWriting() bool {
	return slices.ContainsFunc(m.done, func(d done) bool { return d.Write && d.step > m.done[0].step })
}

// build applies an outline to the run, and checks what comes of it. Its error says what to change.
func (m *maker) build(ctx context.Context, o *outline) (*Recipe, error) {
	r := &Recipe{Version: Version2, Request: o.Request, Result: cmp.Or(o.Result, m.run.ResultProgram), Answer: o.Answer}
	values, err := m.declareInputs(r, o)
	if err != nil {
		return nil, err
	}
	if r.Steps, err = m.steps(o); err != nil {
		return nil, err
	}
	result := Step{Call: plan.Call{Program: r.Result}}
	m.tracer(o, len(m.done), &result).trace()
	if r.Result = result.Call.Program; r.Result == "" {
		r.Result = "$" + m.done[len(m.done)-1].Call.Name
	}
	kept, err := m.prune(r, o)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(fixedIn("the result", result), putInputs(r, o, m.vocabulary())); err != nil {
		return nil, err
	}
	m.declareGiven(r)
	if found := r.check(); found != nil {
		return nil, fmt.Errorf("it does not stand alone, as when it builds on an earlier turn: %w", found)
	}
	if err := cmp.Or(checkInputsMatter(r), m.checkWording(r, o)); err != nil {
		return nil, err
	}
	again, err := m.replayWithinPages(ctx, r, o, kept, values)
	if err != nil {
		return nil, err
	}
	if !o.unaided {
		err = m.compareAnswers(again)
	}
	if err != nil {
		return nil, err
	}
	m.harden(r, kept, o, again)
	return r, nil
}

// steps returns a step for each call, with the outline's edits, and with references in place of retyped values.
func (m *maker) steps(o *outline) ([]Step, error) {
	steps := make([]Step, len(m.done))
	for i, d := range m.done {
		steps[i].Call = d.Call
	}
	for _, e := range o.Calls {
		if e.Number < 1 || e.Number > len(steps) {
			return nil, fmt.Errorf("there is no call %d, and none can be added", e.Number)
		}
		call := &steps[e.Number-1].Call
		call.When, call.Each, call.Args, call.Program = cmp.Or(e.When, call.When), cmp.Or(e.Each, call.Each), cmp.Or(e.Args, call.Args), cmp.Or(e.Program, call.Program)
	}
	for i := range steps {
		m.tracer(o, i, &steps[i]).trace()
	}
	return steps, nil
}

// tracer returns one for a step that comes after so many calls.
func (m *maker) tracer(o *outline, after int, step *Step) *tracer {
	t := &tracer{step: step, strict: true, vouched: o.Constants, vocabulary: m.vocabulary(), write: after < len(m.done) && m.done[after].Write}
	said := []string{m.run.Request, m.agent.Config().Instructions}
	for _, api := range m.agent.APIs() {
		said = append(said, api.Instructions)
	}
	for _, input := range o.Inputs {
		said = append(said, input.Value)
	}
	t.said, t.facts = strings.Join(said, "\n"), slices.Clone(m.agent.Config().Given)
	for _, d := range m.done[:after] {
		t.facts = append(slices.DeleteFunc(t.facts, func(fact plan.Fact) bool { return fact.Name == d.Fact.Name }), *d.Fact)
	}
	return t
}

func fixedIn(where string, step Step) error {
	for _, literal := range step.Literals {
		if literal.Fixed != "" {
			return fmt.Errorf("%s has the value %s written into it, and %s", where, literal.Value, literal.Fixed)
		}
	}
	return nil
}

// prune drops the reads that nothing rests on, and returns the numbers of the calls that stay, from 0.
// A read that was only looked at may have decided what came next, so the outline must say that it did not.
func (m *maker) prune(r *Recipe, o *outline) (kept []int, _ error) {
	wanted := variables(&r.Result, &r.Answer)
	var steps []Step
	for i, step := range slices.Backward(r.Steps) {
		call := &step.Call
		switch {
		case slices.Contains(wanted, call.Name), m.done[i].Write, call.Until != "", call.Save != "":
			wanted = append(slices.DeleteFunc(wanted, func(name string) bool { return name == call.Name }), variables(expressions(call)...)...)
			kept, steps = slices.Insert(kept, 0, i), slices.Insert(steps, 0, step)
			if err := fixedIn(r.where(i), step); err != nil {
				return nil, err
			}
		case !slices.Contains(o.Unneeded, i+1):
			return nil, fmt.Errorf("no rule uses $%s from %s, so what came next may have been decided by looking at it", call.Name, r.where(i))
		}
	}
	r.Steps = steps
	return kept, nil
}
