package judge

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/plan"
)

var reasons = []plan.Reason{plan.NotFound, plan.Forbidden, plan.Unsupported, plan.Ambiguous}

// validate finds the faults that show without running anything.
func (c *Check) validate() error {
	for i, reading := range c.Readings {
		if err := c.validateReading(reading); err != nil && i > 0 {
			return fmt.Errorf("reading %d: %w", i+1, err)
		} else if err != nil {
			return err
		}
	}
	return c.Inputs.validate()
}

func (c *Check) validateReading(r Reading) error {
	for _, reason := range r.Unable {
		if !slices.Contains(reasons, reason) {
			return fmt.Errorf("%q is no reason for unable: choose from %v", reason, reasons)
		}
	}
	switch {
	case r.Unable != nil && r.Answer != nil:
		return errors.New("it has both answer and unable: put one of them under or")
	case r.Result != "" && r.Rows != "":
		return errors.New("it has both result and rows: keep one")
	case r.Unable == nil && r.Reference == nil && !r.OnlyAsserts():
		return errors.New("it has no reference: give the calls that solve it, or else unable, unjudgeable or just a solution")
	}
	programs := append(slices.Clone(r.Assert), r.MayChange, c.MayChange, string(r.Result), string(r.Rows))
	for _, rule := range r.Answer {
		switch {
		case rule.All+rule.Some+rule.Truth+rule.Pick+rule.Text+rule.Not == "":
			return errors.New("answer needs one of all, some, truth, pick and text")
		case (rule.Pick == "") != (rule.Over == ""):
			return errors.New("pick and over go together")
		case rule.Tolerance < 0 || rule.AtLeast < 0:
			return errors.New("tolerance and at_least cannot be negative")
		}
		for _, p := range []program{rule.All, rule.Some, rule.Truth, rule.Pick, rule.Over, rule.Text, rule.Not} {
			programs = append(programs, string(p))
		}
	}
	variables := slices.AppendSeq([]string{"before", "after", "calls", "now", "result", "saved"}, maps.Keys(c.Values))
	for _, call := range r.Reference {
		if call.Name != "" {
			variables = append(variables, call.Name)
		}
	}
	for _, p := range programs {
		if p == "" {
			continue
		}
		if err := jq.Check(p, variables); err != nil {
			return fmt.Errorf("in %q: %w", p, err)
		}
	}
	return nil
}
