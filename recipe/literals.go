package recipe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/plan"
)

// A tracer puts references in place of the values that a model copied into one call.
type tracer struct {
	step *Step
	// said is what the user said. A value from there is meant to stay as it is.
	said  string
	facts []plan.Fact
	// strict follows no guess, for a recipe that will take other inputs. It suspects more in a write.
	strict, write bool
	// vocabulary holds the choices that the document offers, and vouched what a model says is the same in every run.
	vocabulary, vouched []string
	// inProgram is set while in a program, where most literals are the API's own vocabulary.
	inProgram bool
}

func (t *tracer) trace() {
	call := &t.step.Call
	t.rewrite(&call.Each, "id")
	if call.Judge == "" { // a judge's are the answers to choose from
		t.rewrite(&call.Args, "")
	}
	t.inProgram = true
	for _, source := range []*string{&call.Program, &call.When, &call.Until} {
		t.rewrite(source, "")
	}
	for _, segment := range strings.Split(call.Operation, "/")[1:] {
		if !t.strict && (isNumber(segment) || hasDigit(segment) && len(segment) >= 8) && !mentions(t.said, segment) {
			t.record(Literal{Value: quote(segment), Fixed: "it is written into the path"})
		}
	}
}

// rewrite takes a value with no key of its own to be for the given one.
func (t *tracer) rewrite(source *string, key string) {
	if t.strict && len(usage.Of(*source).Variables) > 0 {
		key = "" // it is a rule over facts, not a list of ids
	}
	*source = usage.Rewrite(*source, func(spelled usage.Spelled) string {
		if spelled.Key == "" {
			spelled.Key = key
		}
		var literal Literal
		switch list, isList := spelled.Value.([]any); {
		case spelled.Index && t.strict && !spelled.Slice:
			literal.Fixed = t.explainPosition(plain(spelled.Value))
		case spelled.Index:
		case isList:
			literal.From = t.findList(list)
		default:
			here := *t
			here.inProgram = t.inProgram || t.strict && spelled.Compared
			literal.From, literal.Fixed = here.explain(spelled.Value, spelled.Key)
		}
		if literal != (Literal{}) {
			literal.Value = quote(spelled.Value)
			t.record(literal)
		}
		return literal.From
	})
}

// explainPosition suspects a position in a list that is neither an end of it nor one that the user named.
func (t *tracer) explainPosition(text string) (fixed string) {
	position, isPosition := wholeNumber(text)
	if !isPosition || position == 0 || position == 1 && t.inProgram || len(t.facts) == 0 || mentionsCount(t.said, position+1) || slices.Contains(t.vouched, text) {
		return ""
	}
	return "it is a position that was chosen by eye"
}

var (
	date     = regexp.MustCompile(`^(19|20)\d\d$|\b\d{4}-\d\d(-\d\d)?(\b|T)|\b\d\d?/\d\d?/\d{4}\b|^[12]\d{9}(\d{3})?$`)
	year     = regexp.MustCompile(`\b(19|20)\d\d`)
	measures = strings.Fields("0 1 7 24 60 100 1000 1024 3600 86400 604800")
)

// explain gives a literal's source, or why it is fixed, or neither for a constant such as a page size.
func (t *tracer) explain(value any, key string) (from, fixed string) {
	text := plain(value)
	forID := naming.IsID(key) || naming.IsKey(key)
	if text == "" || mentions(t.said, text) || slices.Contains(t.vocabulary, text) {
		return "", ""
	}
	if !forID && date.MatchString(text) {
		if t.strict && year.MatchString(text) && mentions(t.said, year.FindString(text)) {
			return "", "" // the request fixes it too
		}
		return "", "it is a date, and will not move with the calendar"
	}
	if slices.Contains(t.vouched, text) && (!forID || !hasDigit(text)) {
		return "", ""
	}
	isSent := t.strict && t.write && !t.inProgram
	// Small numbers are everywhere: one says nothing of where it came from, unless it is used as an id.
	if isNumber(text) && !forID && (len(text) < 3 && !isSent || t.strict && slices.Contains(measures, text)) {
		return "", ""
	}
	if parts := strings.Split(text, ","); len(parts) > 1 {
		list := make([]any, len(parts))
		for i, part := range parts {
			list[i] = part
		}
		if from := t.findList(list); from != "" {
			return "(" + from + ` | join(","))`, ""
		}
	}
	if from, fixed = t.findScalar(value, forID); from != "" || fixed != "" {
		return from, fixed
	}
	if forID && (!t.strict || hasDigit(text) || t.write) || !t.inProgram && (hasDigit(text) && (len(text) > 3 || isSent) || text != strings.ToLower(text) && !isConstant(text)) {
		return "", "it is in neither the request nor a fact"
	}
	return "", ""
}

// isConstant reports whether text looks like a member of an enum, such as DESC or IN_PROGRESS.
func isConstant(text string) bool {
	return text == strings.ToUpper(text) && !strings.Contains(text, " ")
}

func (t *tracer) record(literal Literal) {
	if !slices.Contains(t.step.Literals, literal) {
		t.step.Literals = append(t.step.Literals, literal)
	}
}
