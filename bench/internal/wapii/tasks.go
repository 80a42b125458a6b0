package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

const (
	sampleSize = 80
	sampleSeed = 1
)

// faultyGold lists the sample's tasks that a right request would fail. It is model-labelled, and was fixed before any run.
var faultyGold = map[string]string{
	"slack 18":  "the task asks for public channels, and the gold has no such filter",
	"slack 19":  "the gold's prefs have a form that the document does not give, and let nobody thread",
	"slack 72":  "the gold gives a bare id for a list that task 71 gives as objects",
	"slack 123": "the gold is a POST, and the document has only a GET",
	"slack 169": "the gold's view has a title that the task does not give",
	"slack 173": "the gold is a POST, and the document has only a GET",
}

var documents = map[string]string{"slack": "specs/slack.json.gz", "google_calendar_v3": "wapiibench/google_calendar_v3.yaml"}

// A task's "<calendarId>" is the id itself, which unescaped would be read as a placeholder.
var escapeBrackets = strings.NewReplacer("<", "%3C", ">", "%3E")

type task struct {
	API    string
	Index  int
	Text   string `json:"task"`
	Config struct {
		URL, Method  string
		Params, Data map[string]any
	}
	spec *openapi.Spec
	gold call
}

func (t task) String() string { return fmt.Sprint(t.API, " ", t.Index) }

func loadSample(ctx context.Context, dir string) ([]task, error) {
	data, err := os.ReadFile(filepath.Join(dir, "wapiibench", "tasks.json"))
	if err != nil {
		return nil, fmt.Errorf("%w: give the data's folder with -data", err)
	}
	var all []task
	if err := decodeJSON(data, &all); err != nil {
		return nil, err
	}
	specs := map[string]*openapi.Spec{}
	for api, file := range documents {
		if specs[api], err = openapi.Load(ctx, filepath.Join(dir, file), nil); err != nil {
			return nil, err
		}
	}
	picks := rand.New(rand.NewPCG(sampleSeed, 0)).Perm(len(all))[:min(sampleSize, len(all))]
	var sample []task
	for _, i := range slices.Sorted(slices.Values(picks)) {
		t := all[i]
		if t.spec = specs[t.API]; t.spec == nil {
			return nil, fmt.Errorf("%s: there is no document for that API", t)
		}
		base := strings.TrimSuffix(t.spec.Operations()[0].Servers()[0].URL, "/")
		t.gold = newCall(t.spec, strings.ToUpper(t.Config.Method), escapeBrackets.Replace(strings.TrimPrefix(t.Config.URL, base)))
		maps.Copy(t.gold.Query, t.Config.Params)
		maps.Copy(t.gold.Body, t.Config.Data)
		sample = append(sample, t)
	}
	return sample, nil
}

func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}
