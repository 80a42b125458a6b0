// Package judge has a model answer one question about each item of a list. The model sees nothing else.
package judge

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
)

// Stage is the name under which the model is asked.
const Stage = "judge"

//go:embed prompt.tmpl
var promptText string

var wording = template.Must(template.New(Stage).Parse(promptText))

const (
	// rounds bounds how often an item is asked about. Each round's batches are a quarter of the size of the last's.
	rounds = 3
	// mostItems keeps a batch short enough for a model to keep its numbers straight.
	mostItems = 64
	// A batch has at most these, however large the model's context.
	mostBytes, mostReplyTokens = 64 << 10, 4000
	// assumedContext bounds one item where the model does not tell its context.
	assumedContext = 128_000
)

// ErrTooLong reports an item that does not fit the model's context.
var ErrTooLong = errors.New("too long for the model to read")

// A Memory holds a run's answers, so that an item is paid for once, even if a call has to be made again.
type Memory map[[3]string]any

// A Task is one question for many items.
type Task struct {
	State    *plan.State
	Question string
	Form     *Form
	Parallel int
	Memory   Memory
	// Progress is told how many of the distinct items have been answered.
	Progress func(done, all int)

	mu        sync.Mutex
	done, all int
}

// Run returns an answer for each item, and the places of those that got none that fits, where it is nil.
func (t *Task) Run(ctx context.Context, items []any) (answers []any, unanswered []int, err error) {
	// A token is about three bytes of JSON. Half the context is for the items, and a quarter for the reply.
	tokens := cmp.Or(llm.ContextSize(t.State.Model), assumedContext)
	room := tokens/2*3 - len(t.Question) - len(t.Form.text)
	size := min(mostItems, min(tokens/4, mostReplyTokens)/t.Form.tokens)

	texts, seen := make([]string, len(items)), map[string]bool{}
	var open []string
	for i, item := range items {
		if texts[i] = asLine(item); len(texts[i]) > room {
			return nil, nil, fmt.Errorf("item %d has %d bytes, which is %w: keep only the fields that the question needs", i+1, len(texts[i]), ErrTooLong)
		}
		if !seen[texts[i]] && !t.isAnswered(texts[i]) {
			open, seen[texts[i]] = append(open, texts[i]), true
		}
	}
	t.all = len(open)
	for range rounds {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(max(t.Parallel, 1))
		for _, batch := range batches(open, max(size, 1), min(room, mostBytes)) {
			group.Go(func() error { return t.ask(ctx, batch) })
		}
		if err := group.Wait(); err != nil {
			return nil, nil, err
		}
		open, size = slices.DeleteFunc(open, t.isAnswered), min(size, len(open))/4
	}
	answers = make([]any, len(items))
	for i, text := range texts {
		if answers[i] = t.Memory[t.key(text)]; !t.isAnswered(text) {
			unanswered = append(unanswered, i)
		}
	}
	return answers, unanswered, nil
}

// asLine gives an item as JSON, in which no text can start a line or close the list.
func asLine(item any) string {
	text, _ := json.Marshal(item) // it is JSON data
	return string(text)
}

func (t *Task) key(item string) [3]string { return [3]string{t.Question, t.Form.text, item} }

func (t *Task) isAnswered(item string) bool {
	_, answered := t.Memory[t.key(item)]
	return answered
}

func batches(items []string, mostItems, mostBytes int) (all [][]string) {
	start, size := 0, 0
	for i, item := range items {
		if i > start && (i-start == mostItems || size+len(item) > mostBytes) {
			all, start, size = append(all, items[start:i]), i, 0
		}
		size += len(item) + len("64: \n")
	}
	if start < len(items) {
		all = append(all, items[start:])
	}
	return all
}

type reply struct {
	Answers []struct {
		N      int             `json:"n"`
		Answer json.RawMessage `json:"answer"`
	} `json:"answers"`
}

// ask remembers the answers that fit. The other items are left for the next round.
func (t *Task) ask(ctx context.Context, batch []string) error {
	lines := make([]string, len(batch))
	for i, item := range batch {
		lines[i] = fmt.Sprintf("%d: %s", i+1, item)
	}
	// A recording knows a batch by what was asked, in whatever words.
	slip := &plan.Slip{Call: plan.Call{Args: t.Question + t.Form.text + strings.Join(lines, "\n")}}
	var answers map[int]any
	_, err := prompt.Ask(situation.With(ctx, t.State, slip), llm.Func(t.generate), prompt.Question{
		Stage: Stage, Template: wording, Data: map[string]any{"Question": t.Question, "Schema": t.Form.text, "Lines": lines},
		Schema: prompt.Object("answers", `{"type":"array","items":`+string(prompt.Object("n", `{"type":"integer"}`, "answer", t.Form.text))+`}`),
	}, func(r *reply) (err error) {
		answers, err = t.usable(r, len(batch))
		return err
	})
	if errors.Is(err, prompt.ErrUnusable) {
		return nil
	} else if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for n, answer := range answers {
		t.Memory[t.key(batch[n-1])] = answer
	}
	t.done += len(answers)
	t.Progress(t.done, t.all)
	return nil
}

// generate gives up on a reply that ended early, which only a smaller batch can cure.
func (t *Task) generate(ctx context.Context, request *llm.Request) (*llm.Response, error) {
	response, err := t.State.Model.Generate(ctx, request)
	if err == nil && response.Stop != "" {
		return nil, prompt.ErrUnusable
	}
	return response, err
}

// usable returns the answers that fit, by number. If the numbers are not those of the items, no answer is sure to be in its place.
func (t *Task) usable(r *reply, count int) (map[int]any, error) {
	answers, given := map[int]any{}, map[int]bool{}
	misfit := errors.New("answers is empty")
	for _, entry := range r.Answers {
		if entry.N < 1 || entry.N > count || given[entry.N] {
			return nil, fmt.Errorf("give each n from 1 to %d once", count)
		}
		given[entry.N] = true
		if answer, err := t.Form.read(entry.Answer); err != nil {
			misfit = fmt.Errorf("answer %d: %w", entry.N, err)
		} else {
			answers[entry.N] = answer
		}
	}
	if len(answers) == 0 {
		return nil, misfit
	}
	return answers, nil
}
