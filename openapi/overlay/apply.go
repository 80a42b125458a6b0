package overlay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// apply edits JSON data, and counts what it adds against room, since each copy can double a document.
func (a action) apply(root any, targets jsonpath.LocatedNodeList, room *int) (any, error) {
	update := a.update
	if a.copy != nil {
		sources := a.copy.Select(root)
		if len(sources) != 1 {
			return nil, fmt.Errorf("its copy must match one value, and matches %d", len(sources))
		}
		update = inOrderOf(nil, sources[0])
	}
	if *room -= size(update) * len(targets); *room < 0 {
		return nil, errors.New("it makes the document too large")
	}
	// Going backwards, no edit moves a target that is still to come.
	targets.Sort()
	for _, target := range slices.Backward(targets) {
		_, isObject := target.Node.(map[string]any)
		switch {
		case a.remove && len(target.Path) == 0:
			return nil, errors.New("the whole document cannot be removed")
		case a.remove:
			last := len(target.Path) - 1
			root = replace(root, target.Path[:last], func(parent any) any { return without(parent, target.Path[last]) })
		case isObject && !update.Is(tree.Object):
			return nil, errors.New("an object can be updated only by an object")
		default:
			root = replace(root, target.Path, func(old any) any { return merge(old, update) })
		}
	}
	return root, nil
}

func size(node *tree.Node) int {
	total := 1
	for _, member := range node.Members() {
		total += size(member)
	}
	for i := 0; node.At(i) != nil; i++ {
		total += size(node.At(i))
	}
	return total
}

func replace(value any, path spec.NormalizedPath, change func(old any) any) any {
	if len(path) == 0 {
		return change(value)
	}
	switch step := path[0].(type) {
	case spec.Name:
		object := value.(map[string]any)
		object[string(step)] = replace(object[string(step)], path[1:], change)
	case spec.Index:
		list := value.([]any)
		list[step] = replace(list[step], path[1:], change)
	}
	return value
}

func without(parent any, step spec.NormalSelector) any {
	if i, isIndex := step.(spec.Index); isIndex {
		return slices.Delete(parent.([]any), int(i), int(i)+1)
	}
	delete(parent.(map[string]any), string(step.(spec.Name)))
	return parent
}

// merge joins two objects, appends to an array, and replaces anything else.
func merge(old any, update *tree.Node) any {
	if list, isList := old.([]any); isList {
		for item := range update.Items() {
			list = append(list, item.Data())
		}
		return list
	}
	object, isObject := old.(map[string]any)
	if !isObject || !update.Is(tree.Object) {
		return update.Data()
	}
	for key, value := range update.Members() {
		object[key] = merge(object[key], value)
	}
	return object
}

// inOrderOf makes a tree of JSON data. Its keys are in the order that they have in guide, and new ones come last.
func inOrderOf(guide *tree.Node, value any) *tree.Node {
	switch value := value.(type) {
	case map[string]any:
		var members []tree.Member
		for key, old := range guide.Members() {
			if field, kept := value[key]; kept {
				members = append(members, tree.Member{Key: key, Value: inOrderOf(old, field)})
			}
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if guide.Get(key) == nil {
				members = append(members, tree.Member{Key: key, Value: inOrderOf(nil, value[key])})
			}
		}
		return tree.NewObject(members...)
	case []any:
		items := make([]*tree.Node, len(value))
		for i, item := range value {
			items[i] = inOrderOf(guide.At(i), item)
		}
		return tree.NewArray(items...)
	}
	scalar := tree.NewString(fmt.Sprint(value))
	switch value.(type) {
	case nil:
		return &tree.Node{}
	case bool:
		scalar.Kind = tree.Bool
	case json.Number:
		scalar.Kind = tree.Number
	}
	return scalar
}
