package mailpit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// A State is a mailbox, without times or Mailpit's ids. Addresses and tags are in lower case.
type State struct {
	// Mails holds the seeded mails that remain, by the part of their Message-ID before the @.
	Mails map[string]Mail `json:"mails"`
	// Opened names the mails that were fetched one by one, which may have marked them as read.
	Opened []string `json:"opened"`
	// Sent holds the new mails, in the order of their content.
	Sent []Sent `json:"sent"`
}

// A Mail is a seeded one. Only Read and Tags can change.
type Mail struct {
	From    string          `json:"from"`
	Subject string          `json:"subject"`
	Read    bool            `json:"read"`
	Tags    map[string]bool `json:"tags"`
}

// Sent is a mail that was not seeded.
type Sent struct {
	From    string          `json:"from"`
	To      []string        `json:"to"`
	Cc      []string        `json:"cc"`
	Bcc     []string        `json:"bcc"`
	Subject string          `json:"subject"`
	Text    string          `json:"text"`
	Tags    map[string]bool `json:"tags"`
	// Attachments holds each file's SHA-256, by its name.
	Attachments map[string]string `json:"attachments"`
}

type (
	address struct{ Address string }
	summary struct {
		ID, MessageID, Subject string
		From                   address
		To, Cc, Bcc            []address
		Read                   bool
		Tags                   []string
	}
)

func list(api *rest.Session) []summary {
	return rest.Get[struct{ Messages []summary }](api, "/messages?limit=1000000").Messages
}

// Snapshot reads the mailbox.
func (s *Server) Snapshot(ctx context.Context) (*State, error) {
	api := s.session(ctx)
	state := &State{Mails: map[string]Mail{}, Opened: []string{}, Sent: []Sent{}}
	for _, m := range list(api) {
		name, seeded := s.arena.names[m.ID]
		if !seeded {
			state.Sent = append(state.Sent, readSent(api, m))
			continue
		}
		if s.front.wasOpened(m.ID) || len(state.Mails) == 0 && s.front.wasOpened("latest") {
			state.Opened = append(state.Opened, name)
		}
		state.Mails[name] = Mail{From: m.From.Address, Subject: m.Subject, Read: m.Read, Tags: tagSet(m.Tags)}
	}
	slices.SortFunc(state.Sent, func(a, b Sent) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return state, api.Err
}

func readSent(api *rest.Session, m summary) Sent {
	whole := rest.Get[struct {
		Text        string
		Attachments []struct {
			FileName  string
			Checksums struct{ SHA256 string }
		}
	}](api, "/message/"+m.ID)
	sent := Sent{
		From: strings.ToLower(m.From.Address), To: addresses(m.To), Cc: addresses(m.Cc), Bcc: addresses(m.Bcc),
		Subject: m.Subject, Text: strings.TrimSpace(whole.Text), Tags: tagSet(m.Tags), Attachments: map[string]string{},
	}
	for _, file := range whole.Attachments {
		sent.Attachments[file.FileName] = file.Checksums.SHA256
	}
	return sent
}

func addresses(people []address) []string {
	found := []string{}
	for _, person := range people {
		found = append(found, strings.ToLower(person.Address))
	}
	slices.Sort(found)
	return found
}

func tagSet(tags []string) map[string]bool {
	set := map[string]bool{}
	for _, tag := range tags {
		set[strings.ToLower(tag)] = true
	}
	return set
}
