// The draws of knockouts and heats.

import { el } from "../../dom.js";
import { boutCard } from "./pieces.js";

const MOST_BOUTS_ON_ONE_SIDE = 4;

/** On a `wide` screen, a large one closes in on its final from both sides. */
export function bracket({ rounds }, context, wide) {
  const column = (title, bouts, side) =>
    el(
      "div.round",
      { "data-side": side },
      el("h3", {}, title),
      el(
        "div.slots",
        {},
        bouts.map((bout) => el("div.slot", {}, boutCard(bout, context))),
      ),
    );
  const sides = wide && rounds[0].bouts.length > MOST_BOUTS_ON_ONE_SIDE ? 2 : 1;
  const [early, final] = [rounds.slice(0, -1), rounds.at(-1)];
  const columns = [
    ...early.map(({ title, bouts }) => column(title, bouts.slice(0, bouts.length / sides), "left")),
    column(final.title, final.bouts, "final"),
    ...(sides === 2 ? early.toReversed() : []).map(({ title, bouts }) =>
      column(title, bouts.slice(bouts.length / 2), "right"),
    ),
  ];
  return el(
    "div.bracket",
    { "--columns": columns.length, "--bouts": rounds[0].bouts.length / sides },
    columns,
  );
}

export function heats({ rounds }, context) {
  const stage = ({ title, bouts }) =>
    el(
      "div.round",
      { "--across": Math.min(bouts.length, 4) },
      el("h3", {}, title),
      el(
        "div.bouts",
        {},
        bouts.map((bout) => boutCard(bout, context)),
      ),
    );
  return el("div.heats", {}, rounds.map(stage));
}
