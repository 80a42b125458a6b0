package paging

import (
	"regexp"
	"sync"
)

// Every read asks the same questions of its operation's descriptions, so the answers are kept. The cache is emptied when full.
const mostAnswers = 4096

type question struct {
	pattern     *regexp.Regexp
	description string
}

var answers = struct {
	sync.Mutex
	known map[question]bool
}{known: map[question]bool{}}

func (p *param) isDescribedBy(pattern *regexp.Regexp) bool {
	answers.Lock()
	defer answers.Unlock()
	q := question{pattern, p.description}
	answer, known := answers.known[q]
	if !known {
		if len(answers.known) == mostAnswers {
			clear(answers.known)
		}
		answer = pattern.MatchString(p.description)
		answers.known[q] = answer
	}
	return answer
}
