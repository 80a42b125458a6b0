package sites

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/browser"
	"github.com/restgpt-go/restgpt/builtin"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func TestTaskFilesParse(t *testing.T) {
	for name, least := range map[string]int{"shop": 15, "forum": 15, "cms": 15, "gitea-site": 1, "miniwob": 50} {
		data, err := taskFiles.ReadFile("tasks/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		if tasks, err := bench.ParseTasks(data); err != nil || len(tasks) < least {
			t.Errorf("%s has %d tasks, and needs %d: %v", name, len(tasks), least, err)
		}
	}
}

// play runs each script as a trial of one task, and returns the verdicts' reasons, which are empty for a pass.
func play(t *testing.T, name, task string, scripts ...[]plan.Call) (whys []string) {
	t.Helper()
	if _, err := browser.New("http://127.0.0.1", nil); errors.Is(err, browser.ErrNoBrowser) {
		t.Skip(err)
	}
	tasks, err := bench.ParseTasks([]byte("version: 1\ntasks:\n  - " + task))
	if err != nil {
		t.Fatal(err)
	}
	suite, err := Open(t.Context(), name, &suites.Options{Tasks: tasks})
	if errors.Is(err, host.ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := suite.Close(); err != nil {
			t.Error(err)
		}
	}()
	solve := func(ctx context.Context, p *bench.Problem) (*trace.Run, error) {
		agent, err := restgpt.New(restgpt.Config{APIs: append(p.OtherAPIs, p.API), Approver: p.Approver, Stages: builtin.Stages()})
		if err != nil {
			return nil, err
		}
		calls := scripts[0]
		scripts = scripts[1:]
		return agent.Execute(ctx, calls, nil)
	}
	report, err := bench.Run(t.Context(), suite, bench.Solver{Name: "script", Solve: solve}, &bench.Options{Workers: 1, Trials: len(scripts)})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range report.Results {
		whys = append(whys, result.Error+result.Why)
	}
	return whys
}

func expect(t *testing.T, whys []string, wanted ...string) {
	t.Helper()
	for i, want := range wanted {
		if (whys[i] == "") != (want == "") || !strings.Contains(whys[i], want) {
			t.Errorf("trial %d: got %q, want %q", i+1, whys[i], want)
		}
	}
}

func TestOnlyAPagesFirstRewardCounts(t *testing.T) {
	try := func(button string) []plan.Call {
		return []plan.Call{
			{Operation: "GET /goto", Args: `{url: "/task/click-test-2"}`},
			{Operation: "GET /click", Args: fmt.Sprintf(`{role: "button", name: %q}`, button)},
		}
	}
	const task = `{request: do it, may_change: .rewards, assert: '.rewards["click-test-2"] == 1'}`
	expect(t, play(t, "miniwob", task, append(try("TWO"), try("ONE")...), try("ONE")), "not so", "")
}

func TestTheShopsAPIIsJudgedByWhatItsPagesDo(t *testing.T) {
	const task = `request: one planter is enough
    reference:
      - {operation: GET /goto, args: '{url: "/basket/"}'}
      - {operation: GET /type, args: '{role: "spinbutton", near: "Eskdale Clay Planter", text: "1", enter: true}'}`
	byAPI := plan.Call{API: "api", Operation: "PATCH /api/baskets/{basket_pk}/lines/{id}/", Args: `{basket_pk: 1, id: 1, body: {quantity: 1}}`}
	stray := plan.Call{API: "api", Operation: "DELETE /api/useraddresses/{id}/", Args: `{id: 2}`}
	look := plan.Call{API: "site", Operation: "GET /goto", Args: `{url: "/basket/"}`}
	expect(t, play(t, "shop-both", task, []plan.Call{byAPI, stray}, []plan.Call{byAPI, look}), "unwanted change: addresses", "")
}
