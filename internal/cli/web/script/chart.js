// @ts-check
// A chart of a result that is a label and a number.
"use strict";

/** @typedef {{label: string, text: string, value: number}} Point */

const mostBars = 30;
const dateLabel = /^[12]\d{3}(-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?)?$/;
/** Names of columns whose numbers stand for things, and measure nothing. */
const identifier = /(^|[_ -])(id|ID|number|year)$|[a-z]I[dD]$/;

/** @type {(number: string) => string} */
const withCommas = (number) => number.replace(/^-?\d{5,}/, (whole) => BigInt(whole).toLocaleString("en"));

/** Gives a line for labels that are dates, bars for a few others, and else nothing. @type {(table: Table) => HTMLElement | undefined} */
function chartOf({ columns, numeric, rows }) {
  if (columns.length !== 2 || rows.length < 2) return;
  const measured = [1, 0].find((column) => numeric[column] && !identifier.test(columns[column]));
  if (measured === undefined) return;
  const points = rows.map((cells) => ({ label: cells[1 - measured], text: withCommas(cells[measured]), value: Number(cells[measured]) }));
  if (!points.every((point) => Number.isFinite(point.value))) return;
  const overTime = points.length > 2 && new Set(points.map((point) => point.label)).size === points.length &&
    points.every((point) => point.text && dateLabel.test(point.label) && Date.parse(point.label) > -Infinity);
  if (!overTime && points.length > mostBars) return;
  return el("figure", "chart", el("figcaption", "faint", `${columns[measured]} by ${columns[1 - measured]}`), overTime ? lineChart(points) : barChart(points));
}

/** Gives the ends of a scale that takes in zero. @type {(points: Point[]) => [Point, Point]} */
function extremes(points) {
  const zero = { label: "", text: "0", value: 0 };
  return [points.reduce((a, b) => (b.value < a.value ? b : a), zero), points.reduce((a, b) => (b.value > a.value ? b : a), zero)];
}

/** @type {(points: Point[]) => HTMLElement} */
function barChart(points) {
  const [low, high] = extremes(points);
  const span = high.value - low.value || 1;
  return el("div", "bars", points.flatMap(({ label, text, value }) => {
    const bar = el("i", value < 0 ? "negative" : "");
    bar.style.marginLeft = `${(100 * (Math.min(value, 0) - low.value)) / span}%`;
    bar.style.width = `${(100 * Math.abs(value)) / span}%`;
    const name = el("span", "label", label);
    name.title = label;
    return [name, el("span", "", bar), el("span", "number", text)];
  }));
}

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
function shape(tag, attributes) {
  const element = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @type {(unsorted: Point[]) => HTMLElement} */
function lineChart(unsorted) {
  const points = unsorted.map((point) => ({ ...point, time: Date.parse(point.label) })).sort((a, b) => a.time - b.time);
  const [first, last] = [points[0], points[points.length - 1]];
  const [low, high] = extremes(points);
  /** @type {(value: number) => number} */
  const y = (value) => (100 * (high.value - value)) / (high.value - low.value || 1);
  const places = points.map((point) => `${(100 * (point.time - first.time)) / (last.time - first.time || 1)},${y(point.value)}`);
  const plot = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "A line of the values in the table" });
  plot.append(shape("polygon", { points: `0,${y(0)} ${places.join(" ")} 100,${y(0)}` }), shape("polyline", { points: places.join(" ") }));
  if (points.length <= 60) plot.append(shape("path", { d: places.map((place) => `M${place}h0`).join("") }));
  return el("div", "line", el("div", "scale", el("span", "", high.text), el("span", "", low.text)), plot, el("div", "period", el("span", "", first.label), el("span", "", last.label)));
}
