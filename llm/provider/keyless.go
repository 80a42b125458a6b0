package provider

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/llm"
)

// The first release recorded no keys. This file reads them out of its prompts, so the forms here never change.

var (
	keylessPrompt = regexp.MustCompile(`(?s)(?:^|\n)Today: [^\n]*\n(?:<earlier>\n(.*?)</earlier>\n)?Request: (.*?)` +
		`(?:\n<facts>\n(.*?)</facts>)?(?:\nSub-task: (.*)|\n(?:Call: [^\n]*\n)?Goal: .*?(?:\nTried: (.*?))?\n(?:Problem|Error): [^\n]*)?$`)
	stepLine = regexp.MustCompile(`^(\d+)\. `)
	factLine = regexp.MustCompile(`^(done; )?\$(\w+) = (.*)`)
)

// keyFromPrompt returns nil for a prompt that none of that release's stages wrote.
func keyFromPrompt(req *llm.Request) *key {
	if len(req.Messages) == 0 {
		return nil
	}
	parts := keylessPrompt.FindStringSubmatch(req.Messages[0].Text)
	if parts == nil {
		return nil
	}
	k := &key{Request: parts[2], Task: parts[4] + parts[5]}
	for line := range strings.SplitSeq(parts[1]+parts[3], "\n") {
		if request, ok := strings.CutPrefix(line, "User: "); ok {
			k.Earlier = append(k.Earlier, request)
		} else if reply, ok := strings.CutPrefix(line, "The user said: "); ok {
			k.Said = append(k.Said, reply)
		} else if fact := factLine.FindStringSubmatch(line); fact != nil {
			k.Facts = append(k.Facts, keyFact{Name: fact[2], Value: fact[3], receipt: fact[1] != ""})
		} else if step := stepLine.FindStringSubmatch(line); step != nil {
			isFirst := k.Steps == 0
			if k.Steps, _ = strconv.Atoi(step[1]); isFirst {
				k.unseen = k.Steps - 1
			}
		} else if word, _, _ := strings.Cut(line, ": "); k.Steps > 0 && (word == "FAILED" || word == "No call" || word == "REFUSED by the user") {
			k.Failed = append(k.Failed, k.Steps)
		}
	}
	if req.Stage == "selector" { // its facts stop before the step under way
		k.Steps++
	}
	return k
}

const cutMark = "…"

// showsText reports whether a text that may have been put on one line, and cut, is the live one.
func showsText(shown, live string) bool {
	tidy := func(text string) string {
		return strings.Join(strings.Fields(strings.ReplaceAll(text, `<\/`, "</")), " ")
	}
	return showsString(tidy(shown), tidy(live))
}

func showsString(shown, live string) bool {
	start, isCut := strings.CutSuffix(shown, cutMark)
	return shown == live || isCut && strings.HasPrefix(live, start)
}

var itemCount = regexp.MustCompile(`… \((\d+) items\)`)

// shows reports whether all that was shown of a fact is still so.
func (f keyFact) shows(live any) bool {
	r := &shownValue{rest: f.Value, mayGrow: f.receipt}
	if strings.HasPrefix(f.Value, "#") || !r.matches(live) {
		return false
	}
	list, _ := live.([]any)
	count := itemCount.FindStringSubmatch(r.rest)
	return !r.ended || count == nil || count[1] == strconv.Itoa(len(list))
}

// A shownValue is like JSON, with bare keys, and with marks where parts were left out.
type shownValue struct {
	rest    string
	mayGrow bool
	// ended is set at the place where the whole text was cut. Anything may follow.
	ended bool
}

var (
	shownWord = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|[^"\s,:{}\[\]]+)`)
	moreItems = regexp.MustCompile(`^,…(\d+) not shown\]`)
)

func (r *shownValue) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// word reads a key or a scalar, or finds that the text ends here.
func (r *shownValue) word() (word string, isString bool) {
	word = shownWord.FindString(r.rest)
	var text string
	if isString = strings.HasPrefix(word, `"`) && json.Unmarshal([]byte(word), &text) == nil; !isString {
		text = word
	}
	if !isString && (word == "" || strings.Contains(word, cutMark)) {
		r.ended = true
		return "", false
	}
	r.rest = r.rest[len(word):]
	return text, isString
}

func (r *shownValue) matches(live any) bool {
	switch {
	case r.take("["):
		list, ok := live.([]any)
		return ok && r.matchesList(list)
	case r.take("{"):
		object, ok := live.(map[string]any)
		return ok && r.matchesObject(object)
	}
	word, isString := r.word()
	text, isText := live.(string)
	switch {
	case r.ended:
		return true
	case isString || isText:
		return isString && isText && showsString(word, text)
	case live == nil:
		return word == "null"
	}
	return word == fmt.Sprint(live)
}

func (r *shownValue) matchesList(list []any) bool {
	for i := 0; !r.ended; i++ {
		if more := moreItems.FindStringSubmatch(r.rest); more != nil {
			return r.take(more[0]) && more[1] == strconv.Itoa(len(list)-i)
		}
		if r.take("]") {
			return i == len(list)
		}
		if r.take(","); i == len(list) {
			r.word()
			return r.ended && strings.HasPrefix(r.rest, cutMark)
		}
		if !r.matches(list[i]) {
			return false
		}
	}
	return true
}

func (r *shownValue) matchesObject(object map[string]any) bool {
	for seen := 0; !r.ended; seen++ {
		if r.take("}") {
			return r.mayGrow || seen == len(object)
		}
		if r.take(","); r.take(cutMark + "}") {
			return true
		}
		name, _ := r.word()
		if r.ended = r.ended || strings.HasSuffix(name, cutMark) || !r.take(":"); r.ended {
			break
		}
		if field, ok := object[name]; !ok || !r.matches(field) {
			return false
		}
	}
	return true
}
