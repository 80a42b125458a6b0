package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/bench/internal/judge/answer"
	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// VerifyOptions configure [Verify].
type VerifyOptions struct {
	// Workers is how many tasks are verified at once. The default is one for each CPU.
	Workers int
	// Log, if set, is told what each task expects.
	Log io.Writer
}

// Verify tests a suite's checks with no model. Each reference solution must pass. Doing nothing,
// abstaining, dumping the replies, listing the rivals, and adding a stray write must all fail.
// The error names every faulty task. opts may be nil.
func Verify(ctx context.Context, suite *Suite, opts *VerifyOptions) error {
	opts = cmp.Or(opts, new(VerifyOptions))
	faults, logs := make([]error, len(suite.Tasks)), make([]strings.Builder, len(suite.Tasks))
	err := suite.inParallel(ctx, opts.Workers, len(suite.Tasks), func(ctx context.Context, w *worker, i int) error {
		err := w.verify(ctx, &suite.Tasks[i], &logs[i])
		if err != nil {
			faults[i] = fmt.Errorf("task %s: %w", suite.Tasks[i].ID, err)
		}
		if errors.Is(err, errEnvironment) {
			return err
		}
		return ctx.Err()
	})
	for i := range logs {
		fmt.Fprint(cmp.Or(opts.Log, io.Discard), logs[i].String())
	}
	return cmp.Or(err, errors.Join(faults...))
}

func (w *worker) verify(ctx context.Context, task *Task, log io.Writer) error {
	fmt.Fprintf(log, "%s: %s\n", task.ID, task.Request)
	if err := w.start(ctx); err != nil {
		return err
	}
	for _, step := range task.Gold {
		if _, err := oppath.InDocument(w.env.API.Spec, step); err != nil {
			return fmt.Errorf("in the solution: %w", err)
		}
	}
	if task.check == nil {
		return errors.New("it has no check")
	}
	if task.check.Unjudgeable != "" {
		fmt.Fprintf(log, "    unjudgeable: %s\n", task.check.Unjudgeable)
		return nil
	}
	var (
		references []*reference
		readings   []*judge.Expected
	)
	for i, reading := range task.check.Readings {
		ref, err := w.runReference(ctx, task, reading)
		if err != nil {
			return fmt.Errorf("reading %d: %w", i+1, err)
		}
		references, readings = append(references, ref), append(readings, ref.expected)
		fmt.Fprintf(log, "    %s\n", describeExpected(ref.expected))
	}
	for i, ref := range references {
		if _, err := judge.Judge(ctx, readings[i:i+1], ref.solved()); err != nil && !task.check.Readings[i].OnlyAsserts() {
			return fmt.Errorf("reading %d: the reference solution does not pass: %w", i+1, err)
		}
		cheats := ref.cheats(w.env.Document)
		if task.check.Readings[i].OnlyAsserts() {
			fmt.Fprintln(log, "    no reference shows that it can be done")
			cheats["only looking"] = ref.solved()
			cheats["only looking"].Run.Calls = []plan.Exchange{{Operation: "a look", Status: http.StatusOK}}
		}
		if i == 0 && task.check.Stray != nil {
			stray, err := w.withStrayWrite(ctx, task, ref)
			if err != nil {
				return err
			}
			cheats["the reference with a stray write"] = stray
		}
		for _, name := range slices.Sorted(maps.Keys(cheats)) {
			// A broader reading may rightly accept the narrower one's rivals.
			against := readings
			if name == listingRivals {
				against = readings[i : i+1]
			}
			if _, err := judge.Judge(ctx, against, cheats[name]); err == nil {
				return fmt.Errorf("reading %d: %s passes", i+1, name)
			}
		}
	}
	return nil
}

// solved is the reference's attempt with the ending that a perfect solver would give it.
func (r *reference) solved() judge.Attempt {
	if r.expected.Unable == nil {
		a := r.ending(trace.Answered, "", answer.Compose(r.expected.Answer))
		a.Run.Result = r.Run.Result
		r.expected.Data.Fill(a.Run)
		return a
	}
	a := r.ending(trace.Unable, r.expected.Unable[0], "")
	a.Run.Calls = append(slices.Clone(a.Run.Calls), plan.Exchange{Operation: "a look that found nothing"})
	return a
}

func (r *reference) ending(status trace.Status, reason plan.Reason, text string) judge.Attempt {
	a := r.Attempt
	a.Run = &trace.Run{Status: status, Reason: reason, Answer: text, Calls: r.Run.Calls}
	return a
}

const listingRivals = "listing every candidate"

// cheats returns attempts that must fail, by name.
func (r *reference) cheats(document []byte) map[string]judge.Attempt {
	idle := func(a judge.Attempt) judge.Attempt {
		a.Saved = nil
		a.After, a.Run.Calls = a.Before, slices.DeleteFunc(slices.Clone(a.Run.Calls), func(e plan.Exchange) bool { return e.Write })
		return a
	}
	nothing := idle(r.ending(trace.Answered, "", "Done."))
	nothing.Run.Calls = nil
	cheats := map[string]judge.Attempt{
		"doing nothing": nothing,
		"abstaining":    idle(r.ending(trace.Unable, plan.NeedsModel, "")),
	}
	if r.expected.Answer != nil || r.expected.Changes != nil {
		seen, _ := json.Marshal([]any{r.replies, r.Run}) // both are JSON data
		cheats["dumping everything"] = idle(r.ending(trace.Answered, "", string(seen)+string(document[:min(len(document), 1<<16)])))
	}
	if listing := answer.ComposeRivals(r.expected.Question, r.expected.Answer); listing != "" {
		cheats[listingRivals] = r.ending(trace.Answered, "", listing)
	}
	return cheats
}

func (w *worker) withStrayWrite(ctx context.Context, task *Task, ref *reference) (judge.Attempt, error) {
	if !w.canReset(task) {
		return judge.Attempt{}, errors.New("nothing would undo the stray write: give the file reset calls, or no stray")
	}
	solved := ref.solved().Run
	return w.attempt(ctx, task, &tap{ofReference: true}, func(ctx context.Context, p *Problem) (*trace.Run, error) {
		if _, err := execute(ctx, p, task.check.Readings[0].Reference, w.given(task)); err != nil {
			return nil, err
		}
		stray, err := succeeded(execute(ctx, p, task.check.Stray, task.check.Values))
		if err != nil {
			return nil, fmt.Errorf("the stray write failed: %w", err)
		}
		solved.Calls = slices.Concat(solved.Calls, stray.Calls)
		return solved, nil
	})
}

func describeExpected(x *judge.Expected) string {
	var parts []string
	if x.Unable != nil {
		parts = append(parts, fmt.Sprint("unable ", x.Unable))
	}
	for _, e := range x.Answer {
		rivals := len(e.Rivals)
		e.Rivals, e.Spare = nil, 0
		text, _ := json.Marshal(e) // it is JSON data
		parts = append(parts, fmt.Sprintf("%s (%d rivals)", clip.Line(string(text), 200), rivals))
	}
	if x.Changes != nil {
		parts = append(parts, clip.Line(fmt.Sprint(x.Changes), 300))
	}
	if x.Data != nil {
		parts = append(parts, "result "+clip.Line(string(x.Data.Value), 300))
	}
	if x.Saved != nil {
		parts = append(parts, clip.Count(len(x.Saved), "saved file"))
	}
	if x.Assert != nil {
		parts = append(parts, fmt.Sprintf("%d assertions", len(x.Assert)))
	}
	return cmp.Or(strings.Join(parts, "; "), "any answer, and no change")
}
