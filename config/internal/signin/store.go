package signin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/oauth2"

	"github.com/restgpt-go/restgpt/internal/file"
)

const (
	grantVersion = 1
	// expiryMargin keeps a token from expiring on its way to the API.
	expiryMargin = 10 * time.Second
)

// A grant is a stored sign-in. The app's secret is never part of it.
type grant struct {
	Version      int       `json:"version"`
	ClientID     string    `json:"client_id"`
	AppOnly      bool      `json:"app_only,omitempty"`
	AccessToken  string    `json:"access_token"`
	RefreshToken string    `json:"refresh_token,omitempty"`
	Expiry       time.Time `json:"expiry,omitzero"`
}

func newGrant(clientID string, token *oauth2.Token) *grant {
	return &grant{Version: grantVersion, ClientID: clientID, AccessToken: token.AccessToken, RefreshToken: token.RefreshToken, Expiry: token.Expiry}
}

func (g *grant) fresh() bool {
	return g != nil && (g.Expiry.IsZero() || time.Until(g.Expiry) > expiryMargin)
}

// read returns nil if nothing is stored.
func (a *Account) read() (*grant, error) {
	data, err := os.ReadFile(a.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the sign-in: %w", err)
	}
	var stored grant
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > grantVersion:
		return nil, fmt.Errorf("%s was written by a newer restgpt: upgrade, or run `%s` again", a.Path, a.Command)
	case err != nil || stored.AccessToken == "":
		return nil, fmt.Errorf("%s is damaged: run `%s` again", a.Path, a.Command)
	}
	return &stored, nil
}

// lock shuts out other writers, in this process and in others. Readers need none, since writes are atomic.
func (a *Account) lock() (unlock func(), err error) {
	folder := filepath.Dir(a.Path)
	if err = os.MkdirAll(folder, 0o700); err == nil {
		var held *lockedfile.File
		if held, err = lockedfile.OpenFile(filepath.Join(folder, ".lock"), os.O_RDWR|os.O_CREATE, 0o600); err == nil {
			return func() { held.Close() }, nil
		}
	}
	return nil, fmt.Errorf("opening the stored sign-ins: %w", err)
}

func (a *Account) write(g *grant) error {
	data, err := json.Marshal(g)
	if err == nil {
		err = file.Store(a.Path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("storing the sign-in: %w", err)
	}
	return nil
}

func (a *Account) remove() (existed bool, err error) {
	if err = os.Remove(a.Path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// replace changes what is stored, and forgets the token in memory.
func (a *Account) replace(change func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	unlock, err := a.lock()
	if err != nil {
		return err
	}
	defer unlock()
	a.grant = nil
	return change()
}

func (a *Account) store(g *grant) error {
	return a.replace(func() error { return a.write(g) })
}

// SignOut removes the stored tokens, and reports whether there were any.
func (a *Account) SignOut() (existed bool, err error) {
	err = a.replace(func() error {
		existed, err = a.remove()
		return err
	})
	return existed, err
}
