package convert

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

var (
	// The groups are what comes before the figure, the figure, and what follows.
	amountText = regexp.MustCompile(`^(\D*?)([.,]?\d(?:[\d.,'’ \x{a0}\x{202f}]*\d)?)(\D*)$`)
	// Groups are of three digits, or of two before the last as in India.
	grouped   = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})$`)
	groupMark = regexp.MustCompile(`\D`)
	eitherWay = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	affix     = regexp.MustCompile(`[A-Z]{0,2}\$|\pL+\.?|[^\s\p{Zs}]`)
	symbol    = regexp.MustCompile(`\p{Sc}|^(kr|zł|Kč|Fr|Rs|R)\.?$`)

	scales = map[string]*big.Rat{
		"%": big.NewRat(1, 100), "k": big.NewRat(1e3, 1), "K": big.NewRat(1e3, 1), "M": big.NewRat(1e6, 1), "B": big.NewRat(1e9, 1), "bn": big.NewRat(1e9, 1),
	}
	// A comma in an amount of these parts thousands.
	pointCurrencies = []string{"$", "US$", "£", "¥", "₹", "USD", "GBP", "JPY", "INR"}
)

// ParseAmount reads a number as people write it. The decimal mark is ".", "," or empty to have it worked out.
func ParseAmount(text, mark string) (*big.Rat, error) {
	if mark != "" && mark != "." && mark != "," {
		return nil, errors.New(`the decimal mark is "." or ","`)
	}
	notAmount := func() error {
		return fmt.Errorf(`%.60q is not an amount such as "$1,234.50", "(45.00)" or "12%%"`, text)
	}
	m := amountText.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return nil, notAmount()
	}
	figure := m[2]
	factor, units, ok := readAffixes(m[1], m[3])
	if !ok {
		return nil, notAmount()
	}
	if mark == "" {
		mark = decimalMark(figure)
		switch {
		case !eitherWay.MatchString(figure) || slices.Contains(units, "%"):
		case mark == "," && slices.ContainsFunc(units, func(unit string) bool { return slices.Contains(pointCurrencies, unit) }):
			mark = "."
		default:
			return nil, fmt.Errorf(`in %.60q the %q could part thousands or decimals: state the decimal mark, as in fromamount(".") or fromamount(",")`, text, mark)
		}
	}
	whole, decimals, _ := strings.Cut(figure, mark)
	if !grouped.MatchString(groupMark.ReplaceAllString(whole, "_")) || groupMark.MatchString(decimals) {
		return nil, notAmount()
	}
	amount, ok := new(big.Rat).SetString("0" + groupMark.ReplaceAllString(whole, "") + "." + decimals + "0")
	if !ok {
		return nil, notAmount()
	}
	return amount.Mul(amount, factor), nil
}

// readAffixes returns what the sign and any scale multiply a figure by, and the currencies and scales that are named.
func readAffixes(before, after string) (factor *big.Rat, units []string, ok bool) {
	factor = big.NewRat(1, 1)
	bracketed := strings.Contains(before, "(") && strings.Contains(after, ")")
	negative := bracketed
	leading := affix.FindAllString(before, -1)
	for i, token := range append(leading, affix.FindAllString(after, -1)...) {
		_, unknown := currency.ParseISO(token)
		switch {
		case token == "-" || token == "−" || token == "–":
			negative = true
		case token == "+" && i < len(leading), bracketed && (token == "(" || token == ")"):
		case scales[token] != nil && i == len(leading):
			factor.Set(scales[token])
			units = append(units, token)
		case symbol.MatchString(token) && token != "¢" || unknown == nil:
			units = append(units, token)
		default:
			return nil, nil, false
		}
	}
	if negative {
		factor.Neg(factor)
	}
	return factor, units, true
}

// decimalMark is the last point or comma, unless that one is repeated.
func decimalMark(figure string) string {
	last := strings.LastIndexAny(figure, ".,")
	if last >= 0 && (figure[last] == ',') == (strings.Count(figure, figure[last:last+1]) == 1) {
		return ","
	}
	return "."
}

// FormatAmount writes an amount as the sample is written: with its symbols, separators and number of decimals.
// Halves are rounded away from zero.
func FormatAmount(amount *big.Rat, sample string) (string, error) {
	m := amountText.FindStringSubmatch(sample)
	if m == nil {
		return "", fmt.Errorf(`%.60q is not a sample such as "$1,234.50", "1.234,50 €" or "0.00"`, sample)
	}
	before, figure, after := m[1], m[2], m[3]
	mark := decimalMark(figure)
	sampleWhole, sampleDecimals, _ := strings.Cut(figure, mark)
	if eitherWay.MatchString(figure) {
		sampleWhole, sampleDecimals = figure, ""
	}
	size := new(big.Rat).Abs(amount)
	if scale := scales[affix.FindString(after)]; scale != nil {
		size.Quo(size, scale)
	}
	whole, decimals, hasDecimals := strings.Cut(size.FloatString(len(sampleDecimals)), ".")
	negative := amount.Sign() < 0 && strings.Trim(whole+decimals, "0") != ""
	separator := groupMark.FindString(sampleWhole)
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + separator + whole[i:]
	}
	if hasDecimals {
		whole += mark + decimals
	}
	text := strings.TrimPrefix(before, "-") + whole + after
	bracketed := strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")")
	switch {
	case bracketed && !negative:
		return text[1 : len(text)-1], nil
	case negative && !bracketed:
		return "-" + text, nil
	}
	return text, nil
}
