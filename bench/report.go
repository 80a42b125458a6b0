package bench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/restgpt-go/restgpt/internal/file"
)

// A Report is a solver's figures on a suite, and the results behind them.
type Report struct {
	Version int    `json:"version"`
	Suite   string `json:"suite"`
	Solver  string `json:"solver"`
	Trials  int    `json:"trials"`
	// Operations counts those in the API's document, if there is one.
	Operations int `json:"operations,omitempty"`
	Figures
	// ByLength groups the tasks by the length of their gold paths.
	ByLength  []Group     `json:"by_length"`
	ByTag     []Group     `json:"by_tag,omitempty"`
	Published []Published `json:"published,omitempty"`
	// Notices are what a reader of the figures should know.
	Notices []string `json:"notices,omitempty"`
	Results []Result `json:"results"`
}

// A Group is some of a report's tasks.
type Group struct {
	Name string `json:"name"`
	Figures
}

// Published is what others have reported on the same tasks.
type Published struct {
	Method      string  `json:"method"`
	Success     float64 `json:"success"`
	CorrectPath float64 `json:"correct_path"`
	DeltaLength float64 `json:"delta_length"`
}

// A Reporter presents a report in a way of your own.
type Reporter func(*Report) error

// LoadReport reads a report's JSON, from its file or from the folder that was [Options.Out].
func LoadReport(path string) (*Report, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, reportFile)
	}
	data, err := file.ReadText(path)
	if err != nil {
		return nil, err
	}
	report := new(Report)
	if err = decodeVersioned(data, report); err == nil && (report.Tasks == 0 || len(report.Results) == 0) {
		err = errors.New("it is not a report: name the folder of a bench run, or its " + reportFile)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

func newReport(results []Result, metrics []Metric) *Report {
	r := &Report{Version: formatVersion, Results: results, ByLength: []Group{}}
	var all []*Result
	byLength, byTag := map[int][]*Result{}, map[string][]*Result{}
	for i := range results {
		result := &results[i]
		all, r.Trials = append(all, result), max(r.Trials, result.Trial)
		if result.hasGold() {
			byLength[len(result.Gold)] = append(byLength[len(result.Gold)], result)
		}
		for _, tag := range slices.Compact(slices.Sorted(slices.Values(result.Tags))) {
			byTag[tag] = append(byTag[tag], result)
		}
	}
	r.Figures = addUp(all, metrics)
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		r.ByLength = append(r.ByLength, Group{strconv.Itoa(length), addUp(byLength[length], metrics)})
	}
	for _, tag := range slices.Sorted(maps.Keys(byTag)) {
		r.ByTag = append(r.ByTag, Group{tag, addUp(byTag[tag], metrics)})
	}
	return r
}

// report is the last stage.
func (p *pipeline) report(results []Result) (*Report, error) {
	r := newReport(results, p.Metrics)
	r.Suite, r.Solver, r.Published, r.Notices = p.suite.Name, p.solver.Name, p.suite.Published, slices.Clone(p.suite.Notices)
	reused := 0
	for _, j := range p.jobs {
		if j.err != nil {
			continue
		}
		if j.run.Bench.Versions != p.stamp(&j).Versions {
			reused++
		}
		if r.Operations = j.standard.Operations; j.trial == 1 {
			for _, unknown := range j.standard.Unknown {
				r.Notices = append(r.Notices, fmt.Sprintf("Task %s has a gold step that no call can match: %s", j.task.ID, unknown))
			}
		}
	}
	if reused > 0 {
		r.Notices = append(r.Notices, fmt.Sprintf("%d of %d runs were made by another version of the solver or the suite.", reused, len(p.jobs)))
	}
	var errs []error
	if p.store != "" {
		errs = append(errs, p.store.write(reportFile, r), p.save("report.txt", r.WriteText), p.save("report.html", r.WriteHTML))
	}
	for _, reporter := range p.Reporters {
		errs = append(errs, reporter(r))
	}
	return r, errors.Join(errs...)
}

func (p *pipeline) save(name string, write func(io.Writer) error) error {
	var data bytes.Buffer
	return cmp.Or(write(&data), p.store.writeBytes(name, data.Bytes()))
}
