package recap

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

const (
	tableStart = "table("
	leastRows  = 3
	// mostCompared bounds the rows that are searched for repetition. A longer list is shown as a sample.
	mostCompared = 5000
)

// table writes a list of records with each field's name once, and what they all share once. It reports false for any other list.
func (w *valueWriter) table(list []any, shown, depth int) bool {
	if shown < leastRows || len(list) > mostCompared || depth >= w.depth {
		return false
	}
	rows, fields, cells := make([]map[string]any, len(list)), map[string]bool{}, 0
	for i, item := range list {
		var isRecord bool
		if rows[i], isRecord = item.(map[string]any); !isRecord {
			return false
		}
		for field := range rows[i] {
			fields[field], cells = true, cells+1
		}
	}
	if len(fields) > w.fields || len(fields) == 0 || cells < len(fields)*len(rows)/3 {
		return false
	}
	var columns, shared []string
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		first := rows[0][field]
		always := func(other func(row map[string]any) any) bool {
			return !slices.ContainsFunc(rows, func(row map[string]any) bool {
				value, has := row[field]
				return !has || !reflect.DeepEqual(value, other(row))
			})
		}
		if always(func(map[string]any) any { return first }) {
			constant := valueWriter{detail: w.detail, limit: w.limit}
			constant.write(first, depth+1)
			shared = append(shared, Key(field)+":"+constant.String())
		} else if twin := slices.IndexFunc(columns, func(column string) bool { return always(func(row map[string]any) any { return row[column] }) }); twin >= 0 {
			shared = append(shared, Key(field)+":."+Key(columns[twin]))
		} else {
			columns = append(columns, field)
		}
	}
	w.WriteString(tableStart)
	for i, column := range columns {
		w.separate(i)
		w.WriteString(Key(column))
	}
	if shared != nil {
		w.WriteString("; each also has " + strings.Join(shared, ","))
	}
	w.WriteString(")[")
	for i, row := range rows[:shown] {
		if w.Len() > w.limit {
			return true
		}
		w.separate(i)
		w.WriteByte('(')
		for i, column := range columns {
			w.separate(i)
			if value, has := row[column]; has {
				w.write(value, depth+1)
			}
		}
		w.WriteByte(')')
	}
	if shown < len(rows) {
		fmt.Fprintf(w, ",…%d not shown", len(rows)-shown)
	}
	w.WriteByte(']')
	return true
}

func (w *valueWriter) separate(i int) {
	if i > 0 {
		w.WriteByte(',')
	}
}
