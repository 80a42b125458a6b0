package openapi

import (
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// gatherOthers returns query arguments with all that are undeclared, and only those, inside the catch-all parameter.
// Names must be exact here, since "to" may be a filter of its own beside a declared "_to".
func (o *Operation) gatherOthers(c *checker, query map[string]any) map[string]any {
	parameters := o.Parameters()
	at := slices.IndexFunc(parameters, func(p Parameter) bool { return p.CatchAll })
	if at < 0 || len(query) == 0 {
		return query
	}
	catchAll := parameters[at].Name
	flat := maps.Clone(query)
	if inner, ok := asData(flat[catchAll]).(map[string]any); ok {
		delete(flat, catchAll)
		for _, name := range slices.Sorted(maps.Keys(inner)) {
			if _, twice := flat[name]; twice {
				c.failf("query parameter %q is given twice", clip.Text(name, 60))
			}
			flat[name] = inner[name]
		}
	}
	others := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(flat)) {
		if slices.ContainsFunc(parameters, func(p Parameter) bool { return p.In == "query" && p.Name == name }) {
			continue
		}
		// Nothing says how this API spells a list or a null, and a filter that is dropped or misread widens the request.
		if others[name] = asData(flat[name]); others[name] == nil || isContainer(others[name]) {
			c.failf("query parameter %q must be one text, number or boolean, spelt as the API wants it, not %s", clip.Text(name, 60), show(others[name]))
		}
		delete(flat, name)
	}
	if len(others) > 0 && flat[catchAll] == nil {
		flat[catchAll] = others
	}
	return flat
}
