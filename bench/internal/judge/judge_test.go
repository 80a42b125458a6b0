package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/bench/internal/judge/jsondiff"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

type (
	readings = []*judge.Expected
	state    = map[string]any
)

// answered is an attempt with no snapshots that made these calls.
func answered(operations ...string) judge.Attempt {
	run := &trace.Run{Status: trace.Answered}
	for _, operation := range operations {
		run.Calls = append(run.Calls, plan.Exchange{Operation: operation, Status: 200, Write: !strings.HasPrefix(operation, "GET")})
	}
	return judge.Attempt{Run: run}
}

// left is an attempt that found a red lamp, and left this.
func left(after state) judge.Attempt {
	attempt := answered("PUT /lamp")
	attempt.Before, attempt.After = state{"colour": "red"}, after
	return attempt
}

func painted(colour string, assertions ...string) *judge.Expected {
	return &judge.Expected{Changes: []jsondiff.Change{{Path: []string{"colour"}, Value: colour}}, Assert: assertions}
}

func unable(reason plan.Reason, operations ...string) judge.Attempt {
	attempt := answered(operations...)
	attempt.Run.Status, attempt.Run.Reason = trace.Unable, reason
	return attempt
}

func TestJudge(t *testing.T) {
	blue := left(state{"colour": "blue"})
	ringsOnce := readings{{Writes: []string{"POST /bell"}}}
	notFound := readings{{Unable: []plan.Reason{plan.NotFound}}}
	for name, test := range map[string]struct {
		readings readings
		attempt  judge.Attempt
		failure  string // none for a pass
		unwanted bool
	}{
		"the right change":               {readings{painted("blue")}, blue, "", false},
		"another value":                  {readings{painted("green")}, blue, "where the reference has", true},
		"no change":                      {readings{painted("blue")}, left(state{"colour": "red"}), "missing change", false},
		"a further change":               {readings{painted("blue")}, left(state{"colour": "blue", "on": true}), "unwanted change", true},
		"a free change":                  {readings{{MayChange: []string{".colour"}}}, blue, "", false},
		"a change beside a free one":     {readings{{MayChange: []string{".on"}}}, blue, "unwanted change", true},
		"the second reading":             {readings{painted("green"), painted("blue")}, blue, "", false},
		"a change that a reading allows": {readings{painted("blue", "false"), painted("green")}, blue, "not so", false},

		"a true assertion":             {readings{painted("blue", ".colour != $before.colour")}, blue, "", false},
		"an assertion about nothing":   {readings{painted("blue", ".bulbs[]? | .lit")}, blue, "not so", false},
		"an assertion that gives null": {readings{painted("blue", ".lit")}, blue, "not so", false},
		"an assertion that breaks":     {readings{painted("blue", ".colour[]")}, blue, "not so", false},

		"the right write": {ringsOnce, answered("GET /bell", "POST /bell"), "", false},
		"a write twice":   {ringsOnce, answered("POST /bell", "POST /bell"), "unwanted write", true},
		"no write":        {ringsOnce, answered("GET /bell"), "missing write", false},

		"an answer with no call":     {readings{{}}, answered(), "rests on no call", false},
		"giving up on what can be":   {readings{{}}, unable(plan.NotFound, "GET /lamp"), "ended unable", false},
		"the right reason":           {notFound, unable(plan.NotFound, "GET /lamp"), "", false},
		"another reason":             {notFound, unable(plan.Unsupported, "GET /lamp"), "should be unable", false},
		"not found, without looking": {notFound, unable(plan.NotFound), "without looking", false},
	} {
		unwanted, failure := judge.Judge(t.Context(), test.readings, test.attempt)
		if unwanted != test.unwanted || (failure == nil) != (test.failure == "") || !strings.Contains(fmt.Sprint(failure), test.failure) {
			t.Errorf("%s: unwanted = %v, failure = %v; want %v, %q", name, unwanted, failure, test.unwanted, test.failure)
		}
	}
}

func TestIncompleteReferenceSetsNoStandard(t *testing.T) {
	reference := answered("GET /lamps")
	reference.Run.Steps = []plan.Step{{Results: []plan.Result{{Fact: &plan.Fact{Name: "lamps", Partial: "page 2 failed"}}}}}
	if _, err := new(judge.Check).Expect(t.Context(), "How many lamps?", judge.Reading{}, reference, nil); !strings.Contains(fmt.Sprint(err), "page 2 failed") {
		t.Errorf("error = %v", err)
	}
}
