// @ts-check
// How a run ended, and what can be done with it next.
"use strict";

/** @type {(title: string, tone: string, groups: Group[] | undefined) => HTMLElement | undefined} */
const writesSection = (title, tone, groups) => groups && el("section", "writes", el("h4", tone, `${title} · ${countWrites(groups).toLocaleString("en")}`), groupViews(groups));

/** @type {(outcome: Outcome) => string} */
function effect({ status, changed, made, unknown, missed }) {
  if (changed === 0 && !made && !unknown) return status === "answered" && !missed ? "" : "Nothing was changed.";
  return status === "answered" || !(missed || status === "interrupted") ? "" : "It ended part-way. The changes below were made, and stay.";
}

class OutcomeView {
  trouble = new Trouble();
  actions = el("div", "actions");
  keeper = el("div", "");

  /**
   * @param {string} runId
   * @param {Outcome} outcome
   */
  constructor(runId, outcome) {
    this.runId = runId;
    this.outcome = outcome;
    const { status, headline, answer, usage } = outcome;
    const path = `/api/runs/${runId}`;
    const cost = [outcome.recipe && `recipe ${outcome.recipe}`, counted(outcome.requests, "request"), counted(usage.model_calls, "model call"),
      usage.model_calls > 0 && counted(usage.prompt_tokens + usage.completion_tokens, "token"), `${outcome.seconds.toFixed(2)} s`].filter(Boolean).join(" · ");
    const result = el("div", "result");
    const files = (outcome.files ?? []).map((file, at) => ({ file, name: file.split(/[/\\]/).pop() ?? file, number: at + 1 }));
    this.element = el("div", "outcome",
      headline && el("h3", status === "failed" ? "bad" : "warn", headline),
      answer && el("p", status === "answered" ? "answer" : "cause", answer),
      effect(outcome) && el("p", "effect", effect(outcome)),
      outcome.partial && el("p", "warning", el("b", "", "Partial."), " Some items may be missing."),
      outcome.notices && fewThenMore(el("div", "notices"), outcome.notices, 4, (notice) => el("p", "warn", notice)),
      result,
      writesSection("Changes made", "good", outcome.made),
      writesSection("Sent, but the outcome is unknown: check before you try again", "bad", outcome.unknown),
      writesSection(status === "pending" ? "Waiting" : "Not made", "warn", outcome.missed),
      files.length > 0 && fewThenMore(el("div", "files", el("h4", "", "Saved files")), files, 10, ({ file, name, number }) =>
        el("p", "", downloadButton(name, `${path}/files/${number}`, name, this.trouble), " ", el("code", "faint", file))),
      this.actions, this.keeper,
      el("p", "cost", `${cost} · `, downloadButton("Download the trace", `${path}/trace`, "trace.json", this.trouble)),
      this.trouble.element);
    this.loaded = outcome.has_table && this.trouble.attempt(async () => {
      const table = await fetchJSON(`${path}/result?format=table`);
      const downloads = ["csv", "json"].map((format) => downloadButton(format.toUpperCase(), `${path}/result?format=${format}`, `result.${format}`, this.trouble));
      result.append(el("div", "", chartOf(table), new TableView(table, downloads).element));
    });
  }

  /**
   * Offers what the run's journal now allows.
   * @param {string | undefined} journalStatus
   * @param {boolean} isLatest
   */
  offer(journalStatus, isLatest) {
    const { journal, made = [], can_keep: canKeep } = this.outcome;
    /** @type {(label: string, order: Order) => HTMLElement} */
    const action = (label, order) => button(label, "", (event) => event.detail < 2 && this.trouble.attempt(() => page.start(order)));
    const state = journal ? journalStatus?.replace("_", " ") : undefined;
    const wasUndone = state?.endsWith("undone");
    const mayGoOn = canResume() && ["pending", "interrupted", "failed"].includes(state ?? "");
    this.actions.replaceChildren(...el("div", "",
      wasUndone && el("span", "badge", state),
      mayGoOn && action(state === "pending" ? "Review and apply" : "Go on", { resume: journal }),
      state && state !== "undone" && countWrites(made, (variant) => variant.undoable) > 0 && action("Undo", { undo: journal }),
      canKeep && isLatest && !this.keeper.firstChild && button("Keep as a recipe", "", (event) => {
        /** @type {HTMLElement} */ (event.target).remove();
        askToKeep(this.keeper, this.runId);
      })).children);
  }
}
