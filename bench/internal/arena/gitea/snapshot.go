package gitea

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

const (
	readers  = 4
	pageSize = 50
)

// Snapshot returns the server's state, which the caller must not change. Until something is written, that is the seeded one.
func (s *Server) Snapshot(ctx context.Context) (*State, error) {
	if len(s.front.writes()) == 0 {
		return s.image.state, nil
	}
	return s.read(ctx, s.image.state.Repos)
}

// A reader reads one part of a State.
type reader struct {
	*rest.Session
	server *Server
}

// read takes from known the repositories that nothing has touched, which makes it several times quicker.
func (s *Server) read(ctx context.Context, known map[string]*Repo) (*State, error) {
	log := s.front.writes()
	state := &State{Orgs: map[string]*Org{}, Repos: map[string]*Repo{}, OtherWrites: log.unseen()}
	r := reader{s.asJudge(ctx), s}
	orgs := list[object](r, "/admin/orgs")
	repos := pages(func(query string) []object {
		return rest.Get[struct{ Data []object }](r.Session, "/repos/search?"+query).Data
	})
	if r.Err != nil {
		return nil, r.Err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	read := func(part func(reader)) {
		group.Go(func() error {
			r := reader{s.asJudge(ctx), s}
			part(r)
			return r.Err
		})
	}
	for _, listed := range repos {
		name := key(listed["full_name"])
		repo := known[name]
		if repo == nil || repo.stamp != stamp(listed) || log.mayHaveChanged(name) {
			repo = new(Repo)
			read(func(r reader) { *repo = r.repo(listed) })
		}
		state.Repos[name] = repo
	}
	for _, listed := range orgs {
		org := new(Org)
		state.Orgs[key(listed["username"])] = org
		read(func(r reader) { *org = r.org(listed) })
	}
	read(func(r reader) { state.Me = r.profile() })
	return state, group.Wait()
}

func (r reader) profile() Profile {
	r.Header.Set("Sudo", agent)
	return Profile{
		Settings: rest.Get[object](r.Session, "/user/settings"),
		Follows:  setOf(list[object](r, "/user/following"), "login"),
		Stars:    setOf(list[object](r, "/user/starred"), "full_name"),
		Watches:  setOf(list[object](r, "/user/subscriptions"), "full_name"),
	}
}

var permissions = []string{"none", "read", "write", "admin", "owner"}

func (r reader) org(listed object) Org {
	org := Org{Settings: without(listed, "id", "name", "username", "avatar_url"), Teams: map[string]Team{}}
	for _, team := range list[struct {
		ID                            int
		Name, Description, Permission string
		Units                         map[string]string `json:"units_map"`
		AllRepos                      bool              `json:"includes_all_repositories"`
		CreateRepos                   bool              `json:"can_create_org_repo"`
	}](r, "/orgs/"+key(listed["username"])+"/teams") {
		for _, permission := range team.Units {
			if slices.Index(permissions, permission) > slices.Index(permissions, team.Permission) {
				team.Permission = permission
			}
		}
		at := fmt.Sprint("/teams/", team.ID)
		org.Teams[key(team.Name)] = Team{
			Description: team.Description, Permission: team.Permission, Units: team.Units, AllRepos: team.AllRepos, CreateRepos: team.CreateRepos,
			Members: setOf(list[object](r, at+"/members"), "login"), Repos: setOf(list[object](r, at+"/repos"), "name"),
		}
	}
	return org
}

func list[T any](r reader, path string) []T {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	return pages(func(query string) []T { return rest.Get[[]T](r.Session, path+separator+query) })
}

func pages[T any](get func(query string) []T) (all []T) {
	for page := 1; ; page++ {
		items := get(fmt.Sprintf("limit=%d&page=%d", pageSize, page))
		if all = append(all, items...); len(items) != pageSize {
			return all
		}
	}
}

// key is a name in lower case. Gitea takes most names in any case, and so does the judge.
func key(name any) string {
	text, _ := name.(string)
	return strings.ToLower(text)
}

func setOf(items []object, field string) Set {
	set := Set{}
	for _, item := range items {
		set[key(item[field])] = true
	}
	return set
}

func without(item object, fields ...string) object {
	item = maps.Clone(item)
	for _, field := range fields {
		delete(item, field)
	}
	return item
}
