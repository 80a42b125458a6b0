package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	explained     = 3 // this many of the best operations have their inputs explained
	maxParameters = 22
	maxBodyFields = 16
	maxEnumBytes  = 130

	lineProseBytes  = 400
	leastProseBytes = 40
	catchAllBytes   = 1000 // the user wrote it for the model
)

// The caller does the paging, so the model need not see these.
var pagingParameters = []string{"page", "offset", "cursor", "pagetoken", "startingafter", "endingbefore", "continue"}

// A describer writes operations, choosing among many fields those that suit a topic.
type describer struct {
	topic map[string]bool // stems
	// types holds the reply types that the lines so far have named.
	types []replyType
	// nesting is how deep the reply being written is, which bounds a type that holds itself.
	nesting int
}

func newDescriber(about string) *describer {
	d := &describer{topic: map[string]bool{}}
	for _, word := range words.Split(about) {
		if len(word) > 2 && !slices.Contains(filler, word) {
			d.topic[words.Stem(word)] = true
		}
	}
	return d
}

var filler = strings.Fields("the and for with its that from then all get each their this name ids has")

// routine holds the stems that any summary might use.
var routine = strings.Fields("list detail return retriev fetch inform about given specifi")

// suits counts the topic's words in the text.
func (d *describer) suits(text string) int {
	count := 0
	for _, word := range words.Split(text) {
		if d.topic[words.Stem(word)] {
			count++
		}
	}
	return count
}

// line writes one operation: path, inputs, reply and summary.
func (d *describer) line(e entry, explain bool) string {
	line := e.String() + deprecation(e.op)
	var inputs []openapi.Property
	var catchAll string
	for _, parameter := range e.op.Parameters() {
		if parameter.CatchAll {
			catchAll = " " + parameter.Name + "{…} (" + d.prose(parameter.Description, catchAllBytes) + ")"
			continue
		}
		plainPath := parameter.In == "path" && (parameter.Schema == nil || len(parameter.Schema.Enum) == 0)
		paging := !parameter.Required && slices.Contains(pagingParameters, strings.Join(words.Split(parameter.Name), ""))
		if !plainPath && !paging && !parameter.Deprecated {
			inputs = append(inputs, asProperty(parameter))
		}
	}
	if len(inputs) > 0 && explain {
		line += " " + d.inputs(inputs, maxParameters, 2, true)
	} else if len(inputs) > 0 {
		line += " " + d.inputs(inputs, maxParameters/2, 1, false)
	}
	line += catchAll
	if body := e.op.Body(); body != nil {
		line += " body" + d.body(body, explain)
	}
	if reply := cmp.Or(d.reply(e.op.Reply(), "", replyDepth(e.op)), replyInProse(e.op, lineProseBytes/2)); reply != "" {
		line += " → " + reply
	}
	if explain && e.op.Writes() {
		// A warning is seldom in the first sentence.
		if told := plain(e.op.Description, lineProseBytes); strings.Contains(told, ". ") {
			return line + " # " + told
		}
		return line + summary(e.op, 130)
	}
	return line + summary(e.op, 60)
}

// body writes a body's fields or, where the document declares none, what it says of them.
func (d *describer) body(body *openapi.Body, explain bool) string {
	if told := cmp.Or(body.Description, body.Schema.Description); told != "" && !hasFields(body.Schema) {
		return ": " + d.prose(told, lineProseBytes)
	}
	return cmp.Or(d.input(body.Schema, 3, explain), ":text")
}

func hasFields(schema *openapi.Schema) bool {
	return len(cmp.Or(schema.Items(), schema).Properties()) > 0
}

// replyInProse returns the description of a reply that has no declared fields, unless it is as short as "No content".
func replyInProse(op *openapi.Operation, limit int) string {
	told := op.ReplyDescription()
	if reply := op.Reply(); reply != nil {
		told = strings.TrimSpace(told + " " + reply.Description)
	}
	if hasFields(op.Reply()) || len(told) < leastProseBytes && !strings.Contains(told, "{") {
		return ""
	}
	return recap.Line(told, limit)
}

func asProperty(parameter openapi.Parameter) openapi.Property {
	var schema openapi.Schema
	if parameter.Schema != nil {
		schema = *parameter.Schema
	}
	schema.Description = cmp.Or(parameter.Description, schema.Description)
	return openapi.Property{Name: parameter.Name, Required: parameter.Required, Schema: &schema}
}

// inputs writes parameters or the fields of a body. Past the limit, those that are required or suit the topic win.
func (d *describer) inputs(fields []openapi.Property, limit, depth int, explain bool) string {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field openapi.Property) bool {
		return field.Schema != nil && (field.Schema.ReadOnly || field.Schema.Deprecated) && !field.Required
	})
	kept := keep(fields, limit, d.need)
	var parts []string
	for _, field := range kept {
		part := field.Name
		if field.Required {
			part += "*"
		}
		wanted := field.Required || d.suits(field.Name) > 0
		if wanted || len(fields) <= 6 {
			part += d.input(field.Schema, depth-1, explain && wanted)
		} else {
			part += d.input(field.Schema, 0, false)
		}
		if hint := firstSentence(description(field.Schema), 90); explain && wanted && hint != "" {
			part += " (" + hint + ")"
		}
		parts = append(parts, part)
	}
	if len(kept) < len(fields) {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ",")
}

// need says how likely a request is to set a field.
func (d *describer) need(field openapi.Property) int {
	if field.Required {
		return 100
	}
	return 4*d.suits(field.Name) + min(d.suits(firstSentence(description(field.Schema), 120)), 3)
}

// input writes what a model could get wrong about a value. A plain string or number needs nothing.
func (d *describer) input(schema *openapi.Schema, depth int, explain bool) string {
	switch {
	case schema == nil:
		return ""
	case len(schema.Enum) > 0:
		return ":" + enum(schema, maxEnumBytes)
	case schema.Items() != nil:
		if schema.Items().Type == "integer" {
			return "[int]"
		}
		return "[" + strings.TrimPrefix(d.input(schema.Items(), depth, explain), ":") + "]"
	case len(schema.Properties()) > 0 && depth > 0:
		return "{" + d.inputs(schema.Properties(), maxBodyFields, depth, explain) + "}"
	case len(schema.Properties()) > 0 || schema.Type == "object":
		return "{…}"
	case slices.Contains([]string{"date", "date-time", "byte", "binary", "unix-time"}, schema.Format):
		return ":" + schema.Format
	}
	return ""
}

func enum(schema *openapi.Schema, limit int) string {
	values := make([]string, len(schema.Enum))
	for i, value := range schema.Enum {
		values[i] = fmt.Sprint(value)
	}
	return recap.Line(strings.Join(values, "|"), limit)
}

// keep returns the fields of highest worth, at most limit of them, in their first order.
func keep(fields []openapi.Property, limit int, worth func(openapi.Property) int) []openapi.Property {
	if len(fields) <= limit {
		return fields
	}
	order, worths := make([]int, len(fields)), make([]int, len(fields))
	for i, field := range fields {
		order[i], worths[i] = i, worth(field)
		if naming.IsIdentity(field.Name) {
			worths[i] += 8
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return worths[b] - worths[a] })
	slices.Sort(order[:limit])
	kept := make([]openapi.Property, limit)
	for i, at := range order[:limit] {
		kept[i] = fields[at]
	}
	return kept
}

func description(schema *openapi.Schema) string {
	if schema == nil {
		return ""
	}
	return schema.Description
}

// summary gives the operation's summary, or else the start of its description, unless it only repeats the path.
func summary(op *openapi.Operation, limit int) string {
	text := firstSentence(op.Summary, limit)
	if len(text) < limit/4 && op.Description != "" {
		text = firstSentence(op.Description, limit)
	}
	inPath := newDescriber(op.Path)
	for word := range newDescriber(text).topic {
		if !inPath.topic[word] && !slices.Contains(routine, word) {
			return " # " + text
		}
	}
	return ""
}

var markup = regexp.MustCompile(`\]\([^)\s]*\)|</?[a-z]+ ?/?>|[\[*` + "`]")

func plain(text string, limit int) string {
	text = clip.Text(text, 4*limit)
	if strings.ContainsAny(text, "<[*`") {
		text = markup.ReplaceAllString(text, "")
	}
	return recap.Line(text, limit)
}

func firstSentence(text string, limit int) string {
	text, _, _ = strings.Cut(plain(text, limit), ". ")
	return strings.TrimSuffix(text, ".")
}
