package recipe

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itchyny/gojq"
	"golang.org/x/text/unicode/norm"

	"github.com/restgpt-go/restgpt/internal/words"
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	isNumber   = regexp.MustCompile(`^(0|[1-9]\d*)(\.\d+)?$`).MatchString
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func plain(scalar any) string { return fmt.Sprint(scalar) }

// quote spells JSON data as jq source.
func quote(value any) string {
	data, _ := gojq.Marshal(value) // it never fails
	return string(data)
}

// field is the jq that reads a key.
func field(key string) string {
	if identifier.MatchString(key) {
		return "." + key
	}
	return "[" + quote(key) + "]"
}

func isGap(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// fold returns the words of a text, with single spaces, and without case, accents or punctuation.
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.Join(strings.FieldsFunc(bare, isGap), " ")
}

// mentions reports whether text holds the phrase in whole words, whatever the case and punctuation.
func mentions(text, phrase string) bool { return len(mentioned(text, []string{phrase})) > 0 }

// mentioned returns those of the phrases that the text mentions.
func mentioned(text string, phrases []string) []string {
	text = " " + fold(text) + " " + fold(strings.NewReplacer("'", " ", "’", " ").Replace(text)) + " "
	return slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool { return !strings.Contains(text, " "+fold(phrase)+" ") })
}

// isStemIn reports a word of which the text has some form, as "close" is of "closed".
func isStemIn(text, word string) bool {
	return slices.ContainsFunc(words.Split(text), func(said string) bool { return words.Stem(said) == words.Stem(strings.ToLower(word)) })
}

// isBorder reports whether a word may begin or end at an offset.
func isBorder(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isGap(before) || isGap(after)
}

func wholeNumber(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil
}

var numeral = regexp.MustCompile(`\d{1,3}(,\d{3})+\b|\d+(\.\d+)?`)

func numbersIn(text string) (numbers []float64) {
	for _, written := range numeral.FindAllString(text, -1) {
		number, _ := strconv.ParseFloat(strings.ReplaceAll(written, ",", ""), 64)
		numbers = append(numbers, number)
	}
	return numbers
}

func mentionsCount(text string, count int) bool {
	names := []string{strconv.Itoa(count)}
	if small := strings.Fields("zero one two three four five six seven eight nine ten"); count < len(small) {
		names = append(names, small[count])
	}
	return slices.ContainsFunc(names, func(name string) bool { return mentions(text, name) })
}
