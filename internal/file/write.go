package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Write replaces a file with one that only its owner can read. If that fails, the old file is kept.
// A link stays a link, and its target is replaced. What cannot be replaced, such as a pipe, a device,
// a mounted file or one in a folder that is closed to us, is written in place.
func Write(path string, data []byte) error {
	target, ok := replaceable(path)
	if !ok {
		return overwrite(path, data)
	}
	err := replace(target, data)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.EROFS) {
		return overwrite(path, data)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		cause.Path = path // the temporary name means nothing to the user
	}
	return err
}

// WriteJSON is [Write] for a value as indented JSON.
func WriteJSON(path string, value any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return Write(path, out.Bytes())
}

// Store is [Write] for a path of our own choosing: it makes the folders, and leaves alone a file that already holds the data.
func Store(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Write(path, data)
}

// replaceable follows links to the name of a plain file, which need not exist yet.
func replaceable(path string) (target string, ok bool) {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		// These hold open descriptors, as for /dev/stdout: whoever has one would not see a new file.
		if err != nil || folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") {
			return "", false
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			info, err := os.Stat(path)
			return path, errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular()
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", false
}

func replace(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".unfinished-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func overwrite(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		_ = file.Chmod(0o600) // an older file keeps its mode otherwise; some file systems have none
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
