package trace

import (
	"encoding/json"
	"fmt"

	"github.com/restgpt-go/restgpt/internal/file"
)

// Save writes the run to a file that only its owner can read, since replies may be private.
func (r *Run) Save(path string) error {
	saved := *r
	saved.Version = Version
	if err := file.WriteJSON(path, &saved); err != nil {
		return fmt.Errorf("saving the trace: %w", err)
	}
	return nil
}

// Load reads a run that [Run.Save] wrote. Numbers in facts stay exact.
func Load(path string) (*Run, error) {
	data, err := file.ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("reading the trace: %w", err)
	}
	// The version is read alone, since a later one may give any other field another form.
	var heading struct{ Version int }
	var run Run
	err = json.Unmarshal(data, &heading)
	if err == nil {
		err = json.Unmarshal(data, &run)
	}
	switch {
	case heading.Version > Version:
		return nil, fmt.Errorf("%s is a trace of version %d, and this restgpt reads up to version %d: upgrade restgpt", path, heading.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("%s is not a trace (%w): make one with restgpt ask --trace FILE", path, err)
	case run.Version == 0 || run.Status == "":
		return nil, fmt.Errorf("%s is not a trace (it has no version and status): make one with restgpt ask --trace FILE", path)
	}
	return &run, nil
}
