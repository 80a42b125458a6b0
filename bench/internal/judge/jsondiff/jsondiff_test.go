package jsondiff

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestBetween(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":[1],"b":null}`, `{"a":[1]}`, `[]`},
		{`{"a":[1,2]}`, `{"a":[2]}`, `[a.0 = 2 a.1 is removed]`},
		{`{"a":{"b":1}}`, `{"c":{"d":{"e":true},"f":[]}}`, `[a is removed c.d.e = true c.f = []]`},
		{`{"a":[1]}`, `{"a":"x"}`, `[a = "x"]`},
	} {
		var before, after any
		if json.Unmarshal([]byte(c[0]), &before) != nil || json.Unmarshal([]byte(c[1]), &after) != nil {
			t.Fatal("bad JSON in", c)
		}
		if got := fmt.Sprint(Between(before, after)); got != c[2] {
			t.Errorf("from %s to %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
