// What the parts of a tournament's page share. A `context` has the `names`, who is `barred`, and what is `next`.

import { el } from "../../dom.js";
import { playerName } from "../parts.js";

export const crown = () => el("span.crown", { role: "img", ariaLabel: "Champion" });

/** Points come in halves. */
export const score = (points) => (points === 0.5 ? "½" : String(points).replace(".5", "½"));

export function entrantName(entrant, { names, barred }) {
  const name = playerName({ name: names[entrant] });
  if (barred.has(entrant)) name.classList.add("barred");
  return name;
}

/** A pairing or a heat. */
export function boutCard(bout, context, title) {
  const begun = bout.matches.some(({ ranks }) => ranks);
  const lines = bout.entrants.map((entrant, index) => ({ entrant, points: bout.points[index] }));
  const isThrough = ({ entrant }) => bout.through.includes(entrant);
  if (title) lines.sort((one, other) => other.points - one.points || isThrough(other) - isThrough(one));
  const line = ({ entrant, points }) => {
    if (entrant === null) return el("div.entrant.open", {}, "…");
    const fate = isThrough({ entrant }) ? "through" : bout.through.length ? "out" : "";
    const result = lines.length === 1 ? "bye" : neverCame(entrant, bout) ? "forfeit" : begun && score(points);
    return el("div.entrant", { "data-fate": fate }, entrantName(entrant, context), el("b", {}, result));
  };
  return el(
    "div.bout",
    { "data-next": bout === context.next?.bout },
    title && el("h4", {}, title),
    lines.map(line),
  );
}

function neverCame(entrant, { matches, over }) {
  return over && matches.every(({ seats, ranks }) => ranks[seats.indexOf(entrant)] === null);
}
