package console

import (
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/plan"
)

func TestALongPreviewIsShortAndHidesNoField(t *testing.T) {
	var writes []plan.Write
	for i := range 2000 {
		writes = append(writes, plan.Write{
			Operation: "PATCH /items/{id}", Method: "PATCH", URL: fmt.Sprint("http://shop.test/items/", i), Body: `{"exact":1}`, Undoable: true,
			Changes: []plan.Change{{Path: "price", From: i % 500, To: 9}}, Touches: []plan.Touch{{Name: "Evil\x1b[2J\nSend it?"}},
		})
	}
	writes[1999].Changes = []plan.Change{{Path: "owner", From: "me", To: "them"}}
	writes[1998].Undoable, writes[1998].Lasting = false, "it is odd"
	var out strings.Builder
	if _, err := New(strings.NewReader("n\n"), &out).Approve(t.Context(), writes); err != nil {
		t.Fatal(err)
	}
	got := out.String()
	for _, want := range []string{"price: 0 → 9", "owner (1)", "it is odd", "1 cannot be undone"} {
		if !strings.Contains(got, want) {
			t.Errorf("it lacks %q", want)
		}
	}
	if strings.Count(got, "\n") > 40 || Clean(got) != got || strings.Contains(got, "\nSend it?") || strings.Contains(got, "exact") {
		t.Errorf("the preview is\n%s", got)
	}

	out.Reset()
	verdict, _ := New(strings.NewReader("r\ny\n"), &out).Approve(t.Context(), writes[:1])
	if !verdict.Approved || !strings.Contains(out.String(), `{"exact":1}`) {
		t.Errorf("after r, got %v and\n%s", verdict, &out)
	}
}
