package recipe

import (
	"fmt"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/internal/naming"
)

// A place is where a scalar stands in a fact.
type place struct {
	// column leads to it and its like, in every element of the lists on the way.
	column string
	// follow leads to what should take its place in fresh data. It is "" where no rule says which element that is.
	follow string
	lists  int
	key    string
	value  any
}

// places lists every scalar of every fact, the latest fact first.
func (t *tracer) places() []place {
	var places []place
	var visit func(at place)
	visit = func(at place) {
		switch value := at.value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				next := place{column: at.column + field(key), lists: at.lists, key: key, value: value[key]}
				if at.follow != "" {
					next.follow = at.follow + field(key)
				}
				visit(next)
			}
		case []any:
			for i, item := range value {
				visit(place{column: at.column + "[]", follow: t.pick(at.follow, value, i), lists: at.lists + 1, key: at.key, value: item})
			}
		case nil, bool:
		default:
			places = append(places, at)
		}
	}
	for _, fact := range slices.Backward(t.facts) {
		visit(place{column: "$" + fact.Name, follow: "$" + fact.Name, value: fact.Value})
	}
	return places
}

// pick words the choice of one element as a rule: the only one with a name that the user gave, or else
// the first (in strict tracing, the only one). Any other choice was the model's judgement, which a position would not repeat.
func (t *tracer) pick(path string, list []any, index int) string {
	if path == "" {
		return ""
	}
	object, _ := list[index].(map[string]any)
	for _, key := range naming.Labels {
		label, _ := object[key].(string)
		if label == "" || !mentions(t.said, label) {
			continue
		}
		namesake := func(item any) bool { other, _ := item.(map[string]any); return other[key] == label }
		if slices.IndexFunc(list, namesake) != index {
			return ""
		}
		if t.strict {
			return fmt.Sprintf("(%s | best(%s; %s))", path, field(key), quote(label))
		}
		return fmt.Sprintf("[%s[] | select(%s == %s)][0]", path, field(key), quote(label))
	}
	if index == 0 && (!t.strict || len(list) == 1) {
		return path + "[0]"
	}
	return ""
}

// findScalar looks for the place that a literal was copied from.
func (t *tracer) findScalar(value any, forID bool) (from, fixed string) {
	text := plain(value)
	var sources []place
	for _, at := range t.places() {
		// A word such as "movie" in a field such as type is vocabulary, which must not follow the data.
		identifies := at.key == "" || naming.IsIdentity(at.key) || naming.IsID(at.key)
		switch held := plain(at.value); {
		case held == text && identifies:
			sources = append(sources, at)
		case held == text && (forID || hasDigit(text) || !t.inProgram && (len(text) > 12 || t.strict && !isStemIn(t.said, text))):
			fixed = "it equals " + at.column + ", which may be chance"
		case fixed == "" && identifies && len(held) >= 3 && mentions(text, held):
			fixed = "it is built from " + at.column
		}
	}
	if len(sources) == 0 {
		return "", fixed
	}
	slices.SortStableFunc(sources, func(a, b place) int { return a.lists - b.lists })
	best := sources[0]
	switch {
	case best.follow == "":
		return "", "the model chose it from among " + best.column
	case len(text) < 3 && len(sources) > 1 && sources[1].lists == best.lists:
		return "", "it could have come from " + best.column + " or " + sources[1].column
	}
	if convert := conversion(best.value, value); convert != "" {
		return "(" + best.follow + " | " + convert + ")", ""
	}
	return best.follow, ""
}

// findList looks for a column of a fact that is the list, or that starts with it where the user asked for so many.
func (t *tracer) findList(list []any) string {
	var order []string
	columns := map[string][]any{}
	for _, at := range t.places() {
		if columns[at.column] == nil {
			order = append(order, at.column)
		}
		columns[at.column] = append(columns[at.column], at.value)
	}
	for _, name := range order {
		column := columns[name]
		if len(column) < len(list) || !slices.EqualFunc(column[:len(list)], list, func(a, b any) bool { return plain(a) == plain(b) }) {
			continue
		}
		if convert := conversion(column[0], list[0]); convert != "" {
			name += " | " + convert
		}
		if mentionsCount(t.said, len(list)) {
			return fmt.Sprintf("[%s][:%d]", name, len(list))
		}
		if len(column) == len(list) {
			return "[" + name + "]"
		}
	}
	return ""
}

// conversion returns the jq that gives a value the type that the model gave its copy.
func conversion(source, literal any) string {
	_, wasText := source.(string)
	switch _, isText := literal.(string); {
	case isText && !wasText:
		return `if . == null then null else tostring end`
	case wasText && !isText:
		return "tonumber"
	}
	return ""
}
