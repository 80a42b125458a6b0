// Package shape describes a reply's structure in a few lines, however large the reply is.
package shape

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	maxSamples = 9  // distinct values kept for a field, enough to show an enum whole
	maxFields  = 80 // past this an object is taken for a map, and its keys for data
)

// A node is all the values found at one path, merged.
type node struct {
	samples []any
	varied  bool // more distinct values than samples
	null    bool
	items   *node
	length  int // of the longest list
	fields  map[string]*node
	more    bool // more keys than fields
}

// Of describes the value in about limit bytes: each field with sample values, each list with its length.
// The schema, which may be nil, only supplies descriptions, since real replies often differ from it.
func Of(value any, schema *openapi.Schema, limit int) string {
	root := new(node)
	root.add(value)
	var text string
	for _, w := range []writer{{depth: 8, samples: 3, describe: true}, {depth: 6, samples: 2}, {depth: 4, samples: 1}, {depth: 3, samples: 1}, {depth: 3}, {depth: 2}, {depth: 1}} {
		if text = w.write(root, schema, 0); len(text) <= limit {
			break
		}
	}
	return clip.Text(text, limit)
}

func (n *node) add(value any) {
	switch value := value.(type) {
	case nil:
		n.null = true
	case []any:
		if n.items == nil {
			n.items = new(node)
		}
		n.length = max(n.length, len(value))
		for _, item := range value {
			n.items.add(item)
		}
	case map[string]any:
		n.addObject(value)
	default:
		if n.varied || slices.Contains(n.samples, value) {
			return
		}
		if n.varied = len(n.samples) == maxSamples; !n.varied {
			n.samples = append(n.samples, value)
		}
	}
}

func (n *node) addObject(object map[string]any) {
	if n.fields == nil {
		n.fields = map[string]*node{}
	}
	var fresh []string
	for key, value := range object {
		if field := n.fields[key]; field != nil {
			field.add(value)
		} else {
			fresh = append(fresh, key)
		}
	}
	slices.Sort(fresh)
	for _, key := range fresh {
		if n.more = len(n.fields) == maxFields; n.more {
			return
		}
		n.fields[key] = new(node)
		n.fields[key].add(object[key])
	}
}

type writer struct {
	depth, samples int
	describe       bool
}

func (w writer) write(n *node, schema *openapi.Schema, depth int) string {
	var forms []string
	if n.fields != nil {
		forms = append(forms, w.object(n, schema, depth))
	}
	if n.items != nil && n.length == 0 {
		forms = append(forms, "[]")
	} else if n.items != nil {
		forms = append(forms, fmt.Sprintf("[%d× %s]", n.length, w.write(n.items, schema.Items(), depth)))
	}
	shown := min(len(n.samples), w.samples)
	if !n.varied && w.samples > 1 {
		shown = len(n.samples)
	}
	for _, sample := range n.samples[:shown] {
		if text, ok := sample.(string); ok {
			sample = clip.Text(text, 32)
		}
		forms = append(forms, recap.Value(sample, 80))
	}
	if shown < len(n.samples) || n.varied {
		forms = append(forms, "…")
	}
	if n.null {
		forms = append(forms, "null")
	}
	return strings.Join(forms, "|")
}

func (w writer) object(n *node, schema *openapi.Schema, depth int) string {
	if depth >= w.depth {
		return "{…}"
	}
	schemas := map[string]*openapi.Schema{}
	if w.describe {
		for _, property := range schema.Properties() {
			schemas[property.Name] = property.Schema
		}
	}
	var fields []string
	for _, key := range slices.Sorted(maps.Keys(n.fields)) {
		field := recap.Key(key) + ":" + w.write(n.fields[key], schemas[key], depth+1)
		if s := schemas[key]; s != nil && s.Description != "" && n.fields[key].samples != nil {
			field += " (" + recap.Line(s.Description, 60) + ")"
		}
		fields = append(fields, field)
	}
	if n.more {
		fields = append(fields, "…")
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
