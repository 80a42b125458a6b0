package restgpt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/restgpt-go/restgpt/internal/schema"
	"github.com/restgpt-go/restgpt/plan"
)

var factName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// takeInputs puts in the state what the user supplies beside the request.
func (r *run) takeInputs(opts *RunOptions) error {
	r.config.SaveDir = cmp.Or(opts.SaveDir, r.config.SaveDir)
	r.state.CanSave, r.state.ResultSchema = r.config.SaveDir != "", opts.ResultSchema
	if opts.ResultSchema != "" {
		var err error
		if r.result.schema, err = schema.Parse([]byte(opts.ResultSchema)); err != nil {
			return fmt.Errorf("the result's schema is not a JSON Schema: %w", err)
		}
	}
	for _, fact := range slices.Concat(r.config.Given, opts.Given) {
		if !factName.MatchString(fact.Name) {
			return fmt.Errorf("the given fact %q needs another name: use letters, digits and underscores, and begin with a letter", fact.Name)
		}
		// The trip through JSON turns any Go value into JSON data.
		var own plan.Fact
		encoded, err := json.Marshal(fact)
		if err == nil {
			err = json.Unmarshal(encoded, &own)
		}
		if err != nil {
			return fmt.Errorf("the given fact %s: %w", fact.Name, err)
		}
		r.state.Given = append(r.state.Given, own)
	}
	return nil
}

// givenNotices passes on to the user what is odd about their files.
func givenNotices(state *plan.State) (notices []string) {
	for _, fact := range state.Given {
		for _, note := range fact.Notes {
			notices = append(notices, "Check: "+note+".")
		}
	}
	return notices
}
