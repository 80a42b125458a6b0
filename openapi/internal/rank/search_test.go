package rank

import (
	"slices"
	"testing"
)

func TestSearch(t *testing.T) {
	titles := []string{
		"purchase orders", "purchase order lines", "purchase order notes", "purchase order files",
		"webhooks", "deployments", "customers", "price tables", "stock level reports",
		"stock level", "stock level history", "stock level alarms", "stock level settings",
	}
	entries := make([]Entry, len(titles))
	for i, title := range titles {
		entries[i] = Entry{Name: title, Fields: []Field{{title, 1}}}
	}
	index := NewIndex(entries)
	evenly := func(int) float64 { return 1 }
	for request, want := range map[string]string{
		"the purchase order": "purchase orders", "custmers": "customers", "clients": "customers", "web hook": "webhooks",
		"deploy": "deployments", "pricetables": "price tables", "sl alarms": "stock level alarms", "sl": "stock level",
	} {
		if found := index.Search(request, 0, evenly); len(found) == 0 || titles[found[0]] != want {
			t.Errorf("%q found entries %v, want %q first", request, found, want)
		}
	}
	if found := index.Search("the of and", 0, evenly); len(found) > 0 {
		t.Errorf("stop words found %v", found)
	}
	favourNotes := func(entry int) float64 {
		return map[bool]float64{true: 1, false: 0.1}[titles[entry] == "purchase order notes"]
	}
	if found := index.Search("orders", 0, favourNotes); !slices.Equal(found, []int{2, 0, 1, 3}) {
		t.Errorf("with a prior, found %v", found)
	}
}
