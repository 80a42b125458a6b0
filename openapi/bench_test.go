package openapi_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/openapi"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readOutside(tb testing.TB, name string) []byte {
	data := must(os.ReadFile(testcorpus.Path(tb, name)))
	if strings.HasSuffix(name, ".gz") {
		return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data)))))
	}
	return data
}

// readyToCall loads a document, lists its operations with their reasons, and checks one call.
func readyToCall(data []byte) *openapi.Spec {
	spec := must(openapi.Parse(data, nil))
	for _, op := range spec.Operations() {
		_ = op.Unsupported()
	}
	op, _, _ := spec.Find(spec.Operations()[len(spec.Operations())/2].String())
	_, _ = op.Check(openapi.Args{})
	return spec
}

// measure also reports the heap that the result keeps.
func measure(b *testing.B, work func() any) {
	b.ReportAllocs()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	var result any
	for b.Loop() {
		result = work()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(result)
	b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/1e6, "kept-MB")
}

func BenchmarkGitHub(b *testing.B) {
	data := readOutside(b, "specs/github.json.gz")
	b.Run("encoding-json", func(b *testing.B) {
		measure(b, func() any {
			var decoded any
			return must(&decoded, json.Unmarshal(data, &decoded))
		})
	})
	b.Run("kin-openapi", func(b *testing.B) {
		measure(b, func() any { return must(openapi3.NewLoader().LoadFromData(data)) })
	})
	b.Run("ready-to-call", func(b *testing.B) {
		measure(b, func() any { return readyToCall(data) })
	})
	search := func(spec *openapi.Spec) any {
		for _, op := range spec.Search("close the login bug and tell alice", 25)[:8] {
			spec.Suppliers(op)
		}
		return spec
	}
	b.Run("ready-and-searched", func(b *testing.B) {
		measure(b, func() any { return search(readyToCall(data)) })
	})
	b.Run("later-search", func(b *testing.B) {
		spec := readyToCall(data)
		search(spec)
		measure(b, func() any { return search(spec) })
	})
}

func BenchmarkOtherDocuments(b *testing.B) {
	for _, name := range []string{"restbench/tmdb_oas.json", "specs/kubernetes.json.gz", "specs/stripe.yaml.gz"} {
		b.Run(name, func(b *testing.B) {
			data := readOutside(b, name)
			measure(b, func() any { return readyToCall(data) })
		})
	}
}

// BenchmarkGrowth shows that ten times the operations cost about ten times as much.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		var paths, schemas []string
		for i := range size {
			paths = append(paths, fmt.Sprintf(`"/things%d/{id}": {"get": {"summary": "Get a thing", "responses": {"200": {"schema": {"$ref": "#/definitions/T%[1]d"}}}}}`, i))
			schemas = append(schemas, fmt.Sprintf(`"T%d": {"properties": {"id": {"type": "integer"}, "next": {"$ref": "#/definitions/T%d"}}}`, i, (i+1)%size))
		}
		data := fmt.Appendf(nil, `{"swagger": "2.0", "paths": {%s}, "definitions": {%s}}`, strings.Join(paths, ","), strings.Join(schemas, ","))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			measure(b, func() any {
				spec := readyToCall(data)
				spec.Suppliers(spec.Search("get a thing", 1)[0])
				return spec
			})
		})
	}
}
