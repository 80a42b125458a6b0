package catalog

import (
	"slices"
	"strings"
)

// A resource is a collection together with its items: /pets and /pets/{id}.
type resource struct {
	service *service
	path    string
}

func (e entry) resource() resource {
	if at := strings.LastIndex(e.op.Path, "/{"); at > 0 && strings.HasSuffix(e.op.Path, "}") && !strings.Contains(e.op.Path[at+1:], "/") {
		return resource{e.service, e.op.Path[:at]}
	}
	return resource{e.service, e.op.Path}
}

// brief names the first entries that are not yet shown. The other operations of a resource cost little, so they share its line.
func (d *directory) brief(entries, shown []entry, most, budget int) string {
	members := map[resource][]entry{}
	for _, e := range except(d.entries, shown) {
		if d.offers(e) && !e.op.Deprecated {
			members[e.resource()] = append(members[e.resource()], e)
		}
	}
	var lines []string
	for _, e := range entries {
		group := members[e.resource()]
		var line string
		switch {
		case e.op.Deprecated && !slices.Contains(shown, e):
			line = e.String() + deprecation(e.op)
		case group == nil:
			continue
		default:
			line = resourceLine(group)
			delete(members, e.resource())
		}
		if len(group) == 1 && len(lines) < summarised {
			line += summary(group[0].op, 60)
		}
		if budget -= len(line) + 1; budget < 0 || len(lines) == most {
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// resourceLine writes, for instance, "GET,POST /pets; GET,DELETE …/{id}".
func resourceLine(group []entry) string {
	var paths []string
	methods := map[string][]string{}
	for _, e := range group {
		if methods[e.op.Path] == nil {
			paths = append(paths, e.op.Path)
		}
		methods[e.op.Path] = append(methods[e.op.Path], e.op.Method)
	}
	slices.Sort(paths)
	parts := make([]string, len(paths))
	for i, path := range paths {
		written := path
		if rest, ok := strings.CutPrefix(path, paths[0]); ok && i == 1 {
			written = "…" + rest
		}
		parts[i] = strings.Join(methods[path], ",") + " " + written
	}
	return strings.TrimSpace(group[0].api + " " + strings.Join(parts, "; "))
}
