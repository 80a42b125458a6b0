package restgpt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/restgpt-go/restgpt/trace"
)

var (
	// ErrNotAnswered is wrapped by [Ask]'s error for a run that ended with another status, which the run gives.
	ErrNotAnswered = errors.New("the request was not answered")
	// ErrPartial comes from [Ask] together with a result that rests on a list which is not known to be whole.
	ErrPartial = errors.New("the result rests on a partial list")
)

// Ask fulfils the request as [Agent.Run] does, and returns its result as a T. The run is never nil.
//
// The model is shown T's JSON Schema, unless opts has one. A field is required unless its json tag has omitempty
// or omitzero, may be null only if it is a pointer or a slice, and is described by its jsonschema tag.
func Ask[T any](ctx context.Context, agent *Agent, request string, opts *RunOptions) (T, *trace.Run, error) {
	var value, zero T
	own := *cmp.Or(opts, new(RunOptions))
	if own.ResultSchema == "" {
		var err error
		if own.ResultSchema, err = schemaOf[T](); err != nil {
			return zero, &trace.Run{Version: trace.Version, Request: request, Status: trace.Failed, Answer: err.Error()}, err
		}
	}
	run, err := agent.Run(ctx, request, &own)
	switch {
	case err != nil:
		return zero, run, err
	case run.Status != trace.Answered:
		return zero, run, fmt.Errorf("%w (%s): %s", ErrNotAnswered, run.Status, run.Answer)
	}
	if err := json.Unmarshal(run.Result, &value); err != nil {
		return zero, run, fmt.Errorf("the result is no %T: %w", value, err)
	}
	if run.Partial {
		return value, run, ErrPartial
	}
	return value, run, nil
}

func schemaOf[T any]() (string, error) {
	inferred, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.Number]():     {Type: "number"},
		reflect.TypeFor[json.RawMessage](): {},
	}})
	if err != nil {
		return "", fmt.Errorf("the result's type has no JSON Schema: %w", err)
	}
	// A null for the whole list would pass for an empty one.
	if reflect.TypeFor[T]().Kind() == reflect.Slice && len(inferred.Types) > 0 {
		inferred.Type, inferred.Types = "array", nil
	}
	text, err := json.Marshal(inferred)
	return string(text), err
}
