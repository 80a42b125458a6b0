package recipe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi"
)

// mostTypos is how far the values that a run used may be from the request's own spelling.
const mostTypos = 2

// declareInputs gives the recipe the outline's inputs, and returns their values in the run.
func (m *maker) declareInputs(r *Recipe, o *outline) (map[string]any, error) {
	texts := map[string]string{}
	for _, input := range o.Inputs {
		switch {
		case slices.ContainsFunc(m.done, func(d done) bool { return d.Call.Name == input.Name }):
			return nil, fmt.Errorf("the input %s has the name of a fact: choose another", input.Name)
		case !strings.Contains(o.Request, "{"+input.Name+"}") || strings.TrimSpace(input.Value) == "":
			return nil, fmt.Errorf("the input %s needs a value, and must stand in the request as {%[1]s}", input.Name)
		}
		if input.Type != "string" {
			input.Choices = nil
		}
		rule, _ := json.Marshal(struct {
			Type        string   `json:"type"`
			Enum        []string `json:"enum,omitempty"`
			Description string   `json:"description,omitempty"`
		}{input.Type, input.Choices, input.Description})
		r.Inputs, texts[input.Name] = append(r.Inputs, Input{input.Name, rule}), input.Value
	}
	values, err := r.Inputs.Parse(texts)
	if filled := fill(o.Request, values); err == nil && words.Distance(fold(filled), fold(m.run.Request)) > mostTypos {
		err = fmt.Errorf("with its values the request reads %q, and must keep the user's own words", filled)
	}
	return values, err
}

// declareGiven makes an input of each given fact that the recipe uses.
func (m *maker) declareGiven(r *Recipe) {
	used := variables(r.expressions()...)
	for _, fact := range m.agent.Config().Given {
		if _, declared := r.Inputs.named(fact.Name); !declared && slices.Contains(used, fact.Name) {
			r.Inputs = append(r.Inputs, Input{fact.Name, json.RawMessage(`{"description":"Data such as the rows of a file, from --given."}`)})
		}
	}
}

func (r *Recipe) expressions() []*string {
	var sources []*string
	for i := range r.Steps {
		sources = append(sources, expressions(&r.Steps[i].Call)...)
	}
	return append(sources, &r.Result, &r.Answer)
}

// vocabulary returns the choices and defaults that the document gives for the run's operations.
func (m *maker) vocabulary() (choices []string) {
	var add func(schema *openapi.Schema, depth int)
	add = func(schema *openapi.Schema, depth int) {
		if schema == nil || depth == 0 {
			return
		}
		for _, choice := range append(slices.Clip(schema.Enum), schema.Default) {
			if text, isText := choice.(string); isText {
				choices = append(choices, text)
			}
		}
		add(schema.Items(), depth-1)
		for _, property := range schema.Properties() {
			add(property.Schema, depth-1)
		}
	}
	for _, d := range m.done {
		if d.op.Operation == nil {
			continue
		}
		for _, parameter := range d.op.Parameters() {
			add(parameter.Schema, 2)
		}
		if body := d.op.Body(); body != nil {
			add(body.Schema, 3)
		}
	}
	return choices
}

// putInputs puts each input wherever its value is still spelled out.
func putInputs(r *Recipe, o *outline, vocabulary []string) (err error) {
	inputs := slices.SortedStableFunc(slices.Values(o.Inputs), func(a, b sample) int { return len(b.Value) - len(a.Value) })
	for _, input := range inputs {
		// A number may be there by chance, as a page or a position, so one that the outline has placed is left at that.
		placed := input.Type != "string" && slices.Contains(variables(r.expressions()...), input.Name)
		places := 0
		for _, source := range r.expressions() {
			*source = usage.Rewrite(*source, func(spelled usage.Spelled) string {
				_, isNumber := spelled.Value.(json.Number)
				if isNumber && (placed || spelled.Index && !spelled.Slice) {
					return ""
				}
				put := input.within(spelled.Value, source == &r.Answer)
				if isNumber && put != "" {
					places++
				}
				return put
			})
		}
		if places > 1 && len(input.Value) < 3 {
			err = cmp.Or(err, fmt.Errorf("%s is written in several places: put $%s in those that are the input", input.Value, input.Name))
		}
		for i := range r.Steps {
			call := &r.Steps[i].Call
			call.Goal = strings.Join(splitAround(call.Goal, input.Value), "{"+input.Name+"}")
			if mentions(call.Judge, input.Value) {
				err = cmp.Or(err, fmt.Errorf("%s cannot be an input, since the question of %s holds its value", input.Name, r.where(i)))
			}
		}
	}
	for _, input := range inputs {
		if part := leftover(r.expressions(), input.Value, slices.Concat(vocabulary, o.Constants)); part != "" {
			err = cmp.Or(err, fmt.Errorf("%q is a part of the input %s, and would stay when that changes", part, input.Name))
		}
	}
	return err
}

// within returns jq that builds the spelled value from the input, or "" if it does not hold it.
func (input sample) within(value any, isProse bool) string {
	variable := "$" + input.Name
	switch value := value.(type) {
	case json.Number:
		if string(value) == input.Value && input.Type == "string" {
			return "(" + variable + " | tonumber)"
		} else if string(value) == input.Value {
			return variable
		}
	case string:
		if strings.EqualFold(value, input.Value) && input.Type == "string" {
			return variable
		}
		if !isProse && strings.EqualFold(value, withoutArticle(input.Value)) && input.Type == "string" {
			return "(" + variable + " | sub(" + quote(article.String()) + `; ""))`
		}
		pieces := splitAround(value, input.Value)
		if len(pieces) > 1 && (len(input.Value) > 2 || isProse || value == input.Value) {
			for i, piece := range pieces {
				pieces[i] = strings.TrimSuffix(quote(piece)[1:], `"`)
			}
			return `"` + strings.Join(pieces, `\(`+variable+`)`) + `"`
		}
	}
	return ""
}

var article = regexp.MustCompile(`(?i)^(the|an?) `)

// withoutArticle returns a name as a search is often given it.
func withoutArticle(name string) string { return article.ReplaceAllString(name, "") }

// splitAround cuts a text wherever it holds the phrase in whole words, in any letter case.
func splitAround(text, phrase string) (pieces []string) {
	from := 0
	for _, at := range regexp.MustCompile("(?i)"+regexp.QuoteMeta(phrase)).FindAllStringIndex(text, -1) {
		if isBorder(text, at[0]) && isBorder(text, at[1]) {
			pieces, from = append(pieces, text[from:at[0]]), at[1]
		}
	}
	return append(pieces, text[from:])
}

// leftover returns a spelled text that was cut from an input's value.
func leftover(sources []*string, value string, exempt []string) string {
	for _, source := range sources[:len(sources)-1] { // the last is the answer, which is prose
		for _, text := range usage.Of(*source).Literals {
			if len(fold(text)) > 2 && !slices.Contains(exempt, text) && text != article.String() && strings.Contains(" "+fold(value), " "+fold(text)) {
				return text
			}
		}
	}
	return ""
}

// checkInputsMatter stops a recipe that would do the same whatever it is given.
func checkInputsMatter(r *Recipe) error {
	sources := r.expressions()
	for _, input := range r.Inputs {
		if !slices.Contains(variables(sources[:len(sources)-1]...), input.Name) {
			return fmt.Errorf("neither a call nor the result uses the input $%s", input.Name)
		}
	}
	return nil
}

// spelledValues returns the scalars that expressions spell out.
func spelledValues(sources ...*string) (all []usage.Spelled) {
	for _, source := range sources {
		usage.Rewrite(*source, func(spelled usage.Spelled) string {
			if data.Text(spelled.Value) != "" {
				all = append(all, spelled)
			}
			return ""
		})
	}
	return all
}
