package effect

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/openapi"
)

// A bulk is a write that sets the same fields on several things, which it lists by id. Its target holds those fields by id.
type bulk struct {
	write  Call
	field  string
	ids    []any
	values map[string]any
}

func (a *API) bulk(write Call) *Effect {
	body, _ := write.Args.Body.(map[string]any)
	b := &bulk{write: write, values: map[string]any{}}
	for _, name := range slices.Sorted(maps.Keys(body)) {
		if list, isList := body[name].([]any); isList && b.ids == nil && naming.IsID(name) {
			b.field, b.ids = name, idsIn(list)
		} else {
			b.values[name] = body[name]
		}
	}
	op := write.Operation
	// A POST with the ids of other things, such as product_ids, makes something new.
	isOwn := slices.Contains([]string{"ids", "IDs", "Ids"}, b.field)
	if len(b.ids) == 0 || len(b.values) == 0 || op.Method == http.MethodDelete || op.Method == http.MethodPost && !isOwn || isPlaceholder(lastSegment(op.Path)) {
		return nil
	}
	// The list is the nearest that needs no other argument, and whose items have the fields.
	var best *Call
	nearest := -1
	for _, list := range a.spec.Operations() {
		shared := sharedSegments(list.Path, op.Path)
		if list.Method != http.MethodGet || shared <= nearest || len(placeholders(list.Path)) > len(placeholders(op.Path)) || isPlaceholder(lastSegment(list.Path)) {
			continue
		}
		needsMore := slices.ContainsFunc(list.Parameters(), func(p openapi.Parameter) bool { return p.Required && p.In != "path" })
		if call := a.beside(write, http.MethodGet, list.Path); call != nil && !needsMore && b.isListedBy(list, shared) {
			best, nearest, call.AllPages = call, shared, true
		}
	}
	if best == nil {
		return nil
	}
	return &Effect{Read: best, kind: b}
}

func sharedSegments(a, b string) (n int) {
	x, y := segments(pattern(a)), segments(pattern(b))
	for n < min(len(x), len(y)) && x[n] == y[n] {
		n++
	}
	return n
}

func (b *bulk) isListedBy(list *openapi.Operation, shared int) bool {
	items := []*openapi.Schema{list.Reply().Items()}
	for _, p := range list.Reply().Properties() {
		items = append(items, p.Schema.Items())
	}
	undescribed := !slices.ContainsFunc(items, func(item *openapi.Schema) bool {
		return item != nil && (item.Type != "object" || len(item.Properties()) > 0)
	})
	return undescribed && shared == len(segments(list.Path)) || slices.ContainsFunc(items, func(item *openapi.Schema) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(b.values)), func(name string) bool { return schemaAt(item, name) == nil })
	})
}

func (b *bulk) view(sight Sight) *view {
	listed := map[string]map[string]any{}
	for _, item := range sight.Items {
		listed[IDOf(item)] = unwrap(item)
	}
	things := map[string]any{}
	for _, id := range b.ids {
		fields := map[string]any{}
		for name, sample := range b.values {
			value, has := listed[data.Text(id)][name]
			if !has {
				return nil
			}
			fields[name] = project(value, sample)
		}
		things[data.Text(id)] = fields
	}
	return &view{value: things}
}

func (b *bulk) foresee(now *view, _ Sight) Outcome {
	wanted := map[string]any{}
	for _, id := range b.ids {
		wanted[data.Text(id)] = b.values
	}
	return Outcome{Changes: compare([]Change{}, nil, now.value, wanted, true, false)}
}

// revert makes one request for each set of earlier values.
func (b *bulk) revert(changes []Change, now *view) (calls []Call, _ string) {
	changed := map[string][]Change{}
	for _, c := range changes {
		changed[c.Keys[0]] = append(changed[c.Keys[0]], Change{Keys: c.Keys[1:], From: c.From, Added: c.Added})
	}
	bodies := map[string]map[string]any{}
	for _, id := range b.ids {
		own := changed[data.Text(id)]
		if own == nil {
			continue
		}
		thing, _ := now.at([]string{data.Text(id)})
		was, _ := (&view{value: thing}).without(own).(map[string]any)
		key, _ := json.Marshal(was) // it is JSON data
		if bodies[string(key)] == nil {
			bodies[string(key)] = was
			calls = append(calls, again(b.write, was))
		}
		ids, _ := bodies[string(key)][b.field].([]any)
		bodies[string(key)][b.field] = append(ids, id)
	}
	return calls, ""
}
