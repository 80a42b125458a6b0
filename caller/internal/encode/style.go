package encode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// The characters, besides the unreserved ones, that mean only themselves in each place.
const (
	inPath   = "!$&'()*+,;=:@"
	inQuery  = "!$'()*,=:@/?[]"
	inCookie = "!#$&'()*+/:<=>?@[]^`{|}"
)

// Escape percent-encodes all but the unreserved characters of a URL.
func Escape(text string) string { return escapeExcept(text, "") }

func escapeExcept(text, kept string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		alphanumeric := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
		if alphanumeric || strings.IndexByte("-._~", b) >= 0 || strings.IndexByte(kept, b) >= 0 {
			out.WriteByte(b)
		} else {
			fmt.Fprintf(&out, "%%%02X", b)
		}
	}
	return out.String()
}

// JSON returns JSON data as compact text, with no needless escapes.
func JSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// scalar returns a value as text. Nesting, for which the styles have no form, is written as JSON.
func scalar(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case json.Number:
		return string(value)
	}
	text, _ := JSON(value) // JSON data always encodes
	return string(text)
}

// content turns the value of a parameter that has a media type, rather than a style, into one string.
func content(p openapi.Parameter, value any) any {
	switch {
	case isJSON(p.MediaType):
		text, _ := JSON(value) // JSON data always encodes
		return string(text)
	case p.MediaType != "":
		return scalar(value)
	}
	return value
}

// keys returns, in order, the names of an object's fields that are not null.
func keys(object map[string]any) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool { return object[key] == nil })
}

// joinValue writes a list as "a,b", and an object as "k,v" or, exploded, "k=v".
func joinValue(value any, explode bool, separator string, esc func(string) string) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if item != nil {
				parts = append(parts, esc(scalar(item)))
			}
		}
	case map[string]any:
		between := separator
		if explode {
			between = "="
		}
		for _, key := range keys(value) {
			parts = append(parts, esc(key)+between+esc(scalar(value[key])))
		}
	default:
		return esc(scalar(value))
	}
	return strings.Join(parts, separator)
}

func pathValue(p openapi.Parameter, value any) string {
	switch p.Style {
	case "matrix":
		p.Style = "form"
		var out strings.Builder
		for _, pair := range formPairs(p, value, Escape) {
			out.WriteString(";" + strings.TrimSuffix(pair, "="))
		}
		return out.String()
	case "label":
		if p.Explode {
			return "." + joinValue(content(p, value), true, ".", Escape)
		}
		return "." + joinValue(content(p, value), false, ",", Escape)
	}
	return joinValue(content(p, value), p.Explode, delimiter(p.Style), Escape)
}

func delimiter(style string) string {
	switch style {
	case "spaceDelimited":
		return "%20"
	case "pipeDelimited":
		return "%7C"
	case "tabDelimited":
		return "%09"
	}
	return ","
}

// formPairs returns the name=value pairs of a parameter of a query, a form or a cookie.
func formPairs(p openapi.Parameter, value any, esc func(string) string) []string {
	value = content(p, value)
	if p.Style == "deepObject" {
		return deepPairs(p.Name, value, esc)
	}
	var pairs []string
	if list, ok := value.([]any); ok && p.Explode {
		for _, item := range list {
			if item != nil {
				pairs = append(pairs, pair(p.Name, esc(scalar(item))))
			}
		}
		return pairs
	}
	if object, ok := value.(map[string]any); ok && p.Explode {
		for _, key := range keys(object) {
			field := object[key]
			if nested, ok := field.(map[string]any); ok {
				field = scalar(nested)
			}
			pairs = append(pairs, formPairs(openapi.Parameter{Name: key, Explode: true}, field, esc)...)
		}
		return pairs
	}
	return []string{pair(p.Name, joinValue(value, false, delimiter(p.Style), esc))}
}

// deepPairs writes name[key]=value. OpenAPI stops at one level; below it, and for lists, this
// follows the custom of Rails and PHP.
func deepPairs(name string, value any, esc func(string) string) []string {
	var pairs []string
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range keys(value) {
			pairs = append(pairs, deepPairs(name+"["+key+"]", value[key], esc)...)
		}
	case []any:
		for i, item := range value {
			index := ""
			if isNested(item) {
				index = strconv.Itoa(i)
			}
			pairs = append(pairs, deepPairs(name+"["+index+"]", item, esc)...)
		}
	default:
		return []string{pair(name, esc(scalar(value)))}
	}
	return pairs
}

func pair(name, escapedValue string) string { return escapeExcept(name, "$") + "=" + escapedValue }

func isNested(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}
