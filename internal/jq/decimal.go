package jq

import (
	"encoding/json"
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
		for i := range node.NumField() {
			useDecimals(node.Field(i))
		}
	case reflect.Pointer:
		useDecimals(node.Elem())
		if q, _ := reflect.TypeAssert[*gojq.Query](node); q != nil && decimalOperators[q.Op] != "" {
			q.Term = &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: decimalOperators[q.Op], Args: []*gojq.Query{q.Left, q.Right}}}
			q.Left, q.Op, q.Right = nil, 0, nil
		}
	}
}

// redo makes a native that is given gojq's result and the two operands, and works a float out again in decimal.
func redo(operation func(z, x, y *big.Rat) *big.Rat) func(any, []any) any {
	return func(result any, operands []any) any {
		if _, ok := result.(float64); !ok {
			return result
		}
		x, y := decimal(operands[0]), decimal(operands[1])
		if x == nil || y == nil || y.Sign() == 0 || isRounded(operands[0]) || isRounded(operands[1]) {
			return result
		}
		exact, _ := operation(x, x, y).Float64()
		return exact
	}
}

// redoSum is [redo] for add.
func redoSum(result any, args []any) any {
	if _, ok := result.(float64); !ok {
		return result
	}
	items, _ := args[0].([]any)
	sum := new(big.Rat)
	for _, item := range items {
		if item == nil {
			continue
		}
		x := decimal(item)
		if x == nil || isRounded(item) {
			return result
		}
		sum.Add(sum, x)
	}
	exact, _ := sum.Float64()
	return exact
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

// isRounded reports a float of more digits than a float keeps, such as a third. It is no decimal that anyone wrote.
func isRounded(v any) bool {
	f, ok := v.(float64)
	return ok && strings.IndexByte(strconv.FormatFloat(max(f, -f), 'e', -1, 64), 'e') > len("1.23456789012345")
}
