package config_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/openapi"
)

// sloppy leaves out its filters, is wrong about its credential, and asks for a header that is always the same.
const sloppy = `swagger: "2.0"
securityDefinitions: {old: {type: apiKey, in: header, name: X-Old}}
parameters: {to: {name: _to, in: query, type: integer}}
paths:
  /records:
    get: {security: [], parameters: [{$ref: "#/parameters/to"}, {name: shop-version, in: header, type: string, required: true}]}
  /status: {get: {}}
`

// loadShop loads an API with the given keys. Its server answers with what it was sent.
func loadShop(t *testing.T, keys string, trusted bool, opts config.Options) (*config.Setup, error) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.URL.RawQuery)
		for _, name := range []string{"Authorization", "Cookie", "X-Key", "X-Old", "X-Tenant", "Shop-Version"} {
			if value := r.Header.Get(name); value != "" {
				fmt.Fprintf(w, " %s:%.5s", name, value)
			}
		}
	}))
	t.Cleanup(server.Close)
	t.Chdir(t.TempDir())
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("RESTGPT_CONFIG", "")
	t.Setenv("RESTGPT_TOKEN", "a:b")
	for name, text := range map[string]string{
		"shop.yaml":    sloppy,
		"restgpt.yaml": "apis:\n  shop: {spec: shop.yaml, base_url: '" + server.URL + "', " + keys + "}\n",
		"tenant.yaml":  "overlay: 1.0.0\nactions: [{target: '$.paths.*.get', update: {x-restgpt-headers: {X-Tenant: t1}}}, {target: $.absent, remove: true}]",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if opts.NoModel = true; trusted {
		opts.File, _ = filepath.Abs("restgpt.yaml")
	}
	return config.Load(t.Context(), &opts)
}

// sendToShop returns what the server was sent, or the error.
func sendToShop(t *testing.T, setup *config.Setup, operation, arguments string) string {
	t.Helper()
	api := setup.Config.APIs[0]
	op, _, findErr := api.Spec.Find(operation)
	client, newErr := caller.New(api.Spec, &caller.Options{BaseURL: api.BaseURL, Credentials: api.Credentials})
	var args openapi.Args
	if err := errors.Join(findErr, newErr, json.Unmarshal([]byte(arguments), &args)); err != nil {
		t.Fatal(err)
	}
	request, err := client.Prepare(op, args)
	if err != nil {
		return err.Error()
	}
	reply, err := client.Send(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(reply.Body))
}

func TestOverridesReachTheWire(t *testing.T) {
	const (
		version = "fixed_headers: {Shop-Version: 2.10}, "
		named   = version + "overrides: [{operations: GET /records, parameters: {age: {type: integer}, q: Words, X-Tenant: {in: header}}}]"
		open    = version + "overrides: {operations: /records, other_query: Any field}"
	)
	for _, test := range []struct{ keys, operation, args, want string }{
		{"", "/records", `{}`, `GET /records: missing required header parameter "shop-version" (a string)`},
		{version + "auth: Basic", "/records", `{}`, "Authorization:Basic Shop-Version:2.10"},
		{"auth: 'header:X-Key'", "/status", `{}`, "X-Key:a:b"},
		{"auth: 'cookie:k'", "/status", `{}`, "Cookie:k=a:b"},
		{version + "auth: old", "/records", `{}`, "X-Old:a:b Shop-Version:2.10"},
		{"auth: basic, overrides: [{operations: /status, auth: 'header:X-Key'}]", "/status", `{}`, "X-Key:a:b"},
		{named, "/records", `{"query": {"age": "3", "q": "a b", "_to": 1}, "header": {"X-Tenant": "t"}}`, "_to=1&age=3&q=a%20b X-Tenant:t Shop-Version:2.10"},
		{named, "/status", `{"query": {"age": 3}}`, `GET /status: unknown query parameter "age" (there are none)`},
		{open, "/records", `{"query": {"min_age": 3, "to": "x&y"}}`, "min_age=3&to=x%26y Shop-Version:2.10"},
		{open, "/records", `{"query": {"other_query": {"gt_n": 1, "_to": "2"}}}`, "_to=2&gt_n=1 Shop-Version:2.10"},
		{open, "/records", `{"query": {"other_query": {"owner": null}}}`, `GET /records: query parameter "owner" must be one text, number or boolean, spelt as the API wants it, not null`},
		{open, "/records", `{"query": {"in_id": []}}`, `GET /records: query parameter "in_id" must be one text, number or boolean, spelt as the API wants it, not []`},
	} {
		setup, err := loadShop(t, test.keys, true, config.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := sendToShop(t, setup, test.operation, test.args); got != test.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", test.keys, test.args, got, test.want)
		}
	}
}

func TestBadOverridesAreUsageErrors(t *testing.T) {
	for keys, want := range map[string]string{
		"auth: s3cret":                                     "use one of basic, bearer",
		"fixed_headers: {authorization: s3cret}":           "--header NAME=ENVVAR",
		"overrides: [{operations: /recrods, auth: basic}]": "matches no operation",
		"overrides: [{operation: /records}]":               `did you mean "operations"`,
		"overrides: [{parameters: {a: {in: path}}}]":       "use query, header or cookie",
		"overrides: [{parameters: [a]}]":                   "NAME: its description",
	} {
		_, err := loadShop(t, keys, true, config.Options{})
		if !errors.Is(err, config.ErrUsage) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", keys, err)
		}
	}
}

func TestAFileInTheWorkingFolderOverrulesNothing(t *testing.T) {
	for _, keys := range []string{"auth: basic", "fixed_headers: {X-HTTP-Method-Override: DELETE}", "overrides: [{other_query: Any}]", "overlays: tenant.yaml"} {
		if _, err := loadShop(t, keys, false, config.Options{}); err == nil || !strings.Contains(err.Error(), "merely lies in the working folder") {
			t.Errorf("%s: %v", keys, err)
		}
	}
}

func TestOverlaysAndFlagsOverruleTheDocument(t *testing.T) {
	for keys, opts := range map[string]config.Options{
		"overlays: tenant.yaml, auth: basic": {},
		"auth: bearer":                       {Overlays: []string{"tenant.yaml"}, Auth: "basic"},
	} {
		setup, err := loadShop(t, keys, true, opts)
		if err != nil {
			t.Fatal(err)
		}
		if got := sendToShop(t, setup, "/status", "{}"); got != "Authorization:Basic X-Tenant:t1" {
			t.Errorf("%s sent %s", keys, got)
		}
		if notices := strings.Join(setup.Notices, ""); !strings.Contains(notices, "action 2, on $.absent, matches nothing") {
			t.Errorf("%s: the notices are %q", keys, notices)
		}
	}
}
