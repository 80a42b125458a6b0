package tmdb

import (
	"cmp"
	"slices"
)

func (c *credit) id() string { return c.title.partID("credit", c.index) }

// role is the part of a credit that reads the same from the title's side and the person's.
func (c *credit) role() object {
	if c.isCast() {
		return object{"credit_id": c.id(), "character": c.character}
	}
	return object{"credit_id": c.id(), "job": c.job, "department": departments[c.job]}
}

func castOf(credits []*credit) []object {
	cast := []object{}
	for order, c := range where(credits, (*credit).isCast) {
		member := c.person.brief().with(c.role()).with(object{"order": order})
		if c.title.kind == kindFilm {
			member["cast_id"] = c.index + 4
		}
		cast = append(cast, member)
	}
	return cast
}

// crewOf is in no useful order, as on the live service: the director is seldom first.
func crewOf(credits []*credit) []object {
	crew := highestFirst(where(credits, (*credit).isCrew), func(c *credit) int { return c.person.id })
	return each(crew, func(c *credit) object { return c.person.brief().with(c.role()) })
}

// regulars leaves out those who worked on single episodes.
func (t *title) regulars() []*credit {
	return where(t.credits, func(c *credit) bool { return c.episodes == nil })
}

func titleCredits(_ *request, t *title) object {
	return object{"id": t.id, "cast": castOf(t.regulars()), "crew": crewOf(t.regulars())}
}

// aggregateCredits lists a person once in the cast, and once for each department of the crew.
func aggregateCredits(_ *request, show *title) object {
	type post struct {
		person     *person
		department string
	}
	members := map[post]object{}
	cast, crew := []object{}, []object{}
	for _, c := range show.credits {
		at, part, field := post{person: c.person}, c.role(), "roles"
		if c.isCrew() {
			at.department, field = departments[c.job], "jobs"
			delete(part, "department")
		}
		member := members[at]
		if member == nil {
			member = c.person.brief().with(object{field: []object{}, "total_episode_count": 0})
			if members[at] = member; c.isCast() {
				cast = append(cast, member.with(object{"order": len(cast)}))
			} else {
				crew = append(crew, member.with(object{"department": at.department}))
			}
		}
		count := cmp.Or(len(c.episodes), len(show.episodes()))
		member[field] = append(member[field].([]object), part.with(object{"episode_count": count}))
		member["total_episode_count"] = member["total_episode_count"].(int) + count
	}
	return object{"id": show.id, "cast": cast, "crew": crew}
}

func (c *credit) covers(s *season) bool {
	return c.episodes == nil || slices.ContainsFunc(c.episodes, func(e *episode) bool { return e.season == s })
}

func seasonCredits(_ *request, s *season) object {
	inSeason := where(s.show.credits, func(c *credit) bool { return c.covers(s) })
	return object{"id": s.id(), "cast": castOf(s.show.regulars()), "crew": crewOf(inSeason)}
}

func episodeCredits(_ *request, e *episode) object {
	return object{"id": e.id(), "cast": castOf(e.season.show.regulars()), "crew": crewOf(e.credits), "guest_stars": castOf(e.credits)}
}

// personCredits lists a title once for each job, in order of id and not of date.
func personCredits(kind string) func(*request, *person) object {
	return func(_ *request, p *person) object {
		credits := where(p.credits, func(c *credit) bool { return c.title.kind == kind })
		credits = highestFirst(credits, func(c *credit) int { return -c.title.id })
		return object{
			"id":   p.id,
			"cast": each(where(credits, (*credit).isCast), (*credit).onTitle),
			"crew": each(where(credits, (*credit).isCrew), (*credit).onTitle),
		}
	}
}

func (c *credit) onTitle() object {
	o := c.title.summary().with(c.role())
	switch {
	case c.episodes != nil:
		o["episode_count"] = len(c.episodes)
	case c.title.kind == kindShow:
		o["episode_count"] = len(c.title.episodes())
	case c.isCast():
		o["order"] = slices.Index(where(c.title.credits, (*credit).isCast), c)
	}
	return o
}

func creditDetails(_ *request, c *credit) object {
	kind, job, media := "crew", c.job, c.title.typedSummary()
	if c.isCast() {
		kind, job, media["character"] = "cast", "Actor", c.character
	}
	if c.title.kind == kindShow {
		media["episodes"] = each(c.episodes, (*episode).summary)
		media["seasons"] = each(where(c.title.seasons, c.covers), (*season).summary)
	}
	return object{
		"id": c.id(), "credit_type": kind, "department": departments[c.job], "job": job,
		"media_type": c.title.kind, "media": media, "person": c.person.brief(),
	}
}
