package effect

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/plan"
)

// A Change is of one value in a write's target. A list counts as one value. With no keys, it is of the whole target.
type Change struct {
	Keys []string `json:"keys,omitempty"`
	From any      `json:"from"`
	To   any      `json:"to"`
	// Added says that there is no From, and Removed that there is no To.
	Added   bool `json:"added,omitempty"`
	Removed bool `json:"removed,omitempty"`
}

// A view is a write's target at one time.
type view struct {
	value any
	gone  bool
}

func at(value any, keys []string) (_ any, has bool) {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		if value, has = object[key]; !has {
			return nil, false
		}
	}
	return value, true
}

func (v *view) at(keys []string) (any, bool) {
	if v.gone {
		return nil, false
	}
	return at(v.value, keys)
}

// has reports whether the value is there or, with absent, that none is. Many servers leave out a null.
func (v *view) has(keys []string, want any, absent bool) bool {
	value, has := v.at(keys)
	switch {
	case len(keys) == 0:
		return has != absent && (absent || same(withoutStamps(value), withoutStamps(want)))
	case v.gone:
		return false
	}
	return same(value, want)
}

// with returns the view after the changes.
func (v *view) with(changes []Change) *view {
	next := *v
	for _, c := range changes {
		next.value = put(next.value, c.Keys, c.To, c.Removed)
		if len(c.Keys) == 0 {
			next.gone = c.Removed
		}
	}
	return &next
}

// without returns the view before the changes.
func (v *view) without(changes []Change) any {
	value := v.value
	for _, c := range changes {
		value = put(value, c.Keys, c.From, c.Added)
	}
	return value
}

// put copies as much of into as it changes.
func put(into any, keys []string, value any, remove bool) any {
	if len(keys) == 0 {
		return value
	}
	old, _ := into.(map[string]any)
	object := make(map[string]any, len(old)+1)
	maps.Copy(object, old)
	if object[keys[0]] = put(old[keys[0]], keys[1:], value, remove); remove && len(keys) == 1 {
		delete(object, keys[0])
	}
	return object
}

func same(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, same)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, same)
	case json.Number:
		b, ok := b.(json.Number)
		if !ok || a == b {
			return ok
		}
		x, _, errA := big.ParseFloat(string(a), 10, 256, big.ToNearestEven)
		y, _, errB := big.ParseFloat(string(b), 10, 256, big.ToNearestEven)
		return errA == nil && errB == nil && x.Cmp(y) == 0
	}
	return a == b
}

// Same reports whether two writes would make the same changes.
func Same(a, b []Change) bool {
	return slices.EqualFunc(a, b, func(a, b Change) bool {
		if len(a.Keys) == 0 {
			a.From, b.From = withoutStamps(a.From), withoutStamps(b.From)
		}
		return slices.Equal(a.Keys, b.Keys) && same(a.From, b.From) && same(a.To, b.To) && a.Added == b.Added
	})
}

// isStamp reports a field that a server renews with each write.
func isStamp(field string) bool {
	parts := words.Split(field)
	return slices.Contains(parts, "updated") || slices.Contains(parts, "modified") ||
		slices.Contains([]string{"etag", "_etag", "_rev", "snapshot_id"}, strings.ToLower(field))
}

func withoutStamps(value any) any {
	object, isObject := value.(map[string]any)
	if !isObject {
		return value
	}
	bare := make(map[string]any, len(object))
	for key, inner := range object {
		if !isStamp(key) {
			bare[key] = withoutStamps(inner)
		}
	}
	return bare
}

// compare adds the differences between two values. Unless whole is set, a field that to lacks is taken to stay.
func compare(changes []Change, keys []string, from, to any, had, whole bool) []Change {
	old, wasObject := from.(map[string]any)
	next, isObject := to.(map[string]any)
	if !wasObject || !isObject {
		if !same(from, to) {
			changes = append(changes, Change{Keys: keys, From: from, To: to, Added: !had})
		}
		return changes
	}
	for _, key := range slices.Sorted(maps.Keys(next)) {
		value, has := old[key]
		changes = compare(changes, append(slices.Clip(keys), key), value, next[key], has, whole)
	}
	for _, key := range slices.Sorted(maps.Keys(old)) {
		if _, has := next[key]; !has && whole && old[key] != nil {
			changes = append(changes, Change{Keys: append(slices.Clip(keys), key), From: old[key], Removed: true})
		}
	}
	return changes
}

func holds(changes []Change, text string) (found bool) {
	for _, c := range changes {
		if len(c.Keys) > 0 {
			data.Leaves("", []any{c.From, c.To}, func(_ string, leaf any) { found = found || strings.Contains(data.Text(leaf), text) })
		}
	}
	return found
}

// Shown returns the changes for people, going into lists. That a thing is made or deleted needs no line.
func Shown(changes []Change) []plan.Change {
	if changes == nil || len(changes) == 1 && len(changes[0].Keys) == 0 {
		return nil
	}
	shown := []plan.Change{}
	for _, c := range changes {
		shown = refine(shown, strings.Join(c.Keys, "."), c.From, c.To)
	}
	return shown
}

func refine(shown []plan.Change, path string, from, to any) []plan.Change {
	if same(from, to) {
		return shown
	}
	old, wasObject := from.(map[string]any)
	next, isObject := to.(map[string]any)
	if wasObject && isObject {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(next))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			shown = refine(shown, strings.TrimPrefix(path+"."+key, "."), old[key], next[key])
		}
		return shown
	}
	const short = 6 // a list that reads well whole
	was, wasList := from.([]any)
	is, isList := to.([]any)
	isFlat := !slices.ContainsFunc(slices.Concat(was, is), func(item any) bool { _, isObject := item.(map[string]any); return isObject })
	if !wasList || !isList || isFlat && max(len(was), len(is)) <= short {
		return append(shown, plan.Change{Path: path, From: from, To: to})
	}
	for len(was) > 0 && len(is) > 0 && len(was) != len(is) && same(was[len(was)-1], is[len(is)-1]) {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	for i := range max(len(was), len(is)) {
		shown = refine(shown, fmt.Sprintf("%s[%d]", path, i), element(was, i), element(is, i))
	}
	return shown
}

func element(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return nil
}

// Describe names the first difference in a change.
func Describe(c Change) string {
	shown := refine(nil, strings.Join(c.Keys, "."), withoutStamps(c.From), withoutStamps(c.To))
	if len(shown) == 0 || shown[0].Path == "" {
		return "it is not what it was"
	}
	return fmt.Sprintf("%s was %s and is now %s", shown[0].Path, brief(shown[0].From), brief(shown[0].To))
}

// Drift says how the target differs between two forecasts of one write.
func Drift(then, now []Change) string {
	for _, old := range then {
		i := slices.IndexFunc(now, func(c Change) bool { return slices.Equal(c.Keys, old.Keys) })
		if i < 0 {
			return Describe(Change{Keys: old.Keys, From: old.From, To: old.To})
		}
		if !Same([]Change{old}, now[i:i+1]) {
			return Describe(Change{Keys: old.Keys, From: old.From, To: now[i].From})
		}
	}
	for _, c := range now {
		if !slices.ContainsFunc(then, func(old Change) bool { return slices.Equal(c.Keys, old.Keys) }) {
			return Describe(Change{Keys: c.Keys, From: c.To, To: c.From})
		}
	}
	return "it is not what it was"
}

func brief(value any) string {
	text, _ := json.Marshal(value) // it is JSON data
	return clip.Line(string(text), 80)
}
