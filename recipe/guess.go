package recipe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/plan"
)

// buildUnaided makes the outline with no model. It keeps none of the answer's prose, which may hold a verdict.
func (m *maker) buildUnaided(ctx context.Context) (*Recipe, error) {
	o := &outline{Request: m.run.Request, unaided: true}
	steps, err := m.steps(o)
	if err != nil {
		return nil, err
	}
	draft := &Recipe{Steps: steps, Result: m.run.ResultProgram}
	if err := m.guessAnswer(o, draft); err != nil {
		return nil, err
	}
	m.guessInputs(o, draft)
	return m.build(ctx, o)
}

// guessInputs makes an input of each value in the calls that the request holds once, and that is surely a value.
func (m *maker) guessInputs(o *outline, draft *Recipe) {
	vocabulary := m.vocabulary()
	var spelled []usage.Spelled
	var sources []*string
	facts := map[string]string{} // the first fact that each value leads to
	for i := range draft.Steps {
		if call := &draft.Steps[i].Call; !slices.Contains(o.Unneeded, i+1) {
			sources = append(sources, expressions(call)...)
			for _, one := range spelledValues(expressions(call)...) {
				spelled, facts[plain(one.Value)] = append(spelled, one), cmp.Or(facts[plain(one.Value)], call.Name)
			}
		}
	}
	spelled, sources = append(spelled, spelledValues(&draft.Result)...), append(sources, &draft.Result, new(string))
	// The shortest come first, since a text that holds one can be built from it.
	slices.SortStableFunc(spelled, func(a, b usage.Spelled) int { return len(plain(a.Value)) - len(plain(b.Value)) })
	for _, one := range spelled {
		input := sample{Type: "string", Value: plain(one.Value)}
		twins := slices.DeleteFunc(slices.Clone(spelled), func(other usage.Spelled) bool { return !strings.EqualFold(plain(other.Value), input.Value) })
		key := twins[max(slices.IndexFunc(twins, func(twin usage.Spelled) bool { return naming.IsIdentity(twin.Key) }), 0)].Key
		pieces := splitAround(o.Request, input.Value)
		if _, isNumber := one.Value.(json.Number); isNumber {
			if input.Type = "integer"; strings.Contains(input.Value, ".") {
				input.Type = "number"
			}
			if len(twins) > 1 && len(input.Value) < 3 || one.Index && !one.Slice || input.Value == "0" || input.Value == "1" && !naming.IsID(key) && !strings.HasSuffix(key, "number") {
				continue
			}
		} else {
			isKind := !naming.IsIdentity(key) && !strings.Contains(o.Request, input.Value) && slices.ContainsFunc(sources, func(source *string) bool {
				return slices.ContainsFunc(usage.Of(*source).Comparisons, func(test usage.Comparison) bool { return test.With == input.Value })
			})
			isCut := slices.ContainsFunc(textsOf(spelled), func(text string) bool {
				return text != input.Value && withoutArticle(text) == input.Value && mentions(o.Request, text)
			})
			if isKind || isCut || slices.Contains(vocabulary, input.Value) || isOnlyFunctionWords(input.Value) || leftover(sources, input.Value, slices.Concat(textsOf(twins), vocabulary, []string{withoutArticle(input.Value)})) != "" {
				continue
			}
		}
		if len(pieces) == 2 && !strings.HasSuffix(pieces[0], "{") {
			input.Name = m.inputName(o, key, facts[input.Value])
			o.Inputs, o.Request = append(o.Inputs, input), pieces[0]+"{"+input.Name+"}"+pieces[1]
		}
	}
	slices.SortFunc(o.Inputs, func(a, b sample) int {
		return strings.Index(o.Request, "{"+a.Name+"}") - strings.Index(o.Request, "{"+b.Name+"}")
	})
}

func textsOf(spelled []usage.Spelled) (texts []string) {
	for _, one := range spelled {
		texts = append(texts, plain(one.Value))
	}
	return texts
}

// inputName names an input for the field that it goes to and, where that says little, for the fact that it finds.
func (m *maker) inputName(o *outline, key, fact string) string {
	base := strings.Join(words.Split(strings.TrimPrefix(key, "path.")), "_")
	if fact = strings.TrimRight(fact, "0123456789"); !identifier.MatchString(base) || len(base) < 3 || base == "name" && fact != "result" {
		base = strings.Trim(fact+"_"+cmp.Or(identifier.FindString(base), "value"), "_")
	}
	name := base
	for n := 2; slices.Contains(reserved, name) || slices.ContainsFunc(o.Inputs, func(other sample) bool { return other.Name == name }) ||
		slices.ContainsFunc(m.done, func(d done) bool { return d.Call.Name == name }); n++ {
		name = fmt.Sprint(base, n)
	}
	return name
}

// guessAnswer finds the one fact that the run led up to, and words the parts of it that the answer gave.
func (m *maker) guessAnswer(o *outline, draft *Recipe) (err error) {
	last, wrote := len(m.done)-1, len(m.run.Changes()) > 0
	wanted := variables(&draft.Result)
	for i, d := range slices.Backward(m.done) {
		readAgain := slices.ContainsFunc(m.done[i+1:], func(later done) bool {
			return d.Call.Operation != "" && later.Call.Operation == d.Call.Operation && later.Call.Args == d.Call.Args && later.Call.Each == d.Call.Each
		})
		// A look-up that found nothing was a false start if another of its kind did. Before a write it may otherwise have been a test.
		falseStart := data.IsEmpty(d.Fact.Value) && (!wrote || slices.ContainsFunc(m.done, func(other done) bool {
			return other.Call.Operation == d.Call.Operation && !data.IsEmpty(other.Fact.Value)
		}) && m.run.Usage.ModelCalls == 0)
		switch {
		case d.Write || i == last && draft.Result == "" || slices.Contains(wanted, d.Call.Name):
			wanted = append(wanted, variables(expressions(&draft.Steps[i].Call)...)...)
		case readAgain || falseStart:
			o.Unneeded = append(o.Unneeded, i+1)
		}
	}
	source, value := "$"+m.done[last].Call.Name, m.done[last].Fact.Value
	if draft.Result != "" {
		source = "(" + draft.Result + ")"
		value, _ = decode(string(m.run.Result))
	}
	if slices.ContainsFunc(m.done, func(d done) bool { return d.Write }) {
		o.Answer = `"Done."`
	} else if o.Answer, err = m.template(source, value); err != nil && draft.Result != "" {
		return nil // the result is the planner's own rule, so it can stand alone
	}
	return err
}

// template returns jq for the parts of a value that the run's answer gave, or "" if it gave none.
func (m *maker) template(source string, value any) (string, error) {
	switch value.(type) {
	case string, json.Number:
		if mentions(m.run.Answer, plain(value)) {
			return `"\(` + source + `)"`, nil
		}
	}
	columns := map[string][]string{}
	for _, at := range (&tracer{facts: []plan.Fact{{Value: value}}}).places() {
		if text := plain(at.value); text != "" && !naming.IsID(at.key) {
			columns[at.column[1:]] = append(columns[at.column[1:]], text)
		}
	}
	var parts, labels []string
	echoes := false
	for _, column := range slices.Sorted(maps.Keys(columns)) {
		texts := slices.Compact(slices.Sorted(slices.Values(columns[column])))
		quoted := mentioned(m.run.Answer, texts)
		// A long list is cut short when it is shown.
		isStart := len(quoted) >= 5 && len(mentioned(m.run.Answer, columns[column][:len(quoted)])) == len(quoted)
		switch {
		case len(mentioned(m.run.Request, quoted)) == len(quoted):
			echoes = echoes || len(quoted) > 0
			continue
		case len(quoted) < len(texts) && !isStart:
			return "", fmt.Errorf("the answer gives %q out of %d values, and the rule for that choice is in no call", quoted[0], len(texts))
		case strings.Contains(column, "[]"):
			parts = append(parts, `\([`+source+column+` | values | tostring] | join(", "))`)
		default:
			parts = append(parts, `\(`+source+column+`)`)
		}
		labels = append(labels, strings.Join(words.Split(column), " "))
	}
	if list, isList := value.([]any); isList && slices.Contains(numbersIn(m.run.Answer), float64(len(list))) {
		parts, labels = slices.Insert(parts, 0, `\(`+source+` | length)`), slices.Insert(labels, 0, "count")
	}
	if len(parts) == 0 && echoes {
		return "", errors.New("the answer is a verdict on the facts, and the rule for it is in no call")
	} else if len(parts) == 0 {
		return "", nil
	}
	for i, label := range labels {
		if len(parts) > 1 && label != "" {
			parts[i] = label + ": " + parts[i]
		}
	}
	return `"` + strings.Join(parts, "; ") + `"`, nil
}
