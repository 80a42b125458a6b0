package catalog

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const (
	documentationBytes = 7000
	maxDocumented      = 45 // fields of one object
	serviceNoteBytes   = 700
)

// Documentation writes all that the document says of an operation: its prose, its inputs and its reply.
// If that does not fit, what suits the words of about keeps the most detail.
func Documentation(op *openapi.Operation, about string) string {
	return newDescriber(about).documentation(entry{op: op}, documentationBytes)
}

// Document is [Documentation] for the operations of these names, as the catalogue gives them, with the notes of their services.
// For a name that fits none, it says so.
func Document(apis []plan.API, names []string, about string) string {
	dir := newDirectory(apis)
	var found []entry
	var parts []string
	for _, name := range names {
		if e, ok := dir.find(name); !ok {
			parts = append(parts, "No operation is named "+recap.Line(name, 200))
		} else if !slices.Contains(found, e) {
			found = append(found, e)
		}
	}
	m := manual{about: about}
	for _, e := range found {
		m.add(e, documentationBytes, math.MaxInt)
	}
	return strings.Join(append(m.pages, parts...), "\n\n")
}

// A manual collects whole documentation, with each service's notes once.
type manual struct {
	about string
	pages []string
	size  int
	noted []*service
}

// add documents an operation in at most limit bytes, unless the manual would then pass its budget.
func (m *manual) add(e entry, limit, budget int) bool {
	d := newDescriber(m.about)
	page := d.documentation(e, limit)
	if e.service.name != "" && e.service.notes != "" && !slices.Contains(m.noted, e.service) {
		page += "\nOf all " + e.service.name + ": " + d.prose(e.service.notes, serviceNoteBytes)
	}
	if m.size+len(page) > budget {
		return false
	}
	m.pages, m.size, m.noted = append(m.pages, page), m.size+len(page)+2, append(m.noted, e.service)
	return true
}

// documentation shortens the descriptions of optional inputs until the rest fits. Prose and the reply are not squeezed out by them.
func (d *describer) documentation(e entry, limit int) string {
	op, body := e.op, e.op.Body()
	head := e.String() + deprecation(op)
	told := cmp.Or(op.Description, op.Summary)
	if !strings.HasPrefix(told, op.Summary) {
		told = strings.TrimSuffix(op.Summary, ".") + ". " + told
	}
	if told = d.prose(told, limit*2/5); told != "" {
		head += " # " + told
	}
	tail := d.documentReply(op, limit/6)
	room := max(limit-len(head)-len(tail)-len("\n…\n"), 0)
	var inputs string
	for _, descriptionBytes := range []int{600, 300, 120, 50, 0} {
		sheet := inputSheet{describer: d, descriptionBytes: descriptionBytes, room: room}
		for _, parameter := range op.Parameters() {
			field := asProperty(parameter)
			field.Name += " in " + parameter.In
			if parameter.CatchAll {
				sheet.write(field, 0, d.prose(parameter.Description, catchAllBytes))
			} else {
				sheet.write(field, 0, "")
			}
		}
		if body != nil {
			told := strings.Join(slices.Compact([]string{body.Description, body.Schema.Description}), "\n\n")
			sheet.write(openapi.Property{Name: "body as " + body.MediaType, Required: body.Required, Schema: body.Schema}, 0, d.prose(told, room*2/3))
		}
		if inputs = strings.TrimSpace(sheet.String()); len(inputs) <= room {
			break
		}
	}
	return strings.Join(slices.DeleteFunc([]string{head, clip.Text(inputs, room), tail}, func(part string) bool { return part == "" }), "\n")
}

func (d *describer) documentReply(op *openapi.Operation, limit int) string {
	reply := cmp.Or(d.reply(op.Reply(), "", replyDepth(op)), replyInProse(op, limit))
	if reply == "" {
		return ""
	}
	for _, named := range d.types {
		reply += " " + named.name + "=" + named.definition
	}
	return "→ " + clip.Text(reply, limit)
}

var link = regexp.MustCompile(`\[([^][]+)\]\([^)\s]*\)`)

// prose puts text on one line. If it is too long, the first paragraph stays, with those that best suit the topic.
func (d *describer) prose(text string, limit int) string {
	text = link.ReplaceAllString(clip.Text(text, 16*documentationBytes), "$1")
	paragraphs := strings.Split(text, "\n\n")
	if len(text) > limit {
		worth := map[string]int{}
		for _, paragraph := range paragraphs {
			worth[paragraph] = d.suits(paragraph)
		}
		slices.SortStableFunc(paragraphs[1:], func(a, b string) int { return worth[b] - worth[a] })
	}
	return recap.Line(strings.Join(paragraphs, " "), limit)
}

// An inputSheet lists inputs, one a line, with the fields of each beneath it.
type inputSheet struct {
	strings.Builder
	*describer
	descriptionBytes, room int
}

// write adds a field, with the given prose in place of its description.
func (s *inputSheet) write(field openapi.Property, depth int, told string) {
	schema := cmp.Or(field.Schema, new(openapi.Schema))
	if schema.ReadOnly || s.Len() > s.room+1 {
		return
	}
	descriptionBytes, wanted := s.descriptionBytes, field.Required || s.suits(field.Name) > 0
	if wanted {
		descriptionBytes = max(descriptionBytes, 200)
	}
	fmt.Fprintf(s, "%s- %s: %s", strings.Repeat(" ", depth), field.Name, constraints(schema, field.Required))
	if told == "" && descriptionBytes > 0 {
		told = s.prose(schema.Description, descriptionBytes)
	}
	if told != "" {
		s.WriteString(". " + told)
	}
	s.WriteByte('\n')
	// The fields within optional ones are the first to go.
	if depth > 3 || depth > 0 && !wanted && s.descriptionBytes < 600 || field.Schema == nil {
		return
	}
	children := cmp.Or(schema.Items(), schema).Properties()
	for _, child := range keep(children, maxDocumented, s.need) {
		s.write(child, depth+1, "")
	}
}

func constraints(schema *openapi.Schema, required bool) string {
	parts := []string{cmp.Or(schema.Type, "any")}
	if items := schema.Items(); items != nil {
		parts[0], schema = "array of "+cmp.Or(items.Type, "any"), items
	}
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+value)
		}
	}
	if required {
		add("", "required")
	}
	add("", schema.Format)
	add("one of ", enum(schema, 500))
	add("min ", schema.Minimum.String())
	add("max ", schema.Maximum.String())
	if schema.Default != nil {
		add("default ", recap.Value(schema.Default, 60))
	}
	return strings.Join(parts, ", ")
}
