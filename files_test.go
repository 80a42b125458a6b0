package restgpt_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func TestSavedRepliesStayInTheirFolder(t *testing.T) {
	const binary = "\x89PNG\x00\xff\r\n"
	config := exports(t, served{200, binary, "Content-Type: image/png"})
	save := []plan.Call{{Operation: "GET /exports/{id}", Each: "$names", Args: `{id:"7"}`, Save: "$item"}}
	config.Given = []plan.Fact{{Name: "names", Value: []string{"new.png", "new.png", "../../up.png", `C:\x\win.png`, ".profile", "..", "mine.png", "a\nb"}}}
	if run, _ := newAgent(t, config).Execute(t.Context(), save, nil); run.Status != trace.Failed || len(run.Calls) > 0 || !strings.Contains(run.Answer, "--save-dir") {
		t.Errorf("with no folder: got %s", run)
	}
	mine := sourceFile(t, "mine.png", "mine")
	config.SaveDir = filepath.Dir(mine)
	want := []string{"new.png", "new (2).png", "up.png", "win.png", "profile", "reply", "mine (2).png", "a_b"}
	for range 2 { // the second run finds its files there already
		run, err := newAgent(t, config).Execute(t.Context(), save, nil)
		entries, _ := os.ReadDir(config.SaveDir)
		if err != nil || len(entries) != len(want)+1 || !slices.EqualFunc(run.Files, want, func(path, name string) bool {
			content, _ := os.ReadFile(path)
			return path == filepath.Join(config.SaveDir, name) && string(content) == binary
		}) {
			t.Errorf("got %s, %v, with %v", run, err, entries)
		}
	}
	if read(t, mine) != "mine" {
		t.Error("a file was replaced")
	}
}

func TestAListedFileGoesInAJSONBody(t *testing.T) {
	config := exports(t, served{201, "", ""})
	config.APIs[0].Files = []string{sourceFile(t, "notes.txt", "é\n"), sourceFile(t, "logo.png", "\xff\x00")}
	unlisted, _ := json.Marshal(sourceFile(t, "other.txt", "private"))
	for content, want := range map[string]string{
		`{"$file_text":"notes.txt"}`:              `{"content":"é\n","name":"notes.txt"}`,
		`{"$file_base64":"logo.png"}`:             `{"content":"/wA=","name":"notes.txt"}`,
		`{"$file_text":"logo.png"}`:               "",
		`{"$file_text":` + string(unlisted) + `}`: "",
	} {
		run, _ := newAgent(t, config).Execute(t.Context(), []plan.Call{{Operation: "POST /exports", Args: `{body:{name:"notes.txt",content:` + content + `}}`}}, nil)
		sent := ""
		if len(run.Calls) > 0 {
			sent = run.Calls[0].Body
		}
		if sent != want || (run.Status == trace.Answered) != (want != "") {
			t.Errorf("%s: sent %s, and got %s", content, sent, run)
		}
	}
}

func TestReadFact(t *testing.T) {
	const rows = `[{"due_date":"1 May","id":"007"},{"due_date":"","id":"8"}]`
	for _, test := range []struct{ file, text, want string }{
		{"Open Bugs.csv", "id,due_date\n007,1 May\n8,\n", rows},
		{"open-bugs.txt", "\ufeffOur bugs;\r\n\r\nID;Due Date\r\n007 ;1 May\r\n;\r\nID;Due Date\r\n8;\r\n", rows},
		{"open_bugs.csv", "id,due_date\r007,1 May\r8,\r", rows},
		{"open_bugs.csv", "Exported,2030-01-31,\nA,B,C\nx,1,y\n", `[{"a":"x","b":"1","c":"y"}]`},
		{"open_bugs.csv", "Bugs,March,\n,,\nA,B,C\nx,1,y\n", `[{"a":"x","b":"1","c":"y"}]`},
		{"open_bugs.csv", "A,2030,\nx,1,y\n", `[{"2030":"1","a":"x","column_3":"y"}]`},
		{"open_bugs.tsv", "firstName\tAge\nAl\t3\n", `[{"age":"3","firstName":"Al"}]`},
		{"open_bugs.json", `{"id":9007199254740993123}`, `{"id":9007199254740993123}`},
		{"open_bugs.jsonl", `{"id":1}`, `[{"id":1}]`},
		{"open_bugs.json", "[1,\n2,]", "line 2"},
		{"open_bugs.csv", "name\nJos\xe9\n", "not UTF-8"},
		{"open_bugs.csv", "\n", "empty"},
	} {
		fact, err := restgpt.ReadFact("", sourceFile(t, test.file, test.text))
		got, _ := json.Marshal(fact.Value)
		if fact.Name != "open_bugs" || err == nil && string(got) != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got $%s = %s, %v", test.text, fact.Name, got, err)
		}
	}
}

func TestADoubtfulHeaderIsPointedOut(t *testing.T) {
	for text, want := range map[string]string{
		"Title\nfix a, b\nfix c\n":   "column 2 has no name",
		"Bugs,March,\nA,B,C\nx,y,z":  "column 3 has no name",
		"Bugs\r\n\r\nTitle\r\na\r\n": "may be a title",
		"Title\na\n\nb\n":            "",
		",A,B,\n0,x,y,\n":            "",
	} {
		fact, err := restgpt.ReadFact("", sourceFile(t, "bugs.csv", text))
		if notes := strings.Join(fact.Notes, ""); err != nil || !strings.Contains(notes, want) || (notes == "") != (want == "") {
			t.Errorf("%q: got %q, %v", text, notes, err)
		}
	}
}

func TestARowOfTotalsIsPointedOut(t *testing.T) {
	for text, want := range map[string]string{
		"1,Tea,3\n2,Jam,4\n3,Rum,\n":   "",
		"1,Tea,3\n2,Jam,4\nSumme,,7\n": "last row",
		",,(EUR)\n1,Tea,3\n2,Jam,4\n":  "first row",
	} {
		fact, err := restgpt.ReadFact("", sourceFile(t, "goods.csv", "id,name,cost\n"+text))
		run, _ := agentNaming(t, nil, "").Execute(t.Context(), []plan.Call{{Program: "$goods|length"}}, &restgpt.RunOptions{Given: []plan.Fact{fact}})
		if err != nil || run.Answer != "3" || (len(run.Notices) == 0) != (want == "") || !strings.Contains(run.String(), want) {
			t.Errorf("%q: got %s, %v", text, run, err)
		}
	}
}
