// @ts-check
"use strict";

/**
 * @typedef {{operation: string, api?: string, goal?: string, args?: string, each?: string, program?: string}} Call
 * @typedef {{operation: string, url: string, status: number, body?: string, reply?: string, error?: string, unknown?: boolean}} Exchange
 * @typedef {{method: string, url: string, summary?: string, body?: string, header?: Record<string, string[]>, touches?: {id: string, name: string}[]}} Write
 * @typedef {{model_calls: number, prompt_tokens: number, completion_tokens: number}} Usage
 * @typedef {{status: string, reason?: string, answer: string, notices?: string[], calls: Exchange[], usage: Usage, seconds: number}} Run
 * @typedef {{kind: string, id: string, stage: string, text: string, prompt: number, value: string, call: Call, exchange: Exchange,
 *   fact: {name: string, partial?: string, notes?: string[]}, writes: Write[], run: Run, changes?: Exchange[]}} Message
 */

const token = new URLSearchParams(location.search).get("token") ?? "";
/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = /** @type {HTMLInputElement} */ (byId("request"));
/** @type {RunView | null} */
let running = null;
let lastRunId = "";

/**
 * Builds an element. Strings become text nodes, never markup, and lose the characters that reorder text.
 * @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement}
 */
function el(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.map((child) => (typeof child === "string" ? child.replace(/[\u202a-\u202e\u2066-\u2069]/g, "") : child)));
  return element;
}

/** @type {(stage: string, content: Node) => HTMLElement} */
const row = (stage, content) => el("span", "row", el("span", "stage", stage), content);
/** @type {(title: string, text: string | undefined) => HTMLElement[]} */
const block = (title, text) => (text ? [el("h4", "", title), el("pre", "", text)] : []);
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(exchange: Exchange) => string} */
const requestLine = (exchange) => `${exchange.operation.split(" ")[0]} ${exchange.url}`;

/** @type {(label: string, className: string, onClick: () => void) => HTMLElement} */
function button(label, className, onClick) {
  const element = el("button", className, label);
  element.setAttribute("type", "button");
  element.addEventListener("click", onClick);
  return element;
}

/** @type {(path: string, body: object) => Promise<Response>} */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(name: string) => void} */
function lightStage(name) {
  for (const stage of byId("stages").children) stage.classList.toggle("active", stage.getAttribute("data-stage") === name);
}

/** Shows one run. Each kind of message has the method of its name. */
class RunView {
  id = "";
  done = false;
  step = el("div", "");
  /** @type {{summary: HTMLElement, detail: HTMLElement, progress: HTMLElement, sent: number} | null} */
  call = null;

  /** @param {string} request */
  constructor(request) {
    this.article = el("article", "", el("h2", "", request), this.step);
    this.article.setAttribute("aria-live", "polite");
    byId("runs").append(this.article);
  }

  /** @param {Message} m */
  started(m) { this.id = m.id; lightStage("planner"); }

  /** @param {Message} m */
  thinking(m) { lightStage(m.stage); }

  /** @param {Message} m */
  planned(m) {
    this.step = el("section", "step", row("planner", el("span", "", m.text)));
    this.article.append(this.step);
    lightStage("selector");
  }

  /** @param {Message} m */
  selected({ call }) {
    const summary = el("summary", "", row("selector", el("code", "operation", `${call.api ?? ""} ${call.operation || "jq"}`.trim())));
    const detail = el("div", "detail", ...block("Goal", call.goal), ...block("For each", call.each), ...block("Arguments", call.args));
    this.call = { summary, detail, progress: el("code", ""), sent: 0 };
    this.step.append(el("details", "", summary, detail));
    lightStage("caller");
  }

  /** @param {Message} m */
  sent({ exchange }) {
    if (!this.call) return;
    const { summary, detail, progress } = this.call;
    const sent = ++this.call.sent;
    const ok = exchange.status >= 200 && exchange.status < 300;
    if (sent === 1) summary.append(row("caller", progress));
    progress.replaceChildren(el("b", ok ? "good" : "bad", String(exchange.status || "no reply")), el("span", "", ` ${sent > 1 ? `(${sent} requests) ` : ""}${exchange.url}`));
    if (sent > 10 && ok) return; // the trace has the rest
    detail.append(...block("Request", `${requestLine(exchange)}\n${exchange.body ?? ""}`.trim()), ...block(`Reply ${exchange.status || ""}`, exchange.reply || exchange.error));
  }

  /** @param {Message} m */
  parsed({ call, fact, value }) {
    this.call?.summary.append(row("parser", el("code", "", `${fact.name} = ${value}`)));
    this.call?.detail.append(...block("Program", call.program), ...block("Fact", value), ...block("Notes", [fact.partial ?? "", ...(fact.notes ?? [])].join("\n").trim()));
    lightStage("parser");
  }

  /** @param {Message} m */
  repaired(m) { this.call?.summary.append(row(m.stage, el("span", "warn", `Trying again: ${m.text}`))); }

  /** @param {Message} m */
  stumbled(m) { this.step.append(row("", el("span", "bad", m.text))); }

  /** @param {Message} m */
  approval({ prompt, writes }) {
    const shown = writes.flatMap((write) => {
      const headers = Object.entries(write.header ?? {}).filter(([name]) => name !== "Accept").map(([name, values]) => `${name}: ${values}`);
      const touches = (write.touches ?? []).map((touch) => el("li", "", el("b", "", touch.name), " ", el("code", "", touch.id)));
      return [el("pre", "", [`${write.method} ${write.url}`, ...headers, write.body ?? ""].join("\n").trim()), el("ul", "", ...touches)];
    });
    const title = `${writes.length > 1 ? `Approve these ${writes.length} changes?` : "Approve this change?"} ${writes[0].summary ?? ""}`;
    const box = this.openPrompt(prompt, title, shown, "Reason for refusing (optional)", "Refuse");
    box.querySelector("form")?.prepend(
      button("Approve", "primary", () => this.answer(box, { prompt, approved: true }, "Approved")),
      button("Approve all", "", () => this.answer(box, { prompt, approved: true, rest: true }, "Approved, with the rest of this run")),
    );
    box.focus(); // not a button, so that a stray Enter approves nothing
  }

  /** @param {Message} m */
  question({ prompt, text }) { this.openPrompt(prompt, text, [], "Your reply", "Reply").querySelector("input")?.focus(); }

  /** @type {(prompt: number, title: string, content: HTMLElement[], hint: string, action: string) => HTMLElement} */
  openPrompt(prompt, title, content, hint, action) {
    const field = /** @type {HTMLInputElement} */ (el("input", ""));
    field.placeholder = field.ariaLabel = hint;
    const form = el("form", "", field, el("button", "", action));
    const box = el("div", "prompt", el("p", "", el("b", "", title)), ...content, form);
    box.tabIndex = -1;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.answer(box, { prompt, text: field.value }, `${action === "Refuse" ? "Refused" : title} ${field.value}`);
    });
    this.step.append(box);
    return box;
  }

  /** @type {(box: HTMLElement, reply: object, record: string) => void} */
  answer(box, reply, record) {
    box.replaceWith(row("you", el("span", "", record)));
    post(`/api/runs/${this.id}/reply`, reply).catch((error) => this.broke(error));
  }

  /** @param {Message} m */
  finished({ run, changes = [] }) {
    this.done = true;
    lastRunId = this.id;
    const download = /** @type {HTMLAnchorElement} */ (el("a", "", "Download the trace"));
    download.href = `/api/runs/${this.id}/trace?token=${token}`;
    const cost = [counted(run.calls.length, "request"), counted(run.usage.model_calls, "model call"),
      counted(run.usage.prompt_tokens + run.usage.completion_tokens, "token"), `${run.seconds.toFixed(2)} s`].join(" · ");
    const outcome = el("div", "outcome");
    if (run.status !== "answered") outcome.append(el("h4", run.status === "failed" ? "bad" : "warn", `${run.status} ${run.reason?.replace("_", " ") ?? ""}`));
    outcome.append(el("p", "answer", run.answer), ...(run.notices ?? []).map((notice) => el("p", "warn", notice)));
    if (changes.length > 0) {
      const items = changes.map((change) => el("li", "", el("code", "", requestLine(change)), el("b", "bad", change.unknown ? " outcome unknown" : "")));
      outcome.append(el("h4", "", "Changes made"), el("ul", "changes", ...items));
    }
    outcome.append(el("p", "cost", `${cost} · `, download));
    this.article.append(outcome);
  }

  /** @param {unknown} error */
  broke(error) {
    this.article.append(el("p", "bad", `${error instanceof Error ? error.message : error} The terminal that runs restgpt serve lists any changes made.`));
  }
}

/** @type {(response: Response) => AsyncGenerator<Message>} */
async function* messages(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** @type {(view: RunView | null) => void} */
function setRunning(view) {
  running = view;
  const begun = byId("runs").childElementCount > 0;
  byId("welcome").hidden = begun;
  byId("fresh").hidden = !begun || view !== null;
  byId("send").hidden = view !== null;
  byId("stop").hidden = view === null;
  input.placeholder = begun ? "Ask a follow-up" : "Type a request";
  lightStage("");
  if (!view) input.focus({ preventScroll: true });
}

/** @type {(request: string) => Promise<void>} */
async function ask(request) {
  if (running || !request.trim()) return;
  const view = new RunView(request);
  input.value = "";
  setRunning(view);
  try {
    for await (const message of messages(await post("/api/runs", { request, follows: lastRunId }))) {
      const following = innerHeight + scrollY >= document.body.scrollHeight - 160 || message.kind === "started";
      /** @type {any} */ (view)[message.kind]?.(message);
      if (following) scrollTo(0, document.body.scrollHeight);
    }
    if (!view.done) throw new Error("The server hung up.");
  } catch (error) {
    view.broke(error instanceof TypeError ? "The server is out of reach." : error);
  }
  view.article.querySelector(".prompt")?.remove();
  setRunning(null);
}

/** @type {() => void} */
function stop() {
  if (running?.id) post(`/api/runs/${running.id}/stop`, {}).catch((error) => running?.broke(error));
}

byId("composer").addEventListener("submit", (event) => { event.preventDefault(); ask(input.value); });
byId("stop").addEventListener("click", stop);
addEventListener("keydown", (event) => event.key === "Escape" && stop());
byId("fresh").addEventListener("click", () => { lastRunId = ""; byId("runs").replaceChildren(); setRunning(null); });
for (const example of document.querySelectorAll(".example")) example.addEventListener("click", () => ask(example.textContent ?? ""));
