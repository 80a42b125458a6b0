// Package sites holds the bench's suites that run in a browser. They are apart from package suites so that it links no browser.
package sites

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/browser"
)

// A kind says how to make a suite.
type kind struct {
	tasks string
	open  func(context.Context) (*arena, error)
	// withoutBrowser leaves the solver only the site's API.
	withoutBrowser bool
}

var kinds = map[string]kind{
	"shop":       {tasks: "shop", open: shop.open},
	"shop-api":   {tasks: "shop", open: openShopWithAPI, withoutBrowser: true},
	"shop-both":  {tasks: "shop", open: openShopWithAPI},
	"forum":      {tasks: "forum", open: forum.open},
	"cms":        {tasks: "cms", open: cms.open},
	"gitea-site": {tasks: "gitea-site", open: openGitea},
	"miniwob":    {tasks: "miniwob", open: openMiniWoB},
}

// An arena starts the servers of one site.
type arena struct {
	version string
	// home is the path on which the browser starts, and about is what a user would tell the agent of the site.
	home, about string
	browser     browser.Options
	// api, if set, gives the site's own API on a server. document is its text.
	api      func(url string) restgpt.API
	document []byte
	start    func(context.Context) (*server, error)
	close    func() error
}

// A server is for one task at a time. Its URL may change with a reset.
type server struct {
	url      func() string
	reset    func(context.Context) error
	snapshot func(context.Context) (any, error)
	close    func() error
}

//go:embed tasks
var taskFiles embed.FS

// Names returns the names that [Open] knows, sorted.
func Names() []string { return slices.Sorted(maps.Keys(kinds)) }

// Open returns the named suite. Call its Close when you are done. opts may be nil, and only its Tasks apply.
func Open(ctx context.Context, name string, opts *suites.Options) (*bench.Suite, error) {
	k, ok := kinds[name]
	if !ok {
		return nil, fmt.Errorf("there is no site called %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	tasks := cmp.Or(opts, new(suites.Options)).Tasks
	if tasks == nil {
		data, err := taskFiles.ReadFile("tasks/" + k.tasks + ".yaml")
		if err == nil {
			tasks, err = bench.ParseTasks(data)
		}
		if err != nil {
			return nil, err
		}
	}
	a, err := k.open(ctx)
	if err != nil {
		return nil, err
	}
	start := func(ctx context.Context) (*bench.Environment, error) { return k.start(ctx, a) }
	return &bench.Suite{Name: name, Tasks: tasks, Version: buildid.Get() + " " + a.version, Start: start, Close: a.close}, nil
}

// start gives each task a new browser. The references always use it, whatever the solver has.
func (k kind) start(ctx context.Context, a *arena) (*bench.Environment, error) {
	s, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	env := &bench.Environment{Document: a.document, Now: func() time.Time { return time.Now().UTC() }, Approver: restgpt.ApproveAll, Snapshot: s.snapshot}
	var site *browser.Site
	connect := func() error {
		opts := a.browser
		opts.Timeout = 2 * time.Minute // many browsers may share few cores
		opened, err := browser.New(s.url()+a.home, &opts)
		if err != nil {
			return err
		}
		site = opened
		pages := site.API()
		pages.Instructions += "\n" + a.about
		env.API, env.ReferenceAPI = pages, &pages
		if a.api != nil {
			env.API = a.api(s.url())
		}
		if a.api != nil && !k.withoutBrowser {
			env.OtherAPIs = []restgpt.API{pages}
		}
		return nil
	}
	env.Reset = func(ctx context.Context) error {
		if err := errors.Join(site.Close(), s.reset(ctx)); err != nil {
			return err
		}
		return connect()
	}
	env.Close = func() error { return errors.Join(site.Close(), s.close()) }
	if err := connect(); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return env, nil
}
