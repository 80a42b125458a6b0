package restgpt

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/plan"
)

// spelling follows the order of fields through the facts into the program or, with none, into the last fact.
func spelling(state *plan.State, program string) usage.Order {
	orders := map[string]usage.Order{}
	of := func(name string) usage.Order { return orders[name] }
	for _, fact := range state.Given {
		orders[fact.Name] = usage.Order{fact.Columns}
	}
	var last usage.Order
	for _, step := range state.Steps {
		for _, result := range step.Results {
			if result.Fact == nil {
				continue
			}
			call := result.Call
			items := usage.Of(call.Each).Order(of)
			last = usage.Of(call.Program).Order(func(name string) usage.Order {
				if call.Each != "" && (name == "item" || name == "" && call.Operation == "") {
					return items
				}
				return orders[name]
			})
			if call.Judge != "" && call.Program == "" {
				last = append(usage.Order{{"item", "answer"}}, last...)
			}
			orders[result.Fact.Name] = last
		}
	}
	if program == "" {
		return last
	}
	return usage.Of(program).Order(of)
}

// columns returns the fields of a record, or of the records in a list. Those of an empty list are the ones that it would have had.
func columns(value any, order usage.Order) []string {
	rows, isList := value.([]any)
	if !isList {
		rows = []any{value}
	}
	if len(rows) == 0 && len(order) > 0 {
		return order[0]
	}
	names := map[string]any{}
	for _, row := range rows {
		record, isRecord := row.(map[string]any)
		if !isRecord && row != nil {
			return nil
		}
		maps.Copy(names, record)
	}
	return order.Sort(slices.Collect(maps.Keys(names)))
}

func encodeInOrder(value any, order usage.Order) json.RawMessage {
	e := &orderedEncoder{order: order, latest: map[int][]string{}}
	e.scalars = json.NewEncoder(&e.out)
	e.scalars.SetEscapeHTML(false)
	e.write(value)
	return e.out.Bytes()
}

type orderedEncoder struct {
	out     bytes.Buffer
	scalars *json.Encoder
	order   usage.Order
	// latest has the keys of the last object of each size, which the next most likely shares.
	latest map[int][]string
}

func (e *orderedEncoder) write(value any) {
	switch value := value.(type) {
	case []any:
		e.out.WriteByte('[')
		for i, item := range value {
			e.separate(i)
			e.write(item)
		}
		e.out.WriteByte(']')
	case map[string]any:
		e.out.WriteByte('{')
		for i, key := range e.keys(value) {
			e.separate(i)
			e.write(key)
			e.out.WriteByte(':')
			e.write(value[key])
		}
		e.out.WriteByte('}')
	default:
		_ = e.scalars.Encode(value) // a fact is JSON data
		e.out.Truncate(e.out.Len() - len("\n"))
	}
}

func (e *orderedEncoder) separate(i int) {
	if i > 0 {
		e.out.WriteByte(',')
	}
}

func (e *orderedEncoder) keys(object map[string]any) []string {
	keys := e.latest[len(object)]
	if keys == nil || slices.ContainsFunc(keys, func(key string) bool { _, has := object[key]; return !has }) {
		keys = e.order.Sort(slices.Collect(maps.Keys(object)))
		e.latest[len(object)] = keys
	}
	return keys
}
