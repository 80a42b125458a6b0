// @ts-check
// A result as a table, one page of rows at a time. Cells are text, so numbers keep every digit.
"use strict";

const rowsOnPage = 25;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Orders numbers, and by their digits those that are too long to tell apart otherwise. @type {(a: string, b: string) => number} */
const numberOrder = (a, b) => Number(a) - Number(b) || (a.startsWith("-") ? -1 : 1) * (a < b ? -1 : Number(a > b));

class TableView {
  first = 0;
  sortedBy = -1;
  direction = 1;
  body = el("tbody", "");
  position = el("span", "faint position");
  filter = textField("Filter the rows");
  previous = button("‹", "", () => this.turn(-1));
  next = button("›", "", () => this.turn(1));

  /**
   * @param {Table} table
   * @param {HTMLElement[]} downloads
   */
  constructor(table, downloads) {
    this.table = table;
    this.sorted = this.matching = table.rows;
    this.headings = table.columns.map((name, column) => el("th", table.numeric[column] ? "number" : "", button(name, "", () => this.sort(column))));
    this.previous.ariaLabel = "Earlier rows";
    this.next.ariaLabel = "Later rows";
    this.filter.addEventListener("input", () => this.narrow());
    const scroller = el("div", "scroller", el("table", "", el("thead", "", el("tr", "", this.headings)), this.body));
    scroller.tabIndex = 0;
    const isLong = table.rows.length > rowsOnPage;
    this.element = el("div", "table", el("div", "tools", isLong && [this.filter, this.previous, this.next], this.position, el("span", "downloads", "Download", downloads)), scroller);
    this.turn(0);
  }

  /** Gaps go last either way. @param {number} column */
  sort(column) {
    this.direction = column === this.sortedBy ? -this.direction : 1;
    this.sortedBy = column;
    const order = this.table.numeric[column] ? numberOrder : naturalOrder;
    this.sorted = this.table.rows.toSorted(({ [column]: a }, { [column]: b }) => (a && b ? this.direction * order(a, b) : Number(!a) - Number(!b)));
    this.headings.forEach((heading, at) => { heading.ariaSort = at !== column ? null : this.direction > 0 ? "ascending" : "descending"; });
    this.narrow();
  }

  narrow() {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    this.matching = this.sorted.filter((cells) => words.every((word) => cells.some((cell) => cell.toLowerCase().includes(word))));
    this.first = 0;
    this.turn(0);
  }

  /** @param {number} pages */
  turn(pages) {
    this.first += pages * rowsOnPage;
    const count = this.matching.length;
    const rows = this.matching.slice(this.first, this.first + rowsOnPage);
    this.body.replaceChildren(...rows.map((cells) => el("tr", "", cells.map((cell, column) => el("td", this.table.numeric[column] ? "number" : "", el("div", "", cell))))));
    this.previous.disabled = this.first === 0;
    this.next.disabled = this.first + rowsOnPage >= count;
    const range = count > rowsOnPage ? `${(this.first + 1).toLocaleString("en")}–${(this.first + rows.length).toLocaleString("en")} of ` : "";
    this.position.textContent = range + counted(count, this.filter.value ? "matching row" : "row");
  }
}
