package web

import (
	"encoding/json"
	"mime"
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/restgpt-go/restgpt/trace"
)

func offerAs(w http.ResponseWriter, name, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func sendTrace(w http.ResponseWriter, _ *http.Request, run *trace.Run) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="trace.json"`)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(run)
}

// A table is a result with every cell as text.
type table struct {
	Columns []string `json:"columns"`
	// Numeric marks the columns that hold numbers, and nothing else but gaps.
	Numeric []bool     `json:"numeric"`
	Rows    [][]string `json:"rows"`
}

func tableOf(run *trace.Run) table {
	columns, rows := run.Table()
	t := table{Columns: columns, Numeric: make([]bool, len(columns)), Rows: make([][]string, len(rows))}
	hasText := make([]bool, len(columns))
	for i, row := range rows {
		t.Rows[i] = make([]string, len(row))
		for at, cell := range row {
			t.Rows[i][at] = cell.Text
			hasText[at] = hasText[at] || !cell.IsNumber && cell.Text != ""
			t.Numeric[at] = (t.Numeric[at] || cell.IsNumber) && !hasText[at]
		}
	}
	return t
}

func sendResult(w http.ResponseWriter, r *http.Request, run *trace.Run) {
	switch format := r.URL.Query().Get("format"); {
	case run.Result == nil:
		http.Error(w, "The run has no result.", http.StatusNotFound)
	case format == "table":
		sendJSON(w, tableOf(run))
	case format == "csv":
		offerAs(w, "result.csv", "text/csv; charset=utf-8")
		_ = run.WriteCSV(w)
	case format == "json" || format == "":
		offerAs(w, "result.json", "application/json")
		_, _ = w.Write(run.Result)
	default:
		http.Error(w, "The formats are json, csv and table.", http.StatusBadRequest)
	}
}

func sendFile(w http.ResponseWriter, r *http.Request, run *trace.Run) {
	n, _ := strconv.Atoi(r.PathValue("n"))
	if n < 1 || n > len(run.Files) {
		http.Error(w, "The run saved no such file.", http.StatusNotFound)
		return
	}
	// A saved page must not be shown as one of this server's.
	offerAs(w, filepath.Base(run.Files[n-1]), "application/octet-stream")
	http.ServeFile(w, r, run.Files[n-1])
}
