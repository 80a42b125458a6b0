package signin

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
)

// Browse opens a page in the user's browser, or fails if this machine seems to have none.
func Browse(address string) error {
	var command *exec.Cmd
	switch {
	case os.Getenv("BROWSER") != "":
		command = exec.Command(os.Getenv("BROWSER"), address)
	case os.Getenv("SSH_CONNECTION") != "":
		return errors.New("the user is at another machine")
	case runtime.GOOS == "darwin":
		command = exec.Command("open", address)
	case runtime.GOOS == "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return errors.New("there is no display")
	default:
		command = exec.Command("xdg-open", address)
	}
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _ = command.Wait() }() // the browser outlives the sign-in
	return nil
}
