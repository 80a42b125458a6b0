// Package encode writes an operation's arguments as the parts of an HTTP request.
package encode

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/openapi"
)

// Target returns the escaped path and query for a path template, such as "/pets/7?full=true".
func Target(template string, params []openapi.Parameter, args openapi.Args) (string, error) {
	// Documents use a fragment or a fixed query to tell apart operations that share a path.
	template, _, _ = strings.Cut(template, "#")
	template, fixed, _ := strings.Cut(template, "?")
	path, err := fillPath(template, params, args.Path)
	if err != nil {
		return "", err
	}
	var pairs []string
	for pair := range strings.SplitSeq(fixed, "&") {
		if name, _, _ := strings.Cut(pair, "="); pair != "" && args.Query[name] == nil {
			pairs = append(pairs, escapeExcept(pair, inQuery+"%"))
		}
	}
	for _, p := range params {
		if value := args.Query[p.Name]; p.In == "query" && value != nil {
			esc := Escape
			if p.AllowReserved {
				esc = func(text string) string { return escapeExcept(text, inQuery) }
			}
			pairs = append(pairs, formPairs(p, value, esc)...)
		}
	}
	if len(pairs) == 0 {
		return path, nil
	}
	return path + "?" + strings.Join(pairs, "&"), nil
}

var (
	pathPiece = regexp.MustCompile(`\{[^{}]*\}|[^{]+|\{`)
	// manySegments matches the placeholders that hold slashes: {+name}, {*name}, {name+}, {name*} and {name:path}.
	manySegments = regexp.MustCompile(`^[+*]|[+*]$|:path$`)
	dotSegment   = regexp.MustCompile(`(^|[/\\])\.\.([/\\;]|$)`)
)

func fillPath(template string, params []openapi.Parameter, values map[string]any) (string, error) {
	var segments []string
	for segment := range strings.SplitSeq(strings.TrimPrefix(template, "/"), "/") {
		var pieces []string
		for _, piece := range pathPiece.FindAllString(segment, -1) {
			if piece[0] != '{' || len(piece) == 1 {
				pieces = append(pieces, escapeExcept(piece, inPath+"%"))
				continue
			}
			p := openapi.Parameter{Name: piece[1 : len(piece)-1], In: "path"}
			if i := slices.IndexFunc(params, func(q openapi.Parameter) bool { return q.In == p.In && q.Name == p.Name }); i >= 0 {
				p = params[i]
			}
			value := pathValue(p, values[p.Name])
			if p.AllowReserved || manySegments.MatchString(p.Name) {
				value = strings.TrimLeft(strings.ReplaceAll(value, "%2F", "/"), "/")
			}
			if values[p.Name] == nil || value == "" {
				return "", fmt.Errorf("path parameter %q is empty; give it a value", p.Name)
			}
			// Escaping is not enough for these: some servers unescape a path before they resolve it.
			if dotSegment.MatchString(scalar(values[p.Name])) {
				return "", fmt.Errorf(`path parameter %q may not hold "..", which would lead to another path`, p.Name)
			}
			pieces = append(pieces, value)
		}
		filled := strings.Join(pieces, "")
		if filled != segment && slices.ContainsFunc(strings.Split(filled, "/"), func(s string) bool { return s == "." || s == ".." }) {
			return "", fmt.Errorf("%s in the path may not be %q, which would lead to another path", segment, filled)
		}
		segments = append(segments, filled)
	}
	return "/" + strings.Join(segments, "/"), nil
}

// Header returns the header and cookie parameters as headers.
func Header(params []openapi.Parameter, args openapi.Args) (http.Header, error) {
	header := http.Header{}
	var cookies []string
	for _, p := range params {
		if value := args.Header[p.Name]; p.In == "header" && value != nil {
			text := joinValue(content(p, value), p.Explode, ",", func(s string) string { return s })
			if strings.ContainsFunc(text, unicode.IsControl) {
				return nil, fmt.Errorf("header %q may not hold a line break or another control character", p.Name)
			}
			header.Set(p.Name, text)
		}
		if value := args.Cookie[p.Name]; p.In == "cookie" && value != nil {
			kept := inCookie
			if p.Style == "cookie" { // its values are taken as already escaped
				kept += "%"
			}
			cookies = append(cookies, formPairs(p, value, func(s string) string { return escapeExcept(s, kept) })...)
		}
	}
	if len(cookies) > 0 {
		header.Set("Cookie", strings.Join(cookies, "; "))
	}
	return header, nil
}
