package convert

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/internal/file"
)

// ParseCSV returns a text's rows. With no separator, it takes the one that splits the first rows most evenly.
func ParseCSV(text string, separator rune) ([][]string, error) {
	text = string(file.Text([]byte(text)))
	if !strings.Contains(text, "\n") { // as "CSV (Macintosh)" ends its lines
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if first, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "sep=") && len(strings.TrimSuffix(first, "\r")) == 5 {
		text, separator = rest, rune(first[4]) // as spreadsheets announce it
	}
	if separator == 0 {
		separator = likelySeparator(text)
	}
	rows, err := csvReader(text, separator, false).ReadAll()
	if errors.Is(err, csv.ErrBareQuote) { // as in 5" nails
		rows, err = csvReader(text, separator, true).ReadAll()
	}
	return rows, err
}

func csvReader(text string, separator rune, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t' && separator != ' '
	return reader
}

func likelySeparator(text string) rune {
	const sample = 50
	likeliest, mostRows, widest := ',', 0, 0
	for _, separator := range "\t,;|" {
		reader, rowsOfWidth := csvReader(text, separator, true), map[int]int{}
		for range sample {
			row, err := reader.Read()
			if err != nil {
				break
			}
			rowsOfWidth[len(row)]++
			if rows := rowsOfWidth[len(row)]; len(row) > 1 && (rows > mostRows || rows == mostRows && len(row) > widest) {
				likeliest, mostRows, widest = separator, rows, len(row)
			}
		}
	}
	return likeliest
}

// Objects turns the rows under a header into objects, passing over empty rows and any title above the header.
// A cell that a short row lacks is "". Unless rowKey is empty, it holds each row's number, from 1.
func Objects(rows [][]any, rowKey string) ([]any, error) {
	objects, header, width := []any{}, HeaderOf(rows), 0
	if header < 0 {
		return objects, nil
	}
	for _, row := range rows[header:] {
		for i, cell := range row {
			if !isBlank(cell) {
				width = max(width, i+1)
			}
		}
	}
	keys := keysOf(rows[header], width)
	if slices.Contains(keys, rowKey) {
		return nil, fmt.Errorf("a column is already called %q: choose another name for the row's number", rowKey)
	}
	for n, row := range rows {
		if n <= header || filled(row) == 0 {
			continue
		}
		object := make(map[string]any, width+1)
		for i, key := range keys {
			if object[key] = ""; i < len(row) {
				object[key] = row[i]
			}
		}
		if rowKey != "" {
			object[rowKey] = n + 1
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// HeaderOf finds the first row that is more than half as full as the usual one, and is no caption, or gives -1.
func HeaderOf(rows [][]any) int {
	var counts []int
	for _, row := range rows {
		if count := filled(row); count > 0 {
			counts = append(counts, count)
		}
	}
	if len(counts) == 0 {
		return -1
	}
	slices.Sort(counts)
	usual := counts[len(counts)/2]
	if counts[len(counts)-1] > 2 {
		usual = max(usual, 2) // however sparse the rows, a lone cell is a title
	}
	header := slices.IndexFunc(rows, func(row []any) bool { return 2*filled(row) > usual })
	for next := header + 1; header >= 0 && next < len(rows); next++ {
		if filled(rows[next]) > 0 {
			if isCaption(rows[header], rows[next], next > header+1) {
				return next
			}
			break
		}
	}
	return header
}

// isCaption reports a row such as "Exported, 2030-01-31": it has a figure or stands apart, above a fuller row of words alone.
func isCaption(row, below []any, isApart bool) bool {
	isFigure := func(cell any) bool { return strings.IndexFunc(fmt.Sprint(cell), unicode.IsDigit) == 0 }
	return !isBlank(row[0]) && filled(below) > filled(row) && !slices.ContainsFunc(below, isFigure) && (isApart || slices.ContainsFunc(row, isFigure))
}

// keysOf gives every column a name of its own.
func keysOf(header []any, width int) []string {
	keys, taken := make([]string, width), map[string]bool{}
	for i := range keys {
		name := fmt.Sprint("column_", i+1)
		if i < len(header) && !isBlank(header[i]) {
			name = strings.TrimSpace(fmt.Sprint(header[i]))
		}
		keys[i] = name
		for n := 2; taken[keys[i]]; n++ {
			keys[i] = fmt.Sprint(name, "_", n)
		}
		taken[keys[i]] = true
	}
	return keys
}

func filled(row []any) (count int) {
	for _, cell := range row {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

func isBlank(cell any) bool {
	text, isText := cell.(string)
	return cell == nil || isText && strings.TrimSpace(text) == ""
}
