package browser

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

func TestSessionReadOnlyScreenshotsAndClose(t *testing.T) {
	sample, err := os.ReadFile("testdata/session-v1.json")
	path := filepath.Join(t.TempDir(), "session.json")
	if err = errors.Join(err, os.WriteFile(path, sample, 0o600)); err != nil {
		t.Fatal(err)
	}
	var shot []byte
	site := newSite(t, &Options{SessionFile: path, ReadOnly: true, OnScreenshot: func(_ context.Context, png []byte) { shot = png }})
	defer site.Close()
	v := openIn(t, site, "", handlers{"/start": func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "theme", Value: "dark"})
		html(r.Header.Get("Cookie")+`<form method=post><button>Go</button></form><script>onpagehide = () => navigator.sendBeacon('/bye')</script>`)(w, r)
	}})
	wantIn(t, v.click("Go"), "who=robin", "the site is read-only")
	if _, err := png.Decode(bytes.NewReader(shot)); err != nil || len(v.asked) > 0 {
		t.Errorf("screenshot: %v; asked about %v", err, v.asked)
	}

	process := site.chromium.browser.Process()
	if err := site.Close(); err != nil {
		t.Fatal(err)
	}
	if err := process.Kill(); !errors.Is(err, os.ErrProcessDone) {
		t.Errorf("the browser outlived the site: %v", err)
	}
	v.wantReceived()
	cookies, err := readSession(path)
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, cookies, "who robin", "theme dark")
	_, err = site.Act(t.Context(), "", nil)
	wantIn(t, err, "closed")
}

func TestBadOptionsAreNamed(t *testing.T) {
	const home = "http://127.0.0.1:1"
	t.Setenv("PATH", t.TempDir())
	for want, c := range map[string]struct {
		address string
		opts    Options
	}{
		"is not a site's address":  {address: "shop.example"},
		"cannot hold a user":       {address: "http://kim:pw@127.0.0.1:1"},
		"allowed whole":            {home, Options{Origins: []string{home + "/js"}}},
		"give one such as":         {home, Options{Origins: []string{"https://*.example"}}},
		"is not a pattern":         {home, Options{Writes: []string{"GET delete"}}},
		"the secret pw is empty":   {home, Options{Secrets: map[string]string{"pw": ""}}},
		"is not a saved session":   {home, Options{SessionFile: "openapi.yaml"}},
		"executable file not foun": {home, Options{Program: "no-such-browser"}},
	} {
		_, err := New(c.address, &c.opts)
		wantIn(t, err, want)
	}
}
