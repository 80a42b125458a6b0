package openapi_test

import (
	"fmt"
	"testing"

	"github.com/restgpt-go/restgpt/openapi"
)

func TestSearchAllRanksDocumentsOnOneScale(t *testing.T) {
	parse := func(paths string) *openapi.Spec {
		return must(openapi.Parse([]byte("openapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths: "+paths), nil))
	}
	yard := parse("{/carts: {get: {description: Carts. Some carry barrels.}}}")
	cellar, loft := parse("{/barrels: {get: {}}}"), parse("{/sacks: {get: {}}}")
	for _, test := range []struct {
		specs []*openapi.Spec
		want  string
	}{
		{nil, "[]"},
		{[]*openapi.Spec{yard, cellar}, "[GET /barrels GET /carts]"},
		{[]*openapi.Spec{yard, loft}, "[GET /carts]"},
		{[]*openapi.Spec{cellar, cellar}, "[GET /barrels]"},
	} {
		if got := fmt.Sprint(openapi.SearchAll(test.specs, "list barrels", 0)); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}
