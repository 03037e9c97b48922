// Tells a guest why their seat has gone, when they did not give it up themselves.

import { isLive } from "../what-to-show.js";
import { byId } from "../dom.js";

const NOTICE_MS = 30000; // they may be looking at the big screen

export class SeatLoss {
  #notices;
  #held; // `{seat, ticket, upNext}`, as last seen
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
    const { seat, welcome, tournament } = page;
    this.#held = seat && { seat, ticket: welcome.ticket, upNext: tournament.up_next };
  }
}

function reason({ seat, ticket, upNext }, { welcome, overview, tournament }) {
  if ("entrant" in seat) {
    // Else their game has begun, or has been settled without them.
    const stillCalled =
      tournament.up_next === upNext && tournament.awaited.some((each) => each.entrant === seat.entrant);
    return stillCalled ? "You are no longer ready. Press your name again." : "";
  }
  if (ticket !== welcome.ticket)
    return "Your seat was not kept while you were away. Press Play to take another.";
  const goesOn = overview.matches.some((match) => match.id === seat.match?.id && isLive(match));
  // Only a lobby has seats for its players to go back to.
  if (!goesOn && seat.match && !seat.match.from_lobby) return "";
  return `The organiser removed you from the ${goesOn ? "match" : "lobby"}. You can still watch.`;
}
