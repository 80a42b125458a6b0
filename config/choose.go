package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// KnownAPIs returns the names that [Options.APIs] takes: those in the config files, then "tmdb" and "spotify".
// Of the options, which may be nil, only File counts.
func KnownAPIs(opts *Options) ([]string, error) {
	files, err := readFiles(cmp.Or(opts, &Options{}).File)
	if err != nil {
		return nil, err
	}
	return knownAPIs(files), nil
}

func knownAPIs(files []*file) []string {
	names := describedAPIs(files)
	return append(names, slices.DeleteFunc(serviceNames(), func(name string) bool { return slices.Contains(names, name) })...)
}

func describedAPIs(files []*file) []string {
	var names []string
	for _, f := range files {
		names = slices.AppendSeq(names, maps.Keys(f.apis))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// chooseAPIs returns an entry for each API that the options ask for.
func (l *loader) chooseAPIs() ([]*entry, error) {
	names := l.opts.APIs
	if len(names)+len(l.opts.Sandboxes) == 0 {
		if l.opts.Spec != "" {
			return []*entry{{}}, nil
		}
		if names = describedAPIs(l.files); len(names) != 1 {
			return nil, ErrNoAPI
		}
	}
	var chosen []*entry
	for i, name := range slices.Concat(names, l.opts.Sandboxes) {
		e, err := l.chooseAPI(strings.TrimSpace(name), i >= len(names))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(chosen, func(other *entry) bool { return other.name == e.name }) {
			return nil, usagef("the API %s is chosen twice: name it once, with --api or with --sandbox", e.name)
		}
		chosen = append(chosen, e)
	}
	if len(chosen) > 1 {
		return chosen, l.checkSeveral()
	}
	return chosen, nil
}

func (l *loader) chooseAPI(name string, sandboxed bool) (*entry, error) {
	kind, known := "API", knownAPIs(l.files)
	if sandboxed {
		kind, known = "sandbox", serviceNames()
	}
	spelt, ok := spelling(name, known)
	if !ok {
		return nil, usageError{unknown(kind, name, known)}
	}
	e := l.entry(spelt)
	if service, ok := services[e.name]; ok && l.opts.OrSandbox && !sandboxed {
		own := service.access("", l.files)
		hasSecret := own.token != "" || env(e.token) != "" || len(e.secrets)+len(l.opts.Secrets) > 0
		sandboxed = !hasSecret && cmp.Or(l.opts.ClientID, own.app.ClientID, e.clientID) == ""
	}
	if !sandboxed {
		return e, e.checkTrust()
	}
	// What narrows the live service narrows its sandbox too, so that it can be tried there.
	narrowing := openapi.Filter{Include: e.filter.Include, Exclude: e.filter.Exclude, Writes: e.filter.Writes, ReadOnly: e.filter.ReadOnly}
	return &entry{name: e.name, sandboxed: true, filter: narrowing, hidden: e.hidden, rules: e.rules}, nil
}

// entry returns what the files say of an API. The working folder cannot redefine one of the user's own.
func (l *loader) entry(name string) *entry {
	var found *entry
	for _, f := range l.files {
		switch e := f.apis[name]; {
		case e == nil:
		case found == nil:
			found = e
		case f.trusted:
			l.notice("The API %s in %s is ignored, since %s has one of that name.", name, found.from.path, f.path)
			found = e
		}
	}
	return cmp.Or(found, &entry{name: name})
}

// checkSeveral refuses settings that do not say which of several APIs they are for.
func (l *loader) checkSeveral() error {
	for _, setting := range []struct {
		name string
		used bool
	}{
		{"--spec", l.opts.Spec != ""},
		{"--base-url", l.opts.BaseURL != ""},
		{"--server-var", len(l.opts.ServerVariables) > 0},
		{"--overlay", len(l.opts.Overlays) > 0},
		{"--auth", l.opts.Auth != ""},
		{"--vocabulary", l.opts.Vocabulary != ""},
		{"--header", len(l.opts.Headers) > 0},
		{"--spec-header", len(l.opts.SpecHeaders) > 0},
		{"--client-id", l.opts.ClientID != ""},
		{"RESTGPT_TOKEN", env("RESTGPT_TOKEN") != ""},
		{"RESTGPT_CLIENT_ID", env("RESTGPT_CLIENT_ID") != ""},
		{"RESTGPT_CLIENT_SECRET", env("RESTGPT_CLIENT_SECRET") != ""},
	} {
		if setting.used {
			return usagef("%s is for one API, and several are chosen: drop it, and describe each API in the config file", setting.name)
		}
	}
	return nil
}
