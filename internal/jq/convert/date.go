// Package convert turns what people write (dates, amounts, tables and mail) into data and back, for jq's helpers.
// Where a text can be read in two ways, the error says how a program states which.
package convert

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // zones must not depend on the machine
)

var (
	unixTime    = regexp.MustCompile(`^(\d{9,10}(\.\d+)?|\d{12,13})$`)
	compactDate = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(T|$)`)
	compactTime = regexp.MustCompile(`T(\d\d)(\d\d)(\d\d)`)
	offsetText  = regexp.MustCompile(`^(?:GMT|UTC)?([+-])(\d\d?)(?::?([0-5]\d))?$`)
	// The groups are T, hour, minute, second, fraction, a or p (twice over), and offset.
	timeOfDay = regexp.MustCompile(`(?i)(T?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:\s*([ap])\.?m\b\.?)?|\s*([ap])\.?m\b\.?)` +
		`(\s*(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?)?`)
	zoneRemark = regexp.MustCompile(`\s*(\(.*\)|\[.*\])$`)
	ordinal    = regexp.MustCompile(`^(\d{1,4})(?:st|nd|rd|th)?$`)
)

var orders = []string{"dmy", "mdy", "ymd"}

// ParseDate reads a date, with or without a time of day. Each hint is an order, such as "dmy",
// or the zone of a text that names none, which is otherwise UTC.
func ParseDate(text string, hints ...string) (time.Time, error) {
	zone, order := time.UTC, ""
	for _, hint := range hints {
		var err error
		if hint == "" {
			continue
		}
		if slices.Contains(orders, strings.ToLower(hint)) {
			order = strings.ToLower(hint)
		} else if zone, err = Zone(hint); err != nil {
			return time.Time{}, fmt.Errorf(`%w, or an order: "dmy", "mdy" or "ymd"`, err)
		}
	}
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, nil
	}
	t, err := parseDate(strings.Join(strings.Fields(text), " "), zone, order)
	if err != nil {
		return t, fmt.Errorf("%.60q %w", text, err)
	}
	return t, nil
}

var errNoDate = errors.New("is not a date with a day, a month and a year; for another form, use strptime(format) | mktime")

func parseDate(text string, zone *time.Location, order string) (time.Time, error) {
	if unixTime.MatchString(text) {
		whole, fraction, _ := strings.Cut(text, ".")
		count, _ := strconv.ParseInt(whole, 10, 64) // the pattern has checked it
		if len(whole) > 10 {
			return time.UnixMilli(count), nil
		}
		return time.Unix(count, int64(nanoseconds(fraction))), nil
	}
	text = compactTime.ReplaceAllString(compactDate.ReplaceAllString(text, "$1-$2-$3$4"), "T$1:$2:$3")
	at, text, err := cutClock(text)
	if err != nil {
		return time.Time{}, err
	}
	var parts []string
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,()[]", r) }) {
		if field[0] > '9' && (strings.Contains(field, "/") || isAbbreviation(field)) {
			if named, err := Zone(field); err == nil {
				zone = named
				continue
			}
		}
		for _, part := range strings.FieldsFunc(strings.ToLower(field), func(r rune) bool { return strings.ContainsRune("-/.", r) }) {
			if !isFiller(part) {
				parts = append(parts, part)
			}
		}
	}
	day, err := calendarDay(parts, order)
	if at.zone != nil {
		zone = at.zone
	}
	return time.Date(day.Year(), day.Month(), day.Day(), at.hour, at.minute, at.second, at.nanosecond, zone), err
}

type clock struct {
	hour, minute, second, nanosecond int
	zone                             *time.Location // nil without an offset
}

// cutClock takes the time of day out of a text. With none, it is midnight.
func cutClock(text string) (at clock, rest string, err error) {
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return at, text, nil
	}
	at = clock{hour: digits(m[2]), minute: digits(m[3]), second: digits(m[4]), nanosecond: nanoseconds(m[5])}
	half, offset := strings.ToLower(m[6]+m[7]), m[8]
	if at.hour > 23 || at.minute > 59 || at.second > 60 || half != "" && at.hour > 12 {
		return at, "", errors.New("has a time of day that does not exist")
	}
	if half != "" {
		at.hour %= 12
	}
	if half == "p" {
		at.hour += 12
	}
	rest = strings.Replace(text, m[0], " ", 1)
	if offset == "" {
		return at, rest, nil
	}
	if offset[0] == '-' && m[1] == "" && m[4] == "" {
		return at, "", errors.New("seems to be a span of time: split it first")
	}
	if at.zone, err = Zone(strings.TrimSpace(offset)); err != nil {
		return at, "", errors.New("has an offset that does not exist")
	}
	return at, zoneRemark.ReplaceAllString(rest, ""), nil
}

// calendarDay returns the one day that three parts can mean.
func calendarDay(parts []string, order string) (time.Time, error) {
	if len(parts) != 3 {
		return time.Time{}, errNoDate
	}
	named := slices.ContainsFunc(parts, func(part string) bool { return monthNamed(part) > 0 })
	candidates := orders
	switch yearFirst := len(parts[0]) == 4 && digits(parts[0]) > 0; {
	case yearFirst:
		candidates = []string{"ymd"}
	case named && order != "ymd":
		candidates = []string{"dmy", "mdy"}
	case order != "":
		candidates = []string{order}
	}
	var days []time.Time
	for _, candidate := range candidates {
		part := func(letter byte) string { return parts[strings.IndexByte(candidate, letter)] }
		if day, ok := dayOf(part('y'), part('m'), part('d')); ok && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	switch len(days) {
	case 0:
		return time.Time{}, errNoDate
	case 1:
		return days[0], nil
	}
	return time.Time{}, fmt.Errorf(`could be %s or %s: state the order, as in fromdate("dmy") or fromdate("mdy")`,
		days[0].Format("2 January 2006"), days[1].Format("2 January 2006"))
}

func dayOf(year, month, day string) (time.Time, bool) {
	layout := "2006 1 2"
	if len(year) == 2 {
		layout = "06 1 2"
	}
	if number := monthNamed(month); number > 0 {
		month = strconv.Itoa(number)
	}
	t, err := time.Parse(layout, year+" "+month+" "+ordinal.ReplaceAllString(day, "$1"))
	return t, err == nil
}

func monthNamed(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

func isFiller(word string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return true
		}
	}
	return slices.Contains([]string{"at", "of", "on", "the", "@"}, word)
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

// digits is 0 for what is not a number.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func nanoseconds(fraction string) int { return digits((fraction + "000000000")[:9]) }

// Abbreviations with rival meanings, such as IST, are left out. CST is as in mail: North America's.
var (
	hoursAhead = map[string]int{
		"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9,
		"AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
	}
	regions = map[string]string{"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}

	loadedZones sync.Map
)

func isAbbreviation(word string) bool {
	_, fixed := hoursAhead[strings.ToUpper(word)]
	return fixed || regions[strings.ToUpper(word)] != ""
}

// Zone finds a zone by its name, its abbreviation or its offset.
func Zone(name string) (*time.Location, error) {
	upper := strings.ToUpper(name)
	if hours, ok := hoursAhead[upper]; ok {
		return time.FixedZone(upper, hours*3600), nil
	}
	if m := offsetText.FindStringSubmatch(upper); m != nil && digits(m[2]) < 24 {
		return time.FixedZone("", digits(m[1]+"1")*(digits(m[2])*3600+digits(m[3])*60)), nil
	}
	if region, ok := regions[upper]; ok {
		name = region
	}
	if zone, ok := loadedZones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, fmt.Errorf(`%.40q is not a zone such as "Europe/Paris" or "+05:30"`, name)
	}
	loadedZones.Store(name, zone)
	return zone, nil
}
