// Package recap writes what a run has learned so far for a prompt, within a budget of bytes.
package recap

import (
	"fmt"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
)

// A View says how much a stage needs to see.
type View struct {
	// FactBytes and TotalBytes bound one fact and all of the steps.
	FactBytes, TotalBytes int
	// Methods shows the arguments and programs of calls that went well, too.
	Methods bool
}

// The planner answers from facts, so it sees them whole where they fit. The other stages only refer to them.
var (
	Whole = View{FactBytes: 5000, TotalBytes: 11000, Methods: true}
	Brief = View{FactBytes: 500, TotalBytes: 4000}
)

const (
	turnsBytes     = 4000
	leastFactBytes = 100
)

// Steps writes the steps with their facts, fenced as data. Older facts shrink first.
func Steps(steps []plan.Step, view View) string {
	if len(steps) == 0 {
		return ""
	}
	older, latest := view.FactBytes, view.FactBytes
	text := writeSteps(steps, view.Methods, older, latest)
	for len(text) > view.TotalBytes && latest > leastFactBytes {
		if older > max(latest/8, leastFactBytes) {
			older /= 2
		} else {
			latest /= 2
		}
		text = writeSteps(steps, view.Methods && latest == view.FactBytes, older, latest)
	}
	if over := len(text) - view.TotalBytes; over > 0 {
		_, text, _ = strings.Cut(text[over:], "\n")
		text = "(the start is left out)\n" + text
	}
	return "<facts>\n" + text + "</facts>"
}

func writeSteps(steps []plan.Step, methods bool, older, latest int) string {
	var out strings.Builder
	for i, step := range steps {
		if step.Question != "" {
			fmt.Fprintf(&out, "%d. Asked: %s\nThe user said: %s\n", i+1, Line(step.Question, 400), Line(step.Reply, 600))
			continue
		}
		fmt.Fprintf(&out, "%d. %s\n", i+1, Line(step.Subtask, 400))
		if step.Problem != "" {
			fmt.Fprintf(&out, "No call: %s\n", Line(step.Problem, 400))
		}
		factBytes := older
		if i == len(steps)-1 {
			factBytes = latest
		}
		for _, result := range step.Results {
			writeResult(&out, result, methods, factBytes)
		}
	}
	return out.String()
}

func writeResult(out *strings.Builder, result plan.Result, methods bool, factBytes int) {
	call := result.Call
	parts := []string{"-", call.API, call.Operation}
	if methods || result.Fact == nil || len(result.Fact.Notes) > 0 {
		if call.Each != "" {
			parts = append(parts, "each", clip.Text(call.Each, 100))
		}
		parts = append(parts, clip.Text(call.Args, 300))
		if call.AllPages {
			parts = append(parts, "all pages")
		}
		if call.Program != "" && !result.Write && result.Fact != nil {
			parts = append(parts, "|", clip.Text(call.Program, 240))
		}
	}
	out.WriteString(Line(strings.Join(parts, " "), 800) + "\n")
	switch {
	case result.Refused:
		fmt.Fprintf(out, "REFUSED by the user: %s\n", Line(result.Error, 500))
	case result.Fact == nil:
		fmt.Fprintf(out, "FAILED: %s\n", Line(result.Error, 500))
	default:
		if result.Write {
			out.WriteString("done; ")
		}
		writeFact(out, *result.Fact, factBytes)
	}
}

func writeFact(out *strings.Builder, fact plan.Fact, limit int) {
	fmt.Fprintf(out, "$%s = %s", fact.Name, Value(fact.Value, limit))
	if list, ok := fact.Value.([]any); ok && len(list) > 3 {
		fmt.Fprintf(out, " (%d items)", len(list))
	}
	if fact.Partial != "" {
		fmt.Fprintf(out, " (PARTIAL: %s)", Line(fact.Partial, 200))
	}
	if fact.Doubt != "" {
		fmt.Fprintf(out, " (IN DOUBT: %s)", Line(fact.Doubt, 400))
	}
	for _, note := range fact.Notes {
		fmt.Fprintf(out, " (%s)", Line(note, 400))
	}
	out.WriteByte('\n')
}

// Turns writes as much of the conversation as fits, favouring the latest turns.
func Turns(turns []plan.Turn) string {
	var text string
	for age := range turns {
		turn := turns[len(turns)-1-age]
		var out strings.Builder
		fmt.Fprintf(&out, "User: %s\n", Line(turn.Request, 400))
		for _, fact := range turn.Facts[max(0, len(turn.Facts)-4):] {
			if age < 3 {
				writeFact(&out, fact, 500>>age)
			}
		}
		fmt.Fprintf(&out, "You: %s\n", Line(turn.Answer, max(1000>>age, 200)))
		if text != "" && len(text)+out.Len() > turnsBytes {
			break
		}
		text = out.String() + text
	}
	if text == "" {
		return ""
	}
	return "<earlier>\n" + text + "</earlier>"
}

// Context writes what every stage is told first: the date, the conversation, the request and the steps.
// The time of day is left out, so that the same question makes the same prompt; jq has it as $now.
func Context(state *plan.State, steps []plan.Step, view View) string {
	return lines("Today: "+state.Now.Format("Mon 2006-01-02 -07:00"), Turns(state.Turns), "Request: "+state.Request, Steps(steps, view))
}

// Rules writes the user's instructions, for the run and for each API.
func Rules(state *plan.State) string {
	rules := []string{state.Instructions}
	for _, api := range state.APIs {
		if api.Instructions != "" && len(state.APIs) > 1 {
			rules = append(rules, api.Name+": "+api.Instructions)
		} else {
			rules = append(rules, api.Instructions)
		}
	}
	return lines(rules...)
}

func lines(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}
