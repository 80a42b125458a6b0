package gitea

import (
	"cmp"
	"fmt"
	"html"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

type user struct{ Login string }

func (r reader) issues(repo string, private bool) map[int]*Issue {
	at, issues := "/repos/"+repo, map[int]*Issue{}
	for _, listed := range list[struct {
		Number             int
		Title, Body, State string
		User               user
		Assignees, Labels  []object
		Milestone          struct{ Title string }
		Due                time.Time `json:"due_date"`
		Locked             bool      `json:"is_locked"`
		PinOrder           int       `json:"pin_order"`
		Pull               object    `json:"pull_request"`
	}](r, at+"/issues?state=all") {
		issue := &Issue{
			Title: listed.Title, Body: listed.Body, State: listed.State, Author: listed.User.Login,
			Milestone: key(listed.Milestone.Title), Due: day(listed.Due), Locked: listed.Locked, Pinned: listed.PinOrder > 0,
			Assignees: setOf(listed.Assignees, "login"), Labels: setOf(listed.Labels, "name"), Comments: []Comment{},
		}
		if listed.Pull != nil {
			issue.Pull = r.pull(fmt.Sprint(at, "/pulls/", listed.Number))
		} else if !private && r.isNew(repo, listed.Number) {
			issue.Page = r.page(fmt.Sprint("/", repo, "/issues/", listed.Number))
		}
		issues[listed.Number] = issue
	}
	if len(issues) == 0 {
		return issues
	}
	for _, comment := range list[struct {
		User     user
		Body     string
		IssueURL string `json:"issue_url"`
		PullURL  string `json:"pull_request_url"`
	}](r, at+"/issues/comments") {
		number, _ := strconv.Atoi(path.Base(cmp.Or(comment.IssueURL, comment.PullURL)))
		if issue := issues[number]; issue != nil {
			issue.Comments = append(issue.Comments, Comment{Author: comment.User.Login, Body: comment.Body})
		}
	}
	return issues
}

func (r reader) pull(at string) *Pull {
	listed := rest.Get[struct {
		Head, Base struct{ Label string }
		Merged     bool
	}](r.Session, at)
	pull := &Pull{Head: listed.Head.Label, Base: listed.Base.Label, Merged: listed.Merged, Reviewers: Set{}, Reviews: []Comment{}}
	for _, review := range list[struct {
		User        user
		Team        struct{ Name string }
		State, Body string
	}](r, at+"/reviews") {
		// Giving a review withdraws the request for it, so a reviewer is anyone who has either.
		pull.Reviewers[key(cmp.Or(review.User.Login, review.Team.Name))] = true
		if review.State != "REQUEST_REVIEW" {
			pull.Reviews = append(pull.Reviews, Comment{Author: review.User.Login, Body: review.Body, Verdict: review.State})
		}
	}
	return pull
}

func (r reader) isNew(repo string, number int) bool {
	seeded := r.server.image.state
	return seeded != nil && seeded.Repos[repo] != nil && seeded.Repos[repo].Issues[number] == nil
}

var (
	pageTitle    = regexp.MustCompile(`(?s)<div class="issue-title" id="issue-title-display">\s*<h1[^>]*>(.*?)<span class="index">`)
	pageAssignee = regexp.MustCompile(`/issues\?assignee=\d+">\s*<img [^>]*>\s*([\w.-]+)\s*</a>`)
	markup       = regexp.MustCompile(`<[^>]*>`)
)

// page reads an issue's web page as a visitor who is not signed in.
func (r reader) page(at string) *Page {
	var text []byte
	visitor := &rest.Session{Context: r.Context, Client: r.Client, BaseURL: r.server.URL}
	visitor.Do("GET "+at, nil, &text)
	page := &Page{Assignees: Set{}}
	if title := pageTitle.FindSubmatch(text); title != nil {
		page.Title = strings.TrimSpace(html.UnescapeString(string(markup.ReplaceAll(title[1], nil))))
	}
	for _, assignee := range pageAssignee.FindAllSubmatch(text, -1) {
		page.Assignees[string(assignee[1])] = true
	}
	return page
}
