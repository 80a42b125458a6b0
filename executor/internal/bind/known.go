package bind

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Known holds the texts in which a model may have read an id.
type Known struct {
	// Said is what the user wrote.
	Said []string
	// Facts are those that came from an API.
	Facts []*plan.Fact
	// Spec is the document of the call's API.
	Spec *openapi.Spec
	// Literals says that a program, and no model, spelled out the ids in the call.
	Literals bool

	leaves map[string]bool
}

// knows reports whether the user, a reply or the document has given the id. strict is for one that a model judged, or put in a body.
func (s *Scope) knows(id string, op *openapi.Operation, strict bool) bool {
	k := s.Known
	// A word such as "me" is no guess at a record: at worst the server has no such thing to read, or to add to.
	isWord := !strings.ContainsFunc(id, unicode.IsDigit)
	onlyAdds := op.Method == http.MethodPost && !strings.HasSuffix(op.Path, "}")
	if isWord && (!op.Writes() || onlyAdds && !strict) || k.hasLeaf(id) || slices.ContainsFunc(k.Said, func(text string) bool { return HasToken(strings.ToLower(text), strings.ToLower(id)) }) {
		return true
	}
	for leaf := range k.leaves {
		if len(leaf) > len(id) && HasToken(leaf, id) {
			return true
		}
	}
	// Nor is a name made of words and of numbers that have been seen.
	parts := strings.FieldsFunc(id, func(r rune) bool { return r == '_' || r == '-' })
	if len(parts) > 1 && !op.Writes() && !slices.ContainsFunc(parts, func(part string) bool { return !s.knows(part, op, strict) }) {
		return true
	}
	if documents(op, id, isWord) {
		return true
	}
	return isWord && k.Spec != nil && (HasToken(k.Spec.Description, id) || slices.ContainsFunc(k.Spec.Operations(), func(other *openapi.Operation) bool {
		return slices.Equal(other.Tags, op.Tags) && documents(other, id, true)
	}))
}

func (k *Known) hasLeaf(id string) bool {
	if k.leaves == nil {
		k.leaves = map[string]bool{}
		for _, fact := range k.Facts {
			if fact.Judged {
				continue
			}
			for _, note := range fact.Notes {
				k.leaves[note] = true
			}
			data.Leaves("", fact.Value, func(key string, leaf any) { k.leaves[key], k.leaves[data.Text(leaf)] = true, true })
		}
	}
	return k.leaves[id]
}

// documents reports whether an operation's documentation offers the id. Prose may offer a keyword; a number in it is only an example.
func documents(op *openapi.Operation, id string, inProse bool) bool {
	texts, prose := []string{}, []string{op.Summary, op.Description}
	var note func(schema *openapi.Schema, depth int)
	note = func(schema *openapi.Schema, depth int) {
		if schema == nil || depth == 0 {
			return
		}
		texts, prose = append(texts, fmt.Sprint(schema.Enum, " ", schema.Default)), append(prose, schema.Description)
		note(schema.Items(), depth-1)
		for _, property := range schema.Properties() {
			note(property.Schema, depth-1)
		}
	}
	for _, parameter := range op.Parameters() {
		prose = append(prose, parameter.Description)
		note(parameter.Schema, 2)
	}
	if body := op.Body(); body != nil {
		prose = append(prose, body.Description)
		note(body.Schema, 3)
	}
	if inProse {
		texts = append(texts, prose...)
	}
	return slices.ContainsFunc(texts, func(text string) bool { return HasToken(text, id) })
}

// HasToken reports whether the text holds the token whole, so that 114 does not hold 14.
func HasToken(text, token string) bool {
	for from := 0; token != ""; {
		at := strings.Index(text[from:], token)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(token)
		if (start == 0 || !isWordByte(text[start-1])) && (end == len(text) || !isWordByte(text[end])) {
			return true
		}
		from = start + 1
	}
	return false
}

func isWordByte(b byte) bool {
	return b < 128 && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}
