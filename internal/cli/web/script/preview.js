// @ts-check
// Writes, grouped and counted, by name, and as differences.
"use strict";

/** @type {(groups: Group[], test?: (variant: Variant) => unknown) => number} */
const countWrites = (groups, test = () => true) => groups.flatMap((group) => group.variants).filter(test).reduce((sum, variant) => sum + variant.names.length, 0);

/** Shortens two long values to where they differ. @type {(from: string, to: string) => [string, string]} */
function apart(from, to) {
  const context = 30;
  if (Math.min(from.length, to.length) <= 4 * context) return [from, to];
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && from[head] === to[head]) head++;
  while (tail < shorter - head && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  /** @type {(text: string) => string} */
  const cut = (text) => (head > context ? "…" : "") + text.slice(Math.max(0, head - context), text.length - Math.max(0, tail - context)) + (tail > context ? "…" : "");
  return [cut(from), cut(to)];
}

/** @type {(difference: Difference) => HTMLElement} */
function differenceView(difference) {
  const [from, to] = apart(difference.from, difference.to);
  return el("div", "difference", el("code", "path", `${difference.path}: `), el("del", "", from), " → ", el("ins", "", to));
}

/** @type {(variant: Variant, group: Group) => HTMLElement} */
function variantView({ names, changes, sends, holes, unforeseen, lasting, problem }, group) {
  const waits = !group.state || group.state === "intended";
  return el("div", "variant",
    !unforeseen && fewThenMore(el("div", "names", names.length > 1 && el("b", "", `${names.length.toLocaleString("en")} ×`)), names, 6, (name) => el("span", "name", name)),
    changes ? fewThenMore(el("div", "", changes.length === 0 && el("span", "faint", "No difference from what is there.")), changes, 12, differenceView) : sends && el("pre", "", sends),
    waits && unforeseen && el("p", "faint", "This cannot be known yet. You will be asked again."),
    waits && !unforeseen && holes && el("p", "faint", `${holes.join(", ")} will come from an earlier change.`),
    lasting && (waits || group.state === "applied") && el("p", "lasting", `Cannot be undone: ${lasting}.`),
    problem && el("p", "warn", problem));
}

/** Says what is behind "more", so that nothing which matters is out of sight. @type {(rest: Variant[]) => string} */
function describeRest(rest) {
  const count = rest.reduce((sum, variant) => sum + variant.names.length, 0);
  const fields = [...new Set(rest.flatMap((variant) => variant.changes ?? []).map((change) => change.path))];
  const named = fields.slice(0, 12).join(", ") + (fields.length > 12 ? ` and ${fields.length - 12} more fields` : "");
  return `and ${count.toLocaleString("en")} more${named ? `, which change ${named}` : ", with other values"}`;
}

/** @type {(groups: Group[]) => HTMLElement[]} */
const groupViews = (groups) => groups.map((group) => {
  const state = group.state && !["applied", "unknown", "intended", "dropped"].includes(group.state) && el("span", "badge warn", group.state);
  const heading = el("p", "", el("b", "", group.summary ?? ""), " ", el("code", "faint", group.operation), " ", group.count > 1 && el("span", "badge", counted(group.count, "change")), " ", state);
  const view = el("div", "group", heading, !group.state && group.warning && el("p", "warning", group.warning));
  return fewThenMore(view, group.variants, 6, (variant) => variantView(variant, group), describeRest);
});

/** @type {(writes: Write[]) => HTMLElement} */
function exactRequests(writes) {
  const details = el("details", "exact", el("summary", "", writes.length > 1 ? "The exact requests" : "The exact request"));
  return whenOpened(details, () => fewThenMore(details, writes, 20, (write) => {
    const headers = Object.entries(write.header ?? {}).filter(([name]) => name !== "Accept").map(([name, values]) => `${name}: ${values}`);
    return el("pre", "", [write.url ? `${write.method} ${write.url}` : `${write.operation} (not known yet)`, ...headers, write.body ?? ""].join("\n").trim());
  }));
}

/** @type {(groups: Group[]) => HTMLElement | undefined} */
function undoSummary(groups) {
  const all = countWrites(groups);
  const lasting = countWrites(groups, (variant) => !hasJournals() || !(variant.undoable || variant.unforeseen));
  if (lasting > 0) return el("span", "badge bad", lasting === all ? "cannot be undone" : `${lasting.toLocaleString("en")} cannot be undone`);
  if (countWrites(groups, (variant) => variant.undoable) === all) return el("span", "badge good", "can be undone");
}
