package restgpt_test

import (
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/trace"
)

func TestOnlyASecondTryMakesADroppedWriteGood(t *testing.T) {
	var (
		next, goOn = plans("next", "Do it"), plans("continue", "Go on")
		findDogs   = call{"op": "GET /pets", "args": `{kind:"dog"}`, "jq": ".results|map({id,name})", "as": "dogs"}
		findNobody = call{"op": "GET /pets", "args": `{q:"zed"}`, "jq": ".results[0]", "as": "zed"}
		remove     = func(each, id string) call {
			return call{"op": "DELETE /pets/{pet_id}", "each": each, "args": "{pet_id:" + id + "}"}
		}
	)
	tests := map[string]struct {
		lines  []line
		status trace.Status
	}{
		"one thing is not the list":    {[]line{next, selects(remove("$dogs", "$item.id")), next, selects(findRex, removeRex)}, trace.Failed},
		"one thing is not another":     {[]line{next, selects(findNobody, remove("", "$zed.id")), next, selects(findRex, removeRex)}, trace.Failed},
		"the list, once it is at hand": {[]line{next, selects(remove("$old", "$item.id")), next, selects(findDogs, remove("$dogs", "$item.id"))}, trace.Answered},
		"the fact, once it is at hand": {[]line{next, selects(removeRex), mends(""), next, selects(findRex, removeRex)}, trace.Answered},
		"an id, once it is looked up":  {[]line{next, selects(remove("", "42")), mends(""), next, selects(findRex, removeRex)}, trace.Answered},
		"the planner went on with it":  {[]line{next, selects(findNobody, remove("", "$zed.id")), goOn, selects(findRex), next, selects(removeRex)}, trace.Answered},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			config := newShelter().config(script(t, append(test.lines, plans("answer", "Done."))...))
			config.Approver = restgpt.ApproveAll
			mustEnd(t, test.status, config, "Hand them over")
		})
	}
}
