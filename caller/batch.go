package caller

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/data"
)

var (
	// outcomesField holds the outcome of a write, or that of each of its parts.
	outcomesField = regexp.MustCompile(`^(data|results?|responses?|items|statuses)$`)
	// failuresField lists the parts that failed.
	failuresField = regexp.MustCompile(`^(failed|failures|rejected|unprocessed)(items|records|entries|ids)?$`)
	// placeField says which part an outcome is for.
	placeField = regexp.MustCompile(`^(id|key|index|ref|href|rev|headers|body)$`)
)

// countOutcomes counts the parts of a write that its reply says have failed, and the others.
func (c *call) countOutcomes(req *Request, value any) (failed, others int) {
	add := func(f, o int) { failed, others = failed+f, others+o }
	list, _ := value.([]any)
	for _, part := range list {
		if c.isFailedPart(req, part) {
			failed++
		} else {
			others++
		}
	}
	object, _ := value.(map[string]any)
	if hasIdentity(object) {
		return 0, 0 // a record's lists are its own
	}
	sent, _ := req.Args.Body.(map[string]any)
	for key, field := range object {
		name := squash(key)
		parts, isList := field.([]any)
		switch {
		case outcomesField.MatchString(name) && isList:
			add(c.countOutcomes(req, parts))
		case outcomesField.MatchString(name) && c.isFailedPart(req, field) && !hasIdentity(field):
			failed++
		case sent[key] != nil:
		case failuresField.MatchString(name) && len(parts) > 0, name == "errors" && field == true:
			add(1, 1) // the parts that went through need not be listed
		}
	}
	return failed, others
}

func hasIdentity(value any) bool {
	object, _ := value.(map[string]any)
	return slices.ContainsFunc(slices.Collect(maps.Keys(object)), func(key string) bool { return identityField.MatchString(squash(key)) })
}

// isFailedPart reports an outcome that says "no", and holds nothing but why and for which part.
func (c *call) isFailedPart(req *Request, part any) bool {
	object, _ := part.(map[string]any)
	outcome := maps.Clone(object)
	maps.DeleteFunc(outcome, func(key string, _ any) bool { return placeField.MatchString(squash(key)) })
	for key := range outcome {
		if name := squash(key); !aboutReply.MatchString(name) && !successFlag.MatchString(name) {
			return false
		}
	}
	if len(outcome) < len(object) {
		outcome["message"] = "" // a bare status is a code only in company
	}
	if !c.reportsError(req, outcome) {
		return false
	}
	// Records that were sent with a status of their own come back with it.
	isEcho := false
	data.Leaves("", req.Args.Body, func(key string, sent any) {
		isStatus := statusField.MatchString(squash(key)) || successFlag.MatchString(squash(key)) || errorField.MatchString(squash(key))
		isEcho = isEcho || isStatus && outcome[key] != nil && data.Text(outcome[key]) == data.Text(sent)
	})
	return !isEcho
}

// isStrayPage reports a whole web page where the document promises a record.
func (c *call) isStrayPage(r *response) bool {
	start := strings.ToLower(strings.TrimSpace(string(r.body[:min(len(r.body), 100)])))
	isPage := strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html")
	return isPage && len(c.op.Reply().Properties()) > 0
}
