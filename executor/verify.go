package executor

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/executor/internal/ledger"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/wiretap"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// verify finds out what an applied write really did, since a server may answer 200 and yet drop a field.
// The first surprise of a kind stops the step's later calls that write, so that the planner sees it before anything reports on it.
func (j *job) verify(ctx context.Context, p *part, entry *ledger.Entry, readBack bool) error {
	if j.binder == nil { // one request, and no more
		return nil
	}
	if isDeferred(p.reply) {
		switch final, err := j.recall(ctx, "wait", p.request, func() (*caller.Reply, error) { return j.follow(ctx, p, p.reply) }); {
		case err == nil && final.OK():
			p.reply = final
		case err == nil:
			j.note(fmt.Sprintf("accepted, but its Location answered %v", rejection(final)))
		case isFault(err) || ctx.Err() != nil || isLimit(err):
			return err
		default:
			j.note(fmt.Sprintf("accepted, but not known to be done: %v", err))
		}
		return nil
	}
	if err := j.checkWriteIsDone(ctx, p); err != nil {
		return err
	}
	sent, _ := p.request.Args.Body.(map[string]any)
	if len(sent) == 0 || p.request.Method == http.MethodDelete {
		return nil
	}
	watched := j.step.state.Model != nil && !j.step.opts.Exact
	now := p.reply.Value
	if readBack && watched {
		if stored := j.readBack(ctx, p); stored != nil {
			now = stored
		}
	}
	fields, found := differences(nil, sent, now)
	if len(found) == 0 {
		return nil
	}
	problem := "NOT APPLIED as sent: " + strings.Join(found[:min(len(found), 5)], ", ")
	j.note(problem)
	j.step.ledger.Remark(entry, problem)
	kind := fmt.Sprint(j.api.Name, j.op, fields)
	if !watched || j.step.halted[kind] {
		return nil
	}
	j.step.halted[kind], j.step.broken = true, "an earlier write was not applied as sent"
	return nil
}

// readBack returns the thing that a write made or changed, as it now is, or nil if it cannot be read.
func (j *job) readBack(ctx context.Context, p *part) any {
	request := j.reader(p)
	if request == nil {
		return nil
	}
	reply, err := j.recall(ctx, "check", request, func() (*caller.Reply, error) {
		return j.client().Send(wiretap.With(ctx, func(exchange plan.Exchange) {
			exchange.Check = true
			j.listen(exchange)
		}), request)
	})
	if err != nil || !reply.OK() {
		return nil
	}
	return reply.Value
}

// reader returns the read of the write's own address or, after a creation, of the address below it that the reply's id gives.
func (j *job) reader(p *part) *caller.Request {
	own := strings.TrimSuffix(j.op.Path, "/")
	for _, op := range j.api.Spec.Operations() {
		if op.Method != http.MethodGet || op.Writes() {
			continue
		}
		values := maps.Clone(p.request.Args.Path)
		below, isBelow := strings.CutPrefix(strings.TrimSuffix(op.Path, "/"), own)
		name, isChild := strings.CutPrefix(strings.TrimSuffix(below, "}"), "/{")
		switch isItem := strings.HasSuffix(own, "}"); {
		case isBelow && below == "" && isItem:
		case isChild && !isItem && j.op.Method == http.MethodPost && !strings.ContainsAny(name, "/{}") && newID(p.reply.Value, name) != nil:
			if values == nil {
				values = map[string]any{}
			}
			values[name] = newID(p.reply.Value, name)
		default:
			continue
		}
		if request, err := j.client().Prepare(op, openapi.Args{Path: values}); err == nil {
			return request
		}
	}
	return nil
}

// newID returns the reply's value for a placeholder. Where a record has both an id and a number, neither is guessed at.
func newID(reply any, placeholder string) any {
	record, _ := reply.(map[string]any)
	if value := record[placeholder]; data.Text(value) != "" {
		return value
	}
	if strings.HasSuffix(strings.ToLower(placeholder), "id") && data.Text(record["id"]) != "" {
		return record["id"]
	}
	return nil
}

// differences compares what was sent with the fields of the same names in what the server has.
func differences(at []string, sent map[string]any, actual any) (fields, found []string) {
	got, _ := actual.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		value, has := got[key]
		path := append(slices.Clip(at), key)
		if inner, isObject := sent[key].(map[string]any); isObject && has {
			innerFields, innerFound := differences(path, inner, value)
			fields, found = append(fields, innerFields...), append(found, innerFound...)
		} else if has && !isReflected(sent[key], value) {
			fields, found = append(fields, key), append(found, fmt.Sprintf("%s is %s", strings.Join(path, "."), recap.Value(value, 120)))
		}
	}
	return fields, found
}

// isReflected is lenient, since servers expand ids into objects, and reformat dates and long texts.
func isReflected(sent, actual any) bool {
	if _, expanded := actual.(map[string]any); expanded {
		return true
	}
	switch sent := sent.(type) {
	case []any:
		list, isList := actual.([]any)
		return !isList && actual != nil || len(list) >= len(sent) && !slices.ContainsFunc(sent, func(want any) bool {
			return !slices.ContainsFunc(list, func(got any) bool { return isReflected(want, got) })
		})
	case bool:
		flag, isBool := actual.(bool)
		return !isBool || flag == sent
	case json.Number:
		got, isNumber := actual.(json.Number)
		want, _ := sent.Float64()
		have, _ := got.Float64()
		return want == have || !isNumber && actual != nil
	case string:
		got, isText := actual.(string)
		if sent == "" || actual == nil || isText && got == "" {
			return sent == ""
		}
		return !isText || !isWord(sent) || !isWord(got) || letters(sent) == letters(got)
	}
	return true
}

// isWord reports a text that a server has no reason to reformat, such as a state or a short name.
func isWord(text string) bool {
	return len(text) <= 40 && letters(text) != "" && !strings.ContainsFunc(text, unicode.IsDigit)
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
