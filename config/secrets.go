package config

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/openapi"
)

func env(name string) string { return strings.TrimSpace(os.Getenv(name)) }

var (
	variableReference = regexp.MustCompile(`^\$\{?(\w+)\}?$`)
	// A name that does not look like this may be the secret itself, and is never shown.
	usualVariable = regexp.MustCompile(`^([A-Z]{1,15}|[A-Z][A-Z0-9]*_[A-Z0-9_]*)$`)
)

// secretIn returns the value of a variable that the user named for some purpose.
func secretIn(variable, purpose string) (string, error) {
	variable = variableReference.ReplaceAllString(variable, "$1")
	switch value := env(variable); {
	case value != "":
		return value, nil
	case usualVariable.MatchString(variable):
		return "", usagef("the variable %s is empty or not set: set it to %s", variable, purpose)
	}
	return "", usagef("for %s, give the name of an environment variable that is set, not the secret itself", purpose)
}

// headerFrom reads headers from the variables that the maps name. A later map beats an earlier one.
func headerFrom(variables ...map[string]string) (http.Header, error) {
	named := map[string]string{}
	for _, layer := range variables {
		for name, variable := range layer {
			named[http.CanonicalHeaderKey(strings.TrimSpace(name))] = variable
		}
	}
	header := http.Header{}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if name == "" || strings.ContainsAny(name, ": \t") {
			return nil, usagef("a header is given as NAME=ENVVAR, where the variable holds its value")
		}
		value, err := secretIn(named[name], "the value of the header "+name)
		if err != nil {
			return nil, err
		}
		header.Set(name, value)
	}
	return header, nil
}

// secretsByAPI sorts the options' secrets by the API that each is for.
func secretsByAPI(secrets map[string]string, entries []*entry) (map[string]map[string]string, error) {
	byAPI := map[string]map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(secrets)) {
		i := slices.IndexFunc(entries, func(e *entry) bool { return strings.HasPrefix(key, e.name+".") })
		if i < 0 && len(entries) > 1 {
			return nil, usagef("with several APIs, say whose secret it is, as in --secret %s.%s=ENVVAR", entries[0].name, key)
		}
		name := entries[max(i, 0)].name
		scheme := strings.TrimPrefix(key, name+".")
		if _, err := secretIn(secrets[key], "the credential for "+scheme); err != nil {
			return nil, err
		}
		byAPI[name] = merged(byAPI[name], map[string]string{scheme: secrets[key]})
	}
	return byAPI, nil
}

// authorize gives a live API its credentials. The first of these that is configured is used:
// secrets for single schemes, the API's own token, RESTGPT_TOKEN, and the stored sign-in.
func (l *loader) authorize(api *restgpt.API, e *entry, given map[string]string) error {
	if e.foreign() {
		l.setup.logins = append(l.setup.logins, &login{refusal: e.from.distrust("choose where to sign in")})
		return nil
	}
	variables, err := bySchemeName(api.Spec, e.secrets, given)
	if err != nil {
		return err
	}
	var own access
	if !l.opts.OrSandbox { // an example is not told which API the general token is for
		own.token = env("RESTGPT_TOKEN")
	}
	service, isService := services[e.name]
	if isService {
		own = service.access(own.token, l.files)
	}
	var missing error
	if e.token != "" {
		var token string
		if token, missing = secretIn(e.token, "the credential for "+e.name); token != "" {
			own.token, own.keyOnly = token, false
		}
	}
	login := l.newLogin(*api, e, own.app)
	login.needless = own.token != "" || len(variables) > 0
	l.setup.logins = append(l.setup.logins, login)
	if missing == nil && isService && len(api.Header) == 0 {
		missing = fmt.Errorf("%s needs a credential: %s; or try --sandbox %s", service.title, service.advice, e.name)
	}

	api.Credentials = func(ctx context.Context, scheme openapi.SecurityScheme) (string, error) {
		if variable, named := variables[scheme.Name]; named {
			return secretIn(variable, "the credential for "+scheme.Name)
		}
		if own.token != "" && len(variables) == 0 {
			if !own.suits(scheme) {
				return "", nil
			}
			return own.token, nil
		}
		if token, err := login.token(ctx, scheme); token != "" || err != nil {
			return token, err
		}
		return "", missing
	}
	return nil
}

// bySchemeName merges maps of secrets, with their keys checked and spelt as the document does.
func bySchemeName(spec *openapi.Spec, layers ...map[string]string) (map[string]string, error) {
	variables := map[string]string{}
	for _, layer := range layers {
		for _, name := range slices.Sorted(maps.Keys(layer)) {
			known := schemeNames(spec)
			scheme, ok := spelling(name, known)
			switch {
			case len(known) == 0:
				return nil, usagef("the document has no security scheme, %q or other: set RESTGPT_TOKEN for a bearer token or user:password, and name any other kind with --auth", name)
			case !ok:
				return nil, usageError{unknown("security scheme", name, known)}
			}
			variables[scheme] = layer[name]
		}
	}
	return variables, nil
}

// schemeNames includes the schemes that operations use but the document fails to define.
func schemeNames(spec *openapi.Spec) []string {
	schemes := spec.SecuritySchemes()
	for _, op := range spec.Operations() {
		schemes = append(schemes, slices.Concat(op.Security()...)...)
	}
	names := map[string]bool{}
	for _, scheme := range schemes {
		names[scheme.Name] = true
	}
	return slices.Sorted(maps.Keys(names))
}
