package judge

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/tree"
)

// Version is the version of the checked form.
const Version = 1

// A Task is an entry of a task file, with its template filled in.
type Task struct {
	ID, Request, Template string
	Tags, Solution        []string
	// Hash stands in for the request in a file that only adds checks to another's tasks.
	Hash  string
	Check *Check
}

// Hash identifies a request without giving its text.
func Hash(request string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(request), " ")))
	return hex.EncodeToString(sum[:4])
}

// Parse reads a file in the checked form, or in RestBench's as JSON or JSON Lines.
func Parse(data []byte) ([]Task, error) {
	root, err := decode(data)
	if err != nil {
		return nil, err
	}
	if root.Get("tasks") != nil || root.Get("version") != nil {
		return parseChecked(root)
	}
	if root.Get("solution") != nil {
		root = tree.NewArray(root) // JSON Lines with one line
	}
	if !root.Is(tree.Array) {
		return nil, errors.New(`it is not a list of tasks such as [{"query": "...", "solution": ["GET /..."]}], nor has it the keys version and tasks`)
	}
	tasks := make([]Task, root.Len())
	for i := range tasks {
		if tasks[i], err = parsePlain(root.At(i)); err != nil {
			return nil, fmt.Errorf("task %d: %w", i, err)
		}
		tasks[i].ID = strconv.Itoa(i)
	}
	return tasks, nil
}

func decode(data []byte) (*tree.Node, error) {
	data = file.Text(data)
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	limits := tree.Limits{Depth: 100, Values: 1e6 + len(data)}
	first, _, several := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	if !several || !json.Valid(first) {
		root, _, err := tree.Decode(data, limits)
		return root, err
	}
	var lines []*tree.Node
	for n, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		node, _, err := tree.Decode(line, limits)
		if err != nil {
			return nil, fmt.Errorf("task %d, on line %d: %w", len(lines), n+1, err)
		}
		lines = append(lines, node)
	}
	return tree.NewArray(lines...), nil
}

func parsePlain(node *tree.Node) (task Task, err error) {
	if !node.Is(tree.Object) {
		return task, errors.New(`it is not an object such as {"query": "...", "solution": ["GET /..."]}`)
	}
	if query := node.Get("query"); query != nil && !query.Is(tree.String) {
		return task, errors.New(`"query" must be a string`)
	}
	if !node.Get("solution").Is(tree.Array) {
		return task, errors.New(`"solution" must be a list of operations, such as ["GET /search/movie"]`)
	}
	task.Request = strings.TrimSpace(node.Get("query").Text())
	var steps []string
	if err := convert(node.Get("solution"), &steps); err != nil {
		return task, fmt.Errorf(`in "solution", %w`, err)
	}
	task.Solution, err = cleanSteps(steps)
	return task, err
}

var step = regexp.MustCompile(`(?i)^(GET|PUT|POST|DELETE|PATCH|HEAD|OPTIONS|TRACE|QUERY) ?((?:/|https?://).*)$`)

func cleanSteps(steps []string) ([]string, error) {
	for i, written := range steps {
		parts := step.FindStringSubmatch(strings.Join(strings.Fields(written), " "))
		if parts == nil {
			return nil, fmt.Errorf(`the solution's step %q is not a method and a path, such as "GET /search/movie"`, written)
		}
		steps[i] = strings.ToUpper(parts[1]) + " " + parts[2]
	}
	return steps, nil
}

func convert(node *tree.Node, into any) error {
	data, err := json.Marshal(node.Data())
	if err == nil {
		err = decodeStrictly(data, into)
	}
	if err != nil {
		return explain(err)
	}
	return nil
}

// An entry is a task or a template, as it is written.
type entry struct {
	// ID, Index and Hash are read as text, since YAML takes some for numbers.
	ID, Index, Hash any
	Request         string
	Values          list[map[string]any]
	Tags            list[string]
	Solution        []string
	Unjudgeable     string
	Stray           Calls
	Or              list[Reading]
	Inputs
	Reading
}

func parseChecked(root *tree.Node) ([]Task, error) {
	switch version := root.Get("version").Text(); version {
	case strconv.Itoa(Version):
	case "":
		return nil, fmt.Errorf("the file has no version: begin it with version: %d", Version)
	default:
		return nil, fmt.Errorf("the file has version %s, and this restgpt reads version %d: upgrade restgpt", version, Version)
	}
	var file struct {
		Version, Define any
		Tasks           []any
		Common
	}
	if err := convert(root, &file); err != nil {
		return nil, err
	}
	var (
		tasks  []Task
		faults []error
	)
	for i := range file.Tasks {
		node := root.Get("tasks").At(i)
		id := cmp.Or(node.Get("id").Text(), node.Get("index").Text(), strconv.Itoa(i))
		var e entry
		err := convert(node, &e)
		if err == nil {
			var filled []Task
			filled, err = e.fill(Task{ID: id, Hash: node.Get("hash").Text(), Tags: e.Tags}, file.Common)
			tasks = append(tasks, filled...)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("task %s: %w", id, err))
		}
	}
	return tasks, errors.Join(faults...)
}

var placeholder = regexp.MustCompile(`\$\{(\w+)\}`)

// fill returns one task for each set of values.
func (e *entry) fill(base Task, common Common) (tasks []Task, err error) {
	if base.Solution, err = cleanSteps(e.Solution); err != nil {
		return nil, err
	}
	if e.Stray != nil {
		common.Stray = e.Stray
	}
	sets := e.Values
	if len(sets) == 0 {
		sets = append(sets, nil)
	}
	for n, values := range sets {
		task := base
		if len(e.Values) > 0 && base.Hash == "" {
			task.ID, task.Template = fmt.Sprintf("%s-%d", base.ID, n+1), base.ID
		}
		wording, _ := values["request"].(string)
		delete(values, "request")
		task.Request = placeholder.ReplaceAllStringFunc(strings.TrimSpace(cmp.Or(wording, e.Request)), func(written string) string {
			value, ok := values[written[2:len(written)-1]]
			if !ok {
				err = fmt.Errorf("the request has %s, but values has only %v", written, slices.Sorted(maps.Keys(values)))
			}
			return inWords(value)
		})
		if err != nil {
			return nil, err
		}
		if task.Check = e.check(values, common); task.Check != nil {
			if err := task.Check.validate(); err != nil {
				return nil, err
			}
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

func inWords(value any) string {
	elements, ok := value.([]any)
	if !ok {
		return fmt.Sprint(value)
	}
	var words []string
	for _, element := range elements {
		words = append(words, inWords(element))
	}
	return strings.Join(words, ", ")
}

// check returns nil for a task that has only a gold path.
func (e *entry) check(values map[string]any, common Common) *Check {
	c := &Check{Values: values, Unjudgeable: e.Unjudgeable, Inputs: e.Inputs, Common: common}
	if e.Unjudgeable != "" {
		return c
	}
	if e.Solution != nil && len(e.Reference)+len(e.Answer)+len(e.Unable)+len(e.Assert)+len(e.Or)+len(e.Result)+len(e.Rows) == 0 {
		return nil
	}
	c.Readings = append([]Reading{e.Reading}, e.Or...)
	for i, reading := range c.Readings {
		if reading.Reference == nil && (reading.Unable == nil || e.Unable != nil) {
			c.Readings[i].Reference = e.Reference
		}
	}
	return c
}
