// Package host runs other people's servers: in a folder of their own, never as root, and never for longer than we run.
package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrMissing marks a program that is not installed.
var ErrMissing = errors.New("is not on PATH")

// Find returns the real path of the first of the programs that is on PATH. install says how to get it.
func Find(install string, names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.EvalSymlinks(path)
		}
	}
	return "", fmt.Errorf("%s %w: %s", names[0], ErrMissing, install)
}

// A Dir is a temporary folder. Programs run in it as its owner, with none of the user's environment but PATH.
type Dir string

// NewDir makes a Dir, which the caller must remove.
func NewDir(name string) (Dir, error) {
	path, err := os.MkdirTemp(tempRoot(), "restgpt-"+name+"-")
	if err != nil {
		return "", err
	}
	if err := disown(path); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return Dir(path), nil
}

// Join returns the path of something in the folder.
func (d Dir) Join(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// Remove deletes the folder and all that it holds.
func (d Dir) Remove() error { return os.RemoveAll(string(d)) }

// Write writes a file that the folder's programs can read and change.
func (d Dir) Write(name string, data []byte) error {
	if err := os.WriteFile(d.Join(name), data, 0o600); err != nil {
		return err
	}
	return disown(d.Join(name))
}

// Mkdir makes a subfolder in which the folder's programs can write.
func (d Dir) Mkdir(name string) error {
	if err := os.Mkdir(d.Join(name), 0o700); err != nil {
		return err
	}
	return disown(d.Join(name))
}

// Replace replaces a subfolder by a copy of another Dir's.
func (d Dir) Replace(name string, from Dir) error {
	if err := os.RemoveAll(d.Join(name)); err != nil {
		return err
	}
	if err := os.CopyFS(d.Join(name), os.DirFS(from.Join(name))); err != nil {
		return err
	}
	return filepath.WalkDir(d.Join(name), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return disown(path)
	})
}

func (d Dir) command(ctx context.Context, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = string(d)
	// A package's helper programs are installed beside it.
	path := filepath.Dir(program) + string(filepath.ListSeparator) + os.Getenv("PATH")
	cmd.Env = []string{"PATH=" + path, "HOME=" + cmd.Dir, "USERPROFILE=" + cmd.Dir, "TMPDIR=" + cmd.Dir, "TMP=" + cmd.Dir, "USER=arena", "USERNAME=arena", "TZ=UTC", "PYTHONPATH=" + cmd.Dir}
	confine(cmd)
	return cmd
}

// Run runs a program to its end, and returns its output. input may be nil.
func (d Dir) Run(ctx context.Context, input []byte, program string, args ...string) (string, error) {
	var output, complaints bytes.Buffer
	cmd := d.command(ctx, program, args)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &output, &complaints
	if err := runToLastChild(cmd); ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", failure(program, err, output.String()+complaints.String())
	}
	return strings.TrimSpace(output.String()), nil
}

func failure(program string, err error, log string) error {
	if errors.Is(err, fs.ErrPermission) && os.Geteuid() == 0 {
		return fmt.Errorf("%w\nUnder root, servers run as the user nobody: install %s where everyone can read it, or run this as an ordinary user", err, filepath.Base(program))
	}
	const shown = 5
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, strings.Join(lines[max(0, len(lines)-shown):], "\n"))
}
