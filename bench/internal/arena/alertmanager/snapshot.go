package alertmanager

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// A State is all that the judge knows of a server. It holds no ids, and no silence that has expired.
type State struct {
	// Alerts are known by name and instance, such as "DiskFull db-1".
	Alerts map[string]Alert `json:"alerts"`
	// Silences are the seeded ones, by their names in the world file.
	Silences    map[string]Silence `json:"silences"`
	NewSilences []Silence          `json:"new_silences"`
}

// An Alert is one that is firing.
type Alert struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	Silenced    bool              `json:"silenced"`
}

// A Silence is active or pending.
type Silence struct {
	Matchers []string `json:"matchers"`
	// Covers names the alerts that it matches, sorted: one silence can be written in many ways.
	Covers  []string `json:"covers"`
	State   string   `json:"state"`
	By      string   `json:"by"`
	Comment string   `json:"comment"`
	// Starts and Ends are in Unix seconds. They differ from server to server, so a task asserts what it needs of them.
	Starts int64 `json:"starts"`
	Ends   int64 `json:"ends"`
}

type alert struct {
	Labels, Annotations map[string]string
	Status              struct{ SilencedBy []string }
}

func (a alert) name() string {
	return strings.TrimSpace(a.Labels["alertname"] + " " + a.Labels["instance"])
}

type matcher struct {
	Name    string `json:"name"`
	Value   string `json:"value"`
	IsRegex bool   `json:"isRegex"`
	IsEqual bool   `json:"isEqual"`
}

// spell writes matchers in Alertmanager's notation, sorted.
func spell(matchers []matcher) []string {
	operators := map[[2]bool]string{{true, false}: "=", {true, true}: "=~", {false, false}: "!=", {false, true}: "!~"}
	var spelt []string
	for _, m := range matchers {
		spelt = append(spelt, fmt.Sprintf("%s%s%q", m.Name, operators[[2]bool{m.IsEqual, m.IsRegex}], m.Value))
	}
	slices.Sort(spelt)
	return spelt
}

// Snapshot returns the server's state.
func (s *Server) Snapshot(ctx context.Context) (*State, error) {
	api := s.session(ctx)
	state := &State{Alerts: map[string]Alert{}, Silences: map[string]Silence{}, NewSilences: []Silence{}}
	for _, a := range rest.Get[[]alert](api, "/alerts") {
		name := a.name()
		for state.Alerts[name].Labels != nil {
			name += " (again)"
		}
		state.Alerts[name] = Alert{Labels: a.Labels, Annotations: a.Annotations, Silenced: len(a.Status.SilencedBy) > 0}
	}
	live := liveSilences(api)
	for _, seeded := range s.seeded {
		// Some edits make Alertmanager expire a silence and put a new one in its place.
		for id, silence := range live {
			if _, kept := live[seeded.id]; id == seeded.id || !kept && slices.Equal(silence.Matchers, seeded.matchers) {
				state.Silences[seeded.name] = silence
				delete(live, id)
				break
			}
		}
	}
	for _, silence := range live {
		state.NewSilences = append(state.NewSilences, silence)
	}
	slices.SortFunc(state.NewSilences, func(a, b Silence) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return state, api.Err
}

// liveSilences returns the silences that have not expired, by id.
func liveSilences(api *rest.Session) map[string]Silence {
	live := map[string]Silence{}
	for _, listed := range rest.Get[[]struct {
		ID, CreatedBy, Comment string
		Matchers               []matcher
		StartsAt, EndsAt       time.Time
		Status                 struct{ State string }
	}](api, "/silences") {
		if listed.Status.State == "expired" {
			continue
		}
		silence := Silence{
			Matchers: spell(listed.Matchers), Covers: []string{}, State: listed.Status.State, By: listed.CreatedBy, Comment: listed.Comment,
			Starts: listed.StartsAt.Unix(), Ends: listed.EndsAt.Unix(),
		}
		for _, a := range rest.Get[[]alert](api, "/alerts?"+url.Values{"filter": silence.Matchers}.Encode()) {
			silence.Covers = append(silence.Covers, a.name())
		}
		slices.Sort(silence.Covers)
		live[listed.ID] = silence
	}
	return live
}
