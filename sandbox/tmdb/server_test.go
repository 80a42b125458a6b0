package tmdb

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/itchyny/gojq"
)

var sandbox = New(nil)

// placeholder stands for the id of a search's first hit, as in {movie:Titanic}.
var placeholder = regexp.MustCompile(`\{(\w+):([^}]+)\}`)

func get(t *testing.T, target string) *httptest.ResponseRecorder {
	t.Helper()
	target = placeholder.ReplaceAllStringFunc(target, func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		return ask(t, "/search/"+parts[1]+"?query="+parts[2], ".results[0].id")
	})
	r := httptest.NewRequest(http.MethodGet, strings.ReplaceAll(target, " ", "+"), nil)
	r.Header.Set("Authorization", "Bearer token")
	w := httptest.NewRecorder()
	sandbox.ServeHTTP(w, r)
	return w
}

func decode(t *testing.T, data []byte) any {
	t.Helper()
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// ask returns, as JSON, what a jq program makes of a reply.
func ask(t *testing.T, target, program string) string {
	t.Helper()
	result, _ := must(gojq.Parse(program)).Run(decode(t, get(t, target).Body.Bytes())).Next()
	if err, ok := result.(error); ok {
		t.Fatalf("%s | %s: %v", target, program, err)
	}
	return string(must(gojq.Marshal(result)))
}

type question struct{ target, program, want string }

func askAll(t *testing.T, questions []question) {
	t.Helper()
	for _, q := range questions {
		if got := ask(t, q.target, q.program); got != q.want {
			t.Errorf("%s | %s\n got %s\nwant %s", q.target, q.program, got, q.want)
		}
	}
}

func TestCredentials(t *testing.T) {
	for _, c := range []struct {
		method, target, authorization string
		want                          int
	}{
		{"GET", "/movie/popular", "Bearer x", 200},
		{"GET", "/movie/popular?api_key=x", "", 200},
		{"GET", "/openapi.json", "", 200},
		{"GET", "/movie/popular", "", 401},
		{"GET", "/movie/popular?api_key=", "Bearer ", 401},
		{"GET", "/movie/popular", "Basic eDp5", 401},
		{"POST", "/movie/popular", "Bearer x", 405},
	} {
		r, w := httptest.NewRequest(c.method, c.target, nil), httptest.NewRecorder()
		r.Header.Set("Authorization", c.authorization)
		if sandbox.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: got %d", c, w.Code)
		}
	}
}

func TestErrors(t *testing.T) {
	for target, want := range map[string][2]int{
		"/nowhere":                                              {404, 34},
		"/movie/155":                                            {404, 34},
		"/movie/titanic":                                        {404, 6},
		"/movie/{tv:Friends}":                                   {404, 34},
		"/network/{company:Toho}":                               {404, 34},
		"/tv/{tv:Friends}/season/0":                             {404, 34},
		"/tv/{tv:Friends}/season/1/episode/25":                  {404, 34},
		"/credit/ffffffffffffffffffffffff":                      {404, 34},
		"/review/x":                                             {404, 34},
		"/movie/popular?page=0":                                 {400, 22},
		"/movie/now_playing?page=501":                           {400, 22},
		"/movie/{movie:Titanic}/reviews?page=two":               {400, 22},
		"/discover/movie?primary_release_date.gte=2021":         {400, 23},
		"/discover/tv?vote_average.gte=high":                    {422, 5},
		"/trending/movie/month":                                 {422, 5},
		"/trending/film/day":                                    {422, 5},
		"/movie/latest?append_to_response=,,,,,,,,,,,,,,,,,,,,": {400, 27},
	} {
		w := get(t, target)
		body := decode(t, w.Body.Bytes()).(map[string]any)
		if w.Code != want[0] || body["status_code"] != float64(want[1]) || body["success"] != false {
			t.Errorf("%s: got %d %v, want %v", target, w.Code, body, want)
		}
	}
}

func TestSearch(t *testing.T) {
	const titles, names = "[.results[].title]", "[.results[].name]"
	askAll(t, []question{
		{"/search/movie?query=the dark knight", titles, `["The Dark Knight","The Dark Knight Rises"]`},
		{"/search/movie?query=DOUBLE life of veronique", titles, `["The Double Life of Véronique"]`},
		{"/search/movie?query=schindlers list!", titles, `["Schindler's List"]`},
		{"/search/movie?query=shawsh redem", titles, `["The Shawshank Redemption"]`},
		{"/search/movie?query=七人の侍", titles, `["Seven Samurai"]`},
		{"/search/movie?query=good fellas", titles, `["GoodFellas"]`},
		{"/search/movie?query=dune", "[.results[].release_date[:4]]", `["2021","1984","2024"]`},
		{"/search/movie?query=dune&primary_release_year=1984", ".total_results", `1`},
		{"/search/movie?query=shawshank redemptionn", ".", `{"page":1,"results":[],"total_pages":1,"total_results":0}`},
		{"/search/movie", ".total_results", `0`},
		{"/search/tv?query=the office&first_air_date_year=2001", "[.results[].origin_country]", `[["GB"]]`},
		{"/search/person?query=coppola", names + "|sort", `["Francis Ford Coppola","Sofia Coppola"]`},
		{"/search/person?query=anders kvellheim", "[.results[].known_for_department]", `["Acting","Directing"]`},
		{"/search/collection?query=lord of the ring", names, `["The Lord of the Rings Collection"]`},
		{"/search/company?query=tern and thistle", names, `["Tern & Thistle Films"]`},
		{"/search/company?query=hbo", names, `[]`},
	})
}

func TestFacts(t *testing.T) {
	const directed = `[.crew[] | select(.job == "Director")]`
	askAll(t, []question{
		{"/person/{person:Sofia Coppola}/movie_credits", "[(" + directed + ", .crew, .cast) | length]", `[8,16,1]`},
		{"/person/{person:Akira Kurosawa}/movie_credits", directed + "|length", `30`},
		{"/person/{person:David Lynch}/tv_credits", directed + "|max_by(.episode_count)|[.name,.episode_count]", `["Twin Peaks",24]`},
		{"/movie/{movie:Titanic}/credits", ".cast[0]|[.name,.order]", `["Leonardo DiCaprio",0]`},
		{"/movie/{movie:Titanic}/credits", "tojson|length > 50000", `true`},
		{"/search/keyword?query=shipwr&language=de-DE", `[.results[].name]`, `["shipwreck"]`},
		{"/tv/{tv:Breaking Bad}/aggregate_credits", `.cast[0] | [.name, .roles[0].character, .total_episode_count]`, `["Bryan Cranston","Walter White",62]`},
		{"/movie/{movie:Titanic}-titanic?append_to_response=keywords,unknown", `[.keywords.keywords[0].name, has("unknown")]`, `["shipwreck",false]`},
		{"/movie/{movie:Titanic}/images?include_image_language=fr,null", "[.posters[], .backdrops[]|.iso_639_1]|unique", `[null,"fr"]`},
		{"/movie/{movie:Untitled Glacier}", "[.release_date,.poster_path,.status]", `["",null,"Planned"]`},
		{"/tv/{tv:2 Broke Girls}", "[.number_of_episodes, ([.seasons[].episode_count]|add)]", `[138,138]`},
		{"/tv/{tv:House of Cards}/season/1/credits", directed + "|length", `6`},
		{"/tv/{tv:Friends}/season/3/episode/24/credits", "[.guest_stars[].name]", `["Jon Favreau","Billy Crystal","Robin Williams"]`},
		{"/tv/{tv:Lamplighters}", "[.last_air_date, .next_episode_to_air.air_date]", `["2026-12-01","2026-12-08"]`},
	})
}

func TestLists(t *testing.T) {
	const first = ".results[0]|.title // .name"
	askAll(t, []question{
		{"/movie/top_rated", first, `"The Shawshank Redemption"`},
		{"/movie/popular", first, `"The Cartographer's Debt"`},
		{"/trending/all/day", first, `"Saltglass"`},
		{"/trending/tv/day", first, `"Undertow County"`},
		{"/trending/tv/week", first + "|.[:16]", `"The Lamplighters"`},
		{"/tv/airing_today", first + "|.[:16]", `"The Lamplighters"`},
		{"/person/popular", first, `"Marisol Quenneville"`},
		{"/movie/upcoming", first, `"Nine Lanterns for Orsolya"`},
		{"/movie/latest", ".release_date", Today().Format(`"2006-01-02"`)},
		{"/movie/now_playing", ".dates as $d|[.results[].release_date]|min >= $d.minimum and max <= $d.maximum", `true`},
		{"/movie/{movie:Cartographer}/reviews?page=2", "[.page,(.results|length),.total_pages,.total_results]", `[2,7,2,27]`},
		{"/movie/popular?page=500", ".results", `[]`},
	})
}

func TestDiscover(t *testing.T) {
	const titles, nolan = "[.results[]|.title // .name]", "/discover/movie?with_crew={person:Christopher Nolan}"
	askAll(t, []question{
		{nolan + "&primary_release_date.gte=2020-09-03&sort_by=primary_release_date.desc", titles, `["The Odyssey","Oppenheimer","Tenet"]`},
		{nolan + "&vote_average.gte=8.4&sort_by=vote_average.asc", titles, `["Inception","Interstellar","The Dark Knight"]`},
		{nolan + "&with_genres=18,878&sort_by=title.asc", titles, `["Interstellar","The Prestige"]`},
		{nolan + "&with_genres=36|10752&without_genres=28", titles, `["Oppenheimer"]`},
		{nolan + "&with_runtime.gte=170", titles, `["Oppenheimer"]`},
		{nolan + "&with_companies={company:Paramount}", titles, `["Interstellar"]`},
		{nolan + "&with_release_type=4&region=US&release_date.lte=2009-12-31", titles, `["The Dark Knight"]`},
		{nolan + "&certification_country=US&certification.lte=PG", titles, `[]`},
		{"/discover/movie?with_cast={person:Leonardo DiCaprio},{person:Kate Winslet}", titles, `["Titanic"]`},
		{"/discover/movie?with_original_language=ko&vote_average.gte=8.5&vote_count.gte=100", titles, `["Parasite"]`},
		{"/discover/movie?with_genres=Drama", titles, `[]`},
		{"/discover/movie?sort_by=vote_average.desc", ".results[0].vote_count < 5", `true`},
		{"/discover/tv?with_status=4&with_companies={company:Warner Bros. Television}", titles, `["Westworld","2 Broke Girls"]`},
		{"/discover/tv?with_type=2&first_air_date_year=2001", titles, `["Band of Brothers"]`},
		{"/discover/tv?air_date.gte=1990-04-01&air_date.lte=1990-04-30", titles, `["Twin Peaks"]`},
	})
}
