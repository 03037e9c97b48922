// A warm-up: this level's goal and tips, and how long is left to try the buttons.

import { byId, el, redraw, setText } from "../dom.js";
import { tipList } from "./parts.js";

export class Briefing {
  #clock = el("span");
  #channel;

  constructor(link) {
    link.on("Frame", ({ channel, warm_up }) => {
      if (channel === this.#channel && warm_up) setText(this.#clock, ` · ${warm_up} s`);
    });
  }

  show({ shown: { channel, match }, seat }) {
    const briefing = match?.phase === "warm-up" && match.briefing;
    if (channel !== this.#channel) setText(this.#clock, "");
    this.#channel = channel;
    document.body.classList.toggle("warming-up", Boolean(briefing));
    const heading = seat?.match ? "Try your buttons" : "Warm-up";
    redraw(byId("briefing"), briefing && [briefing, heading], () => [
      el("h3", {}, heading, this.#clock),
      el("p.goal", {}, briefing.goal),
      tipList(briefing),
    ]);
  }
}
