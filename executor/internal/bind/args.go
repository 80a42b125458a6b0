package bind

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/openapi"
)

// Args sorts the one object of a call's arguments into path, query, header, cookie and body.
//
// A parameter goes by its name, or as "path.id" where several have one name, and the body is under
// "body". It forgives what has only one meaning: letter case and separators, groups such as
// {"query": {...}}, "id" for the only placeholder that is left, and body fields at the top level.
// For any other name, the error lists the right ones.
func Args(op *openapi.Operation, flat map[string]any) (openapi.Args, error) {
	p := placer{op: op, values: map[slot]any{}}
	for _, param := range op.Parameters() {
		p.slots = append(p.slots, slot{param.In, param.Name, param.Required})
	}
	if body := op.Body(); body != nil {
		for _, field := range body.Schema.Properties() {
			p.slots = append(p.slots, slot{"body", field.Name, field.Required})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(flat)) {
		p.take(key, flat[key])
	}
	// The surest go first, so that a bare name gets the place that they leave.
	slices.SortStableFunc(p.given, func(a, b argument) int { return p.doubt(a) - p.doubt(b) })
	var unknown []string
	for _, arg := range p.given {
		slots := p.slotsFor(arg)
		if len(slots) == 0 && arg.value != nil {
			unknown = append(unknown, fmt.Sprintf("%q", arg.name))
		}
		for _, s := range slots {
			if earlier, ok := p.values[s]; ok && !reflect.DeepEqual(earlier, arg.value) {
				return openapi.Args{}, fmt.Errorf("%s.%s is given twice, with different values", s.in, s.name)
			}
			p.values[s] = arg.value
		}
	}
	if len(unknown) > 0 {
		return openapi.Args{}, fmt.Errorf("%s has no parameter %s; it takes %s", op, strings.Join(unknown, " or "), p.names())
	}
	return p.args()
}

// A slot is a parameter, or a field of the body.
type slot struct {
	in, name string
	required bool
}

// An argument is a value, with its place if that was stated.
type argument struct {
	in, name string
	value    any
}

type placer struct {
	op     *openapi.Operation
	slots  []slot
	given  []argument
	values map[slot]any
	body   any // the body, if it was given whole
}

var places = map[string]string{
	"path": "path", "query": "query", "header": "header", "headers": "header", "cookie": "cookie", "cookies": "cookie",
	"body": "body", "params": "", "parameters": "",
}

// take reads one key of the flat object, opening groups and prefixes.
func (p *placer) take(key string, value any) {
	fields, isObject := value.(map[string]any)
	in, isPlace := places[key]
	named := len(p.matching(argument{name: key})) > 0
	prefix, rest, _ := strings.Cut(key, ".")
	switch {
	case key == "body" && p.op.Body() != nil && (isObject || !named):
		p.body = value
	case isPlace && isObject && (!named || p.allKnown(in, fields)):
		if in == "body" {
			in = "" // there is no body, so these can only be parameters
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			p.given = append(p.given, argument{in, name, fields[name]})
		}
	case !named && rest != "" && places[prefix] != "":
		p.given = append(p.given, argument{places[prefix], rest, value})
	default:
		p.given = append(p.given, argument{"", key, value})
	}
}

func (p *placer) allKnown(in string, fields map[string]any) bool {
	for name := range fields {
		if len(p.matching(argument{in: in, name: name})) == 0 {
			return false
		}
	}
	return true
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "", " ", "", "[", "", "]", "", "{", "", "}", "", "$", "")

func fold(name string) string { return strings.ToLower(separators.Replace(name)) }

// matching returns the slots with the argument's name or, failing that, with nearly its name.
func (p *placer) matching(arg argument) []slot {
	var exact, near []slot
	for _, s := range p.slots {
		switch {
		case arg.in != "" && arg.in != s.in:
		case s.name == arg.name:
			exact = append(exact, s)
		case fold(s.name) == fold(arg.name):
			near = append(near, s)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return near
}

func (p *placer) doubt(arg argument) int {
	slots := p.matching(arg)
	switch {
	case len(slots) == 0 || arg.in == "" && arg.name == "id" && slots[0].in == "body":
		return 2
	case arg.in == "":
		return 1
	}
	return 0
}

func (p *placer) isFilled(s slot) bool {
	_, filled := p.values[s]
	body, _ := p.body.(map[string]any)
	return filled || s.in == "body" && body[s.name] != nil
}

// slotsFor returns where an argument goes: to the first free slot of its name, and to any other
// that is required.
func (p *placer) slotsFor(arg argument) []slot {
	slots := p.matching(arg)
	if s, ok := p.lastPlaceholder(arg); ok && p.doubt(arg) == 2 {
		return []slot{s}
	}
	free := slices.DeleteFunc(slices.Clone(slots), p.isFilled)
	required := slices.DeleteFunc(slices.Clone(free), func(s slot) bool { return !s.required })
	switch {
	case len(required) > 0:
		return required
	case len(free) > 0:
		return free[:1]
	case len(slots) > 0:
		return slots[:1]
	}
	// Whether the body takes fields that it does not list is for the operation's check to say.
	if body := p.op.Body(); body != nil && (arg.in == "body" || arg.in == "" && isFreeForm(body.Schema)) {
		return []slot{{in: "body", name: arg.name}}
	}
	hasCatchAll := slices.ContainsFunc(p.op.Parameters(), func(param openapi.Parameter) bool { return param.CatchAll })
	if hasCatchAll && (arg.in == "query" || arg.in == "" && p.op.Body() == nil) {
		return []slot{{in: "query", name: arg.name}}
	}
	return nil
}

func isFreeForm(schema *openapi.Schema) bool {
	return (schema.Type == "object" || schema.Type == "") && len(schema.Properties()) == 0
}

// lastPlaceholder returns the only empty placeholder, if the argument can mean nothing else:
// "id" for any, and "album_id" for the {id} of /albums/{id}.
func (p *placer) lastPlaceholder(arg argument) (slot, bool) {
	empty := slices.DeleteFunc(slices.Clone(p.slots), func(s slot) bool { return s.in != "path" || p.isFilled(s) })
	kind, isID := strings.CutSuffix(fold(arg.name), "id")
	if len(empty) != 1 || !isID || arg.in != "" && arg.in != "path" {
		return slot{}, false
	}
	before, _, _ := strings.Cut(p.op.Path, "/{"+empty[0].name+"}")
	collection := fold(before[strings.LastIndex(before, "/")+1:])
	return empty[0], kind == "" || empty[0].name == "id" && strings.HasPrefix(collection, strings.TrimSuffix(kind, "y"))
}

func (p *placer) args() (openapi.Args, error) {
	args := openapi.Args{Body: p.body}
	whole, isObject := p.body.(map[string]any)
	body := maps.Clone(whole)
	groups := map[string]*map[string]any{
		"path": &args.Path, "query": &args.Query, "header": &args.Header, "cookie": &args.Cookie, "body": &body,
	}
	for s, value := range p.values {
		if earlier := whole[s.name]; s.in == "body" && earlier != nil && !reflect.DeepEqual(earlier, value) {
			return openapi.Args{}, fmt.Errorf("body.%s is given twice, with different values", s.name)
		}
		group := groups[s.in]
		if *group == nil {
			*group = map[string]any{}
		}
		(*group)[s.name] = value
	}
	if body != nil {
		if p.body != nil && !isObject {
			return openapi.Args{}, fmt.Errorf("the body of %s is given both whole and field by field", p.op)
		}
		args.Body = body
	}
	return args, nil
}

// names lists what the operation takes.
func (p *placer) names() string {
	var params, fields []string
	for _, s := range p.slots {
		if s.in == "body" {
			fields = append(fields, s.name)
		} else {
			params = append(params, s.name)
		}
	}
	if len(fields) > 0 {
		params = append(params, "body: {"+clip.Text(strings.Join(fields, ", "), 600)+"}")
	} else if p.op.Body() != nil {
		params = append(params, "body")
	}
	return cmp.Or(clip.Text(strings.Join(params, ", "), 1200), "none")
}
