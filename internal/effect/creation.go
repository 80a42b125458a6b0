package effect

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/openapi"
)

// A creation is a POST to a collection. Its Read is the collection, which tells a new thing from an old one.
type creation struct {
	api   *API
	write Call
	// item reads one of the things, and is nil if the document cannot.
	item *openapi.Operation
}

func (a *API) creation(write Call) *Effect {
	op := write.Operation
	if op.Method != http.MethodPost || isPlaceholder(lastSegment(op.Path)) {
		return nil
	}
	// The things may have an address higher up than where they are made: POST /teams/{t}/notes, then /notes/{id}.
	c, parts := &creation{api: a, write: write}, segments(op.Path)
	for end := len(parts) - 1; end >= 0 && c.item == nil; end-- {
		c.item = a.routes[http.MethodGet+" "+pattern(path.Join(append(slices.Clone(parts[:end]), lastSegment(op.Path), "{}")...))]
	}
	if c.item == nil {
		return &Effect{kind: c}
	}
	list := a.beside(write, http.MethodGet, op.Path)
	if list != nil {
		list.AllPages = true
	}
	return &Effect{Read: list, kind: c}
}

func (*creation) view(Sight) *view { return nil }

func (*creation) revert([]Change, *view) ([]Call, string) { return nil, noWayBack }

func (c *creation) foresee(_ *view, before Sight) Outcome {
	sent := unwrap(c.write.Args.Body)
	for field, value := range sent {
		if slices.Contains([]string{"to", "cc", "bcc", "recipient", "recipients"}, strings.ToLower(field)) && !data.IsEmpty(value) {
			return Outcome{Lasting: "what has gone to its recipients cannot be called back"}
		}
	}
	if c.item == nil || c.api.routes[http.MethodDelete+" "+pattern(c.item.Path)] == nil {
		return Outcome{Lasting: noWayBack}
	}
	if id := data.Text(sent["id"]); id != "" && (!before.Whole || slices.Contains(IDs(before), id)) {
		return Outcome{Lasting: "it gives its own id, so the thing may have been there before"}
	}
	return Outcome{Scope: furtherScope(c.write.Operation, c.api.routes[http.MethodDelete+" "+pattern(c.item.Path)])}
}

// unwrap returns a record's own fields, out of any envelope.
func unwrap(value any) map[string]any {
	object, _ := value.(map[string]any)
	if object["id"] != nil {
		return object
	}
	for _, keys := range envelopes(object)[1:] {
		if inner, _ := object[keys[0]].(map[string]any); len(object) == 1 || len(object) <= 3 && inner["id"] != nil && naming.Label(object) == "" {
			return inner
		}
	}
	return object
}

// Label returns the name for people of the thing that a sight shows, or "".
func Label(sight Sight) string { return naming.Label(unwrap(sight.Value)) }

// Creates reports a POST to a collection.
func (e *Effect) Creates() bool {
	_, creates := e.kind.(*creation)
	return creates
}

// IDs returns those of a list's items.
func IDs(list Sight) (ids []string) {
	for _, item := range list.Items {
		ids = append(ids, IDOf(item))
	}
	return ids
}

// IDOf returns the id of a record, or "".
func IDOf(item any) string {
	fields := unwrap(item)
	for _, key := range []string{"id", "ID", "_id", "uuid", "key", "number", "slug", "name"} {
		if id := data.Text(fields[key]); id != "" {
			return id
		}
	}
	return ""
}

// Address returns the path values of what a creation made, from its reply and its Location, or nil.
func (e *Effect) Address(reply any, location string) map[string]any {
	c, creates := e.kind.(*creation)
	if !creates || c.item == nil {
		return nil
	}
	address := maps.Clone(c.api.beside(c.write, http.MethodGet, c.item.Path).Args.Path)
	name, made := strings.Trim(lastSegment(c.item.Path), "{}"), unwrap(reply)
	var candidates []any
	if to, err := url.Parse(location); err == nil && path.Base(path.Dir(path.Clean(to.Path))) == lastSegment(c.write.Operation.Path) {
		candidates = append(candidates, path.Base(to.Path))
	}
	candidates = append(candidates, made[name], made[strings.ToLower(name)])
	if naming.IsID(name) {
		candidates = append(candidates, made["id"], made["ID"], made["_id"], made["uuid"])
	} else {
		candidates = append(candidates, made["number"], made["key"], made["slug"], made["name"], made["id"])
	}
	for _, candidate := range candidates {
		if data.Text(candidate) != "" {
			address[name] = candidate
			return address
		}
	}
	return nil
}

// Made returns the effect of having put the thing that a creation made at its address.
func (e *Effect) Made(address map[string]any) *Effect {
	c, creates := e.kind.(*creation)
	if !creates || c.item == nil {
		return &Effect{}
	}
	own := Call{Operation: c.item, Args: openapi.Args{Path: address, Header: c.write.Args.Header}}
	read := c.api.beside(own, http.MethodGet, c.item.Path)
	return &Effect{Read: read, kind: &record{c.api, own, read}}
}

// Confirm returns what a creation has done, given its reply, the ids that its collection had, and a read of the address.
func (e *Effect) Confirm(address map[string]any, reply any, earlier []string, made Sight) Outcome {
	id, said := IDOf(made.Value), unwrap(reply)["id"]
	switch {
	case address == nil || !made.Found || said != nil && id != "" && data.Text(said) != id:
		return Outcome{Lasting: "what it made could not be found again"}
	case id != "" && slices.Contains(earlier, id):
		return Outcome{Lasting: "the thing was there before"}
	}
	return Outcome{Address: address, Changes: []Change{{To: made.Value, Added: true}}}
}

// Lookalikes returns the items of a list that have all the values that a creation sent, and none of the ids.
func (e *Effect) Lookalikes(list Sight, known []string) (found []any) {
	c, creates := e.kind.(*creation)
	if !creates {
		return nil
	}
	sent := unwrap(c.write.Args.Body)
	for _, item := range list.Items {
		fields := unwrap(item)
		alike := len(sent) > 0 && IDOf(item) != ""
		for key, value := range sent {
			alike = alike && same(project(fields[key], value), value)
		}
		if alike && !slices.Contains(known, IDOf(item)) {
			found = append(found, item)
		}
	}
	return found
}

// Contents returns the reads of the collections inside a record, whose items would be deleted with it.
func (e *Effect) Contents() (lists []*Effect) {
	r, isRecord := e.kind.(*record)
	if !isRecord {
		return nil
	}
	own := pattern(r.read.Operation.Path)
	for _, op := range r.api.spec.Operations() {
		if op.Method == http.MethodPost && path.Dir(pattern(op.Path)) == own && r.api.routes[http.MethodDelete+" "+pattern(op.Path)+"/{}"] != nil {
			if list := r.api.beside(*r.read, http.MethodGet, op.Path); list != nil {
				list.AllPages = true
				lists = append(lists, &Effect{Read: list})
			}
		}
	}
	return lists
}

// Mentions reports whether a thing, as a write left it, holds the id.
func Mentions(done Outcome, id string) (found bool) {
	for _, c := range done.Changes {
		data.Leaves("", c.To, func(key string, leaf any) { found = found || naming.IsIdentity(key) && data.Text(leaf) == id })
	}
	return found
}
