package encode

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/restgpt-go/restgpt/openapi"
)

func TestStyles(t *testing.T) {
	values := []any{"a", []any{"a", nil, json.Number("2")}, map[string]any{"k": true, "l": "b"}}
	for _, test := range []struct {
		p    openapi.Parameter
		want string // for each of the values
	}{
		{openapi.Parameter{In: "path", Style: "simple"}, "/a /a,2 /k,true,l,b"},
		{openapi.Parameter{In: "path", Style: "simple", Explode: true}, "/a /a,2 /k=true,l=b"},
		{openapi.Parameter{In: "path", Style: "label"}, "/.a /.a,2 /.k,true,l,b"},
		{openapi.Parameter{In: "path", Style: "label", Explode: true}, "/.a /.a.2 /.k=true.l=b"},
		{openapi.Parameter{In: "path", Style: "matrix"}, "/;p=a /;p=a,2 /;p=k,true,l,b"},
		{openapi.Parameter{In: "path", Style: "matrix", Explode: true}, "/;p=a /;p=a;p=2 /;k=true;l=b"},
		{openapi.Parameter{In: "query", Style: "form"}, "/?p=a /?p=a,2 /?p=k,true,l,b"},
		{openapi.Parameter{In: "query", Style: "form", Explode: true}, "/?p=a /?p=a&p=2 /?k=true&l=b"},
		{openapi.Parameter{In: "query", Style: "spaceDelimited"}, "/?p=a /?p=a%202 /?p=k%20true%20l%20b"},
		{openapi.Parameter{In: "query", Style: "pipeDelimited"}, "/?p=a /?p=a%7C2 /?p=k%7Ctrue%7Cl%7Cb"},
		{openapi.Parameter{In: "query", Style: "tabDelimited"}, "/?p=a /?p=a%092 /?p=k%09true%09l%09b"},
		{openapi.Parameter{In: "query", Style: "deepObject"}, "/?p=a /?p%5B%5D=a&p%5B%5D=2 /?p%5Bk%5D=true&p%5Bl%5D=b"},
		{openapi.Parameter{In: "header", Style: "simple"}, "/a /a,2 /k,true,l,b"},
		{openapi.Parameter{In: "header", Style: "simple", Explode: true}, "/a /a,2 /k=true,l=b"},
		{openapi.Parameter{In: "header", MediaType: "application/json"}, `/"a" /["a",null,2] /{"k":true,"l":"b"}`},
		{openapi.Parameter{In: "cookie", Style: "form"}, "/p=a /p=a,2 /p=k,true,l,b"},
		{openapi.Parameter{In: "cookie", Style: "form", Explode: true}, "/p=a /p=a; p=2 /k=true; l=b"},
	} {
		test.p.Name = "p"
		params, template := []openapi.Parameter{test.p}, map[string]string{"path": "/{p}"}[test.p.In]
		var got []string
		for _, value := range values {
			fields := map[string]any{"p": value}
			args := openapi.Args{Path: fields, Query: fields, Header: fields, Cookie: fields}
			target, err := Target(template, params, args)
			header, headerErr := Header(params, args)
			if err != nil || headerErr != nil {
				t.Fatal(err, headerErr)
			}
			got = append(got, target+header.Get("p")+header.Get("Cookie"))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s %s, explode %t = %s, want %s", test.p.In, test.p.Style, test.p.Explode, got, test.want)
		}
	}
}

var roundTripParams = []openapi.Parameter{
	{Name: "id", In: "path", Style: "simple"},
	{Name: "many", In: "query", Style: "form", Explode: true},
	{Name: "deep", In: "query", Style: "deepObject"},
	{Name: "reserved", In: "query", Style: "form", AllowReserved: true},
	{Name: "c", In: "cookie", Style: "form"},
}

// checkRoundTrip has the standard library read back what was encoded.
func checkRoundTrip(t *testing.T, a, b string) {
	t.Helper()
	args := openapi.Args{
		Path:   map[string]any{"id": a},
		Query:  map[string]any{"many": []any{a, b}, "deep": map[string]any{a: b}, "reserved": b},
		Cookie: map[string]any{"c": b},
	}
	target, err := Target("/x/{id}/y", roundTripParams, args)
	if err != nil {
		if a != "" && a != "." && !strings.Contains(a, "..") {
			t.Fatalf("%q was refused: %v", a, err)
		}
		return
	}
	u, err := url.Parse("http://api.test" + target)
	if err != nil {
		t.Fatal(err)
	}
	if u.Path != "/x/"+a+"/y" || strings.Count(u.EscapedPath(), "/") != 3 || !strings.HasPrefix(path.Clean(u.Path), "/x/") || u.RequestURI() != target {
		t.Errorf("%q gave the path %s", a, u.EscapedPath())
	}
	want := url.Values{"many": {a, b}, "deep[" + a + "]": {b}, "reserved": {b}}
	if diff := cmp.Diff(want, u.Query()); diff != "" {
		t.Errorf("%s: %s", target, diff)
	}

	header, _ := Header(roundTripParams, args)
	cookies, err := http.ParseCookie(header.Get("Cookie"))
	if err != nil || len(cookies) != 1 {
		t.Fatalf("%q gave the cookies %v, %v", b, cookies, err)
	}
	if got, _ := url.PathUnescape(cookies[0].Value); got != b {
		t.Errorf("the cookie %q came back as %q", b, got)
	}

	for _, media := range []string{"application/x-www-form-urlencoded", "multipart/form-data"} {
		data, contentType, err := Body(&openapi.Body{MediaType: media}, map[string]any{"f": []any{a, b}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		r, _ := http.NewRequest(http.MethodPost, "/", strings.NewReader(string(data)))
		r.Header.Set("Content-Type", contentType)
		if first := r.PostFormValue("f"); first != a || !cmp.Equal(r.PostForm, url.Values{"f": {a, b}}) {
			t.Errorf("%s of %q and %q came back as %q", media, a, b, r.PostForm)
		}
	}
}

func TestValuesSurviveARoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Split("aZ0 ./\\?#&=+%,;:|[]{}\"'\r\n\x00é😀", ""), "..", "%2F", "--", "{id}")
	text := func() (s string) {
		for range random.IntN(6) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 1000 {
		checkRoundTrip(t, text(), text())
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("a/../b", "c&d=e")
	f.Add("a b", "\xff")
	f.Fuzz(checkRoundTrip)
}

func TestDotsCannotBeAssembled(t *testing.T) {
	dots := map[string]any{"a": ".", "b": "."}
	for template, params := range map[string][]openapi.Parameter{"/{a}{b}": nil, "/{a}": {{Name: "a", In: "path", Style: "label"}}} {
		if got, err := Target(template, params, openapi.Args{Path: dots}); err == nil {
			t.Errorf("%s gave %s", template, got)
		}
	}
}
