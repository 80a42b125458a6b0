package plan

import (
	"cmp"
	"strings"
)

// An Entry is one write in a run's ledger. One that was dropped before its request was built has no URL.
type Entry struct {
	Write
	State WriteState `json:"state"`
	// Step counts from 1.
	Step int `json:"step"`
	// Problem says why the write was not applied, or how the server applied it otherwise than it was sent.
	Problem string `json:"problem,omitempty"`
	// MadeGood says that a later write did the same thing to the same target.
	MadeGood bool `json:"made_good,omitempty"`
}

// A WriteState says how far a write has come.
type WriteState string

// A write is intended, then approved or refused, then sent, and then applied, failed or unknown.
// It can be dropped at any point before it is sent.
const (
	Intended WriteState = "intended"
	Approved WriteState = "approved"
	Refused  WriteState = "refused"
	Dropped  WriteState = "dropped"
	Sent     WriteState = "sent"
	Applied  WriteState = "applied"
	Failed   WriteState = "failed"
	Unknown  WriteState = "unknown"
)

// Outstanding reports whether the write is not known to have been made, by itself or by a later one.
func (e Entry) Outstanding() bool { return e.State != Applied && !e.MadeGood }

// String names the write by its request, and by the names of what it touches.
func (w Write) String() string {
	text := w.Operation
	if w.URL != "" {
		text = w.Method + " " + w.URL
	}
	var names []string
	for _, touch := range w.Touches[:min(len(w.Touches), 3)] {
		names = append(names, cmp.Or(touch.Name, touch.ID))
	}
	if names != nil {
		text += " (" + strings.Join(names, ", ") + ")"
	}
	return text
}
