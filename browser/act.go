package browser

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/plan"
)

var errNotApproved = errors.New("it was not approved")

// Act makes one action with no agent. It is written in WebArena's form, such as "click [12]"; the empty one only looks.
// Each write that it causes goes to approve. If that is nil, none is sent.
//
// An action that cannot be made gives an error, along with the page if there is one to show.
func (s *Site) Act(ctx context.Context, action string, approve plan.Approver) (*Page, error) {
	c, misspelt := parseAction(action)
	if misspelt != nil {
		c = command{verb: "page"}
	}
	r, err := s.perform(ctx, c, func(ctx context.Context, write plan.Write) (func(int, error), error) {
		if approve == nil {
			return nil, errNotApproved
		}
		verdict, err := approve(ctx, []plan.Write{write})
		if err == nil && !verdict.Approved {
			err = errNotApproved
		}
		return func(int, error) {}, err
	})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(misspelt, r.problem); err != nil {
		return &r.page, redactedError{s.secrets.redact(err.Error()), err}
	}
	return &r.page, nil
}

type redactedError struct {
	text  string
	cause error
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.cause }

const actionForms = "click [ID], type [ID] [TEXT] [1 or 0], select [ID] [OPTION], hover [ID], press [KEY], scroll [down or up], " +
	"goto [URL], go_back, go_forward, new_tab, tab_focus [INDEX], close_tab and wait [SECONDS]"

func parseAction(line string) (c command, err error) {
	verb, rest, _ := strings.Cut(line, "[")
	verb = strings.ToLower(strings.TrimSpace(verb))
	rest, closed := strings.CutSuffix(strings.TrimSpace(rest), "]")
	misspelt := fmt.Errorf("%q is not an action: they are %s", strings.TrimSpace(line), actionForms)
	if !closed && strings.Contains(line, "[") {
		return c, misspelt
	}
	c.verb = verb
	switch verb {
	case "":
		c.verb = "page"
		if closed {
			return c, misspelt
		}
	case "click", "hover":
		c.Element, err = strconv.Atoi(strings.TrimSpace(rest))
	case "type", "select":
		id, text, _ := strings.Cut(rest, "]")
		text, opened := strings.CutPrefix(strings.TrimSpace(text+"]"), "[")
		if !opened {
			return c, misspelt
		}
		c.Element, err = strconv.Atoi(strings.TrimSpace(id))
		c.Option = strings.TrimSuffix(text, "]")
		c.Text, c.Enter = cutEnter(text)
	case "press":
		c.Key = rest
	case "scroll":
		if c.Direction = strings.TrimPrefix(strings.ToLower(rest), "direction="); c.Direction != "up" && c.Direction != "down" {
			return c, misspelt
		}
	case "goto":
		c.URL = rest
	case "go_back", "go_forward":
		c.verb = strings.TrimPrefix(verb, "go_")
	case "new_tab":
		c.verb, c.Do = "tabs", "open"
	case "close_tab":
		c.verb, c.Do = "tabs", "close"
	case "tab_focus":
		var index uint64
		index, err = strconv.ParseUint(strings.TrimSpace(rest), 10, 16)
		c.verb, c.Do, c.Index = "tabs", "switch", new(int(index))
	case "wait":
		var seconds uint64
		seconds, err = strconv.ParseUint(strings.TrimSpace(rest), 10, 16)
		c.verb, c.Wait = "page", float64(seconds)
	default:
		return c, misspelt
	}
	if err != nil {
		return c, misspelt
	}
	return c, nil
}

// cutEnter reads "text]" or "text] [0]". As in WebArena, Enter is pressed unless a 0 says not to.
func cutEnter(argument string) (text string, enter bool) {
	for _, flag := range []string{"[0]", "[1]"} {
		if before, found := strings.CutSuffix(argument, flag); found {
			if text, closed := strings.CutSuffix(strings.TrimRight(before, " \t"), "]"); closed {
				return text, flag == "[1]"
			}
		}
	}
	return strings.TrimSuffix(argument, "]"), true
}
