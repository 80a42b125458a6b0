package browser

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"strings"

	"github.com/restgpt-go/restgpt/internal/redact"
)

// secrets are the passwords that can be typed by reference.
type secrets struct {
	values map[string]string
	set    redact.Set
	// whole finds a secret that is all of a value in a form, a query or JSON, however short it is.
	whole []*regexp.Regexp
}

func newSecrets(values map[string]string) (*secrets, error) {
	s := &secrets{values: maps.Clone(values)}
	for name, value := range values {
		if value == "" {
			return nil, fmt.Errorf("the secret %s is empty", name)
		}
		// A browser writes forms and JSON a little differently from Go.
		inForm := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(url.QueryEscape(value))
		inComponent := strings.NewReplacer("+", "%20", "%2A", "*", "%21", "!", "%27", "'", "%28", "(", "%29", ")").Replace(url.QueryEscape(value))
		inJSON := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value)
		for _, form := range []string{value, inForm, inComponent, inJSON} {
			s.set.Add(form)
			s.whole = append(s.whole, regexp.MustCompile(`(^|[=\n"])`+regexp.QuoteMeta(form)+`($|[&\r"])`))
		}
	}
	return s, nil
}

// lookUp returns the secret that text refers to, as in {{password}}.
func (s *secrets) lookUp(text string) (secret string, isReference bool) {
	name, opens := strings.CutPrefix(strings.TrimSpace(text), "{{")
	name, closes := strings.CutSuffix(name, "}}")
	return s.values[strings.TrimSpace(name)], opens && closes
}

func (s *secrets) redact(text string) string {
	text = s.set.Text(text)
	for _, form := range s.whole {
		text = form.ReplaceAllString(text, "${1}"+redact.Mark+"${2}")
	}
	return text
}
