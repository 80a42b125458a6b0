package jq

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"
)

// decimalOperators names the prelude's stand-in for each operator. With them 0.1 + 0.2 is 0.3 wherever it goes:
// into a comparison or a text as much as into the output.
var decimalOperators = map[gojq.Operator]string{
	gojq.OpAdd: "_plus", gojq.OpSub: "_minus", gojq.OpMul: "_times", gojq.OpDiv: "_over",
	gojq.OpUpdateAdd: "_update_plus", gojq.OpUpdateSub: "_update_minus", gojq.OpUpdateMul: "_update_times", gojq.OpUpdateDiv: "_update_over",
}

// useDecimals replaces the operators in a syntax tree.
func useDecimals(node reflect.Value) {
	switch node.Kind() {
	case reflect.Slice:
		for i := range node.Len() {
			useDecimals(node.Index(i))
		}
	case reflect.Struct:
		for _, field := range node.Fields() {
			useDecimals(field)
		}
	case reflect.Pointer:
		useDecimals(node.Elem())
		if q, _ := reflect.TypeAssert[*gojq.Query](node); q != nil && decimalOperators[q.Op] != "" {
			q.Term = &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: decimalOperators[q.Op], Args: []*gojq.Query{q.Left, q.Right}}}
			q.Left, q.Op, q.Right = nil, 0, nil
		}
	}
}

// A scaled is a decimal: a whole number of units, of which scale, a power of ten, make one.
// Floats hold both exactly, so only the last division rounds.
type scaled struct{ units, scale float64 }

const maxUnits = 1e15

// scaledOf fails for what is no short decimal, such as a third.
func scaledOf(v any) (scaled, bool) {
	f, ok := gojq.ToFloat64(v)
	for scale := 1.0; ok && scale <= maxUnits && math.Abs(f*scale) < maxUnits; scale *= 10 {
		if units := math.Round(f * scale); units/scale == f {
			return scaled{units, scale}, true
		}
	}
	return scaled{}, false
}

func (x scaled) isExact() bool { return math.Abs(x.units) < maxUnits && x.scale <= maxUnits }

func (x scaled) plus(y scaled) scaled {
	scale := max(x.scale, y.scale)
	return scaled{x.units*(scale/x.scale) + y.units*(scale/y.scale), scale}
}

func (x scaled) minus(y scaled) scaled { return x.plus(scaled{-y.units, y.scale}) }

func (x scaled) times(y scaled) scaled { return scaled{x.units * y.units, x.scale * y.scale} }

// over gives a fraction, whose scale is any whole number.
func (x scaled) over(y scaled) scaled {
	scale := max(x.scale, y.scale)
	return scaled{x.units * (scale / x.scale), y.units * (scale / y.scale)}
}

// redo makes a native that is given gojq's result and the two operands, and works a float out again in decimal.
func redo(operation func(x, y scaled) scaled) func(any, []any) any {
	return func(result any, operands []any) any {
		if _, ok := result.(float64); !ok {
			return result
		}
		x, xIsShort := scaledOf(operands[0])
		y, yIsShort := scaledOf(operands[1])
		if z := operation(x, y); xIsShort && yIsShort && z.isExact() {
			return z.units / z.scale
		}
		return result
	}
}

// redoSum is [redo] for add.
func redoSum(result any, args []any) any {
	if _, ok := result.(float64); !ok {
		return result
	}
	items, _ := args[0].([]any)
	sum := scaled{0, 1}
	for _, item := range items {
		if item == nil {
			continue
		}
		x, isShort := scaledOf(item)
		if sum = sum.plus(x); !isShort || !sum.isExact() {
			return result
		}
	}
	return sum.units / sum.scale
}

// decimal returns a finite number as it is written, or else nil.
func decimal(v any) *big.Rat {
	switch v := v.(type) {
	case int:
		return big.NewRat(int64(v), 1)
	case *big.Int:
		return new(big.Rat).SetInt(v)
	case float64:
		x, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'g', -1, 64))
		return x
	case json.Number:
		if strings.ContainsAny(string(v), "eE") { // an exponent could ask for any amount of memory
			f, _ := v.Float64()
			return decimal(f)
		}
		x, _ := new(big.Rat).SetString(string(v))
		return x
	}
	return nil
}

// sortKeys parses the numbers in keys once, which gojq would do at each comparison.
func sortKeys(v any, _ []any) any {
	switch v := v.(type) {
	case []any:
		keys := make([]any, len(v))
		for i, key := range v {
			keys[i] = sortKeys(key, nil)
		}
		return keys
	case json.Number:
		if strings.ContainsAny(string(v), ".eE") {
			if f, err := v.Float64(); err == nil {
				return f
			}
		} else if n, err := strconv.Atoi(string(v)); err == nil {
			return n
		}
	}
	return v
}
