package caller_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/openapi"
)

// Real documents say in their own ways where a token goes and how large a page may be.
func TestRealDocuments(t *testing.T) {
	for _, test := range []struct{ file, op, args, secret, want string }{
		{"restbench/tmdb_oas.json", "GET /movie/popular", `{}`, jwt, "Authorization: Bearer " + jwt},
		{"restbench/tmdb_oas.json", "GET /movie/popular", `{}`, "abc", "api_key=abc"},
		{"restbench/spotify_oas.json", "GET /search", `{"query":{"q":"a b","type":["album","track"]}}`, "abc", "q=a%20b&type=album,track&limit=50, Authorization: Bearer abc"},
		{"specs/gitea.json.gz", "GET /user/repos", `{}`, "abc", "limit=100, Authorization: token abc"},
		{"specs/gitea.json.gz", "GET /user", `{}`, "a:b", "Authorization: Basic YTpi"},
		{"specs/github.json.gz", "GET /user/repos", `{}`, "abc", "per_page=100, Authorization: Bearer abc"},
		{"specs/slack.json.gz", "GET /conversations.list", `{}`, "abc", "limit=100, Authorization: Bearer abc"},
		{"specs/stripe.yaml.gz", "GET /v1/customers", `{"query":{"created":{"gte":1}}}`, "abc", "created%5Bgte%5D=1&limit=100, Authorization: Bearer abc"},
		{"specs/kubernetes.json.gz", "GET /api/v1/pods", `{}`, "abc", "limit=100, Authorization: Bearer abc"},
		{"specs/twilio.json.gz", "GET /2010-04-01/Accounts.json", `{}`, "a:b", "PageSize=1000, Authorization: Basic YTpi"},
	} {
		t.Run(filepath.Base(test.file), func(t *testing.T) {
			spec, err := openapi.Load(t.Context(), testcorpus.Path(t, test.file), nil)
			if err != nil {
				t.Fatal(err)
			}
			var sent []string
			server := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { sent = append(sent, presented(r)) })
			f := &fixture{TB: t, spec: spec}
			opts := &caller.Options{BaseURL: "http://api.test", HTTPClient: inprocess.Client(server), Credentials: token(test.secret)}
			if f.Client, err = caller.New(spec, opts); err != nil {
				t.Fatal(err)
			}
			if f.sendAll(test.op, test.args); strings.Join(sent, "\n") != test.want {
				t.Errorf("sent %q, want %q", sent, test.want)
			}
		})
	}
}
