package console

import (
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/trace"
)

const (
	gap = "  "
	// narrowestColumn is what a column of text may be wrapped to, and widestPadding keeps one long cell from widening every row.
	narrowestColumn, widestPadding = 8, 60
)

// Table returns a run's result in aligned columns. To fit a line of that many columns, text is wrapped, or else
// each row becomes a list of its fields. With 0, every row is one line. No row or cell is left out.
func Table(run *trace.Run, columns int) string {
	names, rows := run.Table()
	if names == nil {
		return ""
	}
	header := make([]trace.Cell, len(names))
	for i, name := range names {
		header[i] = trace.Cell{Text: name, IsNumber: len(rows) > 0 && rows[0][i].IsNumber}
	}
	rows = slices.Insert(rows, 0, header)
	widths, least := make([]int, len(names)), make([]int, len(names))
	for _, row := range rows {
		for i := range row {
			row[i].Text = oneLine(row[i].Text)
			cells := width(row[i].Text)
			widths[i] = max(widths[i], cells)
			if !row[i].IsNumber {
				cells = min(cells, narrowestColumn)
			}
			least[i] = max(least[i], cells)
		}
	}
	var out strings.Builder
	if columns > 0 && !narrow(widths, least, columns) {
		writeRecords(&out, rows, columns)
		return out.String()
	}
	for _, row := range rows {
		writeRow(&out, row, widths, columns > 0)
	}
	return out.String()
}

// narrow takes from the widest columns until the line fits, and reports whether it does.
func narrow(widths, least []int, columns int) bool {
	excess := len(gap)*(len(widths)-1) - columns
	for i := range widths {
		widths[i] = max(min(widths[i], columns), least[i])
		excess += widths[i]
	}
	for ; excess > 0; excess-- {
		widest := -1
		for i := range widths {
			if widths[i] > least[i] && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return false
		}
		widths[widest]--
	}
	return true
}

func writeRow(out *strings.Builder, row []trace.Cell, widths []int, wrapped bool) {
	cells, height := make([][]string, len(row)), 1
	for i, cell := range row {
		if cells[i] = []string{cell.Text}; wrapped {
			cells[i] = wrap(cell.Text, widths[i])
		}
		height = max(height, len(cells[i]))
	}
	for n := range height {
		line := make([]string, len(cells))
		for i, lines := range cells {
			text, room := "", widths[i]
			if n < len(lines) {
				text = lines[n]
			}
			if !wrapped {
				room = min(room, widestPadding)
			}
			if padding := strings.Repeat(" ", max(room-width(text), 0)); row[i].IsNumber {
				line[i] = padding + text
			} else {
				line[i] = text + padding
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(line, gap), " ") + "\n")
	}
}

func writeRecords(out *strings.Builder, rows [][]trace.Cell, columns int) {
	for n, row := range rows[1:] {
		if n > 0 {
			out.WriteString("\n")
		}
		for i, cell := range row {
			out.WriteString(strings.Join(wrap(rows[0][i].Text+": "+cell.Text, columns-len(gap)), "\n"+gap) + "\n")
		}
	}
}
