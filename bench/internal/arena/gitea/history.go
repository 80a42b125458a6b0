package gitea

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"
)

var (
	firstCommit = time.Date(2024, time.January, 8, 9, 0, 0, 0, time.UTC)
	chores      = []string{"Fix a typo", "Update dependencies", "Simplify the build", "Remove dead code", "Reword the help text", "Handle empty input", "Speed up the tests"}
)

// history returns a repository's commits in git fast-import's form. Through the API, each would take half a second.
func (r *seedRepo) history(w *world) []byte {
	names := map[string]string{}
	for _, user := range w.Users {
		names[user.Login] = user.Name
	}
	var out bytes.Buffer
	dice, when := r.dice("commits"), firstCommit
	commit := func(c seedBranch) {
		// The hours stay near noon, so that a commit has the same date in most time zones.
		when = when.AddDate(0, 0, dice.IntN(4)).Add(2 * time.Minute)
		fmt.Fprintf(&out, "commit refs/heads/%s\ncommitter %s <%s> %d +0000\ndata %d\n%s\n", c.Name, names[c.By], email(c.By), when.Unix(), len(c.Message), c.Message)
		if c.Name != "main" {
			out.WriteString("from refs/heads/main\n")
		}
		for _, path := range slices.Sorted(maps.Keys(c.Files)) {
			fmt.Fprintf(&out, "M 100644 inline %s\ndata %d\n%s\n", path, len(c.Files[path]), c.Files[path])
		}
	}
	commit(seedBranch{Name: "main", By: r.Authors[0], Message: "Start the project", Files: r.Files})
	for n := 2; n <= r.Commits; n++ {
		commit(seedBranch{Name: "main", By: pick(dice, r.Authors), Message: pick(dice, chores), Files: map[string]string{"BUILD": fmt.Sprintln(n)}})
	}
	for _, branch := range r.Branches {
		commit(branch)
	}
	return out.Bytes()
}

func email(login string) string { return login + "@example.com" }
