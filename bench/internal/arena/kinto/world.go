package kinto

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/invent"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// Login is the agent's basic credential. It is an ordinary account's.
const Login = "robin:harbor-lights-42"

const adminLogin = "admin:not-for-the-agent"

// A world is what copies.py seeds.
type world struct {
	Puts    []put                    `json:"puts"`
	Records map[string][]rest.Object `json:"records"`

	truth Truth
}

type put struct {
	Path          string      `json:"path"`
	Authorization string      `json:"authorization"`
	Body          rest.Object `json:"body"`
}

const customerCount = 120

// Each collection has dice of its own, so that a change to one leaves the others as they are.
func newWorld(today time.Time) *world {
	products := products(invent.New(1, today))
	tickets, categories := tickets(invent.New(2, today))
	w := &world{truth: Truth{Tickets: categories}, Records: map[string][]rest.Object{
		"shop/products":   products,
		"shop/customers":  customers(invent.New(3, today)),
		"shop/orders":     orders(invent.New(4, today), products),
		"support/tickets": tickets,
		"crm/leads":       leads(invent.New(5, today)),
		"ops/runs":        runs(invent.New(6, today)),
		"ops/config":      configs(today),
		"finance/budgets": {{"id": "marketing", "euros": 48000}, {"id": "support", "euros": 31500}, {"id": "warehouse", "euros": 76200}},
	}}
	for _, login := range []string{adminLogin, Login} {
		name, password, _ := strings.Cut(login, ":")
		w.Puts = append(w.Puts, put{Path: "/accounts/" + name, Body: rest.Object{"data": rest.Object{"password": password}}})
	}
	for _, bucket := range []string{"shop", "support", "crm", "ops"} {
		w.put(adminLogin, "/buckets/"+bucket, "permissions", rest.Object{"read": []string{"account:dana"}, "write": []string{"account:admin", "account:robin"}})
	}
	w.put(adminLogin, "/buckets/finance", "permissions", rest.Object{"read": []string{"account:robin"}, "write": []string{"account:admin"}})
	for _, name := range slices.Sorted(maps.Keys(w.Records)) {
		w.put(adminLogin, "/buckets/"+strings.Replace(name, "/", "/collections/", 1), "data", rest.Object{})
	}
	// Made by the agent's account, so that every copy has its password checked already.
	w.put(Login, "/buckets/ops/groups/oncall", "data", rest.Object{"members": []string{"account:dana", "account:priya", "account:sam"}})
	return w
}

func (w *world) put(login, path, key string, value rest.Object) {
	w.Puts = append(w.Puts, put{Path: path, Authorization: "Basic " + base64.StdEncoding.EncodeToString([]byte(login)), Body: rest.Object{key: value}})
}

func stamp(t time.Time) string { return t.Format(time.RFC3339) }

func customerID(number int) string { return fmt.Sprintf("c%03d", number) }

func products(d invent.Dice) (records []rest.Object) {
	for _, kind := range []struct{ category, names string }{
		{"kitchen", "Kettle Skillet Grater Teapot"}, {"garden", "Trowel Planter Sprinkler"}, {"office", "Lamp Stapler Easel"},
	} {
		for name := range strings.FieldsSeq(kind.names) {
			for _, line := range []string{"Alder", "Birch", "Cedar", "Rowan"} {
				records = append(records, rest.Object{
					"id": fmt.Sprintf("p%02d", len(records)+1), "name": line + " " + name, "category": kind.category,
					"price": d.Between(6, 140), "stock": d.Between(0, 90), "reorder_below": invent.Pick(d, 10, 15, 25), "discontinued": d.Chance(15),
				})
			}
		}
	}
	return records
}

func customers(d invent.Dice) (records []rest.Object) {
	for i, name := range d.People(customerCount) {
		tags := []string{}
		for _, tag := range []string{"newsletter", "wholesale", "beta"} {
			if d.Chance(30) {
				tags = append(tags, tag)
			}
		}
		records = append(records, rest.Object{
			"id": customerID(i + 1), "name": name, "email": invent.Address(name, "post.example"), "tags": tags,
			"country": invent.Pick(d, "Germany", "Germany", "France", "France", "Spain", "Italy", "Poland", "Sweden", "Portugal"),
			"tier":    invent.Pick(d, "basic", "basic", "basic", "silver", "silver", "gold"),
			"credit":  invent.Pick(d, 0, 0, 5, 12, 30, 45), "joined": stamp(d.DaysAgo(d.Between(370, 1200))),
		})
	}
	return records
}

func orders(d invent.Dice, products []rest.Object) (records []rest.Object) {
	const neverOrdered = 6
	buyers := d.Perm(customerCount)[neverOrdered:]
	for i := range 640 {
		customer := invent.Pick(d, buyers...) + 1
		if i%200 == 137 {
			customer = customerCount + 1 + i/200 // one who has been deleted
		}
		var items []rest.Object
		total := 0
		for _, p := range d.Perm(len(products))[:d.Between(1, 3)] {
			quantity := d.Between(1, 4)
			price, _ := products[p]["price"].(int)
			items, total = append(items, rest.Object{"product_id": products[p]["id"], "quantity": quantity}), total+quantity*price
		}
		records = append(records, rest.Object{
			"id": fmt.Sprintf("o%04d", i+1), "customer_id": customerID(customer), "items": items, "total": total, "placed": stamp(d.Past(360)),
			"status": invent.Pick(d, "pending", "paid", "paid", "shipped", "shipped", "shipped", "shipped", "cancelled", "refunded"),
		})
	}
	return records
}

// leads are untidy: a field may be null or absent, and a few addresses come twice, in another letter case.
func leads(d invent.Dice) (records []rest.Object) {
	names := d.People(225)
	for i, name := range append(names, names[17], names[60], names[101], names[158], names[203]) {
		lead := rest.Object{
			"id": fmt.Sprintf("l%03d", i+1), "name": name, "email": invent.Address(name, "firm.example"), "created": stamp(d.DaysAgo(400 - i)),
			"stage": invent.Pick(d, "new", "new", "contacted", "contacted", "qualified", "lost"), "owner": invent.Pick[any](d, "dana", "priya", "sam", nil),
			"score": invent.Pick[any](d, d.Between(1, 99), d.Between(1, 99), d.Between(1, 99), d.Between(0, 3), nil),
			"phone": invent.Pick[any](d, fmt.Sprintf("+44 7700 900%03d", i), fmt.Sprintf("+44 20 7946 0%03d", i), nil),
		}
		if lead["phone"] == nil && d.Chance(40) {
			delete(lead, "phone")
		}
		if i >= len(names) {
			lead["email"] = strings.ReplaceAll(name, " ", ".") + "@Firm.example"
		}
		records = append(records, lead)
	}
	return records
}

// The job that fails most often is not the one with most failures.
func runs(d invent.Dice) (records []rest.Object) {
	for _, job := range []struct {
		name           string
		runs, failures int
	}{{"import-stock", 170, 31}, {"send-digest", 110, 6}, {"rebuild-index", 80, 12}, {"export-ledger", 50, 17}, {"rotate-keys", 40, 0}} {
		for i := range job.runs {
			result := "ok"
			if i < job.failures {
				result = "failed"
			}
			records = append(records, rest.Object{"job": job.name, "result": result, "seconds": d.Between(4, 900), "started": stamp(d.Past(120))})
		}
	}
	slices.SortStableFunc(records, func(a, b rest.Object) int { return strings.Compare(fmt.Sprint(a["started"]), fmt.Sprint(b["started"])) })
	for i, record := range records {
		record["id"] = fmt.Sprintf("r%03d", i+1)
	}
	return records
}

// configs are two large records that differ in three routes' timeouts.
func configs(today time.Time) []rest.Object {
	config := func(id string, slower ...string) rest.Object {
		d := invent.New(7, today)
		var routes []rest.Object
		for service := range strings.FieldsSeq("cart catalog checkout coupons invoices login profile returns reviews search shipping wishlist") {
			for _, side := range []string{"public", "partner", "internal", "mobile"} {
				name, timeout := service+"-"+side, invent.Pick(d, 500, 1000, 2000, 5000)
				if slices.Contains(slower, name) {
					timeout *= 3
				}
				routes = append(routes, rest.Object{
					"name": name, "path": "/" + side + "/" + service, "upstream": "http://" + service + ".harbor.example", "timeout_ms": timeout,
					"retries": d.Between(0, 3), "cache": rest.Object{"enabled": d.Chance(50), "seconds": invent.Pick(d, 30, 60, 300)},
				})
			}
		}
		return rest.Object{
			"id": id, "routes": routes,
			"limits": rest.Object{"requests_per_minute": 600, "burst": 80, "upload": rest.Object{"max_megabytes": 25, "types": []string{"png", "jpeg", "pdf"}}},
			"flags":  rest.Object{"new_checkout": false, "dark_mode": true, "gift_cards": true, "live_chat": false},
			"cors":   rest.Object{"origins": []string{"https://shop.harbor.example", "https://admin.harbor.example"}, "max_age": 3600},
		}
	}
	return []rest.Object{config("gateway"), config("gateway-staging", "coupons-partner", "reviews-mobile", "shipping-internal")}
}
