package effect

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/openapi"
)

// A members is a write that adds ids to a collection, or removes them. Its target says of each id whether it is in.
type members struct {
	ids  []any
	adds bool
	// lists says that an id can be in more than once, and has a place.
	lists bool
	// asks says that Read answers with a flag for each id.
	asks     bool
	opposite func(ids []any) []Call
}

func (a *API) members(write Call) *Effect {
	op := write.Operation
	field, ids := namedIDs(write)
	if len(ids) == 0 || isPlaceholder(lastSegment(op.Path)) {
		return nil
	}
	m := &members{ids: ids, adds: op.Method != http.MethodDelete, lists: a.routes[http.MethodPost+" "+pattern(op.Path)] != nil}
	var back *Call
	switch {
	case op.Method == http.MethodPost, op.Method == http.MethodPut && !m.lists: // beside a POST, a PUT replaces them all
		back = a.beside(write, http.MethodDelete, op.Path)
	case op.Method == http.MethodDelete && !m.lists:
		back = a.beside(write, http.MethodPut, op.Path)
	default:
		return nil
	}
	one := a.beside(write, http.MethodDelete, op.Path+"/{}")
	switch {
	case back != nil && withIDs(*back, field, ids) != nil && (m.adds || takesOnlyIDs(back.Operation)):
		m.opposite = func(ids []any) []Call { return []Call{*withIDs(*back, field, ids)} }
	case m.adds && one != nil && field == lastSegment(op.Path):
		m.opposite = func(ids []any) (calls []Call) {
			for _, id := range ids {
				call := again(*one, nil)
				call.Args.Path = maps.Clone(call.Args.Path)
				call.Args.Path[strings.Trim(lastSegment(call.Operation.Path), "{}")] = id
				calls = append(calls, call)
			}
			return calls
		}
	default:
		return nil
	}
	for _, below := range a.spec.Operations() {
		flags := below.Method == http.MethodGet && strings.HasPrefix(below.Path, op.Path+"/") && below.Reply().Items() != nil && below.Reply().Items().Type == "boolean"
		if ask := a.beside(write, http.MethodGet, below.Path); flags && ask != nil && withIDs(*ask, field, ids) != nil {
			m.asks = true
			return &Effect{Read: withIDs(*ask, field, ids), kind: m}
		}
	}
	list := a.beside(write, http.MethodGet, op.Path)
	if list != nil {
		list.AllPages = true
		delete(list.Args.Query, field)
	}
	return &Effect{Read: list, kind: m}
}

// takesOnlyIDs tells a PUT that adds from one that sets something on the things.
func takesOnlyIDs(op *openapi.Operation) bool {
	return !slices.ContainsFunc(bodySchema(op).Properties(), func(p openapi.Property) bool { return p.Schema.Type != "array" })
}

// namedIDs returns the one list of ids that a write has, if its body says nothing else but where they go.
func namedIDs(write Call) (field string, ids []any) {
	for name, value := range write.Args.Query {
		if list := idsIn(value); naming.IsID(name) && strings.HasSuffix(name, "s") && list != nil {
			field, ids = name, list
		}
	}
	body, _ := write.Args.Body.(map[string]any)
	for name, value := range body {
		list, isList := value.([]any)
		if isList && ids == nil && idsIn(list) != nil {
			field, ids = name, idsIn(list)
		} else if !slices.Contains([]string{"position", "index"}, name) && !isStamp(name) {
			return "", nil
		}
	}
	return field, ids
}

func idsIn(value any) (ids []any) {
	if text, isText := value.(string); isText && text != "" {
		for id := range strings.SplitSeq(text, ",") {
			ids = append(ids, id)
		}
	}
	list, _ := value.([]any)
	for _, item := range list {
		if object, isObject := item.(map[string]any); isObject && len(object) == 1 {
			for key, id := range object {
				if naming.IsKey(key) {
					item = id
				}
			}
		}
		if data.Text(item) == "" {
			return nil
		}
		ids = append(ids, item)
	}
	return ids
}

// withIDs returns the call with the ids where its operation takes them, or nil if it takes none.
func withIDs(call Call, field string, ids []any) *Call {
	call = again(call, nil)
	for _, p := range call.Operation.Parameters() {
		if p.In == "query" && p.Name == field {
			call.Args.Query[field] = ids
			return &call
		}
	}
	for _, p := range bodySchema(call.Operation).Properties() {
		if p.Schema.Type != "array" {
			continue
		}
		if p.Name == field && len(p.Schema.Items().Properties()) == 0 {
			call.Args.Body = map[string]any{field: ids}
			return &call
		}
		for _, inner := range p.Schema.Items().Properties() {
			if inner.Name+"s" == field || p.Name == field && naming.IsKey(inner.Name) {
				var objects []any
				for _, id := range ids {
					objects = append(objects, map[string]any{inner.Name: id})
				}
				call.Args.Body = map[string]any{p.Name: objects}
				return &call
			}
		}
	}
	return nil
}

func (m *members) view(sight Sight) *view {
	flags, _ := sight.Value.([]any)
	if !sight.Found || m.asks && len(flags) != len(m.ids) || !m.asks && !sight.Whole {
		return nil
	}
	counts := map[string]int{}
	for _, item := range sight.Items {
		names := map[string]bool{}
		data.Walk(item, func(keys []string, part any) {
			// A thing that has an id is itself the member. One that has none wraps it.
			if len(keys) == 0 || naming.IsIdentity(data.Name(keys)) && (len(keys) == 1 || len(keys) == 2 && IDOf(item) == "") {
				names[data.Text(part)] = true
			}
		})
		for name := range names {
			counts[name]++
		}
	}
	in := map[string]any{}
	for i, id := range m.ids {
		switch name := data.Text(id); {
		case m.asks:
			in[name] = flags[i]
		case counts[name] > 1:
			in[name] = data.Number(counts[name])
		default:
			in[name] = counts[name] == 1
		}
	}
	return &view{value: in}
}

func (m *members) foresee(now *view, _ Sight) Outcome {
	wanted := map[string]any{}
	for _, id := range m.ids {
		if in, _ := now.at([]string{data.Text(id)}); m.lists && in != false {
			return Outcome{Lasting: data.Text(id) + " is there already, and removing it would take both"}
		}
		wanted[data.Text(id)] = m.adds
	}
	return Outcome{Changes: compare([]Change{}, nil, now.value, wanted, true, false)}
}

func (m *members) revert(changes []Change, _ *view) ([]Call, string) {
	return m.opposite(slices.DeleteFunc(slices.Clone(m.ids), func(id any) bool {
		return !slices.ContainsFunc(changes, func(c Change) bool { return c.Keys[0] == data.Text(id) })
	})), ""
}
