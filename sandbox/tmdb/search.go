package tmdb

import (
	"slices"
	"strings"
	"unicode"
)

func searchFilms(q *request) object {
	return searchTitles(q, q.films, q.inYear("primary_release_year"), q.releasedInYear("year"))
}

func searchShows(q *request) object {
	year := q.query.Get("year")
	return searchTitles(q, q.shows, q.inYear("first_air_date_year"), func(t *title) bool {
		return year == "" || t.airsBetween(year+"-01-01", year+"-12-31")
	})
}

func searchTitles(q *request, titles []*title, filters ...filter) object {
	found := search(q, titles, func(t *title) []string { return []string{t.name, t.original} })
	return page(q, passing(found, filters), (*title).summary)
}

func searchPeople(q *request) object {
	return page(q, search(q, q.people, func(p *person) []string { return []string{p.name} }), (*person).summary)
}

func searchCompanies(q *request) object {
	studios := where(q.companies, func(c *company) bool { return !c.network })
	return page(q, search(q, studios, func(c *company) []string { return []string{c.name} }), (*company).summary)
}

func searchCollections(q *request) object {
	return page(q, search(q, q.collections, func(c *collection) []string { return []string{c.name} }), (*collection).described)
}

func searchKeywords(q *request) object {
	var keywords []tag
	for _, t := range slices.Concat(q.films, q.shows) {
		keywords = append(keywords, t.keywords...)
	}
	slices.SortFunc(keywords, func(a, b tag) int { return strings.Compare(a.name, b.name) })
	return page(q, search(q, slices.Compact(keywords), func(k tag) []string { return []string{k.name} }), tag.render)
}

// search keeps the items with a name in which each word of the query begins a
// word. Whole names come first; otherwise the order is kept. Like the live
// service, it forgives no misspelling.
func search[T any](q *request, items []T, names func(T) []string) []T {
	wanted := searchWords(q.query.Get("query"))
	if len(wanted) == 0 {
		return nil
	}
	joined := strings.Join(wanted, "")
	var whole, partial []T
	for _, item := range items {
		forms := each(slices.Compact(names(item)), searchWords)
		switch {
		case slices.ContainsFunc(forms, func(words []string) bool { return strings.Join(words, "") == joined }):
			whole = append(whole, item)
		case slices.ContainsFunc(forms, func(words []string) bool { return beginsWords(wanted, words) }):
			partial = append(partial, item)
		}
	}
	return append(whole, partial...)
}

func beginsWords(prefixes, words []string) bool {
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, prefix) }) {
			return false
		}
	}
	return true
}

var (
	accented = []rune("àáâãäåāçćčèéêëēìíîïīłñńòóôõöøōśšùúûüūýÿźżž")
	plain    = []rune("aaaaaaaccceeeeeiiiiilnnooooooossuuuuuyyzzz")
)

// searchWords drops case, accents and punctuation, and the words "the" and "and" where others remain.
func searchWords(text string) []string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case 'a' <= r && r <= 'z':
			return r
		case r == '\'' || r == '’' || unicode.Is(unicode.Mn, r):
			return -1
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			return ' '
		case slices.Contains(accented, r):
			return plain[slices.Index(accented, r)]
		}
		return r
	}, text))
	if len(words) == 1 {
		return words
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "the" || word == "and" })
}
