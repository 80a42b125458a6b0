package web

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/browsertest"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/recipe"
)

// A visit is a desk's page in a window of a phone's size.
type visit struct {
	*browsertest.Tab
	*desk
	t       *testing.T
	browser *browsertest.Browser
}

func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	for name, test := range map[string]func(*visit){
		"keyboard": byKeyboard, "stray clicks": strayClicks, "preview and undo": previewAndUndo, "reload": reload, "later": later,
		"lost server": lostServer, "replies": replies, "table": tableOfRows, "charts": charts, "recipes": recipes, "long work": longWork,
		"partial": partial,
	} {
		t.Run(name, func(t *testing.T) {
			v := &visit{desk: newDesk(t), t: t, browser: browser}
			test(v)
			v.Await(`!document.querySelector("img[src=x]") && document.title != "run" && document.documentElement.scrollWidth <= 360`)
		})
	}
}

func (v *visit) open() {
	v.Tab = v.browser.Open(v.t, v.serve(v.t), 360, 640)
	v.awaitIdle()
}

func (v *visit) awaitIdle()    { v.Await(`document.body.dataset.state == "idle"`) }
func (v *visit) awaitSettled() { v.Await(`document.querySelector(".prompt[data-ready=true]")`) }

// awaitPrompt skips the moment for which a new prompt takes no answer.
func (v *visit) awaitPrompt() { v.Await(`page.active.open.prompt.ready = true`) }

func (v *visit) ask(request string) {
	v.Await(`document.body.dataset.state == "idle" && document.activeElement.id == "request"`)
	v.Press(request, "Enter")
	v.Await(fmt.Sprintf(`page.views.at(-1).title.innerText == %q && page.input.value == ""`, request))
}

func (v *visit) answer(label string) {
	v.awaitPrompt()
	v.Click(label)
}

// awaitDownload clicks a button, and waits until a condition holds of the file's text.
func (v *visit) awaitDownload(label, condition string) {
	v.awaitIdle()
	v.Run(`window.text = null; offerFile = async (_, data) => { window.text = await data.text(); }`)
	v.Click(label)
	v.Await(condition)
}

func byKeyboard(v *visit) {
	v.open()
	v.ask("remove")
	v.awaitPrompt()
	v.Press("Enter", "Escape")
	v.AwaitText("Stopped The run was stopped. Nothing was changed.")

	v.ask("remove")
	v.awaitPrompt()
	v.Press("Tab", "Tab", "Tab", "Tab", "Tab", "keep it", "Enter")
	v.AwaitText("YOU Refused: keep it", "Not approved The write was not approved: DELETE /tickets/{id} (keep it). Nothing was changed.")
	v.wantWrites(v.t, 0, 0)

	v.ask("remove")
	v.awaitPrompt()
	v.Press("Tab", "Tab", "Enter")
	v.AwaitText("YOU Approved CALLER 200", "Done, after 2 turns.", "CHANGES MADE · 1 Delete a ticket DELETE /tickets/{id} "+hostileName)
	v.wantWrites(v.t, 0, 1)

	v.ask("which")
	v.awaitPrompt()
	v.Press("The first", "Enter")
	v.AwaitText("PLANNER Which one? YOU The first")
	v.Await(`page.input.placeholder == "Ask a follow-up"`)
	v.awaitDownload("Download the trace", `JSON.parse(text).status == "answered"`)
}

func strayClicks(v *visit) {
	v.open()
	v.Run(`window.posts = []; const realFetch = fetch;
		window.fetch = (path, init) => { if (init.body) posts.push(path.split("/").pop()); return realFetch(path, init); };
		new MutationObserver(() => document.querySelector(".prompt[data-ready=false] .primary")?.click()).observe(byId("runs"), {childList: true, subtree: true})`)
	v.Press("close, then remove")
	at := v.Find("Ask")
	v.ClickAt(at, 1)
	v.awaitSettled()
	v.ClickAt(at, 2)
	v.ClickAt(v.Find("Stop"), 2)
	v.Click("Approve")
	v.AwaitText("Approve this change?")
	v.awaitSettled()
	at = v.Find("Approve")
	v.ClickAt(at, 2)

	v.Run(`page.active.open.prompt.ready = false`)
	v.Mouse("mousePressed", at, 1)
	v.Run(`page.active.open.prompt.ready = true`)
	v.Mouse("mouseReleased", at, 1)
	v.Await(`posts.join() == "runs,reply"`)
	v.wantWrites(v.t, 4, 0)

	v.Click("Approve")
	v.AwaitText("Done")
	v.wantWrites(v.t, 4, 1)
}

func previewAndUndo(v *visit) {
	v.open()
	v.ask("close and remove")
	v.AwaitText("Approve these 5 changes? 2 cannot be undone", "4 changes 3 × Printer jams", hostileName+` state: "open"`, `state: "open" → "closed"`, "Its comments are deleted too.", "Cannot be undone: ")
	v.Await(`(({x, y}) => document.elementFromPoint(x + 5, y + 5).matches(".prompt h3"))(document.querySelector(".prompt h3").getBoundingClientRect())`)
	v.Click("The exact requests")
	v.AwaitText(fmt.Sprint("DELETE http://desk.test/tickets/", firstID), `{"state":"closed"}`)
	v.answer("Refuse")
	v.AwaitText("Nothing was changed. NOT MADE · 5")

	v.ask("long")
	v.AwaitText(`notes: …word word word word word word end 1" → …word word word word word word END 1"`)
	v.answer("Refuse")

	v.ask("close")
	v.answer("Approve")
	v.awaitIdle()
	v.Click("Undo")
	v.AwaitText("Undo: close", `state: "closed" → "open"`)
	v.wantWrites(v.t, 4, 0)
	v.answer("Approve")
	v.AwaitText("Took back 4 writes.")
	v.Await(`page.views[2].outcome.actions.innerText == "undone"`)
	v.wantWrites(v.t, 8, 0)
}

func reload(v *visit) {
	v.open()
	v.ask("list")
	v.ask("close, then remove")
	v.answer("Approve")
	v.AwaitText("Approve this change?")
	v.Leave("location.reload()")
	v.AwaitText("Done, after 0 turns.", "YOU Approved", "Approve this change?")

	v.Click("New")
	v.AwaitText("What shall the API do?", "1 under way")
	v.Click("Earlier")
	v.AwaitText("waits for you")
	v.Click("close, then remove")
	v.awaitPrompt()
	v.Click("Stop")
	v.AwaitText("It ended part-way.", "CHANGES MADE · 4", "NOT MADE · 1")
	v.wantWrites(v.t, 4, 0)
}

func later(v *visit) {
	v.open()
	v.ask("close")
	v.answer("Later")
	v.AwaitText("Left for later", "Nothing was changed.", "WAITING · 4")

	// Another server finds the run in its journal, and asks though it need not ask about other writes.
	v.config.Approver, v.opts.FollowUps = restgpt.ApproveAll, false
	v.open()
	v.Click("Earlier")
	v.Click("close")
	v.AwaitText("Left for later")
	v.awaitIdle()
	v.Click("Review and apply")
	v.awaitPrompt()
	v.wantWrites(v.t, 0, 0)
	v.Click("Approve")
	v.AwaitText("CHANGES MADE · 4")
	v.Await(`page.input.placeholder == "Type another request, in full"`)
	v.wantWrites(v.t, 4, 0)
}

func lostServer(v *visit) {
	v.open()
	v.ask("remove")
	v.awaitPrompt()
	v.down.Store(true)
	v.server.CloseClientConnections()
	v.AwaitText("Trying again.")
	v.Click("Approve")
	v.AwaitText("Your answer may not have arrived. The server is out of reach.")
	v.Await(`!document.body.innerText.includes("Approved")`)
	v.down.Store(false)
	v.answer("Approve")
	v.awaitIdle()
	v.Await(`document.querySelectorAll(".call").length == 2 && document.body.innerText.includes("Done")`)

	v.down.Store(true)
	v.Click("Download the trace")
	v.AwaitText("Download the trace The server is out of reach.")
	v.wantWrites(v.t, 0, 1)
}

func replies(v *visit) {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 9)))
	v.config.APIs[0].HTTPClient = inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ShowScreenshot(r.Context(), picture.Bytes())
		v.ServeHTTP(w, r)
	}))
	v.open()
	v.ask("save")
	v.awaitIdle()
	v.Await(`document.querySelector(".call + .screenshot img").naturalWidth == 16`)
	v.Click("SELECTOR")
	v.Await(fmt.Sprintf(`(text => text.includes('\n    "id": %d,\n') && text.includes("end 3") && !text.includes("kept-from-sight"))(document.querySelector(".reply").innerText)`, firstID+3))
	v.awaitDownload("tickets.json", `JSON.parse(text).length == 4`)
}

func tableOfRows(v *visit) {
	v.open()
	v.ask("many")
	v.awaitIdle()
	v.AwaitText("1–25 of 10,000 rows", fmt.Sprint(firstID, " ", hostileName))
	v.Click("id")
	v.Click("id")
	v.AwaitText(fmt.Sprintf("%d =row 9999 9999 %d =row 9998", firstID+9999, firstID+9998))
	v.Click("›")
	v.AwaitText("26–50 of 10,000 rows")
	v.Run(`document.querySelector(".tools input").focus()`)
	v.Press("JAMS printer")
	v.AwaitText("1 matching row")
	v.awaitDownload("CSV", fmt.Sprintf(`text.split("\n").length == 10002 && text.includes("%d,'=row 4,4")`, firstID+4))
	v.awaitDownload("JSON", fmt.Sprintf(`text.includes("%d")`, firstID))
}

func charts(v *visit) {
	v.open()
	v.ask("bars")
	v.Await(`[...document.querySelectorAll(".bars i")].map(({style}) => style.marginLeft + style.width).join() == "20%80%,20%40%,0%20%,20%60%"`)
	v.ask("line")
	v.Await(`document.querySelector("polyline").points.length == 4 && document.querySelector("polyline").points[2].y == 0`)
	v.ask("ids")
	v.Await(`document.querySelectorAll("table").length == 3 && document.querySelectorAll(".chart").length == 2`)
}

func recipes(v *visit) {
	r, err := recipe.Parse([]byte(`{version: 2, request: "show {count} {state} tickets",
		inputs: {count: {type: integer}, state: {enum: [open, closed], default: open}},
		steps: [{call: {operation: GET /tickets, program: 'map(select(.state == $state) | {title})[:$count]'}}]}`))
	if err != nil {
		v.t.Fatal(err)
	}
	r.Name, v.opts.Recipes = "some", &recipe.Book{}
	v.opts.Recipes.Add(r)
	v.opts.Keep = func(r *recipe.Recipe) (string, error) { return "shelf/" + r.Name, nil }
	v.open()
	v.Click("show count state tickets")
	v.Find("Run")
	v.Press("Tab", "two", "Enter")
	v.AwaitText(`count cannot be "two"`)
	v.Run(`document.activeElement.select()`)
	v.Press("2", "Enter")
	v.AwaitText("show 2 open tickets", "2 rows", "recipe some")

	v.ask("list")
	v.awaitIdle()
	v.Click("Keep as a recipe")
	v.Press("Some", "Enter")
	v.AwaitText("A recipe has that name already.")
	v.Press(" titles", "Enter")
	v.AwaitText("Kept in shelf/Some-titles", "operation: GET /tickets")
	v.Await(`byId("recipes").querySelectorAll(".recipe").length == 2`)
	v.Click("Recipes")
	v.Click("list")
	v.Click("Run")
	v.AwaitText("recipe Some-titles")
}

func partial(v *visit) {
	v.hasMore = true
	v.open()
	v.ask("list")
	v.AwaitText("Partial. Some items may be missing. This rests on a partial list:")
}

func longWork(v *visit) {
	v.open()
	v.ask("wait")
	v.Await(`document.querySelector(".progress").innerText`)
	v.Click("Stop")
	v.AwaitText("Stopped")
	v.Await(`!document.querySelector(".progress")`)

	v.ask("wait")
	v.Await(`document.querySelector(".progress").innerText`)
	v.quit()
	v.Await(`page.views[1].outcome.outcome.headline == "Stopped"`)
}
