package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/console"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func TestTableFitsAndLeavesNothingOut(t *testing.T) {
	run := &trace.Run{Columns: []string{"title", "id"}, Result: []byte(`[{"title":"The long\u001b[2J\ngoodbye","id":1234567890},{"title":"東京","id":7}]`)}
	for columns, want := range map[int]string{
		0:  "title                     id\nThe long goodbye  1234567890\n東京                       7\n",
		22: "title               id\nThe long    1234567890\ngoodbye\n東京                 7\n",
		18: "title: The long\n  goodbye\nid: 1234567890\n\ntitle: 東京\nid: 7\n",
	} {
		if got := console.Table(run, columns); got != want {
			t.Errorf("in %d columns:\n%s", columns, got)
		}
	}
}

func TestALongRunPrintsFewLines(t *testing.T) {
	var out strings.Builder
	ui, run := console.New(nil, &out), &trace.Run{Status: trace.Answered}
	for i := range 2000 {
		exchange := plan.Exchange{Operation: "DELETE /pets/{id}", URL: fmt.Sprint("/pets/", i), Status: 204, Write: true}
		run.Calls = append(run.Calls, exchange)
		ui.Event(trace.Event{Kind: trace.Sent, Exchange: &exchange})
		ui.Event(trace.Event{Kind: trace.Progress, Text: fmt.Sprintf("%d of 2000 written", i+1)})
	}
	ui.Summary(run)
	if got := out.String(); strings.Count(got, "\n") > 30 || !strings.Contains(got, "997 more requests") || !strings.Contains(got, "1980 more") {
		t.Errorf("got:\n%.3000s", got)
	}
}
