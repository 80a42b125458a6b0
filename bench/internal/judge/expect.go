package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/judge/answer"
	"github.com/restgpt-go/restgpt/bench/internal/judge/jsondiff"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// An Attempt is a run, with the state of its environment before and after. Without snapshots, both are nil.
type Attempt struct {
	Run    *trace.Run `json:"run"`
	Now    time.Time  `json:"now"`
	Before any        `json:"before,omitempty"`
	After  any        `json:"after,omitempty"`
	// Saved has the SHA-256 of each file that the run saved, by its name.
	Saved map[string]string `json:"saved,omitempty"`
}

// Expected is what one reading asks of a run. With it, judging needs no environment.
type Expected struct {
	Unable    []plan.Reason        `json:"unable,omitempty"`
	Question  answer.Question      `json:"question"`
	Answer    []answer.Expectation `json:"answer,omitempty"`
	Changes   []jsondiff.Change    `json:"changes,omitempty"`
	Writes    []string             `json:"writes,omitempty"`
	MayChange []string             `json:"may_change,omitempty"`
	Assert    []string             `json:"assert,omitempty"`
	Variables map[string]any       `json:"variables,omitempty"`
	Data      *Data                `json:"data,omitempty"`
	Saved     []string             `json:"saved,omitempty"`
}

// Expect works out what a reading expects, from a run of its reference and the whole replies to it.
func (c *Check) Expect(ctx context.Context, request string, r Reading, reference Attempt, replies []any) (*Expected, error) {
	x := &Expected{
		Unable: r.Unable, Assert: r.Assert, Question: answer.Question{Request: request},
		Changes: jsondiff.Between(reference.Before, reference.After), Writes: writes(reference.Run),
		MayChange: slices.DeleteFunc([]string{c.MayChange, r.MayChange}, func(p string) bool { return p == "" }),
	}
	variables := map[string]any{}
	maps.Copy(variables, c.Values)
	var last any
	for _, fact := range plan.Facts(reference.Run.Steps) {
		if fact.Partial != "" {
			return nil, fmt.Errorf("the fact %s is incomplete: %s", fact.Name, fact.Partial)
		}
		variables[fact.Name], last = fact.Value, fact.Value
		x.Question.Context = append(x.Question.Context, ownStrings(fact.Value)...)
	}
	if len(x.Assert)+len(x.MayChange) > 0 {
		x.Variables = variables
	}
	columns := map[column][]string{}
	for i, reply := range replies {
		gather(columns, column{reply: i}, reply)
	}
	for _, rule := range r.Answer {
		s := &scope{ctx: ctx, input: last, variables: withState(variables, reference)}
		expectation := rule.expect(s)
		if s.err != nil {
			return nil, s.err
		}
		if rule.Not == "" {
			inferRivals(&expectation, columns, x.Question)
		}
		x.Answer = append(x.Answer, expectation)
	}
	if x.Answer != nil {
		x.Question.Titles = titles(columns)
	}
	x.Saved = slices.Sorted(maps.Values(reference.Saved))
	var err error
	x.Data, err = r.expectData(&scope{ctx: ctx, input: last, variables: withState(variables, reference)})
	return x, err
}

// ownStrings returns a string, or the strings among an object's fields. The elements of a list are candidates, not context.
func ownStrings(value any) []any {
	const longestName = 120
	switch value := value.(type) {
	case string:
		if len(value) <= longestName {
			return []any{value}
		}
	case map[string]any:
		var found []any
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, ownStrings(value[key])...)
		}
		return found
	}
	return nil
}

// A scope evaluates programs, and keeps the first error.
type scope struct {
	ctx       context.Context
	input     any
	variables map[string]any
	err       error
}

func (s *scope) fail(p program, err error) {
	if s.err == nil {
		s.err = fmt.Errorf("in %q: %w", p, err)
	}
}

// values returns the elements of the list that a program gives, or else its outputs.
func (s *scope) values(p program) []any {
	if p == "" {
		return nil
	}
	outputs, err := jq.Runner{}.Run(s.ctx, string(p), s.input, s.variables)
	if err != nil {
		s.fail(p, err)
	}
	if len(outputs) == 1 {
		if elements, ok := outputs[0].([]any); ok {
			outputs = elements
		}
	}
	return s.readable(p, outputs)
}

// readable drops nulls and empty strings, which APIs give for what they lack.
func (s *scope) readable(p program, values []any) []any {
	var kept []any
	for _, value := range values {
		switch value := value.(type) {
		case nil:
		case map[string]any:
			s.fail(p, errors.New("it gives an object: give names, numbers, dates or links"))
		case []any:
			if aliases := s.readable(p, value); aliases != nil {
				kept = append(kept, aliases)
			}
		default:
			if value != "" {
				kept = append(kept, value)
			}
		}
	}
	return kept
}

func (s *scope) required(p program) []any {
	values := s.values(p)
	if p != "" && values == nil {
		s.fail(p, errors.New("it gives nothing, which any answer would meet"))
	}
	return values
}

func (r Rule) expect(s *scope) answer.Expectation {
	e := answer.Expectation{
		All: s.required(r.All), Some: s.required(r.Some), Over: s.required(r.Over), Rivals: s.values(r.Not),
		AtLeast: r.AtLeast, Tolerance: r.Tolerance,
	}
	if winner := s.required(r.Pick); winner != nil {
		e.Pick = winner
	}
	for _, passage := range s.required(r.Text) {
		e.Text = append(e.Text, fmt.Sprint(passage))
	}
	for _, value := range s.required(r.Truth) {
		truth, ok := value.(bool)
		if !ok || e.Truth != nil {
			s.fail(r.Truth, errors.New("it must give one true or false"))
		}
		e.Truth = &truth
	}
	return e
}

// AsData turns any value into JSON data.
func AsData(value any) (data any, err error) {
	encoded, err := json.Marshal(value)
	if err == nil {
		err = decodeStrictly(encoded, &data)
	}
	return data, err
}
