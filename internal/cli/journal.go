package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
)

// stateFolder returns the folder of the journals.
func stateFolder() (journal.Dir, error) {
	if own := os.Getenv("RESTGPT_STATE"); own != "" {
		return journal.Dir(portable(filepath.Join(own, "runs"))), nil
	}
	var err error
	base := os.Getenv("XDG_STATE_HOME")
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "state")
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder for journals (%w): set RESTGPT_STATE", err)
	}
	return journal.Dir(filepath.Join(base, "restgpt", "runs")), nil
}

// keepJournals has the setup's runs previewed and journalled, and removes old journals. Where there can be none,
// it warns at the first write. Call it once the approver is set, if there is to be one.
func (a *app) keepJournals(setup *config.Setup) error {
	c := &setup.Config
	c.Preview = !a.options.Yes || a.dryRun
	if a.dryRun {
		c.Approver = restgpt.ApproveLater
	}
	days, err := strconv.Atoi(cmp.Or(os.Getenv("RESTGPT_KEEP_DAYS"), "30"))
	if err != nil || days < 0 {
		return usagef("RESTGPT_KEEP_DAYS must be a number of days, or 0 to keep no journals")
	}
	if days == 0 && !a.takingUp {
		return nil
	}
	folder, err := stateFolder()
	if err == nil && !a.takingUp {
		err = probe(string(folder))
	}
	if err == nil {
		c.Journal, c.Memo = folder, map[string]string{"command": a.origin(setup)}
		if !a.takingUp {
			_ = folder.Prune(time.Now().AddDate(0, 0, -days)) // an old journal does no harm to this run
		}
		return nil
	}
	warn := sync.OnceFunc(func() {
		a.ui.Note(fmt.Sprintf("Warning: no journal is kept, so writes cannot be resumed or undone (%v). Set RESTGPT_STATE to a folder that you can write to.", err))
	})
	approve := c.Approver
	if approve == nil {
		warn()
		return nil
	}
	c.Approver = func(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
		warn()
		return approve(ctx, writes)
	}
	return nil
}

func probe(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return err
	}
	file.Close()
	return os.Remove(file.Name())
}

// An origin is how a run was set up. It names the variables that hold secrets, and holds none.
type origin struct {
	Options config.Options `json:"options"`
	// Folder is set if config files were found by lying in it.
	Folder  string `json:"folder,omitempty"`
	SaveDir string `json:"save_dir,omitempty"`
}

func (a *app) origin(setup *config.Setup) string {
	o := a.options
	o.Yes, o.Record, o.Logger = false, "", nil
	o.File = cmp.Or(o.File, os.Getenv("RESTGPT_CONFIG"))
	o.Model, o.ModelURL = cmp.Or(o.Model, os.Getenv("RESTGPT_MODEL")), cmp.Or(o.ModelURL, os.Getenv("RESTGPT_MODEL_URL"))
	for _, place := range []*string{&o.File, &o.Spec, &o.BaseURL, &o.ModelURL, &o.Vocabulary, &o.CAFile} {
		*place = portable(*place)
	}
	for _, places := range []*[]string{&o.Overlays, &o.Files, &o.AllowRefs} {
		*places = slices.Clone(*places)
		for i, place := range *places {
			(*places)[i] = portable(place)
		}
	}
	from := origin{Options: o, SaveDir: portable(setup.Config.SaveDir)}
	if here, err := os.Getwd(); err == nil && o.File == "" && slices.ContainsFunc(setup.ConfigFiles, func(path string) bool { return filepath.Dir(portable(path)) == here }) {
		from.Folder = here
	}
	text, _ := json.Marshal(from) // it holds only texts and numbers
	return string(text)
}
