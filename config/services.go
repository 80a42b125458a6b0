package config

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"

	"github.com/restgpt-go/restgpt/config/internal/signin"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/sandbox/spotify"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
)

// sandboxToken is no secret: a sandbox takes any credential.
const sandboxToken = "local-sandbox-token"

// A service is an API that is known without a file, and has a sandbox.
type service struct {
	title, baseURL, vocabulary string
	document                   func() []byte
	sandbox                    func(opts *Options) http.Handler
	// access finds the service's credentials: in its own variables, else the general token, else the original's keys.
	access func(generalToken string, files []*file) access
	// advice says how to give a credential.
	advice string
}

// An access is a way into an API: a token, or an app to sign in with.
type access struct {
	token string
	// keyOnly says that the token works only as an apiKey.
	keyOnly bool
	app     signin.App
}

func (a access) suits(scheme openapi.SecurityScheme) bool {
	return !a.keyOnly || scheme.Type == "apiKey"
}

// tmdbKey tells TMDB's short key from its bearer token, which users often mix up.
var tmdbKey = regexp.MustCompile(`^[0-9a-f]{32}$`)

var services = map[string]service{
	"tmdb": {
		title:      "TMDB",
		baseURL:    "https://api.themoviedb.org/3",
		document:   tmdb.Document,
		vocabulary: tmdb.Vocabulary(),
		sandbox:    func(*Options) http.Handler { return tmdb.New(nil) },
		access: func(generalToken string, files []*file) access {
			token := cmp.Or(env("TMDB_ACCESS_TOKEN"), env("TMDB_API_KEY"), generalToken, first(files, func(f *file) string { return f.tmdbToken }))
			return access{token: token, keyOnly: tmdbKey.MatchString(token)}
		},
		advice: "set TMDB_ACCESS_TOKEN to your API Read Access Token",
	},
	"spotify": {
		title:      "Spotify",
		baseURL:    "https://api.spotify.com/v1",
		document:   spotify.Document,
		vocabulary: spotify.Vocabulary(),
		sandbox:    func(opts *Options) http.Handler { return spotify.New(&spotify.Options{NewApp: opts.NewApp}) },
		access: func(generalToken string, files []*file) access {
			return access{token: cmp.Or(env("SPOTIFY_ACCESS_TOKEN"), generalToken), app: signin.App{
				ClientID:     cmp.Or(env("SPOTIFY_CLIENT_ID"), first(files, func(f *file) string { return f.spotifyID })),
				ClientSecret: cmp.Or(env("SPOTIFY_CLIENT_SECRET"), first(files, func(f *file) string { return f.spotifySecret })),
				RedirectURL:  first(files, func(f *file) string { return f.spotifyRedirect }),
			}}
		},
		advice: "set SPOTIFY_CLIENT_ID to your app's client id, and run `restgpt login --api spotify`",
	},
}

func serviceNames() []string {
	names := slices.Sorted(maps.Keys(services))
	slices.Reverse(names) // TMDB is the first example everywhere
	return names
}
