package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/openapi"
)

// readArgs decodes the value of --args, with its numbers exact.
func readArgs(flag string, stdin io.Reader) (args openapi.Args, err error) {
	data := []byte(flag)
	if flag == "@-" {
		data, err = io.ReadAll(stdin)
	} else if path, isFile := strings.CutPrefix(flag, "@"); isFile {
		data, err = os.ReadFile(path)
	}
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return args, err
	}
	decoder := json.NewDecoder(bytes.NewReader(file.Text(data)))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&args)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s is a JSON %s, not an object", strings.TrimSpace("the value "+mismatch.Field), mismatch.Value)
	}
	if _, end := decoder.Token(); err == nil && end != io.EOF {
		err = errors.New("there is more after the object")
	}
	if err != nil {
		return args, fmt.Errorf(`%s; the form is {"path": {}, "query": {}, "header": {}, "cookie": {}, "body": ...}, and each key is optional`,
			strings.TrimPrefix(err.Error(), "json: "))
	}
	return args, nil
}

// findOperation finds the one API that has the operation, and adds to args the values that its name holds,
// as "GET /pets/7?verbose=true" does.
func findOperation(apis []restgpt.API, name string, args *openapi.Args) (restgpt.API, *openapi.Operation, error) {
	var (
		api    restgpt.API
		op     *openapi.Operation
		filled map[string]string
		misses []error
	)
	for _, candidate := range apis {
		found, values, err := candidate.Spec.Find(name)
		switch {
		case err != nil:
			misses = append(misses, err)
		case op != nil:
			return api, nil, fmt.Errorf("both %s and %s have %s: choose one API", api.Name, candidate.Name, found)
		default:
			api, op, filled = candidate, found, values
		}
	}
	if op == nil {
		return api, nil, errors.Join(misses...)
	}

	var problems []error
	for key, value := range filled {
		problems = append(problems, addArg(&args.Path, key, value))
	}
	if _, rawQuery, found := strings.Cut(name, "?"); found {
		query, err := url.ParseQuery(rawQuery)
		problems = append(problems, err)
		for key, values := range query {
			list := make([]any, len(values))
			for i, value := range values {
				list[i] = value
			}
			if len(list) == 1 {
				problems = append(problems, addArg(&args.Query, key, list[0]))
			} else {
				problems = append(problems, addArg(&args.Query, key, list))
			}
		}
	}
	return api, op, errors.Join(problems...)
}

func addArg(values *map[string]any, key string, value any) error {
	if given, ok := (*values)[key]; ok && fmt.Sprint(given) != fmt.Sprint(value) {
		return fmt.Errorf("%s is %v in the operation's name but %v in --args: give it once", key, value, given)
	}
	if *values == nil {
		*values = map[string]any{}
	}
	(*values)[key] = value
	return nil
}
