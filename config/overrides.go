package config

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/openapi/overlay"
)

type documentEdit = func(document []byte) (edited []byte, warnings []string, err error)

// overlays returns what applies the entry's overlays and then those of the options, or nil if there are none.
func (l *loader) overlays(e *entry) (documentEdit, error) {
	var all []*overlay.Overlay
	for _, path := range slices.Concat(e.overlays, l.opts.Overlays) {
		next, err := overlay.Read(path)
		if err != nil {
			return nil, usageError{err}
		}
		all = append(all, next)
	}
	if all == nil {
		return nil, nil
	}
	return func(document []byte) (_ []byte, _ []string, err error) {
		for _, next := range all {
			var warnings []string
			if document, warnings, err = next.Apply(document); err != nil {
				return nil, nil, usageError{err}
			}
			for _, warning := range warnings {
				l.notice("%s.", warning)
			}
		}
		return document, nil, nil
	}, nil
}

// override applies the entry's corrections, the general before the particular, and then those of the options.
func (l *loader) override(spec *openapi.Spec, e *entry) (_ *openapi.Spec, err error) {
	overrides := e.overrides
	if e.general.Auth != "" || len(e.general.FixedHeaders) > 0 {
		overrides = append([]openapi.Override{e.general}, overrides...)
	}
	if spec, err = spec.Override(overrides...); err != nil {
		return nil, usagef("the API %s in the config file: %w", e.name, err)
	}
	if l.opts.Auth != "" {
		if spec, err = spec.Override(openapi.Override{Auth: l.opts.Auth}); err != nil {
			return nil, usageError{err}
		}
	}
	return spec, nil
}

// A paging is the value of that key: a word, or a mapping of words.
type paging struct{ value *any }

func decodeOverrides(node *yaml.Node, into *[]openapi.Override) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	*into = make([]openapi.Override, len(items))
	for i, item := range items {
		o := &(*into)[i]
		known := keys{
			"operations": &o.Operations, "auth": &o.Auth, "fixed_headers": &o.FixedHeaders,
			"parameters": &o.Parameters, "other_query": &o.OtherQuery, "paging": paging{&o.Paging},
		}
		if err := known.decode(resolved(item)); err != nil {
			return err
		}
	}
	return nil
}

// decodeParameters reads a mapping from each name to its description, or to its keys.
func decodeParameters(node *yaml.Node, into *[]openapi.ExtraParameter) error {
	if node.Kind != yaml.MappingNode {
		return errors.New("parameters takes lines of the form `NAME: its description`, or `NAME: {in: header, type: integer}`")
	}
	return eachMember(node, func(name string, value *yaml.Node) (err error) {
		p := openapi.ExtraParameter{Name: name}
		if value.Kind == yaml.MappingNode {
			err = keys{"in": &p.In, "type": &p.Type, "description": &p.Description, "required": &p.Required}.decode(value)
		} else if !isNull(value) {
			err = decodeScalar(name, value, &p.Description)
		}
		*into = append(*into, p)
		return err
	})
}

func (p paging) decode(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p.value = strings.ToLower(strings.TrimSpace(node.Value))
		return nil
	}
	var settings map[string]string
	err := decodeValue("paging", node, &settings)
	*p.value = settings
	return err
}
