package gitea

import (
	"regexp"
	"slices"
	"strings"
)

// A write is a request that may have changed something. Its path is in lower case.
type write struct {
	method, path string
	accepted     bool
}

type writes []write

// inSnapshot matches the paths of the writes that show in a [State], and of those that change nothing.
var inSnapshot = regexp.MustCompile(`^/(` + strings.Join([]string{
	`markdown(/raw)?|markup`,
	`user/login|-/fetch-redirect|[^/]+/[^/]+/(markup|action/(un)?star|issues/(new|assignee|labels|milestone|status|\d+/(comments|title|content)))`, // the web pages' own
	`user/(settings|repos|following/.+|starred/.+)`,
	`orgs|orgs?/[^/]+(/repos|/teams|/members/.+|/rename)?`,
	`teams/\d+(/members/.+|/repos/.+)?`,
	`repos/[^/]+/[^/]+(/(` + strings.Join([]string{
		`forks|generate|subscription|diffpatch`,
		`(collaborators|teams|topics|labels|milestones|branches|tags|contents)(/.+)?`,
		`releases(/\d+|/tags/.+)?`,
		`issues(/comments/\d+|/\d+(/comments(/\d+)?|/labels(/.+)?|/deadline|/lock|/pin)?)?`,
		`pulls(/\d+(/merge|/update|/requested_reviewers|/reviews(/\d+)?)?)?`,
	}, "|") + `))?`,
}, "|") + `)$`)

// unseen returns the accepted writes to parts of Gitea that a snapshot does not read.
func (log writes) unseen() []string {
	unseen := []string{}
	for _, w := range log {
		if w.accepted && !inSnapshot.MatchString(w.path) {
			unseen = append(unseen, w.method+" "+w.path)
		}
	}
	return unseen
}

// confined matches the writes that reach into no repository but the one that they name, if any.
var confined = regexp.MustCompile(`^/(repos/([^/]+/[^/]+)(/.*)?|user/(repos|following/.+|starred/.+))$`)

func (log writes) mayHaveChanged(repo string) bool {
	return slices.ContainsFunc(log, func(w write) bool {
		parts := confined.FindStringSubmatch(w.path)
		return parts == nil || parts[2] == repo
	})
}
