package tmdb

type route func(*request) object

const (
	seasonPath  = "/tv/{tv_id}/season/{season_number}"
	episodePath = seasonPath + "/episode/{episode_number}"
)

var routes = map[string]route{
	"/search/movie":      searchFilms,
	"/search/tv":         searchShows,
	"/search/person":     searchPeople,
	"/search/company":    searchCompanies,
	"/search/collection": searchCollections,
	"/search/keyword":    searchKeywords,
	"/discover/movie":    discoverFilms,
	"/discover/tv":       discoverShows,

	"/trending/{media_type}/{time_window}": trending,

	"/genre/movie/list":  func(*request) object { return object{"genres": each(filmGenres, tag.render)} },
	"/genre/tv/list":     func(*request) object { return object{"genres": each(showGenres, tag.render)} },
	"/movie/popular":     func(q *request) object { return page(q, q.films, (*title).summary) },
	"/movie/top_rated":   func(q *request) object { return topRated(q, q.films) },
	"/movie/now_playing": func(q *request) object { return releasedBetween(q, addDays(today, -42), today) },
	"/movie/upcoming":    func(q *request) object { return releasedBetween(q, addDays(today, 1), addDays(today, 120)) },
	"/movie/latest":      func(q *request) object { return filmDetails(q, lastAdded(q.films)) },
	"/tv/popular":        func(q *request) object { return page(q, q.shows, (*title).summary) },
	"/tv/top_rated":      func(q *request) object { return topRated(q, q.shows) },
	"/tv/on_the_air":     func(q *request) object { return airingUntil(q, addDays(today, 7)) },
	"/tv/airing_today":   func(q *request) object { return airingUntil(q, today) },
	"/tv/latest":         func(q *request) object { return showDetails(q, lastAdded(q.shows)) },
	"/person/popular":    func(q *request) object { return page(q, q.people, (*person).summary) },

	"/movie/{movie_id}":                 on(findFilm, filmDetails),
	"/movie/{movie_id}/credits":         on(findFilm, titleCredits),
	"/movie/{movie_id}/images":          on(findFilm, titleImages),
	"/movie/{movie_id}/keywords":        on(findFilm, titleKeywords),
	"/movie/{movie_id}/recommendations": on(findFilm, recommendations),
	"/movie/{movie_id}/release_dates":   on(findFilm, releaseDates),
	"/movie/{movie_id}/reviews":         on(findFilm, titleReviews),
	"/movie/{movie_id}/similar":         on(findFilm, similar),

	"/tv/{tv_id}":                   on(findShow, showDetails),
	"/tv/{tv_id}/credits":           on(findShow, titleCredits),
	"/tv/{tv_id}/aggregate_credits": on(findShow, aggregateCredits),
	"/tv/{tv_id}/images":            on(findShow, titleImages),
	"/tv/{tv_id}/keywords":          on(findShow, titleKeywords),
	"/tv/{tv_id}/recommendations":   on(findShow, recommendations),
	"/tv/{tv_id}/reviews":           on(findShow, titleReviews),
	"/tv/{tv_id}/similar":           on(findShow, similar),
	seasonPath:                      on(findSeason, seasonDetails),
	seasonPath + "/credits":         on(findSeason, seasonCredits),
	seasonPath + "/images":          on(findSeason, seasonImages),
	episodePath:                     on(findEpisode, episodeDetails),
	episodePath + "/credits":        on(findEpisode, episodeCredits),
	episodePath + "/images":         on(findEpisode, episodeImages),

	"/person/{person_id}":               on(findPerson, personDetails),
	"/person/{person_id}/images":        on(findPerson, personImages),
	"/person/{person_id}/movie_credits": on(findPerson, personCredits(kindFilm)),
	"/person/{person_id}/tv_credits":    on(findPerson, personCredits(kindShow)),

	"/collection/{collection_id}":        on(findCollection, collectionDetails),
	"/collection/{collection_id}/images": on(findCollection, collectionImages),
	"/company/{company_id}":              on(findCompany, companyDetails),
	"/company/{company_id}/images":       on(findCompany, companyImages),
	"/network/{network_id}":              on(findNetwork, networkDetails),
	"/network/{network_id}/images":       on(findNetwork, companyImages),
	"/credit/{credit_id}":                on(findCredit, creditDetails),
	"/review/{review_id}":                on(findReview, reviewDetails),
}

// on makes a route that renders what the path names, or answers 404.
func on[T any](find func(*request) *T, render func(*request, *T) object) route {
	return func(q *request) object {
		found := find(q)
		if found == nil {
			return q.fail(errNotFound)
		}
		return render(q, found)
	}
}

func findFilm(q *request) *title { return findTitle(q, kindFilm, "movie_id") }
func findShow(q *request) *title { return findTitle(q, kindShow, "tv_id") }

func findTitle(q *request, kind, placeholder string) *title {
	if t, ok := q.byID[q.pathNumber(placeholder)].(*title); ok && t.kind == kind {
		return t
	}
	return nil
}

func findSeason(q *request) *season {
	if show := findShow(q); show != nil {
		return nth(show.seasons, q.pathNumber("season_number")-1)
	}
	return nil
}

func findEpisode(q *request) *episode {
	if s := findSeason(q); s != nil {
		return nth(s.episodes, q.pathNumber("episode_number")-1)
	}
	return nil
}

func findPerson(q *request) *person {
	p, _ := q.byID[q.pathNumber("person_id")].(*person)
	return p
}

func findCollection(q *request) *collection {
	c, _ := q.byID[q.pathNumber("collection_id")].(*collection)
	return c
}

func findCompany(q *request) *company {
	if c, ok := q.byID[q.pathNumber("company_id")].(*company); ok && !c.network {
		return c
	}
	return nil
}

func findNetwork(q *request) *company {
	if c, ok := q.byID[q.pathNumber("network_id")].(*company); ok && c.network {
		return c
	}
	return nil
}

func findCredit(q *request) *credit {
	if t, n := q.partOf("credit", q.PathValue("credit_id")); t != nil {
		return nth(t.credits, n)
	}
	return nil
}

func findReview(q *request) *review {
	if t, n := q.partOf("review", q.PathValue("review_id")); t != nil {
		return nth(t.reviews(), n)
	}
	return nil
}

func nth[T any](items []*T, i int) *T {
	if i < 0 || i >= len(items) {
		return nil
	}
	return items[i]
}
