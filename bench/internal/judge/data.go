package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"path/filepath"
	"slices"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/internal/schema"
	"github.com/restgpt-go/restgpt/trace"
)

// Inputs are what a solver gets beside the request.
type Inputs struct {
	// Files may be uploaded, and Given are read as facts. Each holds texts by their files' names.
	Files map[string]string `json:"files,omitempty"`
	Given map[string]string `json:"given,omitempty"`
	// Schema is the one that the result must fit.
	Schema json.RawMessage `json:"schema,omitempty"`
}

func (in Inputs) validate() error {
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(in.Files)), maps.Keys(in.Given)) {
		if !filepath.IsLocal(name) || name != filepath.Base(name) {
			return fmt.Errorf("%q must be a file's name, with no folder", name)
		}
	}
	if in.Schema != nil {
		if _, err := schema.Parse(in.Schema); err != nil {
			return fmt.Errorf("in schema: %w", err)
		}
	}
	return nil
}

// ResultSchema returns the schema that a solver is given, which is "" unless a result is wanted.
func (c *Check) ResultSchema() string {
	if c.Schema == nil && slices.ContainsFunc(c.Readings, func(r Reading) bool { return r.Result+r.Rows != "" }) {
		return "{}"
	}
	return string(c.Schema)
}

// Saves reports whether a reference saves a reply, so that a solver needs a folder.
func (c *Check) Saves() bool {
	for _, reading := range c.Readings {
		for _, call := range reading.Reference {
			if call.Save != "" {
				return true
			}
		}
	}
	return false
}

// Data is the result that a run must have.
type Data struct {
	Value json.RawMessage `json:"value"`
	// AsRows compares the cells of the result's table with Value's lists, whatever the columns are called.
	AsRows  bool `json:"as_rows,omitempty"`
	Ordered bool `json:"ordered,omitempty"`
}

func (r Reading) expectData(s *scope) (*Data, error) {
	source := r.Result + r.Rows
	if source == "" {
		return nil, nil
	}
	outputs, err := jq.Runner{}.Run(s.ctx, string(source), s.input, s.variables)
	if err == nil && len(outputs) != 1 {
		err = errors.New("it must give one value: put a list in […]")
	}
	if err != nil {
		return nil, fmt.Errorf("in %q: %w", source, err)
	}
	for _, row := range elements(outputs[0]) {
		if _, isRecord := row.(map[string]any); isRecord && r.Rows != "" {
			return nil, fmt.Errorf("in %q: give each row as a list of its cells", source)
		}
	}
	value, err := json.Marshal(outputs[0])
	return &Data{Value: value, AsRows: r.Rows != "", Ordered: r.Ordered}, err
}

func elements(value any) []any {
	if list, isList := value.([]any); isList {
		return list
	}
	return []any{value}
}

// Fill gives a run the result that is expected.
func (d *Data) Fill(run *trace.Run) {
	if d == nil {
		return
	}
	if run.Result = d.Value; !d.AsRows {
		return
	}
	records := []map[string]any{}
	for _, row := range elements(decoded(d.Value)) {
		record := map[string]any{}
		for i, cell := range elements(row) {
			if record[fmt.Sprint(i)] = cell; i == len(run.Columns) {
				run.Columns = append(run.Columns, fmt.Sprint(i))
			}
		}
		records = append(records, record)
	}
	run.Result, _ = json.Marshal(records) // they are JSON data
}

func decoded(text json.RawMessage) (value any) {
	_ = decodeStrictly(text, &value) // none is null
	return value
}

func (d *Data) check(run *trace.Run) error {
	switch {
	case d == nil:
		return nil
	case run.Result == nil:
		return errors.New("the run has no result")
	case run.Partial:
		return errors.New("the result is partial")
	}
	var right trace.Run
	d.Fill(&right)
	got, want := d.lines(run), d.lines(&right)
	if len(got) != len(want) {
		return fmt.Errorf("the result has %d rows, and should have %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			return fmt.Errorf("the result has %s where it should have %s", clip.Line(got[i], 200), clip.Line(want[i], 200))
		}
	}
	return nil
}

// lines spells each row of a result in one way.
func (d *Data) lines(run *trace.Run) (lines []string) {
	if d.AsRows {
		_, rows := run.Table()
		for _, row := range rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				if cells[i] = cell.Text; cell.IsNumber {
					cells[i] = plainNumber(cell.Text)
				}
			}
			lines = append(lines, fmt.Sprintf("%q", cells))
		}
	} else {
		for _, element := range elements(decoded(run.Result)) {
			line := ""
			data.Walk(element, func(keys []string, part any) {
				switch part := part.(type) {
				case json.Number:
					line += fmt.Sprint(keys, plainNumber(string(part)), " ")
				case string:
					line += fmt.Sprintf("%v %q ", keys, part)
				case bool, nil:
					line += fmt.Sprint(keys, part, " ")
				default:
					line += fmt.Sprint(keys, " ")
				}
			})
			lines = append(lines, line)
		}
	}
	if !d.Ordered {
		slices.Sort(lines)
	}
	return lines
}

// plainNumber makes 2.50 and 2.5 the same, and forgives a difference past the sixth decimal.
func plainNumber(text string) string {
	number, ok := new(big.Rat).SetString(text)
	if !ok {
		return text
	}
	rounded, _ := number.SetString(number.FloatString(6))
	digits, _ := rounded.FloatPrec()
	return rounded.FloatString(digits)
}

// checkSaved compares what the files hold. Their names are left to assertions.
func (x *Expected) checkSaved(a Attempt) error {
	if got := slices.Sorted(maps.Values(a.Saved)); !slices.Equal(got, x.Saved) {
		return fmt.Errorf("the %d saved files do not hold what the reference's %d do", len(got), len(x.Saved))
	}
	return nil
}
