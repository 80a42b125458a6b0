package trace

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Cell is one value of a table: a string as it is, null as nothing, and anything else as JSON.
type Cell struct {
	Text     string
	IsNumber bool
}

// Table lays the result out with a row for each element of a list, or else with one row. Records have the
// run's Columns, lists of one length have numbered columns, and other values the one column "value". With no result, there are no columns.
func (r *Run) Table() (columns []string, rows [][]Cell) {
	if len(r.Result) == 0 {
		return nil, nil
	}
	var elements []json.RawMessage
	if json.Unmarshal(r.Result, &elements) != nil {
		elements = []json.RawMessage{r.Result}
	}
	rows = make([][]Cell, len(elements))
	var lists [][]json.RawMessage
	if json.Unmarshal(r.Result, &lists) == nil && len(lists) > 0 && len(lists[0]) > 1 &&
		!slices.ContainsFunc(lists, func(list []json.RawMessage) bool { return len(list) != len(lists[0]) }) {
		for at := range lists[0] {
			columns = append(columns, "column "+strconv.Itoa(at+1))
			for i, list := range lists {
				rows[i] = append(rows[i], cellOf(list[at]))
			}
		}
		return columns, rows
	}
	if len(r.Columns) == 0 {
		for i, element := range elements {
			rows[i] = []Cell{cellOf(element)}
		}
		return []string{"value"}, rows
	}
	record := map[string]json.RawMessage{}
	for i, element := range elements {
		clear(record)
		_ = json.Unmarshal(element, &record) // a result with columns has only records and nulls
		rows[i] = make([]Cell, len(r.Columns))
		for at, column := range r.Columns {
			rows[i][at] = cellOf(record[column])
		}
	}
	return slices.Clone(r.Columns), rows
}

func cellOf(value json.RawMessage) Cell {
	var text string
	if len(value) == 0 || (value[0] == '"' || value[0] == 'n') && json.Unmarshal(value, &text) == nil {
		return Cell{Text: text}
	}
	if value[0] == '[' || value[0] == '{' {
		var compact bytes.Buffer
		_ = json.Compact(&compact, value) // a saved trace is indented
		return Cell{Text: compact.String()}
	}
	return Cell{Text: string(value), IsNumber: value[0] != 't' && value[0] != 'f'}
}

// WriteCSV writes [Run.Table] under a header row. Text that a spreadsheet would take for a formula gets an apostrophe before it.
func (r *Run) WriteCSV(w io.Writer) error {
	columns, rows := r.Table()
	header := make([]Cell, len(columns))
	for i, column := range columns {
		header[i].Text = column
	}
	var out bytes.Buffer
	writer, line := csv.NewWriter(&out), make([]string, len(columns))
	for _, row := range slices.Insert(rows, 0, header) {
		for i, cell := range row {
			if line[i] = cell.Text; isFormula(cell.Text) {
				line[i] = "'" + cell.Text
			}
		}
		if len(line) == 1 && line[0] == "" {
			out.WriteString(`""`) // readers skip an empty line
		}
		_ = writer.Write(line) // to memory
		writer.Flush()
	}
	_, err := w.Write(out.Bytes())
	return err
}

func isFormula(text string) bool {
	start := strings.TrimSpace(text)
	isNegativeNumber := strings.HasPrefix(text, "-") && json.Valid([]byte(text))
	return strings.IndexAny(text, "\t\r") == 0 || strings.IndexAny(start, "=+-@＝＋－＠") == 0 && !isNegativeNumber
}

// HasRows reports whether the answer leaves a list to the result, so that whoever shows the one should show the other.
func (r *Run) HasRows() bool {
	var rows []json.RawMessage
	return r.ResultProgram != "" && json.Unmarshal(r.Result, &rows) == nil && len(rows) > 0
}
