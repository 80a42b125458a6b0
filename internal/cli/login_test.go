package cli_test

import (
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/internal/cli"
	"github.com/restgpt-go/restgpt/internal/signintest"
)

func TestLoginCallLogout(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	for _, name := range []string{"RESTGPT_CONFIG", "RESTGPT_TOKEN", "RESTGPT_CLIENT_ID", "RESTGPT_CLIENT_SECRET"} {
		t.Setenv(name, "")
	}
	t.Setenv("RESTGPT_REDIRECT_URL", "http://127.0.0.1:0/callback")
	server := signintest.New(t)
	run := func(line string, wantStatus int, wantText string) {
		t.Helper()
		var stdout strings.Builder
		terminal := &signintest.Terminal{}
		status := cli.Main(append(strings.Split(line, ","), "--spec", server.URL+"/openapi.json"), terminal.Keyboard(), &stdout, terminal)
		shown := stdout.String() + terminal.String()
		if status != wantStatus || !strings.Contains(shown, wantText) || strings.Contains(shown, "access-") || strings.Contains(shown, "refresh-") {
			t.Errorf("%s: exit %d, want %d with %q and no token, in:\n%s", line, status, wantStatus, wantText, shown)
		}
	}
	const login = "login,--no-browser,--client-id," + signintest.ClientID

	run("login", 2, "--client-id")
	run("call,GET /notes", 1, "unknown token")
	server.ExpireNext()
	run(login, 0, "Signed in.")
	run("call,GET /notes", 0, "buy milk")
	run(login+",--scope,offline_access", 0, "offline_access")
	run(login+",--param,access_type=offline", 0, "access_type=offline")
	run(login+",--param,state=mine", 2, "sets state itself")
	run("logout", 0, "Signed out.")
	run("logout", 0, "Nobody was signed in")
	run("call,GET /notes", 1, "unknown token")

	server.ExpireNext()
	run(login+",--json", 0, `"signed_in": true`)
	server.Revoke()
	run("call,GET /notes", 1, "run `restgpt login --spec "+server.URL)

	t.Setenv("RESTGPT_CLIENT_SECRET", signintest.ClientSecret)
	run(login+",--client-credentials", 0, "Signed in.")
	run("call,GET /notes", 0, "buy milk")
}
