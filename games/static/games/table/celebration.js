// A fountain of suits for a win.

import { prefersReducedMotion } from "../plumbing/dom.js";
import { SUIT_SHAPES } from "./card-faces.js";

const SPARKS = 56;
const COLOURS = ["#f2c14e", "#f8ecd0", "#ef7b4a", "#f2c14e", "#e85d5d"];

export function celebrate() {
  if (prefersReducedMotion()) return;
  const sky = document.createElement("div");
  sky.className = "celebration";
  sky.setAttribute("aria-hidden", "true");
  document.body.append(sky);
  const flights = Array.from({ length: SPARKS }, (_, n) => {
    const spark = sky.appendChild(document.createElement("span"));
    spark.innerHTML = `<svg viewBox="-52 -52 104 104"><path fill="${COLOURS[n % 5]}" d="${SUIT_SHAPES[n % 4]}"/></svg>`;
    const [across, up, spin] = [Math.random() - 0.5, 0.5 + Math.random() / 2, Math.random() - 0.5];
    /** @param {number} part @param {number} rise */
    const at = (part, rise) =>
      `translate(${across * 120 * part}vw, ${-rise * 100}vh) rotate(${spin * 900 * part}deg) scale(${up * 1.3})`;
    return spark.animate(
      [
        { transform: at(0, 0), easing: "cubic-bezier(.2,.7,.5,1)" },
        { transform: at(0.55, up), offset: 0.42, easing: "cubic-bezier(.5,0,.8,.5)" },
        { transform: at(1, 0) },
      ],
      { duration: 2200 + Math.random() * 900, delay: n * 16 },
    ).finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}
