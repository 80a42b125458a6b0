package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/restgpt-go/restgpt/browser"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/internal/file"
)

// siteOptions are the flags for a web site, and the site once it is open.
type siteOptions struct {
	browser.Options
	address, screenshots string
	// secrets maps a name to the variable that holds its value.
	secrets map[string]string
	opened  *browser.Site
}

func (s *siteOptions) define(f *pflag.FlagSet) {
	f.StringVar(&s.address, "site", "", "add the web site at `URL`, reached through Chromium")
	f.StringArray("site-secret", nil, "a password that {{NAME}} types, as `NAME=ENVVAR`")
	f.StringVar(&s.SessionFile, "site-session", "", "keep the site's cookies in `FILE`, to stay signed in")
	f.StringArrayVar(&s.Origins, "site-allow", nil, "let pages reach this `ORIGIN` too, such as https://cdn.example")
	f.StringArrayVar(&s.Reads, "site-reads", nil, "class the requests of a page that match `PATTERN` as reads, as in 'POST /search'")
	f.StringArrayVar(&s.Writes, "site-writes", nil, "class those that match `PATTERN` as writes, as in '/items/*/delete'")
	f.StringVar(&s.screenshots, "site-screenshots", "", "save a picture of the page in `DIR` after each action")
}

// check refuses the site's flags where they would do nothing.
func (s *siteOptions) check(cmd *cobra.Command) (err error) {
	takers := []string{"ask", "chat", "serve", "mcp", "ops", "run", "browse"}
	if s.address != "" && (!slices.Contains(takers, cmd.Name()) || cmd.Parent() != cmd.Root()) {
		return usagef("--site is for %s", strings.Join(takers, ", "))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if s.address == "" && strings.HasPrefix(flag.Name, "site") {
			err = usagef("--%s needs a site: give --site URL", flag.Name)
		}
	})
	return err
}

// loadWithSite is config.Load, with the site as one more API if there is one.
func (a *app) loadWithSite(ctx context.Context) (*config.Setup, error) {
	o := a.options
	if a.site.address == "" {
		return config.Load(ctx, &o)
	}
	o.NoAPI = o.Spec == "" && len(o.APIs)+len(o.Sandboxes) == 0
	if o.NoAPI && (o.BaseURL != "" || len(o.Secrets)+len(o.Headers)+len(o.HiddenFields)+len(o.Filter.Include)+len(o.Filter.Exclude)+len(o.Filter.Reads)+len(o.Filter.Writes) > 0) {
		return nil, usagef("flags such as --secret, --hide and --writes are for an API, and only a site is given: its own flags begin with --site-")
	}
	setup, err := config.Load(ctx, &o)
	if err != nil {
		return nil, err
	}
	if err := a.openSite(setup.ReadOnly); err != nil {
		return nil, err
	}
	for i := range setup.Config.APIs {
		setup.Config.APIs[i].Name = cmp.Or(setup.Config.APIs[i].Name, "api")
	}
	setup.Config.APIs = append(setup.Config.APIs, a.site.opened.API())
	return setup, nil
}

func (a *app) openSite(readOnly bool) (err error) {
	s := &a.site
	s.ReadOnly, s.Secrets = readOnly, map[string]string{}
	for name, variable := range s.secrets {
		// The variable is not quoted: it may be the password itself, given by mistake.
		if s.Secrets[name] = os.Getenv(variable); s.Secrets[name] == "" {
			return usagef("--site-secret %s=ENVVAR: that variable is not set; give the name of one that holds the password", name)
		}
	}
	if err := checkWritable("--site-session", s.SessionFile); err != nil {
		return err
	}
	if s.screenshots != "" {
		if err := os.MkdirAll(s.screenshots, 0o700); err != nil {
			return usagef("--site-screenshots: %w", err)
		}
		taken, show := 0, s.OnScreenshot
		s.OnScreenshot = func(ctx context.Context, png []byte) {
			if show != nil {
				show(ctx, png)
			}
			taken++
			if err := file.Write(filepath.Join(s.screenshots, fmt.Sprintf("%03d.png", taken)), png); err != nil {
				a.ui.Note("The screenshot was not saved: " + err.Error())
			}
		}
	}
	if s.opened, err = browser.New(s.address, &s.Options); err != nil && !errors.Is(err, browser.ErrNoBrowser) {
		return usageError{err}
	}
	return err
}

// closeSite stops the browser, however the command ended, and returns the error to report.
func (a *app) closeSite(ended error) error {
	if a.site.opened == nil {
		return ended
	}
	err := a.site.opened.Close()
	if err != nil && ended != nil {
		a.ui.Note(err.Error())
	}
	return cmp.Or(ended, err)
}
