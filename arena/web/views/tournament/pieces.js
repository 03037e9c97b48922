// What the parts of a tournament's page share.
// A `context` has the `names`, who is `barred`, and the `event`, `round` and `bout` that are `next`.

import { el } from "../../dom.js";
import { playerName } from "../parts.js";

export function entrantName(entrant, { names, barred }) {
  const name = playerName({ name: names[entrant] });
  if (barred.has(entrant)) name.classList.add("barred");
  return name;
}

/** A pairing or a heat. */
export function boutCard(bout, context) {
  const line = ([entrant, score, fate]) =>
    entrant === null
      ? el("div.entrant.open", {}, "…")
      : el("div.entrant", { "data-fate": fate }, entrantName(entrant, context), el("b", {}, score));
  return el(
    "div.bout",
    { "data-next": bout === context.next?.bout },
    bout.title && el("h4", {}, bout.title),
    bout.rows.map(line),
  );
}
