package cli

import (
	"net/http"
	"testing"

	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/journal"
)

func TestThePageOwnsOnlyJournalsOfItsServerAndAccount(t *testing.T) {
	setupFor := func(o config.Options) *config.Setup {
		setup := new(config.Setup)
		setup.Config.Memo = map[string]string{"command": (&app{options: o}).origin(setup)}
		return setup
	}
	owns := ownedBy(setupFor(config.Options{APIs: []string{"desk"}}))
	for name, c := range map[string]struct {
		options config.Options
		want    bool
	}{
		"another model":   {config.Options{APIs: []string{"desk"}, Model: "ollama:other", Yes: true}, true},
		"another API":     {config.Options{APIs: []string{"shop"}}, false},
		"another server":  {config.Options{APIs: []string{"desk"}, BaseURL: "http://staging.test"}, false},
		"another account": {config.Options{APIs: []string{"desk"}, Secrets: map[string]string{"key": "OTHER"}}, false},
	} {
		if got := owns(journal.Summary{Memo: setupFor(c.options).Config.Memo}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}

	sandboxed := config.Options{Sandboxes: []string{"tmdb"}}
	setup := setupFor(sandboxed)
	setup.Sandboxes = map[string]http.Handler{"tmdb": nil}
	if owns = ownedBy(setup); !owns(journal.Summary{Memo: setup.Config.Memo}) || owns(journal.Summary{Memo: setupFor(sandboxed).Config.Memo}) {
		t.Error("a sandbox should own the runs of its own process, and no others")
	}
}
