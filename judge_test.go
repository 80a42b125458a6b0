package restgpt_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/llm/provider"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

var itemLine = regexp.MustCompile(`(?m)^(\d+): (.*)$`)

// judging returns a model that answers for each item, last first, and leaves out those for which answer gives nil.
func judging(answer func(item string, batch int) any) llm.Model {
	return llm.Func(func(_ context.Context, request *llm.Request) (*llm.Response, error) {
		answers := []any{}
		lines := itemLine.FindAllStringSubmatch(request.Messages[0].Text, -1)
		for _, line := range slices.Backward(lines) {
			if given := answer(line[2], len(lines)); given != nil {
				n, _ := strconv.Atoi(line[1])
				answers = append(answers, map[string]any{"n": n, "answer": given})
			}
		}
		text, err := json.Marshal(map[string]any{"answers": answers})
		return &llm.Response{Text: string(text)}, err
	})
}

func parity(item string, _ int) any {
	return []string{"even", "odd"}[item[strings.LastIndexAny(item, "0123456789")]%2]
}

func judgeTexts(t *testing.T, model llm.Model, count int, limits restgpt.Limits) *trace.Run {
	config := newShelter().config(model)
	config.Limits = limits
	run, _ := newAgent(t, config).Execute(t.Context(), []plan.Call{{
		Judge: "Odd or even?", Each: fmt.Sprintf(`[range(%d)|"A short text, of the length of a ticket, that ends with the number \(.)"]`, count), Args: `["odd","even"]`, Name: "judged",
	}}, &restgpt.RunOptions{OnEvent: func(trace.Event) {}, Result: `$judged|map(select(.answer==(["even","odd"][.item[-1:]|tonumber%2])))|length`})
	return run
}

func TestJudgingEveryItem(t *testing.T) {
	only := func(wrong any, inBatchesOver int) llm.Model {
		return judging(func(item string, batch int) any {
			if strings.HasSuffix(item, ` 77"`) && batch > inBatchesOver {
				return wrong
			}
			return parity(item, batch)
		})
	}
	terse := llm.Func(func(ctx context.Context, request *llm.Request) (*llm.Response, error) {
		if len(itemLine.FindAllString(request.Messages[0].Text, -1)) > 20 {
			return &llm.Response{Text: `{"answers":[`, Stop: llm.CutOff}, nil
		}
		return judging(parity).Generate(ctx, request)
	})
	small := llm.WithContextSize(llm.Func(func(ctx context.Context, request *llm.Request) (*llm.Response, error) {
		if size := len(promptOf(request)); size > 2048*2 {
			t.Errorf("a prompt of %d bytes leaves no room for the reply", size)
		}
		return judging(parity).Generate(ctx, request)
	}), 2048)
	for name, test := range map[string]struct {
		model                   llm.Model
		items, right, mostCalls int
	}{
		"500 texts":             {judging(parity), 500, 500, 8},
		"many batches":          {judging(parity), 1500, 1500, 24},
		"none":                  {judging(parity), 0, 0, 0},
		"one left out at first": {only(nil, 1), 500, 500, 9},
		"one with a new label":  {only("prime", 1), 500, 500, 9},
		"one never answered":    {only(nil, 0), 100, 99, 8},
		"replies are cut off":   {terse, 100, 100, 9},
		"a small context":       {small, 500, 500, 15},
	} {
		run := judgeTexts(t, test.model, test.items, restgpt.Limits{})
		if string(run.Result) != fmt.Sprint(test.right) || run.Usage.ModelCalls > test.mostCalls || run.Partial != (test.right < test.items) || !plan.Facts(run.Steps)[0].Judged {
			t.Errorf("%s: got %s in %d model calls", name, run, run.Usage.ModelCalls)
		}
	}
}

func TestJudgingStaysWithinLimits(t *testing.T) {
	if run := judgeTexts(t, judging(parity), 500, restgpt.Limits{ModelCalls: 3}); run.Status != trace.Limit || run.Usage.ModelCalls > 3 || !strings.Contains(run.Answer, "model_calls") {
		t.Errorf("got %s in %d model calls", run, run.Usage.ModelCalls)
	}
	if run := judgeTexts(t, judging(func(string, int) any { return "nonsense" }), 500, restgpt.Limits{}); run.Status == trace.Answered || run.Usage.ModelCalls > 12 {
		t.Errorf("nonsense: got %s in %d model calls", run, run.Usage.ModelCalls)
	}
}

func TestJudgingReplaysInOtherWords(t *testing.T) {
	path := filepath.Join(t.TempDir(), "recording.jsonl")
	judgeTexts(t, provider.Record(judging(parity), path), 200, restgpt.Limits{})
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(read(t, path), "Question: ", "Asked: ")), 0o600); err != nil {
		t.Fatal(err)
	}
	replay, err := provider.Replay(path)
	if err != nil {
		t.Fatal(err)
	}
	if run := judgeTexts(t, replay, 200, restgpt.Limits{}); string(run.Result) != "200" {
		t.Errorf("got %s", run)
	}
}

func TestWritesThatRestOnAJudgement(t *testing.T) {
	isYoung := func(item string, _ int) any { return strings.Contains(item, "Junior") }
	yesOrNo := plan.Call{Judge: "Young?", Each: "$dogs", Args: `{type:"boolean"}`, Name: "dogs"}
	picking := yesOrNo
	picking.Program = "select(.)|{item:{id:$item.id},answer:.}"
	misreading := yesOrNo
	misreading.Program = `{item:$item,answer:($item.kind=="dog")}`
	for name, test := range map[string]struct {
		judge  plan.Call
		answer func(string, int) any
		id     string
		told   string
	}{
		"an item's own id":    {yesOrNo, isYoung, "$item.item.id", ""},
		"through a program":   {picking, isYoung, "$item.item.id", ""},
		"the model's id":      {plan.Call{Judge: "Which id?", Each: "$dogs", Name: "dogs"}, func(string, int) any { return "104" }, "$item.answer", "neither the request nor a fact"},
		"a field not there":   {misreading, isYoung, "$item.item.id", "no field kind"},
		"no schema":           {plan.Call{Judge: "Young?", Each: "$dogs", Args: `{young:"boolean"}`, Name: "dogs"}, isYoung, "$item.item.id", "JSON Schema"},
		"no list":             {plan.Call{Judge: "Young?", Name: "dogs"}, isYoung, "$item.item.id", "has each"},
		"an item is left out": {yesOrNo, func(item string, _ int) any { return map[bool]any{true: true}[strings.Contains(item, "Junior")] }, "$item.item.id", "1 of 2 items got no answer"},
	} {
		calls := []plan.Call{dogs, test.judge, {Operation: "DELETE /pets/{pet_id}", Each: "$dogs|map(select(.answer))", Args: "{pet_id:" + test.id + "}"}}
		for _, exact := range []bool{true, false} {
			s := newShelter()
			config := s.config(nil)
			config.StageModels, config.Stages, config.Approver = map[string]llm.Model{"judge": judging(test.answer)}, naming(calls, ""), restgpt.ApproveAll
			var run *trace.Run
			if exact {
				run, _ = newAgent(t, config).Execute(t.Context(), calls, nil)
			} else {
				run, _ = newAgent(t, config).Run(t.Context(), "Hand over the young dogs", nil)
			}
			steps, _ := json.Marshal(run.Steps)
			if test.told == "" && (run.Status != trace.Answered || !slices.Equal(s.writes(), []string{"DELETE /pets/7"})) ||
				test.told != "" && (run.Status == trace.Answered || len(s.writes()) > 0 || !strings.Contains(string(steps), test.told)) {
				t.Errorf("%s, exact %v: got %s with %v", name, exact, run, s.writes())
			}
		}
	}
}
