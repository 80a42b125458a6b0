package usage_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/internal/jq/usage"
)

var page = func() (value map[string]any) {
	_ = json.Unmarshal([]byte(`{"total":9,"results":[{"id":1,"name":"a","tags":["x"],"owner":{"login":"z"}},{"id":2,"name":"b","tags":[],"nick":"B"},{"id":3,"name":"c","tags":[]}]}`), &value)
	return value
}()

func TestVariables(t *testing.T) {
	for source, want := range map[string]string{
		`{id:$pet.id,body:{$name}}`:                      "pet name",
		`"costs $5 or $price"`:                           "",
		`"\($a) and \(@base64 "\($b)")"`:                 "a b",
		`.[] as $x | $x + $y # $z`:                       "y",
		`. as {a:$a,$b} | [$a,$b,$c]`:                    "c",
		`reduce $list[] as $n ($start; . + $n * $k)`:     "list start k",
		`def f($p): $p + $q; f($r) | .[$i:$j]`:           "q r i j",
		`if $a then $b elif $c then $d else $e end`:      "a b e c d",
		`try $a catch $b | del(.[$c]) | {($d): 1} | -$e`: "a b c d e",
	} {
		if got := strings.Join(usage.Of(source).Variables, " "); got != want {
			t.Errorf("%s uses %q, want %q", source, got, want)
		}
	}
}

func TestMissingFields(t *testing.T) {
	for source, want := range map[string]string{
		`[.results[]|select(.kind=="cat")]|length`:         "kind",
		`{cases:(.results|map(select(.owner.name=="z")))}`: "name",
		`.items|length`: "items",
		`.results|group_by(.name)|map({n:(map(.price)|add)})`:  "price",
		`.results as $all|$all|max_by(.age).name`:              "age",
		`[.results[]|{id}]|map(select(.name=="a"))`:            "name",
		`.results|map(.rate=.id/2)|sort_by(.rate)`:             "",
		`.results|map(.+{rate:1})|sort_by(.rate)|.[0].name`:    "",
		`.results|map({id}|.count=1|.seen//false)`:             "",
		`.results|map(.name//.title)|sort`:                     "",
		`.results|map(del(.absent))`:                           "",
		`.results|map(select(.nick=="B"))`:                     "",
		`.results|map(.alias//.name)`:                          "",
		`.results|map(select(has("alias")),.alias?)`:           "",
		`.results[0]|to_entries|map(.key)`:                     "",
		`.results|INDEX(.id) as $by|$by["1"].name`:             "",
		`.results|map(.stats.n|=.+1|.stats.n)`:                 "",
		`.results|map(if .nick then .nick else .fallback end)`: "",
	} {
		use := usage.Of(source)
		missing := slices.Clone(use.Dropped)
		for _, read := range use.Reads {
			if field, _ := read.Missing(page); field != "" && !read.Optional {
				missing = append(missing, field)
			}
		}
		if got := strings.Join(slices.Compact(missing), " "); got != want {
			t.Errorf("%s misses %q, want %q", source, got, want)
		}
	}
}

func TestNeedsAll(t *testing.T) {
	for source, want := range map[string]bool{
		``: true, `.results`: true, `.results|length`: true, `[.results[].id]`: true, `.results[]|{id}`: true, `.results[-1]`: true,
		`.results|sort_by(.id)|.[0]`: true, `.results|max_by(.id)`: true, `.results[:5]`: true, `.results[1:]`: true, `[..|.id?]`: true,
		`[.results[]|select(.id>1)][:2]`: true, `{n:.total,ids:(.results|map(.id))}`: true, `reduce .results[] as $r (0;.+1)`: true,
		`.results|map(1)`: true, `def all_of: .results; all_of`: true, `.results|any(.id==7)`: true,

		`.total`: false, `.results[0]|{id,tags}`: false, `.results[:2]|map(.id)`: false, `[.results[]|{id}][:3]`: false,
		`[limit(2;.results[])]|length`: false, `first(.results[]|select(.id>1))`: false, `.results|map(select(.id>1))|.[0].tags[]`: false,
		`.results|best(.name;"a")|{id}`: false, `.results[0].tags[:9]`: false,
	} {
		if got := usage.Of(source).NeedsAll(page, page["results"].([]any)); got != want {
			t.Errorf("%s needs all: %v, want %v", source, got, want)
		}
	}
}

func TestOriginOf(t *testing.T) {
	for source, want := range map[string]struct {
		null, constant bool
		from           string
	}{
		`{body:{a:null}}`:                    {true, true, ""},
		`{body:{a:[]}}`:                      {false, true, ""},
		`{body:{a:($ids//[])}}`:              {false, false, ""},
		`{body:{a:[$l[]|select(.x)|1]}}`:     {false, false, ""},
		`{body:{a:([]+$ids)}}`:               {false, false, ""},
		`{body:{a:$r.b,note:"null"}}`:        {false, false, "b"},
		`{body:{a:($r.b//null)}}`:            {true, false, "b"},
		`{body:($r|.x=1)}`:                   {false, false, "a"},
		`{body:($r|.a=null)}`:                {true, true, ""},
		`{body:($r+{a:[]})}`:                 {false, true, ""},
		`{body:($r|.a-=["x"])}`:              {false, false, "a"},
		`{body:{a:[$r.a[]|select(.!="x")]}}`: {false, false, "a"},
	} {
		origin := usage.Of(source).OriginOf([]string{"body", "a"})
		from := ""
		if len(origin.Paths) > 0 {
			from = origin.Paths[0].Name()
		}
		if origin.Null != want.null || origin.Constant != want.constant || from != want.from {
			t.Errorf("%s: got %+v, want %+v", source, origin, want)
		}
	}
}
