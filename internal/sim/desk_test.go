package sim

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"text/template"
	"time"

	"github.com/restgpt-go/restgpt/openapi"
)

const origin = "http://desk.test"

var today = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

type object = map[string]any

// A request is what the desk is asked, with its body in one spelling.
type request struct{ method, target, body string }

func newRequest(method, target string, body []byte) request {
	r := request{method: method, target: strings.TrimPrefix(target, origin)}
	if len(body) > 0 {
		r.body = encode(decode(body))
	}
	return r
}

func (r request) String() string { return strings.TrimSpace(r.method + " " + r.target + " " + r.body) }
func (r request) writes() bool   { return r.method != http.MethodGet }

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// A dialect is what varies in the desk's document.
type dialect struct{ Paging, IDType string }

var specs sync.Map

func (d dialect) spec(t *testing.T) *openapi.Spec {
	t.Helper()
	if spec, ok := specs.Load(d); ok {
		return spec.(*openapi.Spec)
	}
	var document bytes.Buffer
	if err := template.Must(template.ParseFiles("testdata/desk.yaml.tmpl")).Execute(&document, d); err != nil {
		t.Fatal(err)
	}
	spec, err := openapi.Parse(document.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	specs.Store(d, spec)
	return spec
}

// A desk is the API with nothing going wrong: its habits and its data.
type desk struct {
	dialect
	firstID       int64
	pageSize      int
	createdStatus int
	errorsIn200   bool

	tickets []object // replaced, never changed in place
	notes   []string
	rings   int
	polls   int
}

func newDesk(rng *rand.Rand) *desk {
	d := &desk{
		dialect:  dialect{pick(rng, "none", "number", "offset", "cursor", "link", "header"), pick(rng, "integer", "integer", "string")},
		firstID:  pick[int64](rng, 101, 9007199254740993001),
		pageSize: 3 + rng.IntN(8), createdStatus: pick(rng, http.StatusOK, http.StatusCreated), errorsIn200: rng.IntN(3) == 0,
	}
	for i := range 6 + rng.IntN(18) {
		age := 1 + rng.IntN(60)
		ticket := object{
			"id": d.id(i), "name": fmt.Sprint("Printer ", i), "state": []string{"open", "closed", pick(rng, "open", "closed")}[min(i, 2)],
			"age": age, "opened": today.AddDate(0, 0, -age).Unix(), "starred": false, "note": pick[any](rng, nil, "Annulled"), "tags": []string{"new"},
		}
		if rng.IntN(9) == 0 {
			ticket["due"] = "Friday"
		}
		d.tickets = append(d.tickets, ticket)
	}
	pick(rng, d.tickets...)["name"] = "Printer" // every other name is a near miss for it
	return d
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func (d *desk) id(n int) any {
	if d.IDType == "string" {
		return fmt.Sprint("t", d.firstID+int64(n))
	}
	return d.firstID + int64(n)
}

// newID depends on the name alone, so that a job can foresee it.
func (d *desk) newID(name any) any {
	return d.id(1000 + int(crc32.ChecksumIEEE([]byte(encode(name)))))
}

func pathOf(ticket object) string { return fmt.Sprint("/tickets/", ticket["id"]) }

func (d *desk) where(keep func(object) bool) []object {
	return slices.DeleteFunc(slices.Clone(d.tickets), func(ticket object) bool { return !keep(ticket) })
}

func with(ticket, changes object) object {
	changed := maps.Clone(ticket)
	maps.Copy(changed, changes)
	return changed
}

// after returns all that writes can change, as it would be after these.
func (d *desk) after(writes ...request) string {
	copied := *d
	copied.tickets, copied.notes = slices.Clone(d.tickets), slices.Clone(d.notes)
	for _, write := range writes {
		copied.serve(write, nil)
	}
	lines := append([]string{fmt.Sprint(copied.rings, " rings")}, copied.notes...)
	for _, ticket := range copied.tickets {
		lines = append(lines, encode(ticket))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func (d *desk) serve(r request, header http.Header) (status int, reply any) {
	target, _ := url.Parse(r.target)
	body, _ := decode([]byte(r.body)).(object)
	at := slices.IndexFunc(d.tickets, func(ticket object) bool { return pathOf(ticket) == target.Path })
	switch route := r.method + " " + target.Path; {
	case route == "GET /tickets":
		return http.StatusOK, d.page(target.Query(), header)
	case route == "GET /export":
		d.polls++
		return http.StatusOK, object{"progress": d.polls}
	case route == "POST /tickets":
		d.tickets = append(d.tickets, with(body, object{"id": d.newID(body["name"])}))
		return d.createdStatus, d.tickets[len(d.tickets)-1]
	case route == "POST /purge":
		ids, _ := body["ids"].([]any)
		d.tickets = d.where(func(ticket object) bool {
			return len(ids) > 0 && !slices.ContainsFunc(ids, func(id any) bool { return encode(id) == encode(ticket["id"]) })
		})
	case route == "POST /boards/primary/notes":
		d.notes = append(d.notes, r.body)
	case route == "POST /bell":
		d.rings++
	case at < 0:
		return http.StatusNotFound, nil
	case r.method == http.MethodDelete:
		d.tickets = slices.Delete(d.tickets, at, at+1)
	case r.method == http.MethodPut:
		d.tickets[at] = body
		return http.StatusOK, body
	default:
		d.tickets[at] = with(d.tickets[at], body)
		return http.StatusOK, d.tickets[at]
	}
	return http.StatusNoContent, nil
}

func (d *desk) page(query url.Values, header http.Header) any {
	found := d.where(func(ticket object) bool { return query.Get("state") == "" || ticket["state"] == query.Get("state") })
	number, _ := strconv.Atoi(cmp.Or(query.Get("page"), "1"))
	from, _ := strconv.Atoi(query.Get("offset") + strings.TrimPrefix(query.Get("cursor"), "c"))
	from = min(from+max(number-1, 0)*d.pageSize, len(found))
	to := min(from+d.pageSize, len(found))
	var cursor, link any
	if to < len(found) {
		query.Set("page", strconv.Itoa(number+1))
		cursor, link = fmt.Sprint("c", to), origin+"/tickets?"+query.Encode()
	}
	switch tickets := found[from:to]; d.Paging {
	case "number":
		return object{"tickets": tickets, "page": number, "total_pages": (len(found) + d.pageSize - 1) / d.pageSize}
	case "offset":
		return object{"tickets": tickets, "total": len(found)}
	case "cursor":
		return object{"tickets": tickets, "next_cursor": cursor}
	case "link":
		return object{"tickets": tickets, "next": link}
	case "header":
		header.Set("Link", fmt.Sprintf(`<%s/tickets>; rel="first"`, origin))
		if link != nil {
			header.Set("Link", fmt.Sprintf(`<%s>; rel="next"`, link))
		}
		return tickets
	}
	return object{"tickets": found}
}
