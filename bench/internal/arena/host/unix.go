//go:build unix

package host

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const nobody = 65534

// confine gives the program a process group, so that its children are killed with it, and an ordinary user.
func confine(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// runToLastChild also waits for children that left the process group, as Gitea's git commands do.
// They all inherit one end of a pipe, which closes with the last of them.
func runToLastChild(cmd *exec.Cmd) error {
	const patience = 30 * time.Second
	watched, inherited, err := os.Pipe()
	if err != nil {
		return err
	}
	defer watched.Close()
	cmd.ExtraFiles = []*os.File{inherited}
	err = cmd.Run()
	inherited.Close()
	if watched.SetReadDeadline(time.Now().Add(patience)) == nil {
		_, _ = io.Copy(io.Discard, watched) // past the deadline there is nothing better to do than go on
	}
	return err
}

func disown(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Lchown(path, nobody, nobody)
}

// tempRoot is the user's temporary folder, unless a socket's path would not fit under it or nobody could not enter it.
func tempRoot() string {
	const longest, fallback = 60, "/tmp"
	root, err := filepath.Abs(os.TempDir())
	if err != nil || len(root) > longest {
		return fallback
	}
	for dir := root; os.Geteuid() == 0 && dir != "/"; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err != nil || info.Mode()&0o001 == 0 {
			return fallback
		}
	}
	return root
}
