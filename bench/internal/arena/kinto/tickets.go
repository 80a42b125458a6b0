package kinto

import (
	_ "embed"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/bench/internal/arena/invent"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

//go:embed tickets.yaml
var phrasesFile []byte

// tickets returns the records, and apart from them each one's category.
// A ticket is one category's complaint, most often beside a remark in the words of another.
func tickets(d invent.Dice) (records []rest.Object, categories map[string]string) {
	var phrases struct {
		Openings, Endings, Things []string
		Categories                []struct {
			Name               string
			Complaints, Asides []string
		}
	}
	if err := yaml.Unmarshal(phrasesFile, &phrases); err != nil {
		panic(err) // the file is part of this program
	}
	categories = map[string]string{}
	for i := range 500 {
		order := d.Perm(len(phrases.Categories))
		own, other := phrases.Categories[order[0]], phrases.Categories[order[1]]
		parts := []string{invent.Pick(d, own.Complaints...)}
		if d.Chance(75) {
			parts = append(parts, invent.Pick(d, other.Asides...))
			d.Shuffle(len(parts), func(a, b int) { parts[a], parts[b] = parts[b], parts[a] })
		}
		text := strings.Join([]string{invent.Pick(d, phrases.Openings...), strings.Join(parts, " "), invent.Pick(d, phrases.Endings...)}, " ")
		id := fmt.Sprintf("t%03d", i+1)
		categories[id] = own.Name
		records = append(records, rest.Object{
			"id": id, "text": strings.TrimSpace(strings.ReplaceAll(text, "THING", invent.Pick(d, phrases.Things...))),
			"customer_id": customerID(d.Between(1, customerCount)), "opened": stamp(d.Past(150)), "status": invent.Pick(d, "open", "open", "waiting", "closed", "closed"),
			"priority": invent.Pick(d, "low", "normal", "normal", "high"), "assignee": invent.Pick[any](d, "dana", "priya", "sam", "noor", nil),
		})
	}
	return records, categories
}
