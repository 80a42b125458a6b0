package recipe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/restgpt-go/restgpt/plan"
)

const mixed = "mixed"

// shapeOf gives the type at each of a value's shallow paths. A path has the type null only
// if nothing else was there.
func shapeOf(value any) map[string]string {
	const depth, mostFields = 3, 20
	shape := map[string]string{}
	var visit func(path string, value any, depth int)
	visit = func(path string, value any, depth int) {
		if depth == 0 {
			return
		}
		kind := gojq.TypeOf(value)
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				visit(path+"[]", item, depth-1)
			}
		case map[string]any:
			keys := slices.Sorted(maps.Keys(value))
			for _, key := range keys[:min(len(keys), mostFields)] {
				visit(path+field(key), value[key], depth-1)
			}
		}
		if before, seen := shape[path]; !seen || before == "null" {
			shape[path] = kind
		} else if kind != before && kind != "null" {
			shape[path] = mixed
		}
	}
	visit("", value, depth)
	return shape
}

// misfit compares a fresh fact with the recorded one. A list may empty and a field may go null as data
// changes, so the first is fine and the second only a doubt.
func (s Step) misfit(fact *plan.Fact) (problem, doubt string) {
	now := shapeOf(fact.Value)
	var lost []string
	kept := 0
	for _, path := range slices.Sorted(maps.Keys(s.Shape)) {
		name := "$" + fact.Name + path
		switch was, is := s.Shape[path], now[path]; {
		case was == mixed || was == "null" || is == mixed || is == "":
		case is == "null":
			lost = append(lost, name)
		case was != is:
			return fmt.Sprintf("%s was of type %s, and is now of type %s", name, was, is), ""
		case is != "array" && is != "object":
			kept++
		}
	}
	if lost == nil {
		return "", ""
	}
	message := "there is no longer a value for " + strings.Join(lost, ", ")
	if kept == 0 {
		return message, ""
	}
	return "", message
}

// neededField returns the field of the reply that a call's program starts from. jq reads a missing field
// as null, whose length is 0, so without this check a renamed list would give a plausible count.
func neededField(result plan.Result) string {
	query, err := gojq.Parse(result.Call.Program)
	if err != nil || result.Call.Each != "" || len(result.Exchanges) == 0 {
		return ""
	}
	name := firstField(query)
	value := result.Fact.Value
	proven := value != nil && !slices.Contains([]string{"0", "[]", "false", "map[]", ""}, fmt.Sprint(value))
	if name != "" && (proven || strings.Contains(result.Exchanges[len(result.Exchanges)-1].Reply, quote(name)+":")) {
		return name
	}
	return ""
}

func firstField(query *gojq.Query) string {
	switch {
	case query == nil:
		return ""
	case query.Op == gojq.OpPipe:
		return firstField(query.Left)
	case query.Term == nil, slices.ContainsFunc(query.Term.SuffixList, func(suffix *gojq.Suffix) bool { return suffix.Optional }):
		return ""
	}
	switch term := query.Term; term.Type {
	case gojq.TermTypeIndex:
		return term.Index.Name
	case gojq.TermTypeArray:
		return firstField(term.Array.Query)
	case gojq.TermTypeQuery:
		return firstField(term.Query)
	}
	return ""
}

// guarded returns the call with a program that fails unless the reply has the field that it needs.
func (s Step) guarded() plan.Call {
	call := s.Call
	if s.Needs != "" && call.Program != "" {
		call.Program = fmt.Sprintf(`if type == "object" and has(%s) then . else error(%s) end | %s`,
			quote(s.Needs), quote("the reply has no field "+s.Needs), call.Program)
	}
	return call
}
