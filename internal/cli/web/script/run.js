// @ts-check
// One run, drawn from its messages.
"use strict";

class RunView {
  title = el("h2", "");
  step = el("section", "step");
  steps = el("div", "steps", this.step);
  /** @type {CallView | undefined} */
  call;
  /** @type {{prompt: Prompt, asked: Message} | undefined} */
  open;
  /** @type {OutcomeView | undefined} */
  outcome;
  stage = "planner";
  undoes = false;
  /** How many messages have been shown. A stream that is opened again starts with those. */
  seen = 0;
  trouble = new Trouble();
  element = el("article", "", this.title, this.steps, this.trouble.element);

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.element.ariaLive = "polite";
  }

  /** @type {Record<string, (m: Message) => void>} */
  kinds = {
    started: (m) => {
      this.title.append(inOrder(m.text));
      // An undo selects no call, but sends requests.
      if ((this.undoes = Boolean(m.undoes))) this.kinds.selected({ ...m, call: { operation: "undo" } });
    },
    thinking: (m) => { this.stage = m.stage; },
    planned: (m) => {
      this.step = el("section", "step", row("planner", m.text));
      this.steps.append(this.step);
      this.call = undefined;
      this.stage = "selector";
    },
    selected: (m) => {
      this.call = new CallView(this.id, m.call);
      this.step.append(this.call.element);
      this.stage = "caller";
    },
    sent: (m) => this.call?.exchange(m),
    progress: (m) => this.call?.progress(m.text),
    screenshot: (m) => this.call?.screenshot(m.attachment ?? 0),
    parsed: (m) => {
      this.call?.fact(m);
      this.stage = "parser";
    },
    repaired: (m) => this.call?.summary.append(row(m.stage, el("span", "warn", `Trying again: ${m.text}`))),
    stumbled: (m) => this.step.append(row("", el("span", "bad", m.text))),
    approval: (m) => this.ask(new Prompt(this.id, m.prompt).approval(m, this.undoes), m),
    question: (m) => this.ask(new Prompt(this.id, m.prompt).question(m.text), m),
    replied: (m) => this.record(m.answer),
    finished: (m) => {
      this.closePrompt();
      this.call?.progressRow.remove();
      this.outcome = new OutcomeView(this.id, m.outcome);
      this.trouble.element.before(this.outcome.element);
    },
  };

  /** @type {(prompt: Prompt, asked: Message) => void} */
  ask(prompt, asked) {
    this.open = { prompt, asked };
    this.steps.after(prompt.box);
    prompt.ready = false;
  }

  closePrompt() {
    this.open?.prompt.box.remove();
    this.open = undefined;
  }

  /** @param {Answer} answer */
  record({ approved, rest, later, text }) {
    const asked = this.open?.asked;
    this.closePrompt();
    if (asked?.kind === "question") {
      this.step = el("section", "step", row("planner", asked.text), row("you", text));
      this.steps.append(this.step);
      return;
    }
    const verdict = approved ? `Approved${rest ? ", with the rest of this run" : ""}` : later ? "Left for later" : `Refused${text ? `: ${text}` : ""}`;
    // The verdict comes before the requests that it lets go.
    (this.call?.summary ?? this.step).append(row("you", verdict));
  }

  /**
   * Shows the run to its end, and takes it up again if the connection drops.
   * @param {AbortSignal} signal
   * @param {(draw: () => void) => void} update
   */
  async follow(signal, update) {
    while (!signal.aborted && !this.outcome) {
      try {
        let position = 0;
        for await (const messages of messagesOf(this.id, signal)) {
          this.trouble.element.textContent = "";
          update(() => {
            for (const message of messages) if (position++ === this.seen) this.seen++, this.kinds[message.kind]?.(message);
          });
        }
        if (!this.outcome) throw new OutOfReach();
      } catch (error) {
        const lost = error instanceof OutOfReach;
        const cause = error instanceof Error ? error.message : error;
        this.trouble.element.textContent = `${cause}${lost ? " Trying again." : ""} The terminal that runs restgpt serve lists any changes made.`;
        if (!lost) return this.closePrompt();
        await new Promise((wake) => setTimeout(wake, 1000));
      }
    }
  }
}
