package bench_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/internal/browsertest"
)

func TestPageInABrowser(t *testing.T) {
	browser := browsertest.Start(t)
	s := maps.Clone(flawed)
	s["who is the oldest pet"] = []string{"GET /pets", "</p></script><img src=x>"}
	report := run(t, s, nil)
	last := &report.Results[len(report.Results)-1]
	last.Gold, last.GoldCalled, last.CorrectPath, last.Tags = []string{"GET /a", "GET /b"}, 2, false, []string{"a long tag that two words do not hold"}
	last.Path = make([]bench.Call, 12)
	report.ByTag = append(report.ByTag, bench.Group{Name: last.Tags[0], Figures: report.Figures})
	page := must(os.Create(filepath.Join(t.TempDir(), "report.html")))
	defer page.Close()
	if err := report.WriteHTML(page); err != nil {
		t.Fatal(err)
	}

	tab := browser.Open(t, "file://"+page.Name(), 360, 700)
	tab.Await(`document.images.length == 0 && document.querySelector(".answer").textContent == "</p></script><img src=x>"`)
	tab.Await(`document.querySelector(".bar i").style.width == "33.3%"`)
	tab.Await(`[...document.querySelectorAll(".bar u")].every((bar) => bar.offsetWidth >= 40 && bar.getBoundingClientRect().right < 360)`)
	tab.AwaitText("10 –11", "out of order")
	shows := func(count int) {
		t.Helper()
		tab.Await(fmt.Sprintf(`[...document.querySelectorAll("details")].filter((run) => run.checkVisibility()).length == %d`, count))
	}
	choose := func(name, value string) {
		tab.Run(fmt.Sprintf(`form.%s.value = %q; form.dispatchEvent(new Event("input"))`, name, value))
	}
	for _, c := range []struct {
		name, value string
		count       int
	}{
		{"words", "PET rename", 2}, {"words", `"pet rename"`, 0}, {"words", `"rename pet" -zed`, 1},
		{"tag", last.Tags[0], 1}, {"path", "order", 1}, {"outcome", "wrong", 2},
	} {
		choose(c.name, c.value)
		shows(c.count)
		choose(c.name, "")
		shows(len(report.Results))
	}

	choose("outcome", "wrong")
	tab.Leave(`location.search = "?elsewhere"`)
	choose("outcome", "")
	tab.Leave("history.back()")
	tab.Await(`form.outcome.value == "wrong"`)
	shows(2)
}
