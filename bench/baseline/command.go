package baseline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const maxOutput = 8 << 20

// CommandOptions adjust a [Command].
type CommandOptions struct {
	// Timeout bounds one task. The default is ten minutes.
	Timeout time.Duration
}

// Command returns a solver that runs a shell command for each task, with these environment variables:
//
//	BENCH_REQUEST       the request
//	BENCH_URL           the API's base URL, which needs no credential
//	BENCH_DOCUMENT      the path of its OpenAPI document
//	BENCH_NOW           the environment's time, in RFC 3339
//	BENCH_INSTRUCTIONS  the API's house rules, if any
//
// The command prints its answer, as text or as the JSON of "restgpt ask --json": status, answer, and any reason
// and usage. Only calls to BENCH_URL count. opts may be nil.
func Command(command string, opts *CommandOptions) bench.Solver {
	timeout := cmp.Or(cmp.Or(opts, new(CommandOptions)).Timeout, 10*time.Minute)
	solve := func(ctx context.Context, problem *bench.Problem) (*trace.Run, error) {
		dir, err := os.MkdirTemp("", "restgpt-solver-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		document := filepath.Join(dir, "openapi.yaml")
		if json.Valid(problem.Document) {
			document = filepath.Join(dir, "openapi.json")
		}
		if err := os.WriteFile(document, problem.Document, 0o600); err != nil {
			return nil, err
		}
		proxy, err := startProxy(ctx, problem)
		if err != nil {
			return nil, err
		}
		defer proxy.stop()
		return runCommand(ctx, command, timeout, []string{
			"BENCH_REQUEST=" + problem.Request, "BENCH_URL=" + proxy.url, "BENCH_DOCUMENT=" + document,
			"BENCH_NOW=" + problem.Now().Format(time.RFC3339), "BENCH_INSTRUCTIONS=" + problem.API.Instructions,
		})
	}
	return bench.Solver{Name: "command", Version: fmt.Sprint(command, timeout, namedFiles(command)), Solve: solve}
}

// namedFiles identifies the files that the command names, so that an edited script is run again.
func namedFiles(command string) (stamps []string) {
	for word := range strings.FieldsSeq(command) {
		if info, err := os.Stat(strings.Trim(word, `"'`)); err == nil && info.Mode().IsRegular() {
			stamps = append(stamps, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
		}
	}
	return stamps
}

func runCommand(ctx context.Context, command string, timeout time.Duration, env []string) (*trace.Run, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr tail
	cmd := shell(limited, command)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), env...), &stdout, &stderr, time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // ends whatever it left running
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	lines := strings.Split(strings.TrimSpace(string(stderr)), "\n")
	complaint := clip.Line(lines[len(lines)-1], 300)
	run, structured := readOutput(stdout)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return &trace.Run{Status: trace.Limit, Answer: fmt.Sprint("the command was stopped after ", timeout)}, nil
	case slices.Contains(notStarted, cmd.ProcessState.ExitCode()):
		return nil, fmt.Errorf("the solver's command could not be started: %s", complaint)
	case err != nil && !structured:
		return &trace.Run{Status: trace.Failed, Answer: strings.TrimSuffix(fmt.Sprintf("the command ended with %v: %s", err, complaint), ": ")}, nil
	}
	return run, nil
}

// readOutput takes no calls from the output: the bench believes only those that it saw.
func readOutput(output []byte) (run *trace.Run, structured bool) {
	output = bytes.TrimSpace(file.Text(output))
	var told struct {
		Status trace.Status
		Reason plan.Reason
		Answer json.RawMessage
		Usage  trace.Usage
	}
	statuses := []trace.Status{trace.Answered, trace.Unable, trace.Refused, trace.Limit, trace.Failed}
	if json.Unmarshal(output, &told) == nil && slices.Contains(statuses, told.Status) {
		run = &trace.Run{Status: told.Status, Reason: told.Reason, Usage: told.Usage}
		if json.Unmarshal(told.Answer, &run.Answer) != nil {
			run.Answer = string(told.Answer)
		}
		return run, true
	}
	if len(output) == 0 {
		return &trace.Run{Status: trace.Failed, Answer: "the command printed no answer"}, false
	}
	return &trace.Run{Status: trace.Answered, Answer: string(output)}, false
}

// A tail keeps the end of what is written to it, which bounds the memory of a command that never stops printing.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-maxOutput):]
	return len(p), nil
}
