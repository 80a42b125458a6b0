package decode

import (
	"encoding/json"
	"strings"
	"testing"
)

var bodies = []struct {
	contentType, body, want string
	kind                    Kind
}{
	{"application/json", " \n", "null", Empty},
	{"application/problem+json", "\ufeff{\"n\":1.10}", `{"n":1.10}`, JSON},
	{"text/html", `[9007199254740993]`, `[9007199254740993]`, JSON},
	{"application/json", "\xff\xfe[\x001\x00]\x00", `[1]`, JSON},
	{"application/json", "[\"a\xff\"]", "[\"a\ufffd\"]", JSON},
	{"application/json", "42", "42", JSON},
	{"application/x-ndjson", "{}\n", `[{}]`, JSON},
	{"", "{}\n{}\n", `[{},{}]`, JSON},
	{"application/json", "404 not found", `"404 not found"`, Text},
	{"application/json", `{"a":`, `"{\"a\":"`, Text},
	{"text/plain", "42", `"42"`, Text},
	{"text/plain; charset=iso-8859-1", "caf\xe9", `"café"`, Text},
	{"application/json;charset=ISO-8859-15", "[\"\xbd \xa4\"]", `["œ €"]`, JSON},
	{"application/json; charset=UTF-16BE", "\x00[\x001\x00]", `[1]`, JSON},
	{"text/plain; charset=Shift_JIS", "\x93\xfa\x96\x7b", `"日本"`, Text},
	{"text/plain; charset=unheard-of", "café", `"café"`, Text},
	{"text/xml", "<?xml version='1.0' encoding='KOI8-R'?><a>\xc4\xc1</a>", `{"a":"да"}`, XML},
	{"application/zip; charset=iso-8859-1", "PK\xff", `{"bytes":3,"content_type":"application/zip"}`, Binary},
	{"text/csv", "n,zip,n\r\n1,007,\"a,b\"\r\n,10,c\r\n", `[{"n":1,"n_3":"a,b","zip":"007"},{"n":null,"n_3":"c","zip":"10"}]`, CSV},
	{"text/csv", "a;b\n1,5;x\n", `[{"a":"1,5","b":"x"}]`, CSV},
	{"text/csv", "a,b\n1\n", `"a,b\n1\n"`, Text},
	{"application/atom+xml", `<a xmlns="u" id="1"><b>x</b><b k="v">y</b><c/></a>`, `{"a":{"b":["x",{"k":"v","text":"y"}],"c":"","id":"1"}}`, XML},
	{"text/xml", "<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>", `{"a":"é"}`, XML},
	{"text/xml", `<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>`, "", Text},
	{"text/xml", strings.Repeat("<a>", 999) + strings.Repeat("</a>", 999), "", Text},
	{"application/pdf", "%PDF", `{"bytes":4,"content_type":"application/pdf"}`, Binary},
	{"", "\x00\x01", `{"bytes":2,"content_type":"application/octet-stream"}`, Binary},
}

func TestBody(t *testing.T) {
	for _, test := range bodies {
		value, kind := Body(test.contentType, []byte(test.body))
		if got, _ := json.Marshal(value); kind != test.kind || test.want != "" && string(got) != test.want {
			t.Errorf("%s %.60q = %s of kind %d, want %s of kind %d", test.contentType, test.body, got, kind, test.want, test.kind)
		}
	}
}

func FuzzBody(f *testing.F) {
	for _, test := range bodies {
		f.Add(test.contentType, []byte(test.body))
	}
	f.Fuzz(func(t *testing.T, contentType string, body []byte) {
		value, _ := Body(contentType, body)
		if _, err := json.Marshal(value); err != nil {
			t.Errorf("the value is not JSON data: %v", err)
		}
	})
}
