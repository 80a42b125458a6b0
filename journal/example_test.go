package journal_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/builtin"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// A service stops a run at approval, and finishes it when the answer comes, in this process or another.
func Example() {
	ctx := context.Background()
	server := httptest.NewServer(newDesk(3))
	defer server.Close()
	folder, _ := os.MkdirTemp("", "runs")
	defer os.RemoveAll(folder)
	newAgent := func() *restgpt.Agent {
		spec, _ := openapi.Parse([]byte(deskDocument), nil)
		agent, err := restgpt.New(restgpt.Config{
			APIs: []restgpt.API{{Spec: spec, BaseURL: server.URL}}, Stages: builtin.Stages(),
			Journal: journal.Dir(folder), Preview: true,
		})
		if err != nil {
			log.Fatal(err)
		}
		return agent
	}

	calls := []plan.Call{{Operation: "PATCH /tickets/{id}", Args: `{id: 2, body: {status: "closed"}}`}}
	run, _ := newAgent().Execute(ctx, calls, &restgpt.RunOptions{Approver: restgpt.ApproveLater})
	fmt.Println(run.Status, run.Writes[0].Changes, run.Writes[0].Undoable)

	approved := &restgpt.RunOptions{Approver: restgpt.ApproveAll}
	run, _ = newAgent().Resume(ctx, run.ID, approved)
	fmt.Println(run.Status, len(run.Changes()))

	run, _ = newAgent().Undo(ctx, run.ID, approved)
	fmt.Println(run.Answer)
	// Output:
	// pending [{status open closed}] true
	// answered 1
	// Took back 1 write.
}
