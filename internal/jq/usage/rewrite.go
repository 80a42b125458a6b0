package usage

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/itchyny/gojq"
)

// A Spelled is a value that an expression spells out.
type Spelled struct {
	// Value is a string, a json.Number, or a list of several of those.
	Value any
	// Key is the field that it is given to or compared with, or "".
	Key string
	// Index says that it stands in brackets, as a position or a field's name, and Slice that it ends a slice.
	Index, Slice bool
	// Compared says that it is tested for equality, rather than passed on.
	Compared bool
}

// Rewrite offers each spelled value to replace, which returns jq to put in its place, or "" to leave it.
// A list that is left is then offered element by element. An expression that does not parse is left as it is.
func Rewrite(source string, replace func(Spelled) string) string {
	query, err := gojq.Parse(source)
	if err != nil {
		return source
	}
	r := rewriter{replace: replace}
	if r.walk(reflect.ValueOf(query), Spelled{}); !r.changed {
		return source
	}
	return query.String()
}

type rewriter struct {
	replace func(Spelled) string
	changed bool
}

// walk goes by reflection, since gojq has no visitor.
func (r *rewriter) walk(node reflect.Value, at Spelled) {
	switch node.Kind() {
	case reflect.Slice:
		for i := range node.Len() {
			r.walk(node.Index(i), at)
		}
	case reflect.Struct:
		for _, child := range node.Fields() {
			r.walk(child, at)
		}
	case reflect.Pointer:
		if node.IsNil() {
			return
		}
		switch syntax := node.Interface().(type) {
		case *gojq.Index:
			if syntax.Start != nil && syntax.Start.String() != "-1" { // the last is a rule, not a value
				r.walk(reflect.ValueOf(syntax.Start), Spelled{Index: true})
			}
			r.walk(reflect.ValueOf(syntax.End), Spelled{Index: true, Slice: true})
			return
		case *gojq.ObjectKeyVal:
			if at.Key = syntax.Key; syntax.KeyString != nil {
				at.Key = syntax.KeyString.Str
			}
		case *gojq.Query:
			if syntax.Op == gojq.OpEq || syntax.Op == gojq.OpNe {
				at.Key, at.Compared = lastField(syntax.Left), true
			}
		case *gojq.Func:
			if syntax.Name == "best" && len(syntax.Args) == 2 {
				at.Key = lastField(syntax.Args[0])
			}
		case *gojq.String:
			r.walk(reflect.ValueOf(syntax.Queries), at)
			for _, part := range syntax.Queries {
				if part.Term.Str == nil && part.Term.Type != gojq.TermTypeQuery { // only that is written back as \(…)
					part.Term = &gojq.Term{Type: gojq.TermTypeQuery, Query: &gojq.Query{Term: part.Term}}
				}
			}
			return
		case *gojq.Term:
			if at.Value = spelledValue(syntax); at.Value != nil && r.put(syntax, r.replace(at)) {
				return
			}
		}
		r.walk(node.Elem(), at)
	}
}

func (r *rewriter) put(term *gojq.Term, source string) bool {
	query, err := gojq.Parse(source)
	if source == "" || err != nil || query.Term == nil {
		return false
	}
	suffixes := term.SuffixList
	*term = *query.Term
	term.SuffixList, r.changed = append(term.SuffixList, suffixes...), true
	return true
}

func lastField(query *gojq.Query) string {
	reads := Of(query.String()).Reads
	if len(reads) == 0 {
		return ""
	}
	return reads[len(reads)-1].Name()
}

func spelledValue(term *gojq.Term) any {
	switch {
	case term.Type == gojq.TermTypeNumber && json.Valid([]byte(term.Number)) && !strings.ContainsAny(term.Number, "eE"):
		return json.Number(term.Number)
	case term.Type == gojq.TermTypeString && term.Str.Queries == nil:
		return term.Str.Str
	case term.Type == gojq.TermTypeArray && term.Array.Query != nil && term.Array.Query.Op == gojq.OpComma:
		if list := spelledList(term.Array.Query); list != nil {
			return list
		}
	}
	return nil
}

func spelledList(query *gojq.Query) []any {
	if query.Op == gojq.OpComma {
		if left, right := spelledList(query.Left), spelledList(query.Right); left != nil && right != nil {
			return append(left, right...)
		}
	} else if query.Term != nil && query.Term.Type != gojq.TermTypeArray && spelledValue(query.Term) != nil {
		return []any{spelledValue(query.Term)}
	}
	return nil
}
