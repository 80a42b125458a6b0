package jq

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/restgpt-go/restgpt/internal/memory"
)

// childName is the argv[0] under which any program that links this package becomes a jq child.
// Its one argument is the memory limit.
const childName = "restgpt-jq-child"

// ready is the byte that a child writes first, after whatever other packages print as they start.
const ready = 0x1e

// exitTooSlow is the status of a child whose program passed its time limit.
const exitTooSlow = 124

func init() {
	if len(os.Args) == 2 && os.Args[0] == childName {
		if err := serve(os.Args[1]); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(1)
	}
}

// An answer is what a child sends back for a case.
type answer struct {
	Outputs []any
	Error   string
}

// serve answers the jobs on standard input, one by one.
func serve(maxMemory string) error {
	limit, err := strconv.ParseInt(maxMemory, 10, 64)
	if err != nil {
		return err
	}
	// Garbage is collected in earnest before it can count against the limit.
	debug.SetMemoryLimit(limit / 4 * 3)
	debug.SetGCPercent(400)
	memory.Fit()
	if err := limitMemory(limit); err != nil {
		return fmt.Errorf("limiting memory: %w", err)
	}
	if _, err := os.Stdout.Write([]byte{ready}); err != nil {
		return err
	}

	// The input is watched even while a program runs, so the child does not outlive its parent.
	tasks := make(chan task)
	go func() {
		fmt.Fprintln(os.Stderr, readTasks(tasks))
		os.Exit(1)
	}()
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	for {
		if err := out.Encode((<-tasks).answer()); err != nil {
			return err
		}
	}
}

// A task is one case of a job.
type task struct {
	job
	Case
}

func readTasks(tasks chan<- task) error {
	in := json.NewDecoder(os.Stdin)
	in.UseNumber()
	for {
		var j job
		if err := in.Decode(&j); err != nil {
			return err
		}
		for range j.Cases {
			next := task{job: j}
			if err := in.Decode(&next.Case); err != nil {
				return err
			}
			tasks <- next
		}
	}
}

func (t task) answer() answer {
	// Exiting stops even a program that is inside one built-in function.
	defer time.AfterFunc(t.Timeout, func() { os.Exit(exitTooSlow) }).Stop()
	code, err := compile(t.Program, t.Names)
	if err != nil {
		return answer{Error: err.Error()}
	}
	outputs, err := t.evaluate(context.Background(), code, t.Case)
	if err != nil {
		return answer{Error: err.Error()}
	}
	return answer{Outputs: outputs}
}
