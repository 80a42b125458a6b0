package paging

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/restgpt-go/restgpt/openapi"
)

// The names of paging parameters, folded, the most telling first.
var (
	sizeParams = []string{
		"perpage", "pagesize", "pagelimit", "limit", "maxresults", "maxitems", "maxrecords", "itemsperpage",
		"resultsperpage", "pagelen", "size", "take", "top", "count", "rows",
	}
	pageParams   = []string{"page", "pagenumber", "pagenum", "pageno", "pageindex", "currentpage"}
	offsetParams = []string{"offset", "pageoffset", "skip", "startat", "startindex"}
	cursorParams = []string{
		"cursor", "pagetoken", "nextpagetoken", "nexttoken", "nextcursor", "startcursor", "pagecursor", "paginationtoken",
		"continuationtoken", "continuation", "continue", "marker", "pageafter", "after", "startingafter", "next",
	}
	afterParams = []string{"startingafter", "afterid", "pageafter", "after", "startafter", "sinceid"}
)

// A param is a query parameter, or a field at the top of the body.
type param struct {
	name        string
	inBody      bool
	description string
	schema      openapi.Schema
}

// params are an operation's, by folded name.
type params map[string]*param

func paramsOf(op *openapi.Operation) params {
	all := params{}
	add := func(name, description string, schema *openapi.Schema, inBody bool) {
		p := &param{name: name, inBody: inBody, description: description}
		if schema != nil {
			p.schema = openapi.Schema{Type: schema.Type, Default: schema.Default, Minimum: schema.Minimum, Maximum: schema.Maximum}
			p.description += " " + schema.Description
		}
		if !slices.Contains([]string{"boolean", "array", "object"}, p.schema.Type) {
			all[fold(name)] = p
		}
	}
	if body := op.Body(); body != nil && !op.Writes() {
		for _, field := range body.Schema.Properties() {
			add(field.Name, "", field.Schema, true)
		}
	}
	for _, p := range op.Parameters() {
		if p.In == "query" {
			add(p.Name, p.Description, p.Schema, false)
		}
	}
	return all
}

// first returns the parameter with the earliest of the names, or nil.
func (all params) first(names ...string) *param {
	for _, name := range names {
		if p := all[name]; p != nil {
			return p
		}
	}
	return nil
}

var aboutPosition = regexp.MustCompile(`(?i)offset|index|skip|pagina|paging`)

func (all params) offset() *param {
	// These two are as often times.
	if p := all.first("start", "from"); p != nil && p.schema.Type == "integer" && aboutPosition.MatchString(p.description) {
		return p
	}
	return all.first(offsetParams...)
}

// size returns the parameter for the size of a page. A vague name counts only beside a position.
func (all params) size() *param {
	p := all.first(sizeParams...)
	if p != nil && slices.Contains([]string{"size", "count", "top", "rows"}, fold(p.name)) && len(all.positions()) == 0 {
		return nil
	}
	return p
}

// positions returns the parameters that say where a page starts.
func (all params) positions() []*param {
	found := []*param{all.first(pageParams...), all.offset(), all.first(cursorParams...), all.first(afterParams...)}
	return slices.DeleteFunc(found, func(p *param) bool { return p == nil })
}

// in returns the parameter's value among args, or nil.
func (p *param) in(args openapi.Args) any {
	switch {
	case p == nil:
		return nil
	case p.inBody:
		body, _ := args.Body.(map[string]any)
		return body[p.name]
	}
	return args.Query[p.name]
}

// effective returns the number that the server takes the parameter to be.
func (p *param) effective(args openapi.Args) (int, bool) {
	if n, ok := whole(p.in(args)); ok || p == nil {
		return n, ok
	}
	return whole(p.schema.Default)
}

// set returns a copy of args in which the parameter has the value.
func (p *param) set(args openapi.Args, value any) openapi.Args {
	if n, ok := value.(int); ok {
		value = json.Number(strconv.Itoa(n))
	}
	fields := map[string]any{}
	if p.inBody {
		body, _ := args.Body.(map[string]any)
		maps.Copy(fields, body)
		args.Body = fields
	} else {
		maps.Copy(fields, args.Query)
		args.Query = fields
	}
	fields[p.name] = value
	return args
}

var (
	statedMaximum = regexp.MustCompile(`(?i)(?:\bmax(?:imum)?(?: value| allowed)?(?: is| of)?|between \d+ and|up to|at most)[:= ]+(\d[\d,]*)`)
	countsFromOne = regexp.MustCompile(`(?i)\b(1|one)[- ](based|indexed)|(start\w*|from|default\w*)( at| from| with| to| is|:)? 1\b`)
)

// Enlarge returns args that ask for the largest page that the document allows. It returns false
// if there is no way to ask, or if args already choose a size or a place in the list.
func Enlarge(op *openapi.Operation, args openapi.Args) (openapi.Args, bool) {
	const commonMaximum, largest = 100, 1000
	all := paramsOf(op)
	size := all.size()
	if size == nil || size.in(args) != nil || all.first(pageParams...).in(args) != nil {
		return args, false
	}
	maximum, known := whole(size.schema.Maximum)
	if match := statedMaximum.FindStringSubmatch(size.description); !known && match != nil {
		maximum, known = whole(fold(match[1]))
	}
	if !known && len(all.positions()) > 0 {
		maximum = commonMaximum
	}
	if usual, _ := size.effective(args); min(maximum, largest) <= usual || maximum <= 0 {
		return args, false
	}
	return size.set(args, min(maximum, largest)), true
}
