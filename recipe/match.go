package recipe

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/plan"
)

// A match is a recipe whose request has the same words as the user's.
type match struct {
	*Recipe
	inputs map[string]any
	// loose names the inputs that any text would have fitted, so that they may have swallowed a part of the request.
	loose []string
	// rivalled says that the words could be shared out among the inputs in another way.
	rivalled bool
}

// tidy evens out what says nothing: spaces, the shape of an apostrophe, and the punctuation at the ends.
func tidy(request string) string {
	request = strings.Join(strings.Fields(strings.ReplaceAll(request, "’", "'")), " ")
	return strings.TrimLeft(strings.TrimRight(request, " .?!…。？！"), " ¿¡")
}

// fixedWords returns the parts of a request around its inputs, in lower case.
func fixedWords(request string) []string {
	return placeholder.Split(strings.ToLower(tidy(request)), -1)
}

// match returns nil unless the tidied request fits the recipe's, with a value of the right type for each input.
func (r *Recipe) match(request string) *match {
	m := r.matchWith(request, "(.+?)")
	if m != nil && len(m.loose) > 1 {
		rival := r.matchWith(request, "(.+)")
		m.rivalled = rival != nil && !reflect.DeepEqual(rival.inputs, m.inputs)
	}
	return m
}

func (r *Recipe) matchWith(request, valuePattern string) *match {
	names, parts := placeholder.FindAllStringSubmatch(r.Request, -1), fixedWords(r.Request)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	found := regexp.MustCompile("(?i)^" + strings.Join(parts, valuePattern) + "$").FindStringSubmatch(request)
	if found == nil {
		return nil
	}
	m, texts := &match{Recipe: r}, map[string]string{}
	for i, text := range found[1:] {
		name := names[i][1]
		text, quoted := unquote(strings.TrimSpace(text))
		if before, twice := texts[name]; twice && before != text {
			return nil
		}
		texts[name] = text
		if input, _ := r.Inputs.named(name); !quoted && input.takesAnyText(text) {
			m.loose = append(m.loose, name)
		}
	}
	var err error
	if m.inputs, err = r.Inputs.Parse(texts); err != nil {
		return nil
	}
	return m
}

func (in Input) takesAnyText(text string) bool {
	return in.check(in.read(text+" and more")) == nil
}

func unquote(text string) (inner string, quoted bool) {
	for _, marks := range []string{`""`, "''", "“”", "«»", "「」"} {
		pair := strings.Split(marks, "")
		inner, opens := strings.CutPrefix(text, pair[0])
		if inner, closes := strings.CutSuffix(inner, pair[1]); opens && closes && !strings.Contains(inner, pair[1]) {
			return inner, true
		}
	}
	return text, false
}

// errDoubt says that only a reader could tell whether the request means the recipe.
var errDoubt = errors.New("the request may say more than the recipe does")

// confirm requires the recipe's own reads to bear out each loose input.
func (m *match) confirm(results []plan.Result, replies *Replies) error {
	if m.rivalled && !slices.ContainsFunc(m.loose, func(name string) bool { return isNamedIn(replies, data.Text(m.inputs[name])) }) {
		return fmt.Errorf("it is not clear where %s ends and %s begins: put them in quotes", m.loose[0], m.loose[1])
	}
	for _, name := range m.loose {
		values, isList := m.inputs[name].([]any)
		if !isList {
			values = []any{m.inputs[name]}
		}
		for _, value := range values {
			if text := data.Text(value); !isBorneOut(name, text, results, replies) {
				return fmt.Errorf("%w: nothing that it read is called exactly %q", errDoubt, text)
			}
		}
	}
	return nil
}

func isBorneOut(name, text string, results []plan.Result, replies *Replies) bool {
	if isOnlyFunctionWords(text) {
		return false
	}
	if isNamedIn(replies, text) {
		return true
	}
	// With no record of that name, a value must be too plain to hold a clause, and must have found something without being a near miss.
	return isPlain(text) && !slices.ContainsFunc(results, func(result plan.Result) bool {
		picks := slices.ContainsFunc(usage.Of(result.Call.Program).Picks, func(pick usage.Pick) bool { return usage.Of(pick.Text).Uses(name) })
		foundNothing := result.Fact == nil || data.IsEmpty(result.Fact.Value) || data.Text(result.Fact.Value) == "0"
		// A word that only filters, and that no record has, may be a word of another kind: "how many explicit songs".
		program := usage.Of(result.Call.Program)
		onlyFilters := program.Filters && program.Uses(name) && !usage.Of(result.Call.Args).Uses(name) && !isPartOfAName(replies, text)
		return picks || onlyFilters || foundNothing && !result.Skipped && slices.Contains(variables(expressions(&result.Call)...), name)
	})
}

// isNamedIn reports whether a record in a list has the text as a field, or a path that holds it was found.
// A field beside the list does not count, since a search may echo what it was asked.
func isNamedIn(replies *Replies, text string) (found bool) {
	folded := fold(text)
	for path, reply := range replies.values {
		found = strings.Contains(strings.ToLower(path)+"/", "/"+strings.ToLower(text)+"/") && isPlain(text)
		data.Walk(reply, func(keys []string, part any) {
			leaf, isText := part.(string)
			found = found || isText && len(leaf) < 2*len(text)+8 && slices.Contains(keys, "") && fold(leaf) == folded
		})
		if found {
			break
		}
	}
	return found
}

// isPartOfAName reports whether a record's name holds the text, as one that is searched by a word does.
func isPartOfAName(replies *Replies, text string) (found bool) {
	for _, reply := range replies.values {
		data.Objects(reply, func(record map[string]any) {
			found = found || strings.Contains(fold(naming.Label(record)), fold(text))
		})
	}
	return found
}

// mostPlainWords bounds a value that is taken on trust, in any language.
const mostPlainWords = 4

// isPlain reports a short text with no word or mark that could join a clause to it.
func isPlain(text string) bool {
	parts := strings.Fields(strings.ToLower(text))
	return len(parts) <= mostPlainWords && !strings.ContainsAny(text, `"“”，、；`) && !slices.ContainsFunc(parts, func(word string) bool {
		isMark := strings.ContainsAny(word[len(word)-1:], ",;:.?!&+-)") && len(parts) > 1
		return isMark || words.IsStopWord(word) && !slices.Contains(inNames, word) || slices.Contains(qualifiers, word)
	})
}

var (
	inNames    = strings.Fields("a an the of is are")
	qualifiers = strings.Fields("except unless plus only before after until too twice again instead all every each everything nothing everyone nobody")
)

func isOnlyFunctionWords(text string) bool {
	return !slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(text), unicode.IsSpace), func(word string) bool { return !words.IsStopWord(word) })
}
