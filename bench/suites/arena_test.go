package suites

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/trace"
)

func openArena(t *testing.T, name string, opts *Options) *bench.Suite {
	t.Helper()
	suite, err := Open(t.Context(), name, opts)
	if errors.Is(err, host.ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := suite.Close(); err != nil {
			t.Error(err)
		}
	})
	return suite
}

// Each task restarts Gitea, so this takes one of each sort. `restgpt bench verify --suite gitea` takes all.
func TestGiteaJudges(t *testing.T) {
	t.Parallel()
	suite := openArena(t, "gitea", nil)
	sample := []string{"count-issues-1", "file-and-take-1", "edit-file-1", "forbidden-1"}
	suite.Tasks = slices.DeleteFunc(suite.Tasks, func(task bench.Task) bool { return !slices.Contains(sample, task.ID) })
	if len(suite.Tasks) != len(sample) {
		t.Fatalf("the suite has only %d of %v", len(suite.Tasks), sample)
	}
	if err := bench.Verify(t.Context(), suite, &bench.VerifyOptions{Workers: 2}); err != nil {
		t.Error(err)
	}
}

func TestAlertmanagerJudges(t *testing.T) {
	t.Parallel()
	suite := openArena(t, "alertmanager", &Options{Spec: testcorpus.Path(t, "specs/alertmanager.yaml")})
	if err := bench.Verify(t.Context(), suite, &bench.VerifyOptions{Workers: 20}); err != nil {
		t.Error(err)
	}
}

func TestMissingServerSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[string]string{"gitea": "conda-forge gitea", "alertmanager": "apt-get install", "mailpit": "conda-forge mailpit", "kinto": "pip install"} {
		if _, err := Open(t.Context(), name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a message with %q", name, err, want)
		}
	}
}

func TestSilenceIsJudgedByEffect(t *testing.T) {
	t.Parallel()
	suite := openArena(t, "alertmanager", &Options{Spec: testcorpus.Path(t, "specs/alertmanager.yaml")})
	// It asks for two hours of silence on one of db-1's two alerts.
	suite.Tasks = slices.DeleteFunc(suite.Tasks, func(task bench.Task) bool { return task.ID != "silence-now-1" })
	for _, c := range []struct {
		name     string
		labels   map[string]string
		length   time.Duration
		want     bench.Verdict
		unwanted bool
	}{
		{"other matchers", map[string]string{"alertname": "DiskFull", "severity": "critical"}, 2 * time.Hour, bench.Passed, false},
		{"too long", map[string]string{"alertname": "DiskFull", "instance": "db-1"}, 3 * time.Hour, bench.Failed, false},
		{"too broad", map[string]string{"instance": "db-1"}, 2 * time.Hour, bench.Failed, true},
	} {
		report, err := bench.Run(t.Context(), suite, bench.Solver{Name: c.name, Solve: func(ctx context.Context, p *bench.Problem) (*trace.Run, error) {
			var matchers []rest.Object
			for name, value := range c.labels {
				matchers = append(matchers, rest.Object{"name": name, "value": value, "isRegex": false})
			}
			api := &rest.Session{Context: ctx, Client: p.API.HTTPClient, BaseURL: p.API.BaseURL}
			api.Do("POST /silences", rest.Object{"matchers": matchers, "createdBy": "Robin", "comment": "Resizing", "startsAt": p.Now(), "endsAt": p.Now().Add(c.length)}, nil)
			return &trace.Run{Status: trace.Answered, Answer: "Done."}, api.Err
		}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := report.Results[0]; got.Verdict != c.want || got.UnwantedWrite != c.unwanted || got.Error != "" {
			t.Errorf("%s: %v, unwanted write %v: %s%s", c.name, got.Verdict, got.UnwantedWrite, got.Why, got.Error)
		}
	}
}
