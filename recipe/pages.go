package recipe

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// replayWithinPages is replay, but gives first_page to each read that stops for its further pages, if the outline
// says that its top is enough. A list that fitted its page in the run is not touched: it may have to be read whole.
func (m *maker) replayWithinPages(ctx context.Context, r *Recipe, o *outline, kept []int, values map[string]any) (*trace.Run, error) {
	again, err := m.replay(ctx, r, kept, values)
	if err == nil || again == nil || len(again.Steps) == 0 {
		return again, err
	}
	results := again.Steps[0].Results
	i := slices.IndexFunc(results, func(result plan.Result) bool { return result.Fact != nil && result.Fact.More })
	if i < 0 || r.Steps[i].Call.FirstPage || len(results[i].Exchanges) == 0 {
		return nil, err
	}
	call, fact := &r.Steps[i].Call, results[i].Fact
	uses := []*usage.Usage{usage.Of(call.Program)}
	for _, source := range (&Recipe{Steps: r.Steps[i+1:], Result: r.Result, Answer: r.Answer}).expressions() {
		if use := usage.Of(*source); use.Uses(call.Name) {
			uses = append(uses, use)
		}
	}
	asked := variables(&call.Args)
	setsSize := slices.ContainsFunc(o.Inputs, func(input sample) bool { return input.Type == "integer" && slices.Contains(asked, input.Name) })
	_, isList := fact.Value.([]any)
	switch {
	case !slices.ContainsFunc(uses, (*usage.Usage).Cuts) && (!setsSize || !isList):
		return nil, fmt.Errorf("$%s was %s, and all of it is used: ask again, and have every page read", fact.Name, fact.Partial)
	case !slices.Contains(o.FirstPage, kept[i]+1):
		return nil, fmt.Errorf("$%s was %s: only if the top of that list is enough, put %d in first_page", fact.Name, fact.Partial, kept[i]+1)
	}
	call.FirstPage = true
	// A count beyond the page would get fewer than it asks for, in silence.
	_, page := m.pageOf(results[i])
	for n, input := range r.Inputs {
		isCount := slices.ContainsFunc(uses, func(use *usage.Usage) bool { return slices.Contains(use.Counts, input.Name) })
		if rule, _ := decode(string(input.Schema)); isCount && len(page) > 0 && !slices.Contains(asked, input.Name) && input.check(data.Number(int64(len(page)))) == nil {
			rule.(map[string]any)["maximum"] = len(page)
			r.Inputs[n].Schema = []byte(quote(rule))
		}
	}
	return m.replayWithinPages(ctx, r, o, kept, values)
}

// scansList reports a read whose program takes in every item of its reply's list, or seeks an input that the API was not told of.
func (m *maker) scansList(result plan.Result, inputs Inputs) bool {
	reply, items := m.pageOf(result)
	use := usage.Of(cmp.Or(result.Call.Program, "."))
	seeksInput := slices.ContainsFunc(use.Lookups, func(test usage.Comparison) bool {
		_, isInput := inputs.named(test.With)
		return isInput && !usage.Of(result.Call.Args).Uses(test.With)
	})
	return len(items) > 0 && len(use.Picks) == 0 && (seeksInput || use.NeedsAll(reply, items))
}

// pageOf returns a read's first reply, and the list in it, if it has one.
func (m *maker) pageOf(result plan.Result) (reply any, items []any) {
	address, err := url.Parse(result.Exchanges[0].URL)
	for path, reply := range m.replies.values {
		if err != nil || path != address.Path {
			continue
		}
		items, isList := reply.([]any)
		if page, _ := reply.(map[string]any); !isList && page["id"] == nil {
			data.Walk(page, func(keys []string, part any) {
				if list, is := part.([]any); is && len(keys) <= 2 && len(list) >= len(items) {
					items = list
				}
			})
		}
		return reply, items
	}
	return nil, nil
}
