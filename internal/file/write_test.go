//go:build unix

package file_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/restgpt-go/restgpt/internal/file"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if data, err := os.ReadFile(path); string(data) != want {
		t.Errorf("%s holds %q (%v), want %q", path, data, err, want)
	}
}

func TestAnOlderFileBecomesPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("run", []byte("an older, longer text"), 0o600), os.Chmod("run", 0o644), file.WriteJSON("run", "<a>"))
	holds(t, "run", "\"<a>\"\n")
	if info, _ := os.Stat("run"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAFullDiskKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	var usual syscall.Rlimit
	must(t, file.Write("run", []byte("old")), os.Symlink("run", "link"), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	for _, path := range []string{"run", "link"} {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
		err := file.Write(path, make([]byte, 2<<20))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
		if err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
		holds(t, "run", "old")
	}
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestALinkStaysALink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("sub", 0o700), os.Symlink("../run", "sub/link"))
	for _, text := range []string{"to no file yet", "to a file"} {
		must(t, file.Write("sub/link", []byte(text)))
		holds(t, "run", text)
	}
}

func TestPipesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	plain, err := os.Create(filepath.Join(t.TempDir(), "output"))
	must(t, err)
	defer plain.Close()
	from, into, err := os.Pipe()
	must(t, err)
	defer from.Close()
	for _, open := range []*os.File{plain, into} {
		must(t, file.Write(fmt.Sprint("/dev/fd/", open.Fd()), []byte("text")))
	}
	_, err = plain.Seek(0, io.SeekStart)
	must(t, err, into.Close())
	for _, open := range []*os.File{plain, from} {
		if data, _ := io.ReadAll(open); string(data) != "text" {
			t.Errorf("%s got %q", open.Name(), data)
		}
	}
}
