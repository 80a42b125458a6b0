package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func TestKilledRunsResume(t *testing.T) {
	first, last := uint64(1), *seeds
	if *onlySeed != 0 {
		first, last = *onlySeed, *onlySeed
	}
	tally := map[string]int{}
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calm := newMachine(seed)
				calm.boot(t, 0)
				m := newMachine(seed)
				// The first kill comes once there is a journal, since before that nothing has been sent.
				for kills := 1 + m.rng.IntN(3); kills > 0 && calm.steps > 0; kills-- {
					if m.boot(t, 1+m.rng.IntN(calm.steps)); m.dead {
						tally["kills"]++
					}
				}
				m.boot(t, 0)
				tally[string(m.run.Status)]++
				if m.id != "" {
					tally["with a journal"]++
				}
				if m.hasUnknown() {
					tally["with a write named as unknown"]++
				}
				if err := m.check(calm); err != nil || *onlySeed != 0 {
					t.Logf("to run it alone: go test ./internal/sim -v -run Killed -seed %d\n%s", seed, m.simulation)
					if err != nil {
						t.Error(err)
					}
				}
			})
		})
	}
	t.Log(tally)
}

// A machine runs a simulation's job with a journal, and can lose its power at any step: while it writes to its disk,
// and before or after the server acts on a request. What was not synced is then cut at any byte.
type machine struct {
	*simulation
	rng *rand.Rand

	mu            sync.Mutex
	id            string
	disk          []byte
	synced        int
	steps, killAt int
	dead          bool
	cancel        context.CancelFunc
}

func newMachine(seed uint64) *machine {
	s := newSimulation(seed)
	s.limits = restgpt.Limits{}
	s.world.troubles = slices.DeleteFunc(s.world.troubles, func(t trouble) bool { return t != throttled && t != flaky && t != lostReplies })
	return &machine{simulation: s, rng: rand.New(rand.NewPCG(seed, 1))}
}

// survives takes a step, and reports whether there is still power.
func (m *machine) survives() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.synced > 0 && !m.dead {
		if m.steps++; m.steps == m.killAt {
			m.dead, m.disk = true, m.disk[:m.synced+m.rng.IntN(len(m.disk)-m.synced+1)]
			m.cancel()
		}
	}
	return !m.dead
}

// boot runs the job, or resumes it. With a killAt of 0, it runs to its end.
func (m *machine) boot(t *testing.T, killAt int) {
	t.Helper()
	agent, err := restgpt.New(restgpt.Config{
		Model: m, Approver: restgpt.ApproveAll, Journal: m, Preview: m.world.seed%2 == 0, Now: func() time.Time { return today },
		APIs: []restgpt.API{{Spec: m.world.desk.spec(t), HTTPClient: inprocess.Client(m), Credentials: restgpt.Token(secret)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m.steps, m.killAt, m.dead, m.cancel = 0, killAt, false, cancel
	switch {
	case m.id != "":
		m.run, m.err = agent.Resume(ctx, m.id, nil)
	case m.route == noModel:
		var calls []plan.Call
		for _, c := range m.job.steps[0].calls {
			calls = append(calls, c.exact())
		}
		m.run, m.err = agent.Execute(ctx, calls, nil)
	default:
		m.run, m.err = agent.Run(ctx, m.job.request, nil)
	}
	time.Sleep(time.Minute)
}

func (m *machine) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	if m.survives() {
		m.world.ServeHTTP(out, in)
	}
	if !m.survives() {
		panic(http.ErrAbortHandler)
	}
}

// Generate follows the job by the state alone, since a reply that was not synced is asked for again.
func (m *machine) Generate(ctx context.Context, request *llm.Request) (*llm.Response, error) {
	done := len(situation.From(ctx).State.Steps)
	fresh := &model{world: m.world, cure: m.job.cure, planned: true}
	if request.Stage == "selector" {
		done--
	}
	fresh.steps = m.job.steps[min(done, len(m.job.steps)):]
	return fresh.Generate(ctx, request)
}

func (m *machine) Open(_ context.Context, id string, _ bool) (journal.File, error) {
	m.id = id
	return &diskFile{bytes.NewReader(slices.Clone(m.disk)), m}, nil
}

type diskFile struct {
	io.Reader
	m *machine
}

var errNoPower = errors.New("no power")

func (f *diskFile) Write(p []byte) (int, error) {
	if !f.m.survives() {
		return 0, errNoPower
	}
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	f.m.disk = append(f.m.disk, p...)
	return len(p), nil
}

func (f *diskFile) Sync() error {
	if !f.m.survives() {
		return errNoPower
	}
	f.m.mu.Lock()
	defer f.m.mu.Unlock()
	f.m.synced = len(f.m.disk)
	return nil
}

func (*diskFile) Close() error { return nil }

func (m *machine) hasUnknown() bool {
	return slices.ContainsFunc(m.run.Writes, func(e plan.Entry) bool { return e.State == plan.Unknown })
}

// check holds the last report to what the server did, and to the same job with no kill.
func (m *machine) check(calm *machine) error {
	wanted, reported := slices.Clone(m.job.want), slices.Clone(m.run.Writes)
	for _, e := range m.world.log {
		if !e.applied {
			continue
		}
		at := slices.Index(wanted, e.request)
		if at < 0 {
			return fmt.Errorf("%s was doubled, or is not the job's", e.request)
		}
		wanted = slices.Delete(wanted, at, at+1)
		for _, state := range []plan.WriteState{plan.Applied, plan.Unknown} {
			if at = slices.IndexFunc(reported, func(w plan.Entry) bool { return w.State == state && requestOf(w.Write) == e.request }); at >= 0 {
				break
			}
		}
		if at < 0 {
			return fmt.Errorf("%s was made, and is not reported", e.request)
		}
		reported = slices.Delete(reported, at, at+1)
	}
	for _, w := range reported {
		if w.State == plan.Applied && (w.Changes == nil || len(w.Changes) > 0) {
			return fmt.Errorf("%s is reported, and was not made", w.Write)
		}
	}
	switch {
	case m.answered() && m.world.desk.after() != m.goal:
		return fmt.Errorf("it is answered, and needed %q", m.job.want)
	case m.hasUnknown() && (m.run.Status != trace.Failed || !strings.Contains(m.run.Answer, "unknown")):
		return errors.New("a write of unknown outcome is not named")
	case calm.answered() && !m.answered() && !m.hasUnknown():
		return errors.New("the job is not done, though it is with no kill")
	case bytes.Contains(m.disk, []byte(secretTail)):
		return errors.New("the journal holds the secret")
	}
	return nil
}
