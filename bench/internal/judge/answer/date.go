package answer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// monthNames are in English, Spanish, French, German, Italian and Portuguese, without accents.
var monthNames = [12]string{
	"january jan enero janvier januar gennaio janeiro",
	"february feb febrero fevrier februar febbraio fevereiro",
	"march mar marzo mars marz marco",
	"april apr abril avril aprile",
	"may mayo mai maggio maio",
	"june jun junio juin juni giugno junho",
	"july jul julio juillet juli luglio julho",
	"august aug agosto aout",
	"september sep sept septiembre septembre settembre setembro",
	"october oct octubre octobre oktober ottobre outubro",
	"november nov noviembre novembre novembro",
	"december dec diciembre decembre dezember dicembre dezembro", //nolint:misspell // French
}

var (
	isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d($|[T ]\d)`)

	dayPattern   = `(\d{1,2})(?:st|nd|rd|th|er|o|\.)?`
	monthPattern = `(` + strings.ReplaceAll(strings.Join(monthNames[:], " "), " ", "|") + `)\.?`
	yearPattern  = `,?[ -](?:del? |of )?(\d{4})\b`

	// dateForms give the places of the year, the month and the day. 3/4/1999 is read both ways.
	dateForms = []struct {
		pattern          *regexp.Regexp
		year, month, day int
	}{
		{regexp.MustCompile(`\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t[\d:.+]+z?|\b)`), 1, 2, 3},
		{regexp.MustCompile(`(\d{4}) ?(?:年|` + read("년").folded + `) ?(\d\d?) ?(?:月|` + read("월").folded + `) ?(\d\d?)`), 1, 2, 3},
		{regexp.MustCompile(`\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b`), 3, 2, 1},
		{regexp.MustCompile(`\b(\d\d?)[-/](\d\d?)[-/](\d{4})\b`), 3, 1, 2},
		{regexp.MustCompile(`\b` + dayPattern + `[ -](?:of |de )?` + monthPattern + yearPattern), 3, 2, 1},
		{regexp.MustCompile(`\b` + monthPattern + ` (?:the )?` + dayPattern + yearPattern), 3, 1, 2},
	}
)

// dates returns where each date stands, by its ISO form.
func (t *text) dates() map[string][]span {
	found := map[string][]span{}
	for _, form := range dateForms {
		for _, at := range form.pattern.FindAllStringSubmatchIndex(t.folded, -1) {
			part := func(n int) string { return t.folded[at[2*n]:at[2*n+1]] }
			day, _ := strconv.Atoi(part(form.day))
			date := fmt.Sprintf("%s-%02d-%02d", part(form.year), monthNumber(part(form.month)), day)
			found[date] = append(found[date], span{at[0], at[1]})
		}
	}
	return found
}

// datesAreIn reports whether the text has dates, and all are in the year. A whole date is a fair answer to "what year".
func (t *text) datesAreIn(year string) bool {
	dates := t.dates()
	for date := range dates {
		if !strings.HasPrefix(date, year+"-") {
			return false
		}
	}
	return len(dates) > 0
}

func monthNumber(month string) int {
	for i, names := range monthNames {
		if strings.Contains(" "+names+" ", " "+month+" ") {
			return i + 1
		}
	}
	n, _ := strconv.Atoi(month)
	return n
}
