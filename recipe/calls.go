package recipe

import (
	"cmp"
	"fmt"

	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// An operation is what a call names.
type operation struct {
	*openapi.Operation
	api string
	// filled holds the values that stood in the path.
	filled map[string]string
}

// locate finds a call's operation. A call that names no API may use any, if only one has it.
func locate(apis []plan.API, call plan.Call) (found operation, err error) {
	for _, api := range apis {
		if call.API != "" && call.API != api.Name {
			continue
		}
		op, filled, missing := api.Spec.Find(call.Operation)
		switch {
		case missing != nil:
			err = cmp.Or(err, missing)
		case found.Operation != nil:
			return found, fmt.Errorf("both %s and %s have it: name one under api", found.api, api.Name)
		default:
			found = operation{op, api.Name, filled}
		}
	}
	if found.Operation != nil {
		return found, nil
	}
	return found, cmp.Or(err, fmt.Errorf("it names the API %q, which is not one of this run's", call.API))
}

// expressions returns the places of a call's jq.
func expressions(call *plan.Call) []*string {
	return []*string{&call.When, &call.Each, &call.Args, &call.Until, &call.Save, &call.Program}
}

// variables returns the names that expressions refer to.
func variables(sources ...*string) []string {
	var names []string
	for _, source := range sources {
		if *source != "" {
			names = append(names, usage.Of(*source).Variables...)
		}
	}
	return names
}
