package shape

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestOf(t *testing.T) {
	for reply, want := range map[string]string{
		`{"pets":[{"kind":"cat","age":1},{"kind":"dog","age":null},{"kind":"cat","tag":true}]}`: `{pets:[3× {age:1|null, kind:"cat"|"dog", tag:true}]}`,
		`{"pets":[],"next":null}`:  `{next:null, pets:[]}`,
		`[1,2,3,4,5,6,7,8,9,10]`:   `[10× 1|2|3|…]`,
		`[{"id":1},"loose",[2,3]]`: `[3× {id:1}|[2× 2|3]|"loose"]`,
	} {
		if got := Of(decode(t, reply), nil, 1000); got != want {
			t.Errorf("%s has the shape %s, want %s", reply, got, want)
		}
	}
}

func TestOfKeepsToItsLimit(t *testing.T) {
	wide := map[string]any{}
	for i := range 5000 {
		wide[fmt.Sprint("key", i)] = map[string]any{"text": strings.Repeat("long ", 100)}
	}
	if got := Of(wide, nil, 2000); len(got) > 2000 || !strings.HasPrefix(got, "{key0:") || !strings.HasSuffix(got, "…}") {
		t.Errorf("got %d bytes: %s", len(got), got)
	}
}
