package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/trace"
)

// A call is a request as the server understands it.
type call struct {
	method, path      string
	op                *openapi.Operation // nil if the document has none such
	Path, Query, Body map[string]any
}

func newCall(spec *openapi.Spec, method, path string) call {
	c := call{method: method, path: path, Path: map[string]any{}, Query: map[string]any{}, Body: map[string]any{}}
	if op, values, err := spec.Find(method + " " + path); err == nil {
		c.op = op
		for name, value := range values {
			c.Path[name] = value
		}
	}
	return c
}

func (c call) String() string {
	return fmt.Sprint(c.method, " ", c.path, " query=", c.Query, " body=", c.Body)
}

func (c call) values() map[string]any {
	all := maps.Clone(c.Path)
	maps.Copy(all, c.Query)
	maps.Copy(all, c.Body)
	return all
}

type result struct {
	task                           task
	calls                          []call
	rightOperation, rightArguments bool
	outcome                        string
	usage                          trace.Usage
	err                            error
}

// score allows other reads, since the agent looks at what it is about to change, but no other write and no write twice.
func score(t task, calls []call) result {
	r := result{task: t, calls: calls}
	writes := 0
	for _, c := range calls {
		if c.op == nil || c.op.Writes() {
			if writes++; c.op == nil || c.op != t.gold.op || writes > 1 {
				return result{task: t, calls: calls}
			}
		}
		if c.op == t.gold.op {
			r.rightOperation = true
			r.rightArguments = r.rightArguments || sameArguments(t.gold, c)
		}
	}
	return r
}

func sameArguments(gold, sent call) bool {
	query := maps.Clone(sent.Query)
	// Reading every page sets a page size, which changes no result.
	for _, pageSize := range []string{"limit", "count", "maxResults"} {
		if gold.Query[pageSize] == nil {
			delete(query, pageSize)
		}
	}
	return reflect.DeepEqual(canonical([]any{gold.Path, gold.Query, gold.Body}), canonical([]any{sent.Path, query, sent.Body}))
}

// canonical erases what a form or a query string cannot tell apart: a scalar from its text, JSON from a string that
// holds it, and a list from its items joined by commas. A field that is false or empty counts as absent.
func canonical(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for name, field := range value {
			if field = canonical(field); field != "" && field != "false" {
				fields[name] = field
			}
		}
		return fields
	case []any:
		var items []any
		var texts []string
		for _, item := range value {
			items = append(items, canonical(item))
			if text, ok := items[len(items)-1].(string); ok {
				texts = append(texts, text)
			}
		}
		if len(texts) == len(items) {
			return strings.Join(texts, ",")
		}
		return items
	case string:
		var inner any
		if value != "" && slices.Contains([]byte("[{"), value[0]) && json.Valid([]byte(value)) && decodeJSON([]byte(value), &inner) == nil {
			return canonical(inner)
		}
	}
	return fmt.Sprint(value)
}
