// @ts-check
// The list of earlier runs.
"use strict";

/** @type {Record<string, [label: string, tone: string]>} */
const statusWords = {
  answered: ["done", "good"], waiting: ["waits for you", "warn"], pending: ["left for later", "warn"], interrupted: ["stopped", "warn"],
  refused: ["not approved", ""], unable: ["not done", ""], limit: ["limit reached", "warn"], failed: ["failed", "bad"],
};

/** @type {(run: Listed) => boolean} */
const isUnderWay = (run) => run.status === "running" || run.status === "waiting";

/** Gives the ids of the conversation that a run is part of, oldest first. @type {(runs: Listed[], id: string) => string[]} */
function conversationOf(runs, id) {
  const ids = [id];
  for (let run; (run = runs.find((other) => other.id === ids[0]))?.follows && runs.some((other) => other.id === run.follows);) ids.unshift(run.follows);
  for (let run; (run = runs.find((other) => other.follows === ids.at(-1)));) ids.push(run.id);
  return ids;
}

/** @type {(runs: Listed[]) => void} */
function showHistory(runs) {
  const list = el("div", "", runs.length === 0 && el("p", "faint", "There are none yet."));
  byId("history-list").replaceChildren(fewThenMore(list, runs, 50, (run) => {
    const status = run.journal_status?.endsWith("undone") && run.id === runs.findLast((other) => other.journal === run.journal)?.id ? run.journal_status : run.status;
    const [label, tone] = statusWords[status] ?? [status.replace("_", " "), ""];
    const when = new Date(run.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const link = el("a", "earlier", el("span", "", run.request), el("small", "faint", el("span", `badge ${tone}`, label), " ", when));
    link.href = `#${run.id}`;
    link.addEventListener("click", closeDialogs);
    return link;
  }));
  const waiting = runs.filter((run) => isUnderWay(run) && !page.views.some((view) => view.id === run.id)).length;
  byId("under-way").textContent = waiting > 0 ? `${waiting} under way` : "";
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
