package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/config"
)

func (a *app) loginCommand() *cobra.Command {
	opts := &config.SignInOptions{In: a.stdin, Out: a.stderr}
	var scopes, parameters []string
	cmd := &cobra.Command{
		Use:   "login [flags]",
		Short: "Sign in to an API that uses OAuth",
		Long: `Sign in by the OAuth flow that the API's document describes, and store the tokens for later runs.
It asks only for the scopes of the operations that pass the filters, --read-only among them.

First register an app with the service, with the redirect URL http://127.0.0.1:8765/callback
(RESTGPT_REDIRECT_URL sets another). If the service needs the app's secret, set RESTGPT_CLIENT_SECRET.`,
		Example: `  restgpt login --api spotify --client-id YOUR_CLIENT_ID

  # On a machine with no browser, and for reading only
  restgpt login --spec openapi.yaml --client-id YOUR_CLIENT_ID --no-browser --read-only`,
		Args:        cobra.NoArgs,
		Annotations: showFlags(apiFlags, connectionFlags),
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.Scopes, opts.Query = strings.Join(scopes, " "), strings.Join(parameters, "&")
			return a.login(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVar(&opts.NoBrowser, "no-browser", false, "open no browser: show the address, and read the result from standard input")
	cmd.Flags().BoolVar(&opts.ClientCredentials, "client-credentials", false, "sign in as the app itself, with no user")
	cmd.Flags().StringSliceVar(&scopes, "scope", nil, "ask for this `SCOPE` too, such as offline_access, which Microsoft needs to keep you signed in")
	cmd.Flags().StringArrayVar(&parameters, "param", nil, "add `NAME=VALUE` to the sign-in page's address, such as access_type=offline, which Google needs to keep you signed in")
	return cmd
}

func (a *app) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:         "logout [flags]",
		Short:       "Remove the stored sign-in of an API",
		Long:        "Remove an API's tokens from this machine. To withdraw your consent too, use the service's own account page.",
		Example:     "  restgpt logout --api spotify",
		Args:        cobra.NoArgs,
		Annotations: showFlags(apiFlags),
		RunE:        func(cmd *cobra.Command, _ []string) error { return a.logout(cmd.Context()) },
	}
}

func (a *app) login(ctx context.Context, opts *config.SignInOptions) error {
	a.options.NoModel = true
	setup, err := a.load(ctx)
	if err != nil {
		return err
	}
	if err := setup.SignIn(ctx, opts); err != nil {
		return err
	}
	return a.printSignedIn(true, "Signed in.")
}

func (a *app) logout(ctx context.Context) error {
	a.options.NoModel = true
	setup, err := a.load(ctx)
	if err != nil {
		return err
	}
	existed, err := setup.SignOut()
	switch {
	case err != nil:
		return err
	case !existed:
		return a.printSignedIn(false, "Nobody was signed in to this API.")
	}
	return a.printSignedIn(false, "Signed out.")
}

func (a *app) printSignedIn(signedIn bool, text string) error {
	if a.json {
		return a.printJSON(map[string]bool{"signed_in": signedIn})
	}
	return a.printText(text)
}
