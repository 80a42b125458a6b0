package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	maxTopFields   = 22
	maxReplyFields = 14
	inlineBytes    = 44 // a longer object is named, and defined once
)

// replyDepth is 0 for a write, whose reply matters only for the ids in it.
func replyDepth(op *openapi.Operation) int {
	if op.Writes() {
		return 0
	}
	return 2
}

// reply writes a reply's main fields, to the given depth of things within things.
func (d *describer) reply(schema *openapi.Schema, field string, depth int) string {
	for range 3 {
		if schema.Items() == nil {
			break
		}
		if schema.Items().Items() == nil {
			return "[" + d.reply(schema.Items(), field, depth) + "]"
		}
		schema = schema.Items()
	}
	fields := schema.Properties()
	if len(fields) > 3 {
		fields = slices.DeleteFunc(slices.Clone(fields), d.isNoise)
	}
	if len(fields) == 0 || depth < -2 {
		return ""
	}
	isThing := slices.ContainsFunc(fields, func(field openapi.Property) bool { return naming.IsIdentity(field.Name) })
	if depth <= 0 && isThing {
		return identity(fields)
	}
	parts := d.fields(fields, depth, isThing)
	if definition := braced(parts); len(definition) <= inlineBytes || d.nesting == 0 && (schema.Name == "" || !isThing) {
		return definition
	}
	return d.name(cmp.Or(schema.Name, field), parts)
}

func braced(parts []string) string { return "{" + strings.Join(parts, ",") + "}" }

func (d *describer) fields(fields []openapi.Property, depth int, isThing bool) []string {
	limit := maxReplyFields
	if d.nesting == 0 {
		limit = maxTopFields
	}
	kept := keep(fields, limit, d.worth)
	someSuit := slices.ContainsFunc(kept, func(field openapi.Property) bool { return d.suits(field.Name) > 0 })
	var parts []string
	for _, field := range kept {
		inner := depth - 1
		switch aside := d.suits(field.Name) == 0 && len(fields) > 4; {
		case aside && !isThing && someSuit && d.nesting == 0 && field.Schema.Items() == nil:
			inner = -3 // one of many alternatives, as in a search over several kinds
		case aside && isThing || depth <= 0:
			inner = min(inner, 0)
		case !isThing && depth < 2 && len(fields) <= 7 && d.nesting < 4:
			inner = depth // an envelope costs no depth, since its content is the point
		}
		d.nesting++
		value := d.reply(field.Schema, field.Name, inner)
		d.nesting--
		if value == "" && field.Schema != nil && len(field.Schema.Enum) > 1 && len(field.Schema.Enum) <= 6 {
			value = enum(field.Schema, 60)
		}
		if value != "" && value[0] != '[' && value[0] != '{' {
			value = ":" + value
		}
		parts = append(parts, recap.Key(field.Name)+value)
	}
	if len(kept) < len(fields) {
		parts = append(parts, "…")
	}
	return parts
}

// worth favours fields that suit the topic, then dates, then those with short names, which tend to be the basic ones.
func (d *describer) worth(field openapi.Property) int {
	parts := words.Split(field.Name)
	worth := 4*d.suits(field.Name) - len(parts)
	if slices.Contains(parts, "date") || slices.Contains(parts, "at") {
		worth += 2
	}
	if field.Schema != nil && field.Schema.Type == "boolean" {
		worth--
	}
	return worth
}

// identity writes just enough of a thing to refer to it.
func identity(fields []openapi.Property) string {
	var names []string
	for _, field := range fields {
		if len(fields) <= 4 || naming.IsIdentity(field.Name) && len(names) < 4 {
			names = append(names, field.Name)
		}
	}
	if len(names) < len(fields) {
		names = append(names, "…")
	}
	return braced(names)
}

// isNoise reports a field that seldom answers anything: links, and the paging that the caller does.
func (d *describer) isNoise(field openapi.Property) bool {
	parts := words.Split(field.Name)
	return len(parts) == 0 || field.Schema != nil && field.Schema.Deprecated ||
		slices.Contains([]string{"url", "urls", "href", "links", "previous", "offset", "limit", "page", "pages", "cursors"}, parts[len(parts)-1]) && d.suits(field.Name) == 0
}

// A replyType is an object that the catalogue defines once.
type replyType struct {
	name       string
	fields     []string
	definition string
}

// name returns the name of the type with these fields. One that is nearly another is defined as the difference.
func (d *describer) name(hint string, fields []string) string {
	definition := braced(fields)
	for _, known := range d.types {
		extra, absent := without(fields, known.fields), without(known.fields, fields)
		if len(extra)+len(absent) == 0 {
			return known.name
		}
		relative := known.name
		if len(extra) > 0 {
			relative += "+" + braced(extra)
		}
		if len(absent) > 0 {
			relative += "-" + braced(absent)
		}
		// A difference from a difference would be hard to follow.
		if known.definition[0] == '{' && len(relative)+20 < len(definition) {
			definition = relative
		}
	}
	var base string
	for _, word := range words.Split(hint[strings.LastIndexByte(hint, '.')+1:]) {
		if word != "object" && word[0] < utf8.RuneSelf && len(base) < 12 {
			base += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	base = cmp.Or(base, "Thing")
	name := base
	for n := 2; slices.ContainsFunc(d.types, func(t replyType) bool { return t.name == name }); n++ {
		name = fmt.Sprint(base, n)
	}
	d.types = append(d.types, replyType{name, fields, definition})
	return name
}

func without(fields, others []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "…" || slices.Contains(others, field) })
}
