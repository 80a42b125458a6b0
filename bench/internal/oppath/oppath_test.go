package oppath

import (
	"slices"
	"testing"

	"github.com/restgpt-go/restgpt/plan"
)

func TestPagesAndRetriesFoldIntoTheirCall(t *testing.T) {
	got := Logical([]plan.Exchange{
		{Operation: "GET /a", URL: "/a", Status: 200},
		{Operation: "GET /a", URL: "/a?page=2", Status: 500, Repeat: true},
		{Operation: "GET /b/{id}", URL: "/b/1", Status: 429},
		{Operation: "GET /b/{id}", URL: "/b/2", Status: 404},
		{Operation: "GET /b/{id}", URL: "/b/1", Status: 200, Repeat: true},
		{Operation: "GET /a", URL: "/a", Status: 200},
	})
	want := []plan.Exchange{
		{Operation: "GET /a", URL: "/a", Status: 200},
		{Operation: "GET /b/{id}", URL: "/b/1", Status: 200},
		{Operation: "GET /b/{id}", URL: "/b/2", Status: 404},
		{Operation: "GET /a", URL: "/a", Status: 200},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
