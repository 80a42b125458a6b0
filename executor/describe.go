package executor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/plan"
)

// A nameIndex gives every name that an id has had, since things of different kinds can share a number.
type nameIndex map[string][]string

func indexNames(facts []*plan.Fact) nameIndex {
	index := nameIndex{}
	for _, fact := range facts {
		for _, known := range fact.Names {
			if !slices.Contains(index[known.ID], known.Name) {
				index[known.ID] = append(index[known.ID], known.Name)
			}
		}
	}
	return index
}

func (n nameIndex) of(id string) string {
	names := n[id]
	if names == nil {
		names = n[id[strings.LastIndexByte(id, ':')+1:]]
	}
	return strings.Join(names, " or ")
}

// knownNames are those in the facts that a job uses, in those that its arguments use besides its items, and in all facts.
type knownNames struct{ used, besideItems, all nameIndex }

func (j *job) names() knownNames {
	if j.binder == nil {
		return knownNames{}
	}
	scope := j.binder.Scope
	return knownNames{indexNames(scope.Used(j.Call.Args, j.Call.Each)), indexNames(scope.Used(j.Call.Args)), indexNames(j.visible())}
}

// describe returns a request as its approver sees it.
func (j *job) describe(request *caller.Request, names knownNames) plan.Write {
	write := plan.Write{
		API: j.Call.API, Operation: j.op.String(), Summary: j.op.Summary,
		Method: request.Method, URL: j.step.Redact(request.URL), Header: request.Header.Clone(), Body: j.step.Redact(request.BodyText()),
	}
	if more := strings.TrimSpace(j.op.Description); strings.TrimSuffix(more, ".") != strings.TrimSuffix(j.op.Summary, ".") {
		write.Warning = clip.Line(more, 400)
	}
	seen := map[string]bool{}
	args, isItemInPath := request.Args, false
	for place, values := range []any{args.Path, args.Query, args.Body} {
		data.Walk(values, func(keys []string, leaf any) {
			for id := range strings.SplitSeq(data.Text(leaf), ",") {
				// A small number is an id only where one is expected: a volume of 60 touches nothing.
				name := names.used.of(id)
				isItemInPath = isItemInPath || place == 0 && name != names.besideItems.of(id)
				if place == 0 || naming.IsID(data.Name(keys)) || len(id) >= 8 {
					name = cmp.Or(name, names.all.of(id))
				} else if isItemInPath {
					name = names.besideItems.of(id)
				}
				if name != "" && !seen[id] {
					seen[id] = true
					write.Touches = append(write.Touches, plan.Touch{ID: id, Name: name})
				}
			}
		})
	}
	return write
}
