package spotify_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/sandbox/spotify"
)

// These turn an operation into a request that succeeds. A sample is found by method and path, or else by path.
var (
	samplePaths = strings.NewReplacer(
		"albums/{id}", "albums/<album:rumours>", "artists/{id}", "artists/<artist:queen>", "tracks/{id}", "tracks/<track:creep>",
		"{playlist_id}", "<mine>", "{user_id}", "robinvale", "{type}", "tracks")
	samples = map[string]string{
		"/search":                                "?q=love&type=track,album,artist,playlist",
		"/tracks":                                "?ids=<track:creep>",
		"/albums":                                "?ids=<album:rumours>",
		"/artists":                               "?ids=<artist:queen>",
		"/recommendations":                       "?seed_tracks=<track:creep>",
		"/me/tracks":                             "?ids=<track:creep>",
		"/me/albums":                             "?ids=<album:rumours>",
		"/me/following":                          "?type=artist&ids=<artist:queen>",
		"/me/library":                            "?uris=spotify:track:<track:creep>",
		"/me/library/contains":                   "?uris=spotify:track:<track:creep>",
		"/me/playlists":                          ` {"name":"x"}`,
		"/users/{user_id}/playlists":             ` {"name":"x"}`,
		"/playlists/{playlist_id}":               ` {"name":"x"}`,
		"/playlists/{playlist_id}/items":         "?uris=spotify:track:<track:creep>",
		"/playlists/{playlist_id}/tracks":        "?uris=spotify:track:<track:creep>",
		"DELETE /playlists/{playlist_id}/items":  ` {"items":[{"uri":"spotify:track:<track:creep>"}]}`,
		"DELETE /playlists/{playlist_id}/tracks": ` {"tracks":[{"uri":"spotify:track:<track:creep>"}]}`,
		"/me/player/play":                        ` {"uris":["spotify:track:<track:creep>"]}`,
		"/me/player/queue":                       "?uri=spotify:track:<track:creep>",
		"/me/player/seek":                        "?position_ms=1",
		"/me/player/repeat":                      "?state=off",
		"/me/player/shuffle":                     "?state=true",
		"/me/player/volume":                      "?volume_percent=1",
	}
)

// try sends the operation's sample to a fresh server, and returns the status and the body.
func try(t *testing.T, opts *spotify.Options, operation string) (int, []byte) {
	s := session{t, spotify.New(opts)}
	s.send("POST /me/player/next") // so that there is a previous track
	_, path, _ := strings.Cut(operation, " ")
	sample, special := samples[operation]
	if !special {
		sample = samples[path]
	}
	if operation == "PUT /me/player" {
		sample = ` {"device_ids":` + s.read("GET /me/player/devices", "[.devices[1].id]|tojson").(string) + "}"
	}
	reply := s.send(samplePaths.Replace(operation) + sample)
	return reply.Code, reply.Body.Bytes()
}

func operations(doc *openapi3.T) map[string]*openapi3.Operation {
	all := map[string]*openapi3.Operation{}
	for path, item := range doc.Paths.Map() {
		for method, op := range item.Operations() {
			all[method+" "+path] = op
		}
	}
	return all
}

func load(data []byte) *openapi3.T { return must(openapi3.NewLoader().LoadFromData(data)) }

func served(t *testing.T, opts *spotify.Options) *openapi3.T {
	return load(session{t, spotify.New(opts)}.send("GET /openapi.json").Body.Bytes())
}

// checkReplies tries every operation of the document, and checks the reply against it.
func checkReplies(t *testing.T, doc *openapi3.T, opts *spotify.Options) {
	for name, op := range operations(doc) {
		status, body := try(t, opts, name)
		if opts == newApp && status == 200 && op.Responses.Status(204) != nil && !json.Valid(body) {
			continue // the service's undocumented way to acknowledge a command
		}
		response := op.Responses.Status(status)
		if response == nil || status >= 300 {
			t.Errorf("%s: got %d %s", name, status, body)
			continue
		}
		content := response.Value.Content.Get("application/json")
		if content == nil {
			equal(t, name+": body", string(body), "")
			continue
		}
		var value any
		ok(t, json.Unmarshal(body, &value))
		if err := content.Schema.Value.VisitJSON(value); err != nil {
			t.Errorf("%s: %.300v", name, err)
		}
	}
}

func TestRepliesFitOurDocuments(t *testing.T) {
	live := load(spotify.Document())
	ok(t, live.Validate(t.Context()))
	equal(t, "live server", live.Servers[0].URL, "https://api.spotify.com/v1")
	for _, schema := range live.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false) // the sandbox may send nothing that is not described
	}
	checkReplies(t, live, newApp)

	own := served(t, nil)
	ok(t, own.Validate(t.Context()))
	equal(t, "own server", own.Servers[0].URL, "https://music.test")
	checkReplies(t, own, nil)

	extra := operations(own)
	maps.DeleteFunc(extra, func(name string, _ *openapi3.Operation) bool { return operations(live)[name] != nil })
	equal(t, "operations beyond today's", slices.Sorted(maps.Keys(extra)),
		[]string{"GET /artists/{id}/related-artists", "GET /artists/{id}/top-tracks", "GET /browse/new-releases", "GET /recommendations"})
	equal(t, "a new app's operations", len(operations(served(t, newApp))), len(operations(live)))
}

func TestRepliesFitRestBenchDocument(t *testing.T) {
	// The file has booleans and numbers as strings. Its oneOf branches overlap, and it omits the service's null cursors.
	const repair = `walk(if type == "object" then with_entries(
			if (.key | IN("required", "nullable", "explode", "deprecated", "additionalProperties", "minimum", "maximum")) and (.value | type) == "string"
			then .value |= fromjson elif .key == "oneOf" then .key = "anyOf" end) | del(.discriminator) end)
		| .components.schemas |= ((.CursorObject.properties.after, .CursorPagingObject.properties.next).nullable = true)`
	data := must(os.ReadFile(testcorpus.Path(t, "restbench/spotify_oas.json")))
	doc := load(must(json.Marshal(session{TB: t}.jq(data, repair))))
	equal(t, "operations", len(operations(doc)), 40)
	checkReplies(t, doc, nil)

	today, refused := operations(load(spotify.Document())), 0
	for name := range operations(doc) {
		status, _ := try(t, newApp, name)
		equal(t, name+" is refused to a new app", status == 403, today[name] == nil)
		if status == 403 {
			refused++
		}
	}
	equal(t, "refused", refused, 14)
}

func TestDocumentAgreesWithOfficialOne(t *testing.T) {
	var tree any
	ok(t, yaml.Unmarshal(must(os.ReadFile(testcorpus.Path(t, "specs/spotify-official.yml"))), &tree))
	const dropMalformed = `del(.paths["/playlists/{playlist_id}/images"])`
	official := operations(load(must(json.Marshal(session{TB: t}.jq(must(json.Marshal(tree)), dropMalformed)))))
	restored := []string{"GET /albums", "GET /artists", "GET /tracks"} // in December 2026, after that file was written
	for name, ours := range operations(load(spotify.Document())) {
		theirs := official[name]
		if theirs == nil || theirs.Deprecated && !slices.Contains(restored, name) {
			t.Errorf("%s is not a current operation", name)
			continue
		}
		for _, p := range ours.Parameters {
			if theirs.Parameters.GetByInAndName(p.Value.In, p.Value.Name) == nil {
				t.Errorf("%s has no parameter %s", name, p.Value.Name)
			}
		}
		want := slices.DeleteFunc((*theirs.Security)[0]["oauth_2_0"], func(scope string) bool { return scope == "user-read-email" }) // a retired field
		// The official document leaves this one out, though shared playlists are hidden without it.
		got := slices.DeleteFunc((*ours.Security)[0]["oauth_2_0"], func(scope string) bool { return scope == "playlist-read-collaborative" })
		equal(t, name+": scopes", strings.Join(got, " "), strings.Join(want, " "))
	}
}
