package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/internal/clip"
	textfile "github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/openapi"
)

var errTooLarge = errors.New("too large for a config file")

func readText(path string, limit int) (string, error) {
	source, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	data, err := io.ReadAll(io.LimitReader(textfile.TextReader(source), int64(limit)+1))
	if len(data) > limit {
		return "", fmt.Errorf("%s is over %s, which is %w", path, clip.Size(int64(limit)), errTooLarge)
	}
	return string(data), err
}

// keys maps each key of a YAML mapping to where its value goes.
// The errors give lines but no text values, which may be secrets.
type keys map[string]any

func (k keys) names() []string { return slices.Sorted(maps.Keys(k)) }

var topLevelKey = regexp.MustCompile(`(?m)^["']?([\w-]+)["']?[ \t]*:`)

// mostlyCover reports whether more than half of the text's top-level keys are these, or slips for them.
// It does not parse, so that a syntax error in a file of ours is still reported.
func (k keys) mostlyCover(text string) bool {
	balance := 0
	for _, match := range topLevelKey.FindAllStringSubmatch(text, 100) {
		switch key := match[1]; {
		case key == "version":
		case nearest(key, k.names()) != "":
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func (k keys) decodeText(text string) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for found := false; ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("not valid YAML (%s): %s", clip.Line(strings.TrimPrefix(err.Error(), "yaml: "), 200), syntaxAdvice(text))
		}
		if len(document.Content) == 0 || isNull(document.Content[0]) {
			continue
		}
		if found {
			return fmt.Errorf("line %d: a second YAML document starts: remove the --- line", document.Line)
		}
		found = true
		if err := k.decode(document.Content[0]); err != nil {
			return err
		}
	}
}

// syntaxAdvice names the slips that are hard to see, or that the parser's words do not explain.
func syntaxAdvice(text string) string {
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		return "remove the ``` lines"
	case strings.Contains(text, "\u00a0"):
		return "replace its no-break spaces, which come with text copied from a web page"
	case strings.Contains(text, "\n\t"):
		return "indent with spaces, not tabs"
	}
	return "check the indentation and the quotes there"
}

// decode reads every key that it can, so that a file's version is known whatever else is wrong.
func (k keys) decode(node *yaml.Node) error {
	return eachMember(node, func(key string, value *yaml.Node) error {
		into, known := k[key]
		switch {
		case key == "yes":
			return errors.New("no file can approve writes: remove the key yes, and use --yes")
		case !known:
			return unknown("key", key, k.names())
		case isNull(value):
			return nil
		}
		return decodeValue(key, value, into)
	})
}

// A lineError has been given its line already.
type lineError struct{ error }

func eachMember(node *yaml.Node, visit func(key string, value *yaml.Node) error) (firstErr error) {
	if node.Kind != yaml.MappingNode {
		return lineError{fmt.Errorf("line %d: expected lines of the form `key: value`, with a space after the colon", node.Line)}
	}
	var members map[string]yaml.Node
	if err := node.Decode(&members); err != nil {
		return lineError{errors.New(clip.Line(err.Error(), 200))}
	}
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		lines[node.Content[i].Value] = node.Content[i].Line
	}
	inOrder := slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(members))), func(a, b string) int { return lines[a] - lines[b] })
	for _, key := range inOrder {
		value := members[key]
		err := visit(key, resolved(&value))
		if _, placed := errors.AsType[lineError](err); err != nil && !placed {
			err = lineError{fmt.Errorf("line %d: %w", max(lines[key], node.Line), err)}
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return firstErr
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func decodeValue(key string, node *yaml.Node, into any) error {
	switch into := into.(type) {
	case *map[string]*entry:
		*into = map[string]*entry{}
		return eachMember(node, func(name string, value *yaml.Node) error {
			if len(strings.Fields(name)) != 1 {
				return fmt.Errorf("the API name %q must be one word", name)
			}
			(*into)[name] = &entry{}
			if isNull(value) {
				return nil
			}
			return (*into)[name].keys().decode(value)
		})
	case *[]openapi.Override:
		return decodeOverrides(node, into)
	case *[]openapi.ExtraParameter:
		return decodeParameters(node, into)
	case paging:
		return into.decode(node)
	case *map[string]string:
		*into = map[string]string{}
		return eachMember(node, func(name string, value *yaml.Node) error {
			if isNull(value) {
				return nil
			}
			var text string
			err := decodeScalar(name, value, &text)
			(*into)[name] = text
			return err
		})
	case *[]string:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		*into = make([]string, len(items))
		for i, item := range items {
			if err := decodeScalar("each item of "+key, resolved(item), &(*into)[i]); err != nil {
				return err
			}
		}
		return nil
	case *string:
		if key == "rules" && node.Kind == yaml.SequenceNode {
			var rules []string
			err := decodeValue(key, node, &rules)
			*into = strings.Join(rules, "\n")
			return err
		}
	}
	return decodeScalar(key, node, into)
}

func decodeScalar(key string, node *yaml.Node, into any) (err error) {
	if node.Kind != yaml.ScalarNode {
		return fmt.Errorf("%s must be a single value; put it in quotes if it holds a colon or starts with a bracket", key)
	}
	text := strings.TrimSpace(node.Value)
	switch into := into.(type) {
	case *string:
		*into = text
	case *bool:
		*into = slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(text))
		if !*into && !slices.Contains([]string{"false", "no", "off"}, strings.ToLower(text)) {
			return fmt.Errorf("%s must be true or false", key)
		}
	case **float64:
		*into = new(float64)
		if **into, err = strconv.ParseFloat(text, 64); err != nil {
			return fmt.Errorf("%s must be a number, such as 0.2", key)
		}
	case **int:
		*into = new(int)
		if **into, err = strconv.Atoi(text); err != nil {
			return fmt.Errorf("%s must be a whole number", key)
		}
	case *int, *time.Duration:
		if err := parseAmount(text, into); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
	}
	return nil
}
