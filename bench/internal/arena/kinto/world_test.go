package kinto

import (
	"fmt"
	"reflect"
	"regexp"
	"testing"
	"time"
)

func TestWorldIsTheSameEachTime(t *testing.T) {
	today := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	if !reflect.DeepEqual(newWorld(today), newWorld(today)) {
		t.Error("two worlds of one day differ")
	}
}

func TestKeywordsDoNotLabelTickets(t *testing.T) {
	w := newWorld(time.Now())
	for category, keywords := range map[string]string{
		"billing": "bill|invoice|payment|refund|charge", "delivery": "deliver|ship|parcel|courier|track", "access": "log ?in|password|account|access",
		"defect": "broken|damage|fault|defect|warranty", "suggestion": "suggest|feature|idea|improve",
	} {
		pattern, found, all := regexp.MustCompile("(?i)"+keywords), 0, 0
		for _, ticket := range w.Records["support/tickets"] {
			if w.truth.Tickets[fmt.Sprint(ticket["id"])] == category {
				if all++; pattern.MatchString(fmt.Sprint(ticket["text"])) {
					found++
				}
			}
		}
		if all < 70 || found > all/5 {
			t.Errorf("keywords find %d of the %d tickets about %s", found, all, category)
		}
	}
}
