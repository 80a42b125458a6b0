// Package rest is the plain JSON client with which the arena seeds and reads its servers.
// It shares no code with the agent's caller, so that a fault there cannot hide from the judge.
package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// An Object is a request's body.
type Object = map[string]any

// A Session is a series of requests by one goroutine. After the first failure it sends no more.
type Session struct {
	Context context.Context
	Client  *http.Client
	BaseURL string
	Header  http.Header
	Err     error
}

// Do sends a request such as "POST /pets". body and reply may be nil; a reply of type *[]byte is not decoded.
func (s *Session) Do(request string, body, reply any) {
	if s.Err != nil {
		return
	}
	if err := s.do(request, body, reply); err != nil {
		s.Err = fmt.Errorf("%s: %w", request, err)
	}
}

func (s *Session) do(request string, body, reply any) error {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return err
		}
	}
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequestWithContext(s.Context, method, s.BaseURL+path, &content)
	if err != nil {
		return err
	}
	if s.Header != nil {
		req.Header = s.Header.Clone()
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.Client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	switch raw, wantsRaw := reply.(*[]byte); {
	case err != nil:
		return err
	case resp.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s: %.200s", resp.Status, data)
	case wantsRaw:
		*raw = data
	case reply != nil:
		return json.Unmarshal(data, reply)
	}
	return nil
}

// Get returns the reply to a GET.
func Get[T any](s *Session, path string) (reply T) {
	s.Do("GET "+path, nil, &reply)
	return reply
}
