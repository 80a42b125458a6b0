package recipe

import (
	"encoding/json"
	"fmt"

	"github.com/restgpt-go/restgpt/internal/file"
)

// Save writes the recipe to a file that only its owner can read, since its values may be private.
func (r *Recipe) Save(path string) error {
	saved := *r
	saved.Version = Version
	if err := file.WriteJSON(path, &saved); err != nil {
		return fmt.Errorf("saving the plan: %w", err)
	}
	return nil
}

// Load reads a recipe that [Recipe.Save] wrote, and that a person may have edited since.
func Load(path string) (*Recipe, error) {
	const cure = "make one with restgpt ask --save FILE"
	data, err := file.ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("reading the plan: %w", err)
	}
	var recipe Recipe
	err = json.Unmarshal(data, &recipe)
	switch {
	case recipe.Version > Version:
		return nil, fmt.Errorf("%s is a plan of version %d, and this restgpt reads up to version %d: upgrade restgpt", path, recipe.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("%s is not a plan (%w): %s", path, err, cure)
	case recipe.Version <= 0 || len(recipe.Steps) == 0:
		return nil, fmt.Errorf("%s is not a plan (it needs a version and steps): %s", path, cure)
	}
	for i, step := range recipe.Steps {
		if step.Call.Operation == "" && step.Call.Program == "" {
			return nil, fmt.Errorf("%s is not a plan (step %d has no call): %s", path, i+1, cure)
		}
	}
	return &recipe, nil
}
