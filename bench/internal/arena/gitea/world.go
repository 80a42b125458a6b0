package gitea

import (
	"bytes"
	_ "embed"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed world.yaml
var worldFile []byte

// agent is the user whom the solver acts for.
const agent = "robin"

type world struct {
	Users []struct {
		Login, Name, Location, Website string
		Follows                        []string
	}
	Orgs []struct {
		Login, Name, Description string
		Owners                   []string
		Teams                    []struct {
			Name, Permission string
			Members, Repos   []string
		}
	}
	Labels []struct{ Name, Color string }
	Repos  []seedRepo
}

type seedRepo struct {
	// Admin is the user who sets it up, if the owner is an organisation.
	Name, Admin, Description, Forks string
	Private, Template, Archived     bool
	Topics, Stars, Watchers         []string
	Collaborators                   map[string]string
	Files                           map[string]string
	// Commits are made up, by Authors. An author who is listed twice is twice as busy, as with Filler.By.
	Commits    int
	Authors    []string
	Branches   []seedBranch
	Milestones []struct {
		Title, Due string
		Closed     bool
	}
	Releases []struct {
		Tag, Name, Notes string
		Prerelease       bool
	}
	Filler struct {
		Count     int
		By, Parts []string
	}
	Issues []seedIssue
}

type seedBranch struct {
	Name, By, Message string
	Files             map[string]string
}

// A seedIssue with a Head is a pull request.
type seedIssue struct {
	Title, By, Body, Milestone, Due, Head string
	Labels, Assignees, Reviewers          []string
	Comments                              []struct{ By, Body, Review string }
	Closed                                bool
}

func loadWorld() (*world, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(worldFile))
	decoder.KnownFields(true)
	w := new(world)
	return w, decoder.Decode(w)
}

func (r *seedRepo) owner() string {
	owner, _, _ := strings.Cut(r.Name, "/")
	return owner
}

// dice gives the same numbers for the same repository and purpose.
func (r *seedRepo) dice(purpose string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(r.Name + purpose))
	return rand.New(rand.NewPCG(hash.Sum64(), 0))
}

func pick(dice *rand.Rand, from []string) string { return from[dice.IntN(len(from))] }

var complaints = []struct{ title, label string }{
	{"The %s is slow on a cold start", "bug"},
	{"Document the %s", "documentation"},
	{"The %s ignores the locale", "bug"},
	{"Make the %s configurable", "enhancement"},
	{"Who looks after the %s?", "question"},
	{"The %s fails without a message", "bug"},
	{"Add tests for the %s", "enhancement"},
	{"Tidy up the %s", ""},
}

// fillerIssues are routine issues, enough to fill more than a page.
func (r *seedRepo) fillerIssues() []seedIssue {
	dice := r.dice("issues")
	var issues []seedIssue
	for _, n := range dice.Perm(len(complaints) * len(r.Filler.Parts))[:r.Filler.Count] {
		complaint := complaints[n%len(complaints)]
		issue := seedIssue{Title: fmt.Sprintf(complaint.title, r.Filler.Parts[n/len(complaints)]), By: pick(dice, r.Filler.By), Closed: dice.IntN(5) == 0}
		if complaint.label != "" {
			issue.Labels = []string{complaint.label}
		}
		if dice.IntN(4) == 0 {
			issue.Assignees = []string{pick(dice, r.Filler.By)}
		}
		issues = append(issues, issue)
	}
	return issues
}
