// Kinopenapi shows a program that already holds its API's document as an *openapi3.T.
// It runs against the TMDB sandbox, and needs no account or model:
//
//	go run ./examples/kinopenapi
package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/builtin"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	server := httptest.NewServer(tmdb.New(nil))
	defer server.Close()
	doc, err := openapi3.NewLoader().LoadFromData(tmdb.Document()) // yours may be generated, or built in code
	if err != nil {
		return err
	}

	spec, err := specOf(ctx, doc)
	if err != nil {
		return err
	}
	agent, err := restgpt.New(restgpt.Config{
		APIs:   []restgpt.API{{Spec: spec, BaseURL: server.URL, Credentials: restgpt.Token("any-token")}},
		Stages: builtin.Stages(),
	})
	if err != nil {
		return err
	}
	result, err := agent.Run(ctx, "Who directed Titanic?", nil)
	if err != nil {
		return err
	}
	fmt.Println(result.Answer)
	return nil
}

func specOf(ctx context.Context, doc *openapi3.T) (*openapi.Spec, error) {
	doc.InternalizeRefs(ctx, nil) // a document in memory cannot refer to other files
	data, err := doc.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return openapi.Parse(data, nil)
}
