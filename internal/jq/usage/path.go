package usage

import (
	"maps"
	"slices"
)

// A Path leads to data. Its Root is a variable's name, or "" for the input.
type Path struct {
	Root  string
	Steps []Step
	// Optional says that the expression has a fallback for when the data is not there.
	Optional bool
}

// A Step leads to a field, or to elements of a list.
type Step struct {
	Kind Kind
	Name string
}

// A Kind is a kind of [Step].
type Kind int

// The kinds of step.
const (
	Field Kind = iota
	Every      // any element
	Head       // an element at a fixed distance from the start
)

func (p Path) then(step Step) Path {
	p.Steps = append(slices.Clip(p.Steps), step)
	return p
}

// Name returns the last field on the path, or "".
func (p Path) Name() string {
	for _, step := range slices.Backward(p.Steps) {
		if step.Kind == Field {
			return step.Name
		}
	}
	return ""
}

// IsPlain reports whether the path leads to one place.
func (p Path) IsPlain() bool {
	return !slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Kind != Field })
}

func (p Path) isInHead() bool {
	return slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Kind == Head })
}

// In returns all that the path may lead to from the roots.
func (p Path) In(roots ...any) []any {
	found, _, _ := p.follow(roots)
	return found
}

// Missing returns the first field on the path that none of the objects there has, and the fields that they do have.
func (p Path) Missing(roots ...any) (field string, present []string) {
	_, field, parents := p.follow(roots)
	has := map[string]any{}
	for _, parent := range parents {
		object, _ := parent.(map[string]any)
		maps.Copy(has, object)
	}
	return field, slices.Sorted(maps.Keys(has))
}

func (p Path) follow(level []any) (found []any, missing string, parents []any) {
	for _, step := range p.Steps {
		var next []any
		objects := false
		for _, parent := range level {
			switch parent := parent.(type) {
			case map[string]any:
				objects = true
				if step.Kind != Field {
					next = slices.AppendSeq(next, maps.Values(parent))
				} else if child, has := parent[step.Name]; has {
					next = append(next, child)
				}
			case []any:
				if step.Kind != Field {
					next = append(next, parent...)
				}
			}
		}
		if step.Kind == Field && objects && len(next) == 0 {
			return nil, step.Name, level
		}
		level = next
	}
	return level, "", nil
}
