// Package jsondiff lists the differences between two pieces of JSON data.
package jsondiff

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Change is a value that was added, replaced or removed.
type Change struct {
	// Path holds the keys and indexes that lead to the value.
	Path []string `json:"path"`
	// Value is the new value, or nil if it is gone.
	Value any `json:"value"`
}

// Between returns the changes from before to after, leaf by leaf, in a fixed order.
// Objects are compared key by key and lists index by index. Null is the same as absent.
func Between(before, after any) []Change {
	return between(nil, before, after)
}

func between(path []string, before, after any) []Change {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	old, current := members(before), members(after)
	if after == nil || len(old)+len(current) == 0 || before != nil && reflect.TypeOf(before) != reflect.TypeOf(after) {
		return []Change{{Path: slices.Clone(path), Value: after}}
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(current))
	slices.Sort(keys)
	var changes []Change
	for _, key := range slices.Compact(keys) {
		changes = append(changes, between(append(path, key), old[key], current[key])...)
	}
	return changes
}

func members(value any) map[string]any {
	list, ok := value.([]any)
	if !ok {
		object, _ := value.(map[string]any)
		return object
	}
	object := make(map[string]any, len(list))
	for i, element := range list {
		object[strconv.Itoa(i)] = element
	}
	return object
}

// Under reports whether the change is at or below one of the paths.
func (c Change) Under(paths [][]string) bool {
	return slices.ContainsFunc(paths, func(path []string) bool {
		return len(path) <= len(c.Path) && slices.Equal(path, c.Path[:len(path)])
	})
}

func (c Change) String() string {
	if c.Value == nil {
		return strings.Join(c.Path, ".") + " is removed"
	}
	value, _ := json.Marshal(c.Value)
	return fmt.Sprintf("%s = %.80s", strings.Join(c.Path, "."), value)
}
