/**
 * Does one thing to a node of the page. A thrown string tells the user why it cannot be done.
 * @param {Node} node
 * @param {"aim" | "inspect" | "focus" | "blur" | "set" | "choose" | "scroll"} verb
 * @param {any} argument
 */
function (node, verb, argument) {
  /** @type {any} */
  const el = node.nodeType === Node.DOCUMENT_NODE ? document.documentElement : node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
  if (!el?.isConnected) throw "it has left the page";
  /** @type {(text: string) => string} */
  const plain = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();
  /** @type {(field: Element) => void} */
  const announce = (field) => ["input", "change"].forEach((type) => field.dispatchEvent(new Event(type, { bubbles: true })));
  const checkEnabled = () => {
    if (el.closest(":disabled:not(fieldset), [aria-disabled=true]")) throw "it is disabled";
  };

  const verbs = {
    /** Returns a point at which the pointer reaches the node, and the corner of its first box; or null if it was clicked from here. */
    aim(/** @type {boolean} */ clicks) {
      if (clicks) checkEnabled();
      const select = el.localName === "option" && el.closest("select");
      if (select && clicks) {
        el.selected = !select.multiple || !el.selected;
        announce(select);
        return null;
      }
      const range = document.createRange();
      range.selectNode(node.nodeType === Node.TEXT_NODE ? node : el);
      /** @type {Element | null} */
      let cover = null;
      for (const block of ["nearest", "center"]) {
        el.scrollIntoView({ block, inline: block, behavior: "instant" });
        const boxes = [...(node.nodeType === Node.TEXT_NODE ? range : el).getClientRects()];
        for (const box of boxes.filter((box) => box.width > 1 && box.height > 1)) {
          for (const [across, down] of [[0.5, 0.5], [0.15, 0.15], [0.85, 0.85]]) {
            const x = box.x + box.width * across, y = box.y + box.height * down;
            const hit = el.getRootNode().elementFromPoint(x, y);
            const inner = hit?.closest("a[href], button, input, select");
            const misses = inner && inner !== el && el.contains(inner); // as the cross on a tag would
            if (hit && !misses && (el.contains(hit) || hit.closest("label")?.control === el)) {
              return { x, y, left: boxes[0].x, top: boxes[0].y, framed: window !== window.top };
            }
            // A box that is drawn by its neighbour is not covered by it.
            if (hit && !misses && !hit.contains(el) && !(el.localName === "input" && el.parentElement.contains(hit))) cover = hit;
          }
        }
      }
      if (cover) throw `it is covered by a ${cover.localName}: close that first`;
      if (!clicks) throw "it is not in sight";
      el.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
      return null;
    },

    inspect() {
      const type = el.localName === "input" ? el.type : el.localName;
      const kind =
        ["checkbox", "radio"].includes(type) || el.hasAttribute("aria-checked") ? "box" :
        ["select", "password", "file"].includes(type) ? type :
        ["date", "time", "datetime-local", "month", "week", "color", "range"].includes(type) ? "picker" :
        el.isContentEditable || el.matches("textarea, input:not([type=submit], [type=button], [type=reset], [type=image])") ? "text" : "other";
      return { kind, origin: window.origin, value: el.value === undefined ? el.innerText : String(el.value), checked: el.checked ?? el.ariaChecked === "true" };
    },

    /** Returns whether the text may lie elsewhere: some editors take their keys through an empty textarea. */
    focus(/** @type {boolean} */ selectAll) {
      checkEnabled();
      if (selectAll && el.readOnly) throw "it is read-only: click it, and choose from what opens";
      el.focus();
      if (!el.getRootNode().activeElement?.contains(el)) throw "it does not take the keyboard";
      if (selectAll && el.select) el.select();
      else if (selectAll) getSelection()?.selectAllChildren(el);
      return el.localName === "textarea" && !el.value;
    },

    blur: () => el.blur(),

    set(/** @type {string} */ value) {
      checkEnabled();
      // The prototype's setter, since frameworks replace the element's own.
      const write = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.bind(el);
      const before = el.value;
      write(value);
      if (plain(el.value) !== plain(value).replace(" ", "t")) {
        write(before);
        const forms = { date: "2031-12-25", time: "18:30", "datetime-local": "2031-12-25T18:30", month: "2031-12", week: "2031-W52", color: "#00ff80" };
        throw `it takes a value such as ${forms[el.type] ?? `${el.min || 0} to ${el.max || 100}, in steps of ${el.step || 1}`}`;
      }
      announce(el);
    },

    choose(/** @type {string[]} */ names) {
      checkEnabled();
      if (names.length !== 1 && !el.multiple) throw "it takes one option";
      /** @type {HTMLOptionElement[]} */
      const options = [...el.options].filter((option) => !option.disabled);
      const chosen = names.map((name) => {
        const named = options.filter((o) => plain(o.label) === plain(name));
        if (new Set(named.map((o) => o.value)).size > 1) throw `it has ${named.length} options '${name}': click one by its number`;
        const option = named[0] ?? options.find((o) => o.value === name);
        if (option) return option;
        const similar = options.filter((o) => plain(o.label).includes(plain(name)));
        throw `it has no option '${name}'; it has ${(similar.length ? similar : options).slice(0, 12).map((o) => `'${o.label}'`).join(", ")}`;
      });
      for (const option of el.options) option.selected = chosen.includes(option);
      announce(el);
    },

    scroll(/** @type {"up" | "down" | "top" | "bottom"} */ direction) {
      /** @type {(box: Element) => boolean} */
      const scrolls = (box) => box.scrollHeight > box.clientHeight + 1 && ["auto", "scroll"].includes(getComputedStyle(box).overflowY);
      const root = document.scrollingElement ?? document.documentElement;
      let box = el;
      while (box && !scrolls(box)) box = box.parentElement;
      if (!box && root.scrollHeight <= root.clientHeight) {
        box = [...document.querySelectorAll("*")].filter(scrolls).sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
      }
      box ??= root;
      const step = box.clientHeight * 0.9;
      box.scrollBy({ top: { up: -step, down: step, top: -box.scrollHeight, bottom: box.scrollHeight }[direction], behavior: "instant" });
    },
  };
  return verbs[verb](argument);
}
