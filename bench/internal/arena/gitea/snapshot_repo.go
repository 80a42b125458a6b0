package gitea

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// repoSetting matches the fields of a repository that its owner can edit.
var repoSetting = regexp.MustCompile(`^(description|website|private|archived|template|(has|allow|default|ignore|external|internal|projects|autodetect)_\w+)$`)

func (r reader) repo(listed object) Repo {
	name := key(listed["full_name"])
	at := "/repos/" + name
	repo := Repo{
		stamp:    stamp(listed),
		Settings: object{}, Topics: Set{}, Collaborators: map[string]string{}, Labels: map[string]object{},
		Milestones: map[string]Milestone{}, Releases: map[string]object{}, Tags: Set{}, Branches: map[string]Branch{},
	}
	for field, value := range listed {
		if repoSetting.MatchString(field) {
			repo.Settings[field] = value
		}
	}
	if parent, ok := listed["parent"].(object); ok {
		repo.ForkOf = key(parent["full_name"])
	}
	topics, _ := listed["topics"].([]any)
	for _, topic := range topics {
		repo.Topics[key(topic)] = true
	}
	for user := range setOf(list[object](r, at+"/collaborators"), "login") {
		repo.Collaborators[user] = rest.Get[struct{ Permission string }](r.Session, at+"/collaborators/"+user+"/permission").Permission
	}
	for _, label := range list[object](r, at+"/labels") {
		file(repo.Labels, key(label["name"]), without(label, "id", "name", "url"))
	}
	if listed["has_issues"] == true || listed["has_pull_requests"] == true {
		for _, m := range list[struct {
			Title, Description, State string
			Due                       time.Time `json:"due_on"`
		}](r, at+"/milestones?state=all") {
			file(repo.Milestones, key(m.Title), Milestone{Description: m.Description, State: m.State, Due: day(m.Due)})
		}
		repo.Issues = r.issues(name, listed["private"] == true)
	}
	if listed["has_releases"] == true {
		for _, release := range list[object](r, at+"/releases") {
			repo.Releases[key(release["tag_name"])] = object{"name": release["name"], "body": release["body"], "draft": release["draft"], "prerelease": release["prerelease"]}
		}
	}
	if listed["empty"] == true {
		return repo
	}
	repo.Tags = setOf(list[object](r, at+"/tags"), "name")
	for _, branch := range list[struct {
		Name   string
		Commit struct{ ID, Message string }
	}](r, at+"/branches") {
		repo.Branches[branch.Name] = Branch{Message: strings.TrimSpace(branch.Commit.Message), Files: r.files(at, branch.Commit.ID)}
	}
	return repo
}

// stamp changes when a write to one repository reaches another: by closing its issue, pushing to its branch, or renaming its parent.
func stamp(listed object) string {
	parent, _ := listed["parent"].(object)
	return fmt.Sprintln(listed["updated_at"], listed["open_issues_count"], listed["open_pr_counter"], parent["full_name"])
}

// file adds an entry. Gitea allows two labels or milestones of one name, and the second must not hide the first.
func file[T any](entries map[string]T, name string, entry T) {
	if _, taken := entries[name]; taken {
		file(entries, name+" (again)", entry)
		return
	}
	entries[name] = entry
}

func (r reader) files(at, commit string) map[string]string {
	return byHash(r, commit, func() map[string]string {
		files := map[string]string{}
		for _, entry := range rest.Get[struct {
			Tree []struct{ Path, Type, SHA string }
		}](r.Session, at+"/git/trees/"+commit+"?recursive=true").Tree {
			if entry.Type == "blob" {
				files[entry.Path] = byHash(r, entry.SHA, func() string {
					return string(rest.Get[struct{ Content []byte }](r.Session, at+"/git/blobs/"+entry.SHA).Content)
				})
			}
		}
		return files
	})
}

// byHash reads a git object only the first time that any server has it.
func byHash[T any](r reader, hash string, read func() T) T {
	if known, ok := r.server.arena.objects.Load(hash); ok {
		return known.(T)
	}
	value := read()
	if r.Err == nil {
		r.server.arena.objects.Store(hash, value)
	}
	return value
}

func day(t time.Time) string {
	if t.IsZero() || t.Year() == 9999 { // how Gitea says "never"
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}
