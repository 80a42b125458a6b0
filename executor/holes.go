package executor

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// holes are the values in the imagined reply to a write. Each is a rare number, which fits wherever an id does,
// and is given its name once a request has been built with it.
type holes struct{ names []string }

const holePrefix = "73910462"

var holeMark = regexp.MustCompile(holePrefix + `\d{7}`)

func (h *holes) add(fact, field string) string {
	h.names = append(h.names, "<"+field+" of "+fact+">")
	return fmt.Sprintf("%s%07d", holePrefix, len(h.names)-1)
}

// reply imagines the reply to a job's write: what was sent, and a hole for each other field that the document promises.
func (h *holes) reply(j *job, part int) *caller.Reply {
	fact, request := j.Call.Name, j.parts[part].request
	if j.Call.Each != "" {
		fact += fmt.Sprintf("[%d]", part)
	}
	address, _, _ := strings.Cut(request.URL, "?")
	header := http.Header{"Location": {strings.TrimSuffix(address, "/") + "/" + h.add(fact, "id")}}
	return &caller.Reply{Status: http.StatusOK, Header: header, Value: h.object(fact, j.op.Reply(), request.Args.Body, 2)}
}

func (h *holes) object(fact string, schema *openapi.Schema, sent any, depth int) map[string]any {
	fields, _ := sent.(map[string]any)
	object := map[string]any{"id": h.add(fact, "id")}
	maps.Copy(object, fields)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if _, isObject := fields[key].(map[string]any); isObject && len(fields) == 1 {
			object[key] = h.object(fact, nil, fields[key], 0)
		}
	}
	for _, p := range schema.Properties() {
		switch _, wasSent := fields[p.Name]; {
		case p.Schema.Type == "object" && depth > 0:
			object[p.Name] = h.object(fact, p.Schema, fields[p.Name], depth-1)
		case wasSent:
		case p.Schema.Type == "string":
			object[p.Name] = h.add(fact, p.Name)
		case p.Schema.Type == "integer" || p.Schema.Type == "number":
			object[p.Name] = json.Number(h.add(fact, p.Name))
		}
	}
	return object
}

// name returns the write with its holes named.
func (h *holes) name(write plan.Write) plan.Write {
	named := func(mark string) string {
		name := h.nameOf(mark)
		if name != mark && !slices.Contains(write.Holes, name) {
			write.Holes = append(write.Holes, name)
		}
		return name
	}
	address, body := holeMark.ReplaceAllStringFunc(write.URL, named), holeMark.ReplaceAllStringFunc(write.Body, named)
	write.URL, write.Body = address, body
	for i, touch := range write.Touches {
		write.Touches[i] = plan.Touch{ID: holeMark.ReplaceAllStringFunc(touch.ID, named), Name: holeMark.ReplaceAllStringFunc(touch.Name, named)}
	}
	return write
}

func (h *holes) nameOf(mark string) string {
	if i, _ := strconv.Atoi(mark[len(holePrefix):]); i < len(h.names) {
		return h.names[i]
	}
	return mark
}

// nameIn returns a copy of a value with its holes named.
func (h *holes) nameIn(value any) any {
	switch value := value.(type) {
	case []any:
		list := slices.Clone(value)
		for i, item := range list {
			list[i] = h.nameIn(item)
		}
		return list
	case map[string]any:
		object := maps.Clone(value)
		for key, item := range object {
			object[key] = h.nameIn(item)
		}
		return object
	}
	if text := data.Text(value); holeMark.MatchString(text) {
		return holeMark.ReplaceAllStringFunc(text, h.nameOf)
	}
	return value
}

func hasHole(text string, holes []string) bool {
	return slices.ContainsFunc(holes, func(hole string) bool { return strings.Contains(text, hole) })
}

// fills reports whether a write is the sketch, with one value in the place of each hole.
func fills(write, sketch plan.Write) bool {
	fits := func(text, form, value string) bool {
		pattern := regexp.QuoteMeta(form)
		for _, hole := range sketch.Holes {
			pattern = strings.ReplaceAll(pattern, regexp.QuoteMeta(hole), value)
		}
		matches, _ := regexp.MatchString("^"+pattern+"$", text)
		return text == form || matches
	}
	inBody := `(?:[^"\\]|\\.)*`
	if !strings.Contains(http.Header(write.Header).Get("Content-Type"), "json") {
		inBody = `[^&\n]*`
	}
	header := http.Header(write.Header).Clone()
	maps.DeleteFunc(header, func(name string, _ []string) bool { return isIdempotencyKey(name) && sketch.Header[name] == nil })
	return write.API == sketch.API && write.Operation == sketch.Operation && reflect.DeepEqual(header, http.Header(sketch.Header)) &&
		fits(write.URL, sketch.URL, `[^/?&#]+`) && fits(write.Body, sketch.Body, inBody)
}
