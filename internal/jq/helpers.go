package jq

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/itchyny/gojq"
	"github.com/itchyny/timefmt-go"

	"github.com/restgpt-go/restgpt/internal/jq/convert"
)

// Helpers tells a model of the functions that jq itself lacks, but for best.
const Helpers = `More jq: tobase64url, frombase64url; {to,cc,bcc,from,subject,text,html,in_reply_to}|tomail (RFC 822 text); ` +
	`frommail gives those and attachments; fromdate reads any usual date as Unix time, also fromdate("Europe/Paris";"dmy"); ` +
	`todate("Asia/Tokyo"), todate(zone;"%F %R"); fromamount reads "$1,234.50", "(45)", "12%" (0.12), fromamount(".") names the decimal mark; ` +
	`toamount("$1,234.50") writes like that sample; fromcsv gives rows; toobjects keys rows by their header, toobjects("row") adds row numbers. ` +
	`Decimal arithmetic is exact. Join with INDEX(.id).`

// natives are the functions that are written in Go. The prelude has the rest.
var natives = []gojq.CompilerOption{
	gojq.WithFunction("_best", 2, 2, best),
	gojq.WithFunction("_redo_plus", 2, 2, redo(scaled.plus)),
	gojq.WithFunction("_redo_minus", 2, 2, redo(scaled.minus)),
	gojq.WithFunction("_redo_times", 2, 2, redo(scaled.times)),
	gojq.WithFunction("_redo_over", 2, 2, redo(scaled.over)),
	gojq.WithFunction("_redo_sum", 1, 1, redoSum),
	gojq.WithFunction("_sort_keys", 0, 0, sortKeys),
	helper("tobase64url", 0, 0, toBase64URL),
	helper("frombase64url", 0, 0, fromBase64URL),
	helper("tomail", 0, 0, func(fields map[string]any, _ []string) (any, error) { return convert.WriteMail(fields) }),
	helper("frommail", 0, 0, func(raw string, _ []string) (any, error) { return convert.ReadMail(raw) }),
	helper("fromdate", 1, 2, fromDate),
	helper("todate", 1, 2, toDate),
	helper("fromamount", 0, 1, fromAmount),
	helper("toamount", 1, 1, toAmount),
	helper("fromcsv", 0, 1, fromCSV),
	helper("toobjects", 0, 1, toObjects),
}

// helper declares a function whose arguments are strings. It is given maxArgs of them: those left out are empty.
func helper[Input any](name string, minArgs, maxArgs int, f func(Input, []string) (any, error)) gojq.CompilerOption {
	return gojq.WithFunction(name, minArgs, maxArgs, func(value any, args []any) any {
		input, ok := value.(Input)
		if !ok && any(input) != nil {
			return fmt.Errorf("%s needs %s as its input, not %s", name, withArticle(gojq.TypeOf(input)), gojq.TypeOf(value))
		}
		texts := make([]string, maxArgs)
		for i, arg := range args {
			if texts[i], ok = arg.(string); !ok {
				return fmt.Errorf("%s takes a string as its argument, not %s", name, gojq.TypeOf(arg))
			}
		}
		output, err := f(input, texts)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return output
	})
}

func withArticle(kind string) string {
	if kind == "string" {
		return "a string"
	}
	return "an " + kind
}

func toBase64URL(text string, _ []string) (any, error) {
	return base64.URLEncoding.EncodeToString([]byte(text)), nil
}

var toURLAlphabet = strings.NewReplacer("+", "-", "/", "_")

func fromBase64URL(text string, _ []string) (any, error) {
	data, err := base64.RawURLEncoding.DecodeString(toURLAlphabet.Replace(strings.TrimRight(text, "=\r\n ")))
	return string(data), err
}

func parseDate(value any, hints ...string) (time.Time, error) {
	text, ok := value.(string)
	if x := decimal(value); x != nil {
		text, ok = string(number(x)), true
	}
	if !ok {
		return time.Time{}, fmt.Errorf("%s is not a date", gojq.TypeOf(value))
	}
	return convert.ParseDate(text, hints...)
}

func fromDate(value any, hints []string) (any, error) {
	t, err := parseDate(value, hints...)
	seconds := big.NewRat(int64(t.Nanosecond()), 1e9)
	return number(seconds.Add(seconds, big.NewRat(t.Unix(), 1))), err
}

func toDate(value any, args []string) (any, error) {
	zone, err := convert.Zone(args[0])
	if err != nil {
		return nil, err
	}
	// Seconds pass this in the year 5138, so more are the milliseconds that fromdate knows.
	const maxSeconds = 1e11
	var t time.Time
	if seconds, ok := gojq.ToFloat64(value); ok && math.Abs(seconds) < maxSeconds {
		t = time.UnixMicro(int64(math.Round(seconds * 1e6)))
	} else if t, err = parseDate(value, args[0]); err != nil {
		return nil, err
	}
	if args[1] == "" {
		return t.In(zone).Format(time.RFC3339), nil
	}
	return timefmt.Format(t.In(zone), args[1]), nil
}

func fromAmount(value any, args []string) (any, error) {
	text, isText := value.(string)
	switch {
	case value == nil || gojq.TypeOf(value) == "number":
		return value, nil
	case !isText:
		return nil, fmt.Errorf("%s is not an amount", gojq.TypeOf(value))
	case strings.TrimSpace(text) == "":
		return nil, nil
	}
	amount, err := convert.ParseAmount(text, args[0])
	if err != nil {
		return nil, err
	}
	return number(amount), nil
}

func toAmount(value any, args []string) (any, error) {
	amount := decimal(value)
	if amount == nil {
		return nil, fmt.Errorf("%s is not a finite number: for a text, use fromamount first", gojq.Preview(value))
	}
	return convert.FormatAmount(amount, args[0])
}

// number writes a decimal in full, with no needless zeros.
func number(x *big.Rat) json.Number {
	decimals, _ := x.FloatPrec()
	return json.Number(x.FloatString(decimals))
}

func fromCSV(text string, args []string) (any, error) {
	if len([]rune(args[0])) > 1 {
		return nil, errors.New("the separator must be one character")
	}
	records, err := convert.ParseCSV(text, []rune(args[0] + "\x00")[0])
	rows := make([]any, len(records))
	for i, record := range records {
		row := make([]any, len(record))
		for j, cell := range record {
			row[j] = cell
		}
		rows[i] = row
	}
	return rows, err
}

func toObjects(list []any, args []string) (any, error) {
	rows := make([][]any, len(list))
	for i, item := range list {
		var ok bool
		if rows[i], ok = item.([]any); !ok && item != nil {
			return nil, fmt.Errorf("each row must be an array, and row %d is %s", i+1, gojq.Preview(item))
		}
	}
	return convert.Objects(rows, args[0])
}
