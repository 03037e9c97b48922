// What each button does, by its keys or by its place on the glass. The styles show whichever the device has.

import { el } from "../dom.js";
import { KEYS } from "./keys.js";

export function legend(labels) {
  const entry = ([button, keys]) =>
    el(
      "span.key",
      {},
      Object.values(keys).map((cap) => el("kbd", {}, cap)),
      el("i", { "data-glyph": button }),
      labels[button],
    );
  return el(
    "div.legend",
    {},
    Object.entries(KEYS)
      .filter(([button]) => button in labels)
      .map(entry),
  );
}
