package llm

// A Sized model knows how much it can read. A model that wraps another should pass its size on.
type Sized interface {
	Model
	// ContextSize is the number of tokens that a prompt and its reply may take together, or 0 if that is not known.
	ContextSize() int
}

// ContextSize returns the context of a [Sized] model in tokens, and 0 for any other.
func ContextSize(model Model) int {
	if model, ok := model.(Sized); ok {
		return model.ContextSize()
	}
	return 0
}

// WithContextSize returns model as a [Sized] one, so that its prompts are made to fit.
func WithContextSize(model Model, tokens int) Model { return sized{model, tokens} }

type sized struct {
	Model
	tokens int
}

func (s sized) ContextSize() int { return s.tokens }
