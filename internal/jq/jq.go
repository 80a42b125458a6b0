// Package jq runs jq programs that a model wrote, within limits.
//
// A program has no environment, files or further input. Besides jq's own functions it has
// best(f; text), which picks the element of an array whose f best matches text, and the [Helpers].
package jq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/itchyny/gojq"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// The limits of a zero [Runner].
const (
	DefaultTimeout   = 5 * time.Second
	DefaultMaxMemory = 1 << 30
	DefaultMaxOutput = 64 << 20
)

// A Runner runs programs. The zero value runs them in process, with the default limits.
type Runner struct {
	// Isolate runs programs in a child process. Without it nothing bounds memory, and a program
	// that is stuck inside one built-in function is abandoned at the deadline, not stopped.
	Isolate bool
	// Timeout counts only the program itself: not the wait for a child, nor handing it the data.
	Timeout time.Duration
	// MaxMemory, in bytes, needs Isolate. It is a hard bound on Linux only.
	MaxMemory int64
	// MaxOutput bounds the outputs together, in bytes of JSON.
	MaxOutput int64
}

// Run returns all the outputs of a program. Input, variables (named without $) and outputs are
// JSON data: nil, bool, string, json.Number, []any and map[string]any. Run changes none of them.
func (r Runner) Run(ctx context.Context, program string, input any, vars map[string]any) ([]any, error) {
	outputs, err := r.RunEach(ctx, program, vars, []Case{{Input: input}})
	if err != nil {
		return nil, err
	}
	return outputs[0].Values, outputs[0].Err
}

// A Case is one run of the program that [Runner.RunEach] is given. Its variables hide shared ones of the same name.
type Case struct {
	Input any
	Vars  map[string]any
}

// An Output is what one [Case] gave.
type Output struct {
	Values []any
	Err    error
}

// RunEach is [Runner.Run] for each case in turn, but hands the shared variables to a child only once.
// The limits apply to each case. One that fails does not stop the rest, unless it ran out of time or memory:
// then they get its error, so that an endless loop is waited for once.
// The error is for a program that is not valid, or a context that has ended.
func (r Runner) RunEach(ctx context.Context, program string, vars map[string]any, cases []Case) ([]Output, error) {
	if err := ctx.Err(); err != nil || len(cases) == 0 {
		return nil, err
	}
	code, err := compile(program, commonNames(vars, cases))
	if err != nil {
		return nil, err
	}
	j := job{
		Program: program, Names: code.names, Vars: code.pick(vars), Cases: len(cases),
		Timeout: cmp.Or(r.Timeout, DefaultTimeout), MaxOutput: cmp.Or(r.MaxOutput, DefaultMaxOutput),
	}
	needed := make([]Case, len(cases))
	for i, c := range cases {
		needed[i] = Case{Input: c.Input, Vars: code.pick(c.Vars)}
	}
	var outputs []Output
	if r.Isolate {
		outputs, err = runInChild(ctx, j, needed, cmp.Or(r.MaxMemory, DefaultMaxMemory))
	} else {
		outputs, err = runInProcess(ctx, j, needed, code)
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for len(outputs) < len(cases) {
		outputs = append(outputs, Output{Err: err})
	}
	return outputs, nil
}

// commonNames returns the variables that every case has.
func commonNames(shared map[string]any, cases []Case) []string {
	names := slices.Collect(maps.Keys(shared))
	for name := range cases[0].Vars {
		if !slices.ContainsFunc(cases, func(c Case) bool { _, has := c.Vars[name]; return !has }) {
			names = append(names, name)
		}
	}
	return names
}

// A job is what its cases share. A child process is sent it, and then each of them.
type job struct {
	Program   string
	Names     []string
	Vars      map[string]any
	Cases     int
	Timeout   time.Duration
	MaxOutput int64
}

func (j job) tooSlow() error {
	return fmt.Errorf("the jq program ran past its time limit of %v; look for an endless loop, "+
		"use INDEX or group_by in place of a search or a reduce for each item, or raise the limit program_time", j.Timeout)
}

// runInProcess returns the outputs so far, and the error that stopped the rest.
func runInProcess(ctx context.Context, j job, cases []Case, code *compiled) (outputs []Output, _ error) {
	for _, c := range cases {
		timed, cancel := context.WithTimeout(ctx, j.Timeout)
		done := make(chan Output, 1)
		go func() {
			values, err := j.evaluate(timed, code, c)
			done <- Output{values, err}
		}()
		var output Output
		select {
		case output = <-done:
		case <-timed.Done():
			output.Err = timed.Err()
		}
		stopped := output.Err != nil && timed.Err() != nil
		cancel()
		if stopped {
			return outputs, j.tooSlow()
		}
		outputs = append(outputs, output)
	}
	return outputs, nil
}

func (j job) evaluate(ctx context.Context, code *compiled, c Case) (outputs []any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			outputs, err = nil, failure(fmt.Errorf("%v", cause))
		}
	}()
	values := make([]any, len(code.names))
	for i, name := range code.names {
		var own bool
		if values[i], own = c.Vars[name]; !own {
			values[i] = j.Vars[name]
		}
	}
	export := exporter{limit: j.MaxOutput}
	for iter := code.RunWithContext(ctx, c.Input, values...); ; {
		value, ok := iter.Next()
		if !ok {
			return outputs, nil
		}
		if err, ok := value.(error); ok {
			if halt, ok := errors.AsType[*gojq.HaltError](err); ok && halt.Value() == nil {
				return outputs, nil
			}
			return nil, failure(err)
		}
		if value, err = export.value(value, 0); err != nil {
			return nil, err
		}
		outputs = append(outputs, value)
	}
}

// failure words a program's error as one short line.
func failure(err error) error {
	return fmt.Errorf("the jq program failed: %s", clip.Line(err.Error(), 300))
}
