package mailpit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/restgpt-go/restgpt/bench/internal/arena/invent"
)

const owner = "robin@harbor.example"

//go:embed letters.yaml
var lettersFile []byte

type mail struct {
	From, Subject, Text string
	Tags                []string
	Read                bool
	File                struct {
		Name, Type, Content string
		// Noise is the size of a binary file, whose content is made up.
		Noise int
	}
	// Age is a letter's, in days.
	Age int

	date time.Time
}

// newWorld returns the mails, oldest first. Each kind has dice of its own, so that a change to one leaves the others as they are.
func newWorld(today time.Time) (mails []mail) {
	for i, kind := range []func(invent.Dice) []mail{newsletters, backupReports, invoices, customerMails, chatter, letters} {
		mails = append(mails, kind(invent.New(uint64(i), today))...)
	}
	slices.SortStableFunc(mails, func(a, b mail) int { return a.date.Compare(b.date) })
	return mails
}

func sometimes(d invent.Dice, percent int, tag string) []string {
	if d.Chance(percent) {
		return []string{tag}
	}
	return nil
}

func newsletters(d invent.Dice) (mails []mail) {
	for _, paper := range []struct {
		name, address string
		issues        int
	}{
		{"Retail Radar", "news@retailradar.example", 47}, {"The Packing Slip", "hello@packingslip.example", 34},
		{"Garden Trade Weekly", "editor@gardentrade.example", 28}, {"Query Plan", "digest@queryplan.example", 21},
	} {
		dates := make([]time.Time, paper.issues)
		for i := range dates {
			dates[i] = d.Past(170)
		}
		slices.SortFunc(dates, time.Time.Compare)
		for i, date := range dates {
			topic := invent.Pick(d, "what returns really cost", "a quieter warehouse", "pricing for spring", "the invoice of the future", "backups that restore", "small shops, long queues")
			mails = append(mails, mail{
				From: fmt.Sprintf("%s <%s>", paper.name, paper.address), Subject: fmt.Sprintf("%s #%d: %s", paper.name, i+101, topic),
				Text: fmt.Sprintf("In this issue: %s, and letters from readers.\n\nTo unsubscribe, reply with the word stop.", topic),
				Tags: append(sometimes(d, 12, "keep"), "newsletter"), Read: d.Chance(55), date: date,
			})
		}
	}
	return mails
}

func backupReports(d invent.Dice) (mails []mail) {
	for _, machine := range []struct {
		name              string
		reports, failures int
	}{{"atlas", 38, 5}, {"borealis", 30, 11}, {"cygnus", 24, 3}, {"draco", 18, 0}} {
		for i := range machine.reports {
			result, text := "succeeded", fmt.Sprintf("Copied %d GB in %d minutes.", d.Between(20, 400), d.Between(5, 90))
			if i < machine.failures {
				result, text = "FAILED", "Stopped early: "+invent.Pick(d, "the target is full.", "the target is full.", "the connection was lost.", "a checksum differs.")
			}
			mails = append(mails, mail{
				From: "Backup Robot <backups@harbor.example>", Subject: fmt.Sprintf("Backup of %s %s", machine.name, result), Text: text,
				Tags: []string{"backups"}, Read: d.Chance(60), date: d.Past(120),
			})
		}
	}
	return mails
}

func invoices(d invent.Dice) (mails []mail) {
	for i := range 64 {
		vendor := invent.Pick(d, "Corvid Hosting", "Paperwren", "Tidewater Freight", "Lumen Power", "Oakum Packaging")
		mails = append(mails, mail{
			From:    fmt.Sprintf("%s <billing@%s.example>", vendor, strings.ToLower(strings.Fields(vendor)[0])),
			Subject: fmt.Sprintf("Invoice INV-%d from %s", 2001+i*7, vendor),
			Text:    fmt.Sprintf("Dear customer,\n\nAmount due: EUR %d.%02d\n\nThank you for your business.", d.Between(8, 590)*10+3, invent.Pick(d, 0, 25, 50, 75)),
			Tags:    slices.Concat([]string{"invoice"}, sometimes(d, 45, "paid"), sometimes(d, 20, "audit")), Read: d.Chance(70), date: d.Past(150),
		})
	}
	return mails
}

func customerMails(d invent.Dice) (mails []mail) {
	people := d.People(40)
	for i := range 72 {
		name, order := invent.Pick(d, people...), 5000+i*13
		matter := invent.Pick(d,
			[2]string{"Where is order %d?", "It has not come yet. Could you find out where it is?"},
			[2]string{"Returning order %d", "It is not what I hoped for. How do I send it back?"},
			[2]string{"New address for order %d", "I am moving next week. Can it still be redirected?"},
			[2]string{"Copy of the invoice for order %d", "I have mislaid it. Please send it again."})
		mails = append(mails, mail{
			From: fmt.Sprintf("%s <%s>", name, invent.Address(name, "post.example")), Subject: fmt.Sprintf(matter[0], order), Text: matter[1] + "\n\n" + name,
			Tags: append(sometimes(d, 25, "urgent"), "support"), Read: d.Chance(55), date: d.Past(100),
		})
	}
	return mails
}

func chatter(d invent.Dice) (mails []mail) {
	for range 44 {
		name := invent.Pick(d, "Dana Whitlock", "Priya Raman", "Sam Ostrow", "Noor Haddad")
		subject := invent.Pick(d, "Lunch on Friday?", "Notes from the stand-up", "Out tomorrow morning", "Shelf labels", "Photos for the catalogue", "Quick question")
		mails = append(mails, mail{
			From: fmt.Sprintf("%s <%s>", name, invent.Address(strings.Fields(name)[0], "harbor.example")), Subject: subject,
			Text: invent.Pick(d, "Let us talk when you are at your desk.", "Nothing pressing. I will drop by later.", "I left a note on the board."),
			Tags: sometimes(d, 30, "todo"), Read: d.Chance(75), date: d.Past(150),
		})
	}
	return mails
}

func letters(d invent.Dice) (mails []mail) {
	if err := yaml.Unmarshal(lettersFile, &mails); err != nil {
		panic(err) // the file is part of this program
	}
	for i := range mails {
		m := &mails[i]
		m.date = d.DaysAgo(m.Age)
		noise := make([]byte, m.File.Noise)
		for j := range noise {
			noise[j] = byte(d.UintN(256))
		}
		m.File.Content += string(noise)
	}
	return mails
}
