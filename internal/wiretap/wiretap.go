// Package wiretap tells whoever started a request of each exchange that it took, when many share one client.
package wiretap

import (
	"context"

	"github.com/restgpt-go/restgpt/plan"
)

type key struct{}

// With returns a context whose requests are reported to listen.
func With(ctx context.Context, listen func(plan.Exchange)) context.Context {
	return context.WithValue(ctx, key{}, listen)
}

// Report passes an exchange to the context's listener, if it has one.
func Report(ctx context.Context, exchange plan.Exchange) {
	if listen, ok := ctx.Value(key{}).(func(plan.Exchange)); ok {
		listen(exchange)
	}
}
