package alertmanager

import (
	"context"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

//go:embed world.yaml
var worldFile []byte

type world struct {
	Alerts []struct {
		Name, Instance, Severity, Team, Env, Summary string
		Age                                          time.Duration
	}
	Silences []struct {
		Name, By, Comment string
		// A value in Match that holds ".*" is a regular expression.
		Match        map[string]string
		Starts, Ends time.Duration
		Expired      bool
	}
}

type seededSilence struct {
	name, id string
	matchers []string
}

func (s *Server) seed(ctx context.Context) error {
	var w world
	if err := yaml.Unmarshal(worldFile, &w); err != nil {
		return err
	}
	api, now := s.session(ctx), time.Now().UTC().Truncate(time.Second)
	var alerts []rest.Object
	for _, a := range w.Alerts {
		alerts = append(alerts, rest.Object{
			"labels":      rest.Object{"alertname": a.Name, "instance": a.Instance, "severity": a.Severity, "team": a.Team, "env": a.Env},
			"annotations": rest.Object{"summary": a.Summary, "runbook": "https://runbooks.example.com/" + strings.ToLower(a.Name)},
			// With no end, an alert resolves itself in five minutes.
			"startsAt": now.Add(-a.Age), "endsAt": now.AddDate(0, 1, 0),
		})
	}
	api.Do("POST /alerts", alerts, nil)

	s.seeded = nil
	for _, silence := range w.Silences {
		var matchers []matcher
		for _, name := range slices.Sorted(maps.Keys(silence.Match)) {
			value := silence.Match[name]
			matchers = append(matchers, matcher{Name: name, Value: value, IsRegex: strings.Contains(value, ".*"), IsEqual: true})
		}
		var made struct{ SilenceID string }
		api.Do("POST /silences", rest.Object{
			"matchers": matchers, "createdBy": silence.By, "comment": silence.Comment,
			"startsAt": now.Add(silence.Starts), "endsAt": now.Add(silence.Ends),
		}, &made)
		if silence.Expired {
			api.Do("DELETE /silence/"+made.SilenceID, nil, nil)
		} else {
			s.seeded = append(s.seeded, seededSilence{name: silence.Name, id: made.SilenceID, matchers: spell(matchers)})
		}
	}
	// Inhibitions are worked out in the background, and must not change under a task.
	for api.Err == nil && len(rest.Get[[]alert](api, "/alerts?active=false&silenced=false")) == 0 {
		time.Sleep(5 * time.Millisecond)
	}
	return api.Err
}
