package effect

import (
	"maps"
	"net/http"
	"path"
	"slices"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
)

// A setting is a write to an address that has no read, whose values the address above it shows:
// PUT /lamp/level?percent=30, with GET /lamp.
type setting struct {
	write  Call
	values map[string]any
}

func (a *API) setting(write Call) *Effect {
	op := write.Operation
	read := a.beside(write, http.MethodGet, path.Dir(path.Clean(op.Path)))
	if read == nil || op.Method != http.MethodPut && op.Method != http.MethodPatch || isPlaceholder(lastSegment(op.Path)) {
		return nil
	}
	values := map[string]any{}
	for name, value := range write.Args.Query {
		if !naming.IsID(name) { // that says which thing
			values[name] = value
		}
	}
	body, isObject := write.Args.Body.(map[string]any)
	if maps.Copy(values, body); len(values) == 0 || write.Args.Body != nil && !isObject {
		return nil
	}
	return &Effect{Read: read, kind: &setting{write, values}}
}

func (s *setting) view(sight Sight) *view {
	values, topic := map[string]any{}, lastSegment(s.write.Operation.Path)
	for name := range s.values {
		for _, field := range []string{topic + "_" + name, name, topic} {
			var found []any
			data.Walk(sight.Value, func(keys []string, part any) {
				if len(keys) > 0 && len(keys) <= 2 && keys[len(keys)-1] == field && !slices.Contains(keys, "") && data.Text(part) != "" {
					found = append(found, part)
				}
			})
			if len(found) == 1 && (field != topic || len(s.values) == 1) {
				values[name] = found[0]
				break
			}
		}
	}
	if !sight.Found || len(values) < len(s.values) {
		return nil
	}
	return &view{value: map[string]any{topic: values}}
}

func (s *setting) foresee(now *view, _ Sight) Outcome {
	return Outcome{Changes: compare([]Change{}, nil, now.value, map[string]any{lastSegment(s.write.Operation.Path): s.values}, true, false)}
}

func (s *setting) revert(changes []Change, now *view) ([]Call, string) {
	call := again(s.write, s.write.Args.Body)
	values, _ := at(now.without(changes), changes[0].Keys[:1])
	was, _ := values.(map[string]any)
	for name, value := range was {
		if _, inQuery := call.Args.Query[name]; inQuery {
			call.Args.Query[name] = value
		} else {
			call.Args.Body = put(call.Args.Body, []string{name}, value, false)
		}
	}
	return []Call{call}, ""
}
