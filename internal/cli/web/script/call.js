// @ts-check
// One call of a step: a line for each stage, which opens to its requests and replies.
"use strict";

/** @type {(stage: string, ...content: Child[]) => HTMLElement} */
const row = (stage, ...content) => el("span", "row", el("span", "stage", stage), el("span", "", content));

class CallView {
  sent = 0;
  /** Only the first few requests that worked, and the first few that failed, are shown. The trace has all. */
  shown = { good: 0, bad: 0 };
  latest = el("code", "");
  progressRow = row("");
  /** @type {(() => void)[]} */
  loaders = [];

  /**
   * @param {string} runId
   * @param {Call} call
   */
  constructor(runId, call) {
    this.runId = runId;
    const name = call.operation || (call.judge ? "a model judges each item" : "jq");
    this.summary = el("summary", "", row("selector", el("code", "operation", `${call.api ?? ""} ${name}`.trim())));
    this.detail = el("div", "detail", block("Goal", call.goal), block("Only when", call.when), block("For each", call.each),
      block("Question", call.judge), block("Arguments", call.args), block("Until", call.until));
    this.element = el("details", "call", this.summary, this.detail);
    this.element.addEventListener("toggle", () => this.load());
  }

  load() {
    if (this.element.open) for (const load of this.loaders.splice(0)) load();
  }

  /** @param {Message} m */
  exchange({ exchange, attachment }) {
    const tone = exchange.status >= 200 && exchange.status < 400 && !exchange.failed ? "good" : "bad";
    if (!exchange.check) {
      if (++this.sent === 1) this.summary.append(row("caller", this.latest));
      const count = this.sent > 1 ? ` (${counted(this.sent, "request")})` : "";
      this.latest.replaceChildren(el("b", tone, String(exchange.status || "no reply")), el("span", "", `${count} ${exchange.url}`));
    }
    if (++this.shown[tone] > 10) return;
    const request = `${exchange.operation.split(" ")[0]} ${exchange.url}\n${indented(exchange.body ?? "")}`.trim();
    const reply = el("pre", "reply", indented(exchange.reply ?? ""));
    const cut = el("p", "faint", exchange.reply?.endsWith("…") && `This is the start of ${counted(exchange.reply_bytes ?? 0, "byte")}.`);
    this.detail.append(el("div", "", block(exchange.check ? "Read to check a change" : "Request", request), el("h4", "", `Reply ${exchange.status || ""}`),
      exchange.error && el("p", "warn", exchange.error), exchange.reply && [reply, cut]));
    if (!attachment) return;
    this.loaders.push(() => send(`/api/runs/${this.runId}/attachments/${attachment}`).then(async (whole) => {
      reply.textContent = inOrder(indented(await whole.text()));
      cut.remove();
    }).catch((error) => cut.append(` ${error.message}`)));
    this.load();
  }

  /** @param {string} text */
  progress(text) {
    this.progressRow.lastElementChild?.replaceChildren(el("span", "progress", text));
    this.summary.append(this.progressRow);
  }

  /** @param {Message} m */
  fact({ call, fact, value }) {
    this.progressRow.remove();
    this.summary.append(row("parser", el("code", "", fact.partial && el("b", "warn", "partial "), `${fact.name} = ${value}`)));
    this.detail.append(...block("Program", call.program), ...block("Fact", value), ...block("Notes", [fact.partial, fact.doubt, ...(fact.notes ?? [])].filter(Boolean).join("\n")));
  }

  /** @param {number} attachment */
  screenshot(attachment) {
    const image = el("img", "");
    image.alt = "The site after this action";
    image.loading = "lazy";
    image.src = `/api/runs/${this.runId}/attachments/${attachment}?token=${token}`;
    const frame = button("", "screenshot", () => frame.classList.toggle("large"));
    image.addEventListener("error", () => frame.remove());
    frame.append(image);
    this.element.after(frame);
  }
}
