package openapi_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/internal/testcorpus"
)

func TestEveryPublishedDocumentLoads(t *testing.T) {
	table, err := os.ReadFile(testcorpus.Path(t, "specs/SOURCES.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")
	countColumn := slices.Index(strings.Split(rows[0], "\t"), "operations")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		t.Run(cells[0], func(t *testing.T) {
			spec := outsideSpec(t, "specs/"+cells[0])
			equal(t, strconv.Itoa(len(spec.Operations())), cells[countColumn])
			for _, op := range spec.Operations() {
				if found := find(t, spec, op.String()); found != op || op.Unsupported() != "" {
					t.Errorf("%s: found %s; unsupported: %q", op, found, op.Unsupported())
				}
			}
		})
	}
}

func TestRestBenchDefectsAreForgiven(t *testing.T) {
	spotify, tmdb := outsideSpec(t, "restbench/spotify_oas.json"), outsideSpec(t, "restbench/tmdb_oas.json")
	equal(t, []int{len(spotify.Operations()), len(tmdb.Operations())}, []int{40, 54})
	equal(t, describeParameters(find(t, spotify, "GET /search"))[:3], []string{
		"query q string required=true form explode=true",
		"query type array required=true form explode=false",
		"query market string required=false form explode=true",
	})
	checkAll(t, spotify, `
		PUT /me/tracks | {"body":{"ids":["a","b"]}} | {"query":{"ids":"a,b"},"body":{"ids":["a","b"]}}
		GET /recommendations | {"query":{"seed_genres":"rock"}} | same
		GET /search | {"query":{"q":"a","type":"album,track"}} | {"query":{"q":"a","type":["album","track"]}}`)
	checkAll(t, tmdb, `
		GET /discover/tv | {"query":{"with_status":"0"}} | same
		GET /discover/movie | {"query":{"with_release_type":"2|3"}} | same`)
}

func TestWhoAmIRanksHigh(t *testing.T) {
	for document, want := range map[string]string{
		"github.json.gz": "GET /user", "gitea.json.gz": "GET /user", "slack.json.gz": "GET /auth.test",
		"digitalocean.tar.gz": "GET /v2/account", "spotify-official.yml": "GET /me", "notion.json": "GET /v1/users/me",
	} {
		for _, request := range []string{"the current user", "who am i", "myself"} {
			if found := names(outsideSpec(t, "specs/"+document).Search(request, 2)); !slices.Contains(found, want) {
				t.Errorf("%s: %q found %v, want %s", document, request, found, want)
			}
		}
	}
}

func TestSuppliersInPublishedDocuments(t *testing.T) {
	for _, test := range []struct {
		document, operation, best string
		also, never               []string
	}{
		{
			"restbench/tmdb_oas.json", "GET /person/{person_id}", "person_id person GET /search/person .results[].id",
			[]string{"/movie/{movie_id}/credits .cast[].id", "/movie/{movie_id}/credits .crew[].id", "/tv/{tv_id} .created_by[].id"},
			[]string{"/person/{person_id}/movie_credits", "/movie/{movie_id}/credits .id"},
		},
		{
			"restbench/tmdb_oas.json", "GET /movie/{movie_id}/credits", "movie_id movie GET /search/movie .results[].id",
			[]string{"/trending/{media_type}/{time_window} .results[].id", "/collection/{collection_id} .parts[].id", "/person/{person_id}/movie_credits .crew[].id"},
			[]string{"/search/tv", "/person/{person_id}/tv_credits", "/genre/movie/list"},
		},
		{"restbench/spotify_oas.json", "POST /me/player/queue", "uri track GET /search .tracks.items[].uri", nil, nil},
		{"restbench/spotify_oas.json", "POST /users/{user_id}/playlists", "user_id user GET /me .id", nil, nil},
		{"specs/gitea.json.gz", "PATCH /repos/{owner}/{repo}/issues/{index}", "index issue GET /repos/{owner}/{repo}/issues .[].number", nil, nil},
		{"specs/slack.json.gz", "POST /conversations.archive", "channel channel GET /conversations.list .channels[].id", nil, nil},
		{"specs/kubernetes.json.gz", "GET /api/v1/namespaces/{namespace}/pods", "namespace namespace GET /api/v1/namespaces .items[].metadata.name", nil, nil},
	} {
		spec := outsideSpec(t, test.document)
		var all strings.Builder
		for _, supply := range spec.Suppliers(find(t, spec, test.operation)) {
			fmt.Fprintln(&all, supply.Parameter, supply.Kind, supply.Operation, supply.Field)
		}
		best, _, _ := strings.Cut(all.String(), "\n")
		equal(t, best, test.best)
		for _, want := range test.also {
			contains(t, all.String(), want)
		}
		for _, wrong := range test.never {
			if strings.Contains(all.String(), wrong) {
				t.Errorf("%s is said to supply %s", wrong, test.operation)
			}
		}
	}
}
