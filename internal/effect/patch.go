package effect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
)

var (
	fromPointer = strings.NewReplacer("~1", "/", "~0", "~")
	toPointer   = strings.NewReplacer("~", "~0", "/", "~1")
)

func keysOf(pointer any) []string {
	keys := strings.Split(data.Text(pointer), "/")[1:]
	for i, key := range keys {
		keys[i] = fromPointer.Replace(key)
	}
	return keys
}

// foreseePatch follows a JSON Patch. Unlike a strict one, it replaces a field that is not there, since many servers leave out a null.
func foreseePatch(steps []any, value any, isCensored bool) Outcome {
	next := value
	for _, step := range steps {
		fields, _ := step.(map[string]any)
		action, operand, fits := data.Text(fields["op"]), fields["value"], true
		switch action {
		case "test":
			continue
		case "move":
			next, operand, fits = edit(next, keysOf(fields["from"]), "remove", nil)
			action = "add"
		case "copy":
			_, operand, fits = edit(next, keysOf(fields["from"]), "remove", nil)
			action = "add"
		}
		if fits {
			next, _, fits = edit(next, keysOf(fields["path"]), action, operand)
		}
		if !fits {
			return Outcome{Lasting: "the patch does not fit what reading shows"}
		}
	}
	outcome := Outcome{Changes: compare([]Change{}, nil, value, next, true, true)}
	if isCensored && slices.ContainsFunc(outcome.Changes, func(c Change) bool { return c.Added || holdsObject(c.From) }) {
		outcome.Lasting = censored
	}
	return outcome
}

// edit adds, replaces or removes a value in a copy of into, and also returns the value that was there.
func edit(into any, keys []string, action string, value any) (edited, old any, fits bool) {
	if len(keys) == 0 || !slices.Contains([]string{"add", "replace", "remove"}, action) {
		return nil, nil, false
	}
	switch into := into.(type) {
	case map[string]any:
		object := maps.Clone(into)
		switch old, fits = object[keys[0]], true; {
		case len(keys) > 1:
			object[keys[0]], old, fits = edit(old, keys[1:], action, value)
		case action == "remove":
			delete(object, keys[0])
		default:
			object[keys[0]] = value
		}
		return object, old, fits
	case []any:
		list := slices.Clone(into)
		i, err := strconv.Atoi(keys[0])
		if keys[0] == "-" {
			i, err = len(list), nil
		}
		switch {
		case err != nil || i < 0 || i > len(list):
		case len(keys) == 1 && action == "add":
			return slices.Insert(list, i, value), nil, true
		case i == len(list):
		case len(keys) > 1:
			list[i], old, fits = edit(list[i], keys[1:], action, value)
		case action == "remove":
			return slices.Delete(list, i, i+1), into[i], true
		default:
			list[i], old, fits = value, into[i], true
		}
		return list, old, fits
	}
	return nil, nil, false
}

// patchesList reports a change by JSON Patch to a list, which sending it twice would make twice.
func (e *Effect) patchesList(c Change) bool {
	r, isRecord := e.kind.(*record)
	if !isRecord {
		return false
	}
	_, isPatch := r.write.Args.Body.([]any)
	_, isList := c.From.([]any)
	return isPatch && isList
}

func revertPatch(changes []Change) (steps []any) {
	for _, c := range changes {
		escaped := []string{""}
		for _, key := range c.Keys {
			escaped = append(escaped, toPointer.Replace(key))
		}
		pointer := strings.Join(escaped, "/")
		switch {
		case c.Added:
			steps = append(steps, map[string]any{"op": "remove", "path": pointer})
		case c.Removed:
			steps = append(steps, map[string]any{"op": "add", "path": pointer, "value": c.From})
		default:
			steps = append(steps, map[string]any{"op": "replace", "path": pointer, "value": c.From})
		}
	}
	return steps
}
