// Command serve starts a suite's seeded server for a look at its data, until it is interrupted.
// It writes the API's document and the judge's snapshot to a folder.
//
//	go run ./bench/internal/arena/serve kinto FOLDER
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/bench/suites/sites"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: serve SUITE FOLDER")
	}
	if err := serve(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func serve(name, folder string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	open := suites.Open
	if slices.Contains(sites.Names(), name) {
		open = sites.Open
	}
	suite, err := open(ctx, name, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, suite.Close()) }()
	env, err := suite.Start(ctx)
	if err != nil {
		return err
	}
	if env.Close == nil || env.Snapshot == nil {
		return fmt.Errorf("the suite %s has no real server: use restgpt sandbox", name)
	}
	defer func() { err = errors.Join(err, env.Close()) }()
	state, err := env.Snapshot(ctx)
	if err != nil {
		return err
	}
	snapshot, err := json.MarshalIndent(state, "", " ")
	if err := errors.Join(err, os.MkdirAll(folder, 0o750),
		os.WriteFile(filepath.Join(folder, "document.json"), env.Document, 0o600),
		os.WriteFile(filepath.Join(folder, "snapshot.json"), snapshot, 0o600)); err != nil {
		return err
	}
	fmt.Println(cmp.Or(env.API.BaseURL, env.API.Instructions)) // a site's instructions give its URL
	<-ctx.Done()
	return nil
}
