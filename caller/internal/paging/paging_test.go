package paging

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/openapi"
)

// Whole walks, in each style, are tested through the caller.

func operation(tb testing.TB, params string) *openapi.Operation {
	tb.Helper()
	spec, err := openapi.Parse([]byte("openapi: 3.0.3\npaths: {/list: {get: {parameters: ["+params+"]}}}"), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return spec.Operations()[0]
}

func page(body, link string) Page {
	p := Page{URL: &url.URL{Scheme: "https", Host: "api.test", Path: "/list"}, Header: http.Header{"Link": {link}}}
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&p.Value) // what is not JSON is no value
	return p
}

var firstPages = []struct{ params, body, link, want string }{
	{"", `{"id":1,"genres":[{"id":2}]}`, "", "no list"},
	{"", `{"id":1,"items":[{"id":2}],"total":59}`, "", "no list"},
	{"", `{"id":1,"title":"Intro","next":"chapter-2"}`, "", "no list"},
	{"", `{"cast":[1],"crew":[2]}`, "", "no list"},
	{"", `{"genres":[1]}`, "", "[genres]"},
	{"", `{"errors":[],"warnings":[1],"data":{"users":[{}],"has_more":false}}`, "", "[data users]"},
	{"", `{"id":1,"images":[{},{}],"tracks":{"items":[{}],"next":"/a/tracks?offset=1"}}`, "", "[tracks items] https://api.test/a/tracks?offset=1"},
	{"", `{"a":{"items":[1,2],"next":"?a"},"b":{"items":[1],"next":"?b"}}`, "", "[a items] https://api.test/list?a of several lists, only a.items was paged"},
	{"", `{"value":[1],"@odata.nextLink":"http://api.test/list?s=1"}`, "", "[value] https://api.test/list?s=1"},
	{"", `{"rows":[1],"links":[{"rel":"next","href":"?s=1"}]}`, "", "[rows] https://api.test/list?s=1"},
	{"", `[1]`, `<?a=1,2>; title="x; rel=next"; rel=prev, <?b>; REL="next last"`, "[] https://api.test/list?b"},
	{"", `{"items":[1],"next_cursor":"a"}`, "", "[items] the server has more, but shows no way to ask for it"},
	{"{name: limit, in: query, schema: {default: 2}}", `[1,2]`, "", "[] the list fills its page, and nothing shows how to ask for another"},
	{"{name: cursor, in: query}", `{"items":[1],"next":"/wEAAQ=="}`, "", "[items] map[cursor:/wEAAQ==]"},
	{"{name: after, in: query}", `{"items":[1],"next":null,"cursors":{"after":"9"}}`, "", "[items]"},
	{"", `{"body":{"pets":[1]},"next":"?p=2"}`, "", "[body pets] https://api.test/list?p=2"},
	{"{name: pageToken, in: query}", `{"nextPageToken":"a"}`, "", "no list map[pageToken:a]"},
	{"{name: page, in: query}", `{"data":[1],"has_more":true,"next_page":"a"}`, "", "[data] map[page:a]"},
	{"{name: page, in: query}", `{"files":[1],"paging":{"count":1,"total":3,"page":1,"pages":3}}`, "", "[files] map[page:2]"},
	{"{name: offset, in: query}", `{"records":[1],"offset":"itr/rec"}`, "", "[records] map[offset:itr/rec]"},
	{"{name: start, in: query, description: A time, schema: {type: integer}}", `[1]`, "", "[]"},
}

func TestFirstPage(t *testing.T) {
	for _, test := range firstPages {
		w := NewWalker(operation(t, test.params), openapi.Args{})
		next := w.Read(page(test.body, test.link))
		got := fmt.Sprint([]string(w.Path))
		if w.Items == nil {
			got = "no list"
		}
		if next != nil && next.Links != nil {
			got += " " + next.Links[0].String()
		} else if next != nil {
			got += fmt.Sprint(" ", next.Args.Query)
		}
		reason, _, _ := strings.Cut(w.Partial, ";")
		if got = strings.TrimSpace(got + " " + reason); got != test.want {
			t.Errorf("%s gave %q, want %q", test.body, got, test.want)
		}
	}
}

func TestEnlarge(t *testing.T) {
	const numbered = "{name: page, in: query}, "
	for _, test := range []struct{ params, given, want string }{
		{"{name: limit, in: query, schema: {maximum: 50}}", "", "map[limit:50]"},
		{"{name: limit, in: query, schema: {maximum: 2147483647}}", "", "map[limit:1000]"},
		{"{name: per_page, in: query, description: 'Results a page (max 75).'}", "", "map[per_page:75]"},
		{numbered + "{name: pageSize, in: query}", "", "map[pageSize:100]"},
		{numbered + "{name: limit, in: query, schema: {default: 500}}", "", "map[]"},
		{numbered + "{name: limit, in: query}", "limit", "map[limit:3]"},
		{numbered + "{name: limit, in: query}", "page", "map[page:3]"},
		{"{name: limit, in: query}", "", "map[]"},
		{"{name: size, in: query, schema: {maximum: 48}}", "", "map[]"},
	} {
		var args openapi.Args
		if test.given != "" {
			args.Query = map[string]any{test.given: json.Number("3")}
		}
		if args, _ = NewWalker(operation(t, test.params), args).Enlarge(args); fmt.Sprint(args.Query) != test.want {
			t.Errorf("%s gave %v, want %s", test.params, args.Query, test.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range firstPages {
		f.Add(test.body, test.link)
	}
	op := operation(f, "{name: page, in: query}, {name: offset, in: query}, {name: after, in: query}, {name: limit, in: query}")
	f.Fuzz(func(t *testing.T, body, link string) {
		w, p := NewWalker(op, openapi.Args{}), page(body, link)
		next := w.Read(p)
		if items := w.ItemsIn(p.Value); len(items) != len(w.Items) {
			t.Errorf("the path leads to %d items, but %d were taken", len(items), len(w.Items))
		}
		if first := len(w.Items); next != nil {
			if w.Read(p); len(w.Items) != first {
				t.Errorf("the same page again took the list from %d to %d items", first, len(w.Items))
			}
		}
	})
}
