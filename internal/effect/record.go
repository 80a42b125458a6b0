package effect

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/openapi"
)

// A record is a write to an address that can be read: it updates, makes or deletes the thing there.
type record struct {
	api   *API
	write Call
	read  *Call
}

func (a *API) record(write Call) *Effect {
	op := write.Operation
	read := a.beside(write, http.MethodGet, op.Path)
	isItem := isPlaceholder(lastSegment(op.Path))
	if read == nil || op.Method == http.MethodGet || op.Method == http.MethodPost && !isItem {
		return nil
	}
	return &Effect{Read: read, kind: &record{a, write, read}}
}

func (r *record) view(sight Sight) *view {
	if !sight.Found && !sight.Missing {
		return nil
	}
	if sight.Missing {
		return &view{gone: true}
	}
	// What a write names by an id or a name, a read may give as a whole object.
	value := sight.Value
	sent, _, readAt := r.align(value)
	for key, sample := range sent {
		keys := append(slices.Clip(readAt), key)
		if inner, has := at(value, keys); has {
			value = put(value, keys, project(inner, sample), false)
		}
	}
	return &view{value: value}
}

func project(value, sample any) any {
	switch sample := sample.(type) {
	case []any:
		list, isList := value.([]any)
		if value == nil {
			return []any{}
		}
		if isList && len(sample) > 0 {
			projected := make([]any, len(list))
			for i, item := range list {
				projected[i] = project(item, sample[0])
			}
			return projected
		}
	case json.Number:
		if id, has := at(value, []string{"id"}); has {
			return id
		}
	case string:
		for _, key := range []string{"login", "username", "key", "slug", "name", "id"} {
			if name, _ := at(value, []string{key}); name != nil {
				return name
			}
		}
	}
	return value
}

// align finds the record's own fields, which the body, the reply or both may have in an envelope such as {data: …}.
func (r *record) align(value any) (sent map[string]any, sentAt, readAt []string) {
	body, _ := r.write.Args.Body.(map[string]any)
	best := -1
	for _, from := range envelopes(body) {
		if len(from) > 0 && len(body) > 1 {
			continue
		}
		inner, _ := at(body, from)
		fields, _ := inner.(map[string]any)
		for _, to := range envelopes(value) {
			inner, _ := at(value, to)
			stored, _ := inner.(map[string]any)
			score := 0
			for key := range fields {
				if _, has := stored[key]; has || schemaAt(r.read.Operation.Reply(), append(slices.Clip(to), key)...) != nil {
					score += 2
				}
			}
			// An envelope has no id of its own, and the thing in it has.
			if _, hasID := at(value, []string{"id"}); len(to) > 0 && hasID {
				continue
			} else if len(to) > 0 && stored["id"] != nil && slices.Equal(from, to) {
				score += 3
			} else if len(to) > 0 && len(envelopes(value)) == 2 && stored["id"] != nil {
				score++
			}
			if score > best {
				best, sent, sentAt, readAt = score, fields, from, to
			}
		}
	}
	return sent, sentAt, readAt
}

func envelopes(value any) [][]string {
	object, _ := value.(map[string]any)
	found := [][]string{nil}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if _, isObject := object[key].(map[string]any); isObject {
			found = append(found, []string{key})
		}
	}
	return found
}

func (r *record) foresee(now *view, sight Sight) Outcome {
	method, body := r.write.Operation.Method, r.write.Args.Body
	switch {
	case method == http.MethodDelete && (body != nil || sight.Items != nil && !isPlaceholder(lastSegment(r.write.Operation.Path))):
		return Outcome{Lasting: deleted}
	case method == http.MethodDelete && now.gone:
		return Outcome{Changes: []Change{}}
	case method == http.MethodDelete:
		return Outcome{Changes: []Change{{From: now.value, Removed: true}}}
	case now.gone && method == http.MethodPatch:
		return Outcome{Lasting: unreadable}
	case now.gone:
		return Outcome{Changes: []Change{{To: body, Added: true}}}
	case body == nil && len(r.write.Args.Query) == 0 && method == http.MethodPut && r.link() != nil:
		return Outcome{Changes: []Change{}}
	}
	if steps, isPatch := body.([]any); isPatch && method == http.MethodPatch {
		return foreseePatch(steps, now.value, sight.Censored)
	}
	sent, sentAt, readAt := r.align(now.value)
	inner, _ := at(now.value, readAt)
	stored, isObject := inner.(map[string]any)
	if len(sent) == 0 || !isObject {
		return Outcome{Lasting: unreadable}
	}
	outcome, seen := Outcome{Changes: []Change{}}, 0
	replySchema := schemaAt(r.read.Operation.Reply(), readAt...)
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		value, has := stored[key]
		declared := schemaAt(replySchema, key)
		switch _, isObject := sent[key].(map[string]any); {
		case !has && (sight.Censored || declared == nil && len(replySchema.Properties()) > 2):
			outcome.Lasting = "reading does not show " + key
		case sight.Censored && holdsObject(value):
			outcome.Lasting = censored
			seen++
		case value == nil && sent[key] != nil && !isObject && declared != nil && declared.Type == "object":
			outcome.Lasting = "the document does not say how to empty " + key
			fallthrough
		default:
			seen++
		}
		if !isStamp(key) {
			// A PATCH may merge an inner object or replace it. Afterwards, reading tells which.
			outcome.Changes = compare(outcome.Changes, append(slices.Clip(readAt), key), value, sent[key], has, !isMergePatch(r.write.Operation))
		}
	}
	if method == http.MethodPut && r.replaces(sentAt, readAt) {
		for _, key := range slices.Sorted(maps.Keys(stored)) {
			if _, kept := sent[key]; !kept && stored[key] != nil && !naming.IsKey(key) && isWritable(r.write.Operation, sentAt, key) {
				outcome.Changes = append(outcome.Changes, Change{Keys: append(slices.Clip(readAt), key), From: stored[key], Removed: true})
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		if _, kept := sent[key]; method == http.MethodPut && !kept && stored[key] != nil && r.isUndeclared(r.write.Operation, sentAt, readAt, key) {
			outcome.Unsaid = append(outcome.Unsaid, Change{Keys: append(slices.Clip(readAt), key), From: stored[key], Removed: true})
		}
	}
	if method == http.MethodPut && sight.Censored {
		outcome.Lasting = "it leaves out hidden fields, which a PUT may erase"
	}
	if seen == 0 {
		outcome.Changes = nil
	}
	return outcome
}

func holdsObject(value any) (found bool) {
	data.Objects(value, func(map[string]any) { found = true })
	return found
}

const deleted = "what is deleted cannot be brought back"

func isMergePatch(op *openapi.Operation) bool {
	return op.Body() != nil && strings.Contains(op.Body().MediaType, "merge-patch")
}

// replaces tells a PUT of the whole thing from one that takes a few optional settings.
func (r *record) replaces(sentAt, readAt []string) bool {
	taken := schemaAt(bodySchema(r.write.Operation), sentAt...).Properties()
	given := schemaAt(r.read.Operation.Reply(), readAt...).Properties()
	return len(taken) == 0 || len(given) <= 2*len(taken) || slices.ContainsFunc(taken, func(p openapi.Property) bool { return p.Required })
}

func isWritable(op *openapi.Operation, sentAt []string, key string) bool {
	schema := schemaAt(bodySchema(op), sentAt...)
	field := schemaAt(schema, key)
	return !isStamp(key) && (len(schema.Properties()) == 0 || field != nil && !field.ReadOnly)
}

// isUndeclared reports a field of which the document says nothing, so that it may be the server's own or the user's.
func (r *record) isUndeclared(op *openapi.Operation, sentAt, readAt []string, key string) bool {
	taken := schemaAt(bodySchema(op), sentAt...)
	return !isStamp(key) && !naming.IsKey(key) && len(taken.Properties()) > 0 && schemaAt(taken, key) == nil &&
		schemaAt(schemaAt(r.read.Operation.Reply(), readAt...), key) == nil
}

// link returns the PUT that makes the address exist, if that is all there is to it, as with a star or a membership.
func (r *record) link() *Call {
	if call := r.api.beside(r.write, http.MethodPut, r.write.Operation.Path); call != nil && call.Operation.Body() == nil {
		return call
	}
	return nil
}

func (r *record) revert(changes []Change, now *view) ([]Call, string) {
	op := r.write.Operation
	if whole := changes[0]; len(whole.Keys) == 0 {
		call, lasting := r.link(), deleted
		if whole.Added {
			call, lasting = r.api.beside(r.write, http.MethodDelete, op.Path), noWayBack
		}
		if call == nil || call.Operation.Body() != nil && call.Operation.Body().Required {
			return nil, lasting
		}
		return []Call{*call}, ""
	}
	if _, isPatch := r.write.Args.Body.([]any); isPatch {
		return []Call{again(r.write, revertPatch(changes))}, ""
	}
	sent, sentAt, readAt := r.align(now.value)
	inner, _ := at(now.without(changes), readAt)
	was, _ := inner.(map[string]any)
	write, fields := r.write, map[string]any{}
	// Many servers leave out a null, so a field that takes one is emptied by it.
	added := slices.IndexFunc(changes, func(c Change) bool {
		return c.Added && (len(c.Keys) != len(readAt)+1 || !schemaAt(schemaAt(bodySchema(op), sentAt...), c.Keys[len(readAt)]).Nullable())
	})
	if added >= 0 && op.Method != http.MethodPut && !isMergePatch(op) {
		whole := r.api.beside(r.write, http.MethodPut, op.Path)
		if whole == nil || whole.Operation.Body() == nil {
			return nil, "the document does not say how to remove " + strings.Join(changes[added].Keys, ".")
		}
		write = *whole
	}
	if write.Operation.Method == http.MethodPut {
		for key, value := range was {
			if _, wasSent := sent[key]; wasSent || isWritable(write.Operation, sentAt, key) || r.isUndeclared(write.Operation, sentAt, readAt, key) {
				fields[key] = value
			}
		}
		return []Call{again(write, r.wrap(write.Operation, fields, sentAt, now.value))}, ""
	}
	for _, p := range schemaAt(bodySchema(op), sentAt...).Properties() {
		if value, has := was[p.Name]; has && p.Required {
			fields[p.Name] = value
		}
	}
	var body any = fields
	for _, c := range changes {
		if len(c.Keys) <= len(readAt) {
			return nil, unreadable
		}
		if own := c.Keys[len(readAt):]; isMergePatch(op) {
			body = put(body, own, c.From, false)
		} else {
			fields[own[0]] = was[own[0]]
		}
	}
	return []Call{again(write, put(nil, sentAt, body, false))}, ""
}

// wrap puts fields in their envelope, with whatever else the envelope has that the PUT would replace.
func (r *record) wrap(op *openapi.Operation, fields map[string]any, sentAt []string, now any) any {
	body := put(nil, sentAt, fields, false)
	if len(sentAt) == 0 {
		return body
	}
	for _, p := range bodySchema(op).Properties() {
		if value, has := at(now, []string{p.Name}); has && p.Name != sentAt[0] && !p.Schema.ReadOnly {
			body = put(body, []string{p.Name}, value, false)
		}
	}
	return body
}
