package ledger

import (
	"net/http"
	"testing"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/openapi"
)

func TestOnlyHeadersThatSayWhatToDoTellWritesApart(t *testing.T) {
	for header, wantSame := range map[string]bool{"Idempotency-Key": true, "If-Match": true, "X-Request-ID": true, "X-Tenant": false} {
		key := func(value string) string {
			args := openapi.Args{Header: map[string]any{header: value}, Body: map[string]any{"name": "Tom"}}
			return TargetOf("", &caller.Request{Method: http.MethodPost, URL: "http://shelter.test/pets", Args: args}).Key()
		}
		if same := key("one") == key("two"); same != wantSame {
			t.Errorf("with another %s, the same write: %v, want %v", header, same, wantSame)
		}
	}
}
