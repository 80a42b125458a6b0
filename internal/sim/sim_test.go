// Package sim holds the agent to its promises by simulation. A seed makes an API, a job, a scripted model that may be
// careless, and troubles. The real loop runs on a virtual clock, and what it reports is checked against what the server
// and the approver saw.
package sim

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

var (
	seeds    = flag.Uint64("seeds", 500, "how many seeds to simulate")
	onlySeed = flag.Uint64("seed", 0, "simulate this seed alone, and tell its story")
)

func TestPromisesHold(t *testing.T) {
	first, last := uint64(1), *seeds
	if *onlySeed != 0 {
		first, last = *onlySeed, *onlySeed
	}
	endings := map[trace.Status]int{}
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSimulation(seed)
				s.play(t)
				endings[s.run.Status]++
				for _, promise := range promises {
					if err := promise.check(s); err != nil {
						t.Errorf("broken: %s: %v", promise.name, err)
					}
				}
				if t.Failed() || *onlySeed != 0 {
					t.Logf("to run it alone: go test ./internal/sim -v -seed %d\n%s", seed, s)
				}
			})
		})
	}
	t.Log("endings:", endings)
}

// A route is a way to put a job to the agent.
type route string

const (
	oneRun   route = "Run"
	twoTurns route = "Run twice, with the first turn stored as JSON"
	noModel  route = "Execute"
)

// A simulation is all that one seed stands for, and what came of it.
type simulation struct {
	route  route
	limits restgpt.Limits
	job    *job
	world  *world
	model  *model
	goal   string // the desk as the job should leave it

	run *trace.Run
	err error
}

func newSimulation(seed uint64) *simulation {
	rng := rand.New(rand.NewPCG(seed, 0))
	desk := newDesk(rng)
	s := &simulation{route: pick(rng, oneRun, oneRun, oneRun, twoTurns, noModel)}
	s.job = newJob(rng, desk, rng.IntN(3) > 0, s.route == noModel)
	s.goal = desk.after(s.job.want...)
	s.world = &world{seed: seed, desk: desk, cancelIn: 1 + rng.IntN(15), tries: map[request]int{}}
	for range pick(rng, 0, 1, 1, 2) {
		s.world.troubles = append(s.world.troubles, pick(rng, troubles...))
	}
	if s.world.has(limited) {
		low := 1 + rng.IntN(4)
		s.limits = pick(rng, restgpt.Limits{Requests: low}, restgpt.Limits{Pages: low}, restgpt.Limits{FanOut: low}, restgpt.Limits{Steps: low})
	}
	s.model = &model{world: s.world, steps: s.job.steps, cure: s.job.cure}
	return s
}

func (s *simulation) play(t *testing.T) {
	t.Helper()
	agent, err := restgpt.New(restgpt.Config{
		Model: s.model, Approver: s.world.approve, Limits: s.limits, Now: func() time.Time { return today },
		APIs: []restgpt.API{{Spec: s.world.desk.spec(t), HTTPClient: inprocess.Client(s.world), Credentials: restgpt.Token(secret)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.world.cancel = cancel

	steps := s.job.steps
	if s.route == noModel {
		var calls []plan.Call
		for _, c := range steps[0].calls {
			calls = append(calls, c.exact())
		}
		s.run, s.err = agent.Execute(ctx, calls, nil)
		return
	}
	var opts restgpt.RunOptions
	if s.route == twoTurns && len(steps) > 1 && !slices.ContainsFunc(steps[0].calls, call.writes) {
		s.model.steps = steps[:1]
		earlier, _ := agent.Run(ctx, s.job.request, nil)
		if err := json.Unmarshal([]byte(encode([]plan.Turn{earlier.Turn()})), &opts.Turns); err != nil {
			t.Fatal(err)
		}
		s.model.steps = steps[1:]
	} else {
		s.route = oneRun
	}
	s.run, s.err = agent.Run(ctx, s.job.request, &opts)
}

// String tells the story of the simulation.
func (s *simulation) String() string {
	var b strings.Builder
	desk := s.world.desk
	fmt.Fprintf(&b, "request: %s (through %s)\npaging: %s, %d a page; errors inside a 200: %v\n", s.job.request, s.route, desk.Paging, desk.pageSize, desk.errorsIn200)
	fmt.Fprintf(&b, "slips: %q %s\ntroubles: %q\n", s.job.slips, s.job.grave, s.world.troubles)
	if s.world.has(limited) {
		fmt.Fprintf(&b, "limits: %+v\n", s.limits)
	}
	for _, step := range s.job.steps {
		fmt.Fprintf(&b, "%s %q: %s\n", step.action, step.text, encode(step.calls))
	}
	for _, e := range s.world.log {
		fmt.Fprintf(&b, "  %s: %s\n", e.fate, e.request)
	}
	for _, step := range s.run.Steps {
		for _, result := range step.Results {
			fmt.Fprintf(&b, "result: %.300s %s %q\n", encode(result.Fact), result.Error, result.Repairs)
		}
	}
	fmt.Fprintf(&b, "ended %s, with the error %v:\n%s", s.run.Status, s.err, s.run)
	return b.String()
}
