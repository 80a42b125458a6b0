package paging

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// Extension is the field of an operation in which its document, or the user, says how it pages.
const Extension = "x-restgpt-paging"

// A declaration is the value of [Extension]. What it leaves out is worked out as usual.
type declaration struct {
	none  bool
	items *Path
	// from is body, header, item, offset or page, and at is the path or name there.
	from       string
	at         Path
	into, size *param
}

// Validate says what is wrong with the operation's [Extension], if it has one.
func Validate(op *openapi.Operation) error {
	if _, err := declarationOf(op); err != nil {
		return fmt.Errorf("%s of %s: %w", Extension, op, err)
	}
	return nil
}

func declarationOf(op *openapi.Operation) (d declaration, _ error) {
	value := op.Extension(Extension)
	if value == nil || value == "none" {
		return declaration{none: value != nil}, nil
	}
	object, ok := value.(map[string]any)
	if !ok {
		return d, errors.New("it must be none, or an object with any of items, next, into and size")
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		setting, _ := object[key].(string)
		if err := d.set(op, key, strings.TrimSpace(setting)); err != nil {
			return declaration{}, err
		}
	}
	if d.into == nil && slices.Contains([]string{"item", "offset", "page"}, d.from) {
		return declaration{}, errors.New("with that next, into must name the parameter, such as query.from")
	}
	return d, nil
}

func (d *declaration) set(op *openapi.Operation, key, setting string) error {
	wrong := func(forms string) error { return fmt.Errorf("%s must be %s, not %q", key, forms, setting) }
	place, name, _ := strings.Cut(setting, ".")
	path := Path(strings.Split(name, "."))
	if place == "header" || place == "query" {
		path = Path{name}
	}
	isIn := func(places ...string) bool { return slices.Contains(places, place) && !slices.Contains(path, "") }
	switch key {
	case "items":
		if path = strings.Split(strings.TrimPrefix(setting, "."), "."); setting == "." {
			path = Path{}
		}
		if d.items = &path; slices.Contains(path, "") {
			return wrong(`the path to the list, such as data.rows, or "." for the whole reply`)
		}
	case "next":
		if d.from, d.at = place, path; !isIn("body", "header", "item") && setting != "offset" && setting != "page" {
			return wrong("body.PATH, header.NAME, item.PATH, offset or page")
		}
	case "into", "size":
		if !isIn("query", "body", "header") {
			return wrong("query.NAME, body.PATH or header.NAME")
		}
		if place == "body" && op.Body() == nil {
			return fmt.Errorf("%s is %s, but the operation takes no body", key, setting)
		}
		*map[string]**param{"into": &d.into, "size": &d.size}[key] = newParam(place, path)
	default:
		return fmt.Errorf("it has no setting %q: use items, next, into or size", key)
	}
	return nil
}

// apply gives the declared parameters their roles, in place of those that were guessed.
func (d *declaration) apply(ps *params) {
	for _, p := range []**param{&d.into, &d.size} {
		if i := slices.IndexFunc(ps.all, func(q *param) bool { return *p != nil && q.in == (*p).in && q.path.String() == (*p).path.String() }); i >= 0 {
			*p = ps.all[i]
		}
	}
	size := ps.as[pageSize]
	if d.into != nil {
		ps.as = [len(roles)]*param{}
		ps.as[map[string]role{"": cursor, "body": cursor, "header": cursor, "item": afterID, "offset": offset, "page": pageNumber}[d.from]] = d.into
	}
	if d.size != nil || size == d.into {
		size = d.size
	}
	ps.as[pageSize] = size
}

// byDeclaration follows the token or URL that the declaration points to.
func (w *Walker) byDeclaration(v *view) (next *Next, ended bool) {
	token, present := w.declared.at.at(v.Value)
	if w.declared.from == "header" {
		name := w.declared.at[0]
		token, present = v.Header.Get(name), v.Header.Values(name) != nil
	}
	switch {
	case isBlank(token), len(v.items) == 0 && text(token) != "" && text(token) == text(w.declared.into.of(v.Args)):
		return nil, present || w.pages > 1
	case w.declared.into != nil:
		return &Next{Args: w.declared.into.set(v.Args, token)}, false
	case urlIn(token) != "":
		return w.toLink(v, urlIn(token)), false
	}
	v.more = true
	return nil, false
}

// Parameters returns the operation's parameters, with those that paging sets though they are not declared.
func (w *Walker) Parameters() []openapi.Parameter {
	all := slices.Clip(w.op.Parameters())
	for _, p := range []*param{w.declared.into, w.declared.size, rangeHeader} {
		if p != nil && p.in != "body" && !slices.ContainsFunc(all, func(q openapi.Parameter) bool { return q.In == p.in && q.Name == p.path[0] }) {
			all = append(all, openapi.Parameter{Name: p.path[0], In: p.in, Explode: true})
		}
	}
	return all
}
