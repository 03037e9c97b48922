// Giving up a seat, which asks first; and saying why it has gone, when its person did not give it up.

import { isLive } from "../what-to-show.js";
import { byId, setText } from "../dom.js";
import { SLOT } from "../input/controls.js";

const NOTICE_MS = 30000; // they may be looking at the big screen

export class Leave {
  #notices;
  #held; // the last page on which it had a seat or a place in the party
  // What it has left: "party", or a player's id. The seat can show again while its match's result is stored.
  #left = [];
  #wasCutOff = false; // since `#held`

  constructor(link, notices) {
    this.#notices = notices;
    byId("leave").onclick = () => byId("leaving").showModal();
    byId("leave-now").onclick = () => {
      if (!link.isOpen) return notices.say("The host is out of reach, so you have not left yet.", true);
      const { seat, member } = this.#held;
      this.#left = [seat?.player.id, member && "party"];
      if (member) link.send("LeaveParty", { entrant: member.entrant });
      else link.send("Stand", { slot: SLOT });
    };
    link.on("Connected", () => (this.#wasCutOff = true));
  }

  show(page) {
    byId("leave").hidden = !page.me;
    if (page.me) {
      const [question, cost] = questionFor(page);
      setText(byId("leaving-question"), question);
      setText(byId("leaving-cost"), cost);
      if (!this.#held) this.#notices.clear();
      if (page.member && !this.#held?.member) this.#left = [];
    } else if (this.#held) {
      byId("leaving").close();
      const hasLeft = this.#left.includes(this.#held.member ? "party" : this.#held.me.id);
      const why = !hasLeft && reason(this.#held, page, this.#wasCutOff);
      if (why) this.#notices.say(why, true, NOTICE_MS);
    }
    this.#held = page.me && page;
    this.#wasCutOff = false;
  }
}

function questionFor({ seat, member }) {
  if (member) return ["Leave the party?", "Your points are kept, in case you come back."];
  if (seat.match) return ["Leave the match?", "It will not wait for you."];
  if (seat.lobby) return ["Leave the lobby?", "You can go on watching."];
  return ["Not ready after all?", "Press your name again when you are."];
}

function reason(before, { welcome, overview, tournament, party }, wasCutOff) {
  const { seat, member } = before;
  if (member && party.stage === "closed")
    return "The party is closed. You have your place back if it opens again.";
  if (member) return "You are no longer in the party. Press Play to join it again.";
  if ("entrant" in seat) {
    // Else their game has begun, or has been settled without them.
    const stillCalled =
      tournament.up_next === before.tournament.up_next &&
      tournament.awaited.some((each) => each.entrant === seat.entrant);
    return stillCalled ? "You are no longer ready. Press your name again." : "";
  }
  const goesOn = overview.matches.some((match) => match.id === seat.match?.id && isLive(match));
  // Only a lobby has seats for its players to go back to.
  if (!goesOn && seat.match && !seat.match.from_lobby && welcome.ticket === before.welcome.ticket) return "";
  if (wasCutOff) return "The connection was lost, and your seat with it. Press Play to take another.";
  // A page cannot tell who or what took the seat, so it blames nobody.
  return `You are no longer in the ${goesOn ? "match" : "lobby"}. Press Play to take another seat.`;
}
