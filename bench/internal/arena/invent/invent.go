// Package invent makes up the data of a seeded world, the same each time.
package invent

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// Dice are a world's source of choices.
type Dice struct {
	*rand.Rand
	today time.Time
}

// New returns dice whose dates count back from today.
func New(seed uint64, today time.Time) Dice {
	return Dice{Rand: rand.New(rand.NewPCG(seed, 0)), today: today}
}

// Today is the start of the present day, in UTC.
func Today() time.Time { return time.Now().UTC().Truncate(24 * time.Hour) }

// Pick returns one of the choices. Repeat a choice to make it likelier.
func Pick[T any](d Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// Between returns a number from low to high, both included.
func (d Dice) Between(low, high int) int { return low + d.IntN(high-low+1) }

// Chance is true this many times in a hundred.
func (d Dice) Chance(percent int) bool { return d.IntN(100) < percent }

// roundAges are those that tasks ask about. Nothing is within two days of one, so that
// "older than 30 days" picks the same things at any hour, and however it is rounded.
var roundAges = []int{14, 30, 60, 90, 180, 365}

// Past returns a time from 1 to most days ago.
func (d Dice) Past(most int) time.Time {
	for {
		days := d.Between(1, most)
		if !slices.ContainsFunc(roundAges, func(round int) bool { return max(days-round, round-days) <= 2 }) {
			return d.DaysAgo(days)
		}
	}
}

// DaysAgo returns a time in the working hours of that day.
func (d Dice) DaysAgo(days int) time.Time {
	return d.today.AddDate(0, 0, -days).Add(time.Duration(d.Between(8*3600, 18*3600)) * time.Second)
}

var (
	givenNames = strings.Fields("Ada Bruno Chiara Dmitri Elif Farid Greta Hiro Imani Jonas Keira Luis Mei Nadia Oskar Pilar Rafael Sanne Tariq Vera")
	surnames   = strings.Fields("Abara Berglund Castell Dvorak Eze Fontaine Grieco Halloran Ishida Jansen Kowal Lindqvist Moreau Novak Okafor Petrov Quiroga Rahimi")
)

// People returns up to 360 different names.
func (d Dice) People(count int) []string {
	var names []string
	for _, i := range d.Perm(len(givenNames) * len(surnames))[:count] {
		names = append(names, givenNames[i%len(givenNames)]+" "+surnames[i/len(givenNames)])
	}
	return names
}

// Address returns a person's mail address.
func Address(name, domain string) string {
	return strings.ToLower(strings.ReplaceAll(name, " ", ".")) + "@" + domain
}
