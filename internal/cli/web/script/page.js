// @ts-check
// The conversation on show. The server holds it, and the address names it, so a reload loses nothing.
"use strict";

/** @type {() => boolean} */
const hasJournals = () => "journals" in document.body.dataset;
/** @type {() => boolean} */
const canResume = () => hasJournals() && !("stateful" in document.body.dataset);

class Page {
  /** @type {RunView[]} */
  views = [];
  /** The run that is under way. @type {RunView | undefined} */
  active;
  starting = false;
  leaving = new AbortController();
  trouble = new Trouble();
  input = /** @type {HTMLInputElement} */ (byId("request"));

  listen() {
    byId("composer").before(this.trouble.element);
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask(this.input.value);
    });
    for (const example of document.querySelectorAll(".example")) example.addEventListener("click", () => this.ask(example.textContent ?? ""));
    byId("stop").addEventListener("click", (event) => event.detail < 2 && this.stop());
    byId("fresh").addEventListener("click", () => { location.hash = "new"; });
    for (const name of ["history", "recipes"]) {
      const dialog = /** @type {HTMLDialogElement} */ (byId(name));
      byId(`open-${name}`).addEventListener("click", () => this.trouble.attempt(async () => {
        await this.refresh();
        dialog.showModal();
      }));
      dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
      dialog.querySelector(".close")?.addEventListener("click", closeDialogs);
      dialog.addEventListener("close", () => this.active?.open?.prompt.settle());
    }
    addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && !document.querySelector("dialog[open]") && this.stop());
    addEventListener("hashchange", () => this.open());
    document.addEventListener("visibilitychange", () => this.active?.open?.prompt.settle());
    this.trouble.attempt(showRecipes);
    this.open();
  }

  /** Shows the conversation that the address names or, if it names none, one that is under way. */
  open() {
    this.leaving.abort();
    const { signal } = (this.leaving = new AbortController());
    this.views = [];
    this.active = undefined;
    byId("runs").replaceChildren();
    return this.trouble.attempt(async () => {
      const runs = await this.refresh().finally(() => this.showState());
      const id = location.hash.slice(1) || runs.find(isUnderWay)?.id;
      if (!id || id === "new") return;
      if (!runs.some((run) => run.id === id)) throw new Error("That run is no longer kept. Those that changed something are under Earlier runs.");
      for (const each of conversationOf(runs, id)) if (!signal.aborted) await this.show(each, signal);
      if (this.views.at(-1)?.id !== id) this.views.find((view) => view.id === id)?.element.scrollIntoView();
    });
  }

  /** @type {() => Promise<Listed[]>} */
  async refresh() {
    /** @type {Listed[]} */
    const runs = await fetchJSON("/api/runs");
    showHistory(runs);
    for (const { id, outcome } of this.views) outcome?.offer(runs.find((run) => run.id === id)?.journal_status, id === runs[0]?.id);
    return runs;
  }

  /** @param {string} request */
  ask(request) {
    if (request.trim()) this.trouble.attempt(() => this.start({ request }));
  }

  /** @param {Order} order */
  async start(order) {
    if (this.starting) return;
    if (this.active) {
      if (order.request) return;
      throw new Error("A run is under way. Finish or stop it first.");
    }
    this.starting = true;
    const { id } = await fetchJSON("/api/runs", { ...order, follows: this.views.at(-1)?.id, detach: true, preview: true }).finally(() => { this.starting = false; });
    if (order.request === this.input.value) this.input.value = "";
    closeDialogs();
    history.replaceState(null, "", `#${id}`);
    this.show(id, this.leaving.signal);
  }

  /** @type {(id: string, signal: AbortSignal) => Promise<void>} */
  async show(id, signal) {
    const view = (this.active = new RunView(id));
    this.views.push(view);
    byId("runs").append(view.element);
    this.showState();
    scrollTo(0, document.body.scrollHeight);
    await view.follow(signal, (draw) => {
      const following = innerHeight + scrollY >= document.body.scrollHeight - 160;
      const before = view.open;
      draw();
      this.showState();
      if (view.open && view.open !== before) view.open.prompt.present();
      else if (!view.open && (following || before)) scrollTo(0, document.body.scrollHeight);
    });
    const following = innerHeight + scrollY >= document.body.scrollHeight - 160;
    if (signal.aborted) return;
    await Promise.allSettled([view.outcome?.loaded, this.refresh()]); // a server that is gone shows in the run
    if (signal.aborted) return;
    this.active = undefined;
    this.showState();
    if (!following) return;
    scrollTo(0, document.body.scrollHeight);
    if (view.outcome && view.outcome.element.getBoundingClientRect().top < byId("top").offsetHeight) view.outcome.element.scrollIntoView();
  }

  stop() {
    const view = this.active;
    if (view && !view.outcome) this.trouble.attempt(() => send(`/api/runs/${view.id}/stop`, {}));
  }

  showState() {
    const { active, input } = this;
    const begun = this.views.length > 0;
    const wasBusy = document.body.dataset.state !== "idle";
    document.body.dataset.state = active?.open ? "waiting" : active ? "running" : "idle";
    document.title = active?.open ? "Waiting for you · restgpt" : "restgpt";
    byId("welcome").hidden = begun;
    byId("fresh").hidden = !begun;
    byId("send").ariaDisabled = String(Boolean(active));
    input.placeholder = !begun ? "Type a request" : "followUps" in document.body.dataset ? "Ask a follow-up" : "Type another request, in full";
    for (const stage of byId("stages").children) stage.classList.toggle("active", !active?.open && stage.textContent === active?.stage);
    // On a phone, the keyboard would cover the answer.
    if (wasBusy && !active && !matchMedia("(pointer: coarse)").matches) input.focus({ preventScroll: true });
  }
}

/** @type {Page} */
let page;
addEventListener("DOMContentLoaded", () => (page = new Page()).listen());
