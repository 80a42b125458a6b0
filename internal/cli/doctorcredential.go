package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	setCredential = "Set RESTGPT_TOKEN, name a variable with --secret SCHEME=ENVVAR, or for OAuth run restgpt login."
	maxProbes     = 10
	// probeTime keeps a read that streams from holding up the rest.
	probeTime = 5 * time.Second
)

func isDenied(reply *caller.Reply) bool {
	return reply != nil && (reply.Status == http.StatusUnauthorized || reply.Status == http.StatusForbidden)
}

// A credentialTrial looks for a read that tells whether a credential works. Many answer the same to anyone,
// whatever the document says, so only one that turns away a stranger shows that it does.
type credentialTrial struct {
	client *caller.Client
	// stranger sends no credential. It is nil if none is set.
	stranger *caller.Client
	probes   []*caller.Request
}

// run takes the reply to the first probe, and returns a finding's status, detail and fix.
func (t credentialTrial) run(ctx context.Context, spec *openapi.Spec, first *caller.Reply) (status verdict, detail, fix string) {
	try := func(client *caller.Client, request *caller.Request) *caller.Reply {
		ctx, cancel := context.WithTimeout(ctx, probeTime)
		defer cancel()
		reply, _ := client.Send(ctx, request) // a read with no reply tells nothing
		return reply
	}
	var denial, notice string
	for i, request := range t.probes {
		reply := first
		if i > 0 {
			reply = try(t.client, request)
		}
		switch {
		case reply == nil:
		// A 403 from a later read may only mean that it is for administrators.
		case denial == "" && isDenied(reply) && (i == 0 || reply.Status == http.StatusUnauthorized):
			denial, notice = fmt.Sprintf("%s answered %d", request.Operation, reply.Status), reply.Notice
		case t.stranger != nil && reply.OK() && isDenied(try(t.stranger, request)):
			return passed, fmt.Sprintf("accepted by %s, which needs one", request.Operation), ""
		}
		if denial != "" && t.stranger == nil {
			break
		}
	}
	switch {
	case denial != "" && t.stranger != nil:
		return problem, "the server rejected the credential: " + denial, cmp.Or(notice, "It is wrong, expired or lacks a scope. "+setCredential)
	case isDenied(first):
		return problem, "the server wants a credential, and none is set", setCredential
	case denial != "":
		return warning, "none is set, and " + denial, setCredential
	case t.stranger != nil:
		return passed, "set, but not tested: no read that was tried needs one", ""
	case len(spec.SecuritySchemes()) > 0:
		return warning, "none is set, so some operations may be turned away", setCredential
	}
	return passed, "none is set, and the document asks for none", ""
}

// asStranger takes the credentials out of a client's options. Headers stay where they are not the credential.
func asStranger(options caller.Options, hasSecret bool) *caller.Options {
	options.Credentials, options.Header = nil, options.Header.Clone()
	if options.Header.Del("Authorization"); !hasSecret {
		options.Header = nil
	}
	return &options
}

// hasSecret reports whether any scheme has a secret. The error, if none has, says what to set.
func hasSecret(ctx context.Context, api restgpt.API) (_ bool, err error) {
	if api.Credentials == nil {
		return false, nil
	}
	schemes := api.Spec.SecuritySchemes()
	if len(schemes) == 0 {
		schemes = []openapi.SecurityScheme{{Type: "http", Scheme: "bearer"}}
	}
	for _, scheme := range schemes {
		secret, failure := api.Credentials(ctx, scheme)
		if secret != "" {
			return true, nil
		}
		err = cmp.Or(err, failure)
	}
	return false, err
}
