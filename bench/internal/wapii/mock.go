package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt/openapi"
)

// mockURL is never dialled: the mock is served in process.
const mockURL = "http://wapii.invalid"

// A mock records requests and makes up replies from the document. The ids in the task's text exist in it,
// and it remembers what was written. It never sees the gold.
type mock struct {
	spec *openapi.Spec
	ids  []string

	mu      sync.Mutex
	calls   []call
	written map[string]any
}

var idInText = regexp.MustCompile(`<\w+>|\b[A-Z][a-z]?\d{5,}\b`)

func newMock(t task) *mock {
	return &mock{spec: t.spec, ids: idInText.FindAllString(t.Text, -1), written: map[string]any{}}
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c, err := m.read(r)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls = append(m.calls, c)
	if err != nil || c.op == nil {
		http.Error(w, fmt.Sprint("bad request: ", err), http.StatusBadRequest)
		return
	}
	if c.op.Writes() {
		maps.Copy(m.written, c.Body)
	}
	if c.op.Reply() == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	known := c.values()
	maps.Copy(known, m.written)
	if known["id"] == nil {
		known["id"] = m.subject(c)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(m.invent("", c.op.Reply(), known, 0)) // made-up JSON data always encodes
}

func (m *mock) read(r *http.Request) (call, error) {
	c := newCall(m.spec, r.Method, r.URL.EscapedPath())
	addValues(c.Query, r.URL.Query())
	if strings.Contains(r.Header.Get("Content-Type"), "json") {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return c, err
		}
		return c, decodeJSON(body, &c.Body)
	}
	_ = r.ParseMultipartForm(1 << 20) // it reads a plain form too, and then complains that it is not multipart
	addValues(c.Body, r.PostForm)
	return c, nil
}

func addValues(into map[string]any, values url.Values) {
	for name, list := range values {
		into[name] = strings.Join(list, ",")
	}
}

// subject returns the id of the thing that a call is about: the last one of the task's ids that it names.
func (m *mock) subject(c call) string {
	given := fmt.Sprint(c.values())
	path, _ := url.PathUnescape(c.path)
	subject, last := "X0000001", -1
	for _, id := range m.ids {
		if at := strings.LastIndex(given+path, id); at > last {
			subject, last = id, at
		}
	}
	return subject
}

var continuation = regexp.MustCompile(`(?i)cursor|token|^has_more$|^paging$|^error|^warning`)

func (m *mock) invent(name string, s *openapi.Schema, known map[string]any, depth int) any {
	if variants := s.Variants(); len(variants) > 0 {
		s = variants[0]
	}
	switch {
	case s.Items() != nil && s.Type == "array":
		return m.inventList(s.Items(), known, depth)
	case s.Items() != nil:
		return m.invent(name, s.Items(), known, depth)
	case len(s.Properties()) > 0 || s.Type == "object":
		object := map[string]any{}
		for _, field := range s.Properties() {
			if depth < 4 && !continuation.MatchString(field.Name) {
				object[field.Name] = m.invent(field.Name, field.Schema, known, depth+1)
			}
		}
		return object
	case known[name] != nil:
		return known[name]
	case len(s.Enum) > 0:
		return s.Enum[0]
	case s.Type == "boolean":
		return name == "ok"
	case s.Type == "integer" || s.Type == "number":
		return 1
	case s.Format == "date-time":
		return "2024-05-01T10:00:00Z"
	}
	return strings.TrimSpace("sample " + name)
}

// inventList gives a list near the top of a reply an item for each of the task's ids, and one more.
func (m *mock) inventList(item *openapi.Schema, known map[string]any, depth int) []any {
	list := []any{}
	if depth > 1 {
		return list
	}
	for _, id := range append(slices.Clone(m.ids), "X0000002") {
		known := maps.Clone(known)
		known["id"], known[""] = id, id
		list = append(list, m.invent("", item, known, depth+1))
	}
	return list
}
