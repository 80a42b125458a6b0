package builtin

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed english.yaml
var english string

// A vocabulary is what people say in place of a document's words: general English, and then the API's own.
type vocabulary struct {
	phrases   map[string]string // to the plain word, or to "" for a filler
	standIns  map[string]senses // words that also ask for a list or a field
	spellings []string          // that a typo may stand for
	idioms    []idiom
}

// learn adds a vocabulary file, which may be empty.
func (v *vocabulary) learn(text string) error {
	var file struct {
		Version               int
		Words                 map[string]string
		MayMean               map[string]string `yaml:"may_mean"`
		Spellings, Rewordings string
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); file.Version > 1 {
		return fmt.Errorf("it is of version %d: upgrade restgpt", file.Version)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%w. Its keys are version, words, may_mean, spellings and rewordings, and its lists are text with commas", err)
	}
	for plain, list := range file.Words {
		for _, phrase := range entries(list) {
			v.phrases[phrase] = strings.ToLower(plain)
		}
	}
	for plain, list := range file.MayMean {
		v.standIns[sense(plain)] = append(v.standIns[sense(plain)], sensesIn(list)...)
	}
	idioms, err := idiomsOf(file.Rewordings)
	v.spellings, v.idioms = append(v.spellings, entries(file.Spellings)...), append(v.idioms, idioms...)
	return err
}

func entries(list string) []string {
	return distinct(mapped(strings.Split(strings.ToLower(list), ","), strings.TrimSpace))
}

// An idiom is a turn of phrase, with a plainer way to say the same.
type idiom struct {
	*regexp.Regexp
	plain string
}

// idiomsOf reads lines of the form "pattern => plain", in which NUM stands for a count.
func idiomsOf(table string) (all []idiom, _ error) {
	table = strings.ReplaceAll(table, "NUM", `(\d+|a couple of|(?:half )?a dozen|`+strings.Join(cardinals[2:], "|")+")")
	for _, line := range distinct(mapped(strings.Split(table, "\n"), strings.TrimSpace)) {
		from, to, ok := strings.Cut(line, " =>")
		compiled, err := regexp.Compile(lenient(from))
		if !ok || err != nil {
			return nil, fmt.Errorf("the rewording %q: %w", line, cmp.Or(err, errors.New("write it as PATTERN => WORDS")))
		}
		all = append(all, idiom{compiled, strings.TrimSpace(to)})
	}
	return all, nil
}

// Ellipses are tried after the request as it was typed, since their words may be part of a name.
var ellipses, _ = idiomsOf(`
	^(?:(?:can|could) (?:you|u) |please )?(add|save|like|follow|unfollow|queue|close|remove|delete)(?: up)? (.+?),? and (?:then |after that |also )?(.+?)( (?:to|from) (?:my|the) .+)?$ => $1 $2$4 and $1 $3$4
	^(\w+ (.+?)(?: (?:to|as|from) .+| private| public)?),? and (\w+) its?\b => $1 and $3 $2`)

// wordings returns the ways to put a request, in the order in which to try them. Some may be the same.
func (v *vocabulary) wordings(text string) []string {
	const longest = 2000 // a document's own idioms could make a text grow without end
	plain := text
	for _, i := range v.idioms {
		if len(plain) < longest {
			plain = i.ReplaceAllString(plain, i.plain)
		}
	}
	return append([]string{plain, text}, mapped(ellipses, func(i idiom) string { return i.ReplaceAllString(plain, i.plain) })...)
}
