package executor

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
)

// smallReply is the size up to which a reply needs no program.
const smallReply = 1500

// compute runs a call that has no operation: its program works on earlier facts alone.
func (e *Executor) compute(ctx context.Context, job *job) error {
	if err := e.fanOut(ctx, job); err != nil {
		return err
	}
	value, err := e.apply(ctx, job, job.Call.Program)
	if err != nil {
		return hopeless("jq: %v", err)
	}
	job.Fact = &plan.Fact{Name: job.Call.Name, Value: value, Partial: e.partial(job)}
	for _, fact := range e.used(job.Call.Program, job.Call.Each) {
		job.Fact.Names = append(job.Fact.Names, fact.Names...)
	}
	return nil
}

// parse reads the fact out of the job's replies.
func (e *Executor) parse(ctx context.Context, job *job) error {
	read := e.readReplies
	if job.Write {
		read = e.readReceipts
	}
	value, doubt, err := read(ctx, job)
	if err != nil {
		return err
	}
	job.Fact = &plan.Fact{Name: job.Call.Name, Value: value, Partial: e.partial(job), Notes: notes(job, value), Names: namesIn(value, job.replies())}
	if doubt != "" {
		job.Fact.Notes = append(job.Fact.Notes, doubt)
	}
	return nil
}

// readReplies runs the draft program, and asks the parser for a better one as long as the result is in doubt.
func (e *Executor) readReplies(ctx context.Context, job *job) (value any, doubt string, err error) {
	for repairs := 0; ; repairs++ {
		var problem string
		value, err := e.apply(ctx, job, cmp.Or(job.Call.Program, "."))
		switch {
		case ctx.Err() != nil:
			return nil, "", ctx.Err()
		case isEmpty(job.replies()) && err != nil:
			return nil, "", nil //nolint:nilerr // an empty reply has no fact, whatever the program
		case err != nil:
			problem = "jq: " + err.Error()
		case job.Call.Program == "" && job.replyBytes() > smallReply:
			problem = "the reply is too large to keep whole"
		case !e.opts.Exact:
			doubt = misfit(job)
			problem = doubt
			// The parser has seen the reply's shape, so its finding nothing is believed.
			if repairs == 0 && doubt == "" && isEmpty(value) && strings.Contains(job.Call.Program, "select(") && hasItems(job.replies()) {
				problem = "the program matched nothing"
			}
		}
		if problem == "" {
			return value, "", nil
		}
		var program string
		if repairs < max(e.opts.Repairs, 1) {
			var stageErr error
			if program, stageErr = e.mend(ctx, "parser", e.opts.Stages.Parser, job, problem, job.sample()); stageErr != nil {
				return nil, "", stageErr
			}
		}
		if program == "" || program == job.Call.Program {
			// A null that comes from a misfit would pass for "there is none", or for zero in a later sum.
			if err != nil || doubt != "" && isEmpty(value) {
				return nil, "", hopeless("%s; the reply was %s", problem, recap.Value(job.sample(), 250))
			}
			return value, doubt, nil
		}
		job.Call.Program, doubt = program, ""
	}
}

// readReceipts reads the replies to writes. It cannot fail, since the writes have been made whatever a program does.
func (e *Executor) readReceipts(ctx context.Context, job *job) (value any, doubt string, err error) {
	if job.Call.Program != "" && (job.Call.Program != "." || job.replyBytes() <= smallReply) {
		if value, err := e.apply(ctx, job, job.Call.Program); err == nil && !isEmpty(value) {
			return value, "", nil
		}
	}
	receipts := []any{}
	for _, part := range job.parts {
		receipt := map[string]any{}
		object, _ := part.reply.Value.(map[string]any)
		for key, field := range object {
			if naming.IsIdentity(key) || naming.IsID(key) || len(part.reply.Body) <= smallReply/5 {
				receipt[key] = field
			}
		}
		if len(receipt) == 0 {
			receipt["status"] = json.Number(strconv.Itoa(part.reply.Status))
		}
		receipts = append(receipts, receipt)
	}
	if job.Call.Each == "" {
		return receipts[0], "", nil
	}
	return receipts, "", nil
}

// apply runs the program on each reply. One output is the value, several make a list, and so does a fan-out.
func (e *Executor) apply(ctx context.Context, job *job, program string) (any, error) {
	values := []any{}
	for _, part := range job.parts {
		input := part.vars["item"]
		if part.reply != nil {
			input = part.reply.Value
		}
		outputs, err := e.jq.Run(ctx, program, input, part.vars)
		if err != nil {
			return nil, err
		}
		switch {
		case len(outputs) == 1:
			values = append(values, outputs[0])
		case len(outputs) > 1:
			values = append(values, outputs)
		case job.Call.Each == "":
			values = append(values, nil)
		}
	}
	if job.Call.Each == "" {
		return values[0], nil
	}
	return values, nil
}

// partial says how the job's data was cut short. What is computed from a partial fact is partial too.
func (e *Executor) partial(job *job) string {
	partial := job.partial
	for _, part := range job.parts {
		if part.reply != nil {
			partial = cmp.Or(partial, part.reply.Partial)
		}
	}
	for _, fact := range e.used(job.Call.Program, job.Call.Each) {
		partial = cmp.Or(partial, fact.Partial)
	}
	return partial
}
