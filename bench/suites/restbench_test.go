package suites

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/builtin"
	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
)

func restBenchData(t *testing.T) string {
	return filepath.Dir(testcorpus.Path(t, "restbench/tmdb.json"))
}

func TestChecksumsAreThoseOfRestBench(t *testing.T) {
	for file, want := range restBenchSums {
		data, err := os.ReadFile(filepath.Join(restBenchData(t), path.Base(file)))
		if got := fmt.Sprintf("%x", sha256.Sum256(data)); err != nil || got != want {
			t.Errorf("%s: got %s, %v", file, got, err)
		}
	}
}

func TestDownloadIsCheckedAndKept(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) }))
	defer server.Close()
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte("/right")))
	if _, err := download(t.Context(), server.URL+"/other", sum); err == nil || !strings.Contains(err.Error(), "checksum differs") {
		t.Errorf("another file gave %v", err)
	}
	for _, state := range []string{"online", "offline"} {
		file, err := download(t.Context(), server.URL+"/right", sum)
		if data, _ := os.ReadFile(file); err != nil || string(data) != "/right" {
			t.Errorf("%s: got %q, %v", state, data, err)
		}
		server.Close()
	}
}

func TestLiveScoresPathsOnly(t *testing.T) {
	service := tmdb.New(nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer live-token" || r.URL.Query().Has("api_key") {
			t.Errorf("%s has the token in the wrong place", r.URL)
		}
		service.ServeHTTP(w, r)
	}))
	defer server.Close()
	opts := &Options{Data: restBenchData(t), Live: &bench.Environment{API: restgpt.API{BaseURL: server.URL, Credentials: restgpt.Token("live-token")}}}
	suite, err := Open(t.Context(), "restbench-tmdb", opts)
	if err != nil {
		t.Fatal(err)
	}
	suite.Tasks = suite.Tasks[:5]
	report, err := bench.Run(t.Context(), suite, bench.Agent("builtin", restgpt.Config{Stages: builtin.Stages()}), nil)
	if err != nil || report.Errors > 0 || report.Success != nil || *report.CorrectPath == 0 {
		t.Errorf("got %+v, %v", report, err)
	}
	if suite, err = Open(t.Context(), "restbench-spotify", opts); err != nil || suite.MaxWorkers != 1 {
		t.Errorf("live Spotify must take one task at a time: %v", err)
	}
}

// BenchmarkRestBench runs all of RestBench with the built-in engine, once and with ten copies of each task.
func BenchmarkRestBench(b *testing.B) {
	opts := &Options{Data: filepath.Dir(testcorpus.Path(b, "restbench/tmdb.json"))}
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprint(157*copies, " tasks"), func(b *testing.B) {
			for b.Loop() {
				for _, name := range []string{"restbench-tmdb", "restbench-spotify"} {
					if err := runCopies(b.Context(), name, opts, copies, b.TempDir()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func runCopies(ctx context.Context, name string, opts *Options, copies int, out string) error {
	suite, err := Open(ctx, name, opts)
	if err != nil {
		return err
	}
	originals := suite.Tasks
	for n := 1; n < copies; n++ {
		for _, task := range originals {
			task.ID += fmt.Sprint("-", n)
			suite.Tasks = append(suite.Tasks, task)
		}
	}
	_, err = bench.Run(ctx, suite, bench.Agent("builtin", restgpt.Config{Stages: builtin.Stages()}), &bench.Options{Out: out})
	return err
}
