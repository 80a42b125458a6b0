package bench_test

import (
	"flag"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

var undoSuites = flag.String("undo", "spotify", "the suites whose reference solutions are made and undone")

func TestUndoKeepsThePreviewsWord(t *testing.T) {
	for name := range strings.SplitSeq(*undoSuites, ",") {
		t.Run(name, func(t *testing.T) {
			suite, err := suites.Open(t.Context(), name, nil)
			if err != nil {
				t.Fatal(err)
			}
			defer suite.Close()
			tasks, promised, forbidden := 0, 0, 0
			err = bench.UndoReferences(t.Context(), suite, journal.Dir(t.TempDir()), func(u bench.Undoing) {
				tasks++
				diff := cmp.Diff(u.Before, u.After)
				if i := slices.IndexFunc(u.Preview, func(w plan.Write) bool { return !w.Undoable }); i >= 0 {
					t.Logf("%s: %s: %s", u.Task, u.Preview[i].Operation, u.Preview[i].Lasting)
				} else if promised++; slices.ContainsFunc(u.Undo.Calls, func(e plan.Exchange) bool { return e.Write && e.Status == http.StatusForbidden }) {
					forbidden++ // no document says what an account may do
				} else if u.Undo.Status != trace.Answered {
					t.Errorf("%s: the preview promised a way back, and the undo says %s", u.Task, u.Undo)
				}
				if u.Undo.Status == trace.Answered && diff != "" {
					t.Errorf("%s: the undo claims all, and leaves\n%s", u.Task, diff)
				}
			})
			if t.Logf("the preview promised a way back in %d of %d tasks; the server forbade it in %d", promised, tasks, forbidden); err != nil || promised == 0 {
				t.Error("none, or", err)
			}
		})
	}
}
