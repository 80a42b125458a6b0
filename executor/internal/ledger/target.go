package ledger

import (
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
)

// A Target is what a write does, and to what.
type Target struct {
	key          string
	method, path string
	// item says that the path addresses one thing, so that the body only holds its new values.
	item bool
	// values are the query's and the body's, by field.
	values map[string][]string
}

// TargetOf describes a bound request. Its key is made of the arguments, since the bytes of a multipart body differ each time.
func TargetOf(api string, request *caller.Request) *Target {
	address, _, _ := strings.Cut(request.URL, "?")
	t := &Target{method: request.Method, path: api + " " + strings.TrimSuffix(address, "/"), values: map[string][]string{}}
	args := request.Args
	header := map[string]any{}
	for name, value := range args.Header {
		// These say how to send a write, not which write it is.
		if !slices.Contains([]string{"idempotency-key", "if-match", "x-request-id"}, strings.ToLower(name)) {
			header[name] = value
		}
	}
	key, _ := json.Marshal([]any{t.method, t.path, orNil(args.Query), orNil(header), args.Body}) // all of it is JSON data
	t.key = string(key)
	t.item = request.Operation != nil && strings.HasSuffix(strings.TrimSuffix(request.Operation.Path, "/"), "}")
	for _, group := range []any{args.Query, header, args.Body} {
		data.Walk(group, func(keys []string, part any) {
			if _, isObject := part.(map[string]any); !isObject && (part != nil || len(keys) > 0) {
				if list, isList := part.([]any); !isList || len(list) == 0 {
					t.values[data.Name(keys)] = append(t.values[data.Name(keys)], data.Text(part))
				}
			}
		})
	}
	return t
}

func orNil(values map[string]any) any {
	if len(values) == 0 {
		return nil
	}
	return values
}

// Key is the same for requests that are the very same.
func (t *Target) Key() string { return t.key }

// IsAction reports a write that carries no values, such as "next".
func (t *Target) IsAction() bool { return len(t.values) == 0 && t.method != http.MethodDelete }

func (t *Target) isIdempotent() bool {
	return t.method == http.MethodPut || t.method == http.MethodDelete
}

// sets reports whether the write gives one thing new values, rather than adding or removing something.
func (t *Target) sets() bool {
	return t.method == http.MethodPatch || t.method == http.MethodPut || t.method == http.MethodPost && t.item
}

// covers reports whether t does all that the missed write would have, to the same thing.
// With reworded, values that do not tell one thing from another may differ.
func (t *Target) covers(missed *Target, reworded bool) bool {
	if t.path != missed.path || t.method != missed.method && (!t.sets() || !missed.sets()) {
		return false
	}
	update := t.sets() && t.item
	shared, sameName := 0, false
	for _, label := range naming.Labels {
		sameName = sameName || missed.values[label] != nil && slices.Equal(missed.values[label], t.values[label])
	}
	for field, values := range missed.values {
		mine, has := t.values[field]
		switch {
		case !has && update && !reworded:
			return false
		case !has:
		case includes(mine, values), update:
			shared++
		case tellsApart(field) || len(values) > 1 && !reworded, !reworded && !sameName && !t.isSetting():
			return false
		default:
			shared++
		}
	}
	return shared > 0 || len(missed.values) == 0 || reworded && !update
}

// isSetting reports a write of one value to a fixed address, such as a volume.
func (t *Target) isSetting() bool { return t.sets() && len(t.values) == 1 }

func includes(all, some []string) bool {
	if len(some) < 8 {
		return !slices.ContainsFunc(some, func(value string) bool { return !slices.Contains(all, value) })
	}
	sorted := slices.Sorted(slices.Values(all))
	return !slices.ContainsFunc(some, func(value string) bool { _, has := slices.BinarySearch(sorted, value); return !has })
}

// tellsApart reports a field that says which thing, or whom, a request is about.
func tellsApart(field string) bool {
	return naming.IsID(field) || naming.IsKey(field) || slices.Contains([]string{"name", "full_name", "title", "login", "username", "email", "to", "channel"}, strings.ToLower(field))
}

// undoes reports whether a later write may have changed what the first one did.
func undoes(later, first *Entry) bool {
	was, is := first.Target, later.Target
	switch {
	case is.method == http.MethodDelete && was.method != http.MethodDelete:
		return is.path == was.path && !is.concernsOthers(was) || is.mentions(was, first.Reply) || strings.HasPrefix(was.path, is.path+"/")
	case was.method == http.MethodDelete && is.method != http.MethodDelete:
		return is.path == was.path && !is.concernsOthers(was) || was.mentions(is, later.Reply)
	}
	return is.path == was.path && was.sets() && is.sets() && is.overlaps(was) && (is.item || !is.concernsOthers(was))
}

// overlaps reports whether the two set one field to different values.
func (t *Target) overlaps(other *Target) bool {
	for field, values := range t.values {
		if theirs, has := other.values[field]; has && !slices.Equal(values, theirs) {
			return true
		}
	}
	return false
}

// concernsOthers reports whether both name things, and none in common.
func (t *Target) concernsOthers(other *Target) bool {
	mine, theirs := t.subjects(), other.subjects()
	return len(mine) > 0 && len(theirs) > 0 && !slices.ContainsFunc(mine, func(subject string) bool { return slices.Contains(theirs, subject) })
}

func (t *Target) subjects() (subjects []string) {
	for field, values := range t.values {
		if tellsApart(field) {
			subjects = append(subjects, values...)
		}
	}
	return subjects
}

// mentions reports whether this removal names the thing that another write made.
func (t *Target) mentions(maker *Target, reply *caller.Reply) bool {
	if maker.method != http.MethodPost {
		return false
	}
	last, _ := url.PathUnescape(path.Base(t.path))
	named := append(t.subjects(), last)
	ids := maker.subjects()
	if path.Dir(t.path) != maker.path {
		ids = nil // ids in a request to elsewhere may be of another kind
	}
	if reply != nil && path.Base(path.Dir(t.path)) == path.Base(maker.path) || reply != nil && !t.item {
		ids = append(ids, path.Base(reply.Header.Get("Location")))
		data.Walk(reply.Value, func(keys []string, part any) {
			if len(keys) <= 2 && naming.IsKey(data.Name(keys)) {
				ids = append(ids, data.Text(part))
			}
		})
	}
	return slices.ContainsFunc(named, func(id string) bool { return slices.Contains(ids, id) })
}
