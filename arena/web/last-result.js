// The last match that this screen's person finished. The host forgets it after a minute, and a page at a reload.

import { thisBrowser } from "./memory.js";

export class LastResult {
  #kept = JSON.parse(thisBrowser.get("result") || "null");

  /** `{match, seenAt}`, or undefined. A screen's number means nothing without its ticket, so that is kept too. */
  of({ overview, welcome: { screen, ticket } }) {
    const match = overview.matches.findLast((each) => each.podium.length && playerAt(each, screen));
    const kept = this.#kept?.ticket === ticket ? this.#kept : undefined;
    if (!match || match.id <= kept?.match.id) return kept;
    this.#kept = { match, seenAt: Date.now(), ticket };
    thisBrowser.set("result", JSON.stringify(this.#kept));
    return this.#kept;
  }
}

export const playerAt = (match, screen) => match.players.find((player) => player.screen === screen);
