// Package judge reads the bench's task files, works out from a reference solution what each task
// expects, and judges a run against that.
package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/plan"
)

// A Check is how one task is judged.
type Check struct {
	// Readings are the fair readings of the request. A run must meet one.
	Readings []Reading `json:"readings,omitempty"`
	// Values are the template's, and are variables in all the jq.
	Values      map[string]any `json:"values,omitempty"`
	Unjudgeable string         `json:"unjudgeable,omitempty"`
	Inputs
	Common
}

// Common is what a file says for all its tasks.
type Common struct {
	// Stray makes a change that no task wants, to test the judge.
	Stray Calls `json:"stray,omitempty"`
	// Snapshot and Reset serve an environment that has no functions for these.
	Snapshot  Calls  `json:"snapshot,omitempty"`
	Reset     Calls  `json:"reset,omitempty"`
	MayChange string `json:"may_change,omitempty"`
}

// A Reading is one meaning of a request, with its solution.
type Reading struct {
	Reference Calls             `json:"reference,omitempty"`
	Answer    list[Rule]        `json:"answer,omitempty"`
	Unable    list[plan.Reason] `json:"unable,omitempty"`
	Assert    list[string]      `json:"assert,omitempty"`
	MayChange string            `json:"may_change,omitempty"`
	// Result is jq for the run's result, and Rows for its table. Ordered says that the order of a list matters.
	Result  program `json:"result,omitempty"`
	Rows    program `json:"rows,omitempty"`
	Ordered bool    `json:"ordered,omitempty"`
}

// OnlyAsserts reports whether the reading has no reference, and is judged by its assertions alone.
func (r Reading) OnlyAsserts() bool {
	return r.Reference == nil && r.Unable == nil && r.Answer == nil && r.Result+r.Rows == "" && r.Assert != nil
}

// A Rule is an answer.Expectation with jq in place of its values.
type Rule struct {
	All       program `json:"all,omitempty"`
	Some      program `json:"some,omitempty"`
	AtLeast   int     `json:"at_least,omitempty"`
	Truth     program `json:"truth,omitempty"`
	Pick      program `json:"pick,omitempty"`
	Over      program `json:"over,omitempty"`
	Text      program `json:"text,omitempty"`
	Not       program `json:"not,omitempty"`
	Tolerance float64 `json:"tolerance,omitempty"`
}

// UnmarshalJSON takes a bare program as short for "all".
func (r *Rule) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &r.All)
	}
	type fields Rule
	return decodeStrictly(data, (*fields)(r))
}

// A program is jq source. A number, a boolean or a list in its place is jq too.
type program string

func (p *program) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(p))
	}
	*p = program(data)
	return nil
}

// Calls is a list of calls. Nested lists are flattened, so that a YAML anchor can hold several.
type Calls = list[plan.Call]

// A list may be written as its only element, or with lists inside it.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 'n':
		return nil
	case '[':
		var nested []list[T]
		err := json.Unmarshal(data, &nested)
		*l = slices.Concat(nested...)
		return err
	}
	*l = make(list[T], 1)
	return decodeStrictly(data, &(*l)[0])
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// explain rewords a decoding error in the file's own terms.
func explain(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return errors.New(strings.Replace(err.Error(), "json: unknown field", "unknown key", 1))
	}
	field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
	if field == "" {
		field = "an entry"
	}
	wanted := map[string]string{"string": "a string (put it in quotes)", "slice": "a list", "struct": "an object", "map": "an object", "bool": "true or false"}[mismatch.Type.Kind().String()]
	if wanted == "" {
		wanted = "a number"
	}
	return fmt.Errorf("%s must be %s, not a JSON %s", field, wanted, mismatch.Value)
}
