package kinto

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// A State is all that a server holds, without times of change or generated ids.
type State struct {
	// Records holds each collection's records, as in Records["shop/orders"]["o0001"].
	// Those whose ids the server chose are new-1, new-2 and so on, in the order of their content.
	Records map[string]map[string]rest.Object `json:"records"`
	// Objects holds the accounts, buckets, collections and groups, by path.
	Objects map[string]rest.Object `json:"objects"`
	// Permissions holds who may do what, as in Permissions["/buckets/shop"]["read"]["account:dana"].
	Permissions map[string]map[string]map[string]bool `json:"permissions"`
	Truth       Truth                                 `json:"truth"`
}

// Truth is what the seed knows and no record says.
type Truth struct {
	// Tickets holds each ticket's category, by id.
	Tickets map[string]string `json:"tickets"`
}

var (
	recordPath  = regexp.MustCompile(`^/buckets/([^/]+)/collections/([^/]+)/records/([^/]+)$`)
	generatedID = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

// Snapshot reads the server's storage, and so sees what no account may read too.
func (s *Server) Snapshot(ctx context.Context) (*State, error) {
	var stored map[string]struct {
		Data        rest.Object
		Permissions map[string][]string
	}
	if err := s.ReadState(ctx, &stored); err != nil {
		return nil, err
	}
	state := &State{
		Records: map[string]map[string]rest.Object{}, Objects: map[string]rest.Object{},
		Permissions: map[string]map[string]map[string]bool{}, Truth: s.arena.truth,
	}
	generated := map[string][]rest.Object{}
	for path, object := range stored {
		delete(object.Data, "id")
		delete(object.Data, "last_modified")
		for permission, principals := range object.Permissions {
			for _, principal := range principals {
				inner(inner(state.Permissions, path), permission)[principal] = true
			}
		}
		record := recordPath.FindStringSubmatch(path)
		if record == nil {
			state.Objects[path] = object.Data
		} else if collection, id := strings.Join(record[1:3], "/"), record[3]; generatedID.MatchString(id) {
			generated[collection] = append(generated[collection], object.Data)
		} else {
			inner(state.Records, collection)[id] = object.Data
		}
	}
	for collection, records := range generated {
		slices.SortFunc(records, func(a, b rest.Object) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for i, record := range records {
			inner(state.Records, collection)[fmt.Sprint("new-", i+1)] = record
		}
	}
	return state, nil
}

// inner returns the map under a key, which it makes if need be.
func inner[V any](outer map[string]map[string]V, key string) map[string]V {
	if outer[key] == nil {
		outer[key] = map[string]V{}
	}
	return outer[key]
}
