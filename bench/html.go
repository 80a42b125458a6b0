package bench

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed report.html
var pageSource string

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"show": show, "percent": percent,
		"width": func(value *float64) string { return show("%.1f", value) },
		"brief": func(value any) string {
			text, _ := json.Marshal(value) // a fact is JSON data
			return clip.Line(string(text), 400)
		},
	}).Parse(pageSource))
})

// WriteHTML writes the report as one page that loads nothing from elsewhere.
func (r *Report) WriteHTML(w io.Writer) error {
	page := struct {
		*Report
		Title, Summary string
		Headlines      []row
		Rows           []row
		Costs          []histogram
		Runs           []runView
		Outcomes       []string
	}{Report: r, Title: r.title(), Summary: r.summary(), Rows: r.rows()}
	for _, row := range page.Rows {
		if slices.Contains([]string{"Success", "Wrong answers", "Unwanted writes", "Correct path"}, row.Label) {
			page.Headlines = append(page.Headlines, row)
		}
	}
	page.Costs = slices.DeleteFunc([]histogram{
		r.histogram("API calls", func(r *Result) float64 { return float64(len(r.Path)) }, 1),
		r.histogram("model calls", func(r *Result) float64 { return float64(r.Usage.ModelCalls) }, 1),
		r.histogram("KB of prompts", func(r *Result) float64 { return float64(r.Usage.PromptBytes) / 1000 }, 0.1),
		r.histogram("seconds", func(r *Result) float64 { return r.Seconds }, 0.001),
	}, func(h histogram) bool { return h.Bins == nil })
	for i := range r.Results {
		view := newRunView(&r.Results[i])
		page.Runs, page.Outcomes = append(page.Runs, view), append(page.Outcomes, view.Outcome)
	}
	slices.Sort(page.Outcomes)
	page.Outcomes = slices.Compact(page.Outcomes)
	return pageTemplate().Execute(w, page)
}

type runView struct {
	*Result
	Outcome string
	// GoldHit and PathHit say which steps of each path have a partner in the other.
	GoldHit, PathHit []bool
	// OutOfOrder says that each gold step was called, but not in the gold's order.
	OutOfOrder bool
	Steps      []plan.Step
}

func newRunView(r *Result) runView {
	view := runView{Result: r, Outcome: r.outcome(), GoldHit: make([]bool, len(r.Gold)), PathHit: make([]bool, len(r.Path))}
	for i, call := range r.Path {
		for j, step := range r.Gold {
			if same, _ := oppath.Match([]string{step}, []string{call.Operation}); same && !view.GoldHit[j] && call.Status/100 == 2 {
				view.GoldHit[j], view.PathHit[i] = true, true
				break
			}
		}
	}
	view.OutOfOrder = r.hasGold() && !r.CorrectPath && r.GoldCalled == len(r.Gold)
	if r.Run != nil {
		view.Steps = r.Run.Steps
	}
	return view
}

type histogram struct {
	Title string
	Bins  []bin
}

type bin struct {
	// To is empty if the bin can hold only one value.
	From, To string
	Runs     int
	Height   int // in percent of the tallest
}

// histogram has bins of a round width, and no narrower than finest. It has none if every value is zero.
// A finest of 1 says that the values are counts.
func (r *Report) histogram(title string, value func(*Result) float64, finest float64) histogram {
	const mostBins = 10
	values, largest := make([]float64, len(r.Results)), 0.0
	for i := range r.Results {
		values[i] = max(0, value(&r.Results[i]))
		largest = max(largest, values[i])
	}
	h := histogram{Title: title}
	if largest == 0 {
		return h
	}
	width := finest
	for step := 0; largest/width >= mostBins; step++ {
		width *= []float64{2, 2.5, 2}[step%3]
	}
	h.Bins = make([]bin, int(largest/width)+1)
	tallest := 0
	for _, v := range values {
		b := &h.Bins[int(v/width)]
		b.Runs++
		tallest = max(tallest, b.Runs)
	}
	for i := range h.Bins {
		h.Bins[i].From = fmt.Sprintf("%.4g", float64(i)*width)
		switch to := float64(i+1) * width; {
		case finest != 1:
			h.Bins[i].To = fmt.Sprintf("%.4g", to)
		case width > 1:
			h.Bins[i].To = fmt.Sprintf("%.0f", to-1)
		}
		h.Bins[i].Height = int(math.Ceil(100 * float64(h.Bins[i].Runs) / float64(tallest)))
	}
	return h
}
