import { make } from "../../games/plumbing/dom.js";

/**
 * @typedef {object} Band
 * @property {"clean" | "score" | "moves"} measure
 * @property {number | null} low
 * @property {number | null} high
 * @property {number} count
 * @property {boolean} me
 * @property {boolean} par
 */

/** @param {Band} band */
function label({ measure, low, high }) {
  const range = low === high ? low : `${low}–${high}`;
  if (measure === "clean") return `${range} cards`;
  const unit = measure === "score" ? "pts" : "moves";
  if (low === null) return high === null ? "Won" : `Won, ≤ ${high} ${unit}`;
  return high === null ? `Won, ≥ ${low} ${unit}` : `Won, ${range} ${unit}`;
}

/** A table of bars, the best on top. @param {Element} table @param {Band[]} bands */
export function showHistogram(table, bands) {
  const most = Math.max(1, ...bands.map((band) => band.count));
  const caption = make("caption", {}, "Cards and wins count up to a player’s first assist.");
  const rows = bands.toReversed().map((band) => {
    const bar = make("span", { className: "bar" });
    bar.style.width = `${(55 * band.count) / most}%`;
    const cell = make("td", {}, bar, band.count.toLocaleString("en"));
    if (band.me) cell.append(" ", make("span", { className: "badge good" }, "You"));
    if (band.par) cell.append(" ", make("span", { className: "badge gold" }, "Par"));
    const className = band.measure === "clean" ? "" : "won";
    return make("tr", { className }, make("th", { scope: "row" }, label(band)), cell);
  });
  table.replaceChildren(caption, ...rows);
}
