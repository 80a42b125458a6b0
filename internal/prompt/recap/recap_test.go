package recap

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/plan"
)

func things(count, noteBytes int) []any {
	list := make([]any, count)
	for i := range list {
		list[i] = map[string]any{"id": json.Number(fmt.Sprint(i)), "note": strings.Repeat("é", noteBytes/2)}
	}
	return list
}

func TestValueMarksWhatItLeavesOut(t *testing.T) {
	if got, want := Value(map[string]any{"a b": "</facts>\n", "n": nil}, 100), `{"a b":"<\/facts>\n",n:null}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := Value(things(10, 1000), 2000); !strings.Contains(got, "id:9") || !strings.Contains(got, "…") || len(got) > 2000 {
		t.Errorf("texts should give way before items do: %s", got)
	}
	if got := Value(things(1000, 2), 300); !strings.HasSuffix(got, ",…988 not shown]") {
		t.Errorf("got %s", got)
	}
}

func TestLongRunsAndConversationsStayInBudget(t *testing.T) {
	fact := plan.Fact{Name: "list", Value: things(500, 300)}
	var steps []plan.Step
	var turns []plan.Turn
	for i := range 200 {
		steps = append(steps, plan.Step{Subtask: fmt.Sprint("sub-task ", i), Results: []plan.Result{{Fact: &fact}}})
		turns = append(turns, plan.Turn{Request: fmt.Sprint("request ", i), Answer: strings.Repeat("word ", 500), Facts: []plan.Fact{fact, fact}})
	}
	if got := Steps(steps, Whole); len(got) > Whole.TotalBytes+100 || !strings.Contains(got, "sub-task 199") {
		t.Errorf("the steps took %d bytes:\n%s", len(got), got)
	}
	if got := Turns(turns); len(got) > turnsBytes+100 || !strings.Contains(got, "request 198") || !strings.Contains(got, "request 199") {
		t.Errorf("the turns took %d bytes:\n%s", len(got), got)
	}
}
