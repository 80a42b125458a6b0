package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/restgpt-go/restgpt/internal/file"
)

const sessionVersion = 1

// A session is what [Options.SessionFile] holds.
type session struct {
	Version int      `json:"version"`
	Cookies []cookie `json:"cookies"`
}

type cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is Unix time, or -1 for a cookie that would end with the browser.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
}

func readSession(path string) ([]cookie, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the session: %w", err)
	}
	var saved session
	switch err := json.Unmarshal(data, &saved); {
	case saved.Version > sessionVersion:
		return nil, fmt.Errorf("%s is a session of version %d: upgrade restgpt to use it", path, saved.Version)
	case err != nil || saved.Version < 1 || saved.Cookies == nil:
		return nil, fmt.Errorf("%s is not a saved session, and was left as it is: name another file", path)
	}
	return saved.Cookies, nil
}

func (s *Site) saveSession() error {
	if s.opts.SessionFile == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.opts.Timeout)
	defer cancel()
	// An interrupt from a terminal reaches the browser too. Then the cookies are those after the last action.
	_ = s.rememberCookies(ctx)
	data, err := json.MarshalIndent(session{sessionVersion, append([]cookie{}, s.cookies...)}, "", "  ")
	if err == nil {
		err = file.Store(s.opts.SessionFile, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("saving the session: %w", err)
	}
	return nil
}

func (s *Site) rememberCookies(ctx context.Context) error {
	var now session
	if err := call(ctx, s.chromium.browser, "Storage.getCookies", nil, &now); err != nil {
		return err
	}
	s.cookies = now.Cookies
	return nil
}
