// @ts-check
// An approval or a question that a run waits for.
"use strict";

/** How long a prompt must have been in sight before it takes an answer, in milliseconds. */
const settleTime = 700;

class Prompt {
  trouble = new Trouble();
  box = el("div", "prompt");
  form = el("form", "");
  timer = 0;
  /** Whether the press behind a click began while the prompt took answers. */
  pressedReady = false;

  /**
   * @param {string} runId
   * @param {number} number
   */
  constructor(runId, number) {
    this.runId = runId;
    this.number = number;
    this.box.tabIndex = -1;
    this.box.addEventListener("pointerdown", () => { this.pressedReady = this.ready; }, true);
    // A key that is held down, or the second half of a double-click, was meant for what came before.
    this.box.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
    this.form.addEventListener("click", (event) => {
      const meant = this.ready && (event.detail === 0 || (event.detail === 1 && this.pressedReady));
      if (meant || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      event.stopPropagation();
    }, true);
  }

  get ready() { return this.box.dataset.ready === "true"; }

  set ready(ready) {
    this.box.dataset.ready = String(ready);
    for (const control of this.form.querySelectorAll("button")) control.ariaDisabled = String(!ready);
  }

  /** Starts the wait afresh. */
  settle() {
    clearTimeout(this.timer);
    this.ready = false;
    if (!document.hidden) this.timer = setTimeout(() => { this.ready = true; }, settleTime);
  }

  /** The prompt stays until the run's stream says that the answer was taken. @param {Answer} answer */
  async answer(answer) {
    if (!this.ready) return;
    this.ready = false;
    const taken = await this.trouble.attempt(() => send(`/api/runs/${this.runId}/reply`, { prompt: this.number, ...answer }));
    if (taken) return;
    this.trouble.element.prepend("Your answer may not have arrived. ");
    this.ready = true;
  }

  /** @type {(hint: string, action: string) => Node[]} */
  textAnswer(hint, action) {
    const field = textField(hint);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.answer({ text: field.value });
    });
    return [field, el("button", "", action)];
  }

  /** @type {(m: Message, undoes: boolean) => this} */
  approval({ writes, preview }, undoes) {
    const title = writes.length > 1 ? `Approve these ${counted(writes.length, "change")}?` : "Approve this change?";
    const rest = button("Approve all", "", () => this.answer({ approved: true, rest: true }));
    rest.title = "Also approves the later changes of this run, unseen";
    this.form.append(button("Approve", "primary", () => this.answer({ approved: true })));
    if (!undoes) this.form.append(rest);
    if (!undoes && canResume()) this.form.append(button("Later", "", () => this.answer({ later: true })));
    this.form.append(el("span", "refusal", this.textAnswer("Why not? (optional)", "Refuse")));
    this.box.append(el("h3", "", title, " ", !undoes && undoSummary(preview)), ...groupViews(preview), exactRequests(writes), this.form, this.trouble.element);
    return this;
  }

  /** @type {(text: string) => this} */
  question(text) {
    this.form.append(...this.textAnswer("Your reply", "Reply"));
    this.box.classList.add("question");
    this.box.append(el("h3", "", text), this.form, this.trouble.element);
    return this;
  }

  /** Brings the heading into sight, and as much of the rest as fits. */
  present() {
    this.box.scrollIntoView({ block: "end" });
    if (this.box.getBoundingClientRect().top < byId("top").getBoundingClientRect().bottom) this.box.scrollIntoView({ block: "start" });
    // An approval focuses no button, so that a stray Enter approves nothing.
    (this.box.matches(".question") ? this.box.querySelector("input") : this.box)?.focus({ preventScroll: true });
    this.settle();
  }
}
