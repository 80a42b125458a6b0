package recipe_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

var (
	listAll  = plan.Call{Operation: "GET /tickets", AllPages: true, Program: ".items", Name: "all"}
	findOne  = plan.Call{Operation: "GET /tickets", Args: `{q: "backup"}`, Program: `.items | best(.title; "backup")`, Name: "ticket"}
	closeOne = func(id string) plan.Call {
		return plan.Call{Operation: "PATCH /tickets/{id}", Args: `{id: ` + id + `, body: {state: "closed"}}`, Name: "closed"}
	}
	ownerOf = func(id string) plan.Call {
		return plan.Call{Operation: "GET /tickets/{id}", Args: "{id: " + id + "}", Program: ".owner", Name: "owner"}
	}
	lastMonth = plan.Call{Operation: "GET /tickets", Args: `{q: "", since: "2030-02-01"}`, Program: ".items | length", Name: "count"}
)

type saving struct {
	request string
	habit
	// refusal is a part of the reason. Otherwise the recipe has the template, and with the inputs it does what is wanted.
	refusal, template string
	inputs            map[string]any
	want              string
}

func (test saving) check(t *testing.T) {
	t.Helper()
	d := newDesk()
	agent := d.agent(t, test.habit)
	ctx, replies := recipe.Listen(t.Context())
	run, err := agent.Run(ctx, test.request, nil)
	if err != nil || run.Status != trace.Answered {
		t.Fatal(run, err)
	}
	run.Usage.ModelCalls = len(test.replies)
	written := len(d.writes)
	made, err := recipe.Make(ctx, agent, run, replies)
	if len(d.writes) != written {
		t.Fatalf("saving sent %q", d.writes[written:])
	}
	if err != nil || test.refusal != "" {
		if err == nil || test.refusal == "" || !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("got %v, want the refusal %q", err, test.refusal)
		}
		return
	}
	text, _ := made.YAML()
	if made, err = recipe.Parse(text); err != nil || made.Request != test.template {
		t.Fatalf("%v, want the request %q:\n%s", err, test.template, text)
	}
	d = newDesk()
	again, _ := made.RunWith(t.Context(), d.agent(t, habit{}), test.inputs, nil)
	if got := fmt.Sprint(again.Answer, " ", d.writes); got != test.want {
		t.Errorf("got %s, want %s, from\n%s", got, test.want, text)
	}
}

func TestMakeWithNoModel(t *testing.T) {
	for name, test := range map[string]saving{
		"a retyped id": {
			request: "Who owns Backup?", habit: habit{calls: []plan.Call{findOne, ownerOf("104")}, answer: "Noor does."},
			template: "Who owns {title}?", inputs: map[string]any{"title": "login page"}, want: "Ada []",
		},
		"an id in the path": {
			request: "who owns ticket 104", habit: habit{calls: []plan.Call{{Operation: "GET /tickets/104", Program: ".owner", Name: "owner"}}, answer: "Noor"},
			template: "who owns ticket {owner_id}", inputs: map[string]any{"owner_id": "102"}, want: "Tom []",
		},
		"a choice by name": {
			request: "close backup", habit: habit{calls: []plan.Call{listAll, closeOne("104")}, answer: "Closed 104."},
			template: "close {title}", inputs: map[string]any{"title": "Printer"}, want: `Done. [PATCH /tickets/101 {"state":"closed"}]`,
		},
		"a number, and a list": {
			request: "who has tickets older than 35 days", habit: habit{answer: "Noor and Kim", calls: []plan.Call{
				{Operation: "GET /tickets", AllPages: true, Program: `[.items[] | select(.age > 35) | {id, owner}]`, Name: "old"},
			}},
			template: "who has tickets older than {old_value} days", inputs: map[string]any{"old_value": 25}, want: "Ada, Noor, Kim []",
		},
		"the only one": {
			request: "close Backup", habit: habit{answer: "Done", calls: []plan.Call{
				{Operation: "GET /tickets", AllPages: true, Program: `[.items[] | select(.title | startswith("Backup")) | {id}]`, Name: "found"}, closeOne("104"),
			}},
			template: "close {found_value}", inputs: map[string]any{"found_value": "Printer"}, want: `2 were found for $found, and the recipe takes one: [{id:101},{id:105}] []`,
		},
		"a verdict by eye":    {request: "is there a backup", habit: habit{calls: []plan.Call{findOne}, answer: "Yes, Backup."}, refusal: "a verdict"},
		"a choice by eye":     {request: "close the dullest", habit: habit{calls: []plan.Call{listAll, closeOne("104")}, answer: "Done"}, refusal: "chose it from among $all[].id"},
		"the first, by eye":   {request: "close the dullest", habit: habit{calls: []plan.Call{listAll, closeOne("101")}, answer: "Done"}, refusal: "chose it from among"},
		"a test, by eye":      {request: "close the dullest", habit: habit{calls: []plan.Call{listAll, closeOne(`($all[] | select(.title == "Backup").id)`)}, answer: "Done"}, refusal: "chose it from among"},
		"a position, by eye":  {request: "close the dullest", habit: habit{calls: []plan.Call{listAll, closeOne("$all[3].id")}, answer: "Done"}, refusal: "chosen by eye"},
		"a branch by eye":     {request: "close 101 if backup is old", habit: habit{calls: []plan.Call{findOne, closeOne("101")}, answer: "Done"}, refusal: "no rule uses $ticket"},
		"an answer by eye":    {request: "which is dullest", habit: habit{calls: []plan.Call{listAll}, answer: "Backup"}, refusal: `gives "Backup" out of 5`},
		"a date of that day":  {request: "how many since last month", habit: habit{calls: []plan.Call{lastMonth}, answer: "5"}, refusal: "it is a date"},
		"a date that is said": {request: "how many since February 2030", habit: habit{calls: []plan.Call{lastMonth}, answer: "5"}, template: "how many since February 2030", want: "5 []"},
		"a sum by eye": {
			request: "age backup by a day", refusal: "the value 41",
			habit: habit{answer: "Done", calls: []plan.Call{findOne, {Operation: "PATCH /tickets/{id}", Args: `{id: $ticket.id, body: {age: 41}}`}}},
		},
	} {
		t.Run(name, test.check)
	}
}

func TestMakeWithAModel(t *testing.T) {
	const title = `"inputs": [{"name": "title", "type": "string", "value": "backup"}]`
	who := func(replies ...string) habit {
		return habit{calls: []plan.Call{findOne}, answer: "Noor owns it, for 40 days now.", replies: replies}
	}
	worded := func(answer string) string {
		return fmt.Sprintf(`{"request": "who owns {title}", %s, "answer": %q}`, title, answer)
	}
	dull := func(reply string) habit {
		return habit{calls: []plan.Call{listAll, closeOne("105")}, answer: "Done", replies: []string{reply, reply, reply}}
	}
	rule := func(id string) string {
		return `{"request": "close the oldest", "calls": [{"number": 2, "args": "{id: ` + id + `, body: {state: \"closed\"}}"}], "answer": "\"Closed.\""}`
	}
	good, printer := worded(`"\($ticket.owner) has had \($title) for \($ticket.age) days."`), map[string]any{"title": "Printer"}
	for name, test := range map[string]saving{
		"a template":       {request: "who owns backup", habit: who(good), template: "who owns {title}", inputs: printer, want: "Ines has had Printer for 10 days. []"},
		"a retyped name":   {request: "who owns backup", habit: who(worded(`"Noor, \($ticket.age)"`), good), template: "who owns {title}", inputs: printer, want: "Ines has had Printer for 10 days. []"},
		"a retyped number": {request: "who owns backup", habit: who(worded(`"\($ticket.owner), 40"`), good), template: "who owns {title}", inputs: printer, want: "Ines has had Printer for 10 days. []"},
		"a lost value":     {request: "who owns backup", habit: who(worded(`"\($ticket.age)"`), good), template: "who owns {title}", inputs: printer, want: "Ines has had Printer for 10 days. []"},
		"another number":   {request: "who owns backup", habit: who(worded(`"\($ticket.owner), \($ticket.age + 3)"`), good), template: "who owns {title}", inputs: printer, want: "Ines has had Printer for 10 days. []"},
		"nonsense":         {request: "who owns backup", habit: who("?", "?", "?"), template: "who owns {title}", inputs: printer, want: "age: 10; owner: Ines []"},
		"a refusal":        {request: "who owns backup", habit: who(`{"refusal": "It takes taste."}`), refusal: "It takes taste"},
		"a rule":           {request: "close the oldest", habit: dull(rule("($all | max_by(.age).id)")), template: "close the oldest", want: `Closed. [PATCH /tickets/105 {"state":"closed"}]`},
		"a wrong rule":     {request: "close the oldest", habit: dull(rule("($all | min_by(.age).id)")), refusal: "a request that the run did not: PATCH /tickets/{id} as http://desk.example/tickets/101"},
		"a vouched id":     {request: "close the oldest", habit: dull(`{"request": "close the oldest", "constants": ["105"], "unneeded": [1], "answer": "\"Closed.\""}`), refusal: "the value 105"},
		"a write left out": {request: "close the oldest", habit: dull(strings.Replace(rule("$all[-1].id"), `"args"`, `"when": "false", "args"`, 1)), refusal: "0 writes where the run made 1"},
		"a relative date": {
			request: "how many since last month", template: "how many since last month", want: "5 since then. []",
			habit: habit{calls: []plan.Call{lastMonth}, answer: "There are 5.", replies: []string{`{"request": "how many since last month", "answer": "\"\\($count) since then.\"",
				"calls": [{"number": 1, "args": "{q: \"\", since: ($now | gmtime | .[1] -= 1 | .[2] = 1 | mktime | strftime(\"%F\"))}"}]}`}},
		},
	} {
		t.Run(name, test.check)
	}
}

func TestMakeFromOnePageOfSeveral(t *testing.T) {
	read := func(program string) plan.Call {
		return plan.Call{Operation: "GET /tickets", Program: program, Name: "ids"}
	}
	outline := func(more string) []string {
		reply := `{"request": "bundle {n} tickets", "inputs": [{"name": "n", "type": "integer", "value": "2"}], "answer": "\"Done.\""` + more + "}"
		return []string{reply, reply, reply}
	}
	bundle := func(more string) habit {
		return habit{answer: "Done.", replies: outline(more), calls: []plan.Call{read("[.items[].id]"), {Operation: "POST /tickets", Args: "{body: {ids: $ids[:2]}}"}}}
	}
	const top, request, template = `, "first_page": [1]`, "bundle 2 tickets", "bundle {n} tickets"
	counted := `{"request": "how many", "first_page": [1], "answer": "\"\\($ids)\""}`
	for name, test := range map[string]saving{
		"its top":          {request: request, habit: bundle(top), template: template, inputs: map[string]any{"n": 3}, want: `Done. [POST /tickets {"ids":[101,102,103]}]`},
		"more than a page": {request: request, habit: bundle(top), template: template, inputs: map[string]any{"n": 4}, want: "wrong input: n cannot be 4: maximum: 4/1 is greater than 3.000000 []"},
		"nobody says so":   {request: request, habit: bundle(""), refusal: "put 1 in first_page"},
		"a count":          {request: "how many", habit: habit{answer: "3", calls: []plan.Call{read(".items | length")}, replies: []string{counted, counted, counted}}, refusal: "all of it is used"},
		"a name that was on it": {
			request: "who owns Printer", habit: habit{answer: "Ines", calls: []plan.Call{read(`first(.items[] | select(.title == "Printer")).owner`)}},
			template: "who owns {title}", inputs: map[string]any{"title": "Backup"}, want: "Noor []",
		},
	} {
		t.Run(name, test.check)
	}
}

func TestAJudgementIsKeptAsAStepThatAsksAModel(t *testing.T) {
	verdicts := func(hardware int) string {
		var answers []string
		for n := 1; n <= 5; n++ {
			answers = append(answers, fmt.Sprintf(`{"n": %d, "answer": %q}`, n, map[bool]string{true: "Hardware", false: "Other"}[n == hardware]))
		}
		return `{"answers": [` + strings.Join(answers, ",") + `]}`
	}
	judge := plan.Call{Judge: "What is it about?", Each: "$all | map({id, title})", Args: `["Hardware", "Other"]`, Name: "kinds"}
	closeAll := closeOne("$item.item.id")
	closeAll.Each = `$kinds | map(select(.answer == "Hardware"))`
	d := newDesk()
	agent := d.agent(t, habit{calls: []plan.Call{listAll, judge, closeAll}, answer: "Done.", replies: []string{
		verdicts(1), `{"request": "close what is physical", "answer": "\"Done.\""}`, verdicts(5),
	}})
	ctx, replies := recipe.Listen(t.Context())
	run, _ := agent.Run(ctx, "close what is physical", nil)
	made, err := recipe.Make(ctx, agent, run, replies)
	if err != nil || !made.NeedsModel() || !strings.Contains(fmt.Sprint(made.Notes()), "a model is asked") {
		t.Fatal(run, err)
	}
	if again, _ := made.Run(t.Context(), agent, nil); len(d.writes) != 2 || !strings.Contains(d.writes[1], "/tickets/105") {
		t.Errorf("%s, after %q", again, d.writes)
	}
}

func TestAClockThatMovedDoesNotSpoilTheCheck(t *testing.T) {
	d := newDesk()
	config := d.agent(t, habit{answer: "Done.", calls: []plan.Call{{Operation: "PATCH /tickets/{id}", Args: `{id: 104, body: {due: ($now + 86400 | todate)}}`}}}).Config()
	clock := today
	config.Now = func() time.Time { clock = clock.Add(5 * time.Second); return clock }
	agent, _ := restgpt.New(config)
	ctx, replies := recipe.Listen(t.Context())
	run, _ := agent.Run(ctx, "make 104 due tomorrow", nil)
	if _, err := recipe.Make(ctx, agent, run, replies); err != nil {
		t.Error(err)
	}
	run.Started = run.Started.Add(-time.Hour)
	if _, err := recipe.Make(ctx, agent, run, replies); err == nil {
		t.Error("a time that is an hour out passed for the same")
	}
}
