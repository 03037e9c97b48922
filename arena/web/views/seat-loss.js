// Tells a guest why their seat has gone, when they did not give it up themselves.

import { isLive } from "../what-to-show.js";
import { byId } from "../dom.js";

const NOTICE_MS = 30000; // they may be looking at the big screen

export class SeatLoss {
  #notices;
  #held; // `{seat, screen}`, as last seen
  #leaving = false;

  constructor(notices) {
    this.#notices = notices;
    byId("leave").addEventListener("click", () => (this.#leaving = true));
  }

  show(page) {
    if (this.#held && !page.seat) {
      const why = !this.#leaving && reason(this.#held, page);
      if (why) this.#notices.say(why, true, NOTICE_MS);
    }
    if (page.seat && !this.#held) this.#notices.clear();
    if (!page.seat) this.#leaving = false;
    this.#held = page.seat && { seat: page.seat, screen: page.welcome.screen };
  }
}

function reason({ seat, screen }, { welcome, overview, tournament }) {
  if (screen !== welcome.screen)
    return "Your seat was not kept while you were away. Press Play to take another.";
  const goesOn = overview.matches.some((match) => match.id === seat.match?.id && isLive(match));
  // A tournament takes each seat back after its game.
  if (!goesOn && tournament.plan?.entrants.some(({ name }) => name === seat.player.name)) return "";
  return `The organiser removed you from the ${goesOn ? "match" : "lobby"}. You can still watch.`;
}
