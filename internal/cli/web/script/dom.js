// @ts-check
// Building elements. The scripts share one scope, and page.js starts them once all are loaded.
"use strict";

/** @typedef {Node | string | false | undefined} Child */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Takes out the characters that reorder text. @type {(text: string) => string} */
const inOrder = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/**
 * Builds an element. Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat()) if (child) element.append(typeof child === "string" ? inOrder(child) : child);
  return element;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(title: string, text: string | undefined) => HTMLElement[]} */
const block = (title, text) => (text ? [el("h4", "", title), el("pre", "", text)] : []);

/** @type {(label: string, className: string, onClick: (event: MouseEvent) => void) => HTMLButtonElement} */
function button(label, className, onClick) {
  const element = el("button", className, label);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** @type {(hint: string) => HTMLInputElement} */
function textField(hint) {
  const field = el("input", "");
  field.placeholder = field.ariaLabel = hint;
  return field;
}

/** Calls fill when the details are first opened. @type {(details: HTMLDetailsElement, fill: () => void) => HTMLDetailsElement} */
function whenOpened(details, fill) {
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/**
 * Shows the first few items, and more of them on request, so that thousands stay quick.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} few
 * @param {(item: Item) => Node} show
 * @param {(rest: Item[]) => string} [describe]
 * @returns {HTMLElement}
 */
function fewThenMore(parent, items, few, show, describe = (rest) => `and ${rest.length.toLocaleString("en")} more`) {
  const shown = items.length <= few + 1 ? items.length : few;
  const rest = items.slice(shown);
  parent.append(...items.slice(0, shown).map(show));
  if (rest.length > 0) {
    const more = button(describe(rest), "link more", () => {
      more.remove();
      fewThenMore(parent, rest, 500, show, describe);
    });
    parent.append(more);
  }
  return parent;
}

/** A place that says why an action failed. It is empty until one has. */
class Trouble {
  element = el("p", "bad trouble");

  constructor() { this.element.role = "alert"; }

  /** Reports whether the action worked. @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.element.textContent = "";
    try {
      await action();
      return true;
    } catch (error) {
      this.element.textContent = inOrder(error instanceof Error ? error.message : String(error));
      return false;
    }
  }
}

/** Indents JSON by its tokens, so that numbers stay exact and a text that was cut still works. @type {(text: string) => string} */
function indented(text) {
  if (!/^\s*(\{\s*"|\[)/.test(text)) return text;
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(Math.max(depth, 0), 40))}`;
  return text.replace(/"(?:[^"\\]|\\.)*"?|\[\s*\]|\{\s*\}|[[\]{},:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return depth++, token + newLine();
    if (token === "}" || token === "]") return depth--, newLine() + token;
    return token === "," ? token + newLine() : token === ":" ? ": " : token.trim();
  });
}
