// Package decode turns the body of an HTTP reply into JSON data.
package decode

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Kind is what a body turned out to be, whatever its label said.
type Kind int

// The kinds, with the data that each gives.
const (
	Empty  Kind = iota // nil
	JSON               // itself; one value a line gives a list
	CSV                // a list of objects, keyed by the first row
	XML                // a tree of objects
	Text               // a string
	Binary             // {content_type, bytes}, the latter a count
)

// Body decodes a body. It never fails: what is not what it claims to be is text, or else binary.
func Body(contentType string, body []byte) (any, Kind) {
	media, params, _ := mime.ParseMediaType(contentType) // a bad label is as good as none
	text, ok := asText(body, media, params["charset"])
	if !ok {
		if media == "" {
			media = http.DetectContentType(body)
		}
		return map[string]any{"content_type": media, "bytes": json.Number(strconv.Itoa(len(body)))}, Binary
	}
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return nil, Empty
	}
	switch {
	case isTable(media):
		if rows, ok := table(text); ok {
			return rows, CSV
		}
	case strings.HasSuffix(media, "/xml"), strings.HasSuffix(media, "+xml"), bytes.HasPrefix(trimmed, []byte("<?xml")):
		if root, ok := tree(trimmed); ok {
			return root, XML
		}
	}
	if strings.Contains(media, "json") || trimmed[0] == '{' || trimmed[0] == '[' {
		if values, ok := jsonValues(trimmed); ok {
			if len(values) > 1 || strings.HasSuffix(media, "ndjson") || strings.HasSuffix(media, "jsonl") {
				return values, JSON
			}
			return values[0], JSON
		}
	}
	return string(text), Text
}

// Cost estimates, without decoding a body, the bytes of memory that doing so takes. It depends less on the body's
// length than on its objects and values, which take the same however short their text.
func Cost(contentType string, body []byte) int64 {
	const perByte, perObject, perValue = 3, 350, 64
	count := func(marks ...byte) (n int64) {
		for _, mark := range marks {
			n += int64(bytes.Count(body, []byte{mark}))
		}
		return n
	}
	cost := perByte * int64(len(body))
	media, _, _ := mime.ParseMediaType(contentType)
	start := bytes.TrimLeft(body, "\ufeff\xff\xfe\x00 \t\r\n")
	switch {
	case isTable(media):
		return cost + perObject*count('\n') + 2*perValue*count(',', ';', '\t')
	case bytes.HasPrefix(start, []byte("<")):
		return cost + perObject*count('<')/2 + perValue*count('=')
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("[")), strings.Contains(media, "json"):
		return cost + perObject*count('{') + perValue*count(',', '[')
	}
	return cost
}

func isTable(media string) bool {
	return strings.HasSuffix(media, "csv") || media == "text/tab-separated-values"
}

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)

// asText returns the body in UTF-8, or false if it is not text.
func asText(body []byte, media, charset string) ([]byte, bool) {
	family, _, _ := strings.Cut(media, "/")
	if family != "text" && !strings.Contains(media, "json") && !strings.HasSuffix(media, "xml") {
		binary := slices.Contains([]string{"image", "audio", "video", "font"}, family) || media == "application/pdf"
		return bytes.TrimPrefix(body, []byte("\ufeff")), len(body) == 0 || !binary && utf8.Valid(body) && bytes.IndexByte(body, 0) < 0
	}
	if match := xmlEncoding.FindSubmatch(body[:min(len(body), 200)]); charset == "" && match != nil {
		charset = string(match[1])
	}
	if charset == "" && !strings.Contains(media, "json") && !utf8.Valid(body) {
		charset = "latin1" // HTTP's old default for text
	}
	declared, err := htmlindex.Get(charset)
	if err != nil {
		declared = unicode.UTF8
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), body)
	return text, err == nil && bytes.IndexByte(text, 0) < 0
}

// jsonValues reads one value, or several objects or lists one after another.
func jsonValues(text []byte) ([]any, bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var values []any
	for {
		var value any
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF) && (len(values) == 1 || text[0] == '{' || text[0] == '[')
		}
		values = append(values, value)
	}
}

// table reads CSV whose first row names the columns. A column of nothing but numbers gives numbers,
// so that it sorts and adds up; "007" is not a number.
func table(text []byte) ([]any, bool) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.LazyQuotes = true
	heading, _, _ := bytes.Cut(text, []byte("\n"))
	for _, separator := range ";\t" {
		if bytes.Count(heading, []byte{byte(separator)}) > bytes.Count(heading, []byte{byte(reader.Comma)}) {
			reader.Comma = separator
		}
	}
	records, err := reader.ReadAll()
	if err != nil || len(records) == 0 {
		return nil, false
	}
	names, records := records[0], records[1:]
	objects, rows := make([]map[string]any, len(records)), make([]any, len(records))
	for i := range records {
		objects[i] = make(map[string]any, len(names))
		rows[i] = objects[i]
	}
	taken := map[string]bool{}
	for column, name := range names {
		for name = strings.TrimSpace(name); taken[name]; {
			name += "_" + strconv.Itoa(column+1)
		}
		taken[name] = true
		numeric := !slices.ContainsFunc(records, func(r []string) bool { return r[column] != "" && !isNumber(r[column]) })
		for i, record := range records {
			switch cell := record[column]; {
			case !numeric:
				objects[i][name] = cell
			case cell == "":
				objects[i][name] = nil
			default:
				objects[i][name] = json.Number(cell)
			}
		}
	}
	return rows, true
}

func isNumber(text string) bool {
	return strings.Trim(text, "-.0123456789") == "" && json.Valid([]byte(text))
}
