package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	indent = "   "
	// unfolded is how many of a call's successes, and how many of its failures, get a line each.
	unfolded = 3
)

// progress is what the console remembers of the run under way.
type progress struct {
	firstAPI string
	tally    tally
}

// A tally counts the requests of one call.
type tally struct {
	shown, shownFailures int
	pages, more, failed  int // folded away
	// note says how far the call has come, and logged when that was last printed.
	note   string
	logged time.Time
}

var stageLabels = map[string]string{
	"planner":  "planning",
	"selector": "choosing calls",
	"caller":   "mending the arguments",
	"parser":   "reading the reply",
	"judge":    "judging",
}

// Event shows one event of a run. End each run with [Console.Summary], which stops the spinner.
func (c *Console) Event(event trace.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if event.Kind == trace.Sent && event.Exchange != nil {
		c.showExchange(event.Exchange)
		return
	}
	if event.Kind == trace.Progress {
		c.showProgress(event)
		return
	}
	if event.Kind == trace.Thinking && c.progress.tally.note != "" && event.Stage == "judge" {
		return
	}
	c.settle()
	switch event.Kind {
	case trace.Thinking:
		label, known := stageLabels[event.Stage]
		if !known {
			label = "thinking"
		}
		c.spin(label)
	case trace.Planned:
		c.paragraph(strconv.Itoa(event.Step)+". ", bold, event.Text)
	case trace.Selected:
		if event.Call != nil {
			c.spin(event.Call.Operation)
		}
	case trace.Parsed:
		if event.Fact != nil {
			c.showFact(event.Fact)
		}
	case trace.Repaired:
		c.println(c.paint(yellow, fit(indent+"↻ "+oneLine(event.Text), c.columns())))
	case trace.Stumbled:
		c.paragraph(indent+"✗ ", red, fit(oneLine(event.Text), 3*c.columns()))
	}
}

func (c *Console) showExchange(exchange *plan.Exchange) {
	t := &c.progress.tally
	switch ok := exchange.OK(); {
	case exchange.Check: // the summary counts it, and a 404 is no failure here
	case !ok && t.shownFailures < unfolded:
		t.shownFailures++
		c.println(c.exchangeLine(exchange))
	case !ok:
		t.failed++
	case exchange.Repeat && t.shown > 0:
		t.pages++
	case t.shown < unfolded:
		t.shown++
		c.println(c.exchangeLine(exchange))
	default:
		t.more++
	}
	c.report(exchange.Operation, cmp.Or(t.note, t.folded()))
}

func (c *Console) showProgress(event trace.Event) {
	operation := ""
	if event.Call != nil {
		operation = event.Call.Operation
	}
	c.progress.tally.note = event.Text
	c.report(operation, event.Text)
}

// report shows how far a call has come: on a terminal in the spinner's line, and in a log now and then.
func (c *Console) report(operation, note string) {
	const logEvery = 30 * time.Second
	line, t := strings.TrimSpace(operation+" "+note), &c.progress.tally
	switch {
	case c.live:
		c.spin(line)
	case t.logged.IsZero():
		t.logged = time.Now()
	case time.Since(t.logged) >= logEvery:
		t.logged = time.Now()
		c.paragraph(indent+"  ", dim, line)
	}
}

func (c *Console) exchangeLine(exchange *plan.Exchange) string {
	status, tone := strconv.Itoa(exchange.Status), green
	if !exchange.OK() {
		tone = red
	}
	if exchange.Status == 0 {
		status = "no reply"
	}
	if c.progress.firstAPI == "" {
		c.progress.firstAPI = exchange.API
	}
	api := ""
	if exchange.API != c.progress.firstAPI {
		api = " " + oneLine(exchange.API)
	}
	lead := indent + "→ " + method(exchange) + " "
	target := fit(readable(exchange.URL), c.columns()-width(lead+"  "+status+api))
	return c.paint(cyan, lead) + target + "  " + c.paint(tone, status) + c.paint(dim, api)
}

func method(exchange *plan.Exchange) string {
	method, _, _ := strings.Cut(oneLine(exchange.Operation), " ")
	return method
}

// readable returns a URL's path and query, unescaped.
func readable(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		address = parsed.Path
		if query, err := url.QueryUnescape(parsed.RawQuery); err == nil && query != "" {
			address += "?" + query
		}
	}
	return oneLine(address)
}

func (t tally) folded() string {
	var parts []string
	if t.more > 0 {
		parts = append(parts, clip.Count(t.more, "more request"))
	}
	if t.pages > 0 {
		parts = append(parts, clip.Count(t.pages, "more page"))
	}
	if t.failed > 0 {
		parts = append(parts, clip.Count(t.failed, "more failure"))
	}
	if len(parts) == 0 {
		return ""
	}
	return "… and " + strings.Join(parts, ", ")
}

// settle ends whatever was under way, so that something else can be printed.
func (c *Console) settle() {
	c.rest()
	if folded := c.progress.tally.folded(); folded != "" {
		c.paragraph(indent+"  ", dim, folded)
	}
	c.progress.tally = tally{}
}

func (c *Console) showFact(fact *plan.Fact) {
	lead := indent + "  " + oneLine(fact.Name) + " = "
	room := c.columns() - width(lead)
	var sketch strings.Builder
	sketchValue(&sketch, fact.Value)
	value, size := oneLine(sketch.String()), ""
	if list, ok := fact.Value.([]any); ok && width(value) > room {
		size = " " + clip.Count(len(list), "item")
	}
	c.println(c.paint(dim, lead) + fit(value, room-len(size)) + c.paint(dim, size))
	if fact.Partial != "" {
		c.paragraph(indent+"  ", yellow, "partial: "+fact.Partial)
	}
	if fact.Doubt != "" {
		c.paragraph(indent+"  ", yellow, "in doubt: "+fact.Doubt)
	}
	for _, note := range fact.Notes {
		c.println(c.paint(dim, fit(indent+"  "+oneLine(note), c.columns())))
	}
}

// sketchValue writes the start of a value as jq would spell it: more than any line has room for.
func sketchValue(out *strings.Builder, value any) {
	const enough = 2000
	switch value := value.(type) {
	case nil:
		out.WriteString("null")
	case string:
		out.WriteString(`"` + fit(value, enough) + `"`)
	case []any:
		out.WriteByte('[')
		for i := 0; i < len(value) && out.Len() < enough; i++ {
			if i > 0 {
				out.WriteString(", ")
			}
			sketchValue(out, value[i])
		}
		out.WriteByte(']')
	case map[string]any:
		out.WriteByte('{')
		for i, key := range namesFirst(value) {
			if i > 0 {
				out.WriteString(", ")
			}
			out.WriteString(key + ": ")
			sketchValue(out, value[key])
		}
		out.WriteByte('}')
	case json.Number:
		out.WriteString(value.String())
	default:
		fmt.Fprint(out, value)
	}
}

// namesFirst orders an object's keys so that what it is called survives the cut at the line's end.
func namesFirst(object map[string]any) []string {
	rank := func(key string) int { return slices.Index([]string{"id", "title", "name"}, key) }
	keys := slices.Sorted(maps.Keys(object))
	slices.SortStableFunc(keys, func(a, b string) int { return rank(b) - rank(a) })
	return keys
}
