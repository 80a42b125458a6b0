package document

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// A policy lists the folders and URL prefixes that references may reach.
type policy []*url.URL

// newPolicy allows the document's own folder tree or origin, and whatever the user adds.
func newPolicy(document *url.URL, more []string) (policy, error) {
	home := &url.URL{Scheme: document.Scheme, Host: document.Host, Path: "/"}
	if document.Scheme == "file" {
		home.Path = path.Dir(document.Path)
	}
	allowed := policy{home}
	for _, location := range more {
		address, err := parseLocation(location)
		if err != nil {
			return nil, err
		}
		allowed = append(allowed, address)
	}
	return allowed, nil
}

func (p policy) permit(address *url.URL) error {
	if address.Scheme == "" {
		return errors.New("the document was given as bytes, so it has no folder: load it from a file or URL")
	}
	for _, prefix := range p {
		if contains(prefix, address) {
			return nil
		}
	}
	return errors.New("it is outside the document's own folder or origin: allow its folder or URL (--allow-refs, or AllowRefs in Go)")
}

func contains(prefix, address *url.URL) bool {
	if !sameOrigin(prefix, address) {
		return false
	}
	if address.Scheme != "file" {
		return strings.HasPrefix(path.Join("/", address.Path)+"/", strings.TrimSuffix(prefix.Path, "/")+"/")
	}
	folder, file := filePath(prefix), filePath(address)
	// A symbolic link counts as where it leads. A missing file is left for the reader to report.
	if realFile, err := filepath.EvalSymlinks(file); err == nil {
		file = realFile
		if folder, err = filepath.EvalSymlinks(folder); err != nil {
			return false
		}
	}
	relative, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(relative)
}

func sameOrigin(a, b *url.URL) bool {
	usualPort := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) &&
		cmp.Or(a.Port(), usualPort) == cmp.Or(b.Port(), usualPort)
}
