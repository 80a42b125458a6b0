package restgpt

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/jq/convert"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
)

// ReadFact reads a file as a fact, for [Config.Given]. With no name, the fact is named after the file.
//
// A .json file is its value, and a .jsonl or .ndjson file the list of its lines. Any other is CSV, and gives a list
// of records whose cells are text, under names such as due_date for the heading "Due Date".
// The fact's notes name a row that may not be a record.
func ReadFact(name, path string) (plan.Fact, error) {
	extension := filepath.Ext(path)
	if name == "" {
		name = regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(strings.TrimSuffix(filepath.Base(path), extension)), "_")
		if name = strings.Trim(name, "_"); !factName.MatchString(name) || slices.Contains([]string{"item", "now", "headers"}, name) {
			name = strings.TrimSuffix("file_"+name, "_")
		}
	}
	fact := plan.Fact{Name: name}
	text, err := file.ReadText(path)
	if err != nil {
		return fact, err
	}
	switch extension = strings.ToLower(extension); {
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		err = errors.New(`it is not UTF-8 text: save it as "CSV UTF-8", or as JSON`)
	case len(bytes.TrimSpace(text)) == 0:
		err = errors.New("it is empty")
	case extension == ".json" || extension == ".jsonl" || extension == ".ndjson":
		err = readJSON(&fact, text, extension != ".json")
	default:
		err = readCSV(&fact, string(text))
	}
	if err != nil {
		return fact, fmt.Errorf("reading %s: %w", path, err)
	}
	return fact, nil
}

func readJSON(fact *plan.Fact, text []byte, isLines bool) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var values []any
	for {
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n")), err)
		} else if err != nil {
			return fmt.Errorf("it is not whole JSON: %w", err)
		}
		values = append(values, value)
	}
	if fact.Value = values; len(values) == 1 && !isLines {
		fact.Value = values[0]
	}
	// The user's own nulls and empty lists are meant, so a write may pass them on.
	nulls, lists := map[string]bool{}, map[string]bool{}
	data.Objects(fact.Value, func(record map[string]any) {
		for key, field := range record {
			if _, isList := field.([]any); isList {
				lists[key] = true
			} else if field == nil {
				nulls[key] = true
			}
		}
	})
	fact.Nulls, fact.Lists = slices.Sorted(maps.Keys(nulls)), slices.Sorted(maps.Keys(lists))
	return nil
}

func readCSV(fact *plan.Fact, text string) error {
	lines, err := convert.ParseCSV(text, 0)
	if err != nil {
		return err
	}
	rows := make([][]any, len(lines))
	for i, line := range lines {
		for _, cell := range line {
			rows[i] = append(rows[i], strings.TrimSpace(cell))
		}
	}
	at := convert.HeaderOf(rows)
	if at < 0 {
		return errors.New("it has no header row")
	}
	header := slices.Clone(rows[at])
	for i, heading := range header {
		name := fieldName(data.Text(heading))
		if rows[at][i] = name; name != "" && !slices.Contains(fact.Columns, name) {
			fact.Columns = append(fact.Columns, name)
		}
	}
	// A long export may repeat its header.
	body := slices.DeleteFunc(rows[at+1:], func(row []any) bool { return slices.Equal(row, header) })
	records, err := convert.Objects(rows[:at+1+len(body)], "")
	fact.Value = records
	if doubt := doubtAbout(rows[:at+1+len(body)], at, text); doubt != "" {
		fact.Notes = append(fact.Notes, fmt.Sprintf("%s was taken for the header of $%s, but %s", recap.Value(header, 100), fact.Name, doubt))
	}
	if last := len(records) - 1; last >= 2 {
		for place, i := range []int{0, last} {
			if isUnlike(records[i], records[1:last], fact.Columns) {
				fact.Notes = append(fact.Notes, fmt.Sprintf("the %s row of $%s is unlike the others, so it may hold units, totals or a remark: %s",
					[]string{"first", "last"}[place], fact.Name, recap.Value(records[i], 150)))
			}
		}
	}
	return err
}

var blankSecondLine = regexp.MustCompile(`^[^\n]+\n("")?\r?\n\s*\S`)

// doubtAbout says why the row that was taken for the header may not be it, or is "".
func doubtAbout(rows [][]any, at int, text string) string {
	header := rows[at]
	for _, row := range rows[at+1:] {
		for i, cell := range row {
			if i > 0 && cell != "" && (i >= len(header) || header[i] == "") { // a first column of row numbers often has no name
				return fmt.Sprintf("column %d has no name there: it may be a title, or a cell may lack its quotes", i+1)
			}
		}
	}
	if len(header) == 1 && blankSecondLine.MatchString(text) {
		return "an empty line follows it, so it may be a title"
	}
	return ""
}

// isUnlike reports a record that is empty, or has no digit, where all the others are not: in the first column, or in half of them.
func isUnlike(record any, others []any, columns []string) bool {
	odd := 0
	for i, column := range columns {
		cell := func(record any) string { fields, _ := record.(map[string]any); return data.Text(fields[column]) }
		lacksDigit := func(record any) bool { return !strings.ContainsFunc(cell(record), unicode.IsDigit) }
		isEmpty := func(record any) bool { return cell(record) == "" }
		if lacksDigit(record) && !slices.ContainsFunc(others, lacksDigit) || isEmpty(record) && !slices.ContainsFunc(others, isEmpty) {
			if odd++; i == 0 || 2*odd >= len(columns) {
				return true
			}
		}
	}
	return false
}

// fieldName spells a heading one way, however it was typed. One like firstName is a program's, and stays.
func fieldName(heading string) string {
	if first, _ := utf8.DecodeRuneInString(heading); unicode.IsLower(first) && factName.MatchString(heading) {
		return heading
	}
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	return cmp.Or(strings.Join(words, "_"), heading)
}
