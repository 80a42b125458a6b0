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

// setOff holds what a task's writes set off elsewhere, which no document tells of and no undo reaches.
var setOff = map[string]string{
	"gitea edit-file-1":   "the commits stay in the history",
	"gitea edit-file-2":   "the commits stay in the history",
	"gitea edit-file-3":   "the commits stay in the history",
	"gitea b-team-move-1": "leaving a team unassigns its issues",
}

func TestUndoKeepsThePreviewsWord(t *testing.T) {
	for name := range strings.SplitSeq(*undoSuites, ",") {
		t.Run(name, func(t *testing.T) {
			suite, err := suites.Open(t.Context(), name, nil)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() {
				if err := suite.Close(); err != nil {
					t.Error(err)
				}
			})
			tasks, promised, kept := 0, 0, 0
			err = bench.UndoReferences(t.Context(), suite, journal.Dir(t.TempDir()), func(u bench.Undoing) {
				tasks++
				diff := cmp.Diff(u.Before, u.After)
				known := setOff[name+" "+u.Task]
				if u.Undo.Status == trace.Answered && (diff != "") != (known != "") {
					t.Errorf("%s: the undo claims all, and should leave %q. It leaves\n%s", u.Task, known, diff)
				}
				if i := slices.IndexFunc(u.Preview, func(w plan.Write) bool { return !w.Undoable }); i >= 0 {
					t.Logf("%s: %s: %s", u.Task, u.Preview[i].Operation, u.Preview[i].Lasting)
					return
				}
				switch promised++; {
				case slices.ContainsFunc(u.Undo.Calls, func(e plan.Exchange) bool { return e.Write && e.Status == http.StatusForbidden }):
					if t.Logf("%s: promise broken: the server forbade the way back", u.Task); !strings.Contains(u.Undo.Answer, "promised") {
						t.Errorf("%s: the undo does not own up to it: %s", u.Task, u.Undo)
					}
				case u.Undo.Status != trace.Answered:
					t.Errorf("%s: the preview promised a way back, and the undo says %s", u.Task, u.Undo)
				case diff != "":
					t.Logf("%s: promise broken: %s", u.Task, known)
				default:
					kept++
				}
			})
			if t.Logf("the preview promised a way back in %d of %d tasks; all was as before in %d", promised, tasks, kept); err != nil || promised == 0 {
				t.Error("none, or", err)
			}
		})
	}
}
