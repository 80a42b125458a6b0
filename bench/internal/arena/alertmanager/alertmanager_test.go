package alertmanager

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

func TestSilencesAreKnownByTheirEffect(t *testing.T) {
	arena, err := Open(t.Context())
	if errors.Is(err, host.ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	server, err := arena.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()

	api, end := server.session(t.Context()), time.Now().Add(100*time.Hour)
	silence := func(m matcher) {
		api.Do("POST /silences", rest.Object{"matchers": []matcher{m}, "createdBy": "sam", "comment": "test", "startsAt": time.Now(), "endsAt": end}, nil)
	}
	api.Do("DELETE /silence/"+server.seeded[1].id, nil, nil)
	silence(matcher{Name: "alertname", Value: "CertExpiring", IsEqual: true})
	silence(matcher{Name: "instance", Value: "pay-[2-9]|web-2", IsEqual: true, IsRegex: true})
	state, err := server.Snapshot(t.Context())
	if err := errors.Join(api.Err, err); err != nil {
		t.Fatal(err)
	}
	if got := state.Silences["certs"]; got.Ends != end.Unix() {
		t.Errorf("a silence that was replaced by its like is %+v", got)
	}
	if got := state.NewSilences; len(got) != 1 || !slices.Equal(got[0].Covers, []string{"HighLatency web-2", "QueueBacklog pay-2"}) {
		t.Errorf("the new silences are %+v", got)
	}
	if !state.Alerts["HighLatency web-2"].Silenced || state.Alerts["HighLatency web-1"].Silenced {
		t.Error("web-2 should be silenced, and web-1 not")
	}

	if err := server.Reset(t.Context()); err != nil {
		t.Fatal(err)
	}
	if state, err = server.Snapshot(t.Context()); err != nil || len(state.NewSilences) != 0 || state.Silences["certs"].By != "priya" {
		t.Errorf("after a reset: %+v, %v", state, err)
	}
}
